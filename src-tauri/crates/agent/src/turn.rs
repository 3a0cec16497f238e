//! From a request to its answer, as a stream of events. Dropping the future cancels it.

use segue_domain::{
    Answer, Command, EntityKind, Intent, Itinerary, JourneyRequest, Locale, Missing, Outline, Plan,
    Stance, Statement, TurnEvent, Wish,
};
use segue_language::{Context, refinements, title};

use crate::{
    PHRASES, Selection,
    journey::{self, JourneyError, Navigator, Result},
};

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
}

impl Turn<'_> {
    pub async fn answer(&self, text: &str, context: Context) -> Result<Outcome> {
        let (reader, words) = (self.navigator.selector.reader.clone(), text.to_owned());
        let ((plan, fault), statements) = tokio::task::spawn_blocking(move || {
            let request = crate::statements::as_request(&reader, &words);
            (reader.plan(&request, &context), reader.statements(&words))
        })
        .await?;
        let notices = fault.iter().map(ToString::to_string).collect();
        Ok(Outcome { statements, ..self.serve(text, plan, notices).await? })
    }

    /// Answers a plan, whoever made it. `text` is needed only for a journey's story.
    pub async fn serve(
        &self,
        text: &str,
        mut plan: Plan,
        mut notices: Vec<String>,
    ) -> Result<Outcome> {
        plan.graph = Some(self.navigator.selector.graph.backend().into());
        plan.remembered = self.navigator.selector.remembered(&plan);
        (self.emit)(TurnEvent::Plan { plan: Box::new(plan.clone()) });
        let say = |id| Answer { reply: PHRASES.say(plan.locale, id, &[]), ..Answer::default() };
        let mut itinerary = None;
        let mut answer = match plan.intent {
            Intent::GeneralChat if plan.confidence > 0.0 => say("chat"),
            Intent::GeneralChat => say("not-understood"),
            Intent::WebSearch | Intent::AcquireMusic | Intent::Control => Answer::default(),
            _ if plan.confidence == 0.0 => say("points-at-nothing"),
            Intent::Information => self.navigator.selector.inform(&plan).await?,
            Intent::Journey => self.journey(text, &plan, &mut itinerary).await?,
            _ => self.search(&plan).await?,
        };
        // Neo4j may have failed on the way.
        plan.graph = Some(self.navigator.selector.graph.backend().into());
        notices.extend(self.navigator.selector.lapse_notice(plan.locale));
        notices.extend(plan.missing.iter().map(|missing| absent(missing, plan.locale)));
        answer.notices.splice(..0, notices);
        if !answer.tracks.is_empty() {
            (self.emit)(TurnEvent::Tracks { tracks: answer.tracks.clone() });
            answer.suggestions.extend(refinements(&plan));
        }
        (self.emit)(TurnEvent::Text { text: answer.reply.clone() });
        answer
            .notices
            .iter()
            .for_each(|text| (self.emit)(TurnEvent::Notice { text: text.clone() }));
        let answer = Answer { intent: plan.intent, plan, ..answer };
        Ok(Outcome { answer, itinerary, ..Outcome::default() })
    }

    async fn search(&self, plan: &Plan) -> Result<Answer> {
        let is_size = |wish: &Wish| matches!(wish, Wish::Count { .. } | Wish::Duration { .. });
        let asked: Vec<_> = plan.parts.iter().filter(|part| !is_size(&part.wish)).collect();
        // With its only wish absent, any list would be random tracks passed off as an answer.
        if let Some(missing) =
            plan.missing.first().filter(|_| asked.iter().all(|part| part.stance == Stance::Avoid))
        {
            return Ok(Answer {
                reply: PHRASES.say(
                    plan.locale,
                    "only-absent",
                    &[("name", missing.name.as_str().into())],
                ),
                ..Answer::default()
            });
        }
        let Selection { tracks, notices, suggestions } =
            self.navigator.selector.select(plan, self.seed, self.limit).await?;
        let seconds: f64 = tracks.iter().filter_map(|ranked| ranked.track.duration_s).sum();
        let fills = [
            ("n", tracks.len().into()),
            ("minutes", (seconds / 60.0).round().max(1.0).into()),
            ("what", listed(asked.iter().map(|part| part.label.as_str()), plan.locale).into()),
        ];
        let reply = match (&tracks[..], &asked[..]) {
            ([], _) => "found-nothing",
            (_, []) => "found-for-you",
            _ => "found",
        };
        Ok(Answer {
            reply: PHRASES.say(plan.locale, reply, &fills),
            title: if tracks.is_empty() { String::new() } else { title(plan) },
            tracks,
            notices,
            suggestions,
            ..Answer::default()
        })
    }

    async fn journey(
        &self,
        text: &str,
        plan: &Plan,
        made: &mut Option<Itinerary>,
    ) -> Result<Answer> {
        let outline = Outline::Story { text: text.into() };
        let request =
            JourneyRequest { outline, minutes: None, seed: self.seed as u32, locale: plan.locale };
        let itinerary = match self.navigator.make(&request).await {
            Err(JourneyError::Refused(reply)) => return Ok(Answer { reply, ..Answer::default() }),
            itinerary => made.insert(itinerary?).clone(),
        };
        let ids: Vec<_> = itinerary.steps().map(|step| step.track).collect();
        let mut answer = journey::answer(
            itinerary,
            self.navigator.library.tracks(self.navigator.profile, &ids).await?,
        );
        answer.tracks.truncate(self.limit.unwrap_or(usize::MAX));
        // The plan reports these.
        answer
            .notices
            .retain(|notice| plan.missing.iter().all(|missing| !notice.contains(&missing.name)));
        Ok(answer)
    }
}

fn absent(Missing { kind, name, .. }: &Missing, locale: Locale) -> String {
    let id = match kind {
        EntityKind::Artist => "absent-artist",
        EntityKind::Album => "absent-album",
        EntityKind::Title | EntityKind::Work => "absent-title",
    };
    PHRASES.say(locale, id, &[("name", name.as_str().into())])
}

pub(crate) fn listed<'a>(items: impl IntoIterator<Item = &'a str>, locale: Locale) -> String {
    Vec::from_iter(items).join(if locale == Locale::Zh { "、" } else { ", " })
}
