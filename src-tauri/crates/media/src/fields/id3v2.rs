//! ID3v2.2, 2.3 and 2.4.

use std::{io, ops::Range};

use encoding_rs::{UTF_16BE, UTF_16LE};

use super::{Fields, Key, Picture, Scheme, Text};
use crate::{
    limits,
    source::{Bytes, Extent, Source},
};

const IS_UNSYNCHRONISED: u8 = 0x80;
const HAS_EXTENDED_HEADER: u8 = 0x40;
const HAS_FOOTER: u8 = 0x10;

/// Reads the tag that starts `body`, and returns its size; zero if there is none.
pub(crate) fn read(source: &mut Source, body: Range<u64>, fields: &mut Fields) -> io::Result<u64> {
    let header = source.array::<10>(body.start)?;
    let [b'I', b'D', b'3', version @ 2..=4, _, flags, ..] = header else { return Ok(0) };
    let size = synchsafe(&header[6..]);
    let frames = body.clip(body.start + 10, size);
    let tag = Tag { version, flags };
    // Before 2.4 the escaping covers the frame headers too, so it must be undone first.
    if version < 4 && flags & IS_UNSYNCHRONISED != 0 {
        let plain = resynchronise(source.range(frames.clip(frames.start, limits::TAG_BYTES))?);
        let frames = 0..plain.len() as u64;
        tag.read_frames(&mut plain.into(), frames, fields)?;
    } else {
        tag.read_frames(source, frames, fields)?;
    }
    Ok(size + if version == 4 && flags & HAS_FOOTER != 0 { 20 } else { 10 })
}

/// Reads the tag that ends `body`, and returns its size; zero if there is none.
pub(super) fn read_appended(
    source: &mut Source,
    body: Range<u64>,
    fields: &mut Fields,
) -> io::Result<u64> {
    let footer = source.array::<10>(body.end.saturating_sub(10))?;
    let size = synchsafe(&footer[6..]) + 20;
    if !footer.starts_with(b"3DI\x04") || size > body.size() {
        return Ok(0);
    }
    read(source, body.end - size..body.end, fields)
}

#[derive(Clone, Copy)]
struct Tag {
    version: u8,
    flags: u8,
}

impl Tag {
    fn read_frames(
        self,
        source: &mut Source,
        mut rest: Range<u64>,
        fields: &mut Fields,
    ) -> io::Result<()> {
        if self.flags & HAS_EXTENDED_HEADER != 0 {
            let size = source.array::<4>(rest.start)?;
            // Some writers set the flag and write no such header.
            if !is_frame_name(&size) {
                rest = rest.without_first(if self.version == 4 {
                    synchsafe(&size)
                } else {
                    size.big(0..4) + 4
                });
            }
        }
        let (name_size, header_size) = if self.version == 2 { (3, 6) } else { (4, 10) };
        for _ in 0..limits::PARTS {
            let header = source.array::<10>(rest.start)?;
            if rest.size() < header_size || header[0] == 0 {
                break;
            }
            let size = self.frame_size(source, &header, rest.without_first(header_size))?;
            if header_size + size > rest.size() {
                rest = skip_damage(source, rest)?;
                continue;
            }
            let content = rest.clip(rest.start + header_size, size);
            rest.start = content.end;
            self.read_frame(source, header[..name_size].before_nul(), header[9], content, fields)?;
        }
        Ok(())
    }

    fn frame_size(
        self,
        source: &mut Source,
        header: &[u8; 10],
        rest: Range<u64>,
    ) -> io::Result<u64> {
        let (plain, safe) = (header.big(4..8), synchsafe(&header[4..8]));
        if self.version < 4 || plain == safe {
            return Ok(if self.version == 2 { header.big(3..6) } else { plain });
        }
        // iTunes once wrote 2.4 with the plain sizes of 2.3. The right one leads to a frame.
        let next = source.array::<4>(rest.start + safe)?;
        let leads_on = safe == rest.size() || next == [0; 4] || is_frame_name(&next);
        Ok(if leads_on && plain & 0x8080_8080 == 0 { safe } else { plain })
    }

