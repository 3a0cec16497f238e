//! Tells a name from the junk that stands in for one: `Unknown Artist`, `Track 01`, a site's address.

use std::{collections::HashSet, path::Path, sync::LazyLock};

use regex::Regex;
use segue_domain::fold;
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use crate::{FileKind, limits};

#[derive(Deserialize)]
struct Placeholders {
    unknown: Folded,
    numbered: Folded,
    various: Folded,
    folders: Folded,
}

#[derive(Deserialize)]
#[serde(from = "Vec<String>")]
struct Folded(HashSet<String>);

impl From<Vec<String>> for Folded {
    fn from(names: Vec<String>) -> Self {
        Self(names.iter().map(|name| fold::identity(name)).collect())
    }
}

static PLACEHOLDERS: LazyLock<Placeholders> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../../../resources/tags/placeholders.toml"))
        .expect("the built-in placeholders are valid")
});

/// An address, with the brackets or the words that advertise it.
static ADVERT: LazyLock<Regex> = LazyLock::new(|| {
    let site = r"(?:(?:https?://|www\.)[a-z0-9./?=_%-]+|[a-z0-9][a-z0-9.-]+\.(?:com|net|org|info|biz|cn|ru|cc|pk)(?-u:\b)[a-z0-9./]*)";
    let words = r"(?:(?:free )?(?:download(?:ed)?|ripped|uploaded|visit) )?(?:(?:from|by|at) )?";
    let pattern =
        format!(r"(?i)[\[(【（][^\[\]()【】（）]*{site}[^\[\]()【】（）]*[\])】）]|{words}{site}");
    Regex::new(&pattern).expect("the pattern is valid")
});

/// The name in `text`, tidied, or `None` if it holds none.
pub(super) fn clean(text: &str) -> Option<String> {
    let name = without_adverts(tidy(text));
    // What is left of text that was once saved in a code page without its letters.
    let is_lost = name.chars().all(|c| matches!(c, '?' | '\u{fffd}' | ' ')) && name != "?";
    if is_lost || name == "-" {
        return None;
    }
    // Windows adds the time of the rip: `Unknown Album (4/9/2004 10:11:12 PM)`.
    let undated = name.split_once(" (").filter(|parts| parts.1.contains(':'));
    let identity = fold::identity(undated.map_or(&name, |parts| parts.0));
    (!PLACEHOLDERS.unknown.0.contains(&identity)).then_some(name)
}

pub(super) fn clean_title(text: &str) -> Option<String> {
    let title = clean(text)?;
    let is_file_name = FileKind::of(Path::new(&title)) == FileKind::Audio;
    (!is_file_name && number_of_untitled(&title).is_none()).then_some(title)
}

/// The number in `Track 01` or `01`. `1979` and `7` are titles.
pub(super) fn number_of_untitled(title: &str) -> Option<u16> {
    if !title.trim_end_matches([')', ']']).ends_with(char::is_numeric) {
        return None;
    }
    let identity = fold::identity(title);
    let word = identity.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = &identity[word.len()..];
    let is_untitled = match word.trim_start_matches(|c: char| c.is_ascii_digit()) {
        "" => title.len() == 2 && number.starts_with('0'),
        word => PLACEHOLDERS.numbered.0.contains(word),
    };
    number.parse().ok().filter(|_| is_untitled)
}

pub(super) fn is_various(artist: &str) -> bool {
    PLACEHOLDERS.various.0.contains(&fold::identity(artist))
}

/// Whether a folder of this name holds music of all sorts.
pub(super) fn is_shelf(folder: &str) -> bool {
    PLACEHOLDERS.folders.0.contains(&fold::identity(folder))
        || lofty::id3::v1::GENRES.iter().any(|genre| genre.eq_ignore_ascii_case(folder))
}

/// One line of composed Unicode, with single spaces and no control characters.
pub(super) fn tidy(text: &str) -> String {
    let is_gap = |c: char| c.is_control() || matches!(c, ' ' | '\u{a0}' | '\u{feff}');
    let words = text.trim().split(is_gap).filter(|word| !word.is_empty());
    let line = words.take(limits::NAME_CHARS).collect::<Vec<_>>().join(" ");
    if line.is_ascii() && line.len() <= limits::NAME_CHARS {
        return line;
    }
    line.nfc().take(limits::NAME_CHARS).collect()
}

pub(super) fn without_adverts(name: String) -> String {
    if !name.contains('.') || !ADVERT.is_match(&name) {
        return name;
    }
    tidy(ADVERT.replace_all(&name, " ").trim_matches([' ', '-', '–', '|', '@', ':', '_', '~']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn junk_is_no_title() {
        for junk in [
            "Track 01",
            "track07",
            "AudioTrack 12",
            "03 Track 3",
            "曲目 5",
            "04",
            "<Unknown>",
            "Unknown Album (4/9/2004 10:11:12 PM)",
            "www.example.com",
            "Downloaded from http://example.org/free",
            "example.net",
            "????",
            "song.mp3",
            " \0",
        ] {
            assert_eq!(clean_title(junk), None, "{junk}");
        }
    }

    #[test]
    fn names_that_resemble_junk_are_kept() {
        for name in
            ["1979", "7", "Track of Time", "Unknown Pleasures", "will.i.am", "?", "Mr. Blue"]
        {
            assert_eq!(clean_title(name).as_deref(), Some(name));
        }
    }

    #[test]
    fn an_advert_is_cut_from_a_name() {
        for written in
            ["Low Sun [www.example.com]", "Low Sun - example.com", "【example.cn首发】Low Sun"]
        {
            assert_eq!(clean(written).as_deref(), Some("Low Sun"));
        }
    }
}
