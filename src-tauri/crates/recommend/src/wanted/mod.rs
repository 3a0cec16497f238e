//! A plan, translated into what can be asked of the graph and scored on a track.

mod aspect;
mod constraints;
mod kinship;
mod named;
mod occasions;

use std::collections::BTreeMap;

use segue_domain::{
    Candidate, ConceptId, Constraints, Facet, Gauge, Link, Origin, Part, Plan, Stance, TrackId,
    Wish, dot,
};

pub use self::constraints::{Reach, overrules};
use self::kinship::Kinship;
pub(crate) use self::{
    aspect::Aspect,
    named::{is_named_by, links_of},
};
use crate::{
    Bearing, Hearing, Taste, Trust,
    hearing::{sum, unit},
};

/// A cosine of timbres, in standard deviations of a library.
pub const LIKENESS: f32 = 4.0;
/// A relevance that is more than chance, in standard deviations.
const CLEARLY: f32 = 0.4;
/// Enough of an artist's or an album's tracks to tell their sound.
const MOST_SEEDS: usize = 24;
/// What a leaning to an artist, an album or a song adds to its tracks, in standard deviations.
const NAMED: f32 = 3.0;
/// What an occasion that was not asked for takes from its tracks, in standard deviations.
const OUT_OF_SEASON: f32 = 4.0;

#[derive(Clone)]
pub struct Wanted {
    pub constraints: Constraints,
    pub(crate) aspects: Vec<Aspect>,
    /// For each "like X": its place among the parts, its signed weight, and its tracks' timbres.
    pub(crate) seeds: Vec<(usize, f32, Vec<Vec<f32>>)>,
    /// For each "like X", what its tags say, for tracks that cannot be compared by sound.
    pub(crate) kinships: Vec<Kinship>,
    /// The remembered parts that lean to or from an artist, an album or a song, and rule nothing out.
    named: Vec<Part>,
    /// The occasions whose tracks come last, where the constraints admit them at all.
    out_of_season: Vec<ConceptId>,
    /// The text encoder's vector for what the lyrics should be about.
    pub(crate) meaning: Option<Vec<f32>>,
    pub bearing: Option<Bearing>,
    /// Every track that the constraints admit answers the request, and the rest is only order.
    pub(crate) is_factual: bool,
    /// The artist cap would go against the request.
    pub(crate) is_narrow: bool,
}

impl Wanted {
    /// The tracks that [`Self::new`] needs to know.
    pub fn seed_tracks(plan: &Plan) -> Vec<TrackId> {
        plan.parts.iter().flat_map(seeds_of).collect()
    }

    pub fn new(
        plan: &Plan,
        seeds: &[Candidate],
        meaning: Option<Vec<f32>>,
        hearing: &Hearing,
        taste: &Taste,
    ) -> Self {
        let parts = || plan.parts.iter().enumerate();
        let aspects = parts()
            .filter_map(|(at, part)| Some(Aspect { part: at, ..Aspect::of(part, hearing)? }));
        let mut aspects: Vec<_> = aspects.collect();
        let asked = asked_sound(&aspects);
        for aspect in aspects
            .iter_mut()
            .filter(|one| one.stance == Stance::Avoid && one.facet == Some(Facet::Mood))
        {
            aspect.gauge = aspect.gauge.take().map(|gauge| hearing.apart_from(gauge, &asked));
        }
        let timbres = |part| {
            let known = seeds_of(part).filter_map(|id| seeds.iter().find(|seed| seed.id == id));
            known.filter_map(|seed| hearing.timbre(seed)).collect::<Vec<_>>()
        };
        let likes = parts().map(|(at, part)| (at, signed(part), timbres(part)));
        let kinships = parts().filter_map(|(at, part)| {
            let known = seeds_of(part).filter_map(|id| seeds.iter().find(|seed| seed.id == id));
            Kinship::of(at, signed(part), &Vec::from_iter(known), &hearing.census)
        });
        let wants = |is: fn(&Wish) -> bool| {
            plan.parts.iter().any(|part| part.hard && part.stance == Stance::Want && is(&part.wish))
        };
        let leans = plan.parts.iter().any(|part| {
            !part.hard && part.stance == Stance::Want && !is_about_the_list(&part.wish)
        });
        Self {
            constraints: constraints::constraints(
                &plan.parts,
                seeds,
                Reach::Offered,
                &asked,
                hearing,
                taste,
            ),
            aspects,
            named: plan
                .parts
                .iter()
                .filter(|part| {
                    !part.hard
                        && part.origin == Origin::Remembered
                        && !links_of(&part.wish).is_empty()
                })
                .cloned()
                .collect(),
            seeds: likes.filter(|(.., timbres)| !timbres.is_empty()).collect(),
            kinships: kinships.collect(),
            out_of_season: occasions::unasked(&plan.parts, seeds, hearing),
            meaning,
            bearing: None,
            is_factual: !leans
                || wants(|wish| {
                    !is_about_the_list(wish) && !matches!(wish, Wish::Vocals | Wish::Like { .. })
                }),
            is_narrow: wants(|wish| {
                matches!(wish, Wish::Artist { .. } | Wish::Tracks { .. } | Wish::Favourites)
            }),
        }
    }

