//! Musical keys.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

const TONICS: [&str; 12] = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"];

/// One of the 24 keys. It reads and serialises as `F# minor`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Key {
    tonic: u8,
    mode: Mode,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Major,
    Minor,
}

#[derive(Debug, thiserror::Error)]
#[error("\"{0}\" is not a key; write one like \"F# minor\"")]
pub struct NotAKey(String);

impl Key {
    /// `tonic` counts semitones above C.
    pub fn new(tonic: u8, mode: Mode) -> Self {
        Self { tonic: tonic % 12, mode }
    }

    pub fn tonic(self) -> u8 {
        self.tonic
    }

    pub fn mode(self) -> Mode {
        self.mode
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mode = match self.mode {
            Mode::Major => "major",
            Mode::Minor => "minor",
        };
        write!(f, "{} {mode}", TONICS[usize::from(self.tonic)])
    }
}

impl FromStr for Key {
    type Err = NotAKey;

    fn from_str(text: &str) -> Result<Self, NotAKey> {
        let key = text.split_once(' ').and_then(|(tonic, mode)| {
            let tonic = TONICS.iter().position(|name| *name == tonic)? as u8;
            match mode {
                "major" => Some(Self::new(tonic, Mode::Major)),
                "minor" => Some(Self::new(tonic, Mode::Minor)),
                _ => None,
            }
        });
        key.ok_or_else(|| NotAKey(text.to_owned()))
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        key.to_string()
    }
}

impl TryFrom<String> for Key {
    type Error = NotAKey;

    fn try_from(text: String) -> Result<Self, NotAKey> {
        text.parse()
    }
}

impl specta::Type for Key {
    fn definition(types: &mut specta::Types) -> specta::datatype::DataType {
        String::definition(types)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_its_name_in_json() {
        let key = Key::new(6, Mode::Minor);
        assert_eq!(serde_json::to_string(&key).unwrap(), r#""F# minor""#);
        assert_eq!(serde_json::from_str::<Key>(r#""F# minor""#).unwrap(), key);
        assert!("H dur".parse::<Key>().is_err());
    }
}
