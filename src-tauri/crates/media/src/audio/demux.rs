//! Reads a container's packets, and places each on the gapless timeline.
//!
//! Symphonia's own trimming is left off: it ignores MP4, misplaces Opus after a seek, and cuts an
//! MP3 short wherever its header guessed the end to be.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::{Hint, Probe};
use symphonia::core::formats::well_known::{
    FORMAT_ID_ADTS, FORMAT_ID_ISOMP4, FORMAT_ID_MP3, FORMAT_ID_OGG,
};
use symphonia::core::formats::{FormatId, FormatReader, SeekMode, SeekTo, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;
use symphonia::core::units::{Duration, Timestamp};
use symphonia::default::formats;

use super::bare::BareFile;
use super::{AudioError, mp4};

/// Containers only: tags are someone else's business.
static PROBE: LazyLock<Probe> = LazyLock::new(|| {
    let mut probe = Probe::new();
    probe.register_format::<formats::AdtsReader<'_>>();
    probe.register_format::<formats::AiffReader<'_>>();
    probe.register_format::<formats::FlacReader<'_>>();
    probe.register_format::<formats::IsoMp4Reader<'_>>();
    probe.register_format::<formats::MkvReader<'_>>();
    probe.register_format::<formats::MpaReader<'_>>();
    probe.register_format::<formats::OggReader<'_>>();
    probe.register_format::<formats::WavReader<'_>>();
    probe
});

/// A reader that fails this often in a row is not going to find its place again.
const MOST_BAD_READS: usize = 1000;

pub(super) struct Demuxer {
    path: PathBuf,
    reader: Box<dyn FormatReader>,
    link: Link,
    rate: u32,
    /// The end of the music in the packets read so far.
    reached: i64,
    /// Symphonia's MP4 reader delivers nothing more once it has met the end, even after a seek.
    is_exhausted: bool,
}

/// One run of packets with one codec set-up. Only a chained Ogg file has more than one.
struct Link {
    number: u32,
    track: u32,
    codec: AudioCodecParameters,
    frames_per_tick: f64,
    /// The timestamp at which the music starts.
    origin: i64,
    /// The frame at which it starts: the length of the links before.
    offset: i64,
    stated_frames: Option<u64>,
    /// The frames that the encoder added at the end.
    padding: Range<i64>,
}

pub(super) struct Placed {
    pub packet: Packet,
    /// The frames that it decodes to, as far as the container knows.
    pub frames: Range<i64>,
    /// Where the music stops, if it does in this packet.
    pub cut: Option<i64>,
    /// Nothing before this frame is music.
    pub floor: i64,
    /// Changes when the codec must be set up anew.
    pub link: u32,
}

impl Demuxer {
    pub fn open(path: &Path) -> Result<Self, AudioError> {
        let source = MediaSourceStream::new(Box::new(BareFile::open(path)?), Default::default());
        let mut reader =
            PROBE.probe(&Hint::new(), source, Default::default(), Default::default())?;
        let rate = reader
            .default_track(TrackType::Audio)
            .and_then(|track| track.codec_params.as_ref()?.audio()?.sample_rate)
            .filter(|&rate| rate > 0)
            .ok_or(Error::Unsupported("no audio track"))?;
        let link = Link::first(path, reader.as_mut(), rate)?;
        Ok(Self { path: path.to_owned(), reader, link, rate, reached: 0, is_exhausted: false })
    }

    pub fn container(&self) -> FormatId {
        self.reader.format_info().format
    }

    pub fn codec(&self) -> &AudioCodecParameters {
        &self.link.codec
    }

    pub fn rate(&self) -> u32 {
        self.rate
    }

    pub fn stated_frames(&self) -> Option<u64> {
        self.link.stated_frames
    }

    /// Whether the stated length was only worked out from the bit rate of a few frames.
    pub fn is_length_guessed(&self) -> bool {
        match self.container() {
            FORMAT_ID_MP3 => self.link.padding.start == i64::MAX,
            other => other == FORMAT_ID_ADTS,
        }
    }

    pub fn next(&mut self) -> Result<Option<Placed>, AudioError> {
        for _ in 0..MOST_BAD_READS {
            match self.next_of_track() {
                Ok(Some(packet)) => return Ok(Some(self.place(packet))),
                Ok(None) => break,
                Err(Error::ResetRequired) => {
                    let next = Link::first(&self.path, self.reader.as_mut(), self.rate)?;
                    self.link = Link { number: self.link.number + 1, offset: self.reached, ..next };
                }
                // A file that was cut short plays as far as it goes.
                Err(Error::IoError(error)) if error.kind() == io::ErrorKind::UnexpectedEof => break,
                Err(Error::IoError(error)) => return Err(error.into()),
                Err(error) => tracing::debug!(%error, "skipped a damaged packet"),
            }
        }
        self.is_exhausted = true;
        Ok(None)
    }

    /// Goes to a packet at or before `frame`: at worst, the first.
    pub fn rewind_to(&mut self, frame: i64) -> Result<(), AudioError> {
        if self.is_exhausted || self.link.number > 0 {
            *self = Self::open(&self.path)?;
        }
        self.reached = 0;
        // Symphonia refuses to seek past the stated end, which may not be the real one.
        let last = self.link.stated_frames.map_or(i64::MAX, |n| n as i64 - i64::from(self.rate));
        let frame = frame.min(last);
        if frame > 0 {
            let ticks = (frame as f64 / self.link.frames_per_tick) as i64;
            let ts = Timestamp::new(self.link.origin.saturating_add(ticks));
            let to = SeekTo::Timestamp { ts, track_id: self.link.track };
            if self.reader.seek(SeekMode::Accurate, to).is_ok_and(|found| found.actual_ts <= ts) {
                return Ok(());
            }
        }
        *self = Self::open(&self.path)?;
        Ok(())
    }

    pub fn count_frames(&mut self) -> Result<u64, AudioError> {
        for from in [self.link.stated_frames.unwrap_or(0) as i64, 0] {
            self.rewind_to(from)?;
            while self.next()?.is_some() {}
            if self.reached > 0 {
                break;
            }
        }
        Ok(self.reached as u64)
    }

    fn next_of_track(&mut self) -> Result<Option<Packet>, Error> {
        loop {
            match self.reader.next_packet()? {
                Some(packet) if packet.track_id != self.link.track => {}
                found => return Ok(found),
            }
        }
    }

    fn place(&mut self, mut packet: Packet) -> Placed {
        let link = &self.link;
        let to_frames = |ticks: i64| (ticks as f64 * link.frames_per_tick).round() as i64;
        let is_ogg = self.container() == FORMAT_ID_OGG;
        // The two readers that trim disagree on whether `dur` includes what they trim.
        let ticks = if is_ogg { packet.block_dur() } else { packet.dur };
        let start = link.offset + to_frames(packet.pts.get() - link.origin);
        let end = start + to_frames(ticks.get() as i64);
        let cut = if is_ogg {
            (!packet.trim_end.is_zero()).then(|| end - to_frames(packet.trim_end.get() as i64))
        } else {
            (end >= link.padding.start && start < link.padding.end).then_some(link.padding.start)
        };
        self.reached = self.reached.max(cut.unwrap_or(end));
        packet.trim_start = Duration::ZERO;
        packet.trim_end = Duration::ZERO;
        Placed { packet, frames: start..end, cut, floor: link.offset, link: link.number }
    }
}

impl Link {
    fn first(path: &Path, reader: &mut dyn FormatReader, rate: u32) -> Result<Self, AudioError> {
        let track = reader.default_track(TrackType::Audio).cloned();
        let track = track.ok_or(Error::Unsupported("no audio track"))?;
        let codec = track.codec_params.as_ref().and_then(|codec| codec.audio()).cloned();
        let codec = codec.ok_or(Error::Unsupported("unknown codec"))?;
        let (numer, denom) = track.time_base.map_or((1, rate), |t| (t.numer.get(), t.denom.get()));
        let frames_per_tick = f64::from(rate) * f64::from(numer) / f64::from(denom);
        let to_frames = |ticks: u64| (ticks as f64 * frames_per_tick).round() as i64;
        let mut ticks = track.duration.map(Duration::get).or(track.num_frames);
        let (mut origin, mut padding) = (0, i64::MAX..i64::MAX);

        match reader.format_info().format {
            FORMAT_ID_OGG => {
                // A recording of a broadcast starts at whatever time the broadcast had reached.
                origin = (track.start_ts.get() + i64::from(track.delay.unwrap_or(0))).max(0);
                ticks = ticks.map(|ticks| ticks.saturating_add_signed(-origin));
            }
            FORMAT_ID_ISOMP4 => {
                let mut file = BareFile::open(path)?;
                let music = mp4::music_range(&mut file, reader, denom, ticks.unwrap_or(0))?;
                origin = music.start as i64;
                ticks = (music.end != u64::MAX).then_some(music.end - music.start);
                padding.start = ticks.map_or(i64::MAX, to_frames);
            }
            // Frames after the padding are a second file joined on, and must still play.
            FORMAT_ID_MP3 => {
                if let (Some(ticks), Some(added)) = (ticks, track.padding) {
                    padding = ticks as i64..ticks as i64 + i64::from(added);
                }
            }
            _ => {}
        }
        let stated_frames = ticks.map(|ticks| to_frames(ticks) as u64).filter(|&n| n > 0);
        let (number, track, offset) = (0, track.id, 0);
        Ok(Self { number, track, codec, frames_per_tick, origin, offset, stated_frames, padding })
    }
}

impl From<Error> for AudioError {
    fn from(error: Error) -> Self {
        match error {
            Error::IoError(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                Self::Undecodable("it ends too early".into())
            }
            Error::IoError(error) => Self::Io(error),
            Error::Unsupported(reason) if reason.contains("probe") => {
                Self::Undecodable("no known format was found in it".into())
            }
            other => Self::Undecodable(other.to_string()),
        }
    }
}
