//! The fields of a sound encoder's manifest. docs/models.md explains them to listeners.

use std::{
    collections::BTreeMap,
    ops::RangeInclusive,
    path::{Component, Path},
};

use segue_domain::EncoderId;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::manifest::{Package, VectorOutput};

/// Of all the patches of one track, which bounds the memory that a manifest can ask for.
const MOST_SECONDS: f64 = 300.0;
const MOST_VALUES: usize = 1 << 23;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct EncoderManifest {
    pub(crate) name: String,
    version: u32,
    pub(crate) role: EncoderRole,
    pub(crate) front_end: FrontEnd,
    pub(crate) sound: SoundTower,
    pub(crate) text: Option<TextTower>,
    #[serde(default)]
    pub(crate) checksums: BTreeMap<String, String>,
    pub(crate) package: Option<Package>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum EncoderRole {
    /// Its vectors say which tracks sound alike.
    Acoustic,
    /// It puts sound and English text in one space.
    Joint,
}

/// A power spectrogram under a Hann window, in mel bands.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FrontEnd {
    pub(crate) rate: u32,
    pub(crate) fft: usize,
    pub(crate) hop: usize,
    pub(crate) bands: usize,
    #[serde(default)]
    pub(crate) scale: MelScale,
    #[serde(default)]
    pub(crate) lowest_hz: f64,
    pub(crate) highest_hz: Option<f64>,
    /// Whether half a frame is mirrored onto each end.
    pub(crate) centred: bool,
    pub(crate) log: Log,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum MelScale {
    /// Linear up to 1 kHz, with bands of equal area.
    #[default]
    Slaney,
    /// Logarithmic throughout, with bands of equal height.
    Htk,
}

/// `(gain * log(max(times * power + plus, floor)) - mean) / spread`
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Log {
    pub(crate) base: f32,
    pub(crate) times: f32,
    pub(crate) plus: f32,
    pub(crate) floor: f32,
    pub(crate) gain: f32,
    pub(crate) mean: f32,
    pub(crate) spread: f32,
}

impl Default for Log {
    fn default() -> Self {
        Self { base: 10.0, times: 1.0, plus: 0.0, floor: 0.0, gain: 1.0, mean: 0.0, spread: 1.0 }
    }
}

/// Mel patches to vectors and tags.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SoundTower {
    pub(crate) graph: String,
    pub(crate) input: String,
    pub(crate) axes: Vec<Axis>,
    pub(crate) frames: usize,
    /// How many are spread over a track.
    pub(crate) patches: usize,
    /// Joined with equal weight into one vector.
    pub(crate) embeddings: Vec<VectorOutput>,
    #[serde(default)]
    pub(crate) tags: Vec<TagOutput>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Axis {
    Batch,
    /// Of length one.
    Channel,
    Frames,
    Bands,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TagOutput {
    pub(crate) output: String,
    pub(crate) prefix: String,
    pub(crate) names: Vec<String>,
}

/// Token ids to a vector in the sound's space.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TextTower {
    pub(crate) graph: String,
    /// In the format of Hugging Face's tokenizers.
    pub(crate) tokenizer: String,
    pub(crate) most_tokens: usize,
    pub(crate) output: String,
}

impl EncoderManifest {
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let manifest: Self = toml::from_str(text).map_err(|error| error.to_string())?;
        manifest.front_end.check()?;
        manifest.check()?;
        Ok(manifest)
    }

    pub(crate) fn id(&self) -> EncoderId {
        EncoderId { name: self.name.clone(), version: self.version }
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &String> {
        let text = self.text.iter().flat_map(|text| [&text.graph, &text.tokenizer]);
        text.chain([&self.sound.graph])
    }

    pub(crate) fn vector_size(&self) -> usize {
        self.sound.embeddings.iter().map(|embedding| embedding.size).sum()
    }

    pub(crate) fn patch_samples(&self) -> usize {
        let FrontEnd { fft, hop, centred, .. } = self.front_end;
        (self.sound.frames - 1) * hop + if centred { 0 } else { fft }
    }

    pub(crate) fn patch_s(&self) -> f64 {
        self.patch_samples() as f64 / f64::from(self.front_end.rate)
    }

    fn check(&self) -> Result<(), String> {
        let SoundTower { axes, frames, patches, embeddings, .. } = &self.sound;
        within("sound.frames", *frames, 8..=30_000)?;
        within("sound.patches", *patches, 1..=64)?;
        within("the number of sound.embeddings", embeddings.len(), 1..=8)?;
        embeddings
            .iter()
            .try_for_each(|each| within("an embedding's size", each.size, 1..=8192))?;
        let values = patches * frames * (self.front_end.fft / 2).max(self.front_end.bands);
        if self.patch_s() * *patches as f64 > MOST_SECONDS || values > MOST_VALUES {
            return Err("a track's patches can hold at most 300 s and 8 million values".into());
        }
        let named: Vec<_> = axes.iter().filter(|axis| **axis != Axis::Channel).collect();
        if !matches!(
            named[..],
            [Axis::Batch, Axis::Frames, Axis::Bands] | [Axis::Batch, Axis::Bands, Axis::Frames]
        ) {
            return Err("sound.axes must hold batch, then frames and bands in either order".into());
        }
        match (self.role, &self.text) {
            (EncoderRole::Joint, Some(text)) => {
                within("text.most_tokens", text.most_tokens, 8..=4096)?
            }
            (EncoderRole::Acoustic, None) => {}
            _ => return Err("a joint encoder needs a [text] table, and no other has one".into()),
        }
        let is_inside = |file: &&String| {
            Path::new(file).components().all(|part| matches!(part, Component::Normal(_)))
        };
        match self.files().chain(self.checksums.keys()).find(|file| !is_inside(file)) {
            Some(file) => Err(format!("\"{file}\" is not inside the encoder's folder")),
            None => Ok(()),
        }
    }
}

impl FrontEnd {
    pub(crate) fn frames_per_s(self) -> f32 {
        self.rate as f32 / self.hop as f32
    }

    pub(crate) fn highest_hz(self) -> f64 {
        self.highest_hz.unwrap_or(f64::from(self.rate) / 2.0)
    }

    fn check(self) -> Result<(), String> {
        within("front_end.rate", self.rate, 8000..=96_000)?;
        within("front_end.fft", self.fft, 64..=16_384)?;
        within("front_end.hop", self.hop, 16..=self.fft)?;
        within("front_end.bands", self.bands, 1..=512)?;
        within("front_end.highest_hz", self.highest_hz(), 100.0..=f64::from(self.rate) / 2.0)?;
        within("front_end.lowest_hz", self.lowest_hz, 0.0..=self.highest_hz() - 1.0)?;
        let Log { base, times, plus, floor, spread, .. } = self.log;
        if base > 1.0 && times > 0.0 && spread > 0.0 && plus.max(floor) >= f32::MIN_POSITIVE {
            return Ok(());
        }
        Err("front_end.log needs a base above 1, and times, spread, and plus or floor above 0"
            .into())
    }
}

fn within<T>(what: &str, value: T, range: RangeInclusive<T>) -> Result<(), String>
where
    T: PartialOrd + std::fmt::Display,
{
    match range.contains(&value) {
        true => Ok(()),
        false => Err(format!("{what} must be from {} to {}", range.start(), range.end())),
    }
}

#[cfg(test)]
mod tests {
    use segue_domain::resource;

    use super::*;

    const M2D_CLAP: &str = resource!("models/encoders/m2d-clap.toml");

    #[test]
    fn patches_are_as_long_as_the_models_were_trained_on() {
        let seconds = |text| EncoderManifest::parse(text).unwrap().patch_s();
        assert_eq!(seconds(M2D_CLAP), 10.0);
        assert_eq!(seconds(resource!("models/encoders/clap.toml")), 10.0);
        assert_eq!(seconds(resource!("models/encoders/omar-rq.toml")), 30.0);
    }

    #[test]
    fn a_mistake_is_refused_by_name() {
        for (right, wrong, cause) in [
            ("hop = 160", "hop = 0", "front_end.hop"),
            ("lowest_hz", "fmin", "fmin"),
            ("highest_hz = 8000", "highest_hz = nan", "highest_hz"),
            ("frames = 1001", "frames = 20000", "300 s"),
            ("\"bands\", \"frames\"", "\"frames\"", "sound.axes"),
            ("\"joint\"", "\"acoustic\"", "[text]"),
            ("\"sound.onnx\"", "\"../sound.onnx\"", "not inside"),
            (", plus = 1.1920929e-7", "", "plus or floor"),
        ] {
            let error = EncoderManifest::parse(&M2D_CLAP.replace(right, wrong)).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}
