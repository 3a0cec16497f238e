//! FLAC: metadata blocks, then frames.

use std::{fmt::Write, io, ops::Range};

use super::{Stream, cut_short, seconds};
use crate::{
    Format, Unreadable,
    fields::{Fields, Key, Scheme, Text, vorbis},
    limits,
    source::{Bytes, Extent, Source},
};

const STREAM_INFO: u8 = 0;
const COMMENTS: u8 = 4;
const CUE_SHEET: u8 = 5;
const PICTURE: u8 = 6;
const IS_LAST: u8 = 0x80;

pub(super) fn walk(
    source: &mut Source,
    body: Range<u64>,
    fields: &mut Fields,
) -> Result<Stream, Unreadable> {
    let mut rest = body.without_first(4);
    let (mut rate, mut samples) = (0, 0);
    for _ in 0..limits::PARTS {
        if rest.is_empty() {
            break;
        }
        let header = source.array::<4>(rest.start)?;
        let block = rest.clip(rest.start + 4, header.big(1..4));
        rest.start = block.end;
        match header[0] & !IS_LAST {
            STREAM_INFO => (rate, samples) = stream_info(&source.array::<18>(block.start)?),
            CUE_SHEET if rate > 0 && block.size() <= limits::CUE_BYTES => {
                let sheet = cue_text(source.range(block)?, rate);
                fields.add(Scheme::Fallback, Key::CueSheet, Text::Unicode(sheet));
            }
            kind => read_tag_block(source, kind, block, fields)?,
        }
        if header[0] & IS_LAST != 0 {
            return Stream::new(source, Format::Flac, rest, &[], seconds(samples, rate));
        }
    }
    Err(cut_short())
}

/// The sample rate, and the count of samples or zero.
pub(super) fn stream_info(block: &[u8]) -> (u64, u64) {
    (block.big(10..13) >> 4, block.big(13..18) & 0xf_ffff_ffff)
}

pub(super) fn read_tag_block(
    source: &mut Source,
    kind: u8,
    block: Range<u64>,
    fields: &mut Fields,
) -> io::Result<()> {
    match kind & !IS_LAST {
        COMMENTS => vorbis::read(source, block, fields),
        PICTURE => fields.add_picture(source, block, |bytes| vorbis::picture(bytes, false)),
        _ => Ok(()),
    }
}

/// The binary cue sheet, which holds times alone, as the text of one.
fn cue_text(block: &[u8], rate: u64) -> String {
    let mut text = String::from("FILE \"\" WAVE\n");
    let mut rest = block.after(396);
    for _ in 0..block.big(395..396) {
        let (offset, number, is_data) =
            (rest.big(0..8), rest.big(8..9), rest.big(21..22) & 0x80 != 0);
        let indexes = rest.part(36..36 + 12 * rest.big(35..36) as usize);
        let start = indexes.chunks(12).find(|index| index.big(8..9) == 1);
        if let (Some(index), false) = (start, is_data) {
            let frames = offset.saturating_add(index.big(0..8)).saturating_mul(75) / rate;
            let (minute, second, frame) = (frames / 4500, frames / 75 % 60, frames % 75);
            let _ = writeln!(text, "TRACK {number} AUDIO\nINDEX 01 {minute}:{second}:{frame}");
        }
        rest = rest.after(36 + indexes.len());
    }
    text
}
