//! `resources/vocabulary/grammar.toml`, ready to be matched.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::LazyLock,
};

use segue_domain::{ConceptId, Wish, fold, resource};
use serde::Deserialize;

use crate::{amounts::Amount, patterns::Any, text::items};

pub static GRAMMAR: LazyLock<Grammar> = LazyLock::new(Grammar::read);

/// What a small word does in a request. Where a word is listed twice, the later role holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Filler,
    Music,
    Playlist,
    By,
    Play,
    Add,
    Queue,
    Film,
    Also,
    No,
    Bit,
    Very,
    Vocals,
    Instrumental,
    First,
}

pub struct Grammar {
    /// By folded phrase.
    pub roles: HashMap<String, Role>,
    /// By folded phrase.
    pub ranges: HashMap<String, NamedRange>,
    pub everyday: HashSet<String>,
    pub scenes: Vec<ConceptId>,
    pub patterns: Patterns,
    pub amounts: Vec<Amount>,
    pub numbers: HashMap<String, f32>,
}

/// A range that a word such as "old" stands for.
#[derive(Debug, Clone, PartialEq)]
pub struct NamedRange {
    pub wish: Wish,
    pub hard: bool,
    /// The word is "older", and not "old".
    pub is_comparative: bool,
}

#[derive(Deserialize)]
pub struct Patterns {
    pub clock: Vec<String>,
    pub next: Any,
    pub excess: Any,
    pub not_them: Any,
    pub loudest: Any,
    pub half: Any,
    pub tenths: Any,
}

#[derive(Deserialize)]
struct Written {
    scenes: String,
    everyday: String,
    words: BTreeMap<Role, String>,
    ranges: Vec<WrittenRange>,
    patterns: Patterns,
    amounts: Vec<Amount>,
    numbers: HashMap<String, f32>,
}

#[derive(Deserialize)]
struct WrittenRange {
    words: String,
    #[serde(default)]
    more: String,
    wish: Wish,
    #[serde(default)]
    hard: bool,
}

impl Grammar {
    fn read() -> Self {
        let written: Written =
            toml::from_str(resource!("vocabulary/grammar.toml")).expect("grammar.toml is valid");
        let mut roles = HashMap::new();
        for (role, list) in &written.words {
            roles.extend(items(list).map(|word| (fold::identity(word), *role)));
        }
        let mut ranges = HashMap::new();
        for range in &written.ranges {
            for (list, is_comparative) in [(&range.words, false), (&range.more, true)] {
                let named =
                    NamedRange { wish: range.wish.clone(), hard: range.hard, is_comparative };
                ranges.extend(items(list).map(|word| (fold::identity(word), named.clone())));
            }
        }
        Self {
            roles,
            ranges,
            everyday: items(&written.everyday).map(fold::identity).collect(),
            scenes: items(&written.scenes).map(|id| ConceptId(id.into())).collect(),
            patterns: written.patterns,
            amounts: written.amounts,
            numbers: written.numbers,
        }
    }
}
