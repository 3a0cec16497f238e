//! The weights of ranking, which the listener may change. docs/ranking.md explains each.

use serde::{Deserialize, Serialize};
use specta::Type;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Type)]
pub struct Tuning {
    /// The three anchors. Only their proportions count.
    pub semantic: f32,
    pub acoustic: f32,
    pub personal: f32,
    /// Each lane's say in the fusion; 0 closes it.
    pub graph_lane: f32,
    pub sound_lane: f32,
    pub lyrics_lane: f32,
    pub taste_lane: f32,
    /// The share of the personal anchor that comes from artists, tags and the profile, and not
    /// from the sound of what was liked.
    pub affinity: f32,
    /// How much of its prominence in every mood a track loses, in a request for one.
    pub hubs: f32,
    /// The share of candidates that the coarse cut keeps.
    pub keep: f32,
    /// The share of a list's places that go to tracks worth a try.
    pub exploration: f32,
    /// One less the lambda of MMR.
    pub diversity: f32,
    /// Tracks by one artist, unless they were asked for; 0 for any number.
    pub artist_cap: u32,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            semantic: 0.45,
            acoustic: 0.3,
            personal: 0.25,
            graph_lane: 1.0,
            sound_lane: 1.0,
            lyrics_lane: 1.0,
            taste_lane: 1.0,
            affinity: 0.5,
            hubs: 0.3,
            keep: 0.65,
            exploration: 0.15,
            diversity: 0.3,
            artist_cap: 2,
        }
    }
}

impl Tuning {
    /// Why these values cannot be used.
    pub fn check(&self) -> Result<(), String> {
        let anchors = [self.semantic, self.acoustic, self.personal];
        let lanes = [self.graph_lane, self.sound_lane, self.lyrics_lane, self.taste_lane];
        let shares = [self.affinity, self.hubs, self.keep, self.exploration, self.diversity];
        if !anchors.iter().chain(&lanes).chain(&shares).all(|weight| (0.0..=1.0).contains(weight)) {
            return Err("it must be from 0 to 1".into());
        }
        if anchors == [0.0; 3] || self.graph_lane + self.sound_lane == 0.0 {
            return Err("one anchor, and the graph or the sound lane, must stay above 0".into());
        }
        Ok(())
    }
}
