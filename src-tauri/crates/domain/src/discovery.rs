//! Music outside the library: found online, or waiting in staging. All of its text is untrusted.

use serde::{Deserialize, Serialize};
use specta::Type;

use crate::{Bpm, Key, StagedId, TrackId};

/// What to look for online.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Lookup {
    /// Names as the listener wrote them, or kinds of music.
    pub words: String,
    /// The same in the other language, where that is known.
    pub translated: Option<String>,
    /// A whole question, for a search engine.
    pub news: Option<String>,
    /// From 0.
    pub page: u32,
}

/// What the web adds to an answer.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Discovery {
    pub lookup: Lookup,
    /// Nothing was asked, because `online.enabled` is off.
    pub off: bool,
    pub finds: Vec<Find>,
    pub pages: Vec<WebPage>,
    /// The download that the request began.
    pub staged: Option<StagedId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum CatalogueId {
    Archive,
    Jamendo,
    Netease,
}

impl CatalogueId {
    pub fn name(self) -> &'static str {
        match self {
            Self::Archive => "Internet Archive",
            Self::Jamendo => "Jamendo",
            Self::Netease => "NetEase",
        }
    }
}

/// A song in a catalogue. It holds no audio address: that is asked for when it is needed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Find {
    pub source: CatalogueId,
    pub id: String,
    pub title: String,
    pub artists: Vec<String>,
    pub album: Option<String>,
    pub duration_s: Option<f64>,
    /// Such as `CC BY-NC 4.0`, as the source states it. `None` where all rights are reserved.
    pub licence: Option<String>,
    pub link: String,
    pub offer: Offer,
    pub in_library: Option<TrackId>,
}

/// What a source allows, the most first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum Offer {
    Download,
    Stream,
    /// A short excerpt, which may only be streamed.
    Trial,
    Nothing,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct WebPage {
    pub source: String,
    pub title: String,
    pub link: String,
    pub snippet: String,
}

/// Scripts read this as JSON: add fields, never rename.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct StagedItem {
    pub id: StagedId,
    /// A path, an address without its password, or a catalogue's name.
    pub source: String,
    /// Its id in that catalogue.
    pub find: Option<String>,
    pub state: StagedState,
    #[serde(flatten)]
    pub tags: StagedTags,
    pub duration_s: Option<f64>,
    pub licence: Option<String>,
    pub link: Option<String>,
    /// The share that has arrived, where the size is known.
    pub progress: Option<f32>,
    /// Why it failed.
    pub cause: Option<String>,
    pub fault: Option<StagedFault>,
    pub bpm: Option<Bpm>,
    pub key: Option<Key>,
    pub moods: Vec<String>,
    /// To the listener's taste, from 0 to 1. `None` until they have shown any.
    pub fit: Option<f32>,
    pub duplicates: Option<TrackId>,
}

/// The kind of a failure, for a front end to put in its own words.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum StagedFault {
    Address,
    Connection,
    Refused,
    /// What arrived is not the whole song, or not music that Segue can play.
    Content,
    TooLarge,
    Disk,
    /// Segue's own copy has gone, as it has after a restore.
    Gone,
}

#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct StagedTags {
    pub title: String,
    pub artists: Vec<String>,
    pub album: Option<String>,
    pub year: Option<u16>,
    pub genres: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum StagedState {
    /// Or being copied.
    Downloading,
    Cancelled,
    Failed,
    Staged,
    /// On its way into the library. Accepting it again finishes the move.
    Accepting,
    Accepted,
    Rejected,
    /// Held only while it plays, and never listed.
    Streaming,
}
