//! `resources/vocabulary/grammar.toml`, ready to be matched.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::LazyLock,
};

use segue_domain::{ConceptId, Stance, Wish, fold, resource};
use serde::Deserialize;

use super::amounts::Amount;
use crate::{patterns::Any, text::items};

pub static GRAMMAR: LazyLock<Grammar> = LazyLock::new(Grammar::read);

/// What a word does in a request. Where a word is listed twice, the later role holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Filler,
    Music,
    Song,
    Album,
    Artist,
    By,
    From,
    Of,
    SungBy,
    Setting,
    Determiner,
    About,
    Play,
    Add,
    Want,
    But,
    And,
    No,
    Not,
    Free,
    Less,
    More,
    Bit,
    BitAfter,
    Very,
    Like,
    Similar,
    This,
    ThisArtist,
    ThisAlbum,
    Vocals,
    Instrumental,
    Favourites,
    Taste,
    Anything,
    Playlist,
    Same,
    Another,
    Journey,
    Acquire,
    Web,
    Chat,
}

pub struct Grammar {
    /// By folded phrase.
    pub roles: HashMap<String, Role>,
    pub everyday: HashSet<String>,
    pub scenes: Vec<ConceptId>,
    pub surnames: String,
    pub question: Any,
    pub talk: Any,
    pub amounts: Vec<Amount>,
    pub fixed: Vec<Fixed>,
    pub numbers: HashMap<String, f32>,
}

/// Phrases that always mean one wish.
#[derive(Deserialize)]
pub struct Fixed {
    pub stance: Stance,
    pub wish: Wish,
    pub patterns: Any,
}

#[derive(Deserialize)]
struct Written {
    scenes: String,
    everyday: String,
    surnames: String,
    words: BTreeMap<Role, String>,
    patterns: Patterns,
    amounts: Vec<Amount>,
    fixed: Vec<Fixed>,
    numbers: HashMap<String, f32>,
}

#[derive(Deserialize)]
struct Patterns {
    question: Any,
    talk: Any,
}

impl Grammar {
    fn read() -> Self {
        let Written { scenes, everyday, surnames, words, patterns, amounts, fixed, numbers } =
            toml::from_str(resource!("vocabulary/grammar.toml")).expect("grammar.toml is valid");
        let roles = words
            .iter()
            .flat_map(|(&role, list)| items(list).map(move |word| (fold::identity(word), role)));
        Self {
            roles: roles.collect(),
            everyday: items(&everyday).map(fold::identity).collect(),
            scenes: items(&scenes).map(|id| ConceptId(id.into())).collect(),
            question: patterns.question,
            talk: patterns.talk,
            surnames,
            amounts,
            fixed,
            numbers,
        }
    }
}
