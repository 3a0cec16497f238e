//! WAV, AIFF and DSDIFF: lists of named chunks.

use std::{io, ops::Range};

use super::{Stream, seconds};
use crate::{
    Format, Unreadable,
    fields::{Fields, Key, Scheme, Text, id3v2},
    limits,
    source::{Bytes, Extent, Source},
};

pub(super) fn walk_wav(
    source: &mut Source,
    body: Range<u64>,
    fields: &mut Fields,
) -> Result<Stream, Unreadable> {
    let (mut format, mut audio, mut is_rf64) = ([0; 16], 0..0, false);
    for (name, chunk) in chunks(source, body.without_first(12), Sizes::Little)? {
        match &name {
            b"fmt " => format = source.array(chunk.start)?,
            b"ds64" => is_rf64 = true,
            b"data" => audio = chunk,
            b"LIST" if &source.array(chunk.start)? == b"INFO" => {
                for (name, chunk) in chunks(source, chunk.without_first(4), Sizes::Little)? {
                    read_tag_chunk(source, &name, chunk, fields)?;
                }
            }
            _ => read_tag_chunk(source, &name, chunk, fields)?,
        }
    }
    let is_pcm = matches!(format.little(0..2), 1 | 3 | 0xfffe) && !is_rf64;
    let duration_s = seconds(audio.size(), format.little(8..12)).filter(|_| is_pcm);
    Stream::new(source, Format::Wav, audio, &format[2..8], duration_s)
}

pub(super) fn walk_aiff(
    source: &mut Source,
    body: Range<u64>,
    fields: &mut Fields,
) -> Result<Stream, Unreadable> {
    let (mut common, mut audio) = ([0; 18], 0..0);
    for (name, chunk) in chunks(source, body.without_first(12), Sizes::Big)? {
        match &name {
            b"COMM" => common = source.array(chunk.start)?,
            b"SSND" => audio = chunk.without_first(8),
            _ => read_tag_chunk(source, &name, chunk, fields)?,
        }
    }
    // The rate is an 80-bit float.
    let rate = common.big(10..18) as f64 * 2f64.powi(common.big(8..10) as i32 - 16383 - 63);
    let is_pcm = &source.array(body.start + 8)? == b"AIFF";
    let duration_s = seconds(common.big(2..6), rate as u64).filter(|_| is_pcm);
    Stream::new(source, Format::Aiff, audio, &common, duration_s)
}

pub(super) fn walk_dsdiff(
    source: &mut Source,
    body: Range<u64>,
    fields: &mut Fields,
) -> Result<Stream, Unreadable> {
    let mut audio = 0..0;
    for (name, chunk) in chunks(source, body.without_first(16), Sizes::BigWide)? {
        match &name {
            b"DSD " | b"DST " => audio = chunk,
            _ => read_tag_chunk(source, &name, chunk, fields)?,
        }
    }
    Stream::new(source, Format::Dsd, audio, &[], None)
}

#[derive(Clone, Copy)]
enum Sizes {
    Little,
    Big,
    BigWide,
}

type Chunk = ([u8; 4], Range<u64>);

fn chunks(source: &mut Source, mut rest: Range<u64>, sizes: Sizes) -> io::Result<Vec<Chunk>> {
    let mut chunks = Vec::new();
    let mut wide_data_size = u64::MAX;
    while rest.size() >= 8 && chunks.len() < limits::PARTS {
        let header = source.array::<24>(rest.start)?;
        let name = [header[0], header[1], header[2], header[3]];
        let (header_size, size) = match (sizes, &name, header.little(4..8)) {
            // A recorder that was cut off leaves the size unset; RF64 states it elsewhere.
            (Sizes::Little, b"data", 0 | 0xffff_ffff) => (8, wide_data_size),
            (Sizes::Little, _, size) => (8, size),
            (Sizes::Big, ..) => (8, header.big(4..8)),
            (Sizes::BigWide, ..) => (12, header.big(4..12)),
        };
        if &name == b"ds64" {
            wide_data_size = header.little(16..24);
        }
        let chunk = rest.clip(rest.start + header_size, size);
        // An odd size should be followed by a zero, but not every writer knows.
        let is_padded = size % 2 == 1 && source.array(chunk.end)? == [0];
        rest.start = chunk.end + u64::from(is_padded);
        chunks.push((name, chunk));
    }
    Ok(chunks)
}

fn read_tag_chunk(
    source: &mut Source,
    name: &[u8; 4],
    chunk: Range<u64>,
    fields: &mut Fields,
) -> io::Result<()> {
    let key = match name {
        b"ID3 " | b"id3 " => return id3v2::read(source, chunk, fields).map(drop),
        b"INAM" | b"NAME" => Key::Title,
        b"IART" | b"AUTH" => Key::Artist,
        b"IPRD" => Key::Album,
        b"IGNR" => Key::Genre,
        b"ICRD" => Key::Date,
        b"ITRK" | b"IPRT" => Key::Track,
        b"IMUS" => Key::Composer,
        b"ILNG" => Key::Language,
        _ => return Ok(()),
    };
    if let Some(bytes) = fields.admit(source, key, chunk)? {
        fields.add(Scheme::Fallback, key, Text::Legacy(bytes.before_nul().to_vec()));
    }
    Ok(())
}
