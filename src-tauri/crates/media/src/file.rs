//! One audio file, and the tracks that it holds.

use std::{
    fs::File,
    io::BufReader,
    path::{Path, PathBuf},
};

use lofty::{config::ParseOptions, file::AudioFile as _, probe::Probe};
use segue_domain::{Lyrics, Span};

use crate::{
    CueFile, CueSheet, Encoding, Format, Identity, Tags, Unreadable,
    audio::{self, Decoder},
    container, cover,
    fields::{Fields, Key},
    lyrics,
};

/// Reads what the catalogue needs and no more: no picture, and only samples of the audio.
/// `encoding` is for legacy text, where the listener has overruled the guess.
pub fn read(path: &Path, encoding: Option<Encoding>) -> Result<AudioFile, Unreadable> {
    let mut fields = Fields::default();
    let stream = container::walk(path, &mut fields)?;
    if stream.format.needs_ffmpeg() && audio::ffmpeg().is_none() {
        return Err(Unreadable::NeedsFfmpeg(stream.format.name()));
    }
    let duration_s = match stream.duration_s.or_else(|| stated_duration_s(path, stream.format)) {
        None => Decoder::open(path, Span::default())?.duration_s(),
        known => known,
    };
    let oversized = (fields.has_oversized_lyrics.then(lyrics::too_large))
        .or(fields.has_oversized_picture.then(cover::too_large));
    let values = fields.decode(encoding);
    let (lyrics, left_out) = match lyrics::embedded(&values) {
        Ok(lyrics) => (lyrics, oversized),
        Err(refusal) => (None, Some(refusal)),
    };
    Ok(AudioFile {
        identity: stream.identity(path)?,
        format: stream.format,
        duration_s,
        left_out,
        path: path.to_owned(),
        tags: Tags::read(&values),
        cue: values.first(Key::CueSheet, |text| CueSheet::parse(text).ok()?.into_only_file()),
        lyrics,
    })
}

/// The file's identity alone.
pub fn identity(path: &Path) -> Result<Identity, Unreadable> {
    container::walk(path, &mut Fields::default())?.identity(path)
}

/// Whether the file's content is audio, whatever its name says.
pub fn is_audio(path: &Path) -> bool {
    container::walk(path, &mut Fields::default()).is_ok()
}

/// Whether the audio ends well before its header says. Ogg states no length, so never does.
pub fn is_cut_short(path: &Path) -> Result<bool, Unreadable> {
    /// A WAV that was written to a pipe states the greatest length that it can.
    const UNSTATED_S: f64 = 3.0 * 3600.0;
    let stream = container::walk(path, &mut Fields::default())?;
    if stream.format == Format::Mp3 {
        return Ok(stream.has_lost_frames);
    }
    let mut decoder = Decoder::open(path, Span::default())?;
    let stated = stream.duration_s.unwrap_or(0.0).max(decoder.duration_s().unwrap_or(0.0));
    Ok(stated < UNSTATED_S && decoder.measure_duration_s()? < 0.98 * stated - 1.0)
}

/// For the formats whose headers lofty knows, which spares starting ffmpeg for each file.
fn stated_duration_s(path: &Path, format: Format) -> Option<f64> {
    if !matches!(format, Format::Ape | Format::WavPack | Format::Musepack) {
        return None;
    }
    let probe = Probe::new(BufReader::new(File::open(path).ok()?));
    let file = probe.options(ParseOptions::new().read_tags(false)).guess_file_type().ok()?.read();
    Some(file.ok()?.properties().duration().as_secs_f64()).filter(|&seconds| seconds > 0.0)
}

#[derive(Debug)]
pub struct AudioFile {
    pub identity: Identity,
    pub format: Format,
    /// As the headers have it. Analysis replaces it with the decoded length.
    pub duration_s: Option<f64>,
    /// Why its lyrics or its cover were refused, if they were.
    pub left_out: Option<Unreadable>,
    path: PathBuf,
    tags: Tags,
    cue: Option<CueFile>,
    lyrics: Option<Lyrics>,
}

/// What lies around a file and has a say in its tracks.
#[derive(Default)]
pub struct Surroundings<'a> {
    /// The folder that the listener added. Names above it say nothing about the music.
    pub root: Option<&'a Path>,
    pub cue: Option<&'a CueFile>,
    pub lyrics: Option<Lyrics>,
    /// For a file name that is not Unicode.
    pub encoding: Option<Encoding>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct FileTrack {
    pub span: Span,
    pub duration_s: Option<f64>,
    pub tags: Tags,
    /// Neither tags nor a cue sheet name it, so its title is its file's name or its number.
    pub is_untitled: bool,
    pub lyrics: Option<Lyrics>,
}

impl AudioFile {
    /// One track, or those of its cue sheet. File and folder names fill in what tags leave out.
    pub fn into_tracks(self, around: Surroundings) -> Vec<FileTrack> {
        let lyrics = lyrics::better(around.lyrics, self.lyrics);
        let sheets = around.cue.into_iter().chain(&self.cue);
        let cuts = sheets.map(|sheet| sheet.cuts(self.duration_s)).find(|cuts| !cuts.is_empty());
        let mut cuts = cuts.unwrap_or_default();
        if cuts.len() < 2 {
            let mut tags = self.tags.or(cuts.pop().map(|(_, tags)| tags).unwrap_or_default());
            let is_untitled = tags.title.is_empty();
            tags.fill_from_names(&self.path, around.root, around.encoding);
            let span = Span::default();
            return vec![FileTrack {
                span,
                duration_s: self.duration_s,
                tags,
                is_untitled,
                lyrics,
            }];
        }
        let album = self.tags.of_image(&self.path, around.root, around.encoding);
        let track = |(span, tags): (Span, Tags)| FileTrack {
            span,
            duration_s: span.end_s.or(self.duration_s).map(|end_s| end_s - span.start_s),
            is_untitled: tags.title.is_empty(),
            tags: tags.or(album.clone()).titled_by_number(),
            lyrics: lyrics.as_ref().and_then(|lyrics| lyrics::within(lyrics, span)),
        };
        cuts.into_iter().map(track).collect()
    }
}
