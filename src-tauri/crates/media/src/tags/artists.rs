//! Splits a credit into artists, without splitting AC/DC.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;
use segue_domain::fold;

use super::without_repeats;
use crate::limits;

/// Anything that may part two names. [`parts_names`] decides whether it does.
static SEPARATOR: LazyLock<Regex> = LazyLock::new(|| {
    let featuring = r"(?:\s+|\s*[(\[（]\s*)(?i:feat\.|ft\.|(?:feat|ft|featuring)\s)";
    let pattern = format!(r"{featuring}|\s(?i:vs\.?)\s|\s[x×]\s|,\s*&|\\\\|[;；、，,&＆/／|×]");
    Regex::new(&pattern).expect("the pattern is valid")
});

static WHOLE_NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let lines = include_str!("../../../../../resources/tags/whole-names.txt").lines();
    let mut names: Vec<String> =
        lines.filter(|line| !line.starts_with('#')).map(spelling).collect();
    names.sort();
    names
});

/// Pieces in the longest whole name.
const LONGEST_NAME: usize = 6;

/// `credits` holds one value or several. Several mean that the tagger has done the splitting.
pub(super) fn split(credits: &[String], album_artist: Option<&str>) -> Vec<String> {
    match credits {
        [credit] => without_repeats(split_credit(credit, album_artist)),
        several => without_repeats(several.iter().cloned()),
    }
}

fn split_credit(credit: &str, album_artist: Option<&str>) -> Vec<String> {
    let pieces = pieces(credit);
    if pieces.len() == 1 {
        return vec![credit.to_owned()];
    }
    let album_artist = album_artist.map(spelling);
    let evidence = Evidence { credit, pieces: &pieces, album_artist: album_artist.as_deref() };
    let mut names = Vec::new();
    let mut first = 0;
    while first < pieces.len() {
        let mut last = evidence.end_of_whole_name(first).unwrap_or(first);
        while last + 1 < pieces.len() && !evidence.parts_names(last) {
            last += 1;
        }
        names.push(unbracketed(&credit[pieces[first].start..pieces[last].end]));
        first = last + 1;
    }
    names.retain(|name| !name.is_empty());
    if names.is_empty() { vec![credit.to_owned()] } else { names }
}

/// What lies between the separators.
fn pieces(credit: &str) -> Vec<Range<usize>> {
    let mut pieces = Vec::new();
    let mut start = 0;
    for separator in SEPARATOR.find_iter(credit).take(limits::NAMES) {
        pieces.push(start..separator.start());
        start = separator.end();
    }
    pieces.push(start..credit.len());
    pieces
}

struct Evidence<'a> {
    credit: &'a str,
    pieces: &'a [Range<usize>],
    album_artist: Option<&'a str>,
}

impl Evidence<'_> {
    fn piece(&self, index: usize) -> &str {
        &self.credit[self.pieces[index].clone()]
    }

    fn separator_after(&self, index: usize) -> &str {
        &self.credit[self.pieces[index].end..self.pieces[index + 1].start]
    }

    /// The last piece of a name that starts at `first`, and is listed or has an album of its own.
    fn end_of_whole_name(&self, first: usize) -> Option<usize> {
        (first + 1..self.pieces.len().min(first + LONGEST_NAME)).rev().find(|&last| {
            let name = &self.credit[self.pieces[first].start..self.pieces[last].end];
            let name = spelling(&unbracketed(name));
            let could_be_a_band = name.is_ascii()
                && (first..last)
                    .all(|index| matches!(self.separator_after(index), "&" | "/" | ","));
            WHOLE_NAMES.binary_search(&name).is_ok()
                || (could_be_a_band && self.album_artist == Some(&name))
        })
    }

    /// Whether the separator after this piece stands between two artists.
    fn parts_names(&self, index: usize) -> bool {
        let (left, right) = (self.piece(index), self.piece(index + 1));
        let is_spaced = left.ends_with(' ') && right.starts_with(' ');
        let (left, right) = (left.trim(), right.trim());
        let is_eastern = |name: &str| name.chars().any(|c| fold::is_han(c) || is_kana_or_hangul(c));
        let is_evident = is_eastern(left)
            || is_eastern(right)
            || [left, right].iter().any(|name| self.album_artist == Some(&spelling(name)));
        let is_long = |name: &str| name.chars().count() > 3;
        match self.separator_after(index) {
            _ if left.is_empty() && index == 0 => false,
            "&" | "×" => (is_spaced || is_evident) && !continues_a_name(right),
            "/" => {
                let are_names = is_long(left) && is_long(right);
                let has_words = left.contains(' ') || right.contains(' ');
                is_spaced || is_evident || (are_names && (has_words || self.pieces.len() > 2))
            }
            // Two pieces, of which the first is one word, may be `Bach, Johann Sebastian`.
            "," => {
                let is_list = left.contains(' ') || self.pieces.len() > 2;
                let is_number = right.starts_with(|c: char| c.is_ascii_digit())
                    && left.ends_with(|c: char| c.is_ascii_digit());
                (is_list || is_evident) && !is_number && !is_suffix(right)
            }
            _ => true,
        }
    }
}

