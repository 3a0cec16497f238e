//! "Faster" and "too heavy": a step away from the list in sight.

use std::mem::discriminant;

use segue_domain::{
    Answer, Bounds, Concept, Facet, Locale, Origin, Part, SoundProfile, Stance, Track, Wish,
};

use super::amending::{are_opposed, is_a, replaces};
use crate::{Vocabulary, label, request::PHRASES};

/// "Faster" starts this far above the list's middle tempo.
const TEMPO_STEP: f32 = 1.03;
const ENERGY_STEP: f32 = 0.04;
/// How much a first complaint weighs against a mood that was asked for. Just under the wish's own
/// weight, it prefers the milder cases of that mood to the strongest.
const MILDER: f32 = 0.75;
/// How much each repetition adds.
const AGAIN: f32 = 0.6;
const HEAVIEST: f32 = 2.5;

/// Adds one shift to the parts of a plan. `last` is the list to measure from.
pub(super) fn shift(parts: &mut Vec<Part>, shift: &Part, last: Option<&Answer>, locale: Locale) {
    let listed: Vec<_> = last.iter().flat_map(|list| &list.tracks).map(|it| &it.track).collect();
    let concept = match &shift.wish {
        Wish::Concept { id, .. } => Vocabulary::builtin().get(id),
        _ => None,
    };
    let step = match concept {
        Some(concept) => sound_step(concept, shift.stance, &listed),
        None => range_step(shift, &listed),
    };
    let labelled = |part: Part| Part { label: label(&part, locale), ..part };
    if let Some(step) = &step {
        parts.retain(|old| !replaces(step, old, false));
        parts.push(labelled(step.clone()));
    }
    let part = match concept {
        Some(concept) if is_asked_for(concept, shift, parts) => milder(concept, locale),
        // With no list to step from, "not too loud" rules loud tracks out.
        Some(concept) if !shift.is_wanted() => {
            let hard = last.is_none() && !shift.guessed && concept.facet == Facet::Mood;
            labelled(Part { hard, ..shift.clone() })
        }
        None if step.is_some() => return,
        _ => labelled(Part { hard: false, ..shift.clone() }),
    };
    let same = parts.iter().find(|old| old.wish == part.wish && old.stance == part.stance);
    let weight = same.map_or(part.weight, |old| (old.weight + AGAIN).min(HEAVIEST));
    parts.retain(|old| {
        old.wish != part.wish && !replaces(&part, old, true) && !is_overshot(shift, old)
    });
    parts.push(Part { weight, ..part });
}

/// A request that only rules a mood out leans the other way: "not too loud" is on the quiet side.
pub(super) fn opposite(parts: &[Part], locale: Locale) -> Option<Part> {
    let sounds = parts.iter().map(|part| match (&part.wish, part.stance) {
        (Wish::Concept { id, facet: Facet::Mood }, Stance::Avoid) => {
            Some(&Vocabulary::builtin().get(id)?.sound)
        }
        _ => None,
    });
    let sound = sounds.collect::<Option<Vec<_>>>()?.pop()?;
    let profile = SoundProfile {
        valence: sound.valence.map(|valence| -valence),
        arousal: sound.arousal.map(|arousal| -arousal),
        ..SoundProfile::default()
    };
    let label = PHRASES.say(locale, "opposite", &[]);
    Some(Part { label, ..Part::inferred(Wish::Sound { profile }, 0.5) })
}

/// Whether a complaint is of the very mood that the plan asks for: "sad", and then "too depressing".
fn is_asked_for(concept: &Concept, shift: &Part, parts: &[Part]) -> bool {
    let is_kin = |part: &Part| match &part.wish {
        Wish::Concept { id, .. } => is_a(id, &concept.id) || is_a(&concept.id, id),
        _ => false,
    };
    let is_complaint = !shift.is_wanted() && concept.facet == Facet::Mood;
    is_complaint && parts.iter().any(|part| part.is_wanted() && is_kin(part))
}

fn milder(concept: &Concept, locale: Locale) -> Part {
    let label = PHRASES.say(locale, "less", &[("what", concept.name(locale).into())]);
    let part = Part::said(Wish::Sound { profile: concept.sound.clone() }, false).avoided();
    Part { label, weight: MILDER, ..part }
}

/// "Now it's too slow" withdraws an earlier "too fast", and "sadder" an earlier "less sad".
fn is_overshot(shift: &Part, old: &Part) -> bool {
    let vocabulary = Vocabulary::builtin();
    let Wish::Concept { id, .. } = &shift.wish else {
        return discriminant(&shift.wish) == discriminant(&old.wish);
    };
    let Some(new) = vocabulary.get(id).filter(|_| !old.is_wanted() && !old.hard) else {
        return false;
    };
    match &old.wish {
        Wish::Concept { id, .. } => {
            !shift.is_wanted() && vocabulary.get(id).is_some_and(|old| are_opposed(new, old))
        }
        Wish::Sound { profile } => shift.is_wanted() && *profile == new.sound,
        _ => false,
    }
}

/// A bound on tempo or energy, for a concept that is mostly about those.
fn sound_step(concept: &Concept, stance: Stance, listed: &[&Track]) -> Option<Part> {
    let arousal = concept.sound.arousal?;
    let valence = concept.sound.valence.unwrap_or(0.0);
    let is_about_energy = arousal.abs() >= 0.6 || arousal.abs() >= valence.abs().max(0.45);
    if !is_about_energy || !matches!(concept.facet, Facet::Mood | Facet::Scenario) {
        return None;
    }
    let rises = (arousal > 0.0) == (stance == Stance::Want);
    if concept.facet == Facet::Mood && concept.sound.bpm.is_some() {
        let bpm = median(listed, |track| Some(track.bpm?.0))?;
        let bounds = beyond(rises, (bpm * TEMPO_STEP).round(), (bpm / TEMPO_STEP).round());
        return Some(Part { hard: true, ..Part::inferred(Wish::Tempo { bounds }, 1.0) });
    }
    let energy = median(listed, |track| track.energy)?;
    let bounds = beyond(rises, (energy + ENERGY_STEP).min(0.95), (energy - ENERGY_STEP).max(0.05));
    Some(Part::inferred(Wish::Energy { bounds }, 1.0))
}

/// "Older" and "too long". The shift's own range says only which way the word points.
fn range_step(shift: &Part, listed: &[&Track]) -> Option<Part> {
    let rises = |bounds: &Bounds| bounds.min.is_some() == shift.is_wanted();
    let wish = match &shift.wish {
        Wish::Year { bounds } => {
            let year = median(listed, |track| track.year.map(f32::from))?;
            Wish::Year { bounds: beyond(rises(bounds), year + 1.0, year - 1.0) }
        }
        Wish::Length { bounds } => {
            let seconds = median(listed, |track| track.duration_s.map(|length| length as f32))?;
            Wish::Length { bounds: beyond(rises(bounds), seconds + 6.0, seconds - 6.0) }
        }
        _ => return None,
    };
    Some(Part { origin: Origin::Inferred, ..Part::said(wish, true) })
}

fn beyond(rises: bool, above: f32, below: f32) -> Bounds {
    if rises { Bounds::at_least(above) } else { Bounds::at_most(below) }
}

fn median(tracks: &[&Track], of: impl Fn(&Track) -> Option<f32>) -> Option<f32> {
    let mut values: Vec<_> = tracks.iter().filter_map(|track| of(track)).collect();
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied()
}
