//! What the names of a file and its folders say, for tracks whose tags say too little.

use std::{ffi::OsStr, path::Path, sync::LazyLock};

use regex::Regex;
use segue_domain::fold;

use super::{
    Tags, artists, numbers,
    placeholders::{self, clean},
};
use crate::{Encoding, format::extension};

fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// `1-03 `, `03 - `, `3. `, `(03) `, or `03 ` up to 39: `50 Cent` and `7 Rings` have no number.
static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    let disc = r"(?<disc>[0-9]{1,2})[-.](?<a>[0-9]{2})[-. ]+";
    let marked = r"[(\[]?(?<b>[0-9]{1,3})(?:\s*[)\]、][-. ]*|\s*[-.–]\s+|(?<tight>[-.][^0-9]))";
    pattern(&format!(r"^(?:{disc}|{marked}|(?<c>0?[0-3][0-9])\s+)"))
});
static DASH: LazyLock<Regex> = LazyLock::new(|| pattern(r"\s+[-–—]+\s+|\s*－\s*"));
static DISC_FOLDER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^(?:cd|dis[ck]|disque|диск|碟)[ _.-]*([0-9]{1,2})(?:$|[^0-9])"));
/// A year or a format, in brackets.
static NOTE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)[(\[](?:(?:19|20)[0-9]{2}|[^()\[\]]*(?:flac|mp3|kbps|320)[^()\[\]]*)[)\]]")
});

impl Tags {
    pub(crate) fn fill_from_names(
        &mut self,
        path: &Path,
        root: Option<&Path>,
        encoding: Option<Encoding>,
    ) {
        let mut folder = path.parent().unwrap_or(path);
        if let Some(disc_no) = disc_of_folder(folder) {
            self.disc_no = self.disc_no.or(Some(disc_no));
            folder = folder.parent().unwrap_or(folder);
        }
        // A tagged single in a folder of singles is not on an album of that folder's name.
        if !self.title.is_empty() && !self.artists.is_empty() {
            return;
        }
        let stem = if extension(path).is_empty() { path.file_name() } else { path.file_stem() };
        let by_file = of_file(&text(stem.unwrap_or_default(), encoding), self.artists.first());
        let is_numbered = self.track_no.or(by_file.track_no).is_some();
        let mut by_folder = of_folder(folder, root, is_numbered, encoding);
        if self.album.is_some() || !self.artists.is_empty() {
            by_folder.album_artist = None;
        }
        *self = std::mem::take(self).or(by_file).or(by_folder);
    }
}

/// The number of a folder such as `CD1` or `Disc 2 - Live`.
pub(crate) fn disc_of_folder(folder: &Path) -> Option<u16> {
    DISC_FOLDER.captures(folder.file_name()?.to_str()?)?[1].parse().ok()
}

/// Old archives unpack to names in a code page.
fn text(name: &OsStr, encoding: Option<Encoding>) -> String {
    let bytes = name.as_encoded_bytes();
    let name = name
        .to_str()
        .map_or_else(|| Encoding::of(bytes, true, encoding).decode(bytes), str::to_owned);
    let has_spaces = name.contains(' ');
    placeholders::tidy(&if has_spaces { name } else { name.replace('_', " ") })
}

fn of_file(stem: &str, known_artist: Option<&String>) -> Tags {
    let name = placeholders::without_adverts(stem.to_owned());
    let mut tags = Tags::default();
    let mut parts = split(take_number(&name, &mut tags));
    // `Artist - 03 - Title` and `Artist - Album - 03 Title`.
    if let (None, [_, .., last]) = (tags.track_no, parts.as_mut_slice())
        && last.starts_with('0')
    {
        *last = take_number(last, &mut tags);
    }
    let is_number = |part: &&str| part.len() <= 3 && part.parse::<u16>().is_ok();
    if let Some(at) = parts[..parts.len() - 1].iter().position(is_number) {
        tags.track_no = parts.remove(at).parse().ok();
    }
    if tags.track_no.is_some() && parts.len() > 2 && !name.starts_with(char::is_numeric) {
        tags.album = clean(parts.remove(1));
    }
    let is_known = |part: &str| {
        known_artist.is_some_and(|artist| fold::identity(part).contains(&fold::identity(artist)))
    };
    let title = match parts.as_slice() {
        [title @ .., artist] if !title.is_empty() && !is_known(title[0]) && is_known(artist) => {
            title
        }
        [artist, title @ ..]
            if !title.is_empty() && (known_artist.is_none() || is_known(artist)) =>
        {
            credit(&mut tags, clean(artist));
            title
        }
        title => title,
    };
    tags.title = Some(title.join(" - ")).filter(|title| !title.is_empty()).unwrap_or(stem.into());
    tags.track_no = tags.track_no.or(placeholders::number_of_untitled(&tags.title));
    tags
}

fn take_number<'a>(name: &'a str, tags: &mut Tags) -> &'a str {
    let Some(found) = NUMBER.captures(name) else { return name };
    let rest = &name[found.name("tight").map_or(found[0].len(), |tight| tight.start() + 1)..];
    if rest.is_empty() {
        return name;
    }
    let number = |group| numbers::position(found.name(group)?.as_str());
    let [disc, a, b, c] = ["disc", "a", "b", "c"].map(number);
    (tags.disc_no, tags.track_no) = (disc, a.or(b).or(c));
    rest.trim_start()
}

