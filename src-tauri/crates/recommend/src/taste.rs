//! How much a listener is likely to enjoy a track, from what they did and what they stated.

use std::collections::BTreeMap;

use segue_domain::{ArtistId, Candidate, ConceptId, Facet, Gauge, Link, Part, Stance, Wish, dot};

use crate::{
    Hearing, Log,
    hearing::{sigmoid, sum, unit},
    journey::Piece,
    wanted::{Aspect, is_named_by, links_of},
};

/// Evidence is weighed against this much indifference, so that one like does not decide all.
const DOUBT: f32 = 0.6;
/// Tracks less alike than this say nothing of each other.
const STRANGERS: f32 = 0.15;
/// About one like and nothing against.
const CLEAR: f32 = 0.45;
const MOST_LINKS: usize = 40;

#[derive(Default, Clone)]
pub struct Taste {
    pub log: Log,
    /// What always holds, as parts of a plan.
    pub(crate) stated: Vec<Part>,
    leanings: Vec<Aspect>,
    sounds: Vec<(Vec<f32>, f32)>,
    artists: BTreeMap<ArtistId, Tally>,
    names: BTreeMap<ArtistId, String>,
    concepts: BTreeMap<ConceptId, Tally>,
}

/// Evidence for and against.
#[derive(Debug, Default, Clone, Copy)]
pub(crate) struct Tally {
    pub liked: f32,
    pub disliked: f32,
}

impl Tally {
    pub fn add(&mut self, regard: f32) {
        self.liked += regard.max(0.0);
        self.disliked += (-regard).max(0.0);
    }

    /// From -1 to 1.
    pub fn balance(self) -> f32 {
        (self.liked - self.disliked) / (self.liked + self.disliked + DOUBT)
    }
}

impl Taste {
    /// `telling` are the tracks that [`Log::telling`] named.
    pub fn new(log: Log, telling: &[Candidate], stated: Vec<Part>, hearing: &Hearing) -> Self {
        let mut taste = Self::default().stating(stated, hearing);
        for track in telling {
            let regard = log.regard(track.id);
            taste.sounds.extend(hearing.timbre(track).map(|timbre| (timbre, regard)));
            for artist in &track.artists {
                taste.artists.entry(artist.id).or_default().add(regard);
                taste.names.insert(artist.id, artist.name.to_string());
            }
            for one in
                track.traits.iter().filter(|one| !hearing.census.blanket.contains(&one.concept))
            {
                taste.concepts.entry(one.concept.clone()).or_default().add(regard * one.confidence);
            }
        }
        Self { log, ..taste }
    }

    /// With these in place of what was stated.
    pub fn stating(self, stated: Vec<Part>, hearing: &Hearing) -> Self {
        Self {
            leanings: stated.iter().filter_map(|part| Aspect::of(part, hearing)).collect(),
            stated,
            ..self
        }
    }

    /// The artists and the concepts that the listener's behaviour clearly leans to, or from, the
    /// clearest first.
    pub fn shown(&self, stance: Stance) -> (Vec<&str>, Vec<&ConceptId>) {
        fn clearest<K>(tallies: &BTreeMap<K, Tally>, sign: f32) -> Vec<&K> {
            let mut clear =
                Vec::from_iter(tallies.iter().filter(|(_, tally)| sign * tally.balance() > CLEAR));
            clear.sort_by(|a, b| (sign * b.1.balance()).total_cmp(&(sign * a.1.balance())));
            clear.into_iter().map(|(key, _)| key).collect()
        }
        let artists =
            clearest(&self.artists, sign(stance)).into_iter().filter_map(|id| self.names.get(id));
        (artists.map(String::as_str).collect(), clearest(&self.concepts, sign(stance)))
    }

    /// The listener has shown nothing yet.
    pub fn is_blank(&self) -> bool {
        self.stated.is_empty() && self.sounds.is_empty()
    }

    /// What the listener made of tracks that sound like this one.
    pub(crate) fn nearby(&self, timbre: &[f32]) -> Tally {
        let mut tally = Tally::default();
        for (known, regard) in &self.sounds {
            let likeness = ((dot(known, timbre) - STRANGERS) / (1.0 - STRANGERS)).max(0.0);
            tally.add(regard * likeness * likeness);
        }
        tally
    }

