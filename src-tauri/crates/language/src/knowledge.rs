//! What Segue knows of music beyond the library: well-known artists, and the films, places and scenes
//! that people name for their sound. `resources/knowledge/README.md` has the formats.

use std::{collections::HashMap, ops::RangeInclusive, sync::LazyLock};

use segue_domain::{Bounds, Concept, ConceptId, fold, resource};

use crate::{Vocabulary, text::items};

const ARTIST_FILES: [&str; 17] = [
    resource!("knowledge/artists/pop.txt"),
    resource!("knowledge/artists/rock.txt"),
    resource!("knowledge/artists/soul.txt"),
    resource!("knowledge/artists/hip-hop.txt"),
    resource!("knowledge/artists/indie.txt"),
    resource!("knowledge/artists/metal-punk.txt"),
    resource!("knowledge/artists/electronic.txt"),
    resource!("knowledge/artists/jazz-blues.txt"),
    resource!("knowledge/artists/country-folk.txt"),
    resource!("knowledge/artists/classical.txt"),
    resource!("knowledge/artists/chinese.txt"),
    resource!("knowledge/artists/japanese.txt"),
    resource!("knowledge/artists/korean.txt"),
    resource!("knowledge/artists/latin.txt"),
    resource!("knowledge/artists/reggae.txt"),
    resource!("knowledge/artists/european.txt"),
    resource!("knowledge/artists/africa-asia.txt"),
];
const REFERENCE_FILE: &str = resource!("knowledge/references.txt");

/// Most of what an artist is known for comes within this many years of their start.
const MAIN_YEARS: u16 = 15;
/// An artist belongs to an era that holds this many of their main years, or most of them.
const YEARS_IN_AN_ERA: f32 = 6.0;
/// A Latin alias this short is initials, or a nickname that many share.
const LONGEST_NICKNAME: usize = 3;

/// By folded name. Where two entries share a name, one's own name beats another's alias.
static ARTISTS: LazyLock<HashMap<String, KnownArtist>> = LazyLock::new(|| {
    let artists = Vec::from_iter(ARTIST_FILES.into_iter().flat_map(lines).map(KnownArtist));
    let mut by_name = HashMap::with_capacity(2 * artists.len());
    for &artist in &artists {
        by_name.entry(name_key(artist.name())).or_insert(artist);
    }
    for &artist in &artists {
        for alias in artist.aliases() {
            by_name.entry(name_key(alias)).or_insert(artist);
        }
    }
    by_name
});

static REFERENCES: LazyLock<HashMap<String, Reference>> = LazyLock::new(|| {
    let mut by_name = HashMap::new();
    for line in lines(REFERENCE_FILE) {
        for name in [field(line, 0)].into_iter().chain(names_in(field(line, 1))) {
            by_name.entry(name_key(name)).or_insert(Reference(line));
        }
    }
    by_name
});

/// One line of an artist file. Its fields are read when they are asked for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct KnownArtist(&'static str);

/// One line of the references: a film, a game, a director, a place, a label, a scene or a festival.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Reference(&'static str);

impl KnownArtist {
    /// The artist whom a listener may mean by this name, which may be a short form.
    pub fn called(name: &str) -> Option<Self> {
        ARTISTS.get(&name_key(name)).copied()
    }

    /// The artist whom a file credits by this name. A file by "Miles" is not by Miles Davis.
    pub fn credited_as(name: &str) -> Option<Self> {
        Self::called(name).filter(|artist| !artist.is_short_form(name) || artist.is_composer())
    }

    pub fn name(self) -> &'static str {
        field(self.0, 0)
    }

    pub fn aliases(self) -> impl Iterator<Item = &'static str> {
        names_in(field(self.0, 1))
    }

    /// Whether a name is only a piece of the artist's own, or initials.
    pub fn is_short_form(self, name: &str) -> bool {
        let own = name_key(self.name());
        let key = name_key(name);
        let is_initials = own.is_ascii() && key.is_ascii() && key.len() <= LONGEST_NICKNAME;
        key != own && (own.contains(&key) || is_initials)
    }

    /// The most telling first.
    pub fn genres(self) -> impl Iterator<Item = &'static Concept> {
        concepts_in(field(self.0, 2))
    }

    /// The regions that their country is in.
    pub fn regions(self) -> &'static [ConceptId] {
        Vocabulary::builtin().regions_of(field(self.0, 3))
    }

    /// The language that they mostly sing in.
    pub fn language(self) -> Option<ConceptId> {
        let id = ConceptId(format!("lang-{}", field(self.0, 4)));
        Vocabulary::builtin().get(&id).map(|_| id)
    }

    /// Whether they are known for music that nobody sings in.
    pub fn is_instrumental(self) -> bool {
        field(self.0, 6) == "none"
    }

    /// Whether their name seems to be a first name and a surname, either of which may stand for it.
    pub fn is_one_person(self) -> bool {
        let words = self.name().split(' ').count();
        (2..=3).contains(&words) && !self.name().starts_with("The ") && field(self.0, 6) != "mixed"
    }

    /// The concept for their singer's voice.
    pub fn voice(self) -> Option<&'static Concept> {
        Vocabulary::builtin().get(&ConceptId(format!("{}-vocals", field(self.0, 6))))
    }

    /// Whether much of their best-known work is from these years.
    pub fn belongs_to(self, era: Bounds) -> bool {
        years_in(field(self.0, 5)).is_some_and(|active| is_of_era(&active, era))
    }

    /// Files often credit a classical composer by surname alone.
    fn is_composer(self) -> bool {
        let is_classical = |genre: &Concept| {
            Vocabulary::builtin().lineage(&genre.id).any(|kind| kind.id.0 == "classical")
        };
        self.genres().next().is_some_and(is_classical)
    }
}

