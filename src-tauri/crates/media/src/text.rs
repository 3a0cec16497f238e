//! Bytes of unknown encoding to text: the one place where that is decided.

use std::{fs::File, io::Read, path::Path};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::Unreadable;

/// More than the detector needs to be sure; it is slow over a whole library export.
const EVIDENCE_BYTES: usize = 256 * 1024;

/// A text encoding. The listener names one for a folder where the guess is wrong.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// By any of its usual names: `gbk`, `Big5`, `shift_jis`, `windows-1251`.
    pub fn named(label: &str) -> Option<Self> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self)
    }

    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// `is_whole` is false where the bytes may stop in the middle of a character.
    pub(crate) fn of(bytes: &[u8], is_whole: bool, chosen: Option<Self>) -> Self {
        let evidence = encoding_rs::Encoding::ascii_valid_up_to(bytes) + EVIDENCE_BYTES;
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes[..evidence.min(bytes.len())], is_whole && bytes.len() <= evidence);
        let guess = detector.guess(None, Utf8Detection::Allow);
        // The listener's choice is for legacy text; it must not garble the UTF-8 beside it.
        chosen.filter(|_| guess != encoding_rs::UTF_8).unwrap_or(Self(guess))
    }

    /// A byte order mark outranks the encoding.
    pub(crate) fn decode(self, bytes: &[u8]) -> String {
        self.0.decode(bytes).0.into_owned()
    }
}

/// A whole text file. `what` names it in the refusal when it is over `limit` bytes.
pub fn read_text(
    path: &Path,
    what: &'static str,
    limit: u64,
    chosen: Option<Encoding>,
) -> Result<String, Unreadable> {
    let bytes = read_bounded(path, what, limit)?;
    Ok(Encoding::of(&bytes, true, chosen).decode(&bytes))
}

pub(crate) fn read_bounded(
    path: &Path,
    what: &'static str,
    limit: u64,
) -> Result<Vec<u8>, Unreadable> {
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    // A pipe or a device reports no size, so the read is bounded too.
    if file.metadata()?.len() > limit
        || file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit
    {
        return Err(Unreadable::TooLarge { what, limit });
    }
    Ok(bytes)
}

/// Trimmed lines, whichever system ended them.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    let is_margin = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\0' | '\x1a');
    text.lines().flat_map(|line| line.split('\r')).map(move |line| line.trim_matches(is_margin))
}
