//! Checksums of files.

use std::{fs::File, io, path::Path};

use sha2::{Digest, Sha256};

/// In lower-case hexadecimal. Blocks while it reads the whole file.
pub fn sha256_of(path: &Path) -> io::Result<String> {
    let mut hasher = Sha256::new();
    io::copy(&mut io::BufReader::with_capacity(1 << 18, File::open(path)?), &mut hasher)?;
    Ok(format!("{:x}", hasher.finalize()))
}
