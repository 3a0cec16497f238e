//! Joins a request to what still holds of the list in sight.

use std::mem::discriminant;

use segue_domain::{
    Answer, Concept, ConceptId, Facet, Locale, Origin, Part, Plan, Relation, Stance, Wish,
};

use super::{Request, shifting};
use crate::{Vocabulary, label};

/// The most that a wish can weigh, however often it is repeated.
const HEAVIEST: f32 = 2.5;
/// A list that widens turn after turn keeps only this many of the artists that were named.
const MOST_ARTISTS: usize = 6;

/// The request's own parts are already labelled. `last` is the list whose topic it continues.
pub(super) fn amended(request: &Request, last: Option<&Answer>, locale: Locale) -> Plan {
    let mut said = request.parts.clone();
    let mut inherited = Vec::new();
    let mut set_aside = request.allowed.clone();
    if let Some(last) = last {
        inherited = inherit(request, &mut said, &last.plan);
        // A batch that came to nothing must not empty every later one.
        inherited.retain(|old| !is_seen(old) || !last.tracks.is_empty());
        set_aside.extend_from_slice(&last.plan.set_aside);
    }
    let mut parts = [inherited, said].concat();
    for shift in &request.shifts {
        shifting::shift(&mut parts, shift, last, locale);
    }
    parts.extend(shifting::opposite(&parts, locale));
    if let Some(last) = last.filter(|_| wants_other_tracks(request)) {
        rule_out_seen(&mut parts, last, locale);
    }
    Plan { parts, missing: request.missing.clone(), set_aside, ..Plan::default() }
}

/// Whether a part could be added to any topic: "with piano", "older", "no rap".
pub(super) fn narrows(part: &Part) -> bool {
    let is_range = matches!(
        part.wish,
        Wish::Year { .. } | Wish::Tempo { .. } | Wish::Energy { .. } | Wish::Length { .. }
    );
    let is_detail = matches!(
        part.wish,
        Wish::Vocals | Wish::Concept { facet: Facet::Language | Facet::Instrument, .. }
    );
    !part.is_wanted() || part.wish.is_size() || is_range || is_detail
}

fn inherit(request: &Request, said: &mut [Part], last: &Plan) -> Vec<Part> {
    let adds = request.relation == Some(Relation::Add);
    let names_someone = said.iter().any(is_wanted_name);
    let names_genre = said.iter().any(|part| part.hard && is_wanted_genre(part));
    // "Add some Dylan" to a list of rock leads with him, and goes on with the rock.
    let has_firm_name = last.parts.iter().any(|old| old.hard && is_wanted_name(old));
    let has_topic = last.parts.iter().any(|old| old.is_wanted() && !old.wish.is_size());
    if adds && has_topic && !has_firm_name {
        said.iter_mut().filter(|new| is_wanted_name(new)).for_each(|new| new.hard = false);
    }
    let mut kept = Vec::new();
    for old in &last.parts {
        if let Some(again) = said.iter_mut().find(|new| new.wish == old.wish) {
            if again.stance == old.stance && !again.hard {
                again.weight = (old.weight + 0.6 * again.weight).min(HEAVIEST);
            }
            continue;
        }
        let is_allowed = !old.is_wanted() && request.allowed.iter().any(|it| covers(it, &old.wish));
        let is_spent = names_someone && is_seen(old);
        if is_allowed || is_spent || said.iter().any(|new| replaces(new, old, adds)) {
            continue;
        }
        // What is said now beats what is inherited: an artist need not play the last turn's genre.
        let is_kind = matches!(
            old.wish,
            Wish::Concept { .. } | Wish::Vocals | Wish::Year { .. } | Wish::Tempo { .. }
        );
        let yields =
            old.is_wanted() && (names_someone && is_kind || names_genre && is_wanted_name(old));
        let origin = old.origin.max(Origin::Inherited);
        kept.push(Part { origin, hard: old.hard && !yields, ..old.clone() });
    }
    let artists = kept.iter().chain(said.iter()).filter(|part| is_wanted_name(part)).count();
    let mut spare = artists.saturating_sub(MOST_ARTISTS);
    kept.retain(|old| {
        let goes = spare > 0 && is_wanted_name(old);
        spare -= usize::from(goes);
        !goes
    });
    kept
}

