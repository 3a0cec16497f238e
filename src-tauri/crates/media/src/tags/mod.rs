//! What a track's fields mean.

mod artists;
mod names;
mod numbers;
mod placeholders;

use std::path::Path;

pub(crate) use names::disc_of_folder;
use placeholders::{clean, clean_title};
use segue_domain::Loudness;

use crate::{
    Encoding,
    fields::{Key, Values},
    limits,
};

#[derive(Debug, Default, Clone, PartialEq)]
pub struct Tags {
    pub title: String,
    pub artists: Vec<String>,
    /// The artists as written, where that is more than one plain name: `A feat. B`.
    pub credit: Option<String>,
    pub album: Option<String>,
    pub album_artist: Option<String>,
    pub compilation: bool,
    pub disc_no: Option<u16>,
    pub track_no: Option<u16>,
    /// Of the first release, where the tags give it.
    pub year: Option<u16>,
    pub genres: Vec<String>,
    pub moods: Vec<String>,
    pub languages: Vec<String>,
    /// Of the first artist.
    pub musicbrainz_artist_id: Option<String>,
    pub composer: Option<String>,
    pub work: Option<String>,
    pub movement: Option<String>,
    pub track_loudness: Option<Loudness>,
    pub album_loudness: Option<Loudness>,
    /// From 0 to 1, where five stars are 1.
    pub rating: Option<f32>,
    pub plays: u32,
}

impl Tags {
    pub(crate) fn read(values: &Values) -> Self {
        let album_artist = joined(values.best(Key::AlbumArtist, clean));
        let written = values.best(Key::Artist, clean);
        let mut artists = values.best(Key::Artists, clean);
        if artists.len() < 2 {
            let credits = if written.is_empty() { &artists } else { &written };
            artists = artists::split(credits, album_artist.as_deref());
        }
        let is_flagged = values.all(Key::Compilation).any(|flag| {
            ["1", "true", "yes"].iter().any(|yes| flag.trim().eq_ignore_ascii_case(yes))
        });
        Self {
            title: values.first(Key::Title, clean_title).unwrap_or_default(),
            credit: joined(written).filter(|credit| artists != [credit.as_str()]),
            artists,
            album: values.first(Key::Album, clean),
            compilation: is_flagged
                || album_artist.as_deref().is_some_and(placeholders::is_various),
            album_artist,
            disc_no: values.first(Key::Disc, numbers::position),
            track_no: values.first(Key::Track, numbers::position),
            year: [Key::OriginalDate, Key::Date]
                .iter()
                .find_map(|&key| values.first(key, numbers::year)),
            genres: labels(values, Key::Genre, genres),
            moods: labels(values, Key::Mood, words),
            languages: labels(values, Key::Language, words),
            musicbrainz_artist_id: values.first(Key::MusicBrainzArtistId, musicbrainz_id),
            composer: joined(values.best(Key::Composer, clean)),
            work: values.first(Key::Work, clean),
            movement: values.first(Key::Movement, clean),
            track_loudness: numbers::loudness(
                values,
                Key::TrackGain,
                Key::TrackPeak,
                Key::R128TrackGain,
            ),
            album_loudness: numbers::loudness(
                values,
                Key::AlbumGain,
                Key::AlbumPeak,
                Key::R128AlbumGain,
            ),
            rating: numbers::rating(values),
            plays: values.all(Key::Plays).filter_map(numbers::count).max().unwrap_or(0),
        }
    }

    /// These tags, with `other`'s where these have none.
    pub(crate) fn or(self, other: Self) -> Self {
        let either = |own: Vec<String>, other| if own.is_empty() { other } else { own };
        Self {
            title: if self.title.is_empty() { other.title } else { self.title },
            credit: if self.artists.is_empty() { other.credit } else { self.credit },
            musicbrainz_artist_id: match self.artists.is_empty() {
                true => other.musicbrainz_artist_id,
                false => self.musicbrainz_artist_id,
            },
            artists: either(self.artists, other.artists),
            album: self.album.or(other.album),
            album_artist: self.album_artist.or(other.album_artist),
            compilation: self.compilation || other.compilation,
            disc_no: self.disc_no.or(other.disc_no),
            track_no: self.track_no.or(other.track_no),
            year: self.year.or(other.year),
            genres: either(self.genres, other.genres),
            moods: either(self.moods, other.moods),
            languages: either(self.languages, other.languages),
            composer: self.composer.or(other.composer),
            work: self.work.or(other.work),
            movement: self.movement.or(other.movement),
            track_loudness: self.track_loudness.or(other.track_loudness),
            album_loudness: self.album_loudness.or(other.album_loudness),
            rating: self.rating.or(other.rating),
            plays: self.plays.max(other.plays),
        }
    }

