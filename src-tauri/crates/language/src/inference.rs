//! What can be told of a track from its names and words, where its tags are silent.

use std::{collections::BTreeMap, sync::LazyLock};

use regex::Regex;
use segue_domain::{
    ArtistFacts, Concept, ConceptId, Facet, LabelSource, TrackFacts, fold, resource,
};
use serde::Deserialize;

use crate::{Vocabulary, knowledge::KnownArtist, sung, text::items};

/// How far each of an artist's genres, the most telling first, can be trusted for one track.
const BY_ARTIST: [f32; 3] = [0.6, 0.4, 0.3];
const BY_COUNTRY: f32 = 0.9;
const BY_TITLE: f32 = 0.9;
/// A song may mention Christmas once and be about something else.
const FEWEST_MENTIONS: usize = 2;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenOccasion {
    titles: String,
    words: String,
}

/// Finds the tracks of one occasion, in text that [`fold::words`] has folded.
struct Occasion {
    concept: ConceptId,
    in_title: Regex,
    in_words: Regex,
}

static OCCASIONS: LazyLock<Vec<Occasion>> = LazyLock::new(|| {
    let written: BTreeMap<ConceptId, WrittenOccasion> =
        toml::from_str(resource!("occasions.toml")).expect("occasions.toml is valid");
    let occasion = |(concept, written): (ConceptId, WrittenOccasion)| Occasion {
        concept,
        in_title: any_phrase(items(&written.titles).chain(items(&written.words))),
        in_words: any_phrase(items(&written.words)),
    };
    written.into_iter().map(occasion).collect()
});

/// The concepts, each with a confidence from 0 to 1. None goes against the track's own tags.
pub(crate) fn infer(track: &TrackFacts) -> Vec<(ConceptId, f32)> {
    let artist = track.artists.first().and_then(|artist| KnownArtist::credited_as(&artist.name));
    let own_genres = own_genres(track);
    let mut inferred = Vec::new();
    if !track.labels.iter().any(|label| label.facet == Facet::Language) {
        inferred.extend(sung::language_of(track, artist));
    }
    let (genres, regions) = match (artist, &track.artist_facts) {
        (Some(artist), _) => (artist.genres().collect(), artist.regions()),
        (None, Some(facts)) => looked_up(facts),
        (None, None) => Default::default(),
    };
    // A track tagged only as rock may be grunge, and one tagged as jazz is by a namesake.
    let genres = genres.into_iter().zip(BY_ARTIST).filter(|(genre, _)| {
        let mut broader = Vocabulary::builtin().lineage(&genre.id).skip(1);
        own_genres.is_empty() || broader.any(|kind| own_genres.contains(&kind.id))
    });
    inferred.extend(genres.map(|(genre, confidence)| (genre.id.clone(), confidence)));
    if !track.labels.iter().any(|label| label.facet == Facet::Region) {
        inferred.extend(regions.iter().map(|region| (region.clone(), BY_COUNTRY)));
    }
    inferred.extend(occasions(track).map(|occasion| (occasion.clone(), BY_TITLE)));
    inferred
}

/// The genres that the vocabulary has among an artist's, and their country's regions.
fn looked_up(facts: &ArtistFacts) -> (Vec<&'static Concept>, &'static [ConceptId]) {
    let vocabulary = Vocabulary::builtin();
    let mut genres: Vec<&Concept> = Vec::new();
    for name in &facts.genres {
        let known = vocabulary.called(&fold::identity(name));
        genres.extend(known.filter(|it| it.facet == Facet::Genre && !genres.contains(it)));
    }
    (genres, vocabulary.regions_of(facts.country.as_deref().unwrap_or_default()))
}

fn own_genres(track: &TrackFacts) -> Vec<ConceptId> {
    let own = track.labels.iter().filter(|label| label.source != LabelSource::Inferred);
    let genres = own.filter(|label| label.facet == Facet::Genre);
    genres.flat_map(|label| Vocabulary::builtin().resolve(Facet::Genre, &label.name)).collect()
}

fn occasions(track: &TrackFacts) -> impl Iterator<Item = &'static ConceptId> {
    let title = fold::words(&track.title);
    let album = track.album.as_ref().map(|album| fold::words(&album.name)).unwrap_or_default();
    let lyrics = track.lyrics_excerpt.as_deref().map(fold::words).unwrap_or_default();
    let is_found = move |occasion: &&Occasion| {
        occasion.in_title.is_match(&title)
            || occasion.in_words.is_match(&album)
            || occasion.in_words.find_iter(&lyrics).nth(FEWEST_MENTIONS - 1).is_some()
    };
    OCCASIONS.iter().filter(is_found).map(|occasion| &occasion.concept)
}

/// Matches whole words, except in Chinese and Japanese, which have no spaces.
fn any_phrase<'a>(phrases: impl Iterator<Item = &'a str>) -> Regex {
    let pattern = |phrase: &str| {
        let words = regex::escape(&fold::words(phrase));
        if words.is_ascii() { format!(r"(?-u:\b){words}(?-u:\b)") } else { words }
    };
    let patterns = Vec::from_iter(phrases.map(pattern));
    Regex::new(&patterns.join("|")).expect("escaped words are a valid pattern")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{genre, track};

    fn inferred(artist: &str, title: &str, tag: Option<&str>) -> String {
        let facts =
            TrackFacts { labels: Vec::from_iter(tag.map(genre)), ..track(1, artist, title) };
        Vec::from_iter(infer(&facts).into_iter().map(|(id, _)| id.0)).join(" ")
    }

    #[test]
    fn a_known_artist_fills_in_for_tags_and_never_goes_against_them() {
        let of_metallica = |tag| inferred("Metallica", "Fuel", tag);
        assert_eq!(of_metallica(None), "lang-en thrash-metal metal region-usa region-west");
        assert_eq!(of_metallica(Some("Metal")), "lang-en thrash-metal region-usa region-west");
        assert!(!of_metallica(Some("Jazz")).contains("metal"));
        assert_eq!(inferred("Tin Harbor", "Fuel", None), "");
    }

    #[test]
    fn an_occasion_is_told_from_a_title_whatever_the_tag() {
        for (title, occasion) in [
            ("Silent Night (Live)", "christmas"),
            ("All I Want for Xmas", "christmas"),
            ("The Wheels on the Bus", "childrens"),
            ("Amazing Grace", "christian"),
            ("Interview with the Band", "spoken-word"),
        ] {
            assert!(inferred("Tin Harbor", title, Some("Pop")).ends_with(occasion), "{title}");
        }
        assert!(inferred("Tin Harbor", "聖誕快樂", None).ends_with("christmas"));
        for title in ["Santana Groove", "Santa Monica", "The Last Chapter", "Graceland"] {
            let found = inferred("Tin Harbor", title, None);
            assert!(found.is_empty() || found.starts_with("lang-"), "{title}");
        }
    }
}
