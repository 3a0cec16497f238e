//! A lasting like or dislike, as a reader finds it in someone's words.

use serde::{Deserialize, Serialize};
use specta::Type;

use crate::{ConceptId, Preference, Stance, Subject, Wish};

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
    /// Its name is the free text of the Profile page, which is read as a request would be.
    pub is_note: bool,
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
            is_note: false,
            words: words.into(),
        }
    }

    /// The entry of the Profile page that says the same, if there is one.
    pub fn preference(&self) -> Option<Preference> {
        if self.situation.is_some() || self.person.is_some() {
            return None;
        }
        let (subject, value) = match &self.wish {
            None if self.is_note => (Subject::Note, &self.name),
            Some(Wish::Artist { name, .. }) => (Subject::Artist, name),
            Some(Wish::Concept { id, facet }) => (Subject::Concept(*facet), &id.0),
            _ => return None,
        };
        Some(Preference { subject, value: value.clone(), stance: self.stance? })
    }
}