    /// A plan's hard parts alone, for when nothing is to be ranked.
    pub fn constraints_of(
        plan: &Plan,
        reach: Reach,
        hearing: &Hearing,
        taste: &Taste,
    ) -> Constraints {
        let aspects: Vec<_> =
            plan.parts.iter().filter_map(|part| Aspect::of(part, hearing)).collect();
        constraints::constraints(&plan.parts, &[], reach, &asked_sound(&aspects), hearing, taste)
    }

    /// Brings in the extra encoder. `words` is its vector for the plan's description, if it reads text.
    pub fn with_extra(
        self,
        plan: &Plan,
        seeds: &[Candidate],
        words: Option<&[f32]>,
        trust: Trust,
        hearing: &Hearing,
    ) -> Self {
        let weighed =
            plan.parts.iter().flat_map(|part| seeds_of(part).map(|id| (id, signed(part))));
        let weighed = weighed
            .filter_map(|(id, weight)| Some((seeds.iter().find(|seed| seed.id == id)?, weight)));
        Self {
            bearing: Bearing::new(&hearing.census, words, &Vec::from_iter(weighed), trust),
            ..self
        }
    }

    /// The same wishes, as an order among all the tracks that `constraints` admit.
    pub fn among(&self, constraints: Constraints) -> Self {
        Self { constraints, is_factual: true, is_narrow: true, ..self.clone() }
    }

    /// The same wishes, with no least relevance: the nearest tracks, however far they are.
    pub fn loosened(&self) -> Self {
        Self { is_factual: true, ..self.clone() }
    }

    /// Whether a track that the constraints admit may still be left out, as not relevant.
    pub fn is_choosy(&self) -> bool {
        !self.is_factual
    }

    /// Whether a track clearly has what the leanings ask for. Any does, where there are none.
    pub fn suits(&self, track: &Candidate, hearing: &Hearing) -> bool {
        let leans = |aspect: &Aspect| aspect.stance == Stance::Want && !aspect.is_alternative;
        let is_asked = self.aspects.iter().any(leans) || !self.kinships.is_empty();
        let least = if is_asked { CLEARLY } else { -CLEARLY };
        self.relevance_of(track, hearing.timbre(track).as_deref(), false) > least
    }

    /// What a track loses for standing out in every feeling, where a feeling is what is asked for.
    pub(crate) fn hub_excess(&self, track: &Candidate, hearing: &Hearing) -> f32 {
        let is_felt = |aspect: &Aspect| {
            aspect.stance == Stance::Want
                && matches!(aspect.facet, Some(Facet::Mood | Facet::Scenario))
                && aspect.label(track).is_none()
        };
        let heard = track.acoustics.as_ref().filter(|_| self.aspects.iter().any(is_felt));
        heard.map_or(0.0, |heard| hearing.hubs().excess(&heard.cues))
    }

    /// How well the track's sound and labels fit, in about standard deviations of the library.
    pub(crate) fn relevance(&self, track: &Candidate, timbre: Option<&[f32]>) -> f32 {
        self.relevance_of(track, timbre, true)
    }

    fn relevance_of(&self, track: &Candidate, timbre: Option<&[f32]>, with_hard: bool) -> f32 {
        let (mut total, mut weights) = (0.0, 0.0);
        let mut alternatives = BTreeMap::new();
        for aspect in self.aspects.iter().filter(|aspect| with_hard || !aspect.is_alternative) {
            if aspect.is_alternative {
                let best = alternatives.entry(aspect.facet).or_insert(f32::MIN);
                *best = aspect.score(track).max(*best);
            } else {
                total += aspect.score(track);
                weights += if aspect.stance == Stance::Want { aspect.weight.powi(2) } else { 0.0 };
            }
        }
        for (_, weight, timbres) in &self.seeds {
            total += weight * LIKENESS * timbre.map_or(0.0, |timbre| likeness(timbres, timbre));
            weights += weight.max(0.0).powi(2);
        }
        for kinship in &self.kinships {
            total += kinship.score(track);
            weights += if kinship.is_heard { 0.0 } else { kinship.weight.max(0.0).powi(2) };
        }
        let relevance = (total + alternatives.values().sum::<f32>())
            / (weights + alternatives.len() as f32).sqrt().max(1.0);
        let named = self.named.iter().filter(|part| is_named_by(&part.wish, track));
        self.bearing.as_ref().map_or(relevance, |bearing| bearing.blend(relevance, track))
            + named.map(|part| NAMED * signed(part)).sum::<f32>()
            - OUT_OF_SEASON * f32::from(occasions::has_any(&self.out_of_season, track))
    }

