//! APE tags, which end APE, WavPack and Musepack files, and some MP3s.

use std::{io, ops::Range};

use super::{Fields, Key, Picture, Scheme, Text};
use crate::{
    limits,
    source::{Bytes, Extent, Source},
};

const FOOTER_BYTES: u64 = 32;
const HAS_HEADER: u64 = 1 << 31;

/// Reads the tag that ends `body`, and returns its size; zero if there is none.
pub(super) fn read(source: &mut Source, body: Range<u64>, fields: &mut Fields) -> io::Result<u64> {
    // Reaching back this far brings in the other kinds of trailing tag with the same read.
    let tail = source.range(body.end.saturating_sub(512).max(body.start)..body.end)?;
    let footer = tail.after(tail.len().saturating_sub(FOOTER_BYTES as usize));
    let size = footer.little(12..16);
    if !footer.starts_with(b"APETAGEX") || !(FOOTER_BYTES..=body.size()).contains(&size) {
        return Ok(0);
    }
    let (count, flags) = (footer.little(16..20), footer.little(20..24));
    let mut rest = body.end - size..body.end - FOOTER_BYTES;
    for _ in 0..count.min(limits::PARTS as u64) {
        let head = source.range(rest.clip(rest.start, 8 + 256))?;
        let name = head.after(8).before_nul();
        let value = rest.clip(rest.start + 9 + name.len() as u64, head.little(0..4));
        rest.start = value.end;
        if name.part(0..9).eq_ignore_ascii_case(b"Cover Art") {
            let is_front = name.after(9).eq_ignore_ascii_case(b" (Front)");
            fields.add_picture(source, value, |bytes| {
                let image = bytes.after(bytes.before_nul().len() + 1).to_vec();
                Some(Picture { is_front, image })
            })?;
        } else if let Some(key) = Key::named(name)
            && let Some(bytes) = fields.admit(source, key, value)?
        {
            for value in bytes.split(|&byte| byte == 0) {
                fields.add(Scheme::Ape, key, Text::utf8(value));
            }
        }
    }
    Ok(size + if flags & HAS_HEADER == 0 { 0 } else { FOOTER_BYTES })
}
