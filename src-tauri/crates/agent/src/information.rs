//! Answers a question about the library, the listener, an artist, an album or a track, from the
//! record alone.

mod subjects;
mod tallies;

use std::sync::LazyLock;

use segue_domain::{
    Action, Answer, Counted, Fill, Inquiry, Intent, Part, Phrasebook, Plan, Stance, Suggestion,
    Wish, phrasebook,
};

use crate::{
    SelectError, Selector,
    select::{Reach, is_name},
};

static PHRASES: LazyLock<Phrasebook> = phrasebook!("information");

type Result<T> = std::result::Result<T, SelectError>;

/// The most names that one sentence lists.
const MOST_NAMES: usize = 5;

impl Selector {
    /// A plan with no inquiry asks about whatever its parts name.
    pub(crate) async fn inform(&self, plan: &Plan) -> Result<Answer> {
        let inquiry = plan.inquiry.unwrap_or(Inquiry::About);
        let scope = scope(plan);
        let absent = plan.missing.first().filter(|_| !plan.parts.iter().any(is_name));
        let mut places = self.absent_places(plan).await?;
        let reply = match (inquiry, absent) {
            (Inquiry::Help, _) => say(plan, "help", &[]),
            (Inquiry::AboutListener, _) => self.about_listener(plan).await?,
            (Inquiry::NowPlaying, _) => self.now_playing(plan).await?,
            (Inquiry::Why, _) => self.why(plan).await?,
            (_, Some(missing)) => say(plan, "absent", &[("name", missing.name.as_str().into())]),
            _ if !places.is_empty() => places.remove(0),
            (Inquiry::About, _) => match self.about_subjects(plan).await? {
                Some(reply) => reply,
                None => self.tally(&scope, Inquiry::Count { of: Counted::Tracks }).await?,
            },
            _ => self.tally(&scope, inquiry).await?,
        };
        let offers_music = absent.is_none()
            && !matches!(
                inquiry,
                Inquiry::Help | Inquiry::AboutListener | Inquiry::NowPlaying | Inquiry::Why
            );
        let suggestions = match offers_music {
            true => self.offer_to_play(scope).await?.into_iter().collect(),
            false => Vec::new(),
        };
        Ok(Answer { reply, notices: places, suggestions, ..Answer::default() })
    }

    /// A button that plays what the question was about, if it was about less than everything.
    async fn offer_to_play(&self, scope: Plan) -> Result<Option<Suggestion>> {
        if scope.parts.is_empty() || self.admitted(&scope, Reach::Offered).await?.is_empty() {
            return Ok(None);
        }
        let text = say(&scope, "play", &[("what", tallies::labels(&scope).into())]);
        let plan =
            Plan { intent: Intent::GraphSearch, action: Action::Play, confidence: 1.0, ..scope };
        Ok(Some(Suggestion { label: text.clone(), request: text, plan: Some(Box::new(plan)) }))
    }
}

/// The tracks that a question is about. In a question, every part that can be tested is strict.
fn scope(plan: &Plan) -> Plan {
    let can_be_tested = |part: &&Part| {
        let is_vague = matches!(
            part.wish,
            Wish::Sound { .. } | Wish::Lyrics { .. } | Wish::Like { .. } | Wish::Order { .. }
        );
        !is_vague && !part.wish.is_size()
    };
    let parts =
        plan.parts.iter().filter(can_be_tested).map(|part| Part { hard: true, ..part.clone() });
    Plan { locale: plan.locale, parts: parts.collect(), ..Plan::default() }
}

fn wanted(plan: &Plan) -> impl DoubleEndedIterator<Item = &Part> {
    plan.parts.iter().filter(|part| part.stance == Stance::Want)
}

fn say(plan: &Plan, id: &str, fills: &[(&str, Fill<'_>)]) -> String {
    PHRASES.say(plan.locale, id, fills)
}

/// Chinese puts no space between sentences.
fn paragraph(plan: &Plan, sentences: &[String]) -> String {
    sentences.join(if plan.locale == segue_domain::Locale::Zh { "" } else { " " })
}
