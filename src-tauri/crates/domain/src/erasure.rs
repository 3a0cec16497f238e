//! Taking a listener's words out of what Segue keeps.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::LazyLock,
};

use serde::{Deserialize, Serialize};

use crate::{Itinerary, Outline, Phrasebook, Plan, Wish};

static PHRASES: LazyLock<Phrasebook> = crate::phrasebook!("forgotten");

/// The messages and the nodes of one memory that a removal reaches. Their ids are never reused, so
/// it means the same in a backup as in the live databases.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct Erasure {
    pub gone: BTreeSet<String>,
    /// Messages that lose a sentence, each with what is left of it.
    pub shortened: BTreeMap<String, String>,
}

impl Erasure {
    pub fn of(ids: impl IntoIterator<Item = String>) -> Self {
        Self { gone: ids.into_iter().collect(), shortened: BTreeMap::new() }
    }

    /// Whether the message or the node goes, or is shortened.
    pub fn reaches(&self, id: &str) -> bool {
        self.gone.contains(id) || self.shortened.contains_key(id)
    }
}

impl Plan {
    /// The labels of its parts, as one line.
    pub fn labels(&self) -> String {
        Vec::from_iter(self.parts.iter().map(|part| part.label.as_str())).join(", ")
    }

    /// It asks for the same music, as far as the vocabulary and the library's names can say it.
    pub fn without_words(mut self) -> Self {
        self.parts.retain(|part| !matches!(part.wish, Wish::Lyrics { .. }));
        for part in self.parts.iter_mut().filter(|part| matches!(part.wish, Wish::Sound { .. })) {
            part.label = PHRASES.say(self.locale, "sound", &[]);
        }
        self.set_aside.retain(|wish| !matches!(wish, Wish::Lyrics { .. }));
        let Self { intent, locale, parts, confidence, set_aside, .. } = self;
        Self { intent, locale, parts, confidence, set_aside, ..Self::default() }
    }

    /// A name for a collection of its tracks. It leaves out even the chips, which may tell what the
    /// message did: "a breakup".
    pub fn neutral_name(&self) -> String {
        PHRASES.say(self.locale, "collection", &[])
    }
}

impl Itinerary {
    /// The same mix without its story, and without the title and the names that were taken from it.
    pub fn without_words(mut self) -> Self {
        self.title = PHRASES.say(self.locale, "journey", &[]);
        self.outline = Outline::Curve { curve: self.curve.clone() };
        self.remarks.clear();
        self.shortfalls.clear();
        for (number, stage) in (1_u32..).zip(&mut self.stages) {
            stage.name = PHRASES.say(self.locale, "stage", &[("n", number.into())]);
            stage.plan = std::mem::take(&mut stage.plan).without_words();
        }
        self
    }
}
