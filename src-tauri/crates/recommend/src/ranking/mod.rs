//! From the lanes' candidates to a list. docs/ranking.md walks through the stages.

mod grounds;
mod lanes;
mod order;

use std::collections::HashSet;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use segue_domain::{Candidate, Descriptors, Hit, StageScore, TrackId, dot};

use self::lanes::ON_TOPIC;
pub use self::{grounds::Ground, lanes::Lane};
use crate::{
    Hearing, Taste, Tuning, Wanted,
    hearing::{sum, unit},
    journey::Piece,
    taste::Tally,
};

/// Relevance this far below the best counts as none, in standard deviations.
const REACH: f32 = 2.5;
/// A track less relevant than this is no better an answer than an average one.
const FLOOR: f32 = 0.0;
/// Anything shorter is a jingle or a skit, and comes after real tracks.
const SHORTEST_S: f64 = 15.0;
const A_SNIPPET: f32 = 1.5;
const FEWEST_KEPT: usize = 10;
/// The acoustic anchor is the sound of this many best matches.
const ANCHORS: usize = 8;
/// A lyric's cosine to the subject, in standard deviations.
const LYRICS: f32 = 9.0;
/// Enough to shuffle equals, so that another seed gives another list.
const LUCK: f32 = 0.03;

/// One request's ranking. The same inputs and seed always give the same list.
pub struct Ranker<'a> {
    pub wanted: &'a Wanted,
    pub hearing: &'a Hearing,
    pub taste: &'a Taste,
    pub tuning: Tuning,
    pub seed: u64,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Pick {
    pub track: TrackId,
    pub duration_s: Option<f64>,
    pub score: f32,
    pub grounds: Vec<Ground>,
    pub stages: Vec<StageScore>,
}

impl Pick {
    /// For a track that went through none of the stages.
    pub fn plain(track: &Candidate, score: f32) -> Self {
        Self {
            track: track.id,
            duration_s: track.duration_s,
            score,
            grounds: Vec::new(),
            stages: Vec::new(),
        }
    }
}

/// A candidate on its way through the stages.
struct Entrant<'a> {
    track: &'a Candidate,
    timbre: Option<Vec<f32>>,
    lyrics: Option<f32>,
    fusion: f32,
    relevance: f32,
    nearby: Tally,
    semantic: f32,
    acoustic: f32,
    personal: f32,
    score: f32,
}

