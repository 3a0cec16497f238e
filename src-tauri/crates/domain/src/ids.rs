//! Row ids. None is ever reused, so a stale id finds nothing rather than something else.

use serde::{Deserialize, Serialize};
use specta::Type;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, Type)]
        pub struct $name(pub u32);

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

ids! {
    /// A folder that the listener added.
    RootId,
    /// An audio file, known by its sampled audio bytes rather than its path.
    FileId,
    /// A span of a file: all of it, or one entry of its cue sheet.
    TrackId,
    /// Tracks that sound the same.
    RecordingId,
    ArtistId,
    AlbumId,
    ProfileId,
    PlaylistId,
    ConversationId,
    /// Something that a listener said, in one library.
    MessageId,
    /// One request of a conversation, with its answer.
    TurnId,
    JourneyId,
    JobId,
    /// Music that waits for a listen.
    StagedId,
    /// A change that a tool made, and that can be taken back once.
    UndoId,
}