/// As in `Nick Cave & the Bad Seeds` and `Mumford & Sons`.
fn continues_a_name(rest: &str) -> bool {
    let word = rest.split(' ').next().unwrap_or_default().to_lowercase();
    let words =
        ["the", "his", "her", "sons", "friends", "co", "co.", "company", "band", "los", "die"];
    words.contains(&word.as_str())
}

/// As in `Grover Washington, Jr.` and `Rolling Stones, The`.
fn is_suffix(rest: &str) -> bool {
    let word = rest.trim_end_matches('.').to_lowercase();
    ["jr", "sr", "ii", "iii", "the", "inc", "ltd"].contains(&word.as_str())
}

fn is_kana_or_hangul(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30ff}' | '\u{ac00}'..='\u{d7af}')
}

/// Without the bracket that `(feat. B)` leaves behind.
fn unbracketed(name: &str) -> String {
    let is_unopened =
        name.matches([')', ']', '）']).count() > name.matches(['(', '[', '（']).count();
    let name = name.trim();
    name.strip_suffix([')', ']', '）']).filter(|_| is_unopened).unwrap_or(name).trim().to_owned()
}

/// Keeps punctuation, unlike [`fold::identity`]: `Sam; Dave` is not `Sam & Dave`.
fn spelling(name: &str) -> String {
    name.to_lowercase().replace(' ', "").replace('／', "/").replace('＆', "&").replace(",&", "&")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn artists(credit: &str, album_artist: Option<&str>) -> Vec<String> {
        split(&[credit.to_owned()], album_artist)
    }

    #[test]
    fn two_artists_are_parted() {
        for joint in ["; ", ";", " / ", "/", " & ", ", ", "、", " feat. ", " Ft ", " x ", " vs. "]
        {
            let credit = format!("Mira Vale{joint}Tin Harbor");
            assert_eq!(artists(&credit, None), ["Mira Vale", "Tin Harbor"], "{credit}");
        }
        for joint in ["/", "&", ",", "，", "／", "、"] {
            assert_eq!(artists(&format!("周晓{joint}何云"), None), ["周晓", "何云"]);
        }
        assert_eq!(artists("Mira (feat. Ash & Oak)", None), ["Mira", "Ash", "Oak"]);
        assert_eq!(artists("Mira, Ash & Oak", None), ["Mira", "Ash", "Oak"]);
    }

    #[test]
    fn one_name_stays_whole() {
        for name in [
            "AC/DC",
            "ac / dc",
            "On/Off",
            "Simon & Garfunkel",
            "Crosby, Stills, Nash & Young",
            "Earth, Wind, & Fire",
            "Tyler, The Creator",
            "Kairon; IRSE!",
            "Mira Vale & the Night Shift",
            "Hollis & Sons",
            "Otis Reed, Jr.",
            "Bach, Johann Sebastian",
            "10,000 Maniacs",
            "Lil Nas X",
            "Little Feat",
            "R&B Allstars",
            "/",
        ] {
            assert_eq!(artists(name, None), [name]);
        }
    }

    #[test]
    fn a_whole_name_survives_in_a_longer_credit() {
        assert_eq!(artists("AC/DC feat. Simon & Garfunkel", None), ["AC/DC", "Simon & Garfunkel"]);
        assert_eq!(artists("AC/DC/Mira Vale", Some("Mira Vale")), ["AC/DC", "Mira Vale"]);
    }

    #[test]
    fn the_album_artist_is_evidence_either_way() {
        assert_eq!(artists("Salt & Ash", Some("Salt & Ash")), ["Salt & Ash"]);
        assert_eq!(artists("Mira/Ash", Some("Mira")), ["Mira", "Ash"]);
    }
}
