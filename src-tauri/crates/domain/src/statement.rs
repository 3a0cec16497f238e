//! A lasting like or dislike, as a reader finds it in someone's words.

use serde::{Deserialize, Serialize};
use specta::Type;

use crate::{ConceptId, Stance, Wish};

/// One thing that was said about one subject. A sentence about two subjects gives two statements.
///
/// Statements are stored: give every new field a default.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Statement {
    /// What it is about, in words that outlast any id: `Billie Holiday`, `jazz`, `long walks`.
    pub name: String,
    /// What that name means for music: an artist, a title, an album, a concept, vocals or a range.
    /// `None` for free words, which are kept and recalled but never change what plays.
    pub wish: Option<Wish>,
    /// `None` withdraws what was said of it before: "actually, rap is fine".
    pub stance: Option<Stance>,
    /// When it holds. `None` is always.
    pub situation: Option<Situation>,
    /// Whose taste it is, if not the speaker's: `daughter`, `Anna`, `女儿`. It applies only to a
    /// request that holds this word.
    pub person: Option<String>,
    /// The reader is not sure of the wish, so a dislike lowers tracks and removes none.
    pub guessed: bool,
    /// The clause that says it, exactly as the message has it.
    pub words: String,
}

/// The occasion for which a statement holds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Situation {
    /// The occasion in the speaker's words: `cook`, `walk the dog`.
    pub words: String,
    /// It holds in a request for any of these, or for a kind of one. With none, it holds in a
    /// request that has all of its words.
    pub concepts: Vec<ConceptId>,
}

impl Statement {
    /// The speaker's own statement, which always holds.
    pub fn new(name: &str, wish: Option<Wish>, stance: Option<Stance>, words: &str) -> Self {
        Self {
            name: name.into(),
            wish,
            stance,
            situation: None,
            person: None,
            guessed: false,
            words: words.into(),
        }
    }
}