/// At spaced dashes. Chinese names are written without the spaces: `歌手-歌名`.
fn split(name: &str) -> Vec<&str> {
    match name.split_once('-') {
        Some((artist, title))
            if !DASH.is_match(name) && artist.ends_with(fold::is_han) && !title.is_empty() =>
        {
            vec![artist, title.trim_start()]
        }
        _ => DASH.split(name).collect(),
    }
}

/// `Artist/Album`, `Artist/2004 - Album` or `Artist - Album (2004)`.
fn of_folder(
    folder: &Path,
    root: Option<&Path>,
    is_numbered: bool,
    encoding: Option<Encoding>,
) -> Tags {
    let name_of = |folder: &Path| {
        clean(&text(folder.file_name()?, encoding)).filter(|name| !placeholders::is_shelf(name))
    };
    let is_under_root =
        |folder: &Path| root.is_some_and(|root| folder != root && folder.starts_with(root));
    let mut tags = Tags::default();
    let above = folder.parent().filter(|above| is_under_root(above)).and_then(name_of);
    let name = name_of(folder).filter(|_| is_under_root(folder) || (is_numbered && root.is_some()));
    let name = name.unwrap_or_default();
    tags.year = NOTE.find_iter(&name).find_map(|note| numbers::year(note.as_str()));
    let name = NOTE.replace_all(&name, "");
    let mut parts = split(name.trim());
    let is_year = |part: &&str| part.len() == 4 && numbers::year(part).is_some();
    if let Some(at) = parts[..parts.len() - 1].iter().position(is_year) {
        tags.year = numbers::year(parts.remove(at));
    }
    let names_artist = parts.len() > 1
        && above.as_ref().is_none_or(|above| fold::identity(above) == fold::identity(parts[0]));
    let artist = if names_artist { clean(parts.remove(0)) } else { above };
    tags.album = clean(&parts.join(" - "));
    tags.album_artist = artist.clone();
    tags.compilation = artist.as_deref().is_some_and(placeholders::is_various);
    if !tags.compilation {
        credit(&mut tags, artist);
    }
    tags
}

fn credit(tags: &mut Tags, credit: Option<String>) {
    tags.artists = artists::split(credit.as_slice(), None);
    tags.credit = credit.filter(|_| tags.artists.len() > 1);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As `disc.track|artists|album|title`.
    fn named(mut tags: Tags, path: &str) -> String {
        let root = Path::new("/shelf");
        tags.fill_from_names(&root.join(path), Some(root), None);
        let (disc, track) = (tags.disc_no.unwrap_or(0), tags.track_no.unwrap_or(0));
        let (artists, album) = (tags.artists.join("+"), tags.album.unwrap_or_default());
        format!("{disc}.{track}|{artists}|{album}|{}", tags.title)
    }

    #[test]
    fn names_stand_in_for_tags() {
        for (path, read) in [
            ("Low Sun.mp3", "0.0|||Low Sun"),
            ("Mira - Low Sun.mp3", "0.0|Mira||Low Sun"),
            ("Mira & Ash – Low Sun - Live.mp3", "0.0|Mira+Ash||Low Sun - Live"),
            ("misc/03 - Mira - Low Sun.mp3", "0.3|Mira||Low Sun"),
            ("misc/03_Mira_-_Low_Sun.mp3", "0.3|Mira||Low Sun"),
            ("misc/03.Low Sun.mp3", "0.3|||Low Sun"),
            ("misc/03. Low Sun", "0.3|||Low Sun"),
            ("Mira - Tides - 03 - Low Sun.mp3", "0.3|Mira|Tides|Low Sun"),
            ("Mira - Tides - 03 Low Sun.mp3", "0.3|Mira|Tides|Low Sun"),
            ("Mira/Tides/03 Low Sun.mp3", "0.3|Mira|Tides|Low Sun"),
            ("Mira/Tides/2-03 Low Sun.mp3", "2.3|Mira|Tides|Low Sun"),
            ("Mira/2004 - Tides [FLAC]/CD2/(03) Low Sun.flac", "2.3|Mira|Tides|Low Sun"),
            ("Jazz/Mira - Tides (2004)/Track 03.mp3", "0.3|Mira|Tides|Track 03"),
            ("Mira/Unknown Album/Low Sun.mp3", "0.0|Mira||Low Sun"),
            ("周晓-晚风 [www.example.com].mp3", "0.0|周晓||晚风"),
            ("50 Cent - 1979.mp3", "0.0|50 Cent||1979"),
            ("Jay-Z.mp3", "0.0|||Jay-Z"),
            ("001.opus", "0.0|||001"),
        ] {
            assert_eq!(named(Tags::default(), path), read, "{path}");
        }
    }

    #[test]
    fn a_tagged_artist_settles_the_order_of_a_name() {
        let by_mira = || Tags { artists: vec!["Mira".into()], ..Tags::default() };
        assert_eq!(named(by_mira(), "Low Sun - Mira.mp3"), "0.0|Mira||Low Sun");
        assert_eq!(named(by_mira(), "Low Sun - Live.mp3"), "0.0|Mira||Low Sun - Live");
    }
}
