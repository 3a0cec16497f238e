//! Vorbis comments: `NAME=value`, each after its length.

use std::{io, ops::Range};

use lofty::{config::ParsingMode, picture::PictureType};

use super::{Fields, Key, Picture, Scheme, Text};
use crate::{
    limits,
    source::{Bytes, Extent, Source},
};

const LONGEST_NAME: u64 = 128;

pub(crate) fn read(source: &mut Source, block: Range<u64>, fields: &mut Fields) -> io::Result<()> {
    let vendor_size = source.array::<4>(block.start)?.little(0..4);
    let mut rest = block.without_first(4 + vendor_size);
    let count = source.array::<4>(rest.start)?.little(0..4);
    rest = rest.without_first(4);
    for _ in 0..count.min(limits::PARTS as u64) {
        let size = source.array::<4>(rest.start)?.little(0..4);
        if 4 + size > rest.size() {
            break;
        }
        let comment = rest.clip(rest.start + 4, size);
        rest.start = comment.end;
        let head = source.range(comment.clip(comment.start, LONGEST_NAME))?;
        let Some(equals) = memchr::memchr(b'=', head) else { continue };
        let (name, value) = (&head[..equals], comment.without_first(equals as u64 + 1));
        if name.eq_ignore_ascii_case(b"METADATA_BLOCK_PICTURE") {
            fields.add_picture(source, value, |bytes| picture(bytes, true))?;
        } else if let Some(key) = Key::named(name)
            && let Some(bytes) = fields.admit(source, key, value)?
        {
            fields.add(Scheme::Native, key, Text::utf8(bytes));
        }
    }
    Ok(())
}

/// A FLAC picture block, which Ogg wraps in base64.
pub(crate) fn picture(block: &[u8], is_base64: bool) -> Option<Picture> {
    // The limit is per thread, and 16 MiB unless raised.
    let options =
        lofty::config::GlobalOptions::new().allocation_limit(limits::COVER_BYTES as usize);
    lofty::config::apply_global_options(options);
    let (picture, _) =
        lofty::picture::Picture::from_flac_bytes(block, is_base64, ParsingMode::Relaxed).ok()?;
    let is_front = picture.pic_type() == PictureType::CoverFront;
    Some(Picture { is_front, image: picture.into_data() })
}