pub(super) fn replaces(new: &Part, old: &Part, adds: bool) -> bool {
    let both_wanted = new.is_wanted() && old.is_wanted();
    match (&new.wish, &old.wish) {
        (Wish::Concept { id, .. }, Wish::Concept { id: former, .. }) => {
            match (new.stance, old.stance) {
                (Stance::Want, Stance::Want) => {
                    are_rivals(id, former) || !adds && is_same_slot(new, old)
                }
                (Stance::Avoid, Stance::Want) => is_a(former, id),
                (Stance::Want, Stance::Avoid) => is_a(id, former),
                (Stance::Avoid, Stance::Avoid) => false,
            }
        }
        (Wish::Concept { id, .. }, Wish::Vocals) => {
            new.is_wanted() && !old.is_wanted() && is_voice(id)
        }
        (Wish::Vocals, Wish::Concept { id, .. }) => {
            !new.is_wanted() && old.is_wanted() && is_voice(id)
        }
        (Wish::Artist { .. } | Wish::Like { .. }, Wish::Artist { .. } | Wish::Like { .. }) => {
            let is_same_kind = discriminant(&new.wish) == discriminant(&old.wish);
            // Tracks like someone's cannot also be only another's.
            both_wanted && (!adds || !is_same_kind && matches!(old.wish, Wish::Artist { .. }))
        }
        // The track that was asked for is the whole answer.
        (piece, _) if piece.names_a_piece() && new.is_wanted() => true,
        (_, piece) if piece.names_a_piece() => both_wanted && !new.wish.is_size(),
        (new, old) if new.is_size() => old.is_size(),
        (new, old) => both_wanted && discriminant(new) == discriminant(old),
    }
}

/// "Same, but jazz" swaps one genre for another, and "for a run instead" one activity.
fn is_same_slot(new: &Part, old: &Part) -> bool {
    match (&new.wish, &old.wish) {
        (Wish::Concept { facet, .. }, Wish::Concept { facet: former, .. }) => {
            facet == former && (new.hard || *facet == Facet::Scenario && !new.guessed)
        }
        _ => false,
    }
}

/// Two concepts that cannot both hold. Only moods give way: "faster" music to study to is still for
/// studying.
fn are_rivals(new: &ConceptId, old: &ConceptId) -> bool {
    let vocabulary = Vocabulary::builtin();
    let opposed = vocabulary.get(new).zip(vocabulary.get(old));
    is_voice(new) && is_voice(old) || opposed.is_some_and(|(new, old)| are_opposed(new, old))
}

pub(super) fn are_opposed(new: &Concept, old: &Concept) -> bool {
    let product = |a: Option<f32>, b: Option<f32>| a.zip(b).map_or(0.0, |(a, b)| a * b);
    let in_valence = product(new.sound.valence, old.sound.valence) < -0.35;
    let in_arousal = product(new.sound.arousal, old.sound.arousal) < -0.4
        && new.sound.bpm.is_some() == old.sound.bpm.is_some();
    old.facet == Facet::Mood && (in_valence || in_arousal)
}

pub(super) fn is_a(kind: &ConceptId, broader: &ConceptId) -> bool {
    kind == broader || Vocabulary::builtin().lineage(kind).any(|concept| concept.id == *broader)
}

fn is_voice(id: &ConceptId) -> bool {
    ["female-vocals", "male-vocals"].contains(&id.0.as_str())
}

/// Whether allowing one thing allows another: "rap is fine" lets trap back in too.
fn covers(allowed: &Wish, ruled_out: &Wish) -> bool {
    match (allowed, ruled_out) {
        (Wish::Concept { id, .. }, Wish::Concept { id: other, .. }) => {
            is_a(other, id) || is_a(id, other)
        }
        _ => allowed == ruled_out,
    }
}

fn is_wanted_name(part: &Part) -> bool {
    part.is_wanted() && (matches!(part.wish, Wish::Artist { .. }) || part.wish.names_a_piece())
}

fn is_wanted_genre(part: &Part) -> bool {
    part.is_wanted() && matches!(part.wish, Wish::Concept { facet: Facet::Genre, .. })
}

/// The part that keeps earlier batches out.
fn is_seen(part: &Part) -> bool {
    !part.is_wanted() && matches!(part.wish, Wish::Tracks { .. })
}

/// A follow-up that changes nothing can only be asking for other tracks.
fn wants_other_tracks(request: &Request) -> bool {
    let changes_nothing = request.parts.is_empty()
        && request.missing.is_empty()
        && request.shifts.is_empty()
        && request.allowed.is_empty();
    let changes_size_only =
        request.parts.iter().all(|part| part.wish.is_size()) && request.shifts.is_empty();
    // "No, not that, something slower" may well keep the slow ones.
    changes_nothing || request.wants_others && changes_size_only
}

fn rule_out_seen(parts: &mut Vec<Part>, last: &Answer, locale: Locale) {
    let mut seen: Vec<_> = last.tracks.iter().map(|ranked| ranked.track.id).collect();
    let mut seeds = None;
    for old in std::mem::take(parts) {
        match old.wish {
            Wish::Tracks { tracks } if old.stance == Stance::Avoid => seen.extend(tracks),
            // There is no more of a song or an album, but there is more like it.
            Wish::Title { name, .. } | Wish::Album { name, .. } | Wish::Work { name, .. }
                if old.stance == Stance::Want =>
            {
                seeds = Some(Wish::Like { tracks: seen.clone(), name });
            }
            _ => parts.push(old),
        }
    }
    let others = Part::said(Wish::Tracks { tracks: seen }, true).avoided();
    for part in seeds.map(|wish| Part::said(wish, false)).into_iter().chain([others]) {
        parts.push(Part { label: label(&part, locale), ..part });
    }
}
