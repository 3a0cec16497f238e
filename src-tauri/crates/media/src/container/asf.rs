//! ASF, the container of WMA: a header of objects named by GUID, then the audio.

use std::{io, ops::Range};

use super::{Stream, seconds};
use crate::{
    Format, Unreadable,
    fields::{Fields, Key, Picture, Scheme, Text},
    limits,
    source::{Bytes, Extent, Source},
};

// The first four bytes of each GUID are enough to tell them apart.
pub(super) const HEADER: [u8; 4] = [0x30, 0x26, 0xb2, 0x75];
const PROPERTIES: u64 = 0x8cab_dca1;
const DESCRIPTION: u64 = 0x75b2_2633;
const ATTRIBUTES: u64 = 0xd2d0_a440;
const ENCRYPTION: [u64; 2] = [0x2211_b3fb, 0x298a_e614];

pub(super) fn walk(
    source: &mut Source,
    body: Range<u64>,
    fields: &mut Fields,
) -> Result<Stream, Unreadable> {
    let header = body.clip(body.start, source.array::<24>(body.start)?.little(16..24));
    let mut rest = header.without_first(30);
    let mut duration_s = None;
    for _ in 0..limits::PARTS {
        let head = source.array::<112>(rest.start)?;
        let object = rest.clip(rest.start, head.little(16..24));
        if object.size() < 24 {
            break;
        }
        rest.start = object.end;
        match head.little(0..4) {
            PROPERTIES => {
                let milliseconds =
                    (head.little(64..72) / 10_000).saturating_sub(head.little(80..88));
                duration_s = seconds(milliseconds, 1000);
            }
            DESCRIPTION => {
                let title = object.clip(object.start + 34, head.little(24..26));
                let artist = object.clip(title.end, head.little(26..28));
                fields.add(Scheme::Native, Key::Title, text(source.range(title)?));
                fields.add(Scheme::Native, Key::Artist, text(source.range(artist)?));
            }
            ATTRIBUTES => read_attributes(source, object.without_first(26), fields)?,
            guid if ENCRYPTION.contains(&guid) => {
                return Err(Unreadable::Encrypted("Windows Media"));
            }
            _ => {}
        }
    }
    let data = body.clip(header.end, source.array::<24>(header.end)?.little(16..24));
    Stream::new(source, Format::Wma, data.without_first(50), &[], duration_s)
}

fn read_attributes(
    source: &mut Source,
    mut rest: Range<u64>,
    fields: &mut Fields,
) -> io::Result<()> {
    for _ in 0..limits::PARTS {
        if rest.is_empty() {
            break;
        }
        let name = rest.clip(rest.start + 2, source.array::<2>(rest.start)?.little(0..2));
        let head = source.array::<4>(name.end)?;
        let value = rest.clip(name.end + 4, head.little(2..4));
        rest.start = value.end;
        let name: Vec<u8> = source.range(name)?.iter().copied().filter(|&byte| byte != 0).collect();
        if name == b"WM/Picture" {
            fields.add_picture(source, value, picture)?;
        } else if let Some(key) = Key::named(name.strip_prefix(b"WM/").unwrap_or(&name)) {
            let bytes = source.range(value)?;
            let is_text = head.little(0..2) == 0;
            let text = if is_text { text(bytes) } else { Text::number(bytes.little(0..8)) };
            fields.add(Scheme::Native, key, text);
        }
    }
    Ok(())
}

fn text(bytes: &[u8]) -> Text {
    Text::utf16(encoding_rs::UTF_16LE, bytes)
}

/// A kind, a size, two strings, and then an image of that size.
fn picture(bytes: &[u8]) -> Option<Picture> {
    let start = bytes.len().checked_sub(bytes.little(1..5) as usize)?;
    Some(Picture::of_kind(*bytes.first()?, bytes.after(start)))
}
