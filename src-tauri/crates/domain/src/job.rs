//! Long work, as every process on the data folder sees it.

use serde::{Deserialize, Serialize};
use specta::Type;

use crate::JobId;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Job {
    pub id: JobId,
    pub kind: JobKind,
    pub state: JobState,
    pub done: u32,
    /// `None` while it is still being counted.
    pub total: Option<u32>,
    pub seconds_left: Option<u32>,
    /// Why it failed, or what it waits for.
    pub cause: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum JobKind {
    Scan,
    Analyse,
    /// A chat model reads lyrics.
    Label,
    /// Missing lyrics are fetched.
    Lyrics,
    /// Artists are looked up on MusicBrainz.
    Artists,
    /// Neo4j catches up.
    Graph,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum JobState {
    Waiting,
    Running,
    Paused,
    Done,
    Failed,
}
