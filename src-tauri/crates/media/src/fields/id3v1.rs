//! ID3v1, 128 bytes of fixed slots at the end of a file, and the Lyrics3 tag that may precede it.

use std::{io, ops::Range};

use super::{Fields, Key, Scheme, Text};
use crate::source::{Bytes, Extent, Source};

const TAG_BYTES: u64 = 128;

/// Reads the tag that ends `body`, and returns its size; zero if there is none.
pub(super) fn read(source: &mut Source, body: Range<u64>, fields: &mut Fields) -> io::Result<u64> {
    if body.size() < TAG_BYTES {
        return Ok(0);
    }
    let tag = source.array::<128>(body.end - TAG_BYTES)?;
    if !tag.starts_with(b"TAG") {
        return Ok(0);
    }
    for (key, slot) in
        [(Key::Title, 3..33), (Key::Artist, 33..63), (Key::Album, 63..93), (Key::Date, 93..97)]
    {
        let bytes = tag[slot].before_nul().trim_ascii().to_vec();
        let text = if bytes.len() >= 29 { Text::Cut(bytes) } else { Text::Legacy(bytes) };
        fields.add(Scheme::Id3v1, key, text);
    }
    if tag[125] == 0 {
        fields.add(Scheme::Id3v1, Key::Track, Text::number(tag[126].into()));
    }
    // Zero is Blues, but far more often a slot that was never filled.
    if tag[127] != 0 {
        fields.add(Scheme::Id3v1, Key::Genre, Text::number(tag[127].into()));
    }
    Ok(TAG_BYTES)
}

/// Reads the Lyrics3 v2 tag that ends `body`, and returns its size; zero if there is none.
pub(super) fn read_lyrics3(
    source: &mut Source,
    body: Range<u64>,
    fields: &mut Fields,
) -> io::Result<u64> {
    let decimal = |digits: &[u8]| str::from_utf8(digits).ok()?.parse::<usize>().ok();
    let footer = source.array::<15>(body.end.saturating_sub(15))?;
    let size = footer.strip_suffix(b"LYRICS200").and_then(decimal).map(|size| size as u64 + 15);
    let Some(size) = size.filter(|&size| size <= body.size()) else { return Ok(0) };
    let mut rest = source.bytes(body.end - size, size - 15)?.after(b"LYRICSBEGIN".len());
    while let Some(length) = decimal(rest.part(3..8)) {
        if rest.starts_with(b"LYR") {
            fields.add(
                Scheme::Fallback,
                Key::Lyrics,
                Text::Legacy(rest.part(8..8 + length).into()),
            );
        }
        rest = rest.after(8 + length);
    }
    Ok(size)
}
