//! Turns what a request's clauses gave into the acts that ask for it.

use segue_domain::{Act, Bounds, EntityKind, Facet, Item, Part, Relation, Stance, Wish};

use super::{
    findings::{Finding, Findings},
    references::sound_of,
};
use crate::tagger::Leaning;

/// Of the absent artists whom a request names as models, this many lend their sound.
const MOST_MODELS: usize = 3;
/// In "like a song by X", what X's other music weighs beside the song.
const CREDITED: f32 = 0.4;

/// In "like Sade, but not her", the pronoun is the artist just named, and not the one who plays.
pub(super) fn rule_out_models(acts: &mut Vec<Act>, asked: &mut Findings) {
    let is_model = |found: &&Finding| {
        found.leaning == Leaning::Like && matches!(found.part.wish, Wish::Artist { .. })
    };
    let models = Vec::from_iter(asked.found.iter().filter(is_model).cloned());
    if !models.is_empty() {
        acts.retain(|act| !matches!(act, Act::Point { item: Item::Playing, .. }));
        asked
            .found
            .extend(models.into_iter().map(|model| Finding { leaning: Leaning::Avoid, ..model }));
    }
}

/// The request itself, and the shifts and allowances among its findings. `is_plainly_against` says
/// that the message holds a word such as "too" or "not".
pub(super) fn asking_acts(
    relation: Relation,
    asked: &Findings,
    is_plainly_against: bool,
) -> Vec<Act> {
    let mut parts: Vec<Part> = Vec::new();
    let mut acts = Vec::new();
    for found in &asked.found {
        let is_quality = matches!(
            found.part.wish,
            Wish::Concept { .. } | Wish::Year { .. } | Wish::Length { .. } | Wish::Energy { .. }
        );
        let is_kind = found.part.hard && matches!(found.part.wish, Wish::Concept { .. });
        match found.leaning {
            Leaning::Allow => acts.push(Act::Allow(found.part.wish.clone())),
            Leaning::Less if is_quality && !is_plainly_against => {
                acts.push(Act::Notice(found.part.clone()))
            }
            Leaning::Less if is_quality => acts.push(Act::Shift(found.part.clone().avoided())),
            Leaning::More if is_quality && !is_kind => acts.push(Act::Shift(found.part.clone())),
            _ => {
                let part = stated_part(found);
                parts.extend(part.filter(|new| parts.iter().all(|old| old.wish != new.wish)));
            }
        }
    }
    join_eras(&mut parts);
    let is_asked_for =
        |leaning: &Leaning| matches!(leaning, Leaning::Want | Leaning::More | Leaning::Like);
    let missing = asked.missing.iter().filter(|(_, leaning)| is_asked_for(leaning));
    let missing = missing.map(|(missing, _)| missing.clone()).collect();
    let models = asked.missing.iter().filter(|(missing, leaning)| {
        *leaning == Leaning::Like && missing.kind == EntityKind::Artist
    });
    for part in models.take(MOST_MODELS).flat_map(|(missing, _)| sound_of(&missing.name)) {
        if parts.iter().all(|old| old.wish != part.wish) {
            parts.push(part);
        }
    }
    // "More Latin" leans on the list in sight, however the clause was worded.
    let compares =
        asked.found.iter().all(|found| matches!(found.leaning, Leaning::More | Leaning::Less));
    let is_amendment = compares && !asked.found.is_empty() && relation < Relation::Refine;
    let relation = if is_amendment { Relation::Refine } else { relation };
    acts.insert(0, Act::Ask { relation, parts, missing });
    if asked.missing.iter().any(|(_, leaning)| *leaning == Leaning::Like) {
        acts.push(Act::ResembleMissing);
    }
    acts
}

/// "80s rock and 90s blues" asks for either era, and no track is of both.
fn join_eras(parts: &mut Vec<Part>) {
    let years = |part: &Part| match part.wish {
        Wish::Year { bounds } if part.hard && part.is_wanted() => bounds.min.zip(bounds.max),
        _ => None,
    };
    let Some(first) = parts.iter().position(|part| years(part).is_some()) else { return };
    let eras = parts.iter().filter_map(years);
    let (from, to) =
        eras.fold((f32::MAX, f32::MIN), |all, era| (all.0.min(era.0), all.1.max(era.1)));
    let joined =
        Part { wish: Wish::Year { bounds: Bounds::between(from, to) }, ..parts[first].clone() };
    parts.retain(|part| years(part).is_none());
    parts.insert(first, joined);
}

/// The finding's part, with its leaning applied. `None` where it adds nothing to its title.
pub(super) fn stated_part(found: &Finding) -> Option<Part> {
    let part = found.part.clone();
    match found.leaning {
        Leaning::Want | Leaning::More => Some(part),
        Leaning::Like if found.is_credit => {
            found.likeness.clone().map(|like| Part { weight: CREDITED, ..like })
        }
        _ if found.is_credit => None,
        Leaning::Like => Some(found.likeness.clone().unwrap_or(part)),
        Leaning::Allow => None,
        Leaning::Avoid | Leaning::Less => {
            let is_vague = part.guessed && found.likeness.is_none()
                || matches!(
                    part.wish,
                    Wish::Concept { facet: Facet::Scenario, .. } | Wish::Lyrics { .. }
                );
            let stance = if part.is_wanted() { Stance::Avoid } else { Stance::Want };
            Some(Part { stance, hard: !is_vague, weight: 1.0, ..part })
        }
    }
}
