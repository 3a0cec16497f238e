//! What words sound like in one library.
//!
//! A tag's probability means little by itself, so order comes from how a track stands among the
//! others, in standard deviations. Whether a track is of a kind at all cannot come from that alone,
//! or every library would have some jazz: it also needs the tags to be above their usual level.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use segue_domain::{
    Candidate, Census, Concept, ConceptId, Concepts, DESCRIPTOR_CUES, Facet, Gauge, Locale,
    SoundProfile, dot,
};

use crate::{
    hubs::Hubs,
    sounds::{Family, SOUNDS, Sound, weights},
};

/// A small library is padded with this many typical tracks, so that its spread is never zero.
const IMAGINED: f32 = 4.0;
/// Mean and spread of the tempo, mode and energy cues in music at large.
const TYPICAL: [(f32, f32); 3] = [(0.0, 0.4), (0.0, 1.0), (0.5, 0.25)];
/// What valence and arousal count for, beside a concept's named sounds.
const FEEL: f32 = 0.5;
/// How far standing out in the library makes up for faint tags.
const STANDING: f32 = 0.4;
/// The confidence at which a genre that the library's own tags taught describes a track.
const CLEARLY_TAUGHT: f32 = 0.7;

pub struct Hearing {
    pub concepts: Arc<Concepts>,
    pub census: Arc<Census>,
    bases: BTreeMap<&'static str, Base>,
    /// The mean acoustic vector. All vectors lean one way, and differ only around it.
    centre: Vec<f32>,
    hubs: OnceLock<Hubs>,
}

struct Base {
    family: Family,
    sound: &'static Sound,
    /// In standard deviations of the library.
    standing: Gauge,
    /// The logarithm of how far its tags are above their usual level.
    evidence: Gauge,
}

struct Cue {
    usual: f32,
    mean: f32,
    spread: f32,
}

impl Hearing {
    pub fn new(concepts: Arc<Concepts>, census: Arc<Census>, tag_names: &[String]) -> Self {
        let names: Vec<&str> =
            tag_names.iter().map(String::as_str).chain(DESCRIPTOR_CUES).collect();
        let cues = cues(&census, tag_names);
        let gauge = |list, weigh: &dyn Fn(&Cue) -> (f32, f32)| {
            let mut gauge = Gauge { weights: vec![0.0; cues.len()], bias: 0.0 };
            for (name, weight) in weights(list) {
                let Some(at) = names.iter().position(|known| *known == name) else { continue };
                let (origin, unit) = weigh(&cues[at]);
                gauge.weights[at] += weight / unit;
                gauge.bias -= weight * origin / unit;
            }
            gauge
        };
        let base = |(id, family, sound): (_, _, &'static Sound)| {
            let mut standing = gauge(&sound.is, &|cue| (cue.mean, cue.spread));
            standing.add(&gauge(&sound.lean, &|cue| (cue.mean, cue.spread)), 1.0);
            let total: f32 = weights(&sound.is).map(|(_, weight)| weight.abs()).sum();
            let evidence = gauge(&sound.is, &|cue| (cue.usual, total));
            (
                id,
                Base { family, sound, standing: standardised(&census, &standing, total), evidence },
            )
        };
        let bases = SOUNDS.all().map(base).collect();
        Self { centre: centre(&census), concepts, census, bases, hubs: OnceLock::new() }
    }

    /// How far a track is towards this sound, in standard deviations. `None` if it names no sound.
    pub(crate) fn gauge(&self, profile: &SoundProfile) -> Option<Gauge> {
        let axes = [("valence", profile.valence), ("arousal", profile.arousal)];
        let axes = axes.into_iter().filter_map(|(axis, level)| Some((axis, FEEL * level?)));
        let named = profile.mix.iter().map(|(name, weight)| (name.as_str(), *weight));
        let (mut gauge, mut total) = (Gauge::default(), 0.0);
        for (name, weight) in named.chain(axes) {
            if let Some(base) = self.bases.get(name) {
                gauge.add(&base.standing, weight);
                total += weight.abs();
            }
        }
        (total > 0.0).then(|| standardised(&self.census, &gauge, total))
    }

