//! Why a track is in a list. Only what was measured on it may be given as a reason.

use segue_domain::{Candidate, ConceptId, Stance};

use super::{Entrant, Ranker};
use crate::{Hearing, Wanted, wanted::likeness};

/// A cosine of timbres.
const ALIKE: f32 = 0.25;

/// A `usize` is a place among the plan's parts.
#[derive(Debug, Clone, PartialEq)]
pub enum Ground {
    Tagged(ConceptId),
    /// It sounds like the library's tracks that are tagged so, or its artist or its title says so.
    Inferred(ConceptId),
    Sounds(usize),
    /// It only ranks high for a genre that the ear cannot name.
    Nearest(usize),
    Like(usize),
    /// It shares tags, an artist, an album or an era with that "like X".
    Akin(usize),
    Lyrics,
    Favourite,
    NearFavourites,
    FitsProfile,
    WorthATry,
}

impl Wanted {
    /// What the request itself has for a track.
    pub fn grounds(&self, track: &Candidate, hearing: &Hearing) -> Vec<Ground> {
        let wanted = self.aspects.iter().filter(|aspect| aspect.stance == Stance::Want);
        let asked = wanted.filter_map(|aspect| match aspect.label(track) {
            Some(label) if label.is_inferred() => Some(Ground::Inferred(label.concept.clone())),
            Some(label) => Some(Ground::Tagged(label.concept.clone())),
            None if !aspect.is_audible(track) => None,
            None if aspect.is_ranked_only => Some(Ground::Nearest(aspect.part)),
            None => Some(Ground::Sounds(aspect.part)),
        });
        let timbre = hearing.timbre(track);
        let alike = self.seeds.iter().filter(|(_, weight, seeds)| {
            *weight > 0.0 && timbre.as_ref().is_some_and(|timbre| likeness(seeds, timbre) > ALIKE)
        });
        let akin = self.kinships.iter().filter(|kinship| kinship.score(track) > 0.0);
        (alike.map(|&(part, ..)| Ground::Like(part)))
            .chain(akin.map(|kinship| Ground::Akin(kinship.part)))
            .chain(asked)
            .collect()
    }
}

impl Ranker<'_> {
    pub(super) fn grounds(&self, entrant: &Entrant) -> Vec<Ground> {
        let track = entrant.track;
        let personal = [
            (self.taste.log.is_favourite(track.id), Ground::Favourite),
            (self.taste.fit_to_profile(track) > 0.5, Ground::FitsProfile),
            (entrant.nearby.balance() > 0.3, Ground::NearFavourites),
        ];
        (entrant.lyrics.map(|_| Ground::Lyrics).into_iter())
            .chain(self.wanted.grounds(track, self.hearing))
            .chain(personal.into_iter().find_map(|(holds, ground)| holds.then_some(ground)))
            .collect()
    }
}
