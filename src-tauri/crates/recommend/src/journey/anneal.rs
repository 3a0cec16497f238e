//! The search: simulated annealing over which tracks play, and in what order.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Course, Pool, Slot, cost::Costs, draft::Draft, time::deal};

const MOVES_A_TRACK: usize = 2_000;
/// A short journey spends these on several fresh starts.
const FEWEST_MOVES: usize = 120_000;
const MOST_MOVES: usize = 1_500_000;
const HOT: f32 = 1.0;
const COLD: f32 = 0.02;
/// The weight of the lengths at the start, when tracks must be free to come and go. It ends at 1.
const LOOSE: f32 = 0.01;
/// The most neighbours that one move reorders.
const RUN: usize = 10;

/// The best sequence found that holds the slots of `held`. One seed always gives one sequence.
pub fn arrange(pool: &Pool, course: &Course, held: &[Slot], seed: u64) -> Vec<Slot> {
    search(pool, course, held, &[], seed)
}

/// Like [`arrange`], but keeps the tracks of `slots`, and their order, wherever it can.
pub fn rearrange(pool: &Pool, course: &Course, slots: &[Slot], seed: u64) -> Vec<Slot> {
    search(pool, course, slots, slots, seed)
}

/// The unused piece that does best in place of the slot at `index`.
pub fn best_substitute(
    pool: &Pool,
    course: &Course,
    slots: &[Slot],
    index: usize,
) -> Option<usize> {
    let costs = Costs::new(pool, course, &[], &mut ChaCha8Rng::seed_from_u64(0));
    let mut draft = Draft::new(&costs, slots);
    let mut offers = pool.offers(slots[index].stage);
    offers.retain(|&piece| !draft.holds(piece));
    let priced = offers.into_iter().map(|piece| {
        let change = draft.splice(index..index + 1, &[Slot { piece, ..slots[index] }]);
        // Lightly: the re-fit that follows can make up a length, but not a bad fit.
        let cost = change + 0.05 * draft.length_cost();
        draft.undo();
        (piece, cost)
    });
    priced.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(piece, _)| piece)
}

fn search(pool: &Pool, course: &Course, held: &[Slot], kept: &[Slot], seed: u64) -> Vec<Slot> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let costs = Costs::new(pool, course, kept, &mut rng);
    let start = first_draft(pool, course, held);
    let expected = start.len().max((course.length_s() / pool.typical_s()) as usize);
    let moves = (MOVES_A_TRACK * expected.max(8)).min(MOST_MOVES);
    let offers: Vec<_> = (0..course.stages.len()).map(|stage| pool.offers(stage)).collect();
    let runs = (0..FEWEST_MOVES.div_ceil(moves)).map(|_| {
        let draft = Draft::new(&costs, &start);
        Annealer { draft, pool, offers: &offers, rng: &mut rng }.cool(moves)
    });
    runs.min_by(|a, b| a.1.total_cmp(&b.1)).map_or_else(Vec::new, |(slots, _)| slots)
}

/// Fills the time around `held`, leaving the fixed start and end where they are.
fn first_draft(pool: &Pool, course: &Course, held: &[Slot]) -> Vec<Slot> {
    let fixed = &held[..course.fixed_start];
    let first_open = fixed.last().map_or(0, |slot| slot.stage);
    let last = held.last().filter(|_| course.fixed_end);
    let mut slots = deal(pool, &course.stages, held).slots;
    slots.retain(|slot| (slot.stage >= first_open || fixed.contains(slot)) && Some(slot) != last);
    slots.extend(last);
    slots
}

struct Annealer<'a> {
    draft: Draft<'a>,
    pool: &'a Pool,
    offers: &'a [Vec<usize>],
    rng: &'a mut ChaCha8Rng,
}

