//! Audio formats, and what a file's name suggests before its content is seen.

use std::path::Path;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Mp3,
    Flac,
    Vorbis,
    Opus,
    Aac,
    Alac,
    Wav,
    Aiff,
    HeAac,
    Ape,
    WavPack,
    Musepack,
    Wma,
    Dsd,
    /// Any other: the decoder is asked whether it can play it.
    Other,
}

impl Format {
    pub fn name(self) -> &'static str {
        match self {
            Self::Mp3 => "MP3",
            Self::Flac => "FLAC",
            Self::Vorbis => "Vorbis",
            Self::Opus => "Opus",
            Self::Aac => "AAC",
            Self::Alac => "ALAC",
            Self::Wav => "WAV",
            Self::Aiff => "AIFF",
            Self::HeAac => "HE-AAC",
            Self::Ape => "APE",
            Self::WavPack => "WavPack",
            Self::Musepack => "Musepack",
            Self::Wma => "WMA",
            Self::Dsd => "DSD",
            Self::Other => "other",
        }
    }

    /// For a file that came with no usable one.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Mp3 => "mp3",
            Self::Flac => "flac",
            Self::Vorbis => "ogg",
            Self::Opus => "opus",
            Self::Aac | Self::Alac | Self::HeAac => "m4a",
            Self::Wav => "wav",
            Self::Aiff => "aiff",
            Self::Ape => "ape",
            Self::WavPack => "wv",
            Self::Musepack => "mpc",
            Self::Wma => "wma",
            Self::Dsd => "dsf",
            Self::Other => "mka",
        }
    }

    pub fn needs_ffmpeg(self) -> bool {
        use Format::*;
        matches!(self, HeAac | Ape | WavPack | Musepack | Wma | Dsd)
    }
}

/// What a file is likely to be, by its extension. It decides what is opened, never how it is read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Audio,
    /// No extension to go by: worth a look, and no problem if it is not audio.
    Unnamed,
    CueSheet,
    Lyrics,
    Image,
    Other,
}

impl FileKind {
    pub fn of(path: &Path) -> Self {
        match extension(path).as_str() {
            "mp3" | "mp2" | "mpga" | "flac" | "fla" | "ogg" | "oga" | "opus" | "spx" | "m4a"
            | "m4b" | "m4r" | "mp4" | "aac" | "alac" | "wav" | "wave" | "aif" | "aiff" | "aifc"
            | "ape" | "wv" | "mpc" | "wma" | "dsf" | "dff" | "tta" | "tak" | "mka" | "webm"
            | "caf" => Self::Audio,
            "cue" => Self::CueSheet,
            "lrc" | "txt" => Self::Lyrics,
            "jpg" | "jpeg" | "png" | "webp" | "gif" | "bmp" => Self::Image,
            "" => Self::Unnamed,
            other if store_of(other).is_some() => Self::Audio,
            _ => Self::Other,
        }
    }
}

/// In lower case; empty where what follows the last dot is no extension, as in `03. Slow Tide`.
pub(crate) fn extension(path: &Path) -> String {
    let extension = path.extension().and_then(|extension| extension.to_str()).unwrap_or_default();
    let plausible = extension.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if plausible { extension.to_ascii_lowercase() } else { String::new() }
}

/// The store that gives its encrypted downloads this extension.
pub(crate) fn store_of(extension: &str) -> Option<&'static str> {
    let qq_music = ["qmc", "mflac", "mgg", "bkc", "tkm"];
    match extension {
        "ncm" => Some("NetEase Cloud Music"),
        "kgm" | "kgma" | "kgg" | "vpr" => Some("Kugou"),
        "kwm" => Some("Kuwo"),
        "m4p" => Some("iTunes"),
        "aax" => Some("Audible"),
        _ if qq_music.iter().any(|start| extension.starts_with(start)) => Some("QQ Music"),
        _ => None,
    }
}