    /// For each way to satisfy the request, a straight-line likeness of [`Self::relevance`].
    pub(crate) fn gauges(&self) -> Vec<Gauge> {
        let mut common = Gauge::default();
        let heard = self.aspects.iter().filter_map(|aspect| Some((aspect, aspect.gauge.as_ref()?)));
        let (alternatives, others): (Vec<_>, Vec<_>) =
            heard.partition(|(aspect, _)| aspect.is_alternative);
        for (aspect, gauge) in others {
            common
                .add(gauge, aspect.weight * if aspect.stance == Stance::Want { 1.0 } else { -0.4 });
        }
        let with = |(_, gauge): &(_, &Gauge)| {
            let mut both = common.clone();
            both.add(gauge, 1.0);
            both
        };
        let mut gauges: Vec<_> = alternatives.iter().map(with).collect();
        gauges
            .extend(Some(common).filter(|common| gauges.is_empty() && !common.weights.is_empty()));
        gauges
    }

    /// Towards the tracks that it should sound like, with a length of one.
    pub(crate) fn direction(&self) -> Option<Vec<f32>> {
        let terms = self.seeds.iter().flat_map(|(_, weight, timbres)| {
            timbres.iter().map(move |timbre| (&timbre[..], weight / timbres.len() as f32))
        });
        (!self.seeds.is_empty()).then(|| unit(sum(terms)))
    }

    pub(crate) fn links(&self) -> Vec<(Link, f32)> {
        let named = self.named.iter().filter(|part| part.stance == Stance::Want);
        // Above any label's weight, so that a large genre does not crowd them out of the lane.
        let named = named.flat_map(|part| links_of(&part.wish)).map(|link| (link, 4.0 * NAMED));
        self.aspects
            .iter()
            .filter(|aspect| aspect.stance == Stance::Want)
            .flat_map(Aspect::links)
            .chain(self.kinships.iter().flat_map(Kinship::links))
            .chain(named)
            .collect()
    }
}

/// Between the nearest seed and the average one: an artist has more than one sound.
pub(crate) fn likeness(seeds: &[Vec<f32>], timbre: &[f32]) -> f32 {
    let cosines = seeds.iter().map(|seed| dot(seed, timbre));
    let (best, sum) =
        cosines.fold((f32::MIN, 0.0), |(best, sum), cosine| (best.max(cosine), sum + cosine));
    (best + sum / seeds.len() as f32) / 2.0
}

/// The sum of the sounds that are wanted.
fn asked_sound(aspects: &[Aspect]) -> Gauge {
    let mut asked = Gauge::default();
    for aspect in aspects.iter().filter(|aspect| aspect.stance == Stance::Want) {
        aspect.gauge.iter().for_each(|gauge| asked.add(gauge, aspect.weight));
    }
    asked
}

fn signed(part: &Part) -> f32 {
    if part.stance == Stance::Want { part.weight } else { -0.5 * part.weight }
}

fn seeds_of(part: &Part) -> impl Iterator<Item = TrackId> {
    let tracks = match &part.wish {
        Wish::Like { tracks, .. } => &tracks[..],
        _ => &[],
    };
    tracks.iter().copied().step_by(tracks.len().div_ceil(MOST_SEEDS).max(1))
}

/// Its length or its order, and nothing of what is in it.
fn is_about_the_list(wish: &Wish) -> bool {
    wish.is_size() || matches!(wish, Wish::Order { .. })
}

/// The concept, and each narrower one that some track carries.
fn kinds_of(id: &ConceptId, hearing: &Hearing) -> Vec<ConceptId> {
    let narrower =
        hearing.census.carried.iter().filter(|kind| *kind != id && hearing.concepts.is_a(kind, id));
    [id].into_iter().chain(narrower).cloned().collect()
}
