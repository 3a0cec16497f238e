//! Decodes packets in this process, with symphonia and libopus.

use std::path::Path;
use std::sync::LazyLock;

use symphonia::core::audio::{Channels, Position};
use symphonia::core::codecs::audio::well_known::{
    CODEC_ID_AAC, CODEC_ID_MP1, CODEC_ID_MP2, CODEC_ID_MP3, CODEC_ID_OPUS, CODEC_ID_VORBIS,
};
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::codecs::registry::CodecRegistry;
use symphonia::core::errors::Error;
use symphonia::core::formats::well_known::FORMAT_ID_MKV;

use super::decoder::contained;
use super::demux::{Demuxer, Placed};
use super::downmix::Downmix;
use super::resample::RATES;
use super::{AudioError, Format, Resampler, Stream};

static CODECS: LazyLock<CodecRegistry> = LazyLock::new(|| {
    let mut codecs = CodecRegistry::new();
    symphonia::default::register_enabled_codecs(&mut codecs);
    codecs.register_audio_decoder::<symphonia_adapter_libopus::OpusDecoder>();
    codecs
});

/// A lossy packet leans on those before it: overlap, prediction, MP3's bit reservoir.
const PRE_ROLL_S: f64 = 0.25;
/// Errors in a row after which the stream is taken to have changed its rate or channels.
const ERRORS_BEFORE_RESTART: usize = 3;
/// Damage is replaced by silence so that what follows keeps its time, but only up to this.
const LONGEST_PATCH_S: usize = 2;
const MOST_ERRORS: usize = 10_000;
/// Counting a file's packets means reading all its bytes, which must not hold up its start.
const LARGEST_COUNTED: u64 = 32 << 20;

pub(super) struct Native {
    demuxer: Demuxer,
    codec: Codec,
    link: u32,
    format: Format,
    /// Frames before this one are dropped.
    wanted: i64,
    /// Brings a stretch with another rate (held beside it) to the rate of the first.
    conform: Option<(u32, Resampler)>,
    decoded: Vec<f32>,
    mixed: Vec<f32>,
}

struct Codec {
    decoder: Box<dyn AudioDecoder>,
    gain: f32,
}

impl Native {
    pub fn open(path: &Path) -> Result<Self, AudioError> {
        let mut demuxer = Demuxer::open(path)?;
        let codec = Codec::new(demuxer.codec())?;
        let rate = demuxer.rate();
        if !RATES.contains(&rate) {
            return Err(AudioError::Undecodable(format!("its sample rate is {rate} Hz")));
        }
        let channels = codec.decoder.codec_params().channels.as_ref().map_or(2, Channels::count);
        let mut frames = demuxer.stated_frames();
        if demuxer.is_length_guessed() && path.metadata()?.len() <= LARGEST_COUNTED {
            frames = Some(demuxer.count_frames()?);
            demuxer.rewind_to(0)?;
        }
        let format = Format { rate, channels: channels.clamp(1, 2), frames };
        let (decoded, mixed) = Default::default();
        Ok(Self { demuxer, codec, link: 0, format, wanted: 0, conform: None, decoded, mixed })
    }

    /// Whether ffmpeg would do better. AAC at a low rate is usually the core of an HE-AAC stream
    /// that does not declare itself, and Matroska's timestamps are too coarse to trim by.
    pub fn is_second_best(&self) -> bool {
        let codec = self.codec.decoder.codec_params();
        (codec.codec == CODEC_ID_AAC && codec.sample_rate.is_some_and(|rate| rate <= 24_000))
            || self.demuxer.container() == FORMAT_ID_MKV
    }

    fn pre_roll(&self) -> i64 {
        match self.demuxer.codec().codec {
            CODEC_ID_AAC | CODEC_ID_MP1 | CODEC_ID_MP2 | CODEC_ID_MP3 | CODEC_ID_OPUS
            | CODEC_ID_VORBIS => (PRE_ROLL_S * f64::from(self.format.rate)) as i64,
            _ => 0,
        }
    }

