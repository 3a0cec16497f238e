//! Why a file could not be used, in words that name the remedy.

use std::io;

use crate::audio::AudioError;

#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("the file is empty; copy or download it again")]
    Empty,
    #[error("the file holds no audio, whatever its name says; copy or download it again")]
    NotAudio,
    #[error("the file is damaged: {0}")]
    Damaged(String),
    #[error("{0} needs ffmpeg; install ffmpeg, then import again")]
    NeedsFfmpeg(&'static str),
    #[error("the file is encrypted by {0}, and plays only in that store's own app")]
    Encrypted(&'static str),
    #[error("{what} is over the limit of {} MiB", .limit >> 20)]
    TooLarge { what: &'static str, limit: u64 },
    /// A cue sheet, playlist or history that makes no sense; says where and why.
    #[error("{0}")]
    Invalid(String),
    #[error("the file cannot be read: {0}")]
    Io(#[from] io::Error),
}

impl Unreadable {
    /// A stable name for the kind of problem, for a front end to switch on.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::NotAudio => "not_audio",
            Self::Damaged(_) => "damaged",
            Self::NeedsFfmpeg(_) => "needs_ffmpeg",
            Self::Encrypted(_) => "encrypted",
            Self::TooLarge { .. } => "too_large",
            Self::Invalid(_) => "invalid",
            Self::Io(_) => "unreadable",
        }
    }

    pub(crate) fn damaged(how: &str) -> Self {
        Self::Damaged(how.to_owned())
    }
}

impl From<AudioError> for Unreadable {
    fn from(error: AudioError) -> Self {
        match error {
            AudioError::Io(error) => Self::Io(error),
            AudioError::NeedsFfmpeg(format) => Self::NeedsFfmpeg(format),
            AudioError::Undecodable(how) => Self::Damaged(how),
        }
    }
}
