//! An answer's tracks as a turn stores them: by id, in a sixth of the space.

use std::collections::HashMap;

use segue_domain::{RankedTrack, StageScore, Track, TrackId};
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub(super) struct Ranking {
    /// The names of the ranking stages.
    stages: Vec<String>,
    entries: Vec<Entry>,
}

/// A track, its score, its reason, and its score in each stage, by the stage's place.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Entry(TrackId, f32, String, Vec<(usize, f32)>);

impl Ranking {
    pub fn of(tracks: &[RankedTrack]) -> Self {
        let mut stages = Vec::<String>::new();
        let mut place = |name: &String| {
            stages.iter().position(|known| known == name).unwrap_or_else(|| {
                stages.push(name.clone());
                stages.len() - 1
            })
        };
        let entries = tracks.iter().map(|ranked| {
            let scores = ranked.stages.iter().map(|one| (place(&one.stage), one.score));
            Entry(ranked.track.id, ranked.score, ranked.reason.clone(), scores.collect())
        });
        let entries = entries.collect();
        Self { stages, entries }
    }

    pub fn ids(&self) -> impl Iterator<Item = TrackId> {
        self.entries.iter().map(|entry| entry.0)
    }

    pub fn reasons(&mut self) -> impl Iterator<Item = &mut String> {
        self.entries.iter_mut().map(|entry| &mut entry.2)
    }

    pub fn tracks(self, rows: &HashMap<TrackId, Track>) -> Vec<RankedTrack> {
        let stage = |(place, score): (usize, f32)| {
            Some(StageScore { stage: self.stages.get(place)?.clone(), score })
        };
        let ranked = self.entries.into_iter().filter_map(|Entry(id, score, reason, stages)| {
            let stages = stages.into_iter().filter_map(stage).collect();
            Some(RankedTrack { track: rows.get(&id)?.clone(), score, reason, stages })
        });
        ranked.collect()
    }
}
