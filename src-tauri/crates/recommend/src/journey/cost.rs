//! What the search minimises. One unit is about one clash of keys.

use std::cell::Cell;

use rand::Rng;
use segue_domain::{CurvePoint, length_tolerance_s};

use super::{Course, MAX_STAGES, Piece, Pool, Slot, Transition, mix::Tally};

const FIT: f32 = 4.6;
const TASTE: f32 = 0.8;
const FATIGUE: f32 = 5.0;
/// Each track's luck under one seed: enough to choose among equals, too little to beat a fit.
const LUCK: f32 = 0.5;
const ENERGY: f32 = 0.7;
/// A miss in energy beyond this is heard as a wrong turn, and costs `STRAY` more for each unit.
const LEEWAY: f32 = 0.15;
const STRAY: f32 = 20.0;
const MOOD: f32 = 0.8;
const PLACE: f32 = 1.6;
const TRANSITION: f32 = 6.0;
/// Taken off every join. Otherwise each would count against a track, and long tracks would win.
const GOOD_TRANSITION: f32 = 0.2;
/// For one artist's tracks that are one, two and three places apart.
pub(super) const SAME_ARTIST: [f32; 3] = [4.0, 1.5, 0.6];
const EMPTY_STAGE: f32 = 25.0;
const OUT_OF_TOLERANCE: f32 = 60.0;
/// In a re-fit, for a track that stays and for a join that stays.
const KEPT_TRACK: f32 = 3.0;
const KEPT_JOIN: f32 = 2.0;

const CURVE_SAMPLES: usize = 1024;
const REMEMBERED_JOINS: usize = 1 << 18;

pub(super) struct Costs<'a> {
    pub pool: &'a Pool,
    pub course: &'a Course,
    length_s: f64,
    typical_s: f64,
    /// The part of a track's cost in each stage that does not depend on when it plays.
    standing: Vec<[f32; MAX_STAGES]>,
    kept_next: Vec<Option<usize>>,
    curve: Vec<CurvePoint>,
    /// The miss in energy that counts as large. A gentle curve must be followed closely to show.
    energy_scale: f32,
    joins: Vec<Cell<(usize, f32)>>,
}

impl<'a> Costs<'a> {
    /// `kept` is the sequence that a re-fit should stay close to.
    pub fn new(pool: &'a Pool, course: &'a Course, kept: &[Slot], rng: &mut impl Rng) -> Self {
        let typical_s = pool.typical_s();
        let standing = pool.entries().iter().map(|entry| {
            let own = reluctance(&entry.piece, typical_s) + LUCK * (rng.random::<f32>() - 0.5);
            let weight = (entry.piece.duration_s / typical_s) as f32;
            entry.fits.map(|fit| weight * (own + FIT * (1.0 - fit.unwrap_or(0.0))))
        });
        let mut standing: Vec<_> = standing.collect();
        let mut kept_next = vec![None; standing.len()];
        for (index, slot) in kept.iter().enumerate() {
            standing[slot.piece][slot.stage] -= KEPT_TRACK;
            kept_next[slot.piece] = kept.get(index + 1).map(|next| next.piece);
        }
        let times = (0..CURVE_SAMPLES).map(|i| (i as f32 + 0.5) / CURVE_SAMPLES as f32);
        let curve: Vec<_> = times.map(|at| course.curve.at(at)).collect();
        let mean = curve.iter().map(|point| point.energy).sum::<f32>() / CURVE_SAMPLES as f32;
        let squares: f32 = curve.iter().map(|point| (point.energy - mean).powi(2)).sum();
        Self {
            pool,
            course,
            length_s: course.length_s(),
            typical_s,
            energy_scale: (squares / CURVE_SAMPLES as f32).sqrt().clamp(0.06, 0.18),
            joins: vec![
                Cell::new((usize::MAX, 0.0));
                standing.len().pow(2).clamp(1, REMEMBERED_JOINS)
            ],
            standing,
            kept_next,
            curve,
        }
    }

