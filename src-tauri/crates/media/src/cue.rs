//! Cue sheets, which cut an album in one file into tracks.

use std::path::Path;

use segue_domain::Span;

use crate::{
    Encoding, Tags, Unreadable, comparable,
    fields::Key,
    limits,
    text::{lines, read_text},
};

const FRAMES_PER_S: f64 = 75.0;
/// A CD holds 99; sheets for audiobooks and mixes go beyond.
const MOST_TRACKS: usize = 999;

#[derive(Debug)]
pub struct CueSheet {
    files: Vec<CueFile>,
}

/// The part of a sheet that is about one audio file.
#[derive(Debug, Clone)]
pub struct CueFile {
    name: String,
    /// By their start in seconds, ascending.
    tracks: Vec<(f64, Tags)>,
}

impl CueSheet {
    pub fn read(path: &Path, encoding: Option<Encoding>) -> Result<Self, Unreadable> {
        Self::parse(&read_text(path, "the cue sheet", limits::CUE_BYTES, encoding)?)
    }

    pub(crate) fn parse(text: &str) -> Result<Self, Unreadable> {
        let mut draft = Draft::default();
        for line in lines(text) {
            draft.read(line).map_err(|why| Unreadable::Invalid(format!("the cue sheet {why}")))?;
        }
        let files = draft.finish();
        if files.is_empty() {
            return Err(Unreadable::Invalid("the cue sheet has no TRACK with an INDEX".into()));
        }
        Ok(Self { files })
    }

    pub(crate) fn into_only_file(mut self) -> Option<CueFile> {
        self.files.pop().filter(|_| self.files.is_empty())
    }

    /// Gives each of a folder's `audio` files its part of one of the `sheets` there.
    ///
    /// The name in a sheet is often that of the WAV it was ripped to, or garbled, so a stem will
    /// do; then the sheet's own stem; then being the only audio there.
    pub fn pair(sheets: Vec<(&Path, Self)>, audio: &[&Path]) -> Vec<Option<CueFile>> {
        let name_of =
            |path: &Path| comparable(&path.file_name().unwrap_or_default().to_string_lossy());
        let names: Vec<String> = audio.iter().map(|path| name_of(path)).collect();
        let mut best: Vec<Option<(usize, CueFile)>> = vec![None; names.len()];
        for (path, sheet) in sheets {
            let own_name = name_of(path);
            let is_one_image = sheet.files.len() == 1;
            for file in sheet.files {
                let named = comparable(file.name.rsplit(['/', '\\']).next().unwrap_or_default());
                let rules: [&dyn Fn(&str) -> bool; 3] = [
                    &|name| stem(name) == stem(&named),
                    &|name| is_one_image && [name, stem(name)].contains(&stem(&own_name)),
                    &|_| is_one_image && names.len() == 1 && file.tracks.len() > 1,
                ];
                let rule = rules.iter().position(|fits| names.iter().any(|name| fits(name)));
                let Some(rule) = rule else { continue };
                for (name, held) in names.iter().zip(&mut best) {
                    if rules[rule](name) && held.as_ref().is_none_or(|held| rule < held.0) {
                        *held = Some((rule, file.clone()));
                    }
                }
            }
        }
        best.into_iter().map(|held| Some(held?.1)).collect()
    }
}

fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

impl CueFile {
    /// Each track runs to the start of the next, so that the album plays through without a gap.
    pub(crate) fn cuts(&self, duration_s: Option<f64>) -> Vec<(Span, Tags)> {
        let count = self.tracks.partition_point(|track| duration_s.is_none_or(|end| track.0 < end));
        let tracks = &self.tracks[..count];
        let cut = |(index, (start_s, tags)): (usize, &(f64, Tags))| {
            let end_s = tracks.get(index + 1).map(|next| next.0);
            (Span { start_s: *start_s, end_s }, tags.clone())
        };
        tracks.iter().enumerate().map(cut).collect()
    }
}