    /// Leaves the packet's frames in `mixed`, in the stream's format.
    fn decode(&mut self, placed: &Placed) -> Result<(), AudioError> {
        let buffer = self.codec.decoder.decode(&placed.packet)?;
        buffer.copy_to_vec_interleaved(&mut self.decoded);
        let (rate, channels) = (buffer.spec().rate(), buffer.spec().channels());
        let layout = match channels {
            Channels::Positioned(layout) => *layout,
            _ => Position::empty(),
        };
        self.mixed.clear();
        Downmix::new(channels.count(), layout, self.format.channels)
            .apply(&self.decoded, &mut self.mixed);
        if self.codec.gain != 1.0 {
            self.mixed.iter_mut().for_each(|sample| *sample *= self.codec.gain);
        }
        if rate != self.format.rate {
            let mut resampler = match self.conform.take() {
                Some((from, resampler)) if from == rate => resampler,
                _ => Resampler::new(rate, self.format.rate, self.format.channels)?,
            };
            std::mem::swap(&mut self.decoded, &mut self.mixed);
            self.mixed.clear();
            resampler.process(&self.decoded, &mut self.mixed);
            self.conform = Some((rate, resampler));
        }
        Ok(())
    }

    /// The part of `mixed` that is music, and is wanted.
    fn keep(&self, placed: &Placed) -> &[f32] {
        let frames = (self.mixed.len() / self.format.channels) as i64;
        let index = |frame: i64| {
            (frame - placed.frames.start).clamp(0, frames) as usize * self.format.channels
        };
        let from = index(self.wanted.max(placed.floor));
        &self.mixed[from..placed.cut.map_or(self.mixed.len(), index).max(from)]
    }
}

impl Stream for Native {
    fn format(&self) -> Format {
        self.format
    }

    fn read(&mut self, out: &mut Vec<f32>) -> Result<bool, AudioError> {
        let (mut errors, mut lost) = (0, 0);
        while let Some(placed) = self.demuxer.next()? {
            if placed.frames.end < self.wanted - self.pre_roll() {
                continue;
            }
            if placed.link != self.link || errors == ERRORS_BEFORE_RESTART {
                self.codec = Codec::new(self.demuxer.codec())?;
                self.link = placed.link;
            }
            match contained(|| self.decode(&placed)) {
                Ok(()) => {
                    let patch = lost.min(LONGEST_PATCH_S * self.format.rate as usize);
                    out.resize(out.len() + patch * self.format.channels, 0.0);
                    out.extend_from_slice(self.keep(&placed));
                    return Ok(true);
                }
                Err(error) if errors == MOST_ERRORS => return Err(error),
                Err(error) => {
                    tracing::debug!(%error, "skipped a damaged frame");
                    errors += 1;
                    lost +=
                        (placed.frames.end - placed.frames.start.max(self.wanted)).max(0) as usize;
                }
            }
        }
        Ok(false)
    }

    fn seek(&mut self, frame: u64) -> Result<(), AudioError> {
        self.wanted = frame as i64;
        self.demuxer.rewind_to(self.wanted - self.pre_roll())?;
        self.codec.decoder.reset();
        self.conform = None;
        Ok(())
    }

    fn count_frames(&mut self) -> Result<u64, AudioError> {
        self.demuxer.count_frames()
    }
}

impl Codec {
    fn new(parameters: &AudioCodecParameters) -> Result<Self, AudioError> {
        let mut parameters = parameters.clone();
        let mut gain = 1.0;
        // Given the header, the Opus adapter would drop the pre-skip from whichever packet comes
        // first, even after a seek. It ignores the header's gain, in 256ths of a decibel.
        if parameters.codec == CODEC_ID_OPUS
            && let Some(header) = parameters.extra_data.take()
            && let Some(&[low, high]) = header.get(16..18)
        {
            gain = 10f32.powf(f32::from(i16::from_le_bytes([low, high])) / 256.0 / 20.0);
        }
        let options = AudioDecoderOptions::default().gapless(false);
        match CODECS.make_audio_decoder(&parameters, &options) {
            Ok(decoder) => Ok(Self { decoder, gain }),
            Err(Error::Unsupported(_)) => Err(AudioError::NeedsFfmpeg(match parameters.codec {
                CODEC_ID_AAC => "HE-AAC or surround AAC",
                CODEC_ID_OPUS => "surround Opus",
                _ => "this codec",
            })),
            Err(error) => Err(error.into()),
        }
    }
}
