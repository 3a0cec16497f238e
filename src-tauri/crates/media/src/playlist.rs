//! M3U and M3U8 playlists, in and out.

use std::{
    fmt::Write,
    path::{Path, PathBuf},
};

use segue_domain::Span;

use crate::{
    Encoding, Location, Unreadable, limits,
    text::{lines, read_text},
};

/// The one way to name part of a file that other players understand.
const START: &str = "#EXTVLCOPT:start-time=";
const STOP: &str = "#EXTVLCOPT:stop-time=";

#[derive(Debug, PartialEq)]
pub struct Playlist {
    /// Its own, else its file's.
    pub name: String,
    pub entries: Vec<Entry>,
}

#[derive(Debug, PartialEq)]
pub struct Entry {
    /// As written, to show when it does not resolve.
    pub line: String,
    pub location: Option<Location>,
    /// Where the track starts, in a file that holds several.
    pub start_s: Option<f64>,
}

/// A track to be written out.
#[derive(Debug, Clone, PartialEq)]
pub struct Item {
    pub path: PathBuf,
    pub span: Span,
    pub title: String,
    pub artists: Vec<String>,
    pub duration_s: Option<f64>,
}

pub fn read(path: &Path, encoding: Option<Encoding>) -> Result<Playlist, Unreadable> {
    let text = read_text(path, "the playlist", limits::PLAYLIST_BYTES, encoding)?;
    parse(&text, &path.file_stem().unwrap_or_default().to_string_lossy())
}

pub(crate) fn parse(text: &str, file_name: &str) -> Result<Playlist, Unreadable> {
    let mut playlist = Playlist { name: file_name.to_owned(), entries: Vec::new() };
    let mut start_s = None;
    for line in lines(text).filter(|line| !line.is_empty()) {
        if line.contains('\0') {
            return Err(Unreadable::Invalid(
                "the file is not an M3U playlist; save it as M3U8".into(),
            ));
        } else if playlist.entries.len() == limits::PLAYLIST_ENTRIES {
            let limit = limits::PLAYLIST_ENTRIES;
            return Err(Unreadable::Invalid(format!(
                "the playlist is over the limit of {limit} entries"
            )));
        } else if let Some(name) = line.strip_prefix("#PLAYLIST:").filter(|name| !name.is_empty()) {
            playlist.name = name.trim().chars().take(limits::NAME_CHARS).collect();
        } else if let Some(seconds) = line.strip_prefix(START) {
            start_s = seconds.parse().ok();
        } else if !line.starts_with('#') {
            let location = Location::parse(line);
            playlist.entries.push(Entry {
                line: line.to_owned(),
                location,
                start_s: start_s.take(),
            });
        }
    }
    Ok(playlist)
}

/// The text of an M3U8 file, with absolute paths.
pub fn render(name: &str, items: &[Item]) -> String {
    let one_line = |text: &str| text.replace(char::is_control, " ");
    let mut text = format!("#EXTM3U\n#PLAYLIST:{}\n", one_line(name));
    for item in items {
        let by =
            if item.artists.is_empty() { String::new() } else { item.artists.join(", ") + " - " };
        let seconds = item.duration_s.map_or(-1.0, f64::round);
        let _ = writeln!(text, "#EXTINF:{seconds},{}", one_line(&(by + &item.title)));
        if item.span != Span::default() {
            let _ = writeln!(text, "{START}{:.3}", item.span.start_s);
        }
        if let Some(end_s) = item.span.end_s {
            let _ = writeln!(text, "{STOP}{end_s:.3}");
        }
        let _ = writeln!(text, "{}", line_for(&item.path));
    }
    text
}

/// The path itself, or its URL where a line cannot hold it.
fn line_for(path: &Path) -> String {
    let plain =
        path.to_str().filter(|path| !path.contains(char::is_control) && path.trim() == *path);
    match (plain, url::Url::from_file_path(path)) {
        (None, Ok(url)) => url.into(),
        _ => path.to_string_lossy().into_owned(),
    }
}
