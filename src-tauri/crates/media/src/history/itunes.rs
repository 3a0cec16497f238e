//! The XML that iTunes and Apple Music export: a property list with a `Tracks` dictionary.

use quick_xml::{Reader, escape::unescape, events::Event};

use super::{History, Row, cells};
use crate::{Unreadable, limits};

/// Within `plist`, its dictionary, `Tracks`, and one track.
const TRACK_DEPTH: usize = 4;

pub(super) fn parse(text: &str) -> Result<History, Unreadable> {
    let mut reader = Reader::from_str(text);
    read(&mut reader).map_err(|why| {
        let before = text.as_bytes().iter().take(reader.buffer_position() as usize);
        let line = 1 + before.filter(|&&byte| byte == b'\n').count();
        Unreadable::Invalid(format!("line {line}: {why}; export the library from iTunes again"))
    })
}

/// One pass, with no tree: a large library runs to hundreds of megabytes.
fn read(reader: &mut Reader<&[u8]>) -> Result<History, Box<dyn std::error::Error>> {
    let mut history = History::default();
    let (mut depth, mut is_in_tracks) = (0, false);
    let (mut key, mut track) = (String::new(), Track::default());
    loop {
        match reader.read_event()? {
            Event::Start(tag) if matches!(tag.name().as_ref(), "plist" | "dict" | "array") => {
                depth += 1;
                is_in_tracks |= depth == TRACK_DEPTH - 1 && key == "Tracks";
                if depth > limits::XML_DEPTH {
                    return Err(
                        format!("nested deeper than the limit of {}", limits::XML_DEPTH).into()
                    );
                }
            }
            Event::Start(tag) => {
                let value = reader.read_text(tag.name())?;
                let value = value.trim();
                let literal =
                    value.strip_prefix("<![CDATA[").and_then(|value| value.strip_suffix("]]>"));
                let value =
                    literal.map_or_else(|| unescape(value).unwrap_or(value.into()), Into::into);
                match tag.name().as_ref() {
                    "key" => key = value.into_owned(),
                    _ if !is_in_tracks || depth != TRACK_DEPTH => {}
                    "true" => track.flag(&key),
                    _ => track.set(&key, &value),
                }
            }
            Event::Empty(tag) if tag.name().as_ref() == "true" && is_in_tracks => track.flag(&key),
            Event::Empty(_) if depth == TRACK_DEPTH - 2 && key == "Tracks" => return Ok(history),
            Event::End(_) if is_in_tracks && depth < TRACK_DEPTH => return Ok(history),
            Event::End(_) => {
                if is_in_tracks && depth == TRACK_DEPTH {
                    history.rows.push(std::mem::take(&mut track).into_row());
                }
                depth = depth.saturating_sub(1);
            }
            Event::Eof if is_in_tracks => return Err("the file ends among its tracks".into()),
            Event::Eof => return Err("this XML has no Tracks, so it is no iTunes library".into()),
            _ => {}
        }
    }
}

#[derive(Default)]
struct Track {
    row: Row,
    /// The rating is the album's, which the listener never gave this track.
    is_rating_computed: bool,
    verdict: Option<f32>,
}

impl Track {
    fn set(&mut self, key: &str, value: &str) {
        match key {
            "Name" => self.row.title = value.to_owned(),
            "Artist" => self.row.artist = value.to_owned(),
            "Album" => self.row.album = value.to_owned(),
            "Location" => self.row.location = value.to_owned(),
            "Rating" => {
                let percent =
                    cells::decimal(value).filter(|percent| (1.0..=100.0).contains(percent));
                self.row.rating = percent.map(|percent| percent as f32 / 100.0);
            }
            "Play Count" => self.row.plays = cells::count(value).unwrap_or(0),
            "Play Date UTC" => self.row.last_played = cells::time(value, None).ok(),
            _ => {}
        }
    }

    fn flag(&mut self, key: &str) {
        match key {
            "Rating Computed" => self.is_rating_computed = true,
            "Loved" | "Favorited" => self.verdict = Some(1.0),
            "Disliked" => self.verdict = Some(0.2),
            _ => {}
        }
    }

    fn into_row(self) -> Row {
        let rating = self.verdict.or(self.row.rating.filter(|_| !self.is_rating_computed));
        Row { rating, ..self.row }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn library(tracks: &[&str]) -> String {
        let tracks: String =
            tracks.iter().map(|keys| format!("<key>1</key><dict>{keys}</dict>")).collect();
        format!(
            "<?xml version=\"1.0\"?><plist><dict><key>Tracks</key><dict>{tracks}</dict></dict></plist>"
        )
    }

    #[test]
    fn only_ratings_that_the_listener_gave_are_read() {
        let rated =
            "<key>Name</key><string>Salt &#38; Ash</string><key>Rating</key><integer>80</integer>";
        let computed = format!("{rated}<key>Rating Computed</key><true/>");
        let rows = parse(&library(&[rated, &computed, "<key>Loved</key><true/>"])).unwrap().rows;
        assert_eq!(rows[0].title, "Salt & Ash");
        assert_eq!(
            rows.iter().map(|row| row.rating).collect::<Vec<_>>(),
            [Some(0.8), None, Some(1.0)]
        );
    }

    #[test]
    fn a_library_that_is_cut_short_or_nested_without_end_is_refused() {
        let whole = library(&["<key>Name</key><string>Ebb</string>"]);
        assert!(parse(whole.trim_end_matches("</dict></dict></plist>")).is_err());
        let refusal = parse(&"<array>".repeat(100_000)).unwrap_err();
        assert!(refusal.to_string().contains("limit of 32"));
    }
}
