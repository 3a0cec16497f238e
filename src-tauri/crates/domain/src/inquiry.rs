//! What can be asked of the library's own facts: periods, formats, orders and questions.

use serde::{Deserialize, Serialize};
use specta::Type;

/// A stretch of the local calendar. Most are relative, so a live collection moves with the date.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Period {
    /// From the start of the unit `from` ago to the end of the unit `to` ago, where 0 is the
    /// current one. With no `from`, it has no start.
    Ago { unit: CalendarUnit, from: Option<u32>, to: u32 },
    /// One year, by its number.
    Year { year: u16 },
    /// The latest month of this number that has begun. January is 1.
    Month { month: u8 },
    /// From the start of that year on.
    SinceYear { year: u16 },
    /// Up to the start of that year.
    BeforeYear { year: u16 },
    /// From the start of the latest month of this number on.
    SinceMonth { month: u8 },
}

impl Period {
    pub const TODAY: Self = Self::one(CalendarUnit::Day, 0);
    pub const YESTERDAY: Self = Self::one(CalendarUnit::Day, 1);
    /// What "lately" and "in a while" mean.
    pub const LATELY: Self = Self::past_days(30);

    /// One whole unit: this year is `one(Year, 0)`, and last month is `one(Month, 1)`.
    pub const fn one(unit: CalendarUnit, ago: u32) -> Self {
        Self::Ago { unit, from: Some(ago), to: ago }
    }

    /// Today, and this many days before it.
    pub const fn past_days(days: u32) -> Self {
        Self::Ago { unit: CalendarUnit::Day, from: Some(days), to: 0 }
    }
}

/// A unit of the calendar. Weeks begin on Monday.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum CalendarUnit {
    Day,
    Week,
    Month,
    Year,
}

/// An audio format, or a family of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum FileFormat {
    Lossless,
    Lossy,
    Mp3,
    Flac,
    Vorbis,
    Opus,
    Aac,
    Alac,
    /// AAC or ALAC.
    M4a,
    Wav,
    Aiff,
    Ape,
    WavPack,
    Musepack,
    Wma,
    Dsd,
}

impl FileFormat {
    /// The formats that it covers, by the names under which the library stores them.
    pub fn stored_names(self) -> &'static [&'static str] {
        match self {
            Self::Lossless => &["FLAC", "ALAC", "WAV", "AIFF", "APE", "WavPack", "DSD"],
            Self::Lossy => &["MP3", "Vorbis", "Opus", "AAC", "HE-AAC", "Musepack", "WMA"],
            Self::Mp3 => &["MP3"],
            Self::Flac => &["FLAC"],
            Self::Vorbis => &["Vorbis"],
            Self::Opus => &["Opus"],
            Self::Aac => &["AAC", "HE-AAC"],
            Self::Alac => &["ALAC"],
            Self::M4a => &["AAC", "HE-AAC", "ALAC"],
            Self::Wav => &["WAV"],
            Self::Aiff => &["AIFF"],
            Self::Ape => &["APE"],
            Self::WavPack => &["WavPack"],
            Self::Musepack => &["Musepack"],
            Self::Wma => &["WMA"],
            Self::Dsd => &["DSD"],
        }
    }
}

/// An order of tracks that a fact decides, in place of ranking.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    MostPlayed,
    LeastPlayed,
    RecentlyPlayed,
    RecentlyAdded,
    FirstAdded,
    Longest,
    Shortest,
    Fastest,
    Slowest,
    /// By the year of release.
    Newest,
    Oldest,
}

/// A question that is answered in words. The plan's parts narrow it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Inquiry {
    /// "How many jazz albums do I have?", and "do I have any Johnny Cash?".
    Count { of: Counted },
    /// "How long is my library?"
    TotalLength,
    /// "What genres are in my library?"
    Genres,
    /// "Which artist do I have the most of?"
    Artists,
    /// "Which albums by Enya do I have?"
    Albums,
    /// "Who do I play most?" A `Wish::Played` part gives the period.
    TopArtists,
    /// "What kind of music do I play most?" A `Wish::Played` part gives the period.
    TopGenres,
    /// "What do you know about me?"
    AboutListener,
    /// "What is playing?" The track is a `Wish::Title` or `Wish::Like` part; with none, nothing is.
    NowPlaying,
    /// "Who sings the first one?", "tell me about Billie Holiday". A part names the subject.
    About,
    /// "Why this one?" The track is the last `Wish::Title` part, or else the last `Wish::Like`
    /// part. Any other parts are those of the request that it was chosen for.
    Why,
    /// "What can you do?"
    Help,
}

/// What [`Inquiry::Count`] counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum Counted {
    Tracks,
    Artists,
    Albums,
}