    /// From -1 to 1: how near the track is to the listener through artists and tags, and how it
    /// fits their profile.
    pub(crate) fn affinity(&self, track: &Candidate) -> f32 {
        let artists = track.artists.iter().filter_map(|artist| self.artists.get(&artist.id));
        let by_artist = artists.map(|tally| tally.balance()).reduce(f32::max).unwrap_or(0.0);
        let tags = track.traits.iter().map(|one| {
            one.confidence * self.concepts.get(&one.concept).map_or(0.0, |tally| tally.balance())
        });
        let by_tags = tags.sum::<f32>() / track.traits.len().max(1) as f32;
        (0.6 * by_artist + 0.4 * by_tags + self.fit_to_profile(track)).clamp(-1.0, 1.0)
    }

    /// From about -1 to 1.
    pub(crate) fn fit_to_profile(&self, track: &Candidate) -> f32 {
        let named = self.stated.iter().filter(|part| is_named_by(&part.wish, track));
        // Preferences are alternatives: a jazz lover who also likes metal wants either, not a blend.
        let best = |stance| {
            let leanings = self.leanings.iter().filter(|leaning| leaning.stance == stance);
            let fits = leanings.map(|leaning| {
                importance(leaning.facet) * sigmoid(2.0 * (leaning.reading(track) - 0.8))
            });
            fits.fold(0.0, f32::max)
        };
        named.map(|part| sign(part.stance)).sum::<f32>() + best(Stance::Want) - best(Stance::Avoid)
    }

    /// From 0 to 1; 0.5 where the listener has shown nothing. `affinity` is that part's share.
    pub(crate) fn personal(&self, track: &Candidate, nearby: Tally, affinity: f32) -> f32 {
        let general = affinity * self.affinity(track) + (1.0 - affinity) * nearby.balance();
        let own =
            self.log.regard(track.id) * if self.log.regard(track.id) < 0.0 { 1.2 } else { 0.3 };
        (0.5 + general + own).clamp(0.0, 1.0)
    }

    /// Towards what was liked and away from what was not.
    pub(crate) fn direction(&self) -> Option<Vec<f32>> {
        let terms = self.sounds.iter().map(|(timbre, regard)| (&timbre[..], *regard));
        (!self.sounds.is_empty()).then(|| unit(sum(terms)))
    }

    /// The sounds that the profile asks for, less those that it avoids.
    pub(crate) fn gauge(&self) -> Option<Gauge> {
        let mut total = Gauge::default();
        for (leaning, gauge) in
            self.leanings.iter().filter_map(|one| Some((one, one.gauge.as_ref()?)))
        {
            total.add(gauge, sign(leaning.stance) / self.leanings.len() as f32);
        }
        Some(total).filter(|total| !total.weights.is_empty())
    }

    /// The artists and tags that lead from the listener to other tracks.
    pub(crate) fn links(&self) -> Vec<(Link, f32)> {
        let artists = self.artists.iter().map(|(id, tally)| (Link::Artist(*id), tally.balance()));
        let tags = self
            .concepts
            .iter()
            .map(|(id, tally)| (Link::Concept(id.clone()), 0.6 * tally.balance()));
        let stated = self.stated.iter().filter(|part| part.stance == Stance::Want);
        let stated = stated.flat_map(|part| match &part.wish {
            Wish::Concept { id, .. } => vec![Link::Concept(id.clone())],
            wish => links_of(wish),
        });
        let stated = stated.map(|link| (link, 1.0));
        let mut links: Vec<_> =
            artists.chain(tags).chain(stated).filter(|link| link.1 > 0.0).collect();
        links.sort_by(|a, b| b.1.total_cmp(&a.1));
        links.truncate(MOST_LINKS);
        links
    }

    /// The track as a journey or the DJ sees it; `None` until it has been analysed.
    pub fn piece(&self, track: &Candidate, hearing: &Hearing, affinity: f32) -> Option<Piece> {
        let timbre = hearing.timbre(track)?;
        Some(Piece {
            id: track.id,
            recording: track.recording,
            artists: track.artists.iter().map(|artist| artist.id).collect(),
            duration_s: track.duration_s?,
            audible: None,
            descriptors: track.descriptors?,
            valence: hearing.valence(track),
            taste: self.personal(track, self.nearby(&timbre), affinity),
            fatigue: self.log.fatigue(track.id),
            timbre,
        })
    }
}

fn sign(stance: Stance) -> f32 {
    if stance == Stance::Want { 1.0 } else { -1.0 }
}

fn importance(facet: Option<Facet>) -> f32 {
    match facet {
        Some(Facet::Scenario) => 0.85,
        Some(Facet::Theme) => 0.5,
        _ => 1.0,
    }
}
