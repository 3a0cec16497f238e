//! Vectors of the real encoders' sizes, which gather around styles.

use rand::Rng;
use rand_distr::StandardNormal;
use segue_analysis::Models;
use segue_domain::{Bpm, Descriptors, Embedding, Encoders, Key, Mode, TrackId, dot};
use segue_library::Analysed;

const GENRES: [&str; 12] = [
    "Rock",
    "Pop",
    "Jazz",
    "Electronic",
    "Classical",
    "Folk",
    "Metal",
    "Hip-Hop",
    "Soul",
    "Blues",
    "Ambient",
    "Country",
];
const SOUND_WIDTH: usize = 400;
const TEXT_WIDTH: usize = 384;
const STYLES: usize = 120;

pub struct Sounds {
    pub encoders: Encoders,
    styles: Vec<Style>,
}

pub struct Style {
    pub genre: &'static str,
    centre: Embedding,
    energy: f32,
}

impl Sounds {
    pub fn new(random: &mut impl Rng) -> Self {
        let encoders = Models::locate().encoders();
        let styles = GENRES.iter().cycle().take(STYLES).map(|&genre| {
            let own = format!(":{}", genre.to_lowercase());
            // Most tags are faint on any one track.
            let tags = encoders.tag_names.iter();
            let tags = tags.map(|tag| {
                if tag.ends_with(&own) { 0.5 } else { random.random::<f32>().powi(12) * 0.5 }
            });
            let centre =
                Embedding { tags: tags.collect(), vector: near(&[0.0; SOUND_WIDTH], random) };
            Style { genre, centre, energy: random.random_range(0.15..0.85) }
        });
        Self { styles: styles.collect(), encoders }
    }

    pub fn style(&self, random: &mut impl Rng) -> &Style {
        &self.styles[random.random_range(0..STYLES)]
    }
}

impl Style {
    pub fn hear(&self, track: TrackId, random: &mut impl Rng) -> Analysed {
        let energy = self.energy + random.random_range(-0.15..0.15);
        let mode = if random.random() { Mode::Major } else { Mode::Minor };
        let descriptors = Descriptors {
            bpm: Some(Bpm(70.0 + 80.0 * energy + random.random_range(-15.0..15.0))),
            key: Some(Key::new(random.random_range(0..12), mode)),
            energy,
        };
        let tags = self.centre.tags.iter().map(|tag| tag * random.random_range(0.4..1.6)).collect();
        let embedding = Embedding { tags, vector: near(&self.centre.vector, random) };
        Analysed { track, descriptors: Some(descriptors), embedding, duration_s: None, print: None }
    }
}

/// What the text encoder might make of some lyrics.
pub fn meaning(random: &mut impl Rng) -> Vec<f32> {
    near(&[0.0; TEXT_WIDTH], random)
}

/// A unit vector, about 30 degrees from a `centre` of unit length.
fn near(centre: &[f32], random: &mut impl Rng) -> Vec<f32> {
    let spread = 0.6 / (centre.len() as f32).sqrt();
    let moved =
        centre.iter().map(|number| number + spread * random.sample::<f32, _>(StandardNormal));
    let moved: Vec<_> = moved.collect();
    let length = dot(&moved, &moved).sqrt();
    moved.into_iter().map(|number| number / length).collect()
}