    /// Reads above zero for a track that sounds like one of the kind.
    pub(crate) fn ear(&self, concept: &Concept) -> Option<Gauge> {
        let standing = self.gauge(&concept.sound)?;
        let heard = concept.sound.mix.iter().filter(|(_, weight)| **weight > 0.0);
        let heard =
            heard.filter_map(|(name, weight)| Some((self.bases.get(name.as_str())?, *weight)));
        let heard: Vec<_> = heard.filter(|(base, _)| base.family != Family::Feel).collect();
        let is_named = matches!(concept.facet, Facet::Genre | Facet::Instrument);
        if !is_named || heard.is_empty() || heard.iter().any(|(base, _)| base.sound.guessed) {
            return Some(standing.raised(-0.8));
        }
        let total: f32 = heard.iter().map(|(_, weight)| weight).sum();
        let mut ear = Gauge::default();
        ear.add(&standing, STANDING);
        heard.iter().for_each(|(base, weight)| ear.add(&base.evidence, weight / total));
        Some(ear)
    }

    /// `gauge`, less what it shares with `asked`. Calm music is nearly all sadder than average, so
    /// "calm, but not sad" has to mean not sad as calm music goes.
    pub(crate) fn apart_from(&self, mut gauge: Gauge, asked: &Gauge) -> Gauge {
        let both = readings(&self.census, &gauge).zip(readings(&self.census, asked));
        let (shared, size) = both.fold((0.0, IMAGINED), |(shared, size), (own, asked)| {
            (shared + own * asked, size + asked * asked)
        });
        gauge.add(asked, -(shared / size).max(0.0));
        gauge
    }

    /// How a track stands for singing, and a gauge that reads above zero when someone sings.
    pub(crate) fn vocals(&self) -> (&Gauge, &Gauge) {
        let vocals = &self.bases["vocals"];
        (&vocals.standing, &vocals.evidence)
    }

    /// Whether someone is heard to sing or speak in a track.
    pub fn has_voice(&self, track: &Candidate) -> bool {
        track.acoustics.as_ref().is_some_and(|heard| self.vocals().1.read(&heard.cues) > 0.0)
    }

    /// Whether the music model has a tag for this very genre. It has one for soul and none for
    /// Motown or reggae, of which it can only say which tracks come nearest.
    pub(crate) fn can_name(&self, genre: &ConceptId) -> bool {
        self.bases.get(genre.0.as_str()).is_some_and(|base| !base.sound.guessed)
    }

    pub(crate) fn hubs(&self) -> &Hubs {
        self.hubs.get_or_init(|| Hubs::new(self))
    }

    /// Whether a tag that nearly every track carries is a ripper's default: few sound like it.
    pub(crate) fn is_junk(&self, id: &ConceptId) -> bool {
        self.census.blanket.contains(id)
            && self.concepts.get(id).and_then(|concept| self.ear(concept)).is_none_or(|ear| {
                2 * readings(&self.census, &ear).filter(|reading| *reading > 0.0).count()
                    < self.census.sample.len()
            })
    }

    /// From -1, dark, to 1, bright.
    pub fn valence(&self, track: &Candidate) -> f32 {
        let cues = track.acoustics.as_ref().map(|heard| &heard.cues);
        cues.map_or(0.0, |cues| (self.bases["valence"].standing.read(cues) / 1.5).tanh())
    }

    /// Of unit length, so that the product of two is how alike they sound: about 0 for strangers.
    pub fn timbre(&self, track: &Candidate) -> Option<Vec<f32>> {
        let vector = &track.acoustics.as_ref()?.vector;
        let centre = self.centre.iter().chain(std::iter::repeat(&0.0));
        Some(unit(vector.iter().zip(centre).map(|(value, centre)| value - centre).collect()))
    }

    /// The style, the instrument and the feel that stand out most in a track, where any does.
    pub fn describe<'a>(&'a self, track: &'a Candidate, locale: Locale) -> Vec<&'a str> {
        let heard = |family| self.clearest(family, track, locale);
        let style = self.taught_style(track, locale).or_else(|| heard(Family::Style));
        [heard(Family::Feel), style, heard(Family::Instrument)].into_iter().flatten().collect()
    }

