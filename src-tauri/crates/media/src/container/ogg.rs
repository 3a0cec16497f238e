//! Ogg: Vorbis, Opus, FLAC or Speex packets, laid into pages.
//!
//! Retagging renumbers the pages, and some tools cut them anew. So the hash takes what the pages
//! carry, counted from each end of the audio, and nothing of the pages themselves.

use std::{io, ops::Range};

use super::{Stream, cut_short, flac, seconds};
use crate::{
    AudioHash, Format, Unreadable,
    fields::{Fields, vorbis},
    limits,
    source::{Bytes, Extent, Source},
};

/// Taken from each end. Silence codes to almost nothing, so this reaches well past it.
const SAMPLED_BYTES: usize = 48 * 1024;
const OPUS_RATE: u64 = 48_000;

pub(super) fn walk(
    source: &mut Source,
    body: Range<u64>,
    fields: &mut Fields,
) -> Result<Stream, Unreadable> {
    let (codec, serial, headers_from) = identify(source, body.start)?;
    let audio = read_headers(source, headers_from, serial, &codec, fields)?..body.end;
    let opening = opening_bytes(source, audio.clone())?;
    if opening.is_empty() {
        return Err(cut_short());
    }
    let (closing, last) = closing_bytes(source, audio)?;
    // Another stream at the end means a chain, whose length only decoding tells.
    let samples = last.filter(|page| page.serial == serial).map_or(0, |page| page.position);
    Ok(Stream {
        format: codec.format,
        hash: AudioHash::of_parts(&[&opening, &closing]),
        uncompressed: None,
        duration_s: seconds(samples.saturating_sub(codec.skipped), codec.rate),
        has_lost_frames: false,
    })
}

struct Codec {
    format: Format,
    /// Zero for a codec that the decoder must vouch for.
    rate: u64,
    /// Samples that the decoder discards at the start.
    skipped: u64,
    /// What comes before the comments in their packet.
    prefix: u64,
    /// Header packets after the first. FLAC flags its last one instead.
    headers: usize,
}

impl Codec {
    fn of(packet: &[u8]) -> Option<Self> {
        let (format, rate, skipped, prefix, headers) = match packet.part(0..5) {
            b"\x01vorb" => (Format::Vorbis, packet.little(12..16), 0, 7, 2),
            b"OpusH" => (Format::Opus, OPUS_RATE, packet.little(10..12), 8, 1),
            b"\x7fFLAC" => {
                (Format::Flac, flac::stream_info(packet.after(17)).0, 0, 4, limits::PARTS)
            }
            b"Speex" => (Format::Other, 0, 0, 0, 1),
            _ => return None,
        };
        Some(Self { format, rate, skipped, prefix, headers })
    }
}

struct Page {
    is_first: bool,
    /// Samples so far; zero where no packet ends on the page.
    position: u64,
    serial: u64,
    lacing: Range<u64>,
    payload: Range<u64>,
}

impl Page {
    fn at(source: &mut Source, at: u64) -> io::Result<Option<Self>> {
        let header = source.array::<27>(at)?;
        if !header.starts_with(b"OggS\0") {
            return Ok(None);
        }
        let lacing = at + 27..at + 27 + u64::from(header[26]);
        let size: u64 = source.range(lacing.clone())?.iter().map(|&size| u64::from(size)).sum();
        Ok(Some(Self {
            is_first: header[5] & 2 != 0,
            position: Some(header.little(6..14))
                .filter(|&position| position != u64::MAX)
                .unwrap_or(0),
            serial: header.little(14..18),
            payload: lacing.end..lacing.end + size,
            lacing,
        }))
    }
}

/// The first audio stream among those that the file opens, and where its first page ends.
fn identify(source: &mut Source, mut at: u64) -> Result<(Codec, u64, u64), Unreadable> {
    while let Some(page) = Page::at(source, at)?.filter(|page| page.is_first) {
        at = page.payload.end;
        if let Some(codec) = Codec::of(source.range(page.payload)?) {
            return Ok((codec, page.serial, at));
        }
    }
    Err(Unreadable::NotAudio)
}

/// Reads the comments, and returns where the audio starts.
fn read_headers(
    source: &mut Source,
    mut at: u64,
    serial: u64,
    codec: &Codec,
    fields: &mut Fields,
) -> Result<u64, Unreadable> {
    let mut packet = Vec::new();
    let mut finished = 0;
    loop {
        let page = Page::at(source, at)?.ok_or_else(cut_short)?;
        at = page.payload.end;
        if page.serial != serial {
            continue;
        }
        let bytes = source.range(page.lacing.start..page.payload.end)?;
        let (lacing, mut payload) =
            bytes.split_at_checked(page.lacing.size() as usize).ok_or_else(cut_short)?;
        for &size in lacing {
            // Past the limit, the fields that came first are still read.
            if (packet.len() as u64) < limits::TAG_BYTES {
                packet.extend_from_slice(payload.part(0..size.into()));
            }
            payload = payload.after(size.into());
            if size < 255 {
                let is_last = read_header(std::mem::take(&mut packet), finished, codec, fields)?;
                finished += 1;
                if is_last || finished == codec.headers {
                    return Ok(at);
                }
            }
        }
    }
}

/// Returns whether the packet says that it is the last header.
fn read_header(
    packet: Vec<u8>,
    index: usize,
    codec: &Codec,
    fields: &mut Fields,
) -> io::Result<bool> {
    let kind = packet.big(0..1) as u8;
    let content = (0..packet.len() as u64).without_first(codec.prefix);
    if codec.format == Format::Flac {
        flac::read_tag_block(&mut packet.into(), kind, content, fields)?;
        return Ok(kind & 0x80 != 0);
    }
    if index == 0 {
        vorbis::read(&mut packet.into(), content, fields)?;
    }
    Ok(false)
}

fn opening_bytes(source: &mut Source, audio: Range<u64>) -> io::Result<Vec<u8>> {
    // One read serves all the pages of an ordinary file.
    source.bytes(audio.start, SAMPLED_BYTES as u64 * 3 / 2)?;
    let mut bytes = Vec::new();
    let mut at = audio.start;
    while let Some(page) = Page::at(source, at)?.filter(|_| bytes.len() < SAMPLED_BYTES) {
        at = page.payload.end;
        let wanted = page.payload.size().min((SAMPLED_BYTES - bytes.len()) as u64);
        bytes.extend_from_slice(source.range(audio.clip(page.payload.start, wanted))?);
    }
    Ok(bytes)
}

/// The last of what the pages carry, and the last page on which a packet ends.
fn closing_bytes(source: &mut Source, audio: Range<u64>) -> io::Result<(Vec<u8>, Option<Page>)> {
    let mut reach = SAMPLED_BYTES as u64 * 3 / 2;
    loop {
        let tail = audio.end.saturating_sub(reach).max(audio.start)..audio.end;
        let first = memchr::memmem::find(source.range(tail.clone())?, b"OggS\0");
        let mut at = first.map_or(tail.end, |offset| tail.start + offset as u64);
        let (mut bytes, mut last) = (Vec::new(), None);
        while let Some(page) = Page::at(source, at)? {
            at = page.payload.end;
            bytes.extend_from_slice(
                source.range(tail.clip(page.payload.start, page.payload.size()))?,
            );
            last = Some(page).filter(|page| page.position > 0).or(last);
        }
        if bytes.len() >= SAMPLED_BYTES || tail.start == audio.start || reach > limits::FIELD_BYTES
        {
            return Ok((bytes.split_off(bytes.len().saturating_sub(SAMPLED_BYTES)), last));
        }
        reach *= 2;
    }
}
