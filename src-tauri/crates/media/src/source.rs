//! Reads parts of a file by position, so that a scan steps over covers and audio.

use std::{fs::File, io, ops::Range, path::Path};

/// Headers lie close together, so a short read brings its neighbourhood along.
const READ_AHEAD: u64 = 4096;

pub(crate) struct Source {
    /// `None` when `held` is all there is.
    file: Option<File>,
    len: u64,
    held: Vec<u8>,
    held_from: u64,
}

impl Source {
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        Ok(Self { len: file.metadata()?.len(), file: Some(file), held: Vec::new(), held_from: 0 })
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    /// Up to `count` bytes from `at`; fewer where the file ends.
    pub fn bytes(&mut self, at: u64, count: u64) -> io::Result<&[u8]> {
        let count = count.min(self.len.saturating_sub(at));
        if count == 0 {
            return Ok(&[]);
        }
        let is_held = at >= self.held_from && at + count <= self.held_from + self.held.len() as u64;
        if let (false, Some(file)) = (is_held, &self.file) {
            self.held.resize(count.max(READ_AHEAD).min(self.len - at) as usize, 0);
            self.held_from = at;
            read_exact_at(file, &mut self.held, at).inspect_err(|_| self.held.clear())?;
        }
        Ok(&self.held[(at - self.held_from) as usize..][..count as usize])
    }

    pub fn range(&mut self, range: Range<u64>) -> io::Result<&[u8]> {
        self.bytes(range.start, range.size())
    }

    /// A header of known size. What lies past the end of the file reads as zeros.
    pub fn array<const N: usize>(&mut self, at: u64) -> io::Result<[u8; N]> {
        let mut array = [0; N];
        let bytes = self.bytes(at, N as u64)?;
        array[..bytes.len()].copy_from_slice(bytes);
        Ok(array)
    }
}

impl From<Vec<u8>> for Source {
    fn from(held: Vec<u8>) -> Self {
        Self { file: None, len: held.len() as u64, held, held_from: 0 }
    }
}

#[cfg(unix)]
fn read_exact_at(file: &File, buffer: &mut [u8], at: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, at)
}

#[cfg(not(unix))]
fn read_exact_at(mut file: &File, buffer: &mut [u8], at: u64) -> io::Result<()> {
    io::Seek::seek(&mut file, io::SeekFrom::Start(at))?;
    io::Read::read_exact(&mut file, buffer)
}

/// Slicing that cannot panic on a size that a file made up: what is out of range is empty, or zero.
pub(crate) trait Bytes {
    fn part(&self, range: Range<usize>) -> &[u8];
    fn after(&self, count: usize) -> &[u8];
    fn big(&self, range: Range<usize>) -> u64;
    fn little(&self, range: Range<usize>) -> u64;
    fn before_nul(&self) -> &[u8];
}

impl Bytes for [u8] {
    fn part(&self, range: Range<usize>) -> &[u8] {
        self.get(range.start..range.end.min(self.len())).unwrap_or_default()
    }

    fn after(&self, count: usize) -> &[u8] {
        self.get(count..).unwrap_or_default()
    }

    fn big(&self, range: Range<usize>) -> u64 {
        self.part(range).iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
    }

    fn little(&self, range: Range<usize>) -> u64 {
        self.part(range).iter().rfold(0, |number, &byte| number << 8 | u64::from(byte))
    }

    fn before_nul(&self) -> &[u8] {
        &self[..memchr::memchr(0, self).unwrap_or(self.len())]
    }
}

/// A stretch of a file.
pub(crate) trait Extent {
    fn size(&self) -> u64;
    /// The `size` bytes from `start`, as far as they lie within this one.
    fn clip(&self, start: u64, size: u64) -> Range<u64>;
    fn without_first(&self, count: u64) -> Range<u64>;
}

impl Extent for Range<u64> {
    fn size(&self) -> u64 {
        self.end.saturating_sub(self.start)
    }

    fn clip(&self, start: u64, size: u64) -> Range<u64> {
        start.min(self.end)..start.saturating_add(size).min(self.end)
    }

    fn without_first(&self, count: u64) -> Range<u64> {
        self.start.saturating_add(count).min(self.end)..self.end
    }
}