impl Ranker<'_> {
    /// At most `length` tracks, best first. `hits` answer `lanes`, and `tracks` are what they name.
    pub fn rank(
        &self,
        lanes: &[Lane],
        hits: &[Vec<Hit>],
        tracks: &[Candidate],
        length: usize,
    ) -> Vec<Pick> {
        let mut pool = self.enter(lanes, hits, tracks);
        self.cut(&mut pool, length);
        self.anchor(&mut pool);
        self.order(pool, length)
    }

    /// For a journey or the DJ: the best `count` analysed tracks, each with its fit from 0 to 1.
    pub fn offer(
        &self,
        lanes: &[Lane],
        hits: &[Vec<Hit>],
        tracks: &[Candidate],
        count: usize,
    ) -> Vec<(Piece, f32)> {
        let pool = self.enter(lanes, hits, tracks);
        let piece =
            |entrant: &Entrant| self.taste.piece(entrant.track, self.hearing, self.tuning.affinity);
        pool.iter()
            .filter_map(|entrant| Some((piece(entrant)?, entrant.semantic)))
            .take(count)
            .collect()
    }

    /// The relevant tracks, each recording and song once, the most relevant first.
    fn enter<'t>(
        &self,
        lanes: &[Lane],
        hits: &[Vec<Hit>],
        tracks: &'t [Candidate],
    ) -> Vec<Entrant<'t>> {
        let fused = lanes::fuse(lanes, hits);
        let entrant = |track: &'t Candidate| {
            let (recalled, timbre) = (fused.get(&track.id)?, self.hearing.timbre(track));
            let sung = recalled.lyrics.map_or(0.0, |cosine| 1.0 + LYRICS * (cosine - ON_TOPIC));
            Some(Entrant {
                relevance: self.wanted.relevance(track, timbre.as_deref()) + sung,
                lyrics: recalled.lyrics,
                fusion: recalled.fusion,
                nearby: Tally::default(),
                semantic: 0.0,
                acoustic: 0.5,
                personal: 0.5,
                score: 0.0,
                track,
                timbre,
            })
        };
        let mut pool: Vec<_> = tracks.iter().filter_map(entrant).collect();
        let is_silent = |track: &Candidate| {
            track.descriptors.is_some_and(|heard| heard == Descriptors::default())
        };
        pool.retain(|entrant| {
            self.wanted.is_factual || entrant.relevance > FLOOR && !is_silent(entrant.track)
        });
        for entrant in &mut pool {
            entrant.relevance -=
                self.tuning.hubs * self.wanted.hub_excess(entrant.track, self.hearing);
        }
        for entrant in pool
            .iter_mut()
            .filter(|entrant| entrant.track.duration_s.is_some_and(|s| s < SHORTEST_S))
        {
            entrant.relevance -= A_SNIPPET;
        }
        let best = pool.iter().map(|entrant| entrant.relevance).fold(f32::MIN, f32::max);
        for entrant in &mut pool {
            // Never quite zero, so that the order holds beyond the reach too.
            entrant.semantic = ((entrant.relevance - best) / REACH).exp2().powi(2);
        }
        let merit = |entrant: &Entrant| entrant.semantic + 0.15 * entrant.fusion;
        pool.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        let (mut recordings, mut songs) = (HashSet::new(), HashSet::new());
        pool.retain(|Entrant { track, .. }| {
            recordings.insert(track.recording) && track.song.is_none_or(|song| songs.insert(song))
        });
        pool
    }

    /// By relevance and fusion, never by taste alone. Where all are equally relevant, as all of one
    /// artist's tracks are, there is nothing to cut by.
    fn cut(&self, pool: &mut Vec<Entrant>, length: usize) {
        let kept = ((pool.len() as f32 * self.tuning.keep) as usize).max(FEWEST_KEPT).max(length);
        if let Some(last) = pool.get(kept - 1).map(|entrant| entrant.semantic) {
            let equals = pool[kept..].iter().take_while(|entrant| entrant.semantic == last).count();
            pool.truncate(kept + equals);
        }
    }

    /// Each track has its own, so that one more candidate leaves the others' luck alone.
    fn dice(&self, track: TrackId, throw: u32) -> ChaCha8Rng {
        let mut dice = ChaCha8Rng::seed_from_u64(self.seed);
        dice.set_stream(u64::from(track.0) << 32 | u64::from(throw));
        dice
    }

    fn anchor(&self, pool: &mut [Entrant]) {
        let best = pool
            .iter()
            .take(ANCHORS)
            .filter_map(|entrant| Some((entrant.timbre.as_deref()?, entrant.semantic)));
        // With nothing asked of the sound, or with alternatives, there is no one sound to be near.
        let anchor = self
            .wanted
            .direction()
            .or_else(|| (self.wanted.gauges().len() == 1).then(|| unit(sum(best))));
        let Tuning { semantic, acoustic, personal, affinity, .. } = self.tuning;
        for entrant in pool {
            if let Some(timbre) = &entrant.timbre {
                entrant.nearby = self.taste.nearby(timbre);
                entrant.acoustic =
                    anchor.as_ref().map_or(0.5, |anchor| (1.0 + dot(anchor, timbre)) / 2.0);
            }
            entrant.personal = self.taste.personal(entrant.track, entrant.nearby, affinity);
            let weighed = semantic * entrant.semantic
                + acoustic * entrant.acoustic
                + personal * entrant.personal;
            let luck = self.dice(entrant.track.id, 0).random::<f32>() - 0.5;
            entrant.score = weighed / (semantic + acoustic + personal) + LUCK * luck;
        }
    }
}
