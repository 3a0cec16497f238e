//! Hubs: tracks that stand out for nearly every mood, and so would come in answer to all of them.
//!
//! A very quiet drone is among the calmest, saddest, dreamiest and most tender tracks at once. Its
//! score for one feeling is lowered by how it scores for the feelings that it fits best, so that a
//! track which is sad and little else comes before it.

use segue_domain::{Facet, Gauge};

use crate::Hearing;

/// A track's prominence is its mean score for this many of the feelings that it fits best.
const BEST_FEELINGS: usize = 20;
/// Of sampled tracks that the usual prominence is taken from.
const MOST_SAMPLED: usize = 200;

pub(crate) struct Hubs {
    /// One for each mood and activity that is not a kind of another.
    feelings: Vec<Gauge>,
    usual: f32,
}

impl Hubs {
    pub fn new(hearing: &Hearing) -> Self {
        let broad = hearing.concepts.iter().filter(|concept| {
            matches!(concept.facet, Facet::Mood | Facet::Scenario) && concept.parent.is_none()
        });
        let feelings = broad.filter_map(|concept| hearing.gauge(&concept.sound)).collect();
        let mut hubs = Self { feelings, usual: 0.0 };
        let sample = hearing.census.sample.iter().take(MOST_SAMPLED);
        let heard = Vec::from_iter(sample.filter_map(|track| track.acoustics.as_ref()));
        let total: f32 = heard.iter().map(|track| hubs.prominence(&track.cues)).sum();
        hubs.usual = total / heard.len().max(1) as f32;
        hubs
    }

    /// How much more prominent a track is than usual, in standard deviations.
    pub fn excess(&self, cues: &[f32]) -> f32 {
        self.prominence(cues) - self.usual
    }

    fn prominence(&self, cues: &[f32]) -> f32 {
        let mut scores = Vec::from_iter(self.feelings.iter().map(|feeling| feeling.read(cues)));
        scores.sort_unstable_by(|a, b| b.total_cmp(a));
        scores.truncate(BEST_FEELINGS);
        scores.iter().sum::<f32>() / scores.len().max(1) as f32
    }
}
