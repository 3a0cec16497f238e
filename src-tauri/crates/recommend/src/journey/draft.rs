//! A sequence that can be changed, priced and changed back in time that does not grow with it.

use std::ops::Range;

use super::{
    Slot,
    cost::{Costs, SAME_ARTIST},
    mix::Tally,
};

pub(super) struct Draft<'a> {
    costs: &'a Costs<'a>,
    /// Each slot with its start. A change leaves later starts stale until [`Draft::retime`].
    placed: Vec<(Slot, f64)>,
    tallies: Vec<Tally>,
    uses: Vec<u8>,
    /// Since the last [`Draft::keep`]: where each change landed, and how many slots it pushed out.
    journal: Vec<(Range<usize>, usize)>,
    pushed_out: Vec<(Slot, f64)>,
}

impl<'a> Draft<'a> {
    pub fn new(costs: &'a Costs<'a>, slots: &[Slot]) -> Self {
        let mut draft = Self {
            costs,
            placed: Vec::new(),
            tallies: vec![Tally::default(); costs.course.stages.len()],
            uses: vec![0; costs.pool.entries().len()],
            journal: Vec::new(),
            pushed_out: Vec::new(),
        };
        draft.splice(0..0, slots);
        draft.keep();
        draft
    }

    pub fn slots(&self) -> Vec<Slot> {
        self.placed.iter().map(|&(slot, _)| slot).collect()
    }

    pub fn slot(&self, index: usize) -> Slot {
        self.placed[index].0
    }

    pub fn len(&self) -> usize {
        self.placed.len()
    }

    pub fn holds(&self, piece: usize) -> bool {
        self.uses[piece] > 0
    }

    /// The places that may change.
    pub fn free(&self) -> Range<usize> {
        let course = self.costs.course;
        course.fixed_start..self.len().saturating_sub(usize::from(course.fixed_end))
    }

    pub fn places_of(&self, stage: usize) -> Range<usize> {
        let start = self.tallies[..stage].iter().map(|tally| tally.tracks).sum();
        start..start + self.tallies[stage].tracks
    }

    /// Puts `with` in place of `range`, and gives the change in the cost of tracks and joins.
    pub fn splice(&mut self, range: Range<usize>, with: &[Slot]) -> f32 {
        let before = self.cost_around(range.clone());
        let landed = range.start..range.start + with.len();
        self.journal.push((landed.clone(), range.len()));
        self.count(range.clone(), false);
        self.pushed_out.extend(self.placed.splice(range, with.iter().map(|&slot| (slot, 0.0))));
        self.count(landed.clone(), true);
        self.time(landed.clone());
        self.cost_around(landed) - before
    }

    pub fn keep(&mut self) {
        self.journal.clear();
        self.pushed_out.clear();
    }

    pub fn undo(&mut self) {
        while let Some((landed, pushed)) = self.journal.pop() {
            let restored = landed.start..landed.start + pushed;
            self.count(landed.clone(), false);
            self.placed.splice(landed, self.pushed_out.drain(self.pushed_out.len() - pushed..));
            self.count(restored, true);
        }
    }

    pub fn retime(&mut self) {
        self.time(0..self.len());
    }

    pub fn length_cost(&self) -> f32 {
        self.costs.lengths(&self.tallies)
    }

    pub fn whole_cost(&self) -> f32 {
        self.cost_around(0..self.len()) + self.length_cost()
    }

    fn time(&mut self, range: Range<usize>) {
        for index in range {
            let before = index.checked_sub(1).map(|before| self.placed[before]);
            self.placed[index].1 = before.map_or(0.0, |(slot, start_s)| {
                start_s + self.costs.pool.piece(slot.piece).play_s()
            });
        }
    }

    fn count(&mut self, range: Range<usize>, adding: bool) {
        let (step, sign) = if adding { (1, 1.0) } else { (-1, -1.0) };
        for (slot, _) in &self.placed[range] {
            let (piece, tally) = (self.costs.pool.piece(slot.piece), &mut self.tallies[slot.stage]);
            self.uses[slot.piece] = self.uses[slot.piece].saturating_add_signed(step);
            tally.tracks = tally.tracks.saturating_add_signed(step.into());
            tally.full_s += sign * piece.duration_s;
            tally.play_s += sign * piece.play_s();
        }
    }

    /// The tracks in `range`, and every link that touches or spans it.
    fn cost_around(&self, range: Range<usize>) -> f32 {
        let reach = SAME_ARTIST.len();
        let mut cost = 0.0;
        for to in range.start..self.len().min(range.end + reach) {
            let (slot, start_s) = self.placed[to];
            if to < range.end {
                cost += self.costs.track(slot, start_s);
            }
            for from in to.saturating_sub(reach)..to.min(range.end) {
                cost += self.costs.link(self.placed[from].0.piece, slot.piece, to - from);
            }
        }
        cost
    }
}
