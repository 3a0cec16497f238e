//! What listeners did, said and kept.

mod adoption;
mod conversations;
mod exclusions;
mod imported;
mod journeys;
mod messages;
mod playlist_entries;
mod playlists;
mod preferences;
mod profiles;
mod ranking;
mod removal;
mod signals;
pub(crate) mod standings;
mod statements;
mod undo;
mod unmirrored;

pub use adoption::EarlierPreferences;
pub use conversations::{Conversation, NewTurn, Thread, Turn};
pub(crate) use exclusions::Excluded;
pub use exclusions::Exclusion;
pub use imported::ImportedHistory;
pub use messages::{Message, Said, Source};
pub use playlist_entries::EntriesChange;
pub use playlists::{DeletedPlaylist, Playlist};
pub use profiles::{DEFAULT_PROFILE, Profile, ProfileState};
pub use removal::{Removed, RemovedMessage};
pub use signals::{HistoryEntry, SignalLog};
pub use statements::{NodeEdit, Stated};
pub use undo::Reversal;
pub use unmirrored::{MirroredStatement, Unmirrored};