impl Annealer<'_> {
    /// The cheapest sequence seen on the way down, and its cost.
    fn cool(mut self, moves: usize) -> (Vec<Slot>, f32) {
        let mut best = (self.draft.slots(), self.draft.whole_cost());
        let sweep = self.draft.len().max(32);
        for done in (0..moves).step_by(sweep) {
            let progress = done as f32 / moves as f32;
            let heat = HOT * (COLD / HOT).powf(progress);
            let strictness = LOOSE.powf((1.0 - progress / 0.8).max(0.0));
            let mut length_cost = self.draft.length_cost();
            for _ in 0..sweep {
                length_cost = self.step(heat, strictness, length_cost);
            }
            self.draft.retime();
            let cost = self.draft.whole_cost();
            if cost < best.1 {
                best = (self.draft.slots(), cost);
            }
        }
        best
    }

    /// Tries one move, and gives the cost of the lengths after it.
    fn step(&mut self, heat: f32, strictness: f32, length_cost: f32) -> f32 {
        let Some(mut change) = self.any_move() else { return length_cost };
        // Two at once let one track's length make up for another's.
        if self.rng.random_ratio(1, 6) {
            change += self.any_move().unwrap_or(0.0);
        }
        let new_length_cost = self.draft.length_cost();
        change += strictness * (new_length_cost - length_cost);
        if change < -heat * self.rng.random::<f32>().ln() {
            self.draft.keep();
            new_length_cost
        } else {
            self.draft.undo();
            length_cost
        }
    }

    /// Makes a random move and gives its change in cost, or changes nothing and gives `None`.
    fn any_move(&mut self) -> Option<f32> {
        match self.rng.random_range(0..20) {
            0..9 => self.replace(),
            9..12 => self.exchange(),
            12..16 => self.reorder(),
            16 => self.move_boundary(),
            17 | 18 => self.insert(),
            _ => self.remove(),
        }
    }

    fn replace(&mut self) -> Option<f32> {
        let (index, slot) = self.loose_slot()?;
        let piece = self.unused_piece(slot.stage)?;
        Some(self.draft.splice(index..index + 1, &[Slot { piece, ..slot }]))
    }

    fn exchange(&mut self) -> Option<f32> {
        let ((i, a), (j, b)) = (self.loose_slot()?, self.loose_slot()?);
        self.pool.fit(a.piece, b.stage).and(self.pool.fit(b.piece, a.stage))?;
        let first = self.draft.splice(i..i + 1, &[Slot { stage: a.stage, ..b }]);
        Some(first + self.draft.splice(j..j + 1, &[Slot { stage: b.stage, ..a }]))
    }

    /// Reverses or rotates a run within one stage.
    fn reorder(&mut self) -> Option<f32> {
        let start = self.free_place()?;
        let first = self.draft.slot(start);
        let limit = self.draft.places_of(first.stage).end.min(self.draft.free().end);
        let end = limit.min(start + self.rng.random_range(2..=RUN));
        let mut buffer = [first; RUN];
        let run = buffer.get_mut(..end - start).filter(|run| run.len() > 1)?;
        for (offset, slot) in run.iter_mut().enumerate() {
            *slot = self.draft.slot(start + offset);
        }
        match self.rng.random_range(0..run.len()) {
            0 => run.reverse(),
            by => run.rotate_left(by),
        }
        Some(self.draft.splice(start..end, run))
    }

    /// Hands the first or the last track of a stage to the stage beside it.
    fn move_boundary(&mut self) -> Option<f32> {
        let later = self.rng.random_range(0..self.offers.len());
        let (earlier, boundary) = (later.checked_sub(1)?, self.draft.places_of(later).start);
        let (index, from, to) = match self.rng.random() {
            true => (boundary, later, earlier),
            false => (boundary.checked_sub(1)?, earlier, later),
        };
        let slot = self.draft.free().contains(&index).then(|| self.draft.slot(index))?;
        self.pool.fit(slot.piece, to).filter(|_| slot.stage == from && !slot.pinned)?;
        Some(self.draft.splice(index..index + 1, &[Slot { stage: to, ..slot }]))
    }

    fn insert(&mut self) -> Option<f32> {
        let stage = self.rng.random_range(0..self.offers.len());
        let (places, free) = (self.draft.places_of(stage), self.draft.free());
        let gaps = places.start.max(free.start)..=places.end.min(free.end);
        let index = (!gaps.is_empty()).then(|| self.rng.random_range(gaps))?;
        let piece = self.unused_piece(stage)?;
        Some(self.draft.splice(index..index, &[Slot { piece, stage, pinned: false }]))
    }

    fn remove(&mut self) -> Option<f32> {
        let (index, _) = self.loose_slot().filter(|_| self.draft.len() > 1)?;
        Some(self.draft.splice(index..index + 1, &[]))
    }

    fn free_place(&mut self) -> Option<usize> {
        let free = self.draft.free();
        (!free.is_empty()).then(|| self.rng.random_range(free))
    }

    fn loose_slot(&mut self) -> Option<(usize, Slot)> {
        let index = self.free_place()?;
        Some((index, self.draft.slot(index))).filter(|(_, slot)| !slot.pinned)
    }

    /// Drawn with a leaning to the better fits.
    fn unused_piece(&mut self, stage: usize) -> Option<usize> {
        let offers = &self.offers[stage];
        let rank = (self.rng.random::<f32>().powi(2) * offers.len() as f32) as usize;
        offers.get(rank).copied().filter(|&piece| !self.draft.holds(piece))
    }
}
