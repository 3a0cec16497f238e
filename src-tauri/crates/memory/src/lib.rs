//! Long-term memory: raw turns, a typed graph over them, and recall. It has its own database, and
//! knows nothing of music. Embedding and completion are passed in, as a [`Mind`].

mod erasing;
mod error;
mod exchange;
mod graph;
mod index;
mod mind;
mod options;
mod period;
mod recall;
mod review;
mod store;
#[cfg(test)]
mod tests;
mod upkeep;
mod words;

pub use error::{Error, Result};
pub use exchange::{Contents, LARGEST_FILE};
pub use graph::{Edge, Node, Note, Relation, Role, Turn};
pub use mind::{Keeper, Mind, NodeChange};
pub use options::{Options, Params, Preset};
pub use recall::{Hit, Method, Moment, Question, Recalled, Story, Timeline};
pub use review::{Review, SourceCheck, Stats};
pub use store::{
    Actor, Change, Clause, Followed, Memory, Message, Operation, Space, SpaceKey, SpaceKind,
    SpaceSummary, StatedNode,
};
pub use words::{split_speaker, terms};

fn now() -> segue_domain::Timestamp {
    std::time::SystemTime::now().into()
}
