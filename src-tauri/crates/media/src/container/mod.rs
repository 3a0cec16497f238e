//! Tells a file's format from its content, and parts its audio from its tags.
//!
//! The hash needs to know where the audio lies, and the encoding guess needs the tags' own bytes.
//! Tag libraries give neither, so one walk over each container finds both.

mod asf;
mod flac;
mod iff;
mod mp4;
mod mpeg;
mod ogg;

use std::{ops::Range, path::Path};

use crate::{
    AudioHash, Format, Identity, Unreadable,
    fields::{self, Fields},
    format::{extension, store_of},
    source::{Bytes, Extent, Source},
};

pub(crate) struct Stream {
    pub format: Format,
    pub hash: AudioHash,
    /// Where the audio lies, in the formats that do not compress it.
    uncompressed: Option<Range<u64>>,
    /// `None` where the headers do not say, or hold a codec that may not be playable.
    pub duration_s: Option<f64>,
    /// An MP3 whose encoder wrote more bytes than it now has.
    pub has_lost_frames: bool,
}

/// Walks the file at `path`, and adds each tag field that it passes to `fields`.
pub(crate) fn walk(path: &Path, fields: &mut Fields) -> Result<Stream, Unreadable> {
    match (walk_source(&mut Source::open(path)?, fields), store_of(&extension(path))) {
        // Some stores' files are noise from the first byte, and only the name tells.
        (Err(Unreadable::NotAudio | Unreadable::Damaged(_)), Some(store)) => {
            Err(Unreadable::Encrypted(store))
        }
        (stream, _) => stream,
    }
}

pub(crate) fn walk_source(source: &mut Source, fields: &mut Fields) -> Result<Stream, Unreadable> {
    if source.len() == 0 {
        return Err(Unreadable::Empty);
    }
    let body = fields::read_around(source, fields)?;
    let head = source.array::<16>(body.start)?;
    match &head[..4] {
        b"fLaC" => flac::walk(source, body, fields),
        b"OggS" => ogg::walk(source, body, fields),
        b"RIFF" | b"RF64" if &head[8..12] == b"WAVE" => iff::walk_wav(source, body, fields),
        b"FORM" if &head[8..11] == b"AIF" => iff::walk_aiff(source, body, fields),
        b"FRM8" => iff::walk_dsdiff(source, body, fields),
        b"DSD " => walk_dsf(source, body, fields),
        b"MAC " => Stream::new(source, Format::Ape, body, &[], None),
        b"wvpk" => Stream::new(source, Format::WavPack, body, &[], None),
        b"MPCK" | [b'M', b'P', b'+', _] => Stream::new(source, Format::Musepack, body, &[], None),
        b"TTA1" | b"tBaK" | b"caff" | b"\x1a\x45\xdf\xa3" => {
            Stream::new(source, Format::Other, body, &[], None)
        }
        b"CTEN" => Err(Unreadable::Encrypted("NetEase Cloud Music")),
        b"\x7c\xd5\x32\xeb" | b"\x05\x28\xbc\x96" => Err(Unreadable::Encrypted("Kugou")),
        _ if head.starts_with(b"yeelion-kuwo") => Err(Unreadable::Encrypted("Kuwo")),
        _ if head.starts_with(&asf::HEADER) => asf::walk(source, body, fields),
        _ if matches!(&head[4..8], b"ftyp" | b"moov" | b"mdat") => mp4::walk(source, body, fields),
        _ => mpeg::walk(source, body),
    }
}

impl Stream {
    fn new(
        source: &mut Source,
        format: Format,
        audio: Range<u64>,
        parameters: &[u8],
        duration_s: Option<f64>,
    ) -> Result<Self, Unreadable> {
        if audio.size() == 0 {
            return Err(cut_short());
        }
        Ok(Self {
            format,
            hash: AudioHash::sample(source, audio.clone(), parameters)?,
            uncompressed: matches!(format, Format::Wav | Format::Aiff).then_some(audio),
            duration_s,
            has_lost_frames: false,
        })
    }

    /// May read much more of the file at `path` than the walk did.
    pub fn identity(&self, path: &Path) -> Result<Identity, Unreadable> {
        let Some(audio) = self.uncompressed.clone() else {
            return Ok(Identity { hash: self.hash, coarse_hash: None });
        };
        let hash = self.hash.refined(&mut Source::open(path)?, audio, self.duration_s)?;
        Ok(Identity { hash, coarse_hash: Some(self.hash) })
    }
}

fn cut_short() -> Unreadable {
    Unreadable::damaged("it ends before its audio begins; copy or download it again")
}

fn seconds(count: u64, per_second: u64) -> Option<f64> {
    (count > 0 && per_second > 0).then(|| count as f64 / per_second as f64)
}

/// DSF has a fixed layout: a header that points to an ID3v2 tag, the format, and the audio.
fn walk_dsf(
    source: &mut Source,
    body: Range<u64>,
    fields: &mut Fields,
) -> Result<Stream, Unreadable> {
    let head = source.array::<92>(body.start)?;
    if head.little(20..28) > 0 {
        fields::id3v2::read(source, body.without_first(head.little(20..28)), fields)?;
    }
    let audio = body.clip(body.start + 92, head.little(84..92).saturating_sub(12));
    Stream::new(source, Format::Dsd, audio, &[], seconds(head.little(64..72), head.little(56..60)))
}
