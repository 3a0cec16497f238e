//! What each lane asks of the graph, and the fusion of their answers.

use std::collections::BTreeMap;

use segue_domain::{Gauge, Hit, Query, TrackId};

use super::Ranker;
use crate::wanted::LIKENESS;

/// Of reciprocal rank fusion.
const K: f32 = 60.0;
const MOST_SOUND_LANES: usize = 4;
/// Centred vectors are about half as long as raw ones, which the graph holds.
const RAW: f32 = 2.0;
/// Lyrics further than this from the subject are not about it.
pub(super) const ON_TOPIC: f32 = 0.25;

#[derive(Debug, Clone)]
pub struct Lane {
    pub query: Query,
    weight: f32,
}

/// What the lanes made of one track.
#[derive(Debug, Default, Clone, Copy)]
pub(super) struct Recalled {
    pub fusion: f32,
    pub lyrics: Option<f32>,
}

impl Ranker<'_> {
    /// How many tracks each lane should bring for a list of `length`.
    pub fn depth(length: usize) -> usize {
        50 + 2 * length
    }

    pub fn lanes(&self) -> Vec<Lane> {
        let (wanted, tuning, seed) = (self.wanted, self.tuning, self.seed);
        let (graph, sound) = if wanted.is_factual { (1.7, 1.0) } else { (0.6, 1.7) };
        let scaled =
            |vector: Vec<f32>, by: f32| vector.iter().map(|value| value * by).collect::<Vec<_>>();
        let direction = wanted.direction().map(|direction| scaled(direction, RAW * LIKENESS));
        let mut gauges: Vec<_> =
            wanted.gauges().into_iter().take(MOST_SOUND_LANES).map(Some).collect();
        let first = gauges.first().cloned().flatten();
        let mut lanes = Vec::new();
        let mut open =
            |weight, query| lanes.extend((weight > 0.0).then_some(Lane { query, weight }));

        let links = wanted.links();
        if !links.is_empty() {
            open(graph * tuning.graph_lane, Query::Linked { links, gauge: first.clone(), seed });
        }
        if wanted.is_factual {
            // Also what has not been analysed, and something different every time.
            open(0.4, Query::Any { seed });
        }
        gauges.extend((gauges.is_empty() && direction.is_some()).then_some(None));
        for gauge in gauges {
            open(sound * tuning.sound_lane, Query::Sound { gauge, direction: direction.clone() });
        }
        if let Some(bearing) = &wanted.bearing {
            open(
                2.0 * bearing.weight * sound * tuning.sound_lane,
                Query::Extra { direction: bearing.direction.clone() },
            );
        }
        if let Some(meaning) = wanted.meaning.clone() {
            open(1.7 * tuning.lyrics_lane, Query::Lyrics { meaning });
        }

        // Taste lanes keep the request in sight, or they would bring only what is then cut.
        let (liked, stated) = (self.taste.direction(), self.taste.gauge());
        if liked.is_some() || stated.is_some() {
            let mut gauge = first.clone().unwrap_or_default();
            gauge.add(&stated.unwrap_or_default(), 0.7);
            let terms = direction
                .iter()
                .map(|v| (&v[..], 1.0))
                .chain(liked.iter().map(|v| (&v[..], RAW * 2.5)));
            let direction =
                Some(crate::hearing::sum(terms)).filter(|direction| !direction.is_empty());
            let gauge = Some(gauge).filter(|gauge: &Gauge| !gauge.weights.is_empty());
            open(tuning.taste_lane, Query::Sound { gauge, direction });
        }
        let links = self.taste.links();
        if !links.is_empty() {
            open(0.6 * tuning.taste_lane, Query::Linked { links, gauge: first, seed });
        }
        lanes
    }

    /// Every track that any lane brought.
    pub fn recalled(hits: &[Vec<Hit>]) -> Vec<TrackId> {
        let mut tracks: Vec<_> = hits.iter().flatten().map(|hit| hit.track).collect();
        tracks.sort_unstable();
        tracks.dedup();
        tracks
    }
}

/// Weighted reciprocal rank, scaled so that the first in every lane would have 1.
pub(super) fn fuse(lanes: &[Lane], hits: &[Vec<Hit>]) -> BTreeMap<TrackId, Recalled> {
    let total: f32 = lanes.iter().map(|lane| lane.weight).sum();
    let mut fused = BTreeMap::<_, Recalled>::new();
    for (lane, hits) in lanes.iter().zip(hits) {
        for (rank, hit) in hits.iter().enumerate() {
            let recalled = fused.entry(hit.track).or_default();
            recalled.fusion += lane.weight / total * K / (K + rank as f32);
            if matches!(lane.query, Query::Lyrics { .. }) {
                recalled.lyrics = Some(hit.score).filter(|cosine| *cosine > ON_TOPIC);
            }
        }
    }
    fused
}
