//! The last stage: fills each place in turn, with variety, the artist cap, and room to explore.

use std::collections::HashMap;

use rand::Rng;
use rand_distr::Beta;
use segue_domain::{ArtistId, StageScore, dot};

use super::{Entrant, Ground, Pick, Ranker};

/// The cap never prefers a track that is this much less relevant than the one that it holds back.
const CAP_GIVES_WAY: f32 = 0.35;
/// Only tracks at least this relevant, as a share of the next best, are worth a try.
const WORTH_A_TRY: f32 = 0.7;
/// Beyond this many places, a list is left in the order of its scores.
const VARIED_PLACES: usize = 200;

struct Waiting<'a> {
    entrant: Entrant<'a>,
    /// Its greatest overlap with a track that has a place.
    overlap: f32,
    /// One draw of the chance that the listener will like it.
    draw: f32,
}

impl Ranker<'_> {
    pub(super) fn order(&self, pool: Vec<Entrant>, length: usize) -> Vec<Pick> {
        let wait = |entrant| Waiting { draw: self.draw(&entrant), overlap: 0.0, entrant };
        let mut waiting: Vec<_> = pool.into_iter().map(wait).collect();
        let (mut picks, mut placed) = (Vec::new(), HashMap::<ArtistId, u32>::new());
        while picks.len() < length {
            let explored = |places: usize| (places as f32 * self.tuning.exploration) as usize;
            let explores = explored(picks.len() + 1) > explored(picks.len());
            let Some(usual) = self.best(&waiting, &placed, |one| Some(self.marginal(one))) else {
                break;
            };
            let least = WORTH_A_TRY * waiting[usual].entrant.semantic;
            let draw = |one: &Waiting| (one.entrant.semantic >= least).then_some(one.draw);
            let at =
                explores.then(|| self.best(&waiting, &placed, draw)).flatten().unwrap_or(usual);
            let chosen = waiting.swap_remove(at);
            chosen
                .entrant
                .track
                .artists
                .iter()
                .for_each(|artist| *placed.entry(artist.id).or_default() += 1);
            if picks.len() < VARIED_PLACES {
                waiting.iter_mut().for_each(|one| {
                    one.overlap = one.overlap.max(self.overlap(&one.entrant, &chosen.entrant))
                });
            }
            picks.push(self.pick(&chosen, at != usual));
        }
        picks
    }

    /// The best by `merit` whose artist is under the cap; else the best, so that a library of few
    /// artists still fills a list.
    fn best(
        &self,
        waiting: &[Waiting],
        placed: &HashMap<ArtistId, u32>,
        merit: impl Fn(&Waiting) -> Option<f32>,
    ) -> Option<usize> {
        let best_of = |admits: &dyn Fn(&Entrant) -> bool| {
            let admitted = waiting.iter().enumerate().filter(|(_, one)| admits(&one.entrant));
            let merits = admitted.filter_map(|(at, one)| Some((at, merit(one)?)));
            merits.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(at, _)| at)
        };
        let best = best_of(&|_| true)?;
        let cap = self.tuning.artist_cap;
        let has_room = |entrant: &Entrant| {
            entrant
                .track
                .artists
                .iter()
                .all(|artist| placed.get(&artist.id).is_none_or(|count| *count < cap))
        };
        if cap == 0 || self.wanted.is_narrow || has_room(&waiting[best].entrant) {
            return Some(best);
        }
        let least = CAP_GIVES_WAY * waiting[best].entrant.semantic;
        best_of(&|entrant| has_room(entrant) && entrant.semantic >= least).or(Some(best))
    }

    fn marginal(&self, one: &Waiting) -> f32 {
        (1.0 - self.tuning.diversity) * one.entrant.score - self.tuning.diversity * one.overlap
    }

    /// Thompson sampling. Likes of the track and of its neighbours raise alpha; their skips, and
    /// its showings that came to nothing, raise beta.
    fn draw(&self, entrant: &Entrant) -> f32 {
        let mut tally = entrant.nearby;
        tally.add(self.taste.log.regard(entrant.track.id));
        let shown = self.taste.log.showings(entrant.track.id);
        Beta::new(1.0 + tally.liked, 1.0 + tally.disliked + shown)
            .map_or(0.5, |beta| self.dice(entrant.track.id, 1).sample(beta))
    }

    /// From 0 to 1. Tags that the request asked for are no fault to share.
    fn overlap(&self, a: &Entrant, b: &Entrant) -> f32 {
        let unasked = |entrant: &Entrant<'_>| -> Vec<_> {
            let tags = entrant
                .track
                .traits
                .iter()
                .filter(|one| !one.is_inferred())
                .map(|one| one.concept.clone());
            tags.filter(|id| !self.wanted.aspects.iter().any(|aspect| aspect.labels.contains(id)))
                .collect()
        };
        let (tags_a, tags_b) = (unasked(a), unasked(b));
        let shared = tags_a.iter().filter(|tag| tags_b.contains(tag)).count();
        let jaccard = shared as f32 / (tags_a.len() + tags_b.len() - shared).max(1) as f32;
        let same_album = a.track.album.is_some() && a.track.album == b.track.album;
        let cosine = a.timbre.as_ref().zip(b.timbre.as_ref()).map_or(0.0, |(a, b)| dot(a, b));
        0.15 * jaccard + 0.1 * f32::from(same_album) + (cosine - 0.8).max(0.0)
    }

    fn pick(&self, chosen: &Waiting, is_a_try: bool) -> Pick {
        let entrant = &chosen.entrant;
        let stages = [
            ("fusion", entrant.fusion),
            ("affinity", self.taste.affinity(entrant.track)),
            ("semantic", entrant.semantic),
            ("acoustic", entrant.acoustic),
            ("personal", entrant.personal),
            ("explore", chosen.draw),
            ("overlap", chosen.overlap),
        ];
        let mut grounds = self.grounds(entrant);
        grounds.extend(is_a_try.then_some(Ground::WorthATry));
        Pick {
            track: entrant.track.id,
            duration_s: entrant.track.duration_s,
            score: entrant.score,
            grounds,
            stages: stages.map(|(stage, score)| StageScore { stage: stage.into(), score }).into(),
        }
    }
}
