//! From a request to its answer, as a stream of events. Dropping the future cancels it.

mod course;
mod wording;

use segue_domain::{
    Answer, Command, Intent, Itinerary, JourneyRequest, Locale, Outline, Plan, RankedTrack,
    Statement, TurnEvent,
};
use segue_language::{Conversation, Decision, refinements, title};

pub use self::course::{Background, TurnServices, Words};
use crate::{
    PHRASES, Selection,
    journey::{self, JourneyError, Navigator, Result},
};

/// One request to one listener's library.
pub struct Turn<'a> {
    pub navigator: &'a Navigator,
    pub seed: u64,
    pub limit: Option<usize>,
    pub emit: &'a (dyn Fn(TurnEvent) + Sync),
}

/// The answer, and what it made that its caller may keep.
#[derive(Debug, Default)]
pub struct Outcome {
    pub answer: Answer,
    pub itinerary: Option<Itinerary>,
    /// What the caller is to carry out, in order, whatever the intent.
    pub commands: Vec<Command>,
    /// The lasting likes and dislikes that the message stated.
    pub statements: Vec<Statement>,
    /// The ids of the memories that a chat model was told, which its reply may repeat.
    pub told: Vec<String>,
    /// It holds tracks that the listener picked from an earlier list, which a new plan would lose.
    pub keeps_tracks: bool,
}

impl Turn<'_> {
    /// The offline answer to a message. Nothing is played or stored.
    pub async fn answer(&self, text: &str, conversation: &Conversation) -> Result<Outcome> {
        let reader = self.navigator.selector.reader.clone();
        let words = text.to_owned();
        let (reading, fault) = tokio::task::spawn_blocking(move || reader.read(&words)).await?;
        let decision = segue_language::apply(&reading, conversation);
        let notices = fault.iter().map(ToString::to_string).collect();
        self.serve(story(text), decision, notices).await
    }

    /// Answers a decision, whoever made it. `outline` is needed only for a journey.
    pub(crate) async fn serve(
        &self,
        outline: Outline,
        mut decision: Decision,
        mut notices: Vec<String>,
    ) -> Result<Outcome> {
        let selector = &self.navigator.selector;
        decision.plan.graph = Some(selector.graph.backend().into());
        decision.plan.remembered = selector.remembered(&decision.plan);
        let plan = &decision.plan;
        (self.emit)(TurnEvent::Plan { plan: Box::new(plan.clone()) });
        let mut itinerary = None;
        let mut answer = match plan.intent {
            Intent::GeneralChat => wording::without_music(&decision),
            Intent::WebSearch | Intent::AcquireMusic | Intent::Control => Answer::default(),
            Intent::Information if decision.points_at_nothing => wording::without_music(&decision),
            Intent::Information => selector.inform(plan).await?,
            Intent::Journey => self.journey(outline, plan, &mut itinerary).await?,
            _ => self.search(&decision).await?,
        };
        notices.extend(selector.lapse_notice(plan.locale));
        notices.extend(wording::reading_notices(&decision));
        answer.notices.splice(..0, notices);
        answer.intent = plan.intent;
        // Neo4j may have failed on the way.
        answer.plan = Plan { graph: Some(selector.graph.backend().into()), ..decision.plan };
        if !answer.tracks.is_empty() {
            (self.emit)(TurnEvent::Tracks { tracks: answer.tracks.clone() });
            answer.suggestions.extend(refinements(&answer));
        }
        (self.emit)(TurnEvent::Text { text: answer.reply.clone() });
        for text in &answer.notices {
            (self.emit)(TurnEvent::Notice { text: text.clone() });
        }
        Ok(Outcome {
            answer,
            itinerary,
            commands: decision.commands,
            statements: decision.statements,
            told: Vec::new(),
            keeps_tracks: !decision.kept.is_empty(),
        })
    }

    async fn search(&self, decision: &Decision) -> Result<Answer> {
        let plan = &decision.plan;
        let wants_music = plan.parts.iter().any(|part| part.is_wanted() && !part.wish.is_size());
        // With its only wish absent, any list would be random tracks passed off as an answer.
        if let Some(missing) = plan.missing.first().filter(|_| !wants_music) {
            return Ok(wording::only_absent(missing, plan.locale));
        }
        let mut tracks = self.still_welcome(&decision.kept).await?;
        let mut selection = Selection::default();
        if !decision.is_complete || tracks.is_empty() {
            selection = self.navigator.selector.select(plan, self.seed, self.limit).await?;
            let length = selection.tracks.len().max(tracks.len());
            let is_new =
                |found: &RankedTrack| tracks.iter().all(|it| it.track.id != found.track.id);
            let others = Vec::from_iter(selection.tracks.drain(..).filter(is_new));
            tracks.extend(others);
            tracks.truncate(length);
        }
        tracks.truncate(self.limit.unwrap_or(usize::MAX));
        Ok(Answer {
            reply: wording::list_reply(plan, &tracks),
            title: if tracks.is_empty() { String::new() } else { title(plan) },
            tracks,
            notices: selection.notices,
            suggestions: selection.suggestions,
            ..Answer::default()
        })
    }

    /// Tracks of an earlier list, without those that have gone or been disliked since.
    async fn still_welcome(&self, kept: &[RankedTrack]) -> Result<Vec<RankedTrack>> {
        let ids = Vec::from_iter(kept.iter().map(|ranked| ranked.track.id));
        let mut current = self.navigator.library.tracks(self.navigator.profile, &ids).await?;
        current.retain(|track| track.available && !track.disliked);
        let ranked = current.into_iter().filter_map(|track| {
            let before = kept.iter().find(|ranked| ranked.track.id == track.id)?;
            Some(RankedTrack { track, ..before.clone() })
        });
        Ok(ranked.collect())
    }

    async fn journey(
        &self,
        outline: Outline,
        plan: &Plan,
        made: &mut Option<Itinerary>,
    ) -> Result<Answer> {
        let request =
            JourneyRequest { outline, minutes: None, seed: self.seed as u32, locale: plan.locale };
        let itinerary = match self.navigator.make(&request).await {
            Err(JourneyError::Refused(reply)) => return Ok(Answer { reply, ..Answer::default() }),
            itinerary => made.insert(itinerary?).clone(),
        };
        let ids: Vec<_> = itinerary.steps().map(|step| step.track).collect();
        let tracks = self.navigator.library.tracks(self.navigator.profile, &ids).await?;
        let mut answer = journey::answer(itinerary, tracks);
        answer.tracks.truncate(self.limit.unwrap_or(usize::MAX));
        // The plan reports these.
        let is_reported = |notice: &str| plan.missing.iter().any(|it| notice.contains(&it.name));
        answer.notices.retain(|notice| !is_reported(notice));
        Ok(answer)
    }
}

pub(crate) fn story(text: &str) -> Outline {
    Outline::Story { text: text.into() }
}

/// What stands in a conversation for a plan that came with no words.
fn name_of(plan: &Plan) -> String {
    match plan.parts.is_empty() {
        true => PHRASES.say(plan.locale, "suggest-anything", &[]),
        false => plan.labels(),
    }
}

pub(crate) fn listed<'a>(items: impl IntoIterator<Item = &'a str>, locale: Locale) -> String {
    Vec::from_iter(items).join(if locale == Locale::Zh { "、" } else { ", " })
}
