//! Shares a journey's time among its stages, as far as the library reaches.

use std::cmp::Reverse;

use super::{Pool, Slot, StageTime};

#[derive(Debug, Clone, PartialEq)]
pub struct Allotment {
    pub stages: Vec<StageTime>,
    /// For each stage, whether its tracks ran out before its time did.
    pub ran_out: Vec<bool>,
}

/// A stage that runs out of tracks gives the rest of its time to those with no stated time.
pub fn allot(pool: &Pool, wanted: &[StageTime], held: &[Slot]) -> Allotment {
    let Deal { filled_s, dry, .. } = deal(pool, wanted, held);
    let stages = 0..wanted.len();
    let ran_out: Vec<bool> =
        stages.clone().map(|s| dry[s] && filled_s[s] < wanted[s].seconds).collect();
    if !ran_out.contains(&true) {
        return Allotment { stages: wanted.to_vec(), ran_out };
    }
    let stretches = |s: usize| !dry[s] && !wanted[s].timed;
    let own_s = |s: usize| if dry[s] { filled_s[s] } else { wanted[s].seconds };
    let spare_s: f64 = stages.clone().map(|s| wanted[s].seconds - own_s(s)).sum();
    let stretching_s: f64 = stages.clone().filter(|&s| stretches(s)).map(own_s).sum();
    let stages = stages.map(|s| StageTime {
        seconds: own_s(s) * if stretches(s) { 1.0 + spare_s / stretching_s } else { 1.0 },
        timed: wanted[s].timed && !ran_out[s],
    });
    Allotment { stages: stages.collect(), ran_out }
}

pub(super) struct Deal {
    pub slots: Vec<Slot>,
    filled_s: Vec<f64>,
    dry: Vec<bool>,
}

/// Adds tracks to `held`, one at a time to the stage that is furthest behind, until the time is
/// full. New tracks go at the end of their stage.
pub(super) fn deal(pool: &Pool, wanted: &[StageTime], held: &[Slot]) -> Deal {
    let mut taken = vec![false; pool.entries().len()];
    let mut filled_s = vec![0.0; wanted.len()];
    for slot in held {
        taken[slot.piece] = true;
        filled_s[slot.stage] += pool.piece(slot.piece).duration_s;
    }
    let mut offers: Vec<_> = (0..wanted.len()).map(|s| in_dealing_order(pool, s, wanted)).collect();
    let mut dry = vec![false; wanted.len()];
    let mut slots = held.to_vec();
    let length_s: f64 = wanted.iter().map(|stage| stage.seconds).sum();
    while filled_s.iter().sum::<f64>() < length_s {
        let progress = |s: usize| filled_s[s] / wanted[s].seconds.max(f64::MIN_POSITIVE);
        let open =
            (0..wanted.len()).filter(|&s| !dry[s] && (!wanted[s].timed || progress(s) < 1.0));
        let Some(stage) = open.min_by(|&a, &b| progress(a).total_cmp(&progress(b))) else { break };
        match offers[stage].find(|&piece| !taken[piece]) {
            Some(piece) => {
                taken[piece] = true;
                filled_s[stage] += pool.piece(piece).duration_s;
                slots.push(Slot { piece, stage, pinned: false });
            }
            None => dry[stage] = true,
        }
    }
    slots.sort_by_key(|slot| slot.stage);
    Deal { slots, filled_s, dry }
}

/// Best first, but leaving for last what a stage with less choice could use, and what is longer
/// than the whole journey.
fn in_dealing_order(pool: &Pool, stage: usize, wanted: &[StageTime]) -> std::vec::IntoIter<usize> {
    let choice: Vec<usize> = (0..wanted.len())
        .map(|s| pool.entries().iter().filter(|entry| entry.fits[s].is_some()).count())
        .collect();
    let length_s: f64 = wanted.iter().map(|stage| stage.seconds).sum();
    let mut offers = pool.offers(stage);
    offers.sort_by_key(|&piece| {
        let rivals = (0..wanted.len()).filter(|&s| pool.fit(piece, s).is_some());
        (pool.piece(piece).duration_s > length_s, Reverse(rivals.map(|s| choice[s]).min()))
    });
    offers.into_iter()
}