    /// Of a track in its stage, starting `start_s` into the journey. It is weighed by the track's
    /// length, so that an hour of music costs the same however it is cut up.
    pub fn track(&self, slot: Slot, start_s: f64) -> f32 {
        let entry = &self.pool.entries()[slot.piece];
        let piece = &entry.piece;
        let at = (start_s + piece.play_s() / 2.0) / self.length_s;
        let aim = self.curve[((at * CURVE_SAMPLES as f64) as usize).min(CURVE_SAMPLES - 1)];
        let off = (piece.descriptors.energy - aim.energy).abs();
        let miss = ENERGY * huber(off / self.energy_scale)
            + STRAY * (off - LEEWAY).max(0.0)
            + aim.mood.map_or(0.0, |mood| MOOD * huber((piece.valence - mood) / 0.4))
            + entry.place.map_or(0.0, |place| PLACE * huber((place - aim.at) / 0.2));
        self.standing[slot.piece][slot.stage] + miss * (piece.duration_s / self.typical_s) as f32
    }

    /// Of playing `to` when `from` was `distance` places earlier.
    pub fn link(&self, from: usize, to: usize, distance: usize) -> f32 {
        let crowded = self.pool.piece(from).shares_artist(self.pool.piece(to));
        let crowding = if crowded { SAME_ARTIST[distance - 1] } else { 0.0 };
        if distance == 1 { crowding + self.join(from, to) } else { crowding }
    }

    fn join(&self, from: usize, to: usize) -> f32 {
        let pair = from * self.standing.len() + to;
        let remembered = &self.joins[pair % self.joins.len()];
        if remembered.get().0 != pair {
            let cost = Transition::between(self.pool.piece(from), self.pool.piece(to)).cost();
            let loyalty = if self.kept_next[from] == Some(to) { KEPT_JOIN } else { 0.0 };
            remembered.set((pair, TRANSITION * (cost - GOOD_TRANSITION) - loyalty));
        }
        remembered.get().1
    }

    /// Of the journey's length and each stage's, given the stages' tallies.
    pub fn lengths(&self, stages: &[Tally]) -> f32 {
        let whole = stages.iter().fold(Tally::default(), |sum, stage| Tally {
            tracks: sum.tracks + stage.tracks,
            full_s: sum.full_s + stage.full_s,
            play_s: sum.play_s + stage.play_s,
        });
        let crossfade_s =
            whole.overlap_s(self.length_s) / whole.tracks.saturating_sub(1).max(1) as f64;
        let mixed_s = |tally: Tally, joins: usize| tally.play_s - crossfade_s * joins as f64;
        let by_stage = stages.iter().zip(&self.course.stages).map(|(&tally, time)| {
            let empty = if tally.tracks == 0 && time.seconds > 0.0 { EMPTY_STAGE } else { 0.0 };
            let off = if time.timed {
                0.5 * held_to(time.seconds, tally.full_s, mixed_s(tally, tally.tracks))
            } else {
                0.6 * ((tally.full_s - time.seconds) / self.typical_s).powi(2) as f32
            };
            empty + off
        });
        let joins = whole.tracks.saturating_sub(1);
        by_stage.sum::<f32>() + held_to(self.length_s, whole.full_s, mixed_s(whole, joins))
    }
}

/// What speaks against a track in any stage. Jingles and epics make a journey lurch.
fn reluctance(piece: &Piece, typical_s: f64) -> f32 {
    let odd_length = ((piece.duration_s / typical_s).log2().abs() as f32 - 1.0).max(0.0);
    // A short track's costs are weighed down with its length, which must not make it a bargain.
    let per_weight = (typical_s / piece.duration_s.max(1.0)).max(1.0) as f32;
    let silence = (1.0 - piece.play_s() / piece.duration_s.max(1.0)) as f32;
    FATIGUE * piece.fatigue + TASTE * (0.5 - piece.taste) + 1.5 * odd_length * per_weight + silence
}

/// Draws the point between the two lengths to `wanted_s`, and walls both into the tolerance.
fn held_to(wanted_s: f64, full_s: f64, mixed_s: f64) -> f32 {
    let tolerance = length_tolerance_s(wanted_s);
    let centre = ((full_s + mixed_s) / 2.0 - wanted_s) / (0.25 * tolerance);
    let worst = (full_s - wanted_s).abs().max((mixed_s - wanted_s).abs());
    huber(centre as f32) + if worst > 0.97 * tolerance { OUT_OF_TOLERANCE } else { 0.0 }
}

/// A square near 0 and a straight line beyond 1, so that no single miss outweighs all else.
fn huber(miss: f32) -> f32 {
    if miss.abs() <= 1.0 { miss * miss } else { 2.0 * miss.abs() - 1.0 }
}
