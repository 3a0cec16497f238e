//! What listeners did, said and kept.

mod conversations;
mod exclusions;
mod forgetting;
mod imported;
mod journeys;
mod playlists;
mod preferences;
mod profiles;
mod signals;
mod standings;
mod undo;

pub use conversations::{Conversation, Turn};
pub(crate) use exclusions::Excluded;
pub use exclusions::Exclusion;
pub use imported::ImportedHistory;
pub use playlists::Playlist;
pub use profiles::{DEFAULT_PROFILE, Profile};
pub use signals::{HistoryEntry, SignalLog};
pub use undo::Reversal;
