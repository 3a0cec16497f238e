//! MP4: a tree of atoms, in which the audio and the index may come in either order.

use std::{io, ops::Range};

use super::{Stream, seconds};
use crate::{
    Format, Unreadable,
    fields::{Fields, Key, Picture, Scheme, Text},
    limits,
    source::{Bytes, Extent, Source},
};

type Atom = ([u8; 4], Range<u64>);

pub(super) fn walk(
    source: &mut Source,
    body: Range<u64>,
    fields: &mut Fields,
) -> Result<Stream, Unreadable> {
    let top = atoms(source, body)?;
    let index = named(&top, b"moov").next().ok_or_else(|| {
        Unreadable::damaged("its index is missing, as after an unfinished download; get it again")
    })?;
    let index = atoms(source, index)?;
    let (format, duration_s) = sound_track(source, &index)?;
    for user_data in named(&index, b"udta") {
        read_items(source, user_data, fields)?;
    }
    // A fragmented file has many; the largest says as much about it as all of them.
    let audio = named(&top, b"mdat").max_by_key(Extent::size).unwrap_or_default();
    let total: u64 = named(&top, b"mdat").map(|data| data.size()).sum();
    let is_fragmented = named(&top, b"moof").next().is_some();
    Stream::new(source, format, audio, &total.to_be_bytes(), duration_s.filter(|_| !is_fragmented))
}

fn atoms(source: &mut Source, mut rest: Range<u64>) -> io::Result<Vec<Atom>> {
    let mut atoms = Vec::new();
    while rest.size() >= 8 && atoms.len() < limits::PARTS {
        let header = source.array::<16>(rest.start)?;
        let (header_size, size) = match header.big(0..4) {
            0 => (8, rest.size()),
            1 => (16, header.big(8..16)),
            size => (8, size),
        };
        let Some(content_size) = size.checked_sub(header_size) else { break };
        let content = rest.clip(rest.start + header_size, content_size);
        rest.start = content.end;
        atoms.push(([header[4], header[5], header[6], header[7]], content));
    }
    Ok(atoms)
}

fn named(atoms: &[Atom], name: &[u8; 4]) -> impl Iterator<Item = Range<u64>> {
    atoms.iter().filter(move |atom| &atom.0 == name).map(|atom| atom.1.clone())
}

/// The content of the atom at the end of `path`; empty if there is none.
fn descend(source: &mut Source, mut atom: Range<u64>, path: &[&[u8; 4]]) -> io::Result<Range<u64>> {
    for name in path {
        atom = named(&atoms(source, atom)?, name).next().unwrap_or_default();
    }
    Ok(atom)
}

fn sound_track(source: &mut Source, index: &[Atom]) -> Result<(Format, Option<f64>), Unreadable> {
    for track in named(index, b"trak") {
        let media = descend(source, track, &[b"mdia"])?;
        let handler = descend(source, media.clone(), &[b"hdlr"])?;
        if &source.array(handler.start + 8)? != b"soun" {
            continue;
        }
        let header = descend(source, media.clone(), &[b"mdhd"])?;
        let header = source.array::<32>(header.start)?;
        let duration_s = match header[0] {
            0 => seconds(header.big(16..20), header.big(12..16)),
            _ => seconds(header.big(24..32), header.big(20..24)),
        };
        let description = descend(source, media, &[b"minf", b"stbl", b"stsd"])?;
        let format = codec(source.range(description.clip(description.start + 8, 512))?)?;
        return Ok((format, duration_s.filter(|_| format != Format::Other)));
    }
    Err(Unreadable::NotAudio)
}

fn codec(entry: &[u8]) -> Result<Format, Unreadable> {
    match entry.part(4..8) {
        b"drms" => Err(Unreadable::Encrypted("iTunes")),
        b"aavd" => Err(Unreadable::Encrypted("Audible")),
        b"enca" => Err(Unreadable::Encrypted("a streaming service")),
        b"alac" => Ok(Format::Alac),
        b"mp4a" => Ok(match aac_object_type(entry) {
            Some(2) => Format::Aac,
            Some(5 | 29) => Format::HeAac,
            _ => Format::Other,
        }),
        _ => Ok(Format::Other),
    }
}

/// From the decoder's configuration, three descriptors deep.
fn aac_object_type(entry: &[u8]) -> Option<u8> {
    fn content(descriptor: &[u8], tag: u8) -> Option<&[u8]> {
        let size = descriptor.strip_prefix(&[tag])?;
        Some(size.after(size.iter().position(|byte| byte & 0x80 == 0)? + 1))
    }
    let stream = content(entry.after(memchr::memmem::find(entry, b"esds")? + 8), 3)?;
    let decoder = content(stream.after(3), 4)?;
    Some(content(decoder.after(13), 5)?.first()? >> 3)
}

fn read_items(source: &mut Source, user_data: Range<u64>, fields: &mut Fields) -> io::Result<()> {
    let meta = descend(source, user_data, &[b"meta"])?;
    // QuickTime leaves out the version that MP4 puts first.
    let version_size = if source.array(meta.start)? == [0; 4] { 4 } else { 0 };
    let list = descend(source, meta.without_first(version_size), &[b"ilst"])?;
    for (name, item) in atoms(source, list)? {
        let parts = atoms(source, item)?;
        let key = match named(&parts, b"name").next() {
            Some(name) => Key::named(source.range(name.clip(name.start + 4, 64))?),
            None => key(&name),
        };
        for data in named(&parts, b"data") {
            let (kind, value) = (source.array::<4>(data.start)?[3], data.without_first(8));
            if &name == b"covr" {
                fields.add_picture(source, value, |image| Some(Picture::front(image)))?;
            } else if let Some(key) = key
                && let Some(bytes) = fields.admit(source, key, value)?
            {
                fields.add(Scheme::Native, key, text(&name, kind, bytes));
            }
        }
    }
    Ok(())
}

fn key(name: &[u8; 4]) -> Option<Key> {
    Some(match name {
        b"\xa9nam" => Key::Title,
        b"\xa9ART" => Key::Artist,
        b"\xa9alb" => Key::Album,
        b"aART" => Key::AlbumArtist,
        b"cpil" => Key::Compilation,
        b"disk" => Key::Disc,
        b"trkn" => Key::Track,
        b"\xa9day" => Key::Date,
        b"\xa9gen" | b"gnre" => Key::Genre,
        b"\xa9wrt" => Key::Composer,
        b"\xa9wrk" => Key::Work,
        b"\xa9mvn" => Key::Movement,
        b"\xa9lyr" => Key::Lyrics,
        b"rate" => Key::Rating,
        _ => return None,
    })
}

fn text(name: &[u8; 4], kind: u8, bytes: &[u8]) -> Text {
    const UTF_16: u8 = 2;
    const INTEGER: u8 = 21;
    match (name, kind) {
        (b"trkn" | b"disk", _) => Text::number(bytes.big(2..4)),
        (b"gnre", _) => Text::number(bytes.big(0..2).wrapping_sub(1)),
        (b"cpil", _) | (_, INTEGER) => Text::number(bytes.big(0..8)),
        (_, UTF_16) => Text::utf16(encoding_rs::UTF_16BE, bytes),
        _ => Text::utf8(bytes),
    }
}
