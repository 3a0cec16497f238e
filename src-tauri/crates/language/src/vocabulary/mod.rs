//! The concepts that a listener can ask for, and the many ways in which tags write them.

mod entries;

use std::{collections::HashMap, sync::LazyLock};

use segue_domain::{Concept, ConceptId, Concepts, Facet, Lexicon, TrackFacts, fold, resource};
use serde::Deserialize;

use crate::text::items;

/// What files put between two genres.
const SEPARATORS: [char; 12] = ['/', ';', ',', '|', '\\', '+', '(', ')', '、', '，', '；', '\0'];

pub struct Vocabulary {
    concepts: Vec<Concept>,
    implied: Vec<Vec<ConceptId>>,
    by_id: HashMap<ConceptId, usize>,
    /// By [`fold::identity`], so that `Hip Hop`, `hip-hop` and `HipHop` are one key.
    by_name: HashMap<String, usize>,
    by_code: HashMap<String, usize>,
    by_country: HashMap<String, Vec<ConceptId>>,
    /// Every name as it is written.
    synonyms: Vec<(String, ConceptId)>,
    junk: Vec<String>,
    numbered: Vec<String>,
}

#[derive(Deserialize)]
struct Tags {
    junk: String,
    numbered: String,
}

impl Vocabulary {
    pub fn builtin() -> &'static Self {
        static BUILTIN: LazyLock<Vocabulary> = LazyLock::new(Vocabulary::read);
        &BUILTIN
    }

    pub fn concepts(&self) -> &[Concept] {
        &self.concepts
    }

    /// The concepts without their words, for ranking.
    pub fn meanings(&self) -> Concepts {
        Concepts::new(self.concepts.iter().cloned())
    }

    /// `None` for a concept that only a library's tags know.
    pub fn get(&self, id: &ConceptId) -> Option<&Concept> {
        self.by_id.get(id).map(|&at| &self.concepts[at])
    }

    /// The concept, its parent, and so on up.
    pub fn lineage(&self, id: &ConceptId) -> impl Iterator<Item = &Concept> + use<'_> {
        std::iter::successors(self.get(id), |concept| self.get(concept.parent.as_ref()?))
    }

    /// What comes with a concept: Cantopop is sung in Cantonese.
    pub fn implied(&self, id: &ConceptId) -> &[ConceptId] {
        self.by_id.get(id).map_or(&[], |&at| &self.implied[at])
    }

    /// The concepts that a label names, without their parents; none for junk such as `Other`.
    ///
    /// A name that the vocabulary lacks gets an id of its own (`tag:nordicjazz`), followed by the
    /// known concepts inside it (`jazz`), so that it can still be asked for and learned.
    pub fn resolve(&self, facet: Facet, label: &str) -> Vec<ConceptId> {
        if self.is_junk(label) {
            return Vec::new();
        }
        if let Some(concept) = self.named(facet, label) {
            return vec![concept.id.clone()];
        }
        let mut found = Vec::new();
        for id in Self::pieces(label).flat_map(|piece| self.resolve_piece(facet, piece)) {
            if !found.contains(&id) {
                found.push(id);
            }
        }
        found
    }

    /// The single names in a label that may list several.
    pub(crate) fn pieces(label: &str) -> impl Iterator<Item = &str> {
        label.split(SEPARATORS).map(str::trim).filter(|piece| !piece.is_empty())
    }

    /// The concept, of any facet, that has this folded name.
    pub(crate) fn called(&self, key: &str) -> Option<&Concept> {
        self.by_name.get(key).map(|&at| &self.concepts[at])
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = (&str, &Concept)> {
        self.by_name.iter().map(|(name, &at)| (name.as_str(), &self.concepts[at]))
    }

    pub(crate) fn synonyms(&self) -> &[(String, ConceptId)] {
        &self.synonyms
    }

    pub(crate) fn language_coded(&self, code: &str) -> Option<ConceptId> {
        self.by_code.get(code).map(|&at| self.concepts[at].id.clone())
    }

    /// The regions that a country is in, by its ISO 3166 code.
    pub(crate) fn regions_of(&self, country: &str) -> &[ConceptId] {
        self.by_country.get(country).map_or(&[], Vec::as_slice)
    }

    fn resolve_piece(&self, facet: Facet, piece: &str) -> Vec<ConceptId> {
        if let Ok(number) = piece.parse::<usize>() {
            let name = self.numbered.get(number).filter(|_| facet == Facet::Genre);
            return name.map(|name| self.resolve(facet, name)).unwrap_or_default();
        }
        if self.is_junk(piece) {
            return Vec::new();
        }
        if let Some(concept) = self.named(facet, piece) {
            return vec![concept.id.clone()];
        }
        let own = ConceptId(format!("tag:{}", fold::identity(piece)));
        let own = (facet != Facet::Language).then_some(own);
        own.into_iter().chain(self.inside(facet, piece)).collect()
    }

    fn named(&self, facet: Facet, name: &str) -> Option<&Concept> {
        let key = fold::identity(name);
        let code = self.by_code.get(&key).filter(|_| facet == Facet::Language);
        let concept = &self.concepts[*code.or_else(|| self.by_name.get(&key))?];
        (concept.facet == facet).then_some(concept)
    }

    /// The longest known names among the words of a label, from left to right.
    pub(crate) fn inside(&self, facet: Facet, label: &str) -> Vec<ConceptId> {
        const LONGEST_NAME: usize = 6;
        let folded = fold::words(label);
        let words: Vec<&str> =
            (folded.split(' ')).flat_map(|word| word.split_inclusive(fold::is_han)).collect();
        let (mut found, mut at) = (Vec::new(), 0);
        while at < words.len() {
            let longest = (at + 1..=words.len().min(at + LONGEST_NAME)).rev().find_map(|end| {
                let concept = &self.concepts[*self.by_name.get(&words[at..end].concat())?];
                (concept.facet == facet).then(|| (concept.id.clone(), end))
            });
            at = longest.as_ref().map_or(at + 1, |(_, end)| *end);
            found.extend(longest.map(|(id, _)| id));
        }
        found
    }

    fn is_junk(&self, label: &str) -> bool {
        let advert = ["www.", "http", ".com", ".net"].iter().any(|mark| label.contains(mark));
        advert || !label.chars().any(char::is_alphanumeric) || {
            self.junk.contains(&fold::identity(label))
        }
    }

    fn read() -> Self {
        let tags: Tags =
            toml::from_str(resource!("vocabulary/tags.toml")).expect("tags.toml is valid");
        let mut vocabulary = Self {
            concepts: Vec::new(),
            implied: Vec::new(),
            by_id: HashMap::new(),
            by_name: HashMap::new(),
            by_code: HashMap::new(),
            by_country: HashMap::new(),
            synonyms: Vec::new(),
            junk: items(&tags.junk).map(fold::identity).collect(),
            numbered: items(&tags.numbered).map(str::to_owned).collect(),
        };
        for (at, (concept, entry)) in entries::read().into_iter().enumerate() {
            vocabulary.by_id.insert(concept.id.clone(), at);
            for name in entry.names() {
                vocabulary.synonyms.push((name.into(), concept.id.clone()));
                vocabulary.by_name.entry(fold::identity(name)).or_insert(at);
            }
            vocabulary.by_code.extend(items(&entry.codes).map(|code| (code.to_owned(), at)));
            for country in items(&entry.countries) {
                vocabulary.by_country.entry(country.into()).or_default().push(concept.id.clone());
            }
            vocabulary.implied.push(items(&entry.implies).map(|id| ConceptId(id.into())).collect());
            vocabulary.concepts.push(concept);
        }
        vocabulary
    }
}

