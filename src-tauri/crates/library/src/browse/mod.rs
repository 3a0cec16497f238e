//! Reading the record: rows and lists for the listener, facts for the graph, files for the player.

mod details;
mod facts;
mod finding;
mod index;
mod inventory;
mod matching;
mod overview;
mod playable;
mod query;
mod rows;
mod shelves;

pub use details::TrackDetails;
pub(crate) use index::Index;
pub use inventory::{Inventory, InventoryTrack, PlayCount};
pub(crate) use matching::search_text;
pub use overview::{Counts, Home};
pub use playable::Playable;
pub use query::{Scope, Sort, SortKey, TrackQuery};
pub use shelves::{Album, Artist};