    /// The genre that a track clearly shares with tagged ones. It may be any that the tags name.
    fn taught_style<'a>(&'a self, track: &'a Candidate, locale: Locale) -> Option<&'a str> {
        let taught = track.traits.iter().filter(|one| {
            one.facet == Facet::Genre && one.is_inferred() && one.confidence >= CLEARLY_TAUGHT
        });
        let genre = &taught.max_by(|a, b| a.confidence.total_cmp(&b.confidence))?.concept;
        Some(self.concepts.get(genre).map_or(genre.own_name(), |known| known.name(locale)))
    }

    /// The style that stands out most in a track, if any does.
    pub fn style(&self, track: &Candidate, locale: Locale) -> Option<&'static str> {
        self.clearest(Family::Style, track, locale)
    }

    fn clearest(&self, family: Family, track: &Candidate, locale: Locale) -> Option<&'static str> {
        let heard = track.acoustics.as_ref()?;
        let bases = self.bases.values().filter(|base| base.family == family && !base.sound.guessed);
        let bases = bases
            .map(|base| (base, base.standing.read(&heard.cues), base.evidence.read(&heard.cues)));
        let clear = bases.filter(|&(_, standing, evidence)| {
            standing > 0.5 && evidence > if family == Family::Feel { 0.0 } else { 0.7 }
        });
        let (base, ..) = clear.max_by(|a, b| (a.1 + a.2).total_cmp(&(b.1 + b.2)))?;
        Some(base.sound.name[usize::from(locale == Locale::Zh)].as_str())
    }
}

fn cues(census: &Census, tag_names: &[String]) -> Vec<Cue> {
    let usual = SOUNDS.usual();
    // A probability's logarithm averages well below the logarithm of its average.
    let tags = tag_names.iter().map(|name| usual.get(name).map_or(-4.0, |p| p.ln()));
    let typical = tags.map(|usual| (usual, usual - 1.0, 1.3));
    let typical = typical.chain(TYPICAL.map(|(mean, spread)| (mean, mean, spread)));
    let cue = |(at, (usual, mean, spread)): (usize, (f32, f32, f32))| {
        let heard = census.sample.iter().filter_map(|track| track.acoustics.as_ref()?.cues.get(at));
        let (mean, spread) = moments(heard.copied(), mean, spread);
        Cue { usual, mean, spread }
    };
    typical.enumerate().map(cue).collect()
}

/// The mean and spread of some values, and of [`IMAGINED`] more with the mean and spread given.
fn moments(values: impl Iterator<Item = f32>, mean: f32, spread: f32) -> (f32, f32) {
    let (mut count, mut sum, mut squares) = (IMAGINED, 0.0, IMAGINED * spread * spread);
    for value in values.map(|value| value - mean) {
        (count, sum, squares) = (count + 1.0, sum + value, squares + value * value);
    }
    (mean + sum / count, (squares / count - (sum / count).powi(2)).sqrt())
}

fn readings<'a>(census: &'a Census, gauge: &'a Gauge) -> impl Iterator<Item = f32> + 'a {
    census.sample.iter().filter_map(|track| Some(gauge.read(&track.acoustics.as_ref()?.cues)))
}

/// `gauge` already averages zero, and `expected` is a guess at its spread.
fn standardised(census: &Census, gauge: &Gauge, expected: f32) -> Gauge {
    let mut scaled = Gauge::default();
    scaled.add(gauge, moments(readings(census, gauge), 0.0, expected).1.recip());
    scaled
}

/// Shrunk a little, so that the only track of a library still points somewhere.
fn centre(census: &Census) -> Vec<f32> {
    let vectors =
        census.sample.iter().filter_map(|track| Some(&track.acoustics.as_ref()?.vector[..]));
    sum(vectors.map(|vector| (vector, 1.0 / (census.sample.len() as f32 + 1.0))))
}

pub(crate) fn sum<'a>(terms: impl IntoIterator<Item = (&'a [f32], f32)>) -> Vec<f32> {
    let mut total = Vec::new();
    for (vector, weight) in terms {
        total.resize(vector.len(), 0.0);
        total.iter_mut().zip(vector).for_each(|(total, value)| *total += weight * value);
    }
    total
}

pub(crate) fn unit(mut vector: Vec<f32>) -> Vec<f32> {
    let length = dot(&vector, &vector).sqrt().max(f32::MIN_POSITIVE);
    vector.iter_mut().for_each(|value| *value /= length);
    vector
}

pub(crate) fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}
