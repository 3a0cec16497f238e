//! Changes to a journey. The rest re-fits around each.

use segue_domain::{Itinerary, JourneyEdit, TrackId};
use segue_recommend::journey::{Slot, best_substitute};

use super::{Navigator, Result, fitting::Fitting, refusal, shortfalls};

impl Navigator {
    /// What comes up to the track that is `playing` stays as it is, unless the edit names it.
    pub async fn edit(
        &self,
        mut itinerary: Itinerary,
        edit: JourneyEdit,
        playing: Option<TrackId>,
        seed: u64,
    ) -> Result<Itinerary> {
        let change = match edit {
            JourneyEdit::Rename { title } => {
                return Ok(Itinerary { title: title.trim().into(), ..itinerary });
            }
            JourneyEdit::Pin { track, pinned } => return pin(itinerary, track, pinned),
            JourneyEdit::Swap { track, with } => Change::Swap(track, with),
            JourneyEdit::Remove { track } => Change::Remove(track),
            JourneyEdit::Redo { stage } => Change::Redo(stage as usize),
        };
        if let Change::Swap(_, Some(with)) = change {
            itinerary.declined.retain(|&declined| declined != with);
        }
        let mut fitting = Fitting::gather(self, &itinerary).await?;
        fitting.course.fixed_start =
            playing.and_then(|id| fitting.place_of(id)).map_or(0, |at| at + 1);
        match change {
            Change::Swap(track, with) => {
                self.swap(&mut fitting, &mut itinerary, track, with, seed).await?
            }
            Change::Remove(track) => {
                stage_of(&itinerary, track)?;
                fitting.decline(&mut itinerary, track);
                fitting.rearrange(seed).await?;
            }
            Change::Redo(stage) => {
                fitting.clear_stage(&itinerary, stage)?;
                fitting.rearrange(seed).await?;
            }
        }
        fitting.write_to(&mut itinerary)?;
        itinerary.shortfalls = shortfalls::describe(&itinerary, &fitting.ran_out);
        Ok(itinerary)
    }

    async fn swap(
        &self,
        fitting: &mut Fitting<'_>,
        itinerary: &mut Itinerary,
        track: TrackId,
        with: Option<TrackId>,
        seed: u64,
    ) -> Result<()> {
        let (stage, locale) = (stage_of(itinerary, track)?, itinerary.locale);
        let piece = match (with, fitting.place_of(track)) {
            (Some(with), _) => fitting.admit(stage, self.heard(with, locale).await?.1),
            (None, Some(place)) => {
                let best = best_substitute(fitting.pool(), &fitting.course, &fitting.slots, place);
                let name = [("stage", itinerary.stages[stage].name.as_str().into())];
                best.ok_or_else(|| refusal(locale, "no-substitute", &name))?
            }
            // It can no longer play, and the re-fit fills its gap.
            (None, None) => return fitting.rearrange(seed).await,
        };
        let newcomer = fitting.pool().piece(piece).id;
        if newcomer != track {
            fitting.take_out(newcomer);
            let stage_end = fitting.slots.partition_point(|slot| slot.stage <= stage);
            let place = fitting.place_of(track).unwrap_or(stage_end);
            // Pinned at least for now, or the re-fit might drop it again.
            fitting.slots.insert(place, Slot { piece, stage, pinned: true });
            fitting.course.fixed_start += usize::from(place < fitting.course.fixed_start);
            fitting.decline(itinerary, track);
            fitting.rearrange(seed).await?;
        }
        let was_pinned = itinerary.steps().any(|step| step.track == track && step.pinned);
        for slot in fitting.slots.iter_mut().filter(|slot| slot.piece == piece) {
            slot.pinned = with.is_some() || was_pinned;
        }
        Ok(())
    }
}

/// The edits that choose tracks.
#[derive(Clone, Copy)]
enum Change {
    Swap(TrackId, Option<TrackId>),
    Remove(TrackId),
    Redo(usize),
}

fn pin(mut itinerary: Itinerary, track: TrackId, pinned: bool) -> Result<Itinerary> {
    let stage = stage_of(&itinerary, track)?;
    for step in itinerary.stages[stage].steps.iter_mut().filter(|step| step.track == track) {
        step.pinned = pinned;
    }
    Ok(itinerary)
}

fn stage_of(itinerary: &Itinerary, track: TrackId) -> Result<usize> {
    let mut stages = itinerary.stages.iter();
    let stage = stages.position(|stage| stage.steps.iter().any(|step| step.track == track));
    stage.ok_or_else(|| refusal(itinerary.locale, "not-in-journey", &[]))
}

impl Fitting<'_> {
    fn place_of(&self, track: TrackId) -> Option<usize> {
        self.slots.iter().position(|slot| self.pool().piece(slot.piece).id == track)
    }

    fn take_out(&mut self, track: TrackId) {
        if let Some(place) = self.place_of(track) {
            self.slots.remove(place);
            self.course.fixed_start -= usize::from(place < self.course.fixed_start);
        }
    }

    fn decline(&mut self, itinerary: &mut Itinerary, track: TrackId) {
        self.take_out(track);
        self.pool_mut().withdraw(track);
        itinerary.declined.push(track);
    }

    /// Its tracks come back only where the library has no others.
    fn clear_stage(&mut self, itinerary: &Itinerary, stage: usize) -> Result<()> {
        if stage >= itinerary.stages.len() {
            return Err(refusal(
                itinerary.locale,
                "no-such-stage",
                &[("number", (stage + 1).into())],
            ));
        }
        // A stage that has played is redone for the next time, so nothing after it is fixed.
        let stage_end = self.slots.partition_point(|slot| slot.stage <= stage);
        if stage_end < self.course.fixed_start {
            self.course.fixed_start = 0;
        }
        let free = self.slots[self.course.fixed_start..].iter();
        let leaving: Vec<_> =
            free.filter(|slot| slot.stage == stage && !slot.pinned).copied().collect();
        for slot in &leaving {
            self.pool_mut().tire(slot.piece);
        }
        self.slots.retain(|slot| !leaving.contains(slot));
        Ok(())
    }
}
