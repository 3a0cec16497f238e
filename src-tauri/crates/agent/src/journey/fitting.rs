//! A journey on the bench: its pool of tracks, and the sequence so far.

use std::{collections::HashMap, sync::Arc};

use futures::future::try_join_all;
use segue_domain::{Audible, Curve, Itinerary, Outline, Plan, Step, TrackId};
use segue_recommend::journey::{
    self, Course, Piece, Pool, Slot, StageTime, allot, route_curve, story_curve,
};

use super::{Navigator, Result, like, refusal};

/// For each stage, at the least. Choice is what makes smooth joins.
const OFFERS: usize = 300;
const OFFERS_A_SLOT: f64 = 3.0;
/// For a track that is in the journey already, where no better fit is known.
const HELD_FIT: f32 = 0.5;
/// Each re-fit may bring in tracks whose silence is still unknown.
const MOST_REFITS: usize = 4;
const READERS: usize = 8;

pub struct Fitting<'a> {
    navigator: &'a Navigator,
    /// Shared only while a search runs.
    pool: Arc<Pool>,
    wanted: Vec<StageTime>,
    /// A route's stops, each with its time.
    stops: Vec<(usize, f32)>,
    pub course: Course,
    pub slots: Vec<Slot>,
    pub ran_out: Vec<bool>,
}

impl<'a> Fitting<'a> {
    /// Its slots are the itinerary's steps that can still play, or else a route's stops.
    pub async fn gather(navigator: &'a Navigator, itinerary: &Itinerary) -> Result<Self> {
        let time = |stage: &segue_domain::Stage| StageTime {
            seconds: stage.planned_s,
            timed: stage.timed,
        };
        let curve = itinerary.curve.clone();
        let mut fitting = Self {
            navigator,
            pool: Arc::default(),
            wanted: itinerary.stages.iter().map(time).collect(),
            stops: Vec::new(),
            course: Course { stages: Vec::new(), curve, fixed_start: 0, fixed_end: false },
            slots: Vec::new(),
            ran_out: Vec::new(),
        };
        // Held tracks go in first, so that a copy of one never takes its place.
        let held: Vec<TrackId> = itinerary.steps().map(|step| step.track).collect();
        let held = navigator.library.tracks(navigator.profile, &held).await?;
        let disliked =
            Vec::from_iter(held.iter().filter(|track| track.disliked).map(|track| track.id));
        fitting.hold_steps(itinerary, &disliked).await?;
        fitting.hold_stops(itinerary).await?;
        fitting.offer_plans(itinerary).await?;
        let stops = fitting.stops.clone();
        fitting.pool_mut().lay_along(&stops);
        for &track in itinerary.declined.iter().chain(&disliked) {
            fitting.pool_mut().withdraw(track);
        }
        fitting.allot();
        Ok(fitting)
    }

    pub fn pool(&self) -> &Pool {
        &self.pool
    }

    pub fn pool_mut(&mut self) -> &mut Pool {
        Arc::make_mut(&mut self.pool)
    }

    /// Lets `stage` play a track whatever its plan says, and without the rest after a play.
    pub fn admit(&mut self, stage: usize, piece: Piece) -> usize {
        self.pool_mut().offer(stage, Piece { fatigue: 0.0, ..piece }, HELD_FIT)
    }

    async fn hold_steps(&mut self, itinerary: &Itinerary, disliked: &[TrackId]) -> Result<()> {
        let ids: Vec<TrackId> = itinerary.steps().map(|step| step.track).collect();
        let pieces = self.navigator.selector.pieces(&ids).await?.into_iter();
        let mut pieces: HashMap<_, _> = pieces.map(|piece| (piece.id, piece)).collect();
        for (stage, held) in itinerary.stages.iter().enumerate() {
            for step in held.steps.iter().filter(|step| !disliked.contains(&step.track)) {
                let Some(piece) = pieces.remove(&step.track) else { continue };
                let audible = Audible { start_s: step.skip_s, end_s: step.skip_s + step.play_s };
                let piece = self.admit(stage, Piece { audible: Some(audible), ..piece });
                // Two steps may since have turned out to be one recording.
                if self.slots.iter().all(|slot| slot.piece != piece) {
                    self.slots.push(Slot { piece, stage, pinned: step.pinned });
                }
            }
        }
        Ok(())
    }

    async fn hold_stops(&mut self, itinerary: &Itinerary) -> Result<()> {
        let Outline::Route { stops } = &itinerary.outline else { return Ok(()) };
        let is_new = itinerary.steps().next().is_none();
        for piece in self.navigator.selector.pieces(stops).await? {
            let stage = stops.iter().position(|&stop| stop == piece.id).unwrap_or(0);
            let piece = self.admit(stage, piece);
            self.stops.push((piece, stage as f32 / (stops.len() - 1) as f32));
            if is_new {
                self.slots.push(Slot { piece, stage, pinned: true });
            }
        }
        Ok(())
    }

    async fn offer_plans(&mut self, itinerary: &Itinerary) -> Result<()> {
        let mut plans: Vec<(Plan, Vec<usize>)> = Vec::new();
        for (index, stage) in itinerary.stages.iter().enumerate() {
            match plans.iter_mut().find(|(plan, _)| *plan == stage.plan) {
                Some((_, stages)) => stages.push(index),
                None => plans.push((stage.plan.clone(), vec![index])),
            }
        }
        // What lies between two far-apart stops is among the nearest of neither.
        if let Outline::Route { stops } = &itinerary.outline {
            let legs = stops.windows(2).enumerate();
            plans.extend(
                legs.map(|(n, leg)| (like(itinerary.locale, leg.into(), ""), vec![n, n + 1])),
            );
        }
        let navigator = self.navigator;
        let offers = plans.iter().map(|(plan, _)| offers(navigator, plan, itinerary));
        for ((_, stages), offers) in plans.iter().zip(try_join_all(offers).await?) {
            for (piece, fit) in offers {
                for &stage in stages {
                    self.pool_mut().offer(stage, piece.clone(), fit);
                }
            }
        }
        Ok(())
    }

