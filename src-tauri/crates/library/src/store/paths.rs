//! Paths as text, without loss. A unit that is not Unicode becomes U+FFFD and four hex digits, as
//! do the units of a real U+FFFD.

use std::{
    ffi::OsString,
    fmt::Write,
    path::{MAIN_SEPARATOR, Path, PathBuf},
};

const ESCAPE: char = char::REPLACEMENT_CHARACTER;

pub fn encode(path: &Path) -> String {
    if let Some(plain) = path.to_str().filter(|text| !text.contains(ESCAPE)) {
        return plain.to_owned();
    }
    let mut text = String::new();
    for piece in system::pieces(path) {
        let units = match piece {
            Ok(ESCAPE) => system::units(ESCAPE.encode_utf8(&mut [0; 4])),
            Ok(c) => {
                text.push(c);
                continue;
            }
            Err(unit) => vec![unit],
        };
        for unit in units {
            write!(text, "{ESCAPE}{unit:04x}").ok();
        }
    }
    text
}

pub fn decode(text: String) -> PathBuf {
    let Some((plain, escaped)) = text.split_once(ESCAPE) else { return text.into() };
    let mut units = system::units(plain);
    for piece in escaped.split(ESCAPE) {
        let (digits, rest) = piece.split_at_checked(4).unwrap_or(("", piece));
        units.extend(system::Unit::from_str_radix(digits, 16));
        units.extend(system::units(rest));
    }
    system::join(units).into()
}

/// A path as the prefix of others: with no separator at its end.
pub fn prefix(path: &Path) -> String {
    encode(path).trim_end_matches(MAIN_SEPARATOR).to_owned()
}

/// SQL that is true where `column` is the path that [`prefix`] made `prefix` of, or is inside it.
/// It is a range, so that an index serves it.
pub fn within(column: &str, prefix: &str) -> String {
    let after = MAIN_SEPARATOR as u32 + 1;
    format!(
        "({column} >= {prefix} AND {column} < {prefix} || char({after})
          AND ({column} = {prefix} OR {column} >= {prefix} || '{MAIN_SEPARATOR}'))"
    )
}

#[cfg(unix)]
mod system {
    use std::os::unix::ffi::{OsStrExt, OsStringExt};

    use super::{OsString, Path};

    pub type Unit = u8;

    pub fn pieces(path: &Path) -> impl Iterator<Item = Result<char, Unit>> {
        path.as_os_str().as_bytes().utf8_chunks().flat_map(|chunk| {
            chunk.valid().chars().map(Ok).chain(chunk.invalid().iter().copied().map(Err))
        })
    }

    pub fn units(text: &str) -> Vec<Unit> {
        text.into()
    }

    pub fn join(units: Vec<Unit>) -> OsString {
        OsString::from_vec(units)
    }
}

#[cfg(windows)]
mod system {
    use std::os::windows::ffi::{OsStrExt, OsStringExt};

    use super::{OsString, Path};

    pub type Unit = u16;

    pub fn pieces(path: &Path) -> impl Iterator<Item = Result<char, Unit>> {
        char::decode_utf16(path.as_os_str().encode_wide())
            .map(|piece| piece.map_err(|error| error.unpaired_surrogate()))
    }

    pub fn units(text: &str) -> Vec<Unit> {
        text.encode_utf16().collect()
    }

    pub fn join(units: Vec<Unit>) -> OsString {
        OsString::from_wide(&units)
    }
}
