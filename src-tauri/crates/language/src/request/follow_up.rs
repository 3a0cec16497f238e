//! Whether a request goes on from the last one, and what it then keeps.

use segue_domain::{Bounds, Concept, Facet, Origin, Part, Plan, Stance, Wish};

use super::{
    Context,
    grammar::Role,
    marks::{Sense, Sentence},
    wishes::{Wishes, inferred, said},
};
use crate::Vocabulary;

/// "Faster" starts this far above the last list's middle tempo.
const TEMPO_STEP: f32 = 1.03;
const ENERGY_STEP: f32 = 0.04;
const HEAVIEST: f32 = 2.5;

pub fn follows(sentence: &Sentence, wishes: &Wishes) -> bool {
    let opens_with = |roles: &[Role]| sentence.role_at(0).is_some_and(|role| roles.contains(&role));
    let only_narrows = |part: &Part| {
        part.stance == Stance::Avoid
            || matches!(
                part.wish,
                Wish::Vocals
                    | Wish::Year { .. }
                    | Wish::Tempo { .. }
                    | Wish::Energy { .. }
                    | Wish::Length { .. }
                    | Wish::Count { .. }
                    | Wish::Duration { .. }
                    | Wish::Concept { facet: Facet::Language, .. }
            )
    };
    let is_fragment =
        !sentence.has(Role::Music) || wishes.parts.iter().all(|part| part.stance == Stance::Avoid);
    let is_short = sentence.bare().next().is_none();
    sentence.has(Role::Same)
        || sentence.has(Role::Another)
        || sentence.marks.iter().any(|mark| matches!(mark.sense, Sense::Place(_)))
        || wishes
            .shifts
            .iter()
            .any(|(concept, _)| matches!(concept.facet, Facet::Mood | Facet::Instrument))
        || is_short && opens_with(&[Role::But, Role::And])
        || is_short
            && wishes.parts.is_empty()
            && (sentence.has(Role::More) || sentence.has(Role::Similar))
        || is_short
            && is_fragment
            && !wishes.parts.is_empty()
            && wishes.parts.iter().all(only_narrows)
}

/// Adds to `wishes` what still holds of the last plan.
pub fn inherit(wishes: &mut Wishes, sentence: &Sentence, last: &Plan, context: &Context) {
    let wants_others = sentence.has(Role::Another)
        && wishes.parts.iter().all(|part| matches!(part.wish, Wish::Count { .. }))
        || wishes.parts.is_empty();
    let adds = sentence.role_at(0) == Some(Role::And);
    let mut kept: Vec<Part> = Vec::new();
    let mut seen = Vec::new();
    for old in &last.parts {
        if let (Wish::Tracks { tracks }, Stance::Avoid) = (&old.wish, old.stance) {
            seen.extend(tracks);
        } else if let Some(again) = wishes.parts.iter_mut().find(|new| new.wish == old.wish) {
            again.weight = if again.stance == old.stance {
                (old.weight + 0.6 * again.weight).min(HEAVIEST)
            } else {
                again.weight
            };
        } else if !wishes.parts.iter().any(|new| replaces(new, old, adds)) {
            kept.push(Part { origin: old.origin.max(Origin::Inherited), ..old.clone() });
        }
    }
    if wants_others {
        seen.extend(context.listed.iter().map(|listed| listed.0));
        wishes
            .parts
            .push(Part { stance: Stance::Avoid, ..said(Wish::Tracks { tracks: seen }, true) });
    }
    for step in wishes.shifts.iter().filter_map(|&(concept, stance)| step(concept, stance, context))
    {
        kept.retain(|old| !replaces(&step, old, false));
        kept.push(step);
    }
    wishes.parts.splice(..0, kept);
}

fn replaces(new: &Part, old: &Part, adds: bool) -> bool {
    let both_wanted = new.stance == Stance::Want && old.stance == Stance::Want;
    match (&new.wish, &old.wish) {
        (Wish::Concept { id, facet }, Wish::Concept { id: former, facet: former_facet }) => {
            let vocabulary = Vocabulary::builtin();
            let is_kind =
                |kind, broader: &_| vocabulary.lineage(kind).any(|concept| concept.id == *broader);
            let are_opposed = vocabulary
                .get(id)
                .zip(vocabulary.get(former))
                .is_some_and(|(a, b)| are_opposed(a, b));
            match (new.stance, old.stance) {
                (Stance::Want, Stance::Want) => {
                    are_opposed || !adds && facet == former_facet && new.hard
                }
                (Stance::Avoid, Stance::Want) => is_kind(former, id),
                (Stance::Want, Stance::Avoid) => is_kind(id, former),
                (Stance::Avoid, Stance::Avoid) => false,
            }
        }
        (Wish::Artist { .. }, Wish::Artist { .. }) => both_wanted && !adds,
        (Wish::Title { .. }, _) if new.stance == Stance::Want => true,
        (_, Wish::Title { .. } | Wish::Album { .. } | Wish::Work { .. }) => {
            old.stance == Stance::Want && new.stance == Stance::Want
        }
        (
            Wish::Count { .. } | Wish::Duration { .. },
            Wish::Count { .. } | Wish::Duration { .. },
        ) => true,
        (new, old) => both_wanted && std::mem::discriminant(new) == std::mem::discriminant(old),
    }
}

/// Only moods give way: "faster" music to study to is still for studying.
fn are_opposed(new: &Concept, old: &Concept) -> bool {
    let product = |a: Option<f32>, b: Option<f32>| a.zip(b).map_or(0.0, |(a, b)| a * b);
    let (a, b) = (&new.sound, &old.sound);
    old.facet == Facet::Mood
        && (product(a.valence, b.valence) < -0.35
            || product(a.arousal, b.arousal) < -0.4 && a.bpm.is_some() == b.bpm.is_some())
}

/// "Faster" and "calmer" are measured from the list that was just given.
fn step(concept: &Concept, stance: Stance, context: &Context) -> Option<Part> {
    let arousal = concept
        .sound
        .arousal
        .filter(|arousal| arousal.abs() >= 0.6 && concept.facet == Facet::Mood)?;
    let rises = (arousal > 0.0) == (stance == Stance::Want);
    let middle = |mut values: Vec<f32>| {
        values.sort_by(f32::total_cmp);
        values.get(values.len() / 2).copied()
    };
    let heard = context.listed.iter().map(|listed| listed.1);
    if concept.sound.bpm.is_some() {
        let bpm = middle(heard.filter_map(|heard| Some(heard?.bpm?.0)).collect())?;
        let bounds = if rises {
            Bounds::at_least((bpm * TEMPO_STEP).round())
        } else {
            Bounds::at_most((bpm / TEMPO_STEP).round())
        };
        return Some(Part { hard: true, ..inferred(Wish::Tempo { bounds }, 1.0) });
    }
    let energy = middle(heard.filter_map(|heard| Some(heard?.energy)).collect())?;
    let bounds = if rises {
        Bounds::at_least((energy + ENERGY_STEP).min(0.95))
    } else {
        Bounds::at_most((energy - ENERGY_STEP).max(0.05))
    };
    Some(inferred(Wish::Energy { bounds }, 0.7))
}