    fn read_frame(
        self,
        source: &mut Source,
        name: &[u8],
        flags: u8,
        content: Range<u64>,
        fields: &mut Fields,
    ) -> io::Result<()> {
        let has = |bits: u8| flags & bits != 0;
        let (is_opaque, prefix, is_escaped) = match self.version {
            2 => (false, 0, false),
            3 => (has(0xc0), u64::from(has(0x20)), false),
            _ => {
                let prefix = u64::from(has(0x40)) + 4 * u64::from(has(0x01));
                (has(0x0c), prefix, has(0x02) || self.flags & IS_UNSYNCHRONISED != 0)
            }
        };
        let Some(frame) = Frame::named(name).filter(|_| !is_opaque) else { return Ok(()) };
        let content = content.without_first(prefix);
        let plain = |bytes: &[u8]| if is_escaped { resynchronise(bytes) } else { bytes.to_vec() };
        let key = match frame {
            Frame::Picture => {
                return fields.add_picture(source, content, |bytes| picture(&plain(bytes), name));
            }
            Frame::Text(key) => key,
            Frame::Lyrics | Frame::SyncedLyrics => Key::Lyrics,
            Frame::Named | Frame::Popularity | Frame::Plays => Key::Plays,
        };
        if let Some(bytes) = fields.admit(source, key, content)? {
            frame.read(&plain(bytes), &mut |key, text| fields.add(Scheme::Id3v2, key, text));
        }
        Ok(())
    }
}

/// After a frame whose size is wrong, finds the next text frame.
fn skip_damage(source: &mut Source, rest: Range<u64>) -> io::Result<Range<u64>> {
    let bytes = source.range(rest.clip(rest.start + 1, limits::FIELD_BYTES))?;
    let is_text_frame = |header: &[u8]| Frame::named(&header[..4]).is_some() && header[4] == 0;
    let next = bytes.windows(5).position(is_text_frame);
    Ok(rest.without_first(next.map_or(u64::MAX, |offset| offset as u64 + 1)))
}

#[derive(Clone, Copy)]
enum Frame {
    Text(Key),
    /// `TXXX`, which carries its own name.
    Named,
    Lyrics,
    SyncedLyrics,
    Popularity,
    Plays,
    Picture,
}

impl Frame {
    fn named(name: &[u8]) -> Option<Self> {
        Some(Self::Text(match name {
            b"TIT2" | b"TT2" => Key::Title,
            b"TPE1" | b"TP1" => Key::Artist,
            b"TALB" | b"TAL" => Key::Album,
            b"TPE2" | b"TP2" => Key::AlbumArtist,
            b"TCMP" | b"TCP" => Key::Compilation,
            b"TPOS" | b"TPA" => Key::Disc,
            b"TRCK" | b"TRK" => Key::Track,
            b"TDRC" | b"TYER" | b"TYE" | b"TDRL" => Key::Date,
            b"TDOR" | b"TORY" | b"TOR" => Key::OriginalDate,
            b"TCON" | b"TCO" => Key::Genre,
            b"TMOO" => Key::Mood,
            b"TLAN" | b"TLA" => Key::Language,
            b"TCOM" | b"TCM" => Key::Composer,
            b"MVNM" | b"MVN" => Key::Movement,
            b"TXXX" | b"TXX" => return Some(Self::Named),
            b"USLT" | b"ULT" => return Some(Self::Lyrics),
            b"SYLT" | b"SLT" => return Some(Self::SyncedLyrics),
            b"POPM" | b"POP" => return Some(Self::Popularity),
            b"PCNT" | b"CNT" => return Some(Self::Plays),
            b"APIC" | b"PIC" => return Some(Self::Picture),
            _ => return None,
        }))
    }

    fn read(self, content: &[u8], add: &mut dyn FnMut(Key, Text)) {
        match self {
            Self::Text(key) => Strings::new(content, 1).for_each(|text| add(key, text)),
            Self::Named => {
                let mut strings = Strings::new(content, 1);
                if let Some(key) = strings.next().and_then(|name| Key::named(name.bytes())) {
                    strings.for_each(|text| add(key, text));
                }
            }
            // A language and a description come first.
            Self::Lyrics => {
                Strings::new(content, 4).skip(1).for_each(|text| add(Key::Lyrics, text))
            }
            Self::SyncedLyrics => add(Key::SyncedLyrics, synced_lyrics(content)),
            Self::Popularity => {
                let numbers = content.after(content.before_nul().len() + 1);
                add(Key::Popularity, Text::number(numbers.big(0..1)));
                add(Key::Plays, Text::number(numbers.big(1..9)));
            }
            Self::Plays => add(Key::Plays, Text::number(content.big(0..8))),
            Self::Picture => {}
        }
    }
}

