//! A plan's words: its chips, its question, and ways to refine it.

use std::sync::LazyLock;

use segue_domain::{
    Bounds, Facet, Locale, Part, Phrasebook, Question, Stance, Suggestion, Wish, phrasebook,
};

use super::linking::Doubt;
use crate::{
    Names, Vocabulary, chips,
    names::{Group, Kind},
};

pub(crate) static PHRASES: LazyLock<Phrasebook> = phrasebook!("plan");

const MOST_OPTIONS: usize = 4;
/// More days than anyone has kept a history.
const EVER: u32 = 10_000;

/// A chip's text. A name, a blend of sounds or a composer's tracks keep the words in `part.label`.
pub fn label(part: &Part, locale: Locale) -> String {
    let say = |id, name, value: &str| PHRASES.say(locale, id, &[(name, value.into())]);
    let plain = |id| PHRASES.say(locale, id, &[]);
    let is_avoided = part.stance == Stance::Avoid;
    let what = match &part.wish {
        Wish::Concept { id, .. } => {
            Vocabulary::builtin().get(id).map_or(&*part.label, |known| known.name(locale)).into()
        }
        Wish::Artist { name, .. } => name.clone(),
        Wish::Title { name, .. } | Wish::Album { name, .. } | Wish::Work { name, .. } => {
            say("quoted", "name", name)
        }
        Wish::Like { name, .. } => say("like", "name", name),
        Wish::Lyrics { about } => say("about", "what", about),
        Wish::Vocals => plain("vocals"),
        Wish::Favourites => plain("favourites"),
        Wish::Year { bounds } => range("year", *bounds, 1.0, locale),
        Wish::Tempo { bounds } => range("tempo", *bounds, 1.0, locale),
        Wish::Energy { bounds } => range("energy", *bounds, 100.0, locale),
        Wish::Length { bounds } => range("length", *bounds, 1.0 / 60.0, locale),
        Wish::Count { tracks } => PHRASES.say(locale, "count", &[("n", (*tracks).into())]),
        Wish::Duration { minutes } => {
            PHRASES.say(locale, "minutes", &[("n", minutes.round().into())])
        }
        Wish::PlayedLately { days } if is_avoided => {
            return plain(if *days > EVER { "never-played" } else { "not-lately" });
        }
        Wish::PlayedLately { .. } => plain("played-lately"),
        Wish::Tracks { .. } if part.label.is_empty() => return plain("another"),
        Wish::Tracks { .. } | Wish::Sound { .. } => part.label.clone(),
        Wish::Added { period } => return chips::added(*period, part.stance, locale),
        Wish::Played { period } => return chips::played(*period, part.stance, locale),
        Wish::Plays { bounds } => chips::plays(*bounds, locale),
        Wish::Folder { name } => chips::named("folder", name, locale),
        Wish::Collection { name } => chips::named("collection", name, locale),
        Wish::Format { format } => chips::format(*format, locale),
        Wish::Key { key } => chips::key(*key, locale),
        Wish::Mode { mode } => chips::mode(*mode, locale),
        Wish::Order { by } => return chips::order(*by, locale),
    };
    match part.wish {
        _ if !is_avoided => what,
        Wish::Concept { .. } if !part.hard => say("less", "what", &what),
        Wish::Concept { facet: Facet::Mood, .. } => say("avoid-mood", "what", &what),
        Wish::Concept { .. } | Wish::Vocals | Wish::Favourites => say("avoid", "what", &what),
        _ => say("avoid-name", "what", &what),
    }
}

fn range(measure: &str, bounds: Bounds, scale: f32, locale: Locale) -> String {
    let shape = match (bounds.min, bounds.max) {
        (Some(min), Some(max)) if min == max && measure == "year" => "exact",
        (Some(_), Some(_)) => "between",
        (Some(_), None) => "min",
        (None, _) => "max",
    };
    let digits = if scale < 1.0 { 10.0 } else { 1.0 };
    let shown = |end: Option<f32>| {
        ((end.unwrap_or(0.0) * scale * digits).round() / digits).to_string().into()
    };
    PHRASES.say(
        locale,
        &format!("{measure}-{shape}"),
        &[("min", shown(bounds.min)), ("max", shown(bounds.max))],
    )
}

pub(super) fn question(doubt: &Doubt, names: &Names, locale: Locale) -> Question {
    let option = |group: &Group| {
        let artist = names.artist_of(group.tracks[0]).map(|artist| &*artist.name);
        let fills = [("name", (*group.name).into()), ("artist", artist.unwrap_or_default().into())];
        let kind = match group.kind {
            kind if kind.is_person() => {
                return Suggestion {
                    label: group.name.to_string(),
                    request: PHRASES.say(locale, "send-artist", &fills),
                    plan: None,
                };
            }
            Kind::Album(_) => "album",
            _ if artist.is_some() => "title",
            _ => "untitled",
        };
        let say = |side| PHRASES.say(locale, &format!("{side}-{kind}"), &fills);
        Suggestion { label: say("option"), request: say("send"), plan: None }
    };
    let (text, options) = match doubt {
        Doubt::Among(groups) => ("which", groups.iter().take(MOST_OPTIONS).map(option).collect()),
        Doubt::Name(group) => ("or-name", vec![option(group)]),
        Doubt::Sound(words) => {
            let say = |id| PHRASES.say(locale, id, &[("words", words.as_str().into())]);
            (
                "or-name",
                vec![Suggestion {
                    label: say("option-sound"),
                    request: say("send-sound"),
                    plan: None,
                }],
            )
        }
    };
    Question { text: PHRASES.say(locale, text, &[]), options }
}
