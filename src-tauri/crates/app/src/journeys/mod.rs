//! Journeys: made, saved, edited and played.

mod answers;
mod export;

use segue_agent::journey::{JourneyError, Navigator, lay_out};
use segue_domain::{
    Itinerary, Journey, JourneyEdit, JourneyId, JourneyRequest, JourneySummary, TrackId,
};

use crate::{
    Error, Result, Segue, Undo,
    playback::{PlayState, Queued},
    undo::Step,
};

/// The stored state that names the journey last put in the queue.
const QUEUED_JOURNEY: &str = "journey.queued";

impl Segue {
    /// Builds a journey and saves it.
    pub async fn make_journey(&self, request: &JourneyRequest) -> Result<Journey> {
        let navigator = self.navigator().await?;
        let itinerary = navigator.make(request).await?;
        let id = self.library().add_journey(navigator.profile, &itinerary).await?;
        self.lay_out(id, itinerary).await
    }

    /// The one last made, edited or played comes first.
    pub async fn journeys(&self) -> Result<Vec<JourneySummary>> {
        Ok(self.library().journeys(self.profile()).await?)
    }

    pub async fn journey(&self, id: JourneyId) -> Result<Journey> {
        self.lay_out(id, self.itinerary(id).await?).await
    }

    pub async fn delete_journey(&self, id: JourneyId) -> Result<Undo> {
        // Another profile's journey is not found.
        self.itinerary(id).await?;
        Ok(self.library().delete_journey(id).await?.into())
    }

    /// If the journey is in the queue, the queue follows, and the music goes on.
    pub async fn edit_journey(&self, id: JourneyId, edit: JourneyEdit) -> Result<(Journey, Undo)> {
        let before = self.itinerary(id).await?;
        let playing = self.reached_in(id).await?;
        let editing = self.navigator().await?;
        let after = editing.edit(before.clone(), edit, playing, rand::random()).await?;
        self.replace_itinerary(id, &before, &after).await?;
        let journey = self.lay_out(id, after.clone()).await?;
        Ok((journey, Step::JourneyEdit { id, before: before.into(), after: after.into() }.into()))
    }

    /// Refuses if the journey has changed since it was `after`.
    pub(crate) async fn reverse_journey_edit(
        &self,
        id: JourneyId,
        before: &Itinerary,
        after: &Itinerary,
    ) -> Result<()> {
        if self.itinerary(id).await? != *after {
            return Err(Error::invalid("the journey has been edited again since"));
        }
        self.replace_itinerary(id, after, before).await
    }

    /// Replaces the queue, and starts at the track `from` or else at the beginning. Other tracks
    /// that are disliked or resting are passed over.
    pub async fn play_journey(&self, id: JourneyId, from: Option<TrackId>) -> Result<()> {
        let itinerary = self.itinerary(id).await?;
        let unwelcome = self.unwelcome().await?;
        let to_play =
            itinerary.clone().without(|track| Some(track) != from && unwelcome.contains(&track));
        if to_play.steps().next().is_none() {
            return Err(Error::invalid("every track of this journey is disliked or resting"));
        }
        let start = to_play.steps().position(|step| Some(step.track) == from);
        self.library().set_state(QUEUED_JOURNEY, &id).await?;
        self.player().set_shuffle(false);
        self.replace_queue(queued(&to_play).collect(), start.unwrap_or(0)).await?;
        Ok(self.library().replace_journey(id, &itinerary).await?)
    }

    /// The journey that the queue holds, if any.
    pub async fn playing_journey(&self) -> Result<Option<JourneyId>> {
        let holds_one = self
            .player()
            .with_queue(|queue| queue.entries().iter().any(|entry| entry.item.cut.is_some()));
        Ok(self.library().state(QUEUED_JOURNEY).await?.filter(|_| holds_one))
    }

    pub(crate) async fn navigator(&self) -> Result<Navigator> {
        Ok(Navigator {
            library: self.library().clone(),
            profile: self.profile(),
            selector: self.selector().await?,
            trim: |path, span| segue_media::audio::audible_span(path, span).ok(),
        })
    }

    async fn itinerary(&self, id: JourneyId) -> Result<Itinerary> {
        Ok(self.library().journey(self.profile(), id).await?)
    }

    async fn replace_itinerary(
        &self,
        id: JourneyId,
        old: &Itinerary,
        new: &Itinerary,
    ) -> Result<()> {
        self.library().replace_journey(id, new).await?;
        let Some(reached) = self.reached_in(id).await? else { return Ok(()) };
        if !queued(old).eq(queued(new)) {
            let unwelcome = self.unwelcome().await?;
            let is_left_out = |track| track != reached && unwelcome.contains(&track);
            self.requeue(
                &old.clone().without(is_left_out),
                &new.clone().without(is_left_out),
                reached,
            );
        }
        Ok(())
    }

    async fn lay_out(&self, id: JourneyId, itinerary: Itinerary) -> Result<Journey> {
        let ids: Vec<_> = itinerary.steps().map(|step| step.track).collect();
        Ok(lay_out(id, itinerary, self.tracks(&ids).await?))
    }

    /// While the journey is under way, its track that is playing or that played last.
    async fn reached_in(&self, id: JourneyId) -> Result<Option<TrackId>> {
        let has_ended = self.player().status().state == PlayState::Stopped;
        if has_ended || self.playing_journey().await? != Some(id) {
            return Ok(None);
        }
        Ok(self.player().with_queue(|queue| {
            let so_far = &queue.entries()[..queue.entries().len() - queue.upcoming().len()];
            so_far.iter().rfind(|entry| entry.item.cut.is_some())?.item.track()
        }))
    }

    /// Swaps the journey's waiting entries for the edited ones. What the listener queued stays.
    fn requeue(&self, before: &Itinerary, after: &Itinerary, reached: TrackId) {
        let place =
            |itinerary: &Itinerary| itinerary.steps().position(|step| step.track == reached);
        let next = place(after).map(|place| place + 1).or(place(before)).unwrap_or(0);
        let stale: Vec<_> = self.player().with_queue(|queue| {
            let gone = queue
                .current()
                .filter(|entry| entry.item.track() == Some(reached) && place(after).is_none());
            let entries = queue.upcoming().iter().chain(gone);
            entries.filter(|entry| entry.item.cut.is_some()).map(|entry| entry.id).collect()
        });
        self.player().insert_next(queued(after).skip(next).collect());
        self.player().remove(&stale);
    }
}

fn queued(itinerary: &Itinerary) -> impl Iterator<Item = Queued> {
    itinerary.steps().map(|&step| step.into())
}

impl From<JourneyError> for Error {
    fn from(error: JourneyError) -> Self {
        match error {
            JourneyError::Refused(why) => Self::invalid(why),
            JourneyError::Library(cause) => cause.into(),
            JourneyError::Select(cause) => cause.into(),
            JourneyError::Crashed(cause) => cause.into(),
        }
    }
}
