//! MP3 and raw AAC: bare frames, with no header for the file as a whole.

use std::{io, ops::Range};

use super::{Stream, seconds};
use crate::{
    Format, Unreadable,
    source::{Bytes, Extent, Source},
};

/// How much junk may lie before the first frame, padding aside.
const JUNK_BYTES: u64 = 256 * 1024;
const PADDING_BYTES: u64 = 32 << 20;
const BLOCK_BYTES: u64 = 1024;
/// One header turns up in any data by chance; this many in a row do not.
const CONVINCING_RUN: usize = 4;

pub(super) fn walk(source: &mut Source, body: Range<u64>) -> Result<Stream, Unreadable> {
    let body = without_padding(source, body)?;
    let (start, first) = find_frame(source, body.clone())?.ok_or(Unreadable::NotAudio)?;
    let mut audio = start..body.end;
    let summary = Summary::of(source.bytes(start, first.size)?);
    if summary.is_some() {
        // Tools that copy the audio write this frame anew, so it is no part of the identity.
        audio = audio.without_first(first.size);
    }
    let samples = match summary.filter(|summary| summary.describes(audio.size())) {
        Some(summary) => (summary.frames * first.samples).saturating_sub(summary.trimmed),
        None => count_samples(source, audio.clone(), first)?,
    };
    let has_lost_frames = summary.is_some_and(|summary| {
        summary.frames > 0 && !summary.describes(audio.size()) && summary.bytes > Some(audio.size())
    });
    Ok(Stream {
        has_lost_frames,
        ..Stream::new(source, first.format, audio, &[], seconds(samples, first.rate))?
    })
}

#[derive(Clone, Copy)]
struct Frame {
    format: Format,
    size: u64,
    samples: u64,
    rate: u64,
    /// Zero for AAC, which does not state it.
    bits_per_s: u64,
}

impl Frame {
    fn at(source: &mut Source, at: u64) -> io::Result<Option<Self>> {
        let header = source.array::<7>(at)?;
        Ok(match header {
            [0xff, second, ..] if second & 0xf6 == 0xf0 => Self::aac(header),
            [0xff, second, ..] if second & 0xe0 == 0xe0 => Self::mp3(header),
            _ => None,
        })
    }

    fn aac(header: [u8; 7]) -> Option<Self> {
        const RATES: [u64; 12] =
            [96000, 88200, 64000, 48000, 44100, 32000, 24000, 22050, 16000, 12000, 11025, 8000];
        let rate = *RATES.get(usize::from(header[2] >> 2 & 0xf))?;
        let (size, samples) = (header.big(3..6) >> 5 & 0x1fff, 1024 * u64::from(header[6] % 4 + 1));
        (size > 7).then_some(Self { format: Format::Aac, size, samples, rate, bits_per_s: 0 })
    }

    fn mp3(header: [u8; 7]) -> Option<Self> {
        const LAYER_2: [u64; 14] = [32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384];
        const LAYER_3: [u64; 14] = [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
        const LOW_RATE: [u64; 14] = [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
        let divisor = [Some(4), None, Some(2), Some(1)][usize::from(header[1] >> 3 & 3)]?;
        let (kilobits, samples) = match (header[1] >> 1 & 3, divisor) {
            (1, 1) => (LAYER_3, 1152),
            (1, _) => (LOW_RATE, 576),
            (2, 1) => (LAYER_2, 1152),
            (2, _) => (LOW_RATE, 1152),
            _ => return None,
        };
        let bits_per_s = kilobits.get(usize::from(header[2] >> 4).checked_sub(1)?)? * 1000;
        let rate = [44100, 48000, 32000].get(usize::from(header[2] >> 2 & 3))? / divisor;
        let size = samples * bits_per_s / 8 / rate + u64::from(header[2] >> 1 & 1);
        Some(Self { format: Format::Mp3, size, samples, rate, bits_per_s })
    }
}

fn without_padding(source: &mut Source, mut body: Range<u64>) -> io::Result<Range<u64>> {
    for _ in 0..PADDING_BYTES / BLOCK_BYTES {
        let block = source.range(body.clip(body.start, BLOCK_BYTES))?;
        let zeros = block.iter().take_while(|&&byte| byte == 0).count();
        body = body.without_first(zeros as u64);
        if zeros == 0 {
            break;
        }
    }
    Ok(body)
}

fn find_frame(source: &mut Source, within: Range<u64>) -> io::Result<Option<(u64, Frame)>> {
    for start in within.clip(within.start, JUNK_BYTES) {
        let Some(first) = Frame::at(source, start)? else { continue };
        let (mut at, mut run) = (start + first.size, 1);
        while run < CONVINCING_RUN && at < within.end {
            let Some(next) = Frame::at(source, at)?.filter(|next| next.rate == first.rate) else {
                break;
            };
            (at, run) = (at + next.size, run + 1);
        }
        if run == CONVINCING_RUN || (start == within.start && at == within.end) {
            return Ok(Some((start, first)));
        }
    }
    Ok(None)
}

/// The silent first frame in which an encoder describes the rest.
#[derive(Clone, Copy)]
struct Summary {
    frames: u64,
    bytes: Option<u64>,
    /// Samples of encoder delay and padding.
    trimmed: u64,
}

impl Summary {
    fn of(frame: &[u8]) -> Option<Self> {
        if frame.part(36..40) == b"VBRI" {
            return Some(Self {
                frames: frame.big(50..54),
                bytes: Some(frame.big(46..50)),
                trimmed: 0,
            });
        }
        // Encoders differ on whether a checksum moves the name, so each place is tried.
        let is_named = |&at: &usize| matches!(frame.part(at..at + 4), b"Xing" | b"Info");
        let xing = frame.after([13, 15, 21, 23, 36, 38].into_iter().find(is_named)?);
        let flags = xing.big(4..8);
        let gapless = if flags == 0xf { xing.big(141..144) } else { 0 };
        Some(Self {
            frames: if flags & 1 == 1 { xing.big(8..12) } else { 0 },
            bytes: (flags & 3 == 3).then(|| xing.big(12..16)),
            trimmed: (gapless >> 12) + (gapless & 0xfff),
        })
    }

    /// False for a file that was cut short or joined to another after it was encoded.
    fn describes(self, size: u64) -> bool {
        self.frames > 0 && self.bytes.is_none_or(|bytes| bytes.abs_diff(size) <= 2048 + size / 50)
    }
}

/// By arithmetic where the bit rate holds steady, else by counting every frame.
fn count_samples(source: &mut Source, mut audio: Range<u64>, first: Frame) -> io::Result<u64> {
    let mut is_steady = first.bits_per_s > 0;
    for sixth in 1..6 {
        let found = find_frame(source, audio.without_first(audio.size() * sixth / 6))?;
        is_steady &= found.is_some_and(|(_, frame)| frame.bits_per_s == first.bits_per_s);
    }
    if is_steady {
        return Ok(audio.size() * 8 * first.rate / first.bits_per_s);
    }
    let mut samples = 0;
    while !audio.is_empty() {
        let next = match Frame::at(source, audio.start)? {
            Some(frame) => Some((audio.start, frame)),
            None => find_frame(source, audio.clone())?,
        };
        let Some((start, frame)) = next else { break };
        samples += frame.samples;
        audio.start = start + frame.size;
    }
    Ok(samples)
}
