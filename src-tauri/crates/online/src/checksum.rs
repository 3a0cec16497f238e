//! Checksums of files. Each blocks while it reads the whole file.

use std::{fs::File, io, path::Path};

use md5::Md5;
use sha2::{Digest, Sha256};

/// In hexadecimal.
#[derive(Debug, Clone, PartialEq)]
pub enum Checksum {
    Md5(String),
    Sha256(String),
}

impl Checksum {
    pub(crate) fn is_of(&self, path: &Path) -> io::Result<bool> {
        Ok(match self {
            Self::Md5(sum) => {
                sum.eq_ignore_ascii_case(&format!("{:x}", fed::<Md5>(path)?.finalize()))
            }
            Self::Sha256(sum) => sum.eq_ignore_ascii_case(&sha256_of(path)?),
        })
    }
}

/// In lower-case hexadecimal.
pub fn sha256_of(path: &Path) -> io::Result<String> {
    Ok(format!("{:x}", fed::<Sha256>(path)?.finalize()))
}

fn fed<Hasher: Default + io::Write>(path: &Path) -> io::Result<Hasher> {
    let mut hasher = Hasher::default();
    io::copy(&mut io::BufReader::with_capacity(1 << 18, File::open(path)?), &mut hasher)?;
    Ok(hasher)
}