    fn allot(&mut self) {
        let allotment = allot(&self.pool, &self.wanted, &self.slots);
        (self.course.stages, self.ran_out) = (allotment.stages, allotment.ran_out);
    }

    pub fn plan_curve(&mut self, itinerary: &Itinerary, heights: &[Option<f32>]) -> Curve {
        self.course.curve = match &itinerary.outline {
            Outline::Story { .. } | Outline::Stages { .. } => {
                story_curve(&self.pool, &self.course.stages, heights)
            }
            Outline::Curve { curve } => curve.clone(),
            Outline::Route { .. } => route_curve(&self.pool, &self.stops),
        };
        self.course.curve.clone()
    }

    /// Chooses a whole sequence around the slots.
    pub async fn arrange(&mut self, seed: u64) -> Result<()> {
        self.settle(journey::arrange, seed).await
    }

    /// Changes the sequence as little as will make it whole again.
    pub async fn rearrange(&mut self, seed: u64) -> Result<()> {
        self.allot();
        self.settle(journey::rearrange, seed).await
    }

    /// Silence is measured only in the tracks that were chosen, and then made up for.
    async fn settle(
        &mut self,
        mut search: fn(&Pool, &Course, &[Slot], u64) -> Vec<Slot>,
        seed: u64,
    ) -> Result<()> {
        self.fix_ends();
        for _ in 0..=MOST_REFITS {
            let (pool, course, slots) =
                (self.pool.clone(), self.course.clone(), self.slots.clone());
            let searching = move || search(&pool, &course, &slots, seed);
            self.slots = tokio::task::spawn_blocking(searching).await?;
            if !self.measure_silence().await?
                || journey::keeps_time(&self.pool, &self.course, &self.slots)
            {
                break;
            }
            search = journey::rearrange;
        }
        Ok(())
    }

    /// A route starts and ends on its pinned tracks.
    fn fix_ends(&mut self) {
        let is_held = |slot: Option<&Slot>, stage| {
            !self.stops.is_empty() && slot.is_some_and(|slot| slot.pinned && slot.stage == stage)
        };
        let first = usize::from(is_held(self.slots.first(), 0));
        self.course.fixed_start = self.course.fixed_start.max(first);
        self.course.fixed_end = is_held(self.slots.last(), self.wanted.len() - 1);
    }

    /// Whether any track was still to be measured. One that cannot be read is taken whole.
    async fn measure_silence(&mut self) -> Result<bool> {
        let pieces = self.slots.iter().map(|slot| (slot.piece, self.pool.piece(slot.piece)));
        let unknown = pieces.filter(|(_, piece)| piece.audible.is_none());
        let unknown: HashMap<_, _> = unknown.map(|(index, piece)| (piece.id, index)).collect();
        let ids: Vec<TrackId> = unknown.keys().copied().collect();
        let playables = self.navigator.library.playables(&ids).await?;
        let trim = self.navigator.trim;
        let readers = playables.chunks(playables.len().div_ceil(READERS).max(1)).map(|share| {
            let share = share.to_vec();
            let read = share.into_iter().map(move |p| (p.track, p.span, trim(&p.path, p.span)));
            tokio::task::spawn_blocking(|| read.collect::<Vec<_>>())
        });
        for (track, whole, trimmed) in try_join_all(readers).await?.concat() {
            let (index, trimmed) = (unknown[&track], trimmed.unwrap_or(whole));
            let end_s = trimmed.end_s.map(|end_s| end_s - whole.start_s);
            let end_s = end_s.unwrap_or(self.pool.piece(index).duration_s);
            let audible = Audible { start_s: trimmed.start_s - whole.start_s, end_s };
            self.pool_mut().set_audible(index, audible);
        }
        Ok(!ids.is_empty())
    }

    pub fn write_to(&self, itinerary: &mut Itinerary) -> Result<()> {
        if self.slots.is_empty() {
            return Err(refusal(itinerary.locale, "nothing-fits", &[]));
        }
        let steps: Vec<Step> = journey::mix(&self.pool, &self.slots, self.course.length_s());
        for (index, stage) in itinerary.stages.iter_mut().enumerate() {
            let own = self.slots.iter().zip(&steps).filter(|(slot, _)| slot.stage == index);
            stage.steps = own.map(|(_, &step)| step).collect();
        }
        Ok(())
    }
}

/// Enough for the whole journey, since its stages may all want the same tracks.
async fn offers(
    navigator: &Navigator,
    plan: &Plan,
    itinerary: &Itinerary,
) -> Result<Vec<(Piece, f32)>> {
    let seed = itinerary.seed.into();
    let mut offers = navigator.selector.offers(plan, seed, OFFERS).await?;
    let offered_s: f64 = offers.iter().map(|(piece, _)| piece.duration_s).sum();
    let lacking = OFFERS_A_SLOT * itinerary.requested_s / offered_s.max(1.0);
    if offers.len() == OFFERS && lacking > 1.0 {
        let limit = (lacking * OFFERS as f64) as usize;
        offers = navigator.selector.offers(plan, seed, limit).await?;
    }
    Ok(offers)
}