impl Lexicon for &Vocabulary {
    fn resolve(&self, facet: Facet, label: &str) -> Vec<ConceptId> {
        Vocabulary::resolve(self, facet, label)
    }

    fn infer(&self, facts: &TrackFacts) -> Vec<(ConceptId, f32)> {
        crate::inference::infer(facts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn genres(label: &str) -> Vec<String> {
        Vocabulary::builtin().resolve(Facet::Genre, label).into_iter().map(|id| id.0).collect()
    }

    #[test]
    fn tags_resolve_however_they_are_written() {
        assert_eq!(genres("Hip-Hop/Rap"), ["hip-hop"]);
        assert_eq!(genres("華語流行"), ["mandopop"]);
        assert_eq!(genres("(17)"), ["rock"]);
        assert_eq!(genres("(8)Jazz"), ["jazz"]);
        assert_eq!(genres("New_Age"), ["new-age"]);
        assert_eq!(genres("Pop; Funk"), ["pop", "funk"]);
    }

    #[test]
    fn junk_names_nothing() {
        for label in ["Other", "(12)", "(255)", "未知", "www.example.com", "???", ""] {
            assert_eq!(genres(label), [""; 0], "{label}");
        }
    }

    #[test]
    fn an_unknown_genre_keeps_its_own_id_and_what_it_contains() {
        assert_eq!(genres("Zeuhl"), ["tag:zeuhl"]);
        assert_eq!(genres("Nordic Jazz"), ["tag:nordicjazz", "jazz"]);
    }

    #[test]
    fn the_vocabulary_is_broad_and_whole() {
        let vocabulary = Vocabulary::builtin();
        let count = |facets: &[Facet]| {
            vocabulary.concepts().iter().filter(|concept| facets.contains(&concept.facet)).count()
        };
        assert!(count(&[Facet::Genre]) >= 150);
        assert!(count(&[Facet::Mood, Facet::Scenario]) >= 150);
        assert_eq!(vocabulary.by_id.len(), vocabulary.concepts().len(), "an id is used twice");
        for concept in vocabulary.concepts() {
            let implied = vocabulary.implied(&concept.id);
            assert!(implied.iter().all(|id| vocabulary.get(id).is_some()), "{concept:?}");
            let heard = !concept.sound.mix.is_empty() || !implied.is_empty();
            assert!(heard || concept.facet == Facet::Language, "{concept:?}");
        }
    }

    #[test]
    fn no_name_belongs_to_two_concepts() {
        let mut owners = HashMap::new();
        for (concept, entry) in entries::read() {
            for name in entry.names() {
                let owner = owners.entry(fold::identity(name)).or_insert(concept.id.clone());
                assert_eq!(*owner, concept.id, "{name}");
            }
        }
    }
}
