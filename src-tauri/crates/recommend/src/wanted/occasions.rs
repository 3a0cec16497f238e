//! Keeps Christmas songs, nursery rhymes and the like out of requests that do not ask for them.

use segue_domain::{Candidate, ConceptId, Part, Wish};

use crate::{Hearing, sounds::SOUNDS};

/// In a library with more than this share of one occasion's music, it is everyday music.
const MOST_SHARE: f32 = 0.3;

/// The occasions, and their kinds, that some track carries and the request does not ask for.
/// `seeds` are the tracks of its "like X".
pub(super) fn unasked(parts: &[Part], seeds: &[Candidate], hearing: &Hearing) -> Vec<ConceptId> {
    let mut unasked = Vec::new();
    for (occasion, also_asked_by) in &SOUNDS.occasions {
        let mut kinds = super::kinds_of(occasion, hearing);
        kinds.retain(|kind| hearing.census.carried.contains(kind));
        let asks = |part: &Part| match &part.wish {
            Wish::Concept { id, .. } if part.is_wanted() => {
                let mut related = also_asked_by.iter().chain([occasion]);
                related.any(|other| id == other || hearing.concepts.is_a(id, other))
            }
            _ => false,
        };
        let is_usual = kinds.iter().any(|kind| hearing.census.blanket.contains(kind))
            || is_common(&kinds, &hearing.census.sample);
        if !parts.iter().any(asks) && !is_usual && !is_common(&kinds, seeds) {
            unasked.extend(kinds);
        }
    }
    unasked
}

pub(super) fn has_any(kinds: &[ConceptId], track: &Candidate) -> bool {
    track.traits.iter().any(|one| kinds.contains(&one.concept))
}

fn is_common(kinds: &[ConceptId], tracks: &[Candidate]) -> bool {
    let count = || tracks.iter().filter(|track| has_any(kinds, track)).count();
    !kinds.is_empty() && count() as f32 > MOST_SHARE * tracks.len() as f32
}