/// The zero-terminated strings of a frame, in the encoding that its first byte names.
struct Strings<'a> {
    encoding: u8,
    order: &'static encoding_rs::Encoding,
    rest: &'a [u8],
}

impl<'a> Strings<'a> {
    fn new(content: &'a [u8], from: usize) -> Self {
        let (encoding, rest) = (content.big(0..1) as u8, content.after(from));
        // Without a mark, a leading zero is the high half of a Latin letter.
        let is_big = encoding == 2 || matches!(rest, [0, 1..=255, 0, ..]);
        Self { encoding, order: if is_big { UTF_16BE } else { UTF_16LE }, rest }
    }
}

impl Iterator for Strings<'_> {
    type Item = Text;

    fn next(&mut self) -> Option<Text> {
        if self.rest.is_empty() {
            return None;
        }
        let width = if matches!(self.encoding, 1 | 2) { 2 } else { 1 };
        let units = self.rest.chunks(width).take_while(|unit| unit.iter().any(|&byte| byte != 0));
        let bytes = self.rest.part(0..units.count() * width);
        self.rest = self.rest.after(bytes.len() + width);
        Some(match self.encoding {
            0 => Text::Legacy(bytes.to_vec()),
            1 | 2 => {
                // Later strings may leave out the mark of the first.
                self.order =
                    encoding_rs::Encoding::for_bom(bytes).map_or(self.order, |mark| mark.0);
                Text::utf16(self.order, bytes)
            }
            3 => Text::utf8(bytes),
            _ => Text::Legacy(Vec::new()),
        })
    }
}

/// `SYLT` as the text of an LRC file.
fn synced_lyrics(content: &[u8]) -> Text {
    const MPEG_FRAME_S: f64 = 1152.0 / 44100.0;
    let unit_s = if content.big(4..5) == 1 { MPEG_FRAME_S } else { 0.001 };
    let mut strings = Strings::new(content, 6);
    let mut entries = Vec::new();
    strings.next();
    while let Some(text) = strings.next() {
        entries.push((strings.rest.big(0..4) as f64 * unit_s, text));
        strings.rest = strings.rest.after(4);
    }
    // Where entries are syllables, a line break leads the first of each line.
    let breaks = |text: &Text| matches!(text.bytes(), [b'\n' | b'\r', ..]);
    let has_syllables = entries.iter().any(|(_, text)| breaks(text));
    let mut lrc = Vec::new();
    for (at_s, text) in &entries {
        if !has_syllables || breaks(text) || lrc.is_empty() {
            lrc.extend(format!("\n[{}:{:06.3}]", (at_s / 60.0).floor(), at_s % 60.0).bytes());
        }
        lrc.extend(text.bytes().iter().filter(|byte| !b"\r\n".contains(byte)));
    }
    if strings.encoding == 0 { Text::Legacy(lrc) } else { Text::utf8(&lrc) }
}

fn picture(content: &[u8], name: &[u8]) -> Option<Picture> {
    let kind_at = if name == b"PIC" { 4 } else { content.after(1).before_nul().len() + 2 };
    let mut description = Strings::new(content, kind_at + 1);
    description.next();
    Some(Picture::of_kind(*content.get(kind_at)?, description.rest))
}

fn is_frame_name(name: &[u8; 4]) -> bool {
    name.iter().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
}

/// A number in the low seven bits of each byte.
fn synchsafe(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |number, &byte| number << 7 | u64::from(byte & 0x7f))
}

/// Removes the zero that was put after each 0xff to keep it from looking like audio.
fn resynchronise(bytes: &[u8]) -> Vec<u8> {
    let before = std::iter::once(&0).chain(bytes);
    bytes.iter().zip(before).filter(|pair| *pair != (&0, &0xff)).map(|(&byte, _)| byte).collect()
}
