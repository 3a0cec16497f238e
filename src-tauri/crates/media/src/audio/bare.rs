//! A file without the tags stuck to its ends, so that a broken tag cannot stop it playing and a
//! cover's bytes are never mistaken for audio frames.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use symphonia::core::io::MediaSource;

const FOREIGN_FORMATS: [(&[u8], &str); 9] = [
    (b"MAC ", "APE"),
    (b"wvpk", "WavPack"),
    (b"\x30\x26\xb2\x75", "WMA"),
    (b"DSD ", "DSD"),
    (b"FRM8", "DSD"),
    (b"TTA1", "TTA"),
    (b"tBaK", "TAK"),
    (b"MPCK", "Musepack"),
    (b"MP+", "Musepack"),
];

pub(super) struct BareFile {
    file: File,
    start: u64,
    end: u64,
    position: u64,
}

impl BareFile {
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        let mut bare = Self { end: file.metadata()?.len(), file, start: 0, position: 0 };
        while let Some(len) = bare.leading_tag_len()? {
            bare.start += len;
        }
        while let Some(len) = bare.trailing_tag_len()? {
            bare.end -= len;
        }
        bare.rewind()?;
        Ok(bare)
    }

    pub fn len(&self) -> u64 {
        self.end - self.start
    }

    /// The format's name, if it is one that only ffmpeg decodes.
    pub fn foreign_format(&mut self) -> io::Result<Option<&'static str>> {
        let head = self.bytes_at::<4>(0)?.unwrap_or_default();
        Ok(FOREIGN_FORMATS.iter().find(|(magic, _)| head.starts_with(magic)).map(|&(_, name)| name))
    }

    /// `None` where the file ends first.
    pub fn bytes_at<const N: usize>(&mut self, offset: u64) -> io::Result<Option<[u8; N]>> {
        if offset.saturating_add(N as u64) > self.len() {
            return Ok(None);
        }
        let mut bytes = [0; N];
        self.seek(SeekFrom::Start(offset))?;
        self.read_exact(&mut bytes)?;
        Ok(Some(bytes))
    }

    fn leading_tag_len(&mut self) -> io::Result<Option<u64>> {
        let Some([b'I', b'D', b'3', _, _, flags, size @ ..]) = self.bytes_at::<10>(0)? else {
            return Ok(None);
        };
        let body = size.iter().fold(0, |len, byte| len << 7 | u64::from(byte & 0x7f));
        let footer = if flags & 0x10 == 0 { 0 } else { 10 };
        Ok(Some(10 + body + footer).filter(|&len| len <= self.len()))
    }

    fn trailing_tag_len(&mut self) -> io::Result<Option<u64>> {
        if let Some(footer) = self.bytes_at::<32>(self.len().wrapping_sub(32))?
            && footer.starts_with(b"APETAGEX")
        {
            let size = u32::from_le_bytes([footer[12], footer[13], footer[14], footer[15]]);
            let header = if footer[23] & 0x80 == 0 { 0 } else { 32 };
            return Ok(Some(u64::from(size) + header).filter(|len| (32..=self.len()).contains(len)));
        }
        Ok((self.bytes_at(self.len().wrapping_sub(128))? == Some(*b"TAG")).then_some(128))
    }
}

impl Read for BareFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let room = self.len().saturating_sub(self.position).min(buffer.len() as u64);
        let read = self.file.read(&mut buffer[..room as usize])?;
        self.position += read as u64;
        Ok(read)
    }
}

impl Seek for BareFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => offset,
            SeekFrom::Current(delta) => self.position.saturating_add_signed(delta),
            SeekFrom::End(delta) => self.len().saturating_add_signed(delta),
        };
        self.file.seek(SeekFrom::Start(self.start + position.min(self.len())))?;
        self.position = position;
        Ok(position)
    }
}

impl MediaSource for BareFile {
    fn is_seekable(&self) -> bool {
        true
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.len())
    }
}