#[derive(Default)]
struct Draft<'a> {
    album: Vec<(Key, &'a str)>,
    files: Vec<&'a str>,
    tracks: Vec<DraftTrack<'a>>,
}

struct DraftTrack<'a> {
    is_audio: bool,
    fields: Vec<(Key, &'a str)>,
    /// The file and the second at which it starts. Its gap may lie in the file before.
    start: Option<(usize, f64)>,
}

impl<'a> Draft<'a> {
    fn read(&mut self, line: &'a str) -> Result<(), String> {
        let (command, rest) = first_word(line);
        match command.to_ascii_uppercase().as_str() {
            "FILE" => self.files.push(file_name(rest)),
            "TRACK" if self.tracks.len() == MOST_TRACKS => {
                return Err(format!("is over the limit of {MOST_TRACKS} tracks"));
            }
            "TRACK" => {
                let (number, kind) = first_word(rest);
                let is_audio = kind.is_empty() || kind.eq_ignore_ascii_case("AUDIO");
                self.tracks.push(DraftTrack {
                    is_audio,
                    fields: vec![(Key::Track, number)],
                    start: None,
                });
            }
            "INDEX" => {
                let (number, time) = first_word(rest);
                let at_s = seconds(time)
                    .ok_or_else(|| format!("has a time that is not mm:ss:ff: {line:.80}"))?;
                // Index 1 is the start. Index 0, the gap before it, serves where there is no other.
                if let (Some(track), Ok(0 | 1)) = (self.tracks.last_mut(), number.parse()) {
                    track.start = Some((self.files.len().saturating_sub(1), at_s));
                }
            }
            "TITLE" => self.add(Key::Title, rest),
            "PERFORMER" => self.add(Key::Artist, rest),
            "SONGWRITER" => self.add(Key::Composer, rest),
            "REM" => {
                let (name, value) = first_word(rest);
                if let Some(key) = Key::named(name.as_bytes()) {
                    self.add(key, value);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn add(&mut self, key: Key, value: &'a str) {
        let value =
            value.strip_prefix('"').map_or(value, |value| value.strip_suffix('"').unwrap_or(value));
        match (self.tracks.last_mut(), key) {
            (Some(track), _) => track.fields.push((key, value)),
            (None, Key::Title) => self.album.push((Key::Album, value)),
            (None, Key::Artist) => self.album.extend([(key, value), (Key::AlbumArtist, value)]),
            (None, _) => self.album.push((key, value)),
        }
    }

    fn finish(self) -> Vec<CueFile> {
        let album = Tags::read(&self.album.into_iter().collect());
        let album_artist = album.album_artist.as_deref().map(|name| (Key::AlbumArtist, name));
        let mut files: Vec<(usize, CueFile)> = Vec::new();
        for track in self.tracks.into_iter().filter(|track| track.is_audio) {
            let Some((file, start_s)) = track.start else { continue };
            let tags = Tags::read(&track.fields.into_iter().chain(album_artist).collect());
            let track = (start_s, tags.or(album.clone()));
            match files.last_mut() {
                Some((index, held)) if *index == file => held.tracks.push(track),
                _ => {
                    let name = self.files.get(file).copied().unwrap_or_default().to_owned();
                    files.push((file, CueFile { name, tracks: vec![track] }));
                }
            }
        }
        for (_, file) in &mut files {
            file.tracks.sort_by(|a, b| a.0.total_cmp(&b.0));
            file.tracks.dedup_by_key(|track| track.0);
        }
        files.into_iter().map(|(_, file)| file).collect()
    }
}

fn first_word(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()))
}

/// From `"a name.wav" WAVE`, with or without the quotes.
fn file_name(rest: &str) -> &str {
    match rest.strip_prefix('"').and_then(|rest| rest.rsplit_once('"')) {
        Some((name, _)) => name,
        None => rest.rsplit_once(char::is_whitespace).map_or(rest, |(name, _)| name.trim_end()),
    }
}

fn seconds(time: &str) -> Option<f64> {
    let numbers: Option<Vec<u32>> = time.split(':').map(|part| part.trim().parse().ok()).collect();
    let (minutes, seconds, frames) = match numbers?[..] {
        [minutes, seconds, frames] => (minutes, seconds, frames),
        [minutes, seconds] => (minutes, seconds, 0),
        _ => return None,
    };
    Some(f64::from(minutes) * 60.0 + f64::from(seconds) + f64::from(frames) / FRAMES_PER_S)
}

#[cfg(test)]
mod tests {
    use super::*;

    const IMAGE: &str = "REM GENRE Folk\nREM DATE 1998\nPERFORMER \"Mira\"\nTITLE \"Tides\"\n\
        FILE \"C:\\rips\\Tides.wav\" WAVE\n\
        TRACK 01 AUDIO\n TITLE \"The \"Low\" Sun\"\n INDEX 01 00:00:00\n\
        TRACK 02 AUDIO\n TITLE Ebb\n PERFORMER \"Mira feat. Ash\"\n INDEX 00 01:58:00\n INDEX 01 02:00:15\n\
        TRACK 03 MODE1/2352\n INDEX 01 05:00:00";

    fn cuts(text: &str, duration_s: f64) -> Vec<(Span, Tags)> {
        CueSheet::parse(text).unwrap().into_only_file().unwrap().cuts(Some(duration_s))
    }

    fn paired(text: &str, sheet: &str, audio: &[&str]) -> Vec<usize> {
        let audio: Vec<&Path> = audio.iter().map(Path::new).collect();
        let sheets = vec![(Path::new(sheet), CueSheet::parse(text).unwrap())];
        let parts = CueSheet::pair(sheets, &audio);
        (0..audio.len()).filter(|&index| parts[index].is_some()).collect()
    }

    #[test]
    fn tracks_meet_at_index_one_and_share_the_album() {
        let [(first, low_sun), (second, ebb)] = cuts(IMAGE, 400.0).try_into().unwrap();
        assert_eq!(first, Span { start_s: 0.0, end_s: Some(120.2) });
        assert_eq!(second, Span { start_s: 120.2, end_s: None });
        assert_eq!(low_sun.title, "The \"Low\" Sun");
        assert_eq!(low_sun.artists, ["Mira"]);
        assert_eq!(ebb.artists, ["Mira", "Ash"]);
        assert_eq!(
            (ebb.album.as_deref(), ebb.year, ebb.track_no),
            (Some("Tides"), Some(1998), Some(2))
        );
    }

    #[test]
    fn line_ends_do_not_matter() {
        for end in ["\r\n", "\r"] {
            assert_eq!(cuts(&IMAGE.replace('\n', end), 400.0), cuts(IMAGE, 400.0));
        }
    }

    #[test]
    fn a_track_past_the_end_of_the_audio_is_left_out() {
        assert_eq!(cuts(IMAGE, 100.0).len(), 1);
    }

    #[test]
    fn the_audio_is_found_by_stem_then_by_the_sheets_name_then_by_being_alone() {
        assert_eq!(paired(IMAGE, "x.cue", &["a.flac", "tides.APE"]), [1]);
        assert_eq!(paired(IMAGE, "b.flac.cue", &["a.flac", "b.flac"]), [1]);
        assert_eq!(paired(IMAGE, "x.cue", &["a.flac"]), [0]);
        assert!(paired(IMAGE, "x.cue", &["a.flac", "b.flac"]).is_empty());
    }

    #[test]
    fn a_track_belongs_to_the_file_of_its_index_one() {
        let sheet = "FILE a.wav WAVE\nTRACK 01 AUDIO\nINDEX 01 0:0:0\nTRACK 02 AUDIO\nINDEX 00 3:0:0\n\
            FILE b.wav WAVE\nINDEX 01 0:0:0";
        let files = CueSheet::parse(sheet).unwrap().files;
        let read: Vec<_> = files.iter().map(|file| (&*file.name, file.tracks.len())).collect();
        assert_eq!(read, [("a.wav", 1), ("b.wav", 1)]);
    }
}
