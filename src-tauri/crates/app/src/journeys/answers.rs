//! Answers that made a journey, brought up to date with what has been done to it since.

use segue_domain::{Answer, JourneyId};
use segue_library::Turn;

use crate::{ErrorCode, Result, Segue, commands::PHRASES};

impl Segue {
    pub(crate) async fn with_current_journeys(&self, mut turns: Vec<Turn>) -> Result<Vec<Turn>> {
        for Turn { answer, .. } in &mut turns {
            if let Some(journey) = answer.journey {
                self.follow_journey(journey, answer).await?;
            }
        }
        Ok(turns)
    }

    async fn follow_journey(&self, journey: JourneyId, answer: &mut Answer) -> Result<()> {
        let itinerary = match self.itinerary(journey).await {
            Err(error) if error.code == ErrorCode::NotFound => {
                answer.journey = None;
                answer.notices.push(PHRASES.say(answer.plan.locale, "journey-deleted", &[]));
                return Ok(());
            }
            itinerary => itinerary?,
        };
        let ids: Vec<_> = itinerary.steps().map(|step| step.track).collect();
        let has_same_tracks = answer.tracks.iter().map(|ranked| &ranked.track.id).eq(&ids);
        answer.title.clone_from(&itinerary.title);
        let current = segue_agent::journey::answer(itinerary, self.tracks(&ids).await?);
        // A chat model's words hold for as long as the tracks that it spoke of do.
        if !(answer.markdown && has_same_tracks) {
            answer.reply = current.reply;
            answer.markdown = false;
        }
        if !has_same_tracks {
            answer.notices = current.notices;
        }
        answer.tracks = current.tracks;
        Ok(())
    }
}