impl Reference {
    pub fn called(name: &str) -> Option<Self> {
        REFERENCES.get(&name_key(name)).copied()
    }

    /// Whether it is a film or a game, whose titles are often everyday words.
    pub fn is_a_title(self) -> bool {
        matches!(field(self.0, 2), "film" | "game")
    }

    /// What it sounds like, the most telling first.
    pub fn concepts(self) -> impl Iterator<Item = &'static Concept> {
        concepts_in(field(self.0, 3))
    }

    pub fn years(self) -> Option<Bounds> {
        let years = years_in(field(self.0, 4))?;
        let last = Some(*years.end()).filter(|year| *year < u16::MAX);
        Some(Bounds { min: Some(f32::from(*years.start())), max: last.map(f32::from) })
    }
}

/// Whether a file's credit names an artist of the knowledge files.
pub fn is_known_artist(name: &str) -> bool {
    KnownArtist::credited_as(name).is_some()
}

/// Whether much of the best-known work of an artist who was active in some years is from an era.
pub(crate) fn is_of_era(active: &RangeInclusive<u16>, era: Bounds) -> bool {
    let first = f32::from(*active.start());
    let last = f32::from(*active.end().min(&(active.start() + MAIN_YEARS)));
    let shared = last.min(era.max.unwrap_or(last)) - first.max(era.min.unwrap_or(first)) + 1.0;
    let length = era.max.zip(era.min).map_or(f32::MAX, |(max, min)| max - min + 1.0);
    shared > 0.0 && shared >= YEARS_IN_AN_ERA.min(0.6 * (last - first + 1.0)).min(length)
}

/// One key for "The Mamas & the Papas" and "Mamas and the Papas".
fn name_key(name: &str) -> String {
    let article = name.get(..4).filter(|start| start.eq_ignore_ascii_case("the "));
    fold::identity(&name[article.map_or(0, str::len)..].replace('&', "and"))
}

fn lines(file: &'static str) -> impl Iterator<Item = &'static str> {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with("# "))
}

fn field(line: &'static str, at: usize) -> &'static str {
    line.split('|').nth(at).unwrap_or_default().trim()
}

fn names_in(list: &'static str) -> impl Iterator<Item = &'static str> {
    list.split(';').map(str::trim).filter(|name| !name.is_empty())
}

fn concepts_in(list: &'static str) -> impl Iterator<Item = &'static Concept> {
    items(list).filter_map(|id| Vocabulary::builtin().get(&ConceptId(id.into())))
}

/// Reads `1962-1970`, or `1981-` for years that have not ended.
fn years_in(span: &str) -> Option<RangeInclusive<u16>> {
    let (first, last) = span.split_once('-')?;
    Some(first.parse().ok()?..=last.parse().unwrap_or(u16::MAX))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_line_is_whole_and_names_known_concepts() {
        let artists = Vec::from_iter(ARTIST_FILES.into_iter().flat_map(lines));
        let references = Vec::from_iter(lines(REFERENCE_FILE));
        assert!(artists.len() >= 5000 && references.len() >= 600);
        for (all, fields, concepts, years) in [(artists, 7, 2, 5), (references, 5, 3, 4)] {
            let mut names = HashSet::new();
            let mut faults = Vec::new();
            for line in all {
                let listed = items(field(line, concepts)).count();
                let is_sound = line.split('|').count() == fields
                    && listed > 0
                    && concepts_in(field(line, concepts)).count() == listed
                    && (field(line, years).is_empty() || years_in(field(line, years)).is_some())
                    && names.insert(field(line, 0));
                faults.extend((!is_sound).then_some(line));
            }
            assert_eq!(faults, [""; 0]);
        }
    }

    #[test]
    fn a_short_form_names_an_artist_in_a_request_and_not_in_a_file() {
        let name = |artist: Option<KnownArtist>| artist.map(KnownArtist::name);
        assert_eq!(name(KnownArtist::called("miles")), Some("Miles Davis"));
        assert_eq!(name(KnownArtist::credited_as("Miles")), None);
        assert_eq!(name(KnownArtist::credited_as("Beatles")), Some("The Beatles"));
        assert_eq!(name(KnownArtist::credited_as("Jay Chou")), Some("周杰伦"));
        assert_eq!(name(KnownArtist::credited_as("Beethoven")), Some("Ludwig van Beethoven"));
    }

    #[test]
    fn an_artist_belongs_to_the_era_of_their_main_years() {
        let belongs = |name, from, to| {
            KnownArtist::called(name).unwrap().belongs_to(Bounds::between(from, to))
        };
        assert!(belongs("The Beatles", 1960.0, 1969.0));
        assert!(!belongs("The Beatles", 1970.0, 1979.0));
        assert!(belongs("Michael Jackson", 1980.0, 1989.0));
        assert!(!belongs("Metallica", 2010.0, 2019.0));
    }
}
