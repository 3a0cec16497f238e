//! Tag fields as the file holds them, before their encoding is known or their meaning is read.
//!
//! Each field is taken on its own, so one that is malformed or oversized costs only itself.

mod ape;
mod id3v1;
pub(crate) mod id3v2;
mod key;
pub(crate) mod vorbis;

use std::{io, ops::Range};

pub(crate) use key::Key;

use crate::{
    Encoding, limits,
    source::{Bytes, Extent, Source},
};

/// Taggers add a new tag without removing the old, but not without end.
const STACKED_TAGS: usize = 16;

/// Reads the tags that can be stuck to either end of any file, and returns what lies between.
pub(crate) fn read_around(source: &mut Source, fields: &mut Fields) -> io::Result<Range<u64>> {
    let mut body = 0..source.len();
    for _ in 0..STACKED_TAGS {
        match id3v2::read(source, body.clone(), fields)? {
            0 => break,
            size => body = body.without_first(size),
        }
    }
    for _ in 0..STACKED_TAGS {
        let mut size = 0;
        for read in [ape::read, id3v2::read_appended, id3v1::read_lyrics3, id3v1::read] {
            if size == 0 {
                size = read(source, body.clone(), fields)?;
            }
        }
        if size == 0 {
            break;
        }
        body.end -= size.min(body.size());
    }
    Ok(body)
}

/// Where a field came from, most trusted first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Scheme {
    /// The container's own: Vorbis comments, MP4 items, ASF attributes.
    Native,
    Id3v2,
    Ape,
    /// RIFF INFO and its like, which taggers often leave stale.
    Fallback,
    Id3v1,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Text {
    Unicode(String),
    /// In whatever code page the tagger's computer used.
    Legacy(Vec<u8>),
    /// Legacy text that filled its slot, and so may stop in the middle of a character.
    Cut(Vec<u8>),
}

impl Text {
    /// What should be UTF-8, and now and then is not.
    pub fn utf8(bytes: &[u8]) -> Self {
        String::from_utf8(bytes.to_vec())
            .map_or_else(|error| Self::Legacy(error.into_bytes()), Self::Unicode)
    }

    /// A byte order mark outranks `order`. Malformed text is as good as none.
    pub fn utf16(order: &'static encoding_rs::Encoding, bytes: &[u8]) -> Self {
        let (text, _, is_malformed) = order.decode(bytes.part(0..bytes.len() / 2 * 2));
        Self::Unicode(if is_malformed { String::new() } else { text.into_owned() })
    }

    pub fn number(number: u64) -> Self {
        Self::Unicode(number.to_string())
    }

    fn bytes(&self) -> &[u8] {
        match self {
            Self::Unicode(text) => text.as_bytes(),
            Self::Legacy(bytes) | Self::Cut(bytes) => bytes,
        }
    }
}

pub(crate) struct Picture {
    pub is_front: bool,
    pub image: Vec<u8>,
}

impl Picture {
    pub fn front(image: &[u8]) -> Self {
        Self { is_front: true, image: image.to_vec() }
    }

    /// `kind` is in ID3's numbering, which FLAC and ASF share.
    pub fn of_kind(kind: u8, image: &[u8]) -> Self {
        Self { is_front: kind == 3, image: image.to_vec() }
    }
}

#[derive(Default)]
pub(crate) struct Fields {
    texts: Vec<(Scheme, Key, Text)>,
    text_bytes: u64,
    wants_picture: bool,
    /// The front cover, else the first picture. Kept only when asked for.
    pub picture: Option<Picture>,
    pub has_oversized_picture: bool,
    pub has_oversized_lyrics: bool,
}

impl Fields {
    pub fn with_picture() -> Self {
        Self { wants_picture: true, ..Self::default() }
    }

