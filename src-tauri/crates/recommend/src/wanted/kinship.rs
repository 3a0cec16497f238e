//! "Like X" from tags alone, for as long as X or the other track has not been analysed.

use std::collections::{BTreeMap, BTreeSet};

use segue_domain::{
    AlbumId, ArtistId, Bounds, Candidate, Census, ConceptId, Facet, Link, Measure, Range, Stance,
};

/// What each thing in common adds to relevance, in standard deviations.
const SAME_GENRE: f32 = 1.6;
const SAME_OTHER_TAG: f32 = 0.4;
const SAME_ARTIST: f32 = 1.0;
const SAME_ALBUM: f32 = 0.7;
const SAME_ERA: f32 = 0.5;
/// An era reaches this many years to each side of X's middle year.
const ERA_YEARS: f32 = 5.0;

/// What the tracks of one "like X" carry, for others to share.
#[derive(Debug, Clone)]
pub(crate) struct Kinship {
    /// Its place among the plan's parts.
    pub part: usize,
    /// Below zero for "not like X".
    pub weight: f32,
    /// Some of X has been analysed, so sound decides for every track that has been too.
    pub is_heard: bool,
    /// Whether tags must also bring candidates, since sound cannot reach them all.
    recalls: bool,
    concepts: BTreeMap<ConceptId, f32>,
    artists: BTreeSet<ArtistId>,
    albums: BTreeSet<AlbumId>,
    era: Option<Range>,
}

impl Kinship {
    /// `None` where there are no `seeds`.
    pub fn of(part: usize, weight: f32, seeds: &[&Candidate], census: &Census) -> Option<Self> {
        if seeds.is_empty() {
            return None;
        }
        let mut concepts = BTreeMap::new();
        for one in seeds.iter().flat_map(|seed| &seed.traits) {
            if !census.blanket.contains(&one.concept) {
                let worth = if one.facet == Facet::Genre { SAME_GENRE } else { SAME_OTHER_TAG };
                let share = worth * one.confidence / seeds.len() as f32;
                *concepts.entry(one.concept.clone()).or_insert(0.0) += share;
            }
        }
        let mut years: Vec<_> = seeds.iter().filter_map(|seed| seed.year).collect();
        years.sort_unstable();
        let era = years.get(years.len() / 2).map(|&year| Range {
            measure: Measure::Year,
            bounds: Bounds::between(f32::from(year) - ERA_YEARS, f32::from(year) + ERA_YEARS),
            stance: Stance::Want,
        });
        let is_heard = seeds.iter().any(|seed| seed.acoustics.is_some());
        Some(Self {
            part,
            weight,
            is_heard,
            recalls: weight > 0.0 && !(is_heard && census.is_mostly_analysed()),
            concepts,
            artists: seeds.iter().flat_map(|seed| &seed.artists).map(|one| one.id).collect(),
            albums: seeds.iter().filter_map(|seed| Some(seed.album.as_ref()?.id)).collect(),
            era,
        })
    }

    /// What it adds to a track's relevance: nothing where the two can be compared by sound.
    pub fn score(&self, track: &Candidate) -> f32 {
        if self.is_heard && track.acoustics.is_some() {
            return 0.0;
        }
        let tags = track.traits.iter();
        let tags = tags.filter_map(|one| Some(one.confidence * self.concepts.get(&one.concept)?));
        let shares_artist = track.artists.iter().any(|artist| self.artists.contains(&artist.id));
        let shares_album = track.album.as_ref().is_some_and(|one| self.albums.contains(&one.id));
        let shares_era = self.era.is_some_and(|era| era.admits(track.year.map(f32::from)));
        let shared = tags.sum::<f32>()
            + SAME_ARTIST * f32::from(shares_artist)
            + SAME_ALBUM * f32::from(shares_album)
            + SAME_ERA * f32::from(shares_era);
        self.weight * shared
    }

    pub fn links(&self) -> Vec<(Link, f32)> {
        if !self.recalls {
            return Vec::new();
        }
        let concepts = self.concepts.iter().map(|(id, worth)| (Link::Concept(id.clone()), *worth));
        let artists = self.artists.iter().map(|id| (Link::Artist(*id), SAME_ARTIST));
        let albums = self.albums.iter().map(|id| (Link::Album(*id), SAME_ALBUM));
        let era = self.era.map(|era| (Link::Range(era), SAME_ERA));
        concepts.chain(artists).chain(albums).chain(era).collect()
    }
}
