//! The offline reply's words, and the notices that say how a message was read.

use segue_domain::{
    Answer, EntityKind, Intent, Locale, Missing, Part, Plan, RankedTrack, Suggestion,
};
use segue_language::{Decision, label, sound_of};

use super::listed;
use crate::PHRASES;

/// The most words that a notice quotes as not understood.
const MOST_UNREAD: usize = 4;

/// The answer to a message that asks for no music, or for none that can be told.
pub(super) fn without_music(decision: &Decision) -> Answer {
    let plan = &decision.plan;
    let is_lost = plan.confidence == 0.0 && !decision.points_at_nothing;
    let phrase = match decision {
        Decision { points_at_nothing: true, .. } => "points-at-nothing",
        _ if is_lost => "not-understood",
        Decision { is_remark: true, .. } => "remark",
        Decision { follows_list: true, .. } => "chat-after-list",
        _ => "chat",
    };
    Answer {
        reply: PHRASES.say(plan.locale, phrase, &[]),
        suggestions: Vec::from_iter(is_lost.then(|| anything(plan.locale))),
        ..Answer::default()
    }
}

/// The answer to a request whose only wish is a name that the library lacks.
pub(super) fn only_absent(missing: &Missing, locale: Locale) -> Answer {
    Answer {
        reply: PHRASES.say(locale, "only-absent", &[("name", missing.name.as_str().into())]),
        suggestions: vec![nearest_to(missing, locale).unwrap_or_else(|| anything(locale))],
        ..Answer::default()
    }
}

/// Says how many tracks there are for what, and which of the plan's parts are guesses.
pub(super) fn list_reply(plan: &Plan, tracks: &[RankedTrack]) -> String {
    let locale = plan.locale;
    let asked = Vec::from_iter(plan.parts.iter().filter(|part| !part.wish.is_size()));
    let seconds: f64 = tracks.iter().filter_map(|ranked| ranked.track.duration_s).sum();
    let fills = [
        ("n", tracks.len().into()),
        ("minutes", (seconds / 60.0).round().max(1.0).into()),
        ("what", labels(&asked, locale).into()),
    ];
    let phrase = match (tracks, &asked[..]) {
        ([], _) => "found-nothing",
        (_, []) => "found-for-you",
        _ => "found",
    };
    let reply = PHRASES.say(locale, phrase, &fills);
    let guesses = Vec::from_iter(asked.into_iter().filter(|part| part.guessed));
    if guesses.is_empty() {
        return reply;
    }
    let fills = [("reply", reply.into()), ("what", labels(&guesses, locale).into())];
    PHRASES.say(locale, "with-guess", &fills)
}

/// Names all that the message said and the answer does not serve.
pub(super) fn reading_notices(decision: &Decision) -> Vec<String> {
    let plan = &decision.plan;
    let locale = plan.locale;
    let mut notices = Vec::from_iter(plan.missing.iter().map(|missing| absent(missing, locale)));
    if plan.intent == Intent::GeneralChat {
        return notices;
    }
    // A journey reports its own stages, and online sources get the words as they are.
    let is_read_elsewhere =
        matches!(plan.intent, Intent::Journey | Intent::WebSearch | Intent::AcquireMusic);
    if !plan.unread.is_empty() && !is_read_elsewhere {
        let quoted = plan.unread.iter().take(MOST_UNREAD).map(|words| format!("“{words}”"));
        let quoted = Vec::from_iter(quoted);
        let what = listed(quoted.iter().map(String::as_str), locale);
        notices.push(PHRASES.say(locale, "unread", &[("what", what.into())]));
    }
    if decision.lacks_model {
        notices.push(PHRASES.say(locale, "lacks-model", &[]));
    }
    if decision.points_at_nothing && plan.intent != Intent::Information {
        notices.push(PHRASES.say(locale, "points-at-nothing", &[]));
    }
    notices
}

/// A button for music like an absent artist's, if Segue knows them.
fn nearest_to(missing: &Missing, locale: Locale) -> Option<Suggestion> {
    let mut parts = sound_of(&missing.name);
    if parts.is_empty() || missing.kind != EntityKind::Artist {
        return None;
    }
    parts.iter_mut().for_each(|part| part.label = label(part, locale));
    let label = PHRASES.say(locale, "suggest-like", &[("name", missing.name.as_str().into())]);
    let plan =
        Plan { intent: Intent::HybridSearch, locale, parts, confidence: 1.0, ..Plan::default() };
    Some(Suggestion { request: label.clone(), label, plan: Some(Box::new(plan)) })
}

/// A button for a list that is left to the listener's taste.
fn anything(locale: Locale) -> Suggestion {
    let label = PHRASES.say(locale, "suggest-anything", &[]);
    let plan =
        Plan { intent: Intent::RecommendByFavorites, locale, confidence: 1.0, ..Plan::default() };
    Suggestion { request: label.clone(), label, plan: Some(Box::new(plan)) }
}

fn absent(Missing { kind, name, .. }: &Missing, locale: Locale) -> String {
    let id = match kind {
        EntityKind::Artist => "absent-artist",
        EntityKind::Album => "absent-album",
        EntityKind::Title | EntityKind::Work => "absent-title",
    };
    PHRASES.say(locale, id, &[("name", name.as_str().into())])
}

fn labels(parts: &[&Part], locale: Locale) -> String {
    listed(parts.iter().map(|part| part.label.as_str()), locale)
}
