//! Crossfades, and what they do to a journey's length.
//!
//! A journey has two lengths: its tracks' durations added up, and the mix, which is shorter by
//! the skipped silence and the crossfades. Both must be within the tolerance. So crossfades get
//! a budget that keeps the two close, and the search aims the point between them at the request.

use segue_domain::{Step, length_tolerance_s};

use super::{Course, Pool, Slot, Transition};

const USUAL_CROSSFADE_S: f64 = 6.0;

/// The lengths of some tracks, added up.
#[derive(Debug, Default, Clone, Copy)]
pub(super) struct Tally {
    pub tracks: usize,
    pub full_s: f64,
    pub play_s: f64,
}

impl Tally {
    /// The seconds that all the crossfades of a journey may take together.
    pub fn overlap_s(self, length_s: f64) -> f64 {
        let tolerance = length_tolerance_s(length_s);
        let budget = (0.8 * tolerance - (self.full_s - self.play_s)).max(0.3 * tolerance);
        let each = USUAL_CROSSFADE_S.min(0.1 * self.play_s / self.tracks.max(1) as f64);
        budget.min(each * self.tracks.saturating_sub(1) as f64)
    }
}

/// A step for each slot of a journey of `length_s`. Smoother joins get longer crossfades.
pub fn mix(pool: &Pool, slots: &[Slot], length_s: f64) -> Vec<Step> {
    let pieces: Vec<_> = slots.iter().map(|slot| pool.piece(slot.piece)).collect();
    let tally = Tally {
        tracks: pieces.len(),
        full_s: pieces.iter().map(|piece| piece.duration_s).sum(),
        play_s: pieces.iter().map(|piece| piece.play_s()).sum(),
    };
    let shares: Vec<f64> = pieces
        .windows(2)
        .map(|join| f64::from(1.25 - Transition::between(join[0], join[1]).cost()))
        .collect();
    let share_s = tally.overlap_s(length_s) / shares.iter().sum::<f64>();
    let crossfades = pieces.windows(2).zip(&shares).map(|(join, share)| {
        // A third, so that a short track's fade in and fade out never meet.
        (share * share_s).min(join[0].play_s().min(join[1].play_s()) / 3.0)
    });
    let to_ms = |seconds: f64| (seconds * 1000.0).floor() / 1000.0;
    (slots.iter().zip(&pieces))
        .zip(std::iter::once(0.0).chain(crossfades))
        .map(|((slot, piece), crossfade_s)| Step {
            track: piece.id,
            pinned: slot.pinned,
            skip_s: piece.audible.map_or(0.0, |audible| audible.start_s),
            play_s: piece.play_s(),
            crossfade_s: to_ms(crossfade_s),
        })
        .collect()
}

/// Whether both lengths of the whole, and of each stage with a stated time, are within tolerance.
pub fn keeps_time(pool: &Pool, course: &Course, slots: &[Slot]) -> bool {
    let steps = mix(pool, slots, course.length_s());
    let holds = |stage: Option<usize>, wanted_s: f64| {
        let own =
            slots.iter().zip(&steps).filter(|(slot, _)| stage.is_none_or(|s| slot.stage == s));
        let full_s: f64 = own.clone().map(|(slot, _)| pool.piece(slot.piece).duration_s).sum();
        let mixed_s: f64 = own.map(|(_, step)| step.play_s - step.crossfade_s).sum();
        (full_s - wanted_s).abs().max((mixed_s - wanted_s).abs()) <= length_tolerance_s(wanted_s)
    };
    let mut timed = course.stages.iter().enumerate().filter(|(_, time)| time.timed);
    holds(None, course.length_s()) && timed.all(|(stage, time)| holds(Some(stage), time.seconds))
}
