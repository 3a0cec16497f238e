//! A file's place as another program wrote it down, perhaps on another system.

use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use unicode_normalization::UnicodeNormalization;

/// A path with forward slashes, from a POSIX path, a Windows path or a `file:` URL.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Location(String);

impl Location {
    /// `None` for a stream or a web address.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text);
        let text = text.replace('\\', "/");
        let path = match text.split_once(':') {
            Some((scheme, rest)) if scheme.eq_ignore_ascii_case("file") => {
                let path = percent_decode_str(rest).decode_utf8_lossy();
                let local = path
                    .strip_prefix("//localhost")
                    .or(path.strip_prefix("//").filter(|rest| rest.starts_with('/')));
                let path = local.unwrap_or(&path);
                let has_drive = matches!(path.as_bytes(), [b'/', _, b':', ..]);
                path[usize::from(has_drive)..].to_owned()
            }
            Some((scheme, rest))
                if rest.starts_with("//")
                    && scheme.len() > 1
                    && !scheme.eq_ignore_ascii_case("smb") =>
            {
                return None;
            }
            _ => text,
        };
        (!path.is_empty()).then_some(Self(path))
    }

    /// Where it would be on this system, for a list that lies in `folder`.
    pub fn from_folder(&self, folder: &Path) -> PathBuf {
        folder.join(&self.0)
    }

    /// The same with `%20` and its like undone, as some players write even a relative path.
    pub fn unescaped(&self) -> Self {
        Self(percent_decode_str(&self.0).decode_utf8_lossy().into_owned())
    }
}

/// A name blind to case and Unicode form, as file systems variously are.
pub fn comparable(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { name.to_lowercase().nfc().collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_and_urls_of_every_system_are_read() {
        for (written, read) in [
            (r"..\Mira\Ebb.mp3", "../Mira/Ebb.mp3"),
            (r#""D:\Music\100% Ebb.mp3""#, "D:/Music/100% Ebb.mp3"),
            ("file:///music/Caf%C3%A9%20%231.mp3", "/music/Café #1.mp3"),
            ("file://localhost/D:/Music/Ebb.mp3", "D:/Music/Ebb.mp3"),
            ("file://nas/music/Ebb.mp3", "//nas/music/Ebb.mp3"),
        ] {
            assert_eq!(Location::parse(written), Some(Location(read.into())));
        }
        assert_eq!(Location::parse("https://example.org/Ebb.mp3"), None);
    }
}