    /// What the tags of a whole album in one file say about each of its tracks.
    pub(crate) fn of_image(
        mut self,
        path: &Path,
        root: Option<&Path>,
        encoding: Option<Encoding>,
    ) -> Self {
        self.fill_from_names(path, root, encoding);
        Self {
            title: String::new(),
            album: self.album.or(Some(self.title)),
            track_no: None,
            movement: None,
            track_loudness: None,
            album_loudness: self.album_loudness.or(self.track_loudness),
            rating: None,
            plays: 0,
            ..self
        }
    }

    pub(crate) fn titled_by_number(mut self) -> Self {
        if self.title.is_empty() {
            self.title = format!("Track {:02}", self.track_no.unwrap_or(1));
        }
        self
    }
}

/// The first UUID in a field. ID3v2.3 joins several with slashes.
fn musicbrainz_id(field: &str) -> Option<String> {
    let id = field.trim().get(..36)?;
    id.chars().all(|c| c.is_ascii_hexdigit() || c == '-').then(|| id.to_ascii_lowercase())
}

fn joined(names: Vec<String>) -> Option<String> {
    (!names.is_empty()).then(|| without_repeats(names).join("; "))
}

fn without_repeats(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut kept: Vec<String> = Vec::new();
    for name in names.into_iter().take(limits::NAMES) {
        if !kept.iter().any(|held| held.eq_ignore_ascii_case(&name)) {
            kept.push(name);
        }
    }
    kept
}

fn labels(values: &Values, key: Key, read: fn(&str) -> Vec<String>) -> Vec<String> {
    let lists = values.best(key, |text| Some(read(text)).filter(|list| !list.is_empty()));
    without_repeats(lists.into_iter().flatten())
}

/// A bare slash stays: `Singer/Songwriter` is one genre.
fn words(list: &str) -> Vec<String> {
    let parts = list.split([';', '；', ',', '，', '、', '|']).flat_map(|part| part.split(" / "));
    parts
        .take(limits::NAMES)
        .filter_map(|part| clean(part.trim_start_matches([' ', '&'])))
        .collect()
}

/// ID3 writes a genre as `Rock`, `17`, `(17)` or `(17)Rock`.
fn genres(mut text: &str) -> Vec<String> {
    let by_number = |number: &str| {
        let genre = lofty::id3::v1::GENRES.get(number.trim().parse::<usize>().ok()?)?;
        Some((*genre).to_owned())
    };
    let mut numbered = Vec::new();
    while let Some((number, rest)) = text.strip_prefix('(').and_then(|text| text.split_once(')'))
        && number.parse::<u8>().is_ok()
    {
        numbered.extend(by_number(number));
        text = rest;
    }
    let is_number = text.trim().parse::<u64>().is_ok();
    numbered.extend(if is_number { by_number(text).into_iter().collect() } else { words(text) });
    numbered.retain(|genre| !genre.eq_ignore_ascii_case("other"));
    numbered
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tags(fields: &[(Key, &str)]) -> Tags {
        Tags::read(&fields.iter().copied().collect())
    }

    #[test]
    fn genres_are_read_in_every_spelling() {
        for (written, read) in [
            ("17", &["Rock"][..]),
            ("(17)Rock", &["Rock"]),
            ("(8)(17)", &["Jazz", "Rock"]),
            ("Jazz; Bossa Nova", &["Jazz", "Bossa Nova"]),
            ("Singer/Songwriter", &["Singer/Songwriter"]),
            ("(12)", &[]),
            ("255", &[]),
            ("www.example.com", &[]),
        ] {
            assert_eq!(tags(&[(Key::Genre, written)]).genres, read, "{written}");
        }
    }

    #[test]
    fn a_list_of_artists_outranks_splitting_the_credit() {
        let read = tags(&[
            (Key::Artist, "Salt & Ash with Mira"),
            (Key::Artists, "Salt & Ash"),
            (Key::Artists, "Mira"),
        ]);
        assert_eq!(read.artists, ["Salt & Ash", "Mira"]);
        assert_eq!(read.credit.as_deref(), Some("Salt & Ash with Mira"));
    }

    #[test]
    fn various_artists_mark_a_compilation() {
        assert!(tags(&[(Key::AlbumArtist, "Various Artists")]).compilation);
        assert!(!tags(&[(Key::Compilation, "0")]).compilation);
    }
}
