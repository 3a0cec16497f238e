//! What the words that the vocabulary lacks add to a request.

use segue_domain::{Facet, Locale, Part, SoundProfile, Stance, Wish};

use super::{
    grammar::Role,
    labels::PHRASES,
    marks::Sentence,
    wishes::{Wishes, inferred, said},
};
use crate::{Impression, Vocabulary, situations::blend, text::Gap};

/// One concept with this share is taken by name, so that tags and probes count for it too.
const CLEARLY: f32 = 0.6;
/// Beside what was said outright, an impression must be at least this near.
const BESIDE_WORDS: f32 = 0.45;
/// With this many unknown words for each known one, the request is a story, and a word such as
/// "work" in it is only its setting.
const STORY_FROM: usize = 2;
const IN_A_STORY: f32 = 0.4;

/// The request less what it rules out, its names, and the words that only ask for music.
pub fn heard_text(sentence: &Sentence, wishes: &Wishes) -> Option<String> {
    // 想 and 放 only ask, until they begin 想起 and 放空.
    let role_at = |at: usize| {
        let is_joined = sentence.tokens[at].is_han()
            && sentence.is_bare(at + 1)
            && sentence.mark_at(at).is_some_and(|mark| mark.span.len() == 1);
        sentence.role_at(at).filter(|_| !is_joined)
    };
    let is_heard = |at: &usize| {
        !wishes.unheard.iter().any(|span| span.contains(at))
            && !matches!(
                role_at(*at),
                Some(
                    Role::Music | Role::Song | Role::Play | Role::Add | Role::Playlist | Role::Like
                )
            )
    };
    let heard: Vec<_> = (0..sentence.tokens.len()).filter(is_heard).collect();
    // Leading words such as "can you give me some" say nothing, but "I" begins a story.
    let is_lead = |at: &&usize| {
        role_at(**at).is_some()
            && sentence.tokens[**at].text != "i"
            && (sentence.has(Role::Music) || sentence.has(Role::Play))
    };
    let heard: Vec<_> = heard.iter().skip_while(is_lead).copied().collect();
    heard.iter().any(|&at| sentence.is_bare(at)).then(|| {
        let word = |&at: &usize| {
            let token = &sentence.tokens[at];
            let gap = if token.gap >= Gap::Comma {
                ", "
            } else if token.is_han() {
                ""
            } else {
                " "
            };
            format!("{gap}{}", &sentence.text[token.place.clone()])
        };
        heard.iter().map(word).collect::<String>().trim_matches([',', ' ', '的']).to_owned()
    })
}

pub fn add_impression(
    wishes: &mut Wishes,
    sentence: &Sentence,
    impression: &Impression,
    locale: Locale,
) {
    let Impression::Music { concepts, nearness } = impression else { return };
    let known = wishes
        .parts
        .iter()
        .filter(|part| {
            part.stance == Stance::Want
                && !matches!(
                    part.wish,
                    Wish::Count { .. } | Wish::Duration { .. } | Wish::Lyrics { .. }
                )
        })
        .count();
    let unknown =
        sentence.bare().map(|at| if sentence.tokens[at].is_han() { 1 } else { 2 }).sum::<usize>()
            / 2;
    let (first, share) = concepts[0];
    let wish = Wish::Concept { id: first.id.clone(), facet: first.facet };
    let has_genre = wishes.parts.iter().any(|part| {
        part.hard
            && part.stance == Stance::Want
            && matches!(part.wish, Wish::Concept { facet: Facet::Genre, .. })
    });
    if known > 0
        && (*nearness < BESIDE_WORDS
            || unknown < 2 && share < CLEARLY
            || has_genre && first.facet == Facet::Genre)
        || wishes.parts.iter().any(|part| part.wish == wish)
    {
        return;
    }
    let is_story = unknown >= STORY_FROM * known;
    for part in wishes.parts.iter_mut().filter(|part| {
        is_story
            && matches!(part.wish, Wish::Concept { facet: Facet::Scenario | Facet::Instrument, .. })
    }) {
        part.weight *= IN_A_STORY;
    }
    let weight =
        if is_story || first.facet == Facet::Genre && share >= CLEARLY { 1.0 } else { 0.5 };
    wishes.parts.push(match concepts.get(1).filter(|_| share < CLEARLY) {
        None => inferred(wish, weight),
        Some((second, _)) => {
            let label = PHRASES.say(
                locale,
                "both",
                &[("first", first.name(locale).into()), ("second", second.name(locale).into())],
            );
            Part { label, ..inferred(Wish::Sound { profile: blend(concepts) }, weight) }
        }
    });
}

/// "Songs about leaving home": the rest of that clause is what the lyrics should say.
pub fn add_subject(wishes: &mut Wishes, sentence: &Sentence) {
    let Some(start) = (0..sentence.tokens.len())
        .rfind(|&at| sentence.role_at(at) == Some(Role::About))
        .map(|at| at + 1)
    else {
        return;
    };
    let goes_on = |at: &usize| {
        sentence.tokens[*at].gap < Gap::Comma
            && !matches!(
                sentence.role_at(*at),
                Some(Role::But | Role::By | Role::No | Role::Of | Role::Music)
            )
    };
    let span = start..start + (start..sentence.tokens.len()).take_while(goes_on).count();
    if !span.is_empty() && !wishes.unheard.iter().any(|unheard| unheard.contains(&start)) {
        wishes.parts.push(said(Wish::Lyrics { about: sentence.written(&span).into() }, false));
    }
}

/// A request that only rules a mood out leans the other way: "not too loud" is on the quiet side.
pub fn add_opposite(wishes: &mut Wishes, locale: Locale) {
    let sounds = wishes.parts.iter().map(|part| match (&part.wish, part.stance) {
        (Wish::Concept { id, facet: Facet::Mood }, Stance::Avoid) => {
            Some(&Vocabulary::builtin().get(id)?.sound)
        }
        _ => None,
    });
    let Some(sound) = sounds.collect::<Option<Vec<_>>>().and_then(|mut all| all.pop()) else {
        return;
    };
    let profile = SoundProfile {
        valence: sound.valence.map(|v| -v),
        arousal: sound.arousal.map(|a| -a),
        ..SoundProfile::default()
    };
    let label = PHRASES.say(locale, "opposite", &[]);
    wishes.parts.push(Part { label, ..inferred(Wish::Sound { profile }, 0.5) });
}