    /// The bytes of a field, unless there are too many.
    pub fn admit<'a>(
        &mut self,
        source: &'a mut Source,
        key: Key,
        value: Range<u64>,
    ) -> io::Result<Option<&'a [u8]>> {
        if value.size() > limits::FIELD_BYTES {
            self.has_oversized_lyrics |= matches!(key, Key::Lyrics | Key::SyncedLyrics);
            return Ok(None);
        }
        source.range(value).map(Some)
    }

    pub fn add(&mut self, scheme: Scheme, key: Key, text: Text) {
        let size = text.bytes().len() as u64;
        let has_room =
            self.texts.len() < limits::PARTS && self.text_bytes + size <= limits::TAG_TEXT_BYTES;
        if size > 0 && has_room {
            self.text_bytes += size;
            self.texts.push((scheme, key, text));
        }
    }

    /// Reads a picture only if it is wanted and no front cover is in hand.
    pub fn add_picture(
        &mut self,
        source: &mut Source,
        field: Range<u64>,
        parse: impl FnOnce(&[u8]) -> Option<Picture>,
    ) -> io::Result<()> {
        if field.size() > limits::COVER_BYTES {
            self.has_oversized_picture = true;
        } else if self.wants_picture && !self.picture.as_ref().is_some_and(|held| held.is_front) {
            let found = parse(source.range(field)?);
            if self.picture.is_none() || found.as_ref().is_some_and(|found| found.is_front) {
                self.picture = found;
            }
        }
        Ok(())
    }

    /// Decodes all legacy fields by one guess: a short name alone misleads the detector.
    pub fn decode(mut self, chosen: Option<Encoding>) -> Values {
        self.texts.sort_by_key(|&(scheme, ..)| scheme);
        let encoding = self.legacy_encoding(chosen);
        let decode = |bytes: &[u8]| match encoding {
            Some(encoding) => encoding.decode(bytes),
            None => String::from_utf8_lossy(bytes).into_owned(),
        };
        let values = self.texts.into_iter().map(|(scheme, key, text)| match text {
            Text::Unicode(text) => (scheme, key, text),
            Text::Legacy(bytes) => (scheme, key, decode(&bytes)),
            Text::Cut(bytes) => (scheme, key, decode(&bytes).trim_end_matches('\u{fffd}').into()),
        });
        Values(values.collect())
    }

    /// `None` where all legacy text is ASCII.
    fn legacy_encoding(&self, chosen: Option<Encoding>) -> Option<Encoding> {
        let (mut evidence, mut cut) = (Vec::new(), None);
        for (index, (scheme, key, text)) in self.texts.iter().enumerate() {
            // An ID3v1 copy of a field is often stale, or in another code page.
            let is_superseded = || {
                *scheme == Scheme::Id3v1 && self.texts[..index].iter().any(|held| held.1 == *key)
            };
            match text {
                _ if text.bytes().is_ascii() => {}
                Text::Legacy(bytes) if !is_superseded() => {
                    evidence.extend(bytes.iter().chain(b"\n"))
                }
                Text::Cut(bytes) if !is_superseded() => cut = cut.or(Some(bytes)),
                _ => {}
            }
        }
        // Half a character rules out the right encoding anywhere but at the very end.
        evidence.extend(cut.into_iter().flatten());
        (!evidence.is_empty()).then(|| Encoding::of(&evidence, cut.is_none(), chosen))
    }
}

/// Decoded fields, the most trusted scheme first.
pub(crate) struct Values(Vec<(Scheme, Key, String)>);

impl Values {
    pub fn all(&self, key: Key) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |field| field.1 == key).map(|field| field.2.as_str())
    }

    /// What `read` makes of each value, in the first scheme where it makes anything of one.
    pub fn best<T>(&self, key: Key, read: impl Fn(&str) -> Option<T>) -> Vec<T> {
        let of_scheme = |fields: &[(Scheme, Key, String)]| -> Vec<T> {
            let values = fields.iter().filter(|field| field.1 == key);
            values.filter_map(|field| read(&field.2)).take(limits::NAMES).collect()
        };
        let mut schemes = self.0.chunk_by(|a, b| a.0 == b.0).map(of_scheme);
        schemes.find(|values| !values.is_empty()).unwrap_or_default()
    }

    pub fn first<T>(&self, key: Key, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        self.all(key).find_map(read)
    }
}

impl<S: Into<String>> FromIterator<(Key, S)> for Values {
    fn from_iter<I: IntoIterator<Item = (Key, S)>>(fields: I) -> Self {
        Self(fields.into_iter().map(|(key, text)| (Scheme::Native, key, text.into())).collect())
    }
}
