//! Why a track is in a list. Only what was measured on it may be given as a reason.

use segue_domain::{ConceptId, Stance};

use super::{Entrant, Ranker};
use crate::wanted::likeness;

/// A cosine of timbres.
const ALIKE: f32 = 0.25;

/// A `usize` is a place among the plan's parts.
#[derive(Debug, Clone, PartialEq)]
pub enum Ground {
    Tagged(ConceptId),
    /// It sounds like the library's tracks that are tagged so.
    Inferred(ConceptId),
    Sounds(usize),
    Like(usize),
    Lyrics,
    Favourite,
    NearFavourites,
    FitsProfile,
    WorthATry,
}

impl Ranker<'_> {
    pub(super) fn grounds(&self, entrant: &Entrant) -> Vec<Ground> {
        let track = entrant.track;
        let wanted = self.wanted.aspects.iter().filter(|aspect| aspect.stance == Stance::Want);
        let asked = wanted.filter_map(|aspect| match aspect.label(track) {
            Some(label) if label.is_inferred() => Some(Ground::Inferred(label.concept.clone())),
            Some(label) => Some(Ground::Tagged(label.concept.clone())),
            None => aspect.is_audible(track).then_some(Ground::Sounds(aspect.part)),
        });
        let alike = self.wanted.seeds.iter().filter(|(_, weight, seeds)| {
            *weight > 0.0
                && entrant.timbre.as_ref().is_some_and(|timbre| likeness(seeds, timbre) > ALIKE)
        });
        let personal = [
            (self.taste.log.is_favourite(track.id), Ground::Favourite),
            (self.taste.fit_to_profile(track) > 0.5, Ground::FitsProfile),
            (entrant.nearby.balance() > 0.3, Ground::NearFavourites),
        ];
        (entrant.lyrics.map(|_| Ground::Lyrics).into_iter())
            .chain(alike.map(|&(part, ..)| Ground::Like(part)))
            .chain(asked)
            .chain(personal.into_iter().find_map(|(holds, ground)| holds.then_some(ground)))
            .collect()
    }
}
