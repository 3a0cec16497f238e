//! What a player wants to know of a span before it plays it.

use std::path::Path;

use ebur128::{Channel, EbuR128, Mode};
use segue_domain::{Loudness, Lufs, Span};

use super::{AudioError, Decoder};

/// EBU R128 loudness and the sample peak, as heard from two speakers. `None` for silence, and for
/// less than the 400 ms that the standard measures in.
pub fn measure_loudness(path: &Path, span: Span) -> Result<Option<Loudness>, AudioError> {
    loudness(Decoder::open(path, span)?, [(0.0, f64::INFINITY)])
}

const ESTIMATE_WINDOWS: u32 = 16;
const ESTIMATE_WINDOW_S: f64 = 1.0;

/// As [`measure_loudness`], from a few evenly spread seconds, for a track that has to start now.
/// The peak is only the largest that was met.
pub fn estimate_loudness(path: &Path, span: Span) -> Result<Option<Loudness>, AudioError> {
    let mut decoder = Decoder::open(path, span)?;
    let length_s = decoder.duration_s().map_or_else(|| decoder.measure_duration_s(), Ok)?;
    let step_s = length_s / f64::from(ESTIMATE_WINDOWS);
    if step_s <= 2.0 * ESTIMATE_WINDOW_S {
        return loudness(decoder, [(0.0, 2.0 * length_s)]);
    }
    let starts = (0..ESTIMATE_WINDOWS).map(|window| (f64::from(window) + 0.5) * step_s);
    loudness(decoder, starts.map(|from_s| (from_s, from_s + ESTIMATE_WINDOW_S)))
}

/// Of these stretches, each from one time until another, as if they were joined.
fn loudness(
    mut decoder: Decoder,
    stretches: impl IntoIterator<Item = (f64, f64)>,
) -> Result<Option<Loudness>, AudioError> {
    let refused = |error: ebur128::Error| AudioError::Undecodable(error.to_string());
    // The histogram keeps memory constant; the default remembers every block.
    let mode = Mode::I | Mode::SAMPLE_PEAK | Mode::HISTOGRAM;
    let channels = decoder.channels() as u32;
    let mut meter = EbuR128::new(channels, decoder.rate(), mode).map_err(refused)?;
    if channels == 1 {
        meter.set_channel(0, Channel::DualMono).map_err(refused)?;
    }
    for (from_s, until_s) in stretches {
        if from_s > 0.0 {
            decoder.seek(from_s)?;
        }
        while decoder.position_s() < until_s
            && let Some(block) = decoder.next_block()?
        {
            meter.add_frames_f32(block).map_err(refused)?;
        }
    }
    let integrated = meter.loudness_global().map_err(refused)? as f32;
    let peak = (0..channels).filter_map(|channel| meter.sample_peak(channel).ok()).reduce(f64::max);
    let loudness = Loudness { integrated: Lufs(integrated), peak: peak.map(|peak| peak as f32) };
    Ok(integrated.is_finite().then_some(loudness))
}

/// -54 dB: under tape hiss and the end of a fade, over dither.
const SILENCE: f32 = 0.002;
/// How much of the end is searched for sound at first. Each further try doubles it.
const FIRST_TAIL_S: f64 = 4.0;

/// `span` without its leading and trailing silence, and with its real end; all of it, if it is all
/// silence. Decodes only the two ends.
pub fn audible_span(path: &Path, span: Span) -> Result<Span, AudioError> {
    let mut decoder = Decoder::open(path, span)?;
    let length_s = decoder.measure_duration_s()?;
    let within = |from_s, to_s| Span {
        start_s: span.start_s + from_s,
        end_s: Some(span.start_s + f64::min(to_s, length_s)),
    };
    let Some((first_s, _)) = next_sound(&mut decoder, length_s)? else {
        return Ok(within(0.0, length_s));
    };
    let (mut until_s, mut tail_s) = (length_s, FIRST_TAIL_S);
    let mut last_s = None;
    while last_s.is_none() && until_s > first_s {
        let from_s = (until_s - tail_s).max(first_s);
        decoder.seek(from_s)?;
        while let Some((_, end_s)) = next_sound(&mut decoder, until_s)? {
            last_s = Some(end_s);
        }
        (until_s, tail_s) = (from_s, tail_s * 2.0);
    }
    Ok(within(first_s, last_s.unwrap_or(length_s)))
}

/// When the sound starts and ends in the next block that has any.
fn next_sound(decoder: &mut Decoder, until_s: f64) -> Result<Option<(f64, f64)>, AudioError> {
    let (rate, channels) = (f64::from(decoder.rate()), decoder.channels());
    let is_sound = |sample: &f32| sample.abs() > SILENCE;
    while decoder.position_s() < until_s {
        let at_s = decoder.position_s();
        let Some(block) = decoder.next_block()? else { break };
        if let Some(ends) = block.iter().position(is_sound).zip(block.iter().rposition(is_sound)) {
            let time = |frame: usize| at_s + frame as f64 / rate;
            return Ok(Some((time(ends.0 / channels), time(ends.1 / channels + 1))));
        }
    }
    Ok(None)
}

/// The most that is heard of each bar, so that a three-hour file is drawn as soon as a song.
const LONGEST_BAR_S: f64 = 1.0;

/// The level of `bars` equal stretches, for a seek bar: RMS, scaled so that the loudest is 1. The
/// peaks of a modern master are all at full scale, and would draw a brick.
pub fn waveform(path: &Path, span: Span, bars: usize) -> Result<Vec<f32>, AudioError> {
    let mut decoder = Decoder::open(path, span)?;
    let bar_s = decoder.measure_duration_s()? / bars as f64;
    let samples_per_s = f64::from(decoder.rate()) * decoder.channels() as f64;
    let mut sums = vec![(0.0, 0); bars];
    loop {
        let at_s = decoder.position_s();
        let (bar, into_bar_s) = ((at_s / bar_s) as usize, at_s % bar_s);
        if bar_s > 2.0 * LONGEST_BAR_S && into_bar_s > LONGEST_BAR_S {
            // A frame past the edge, so that rounding cannot land back in this bar.
            decoder.seek((bar + 1) as f64 * bar_s + 1.0 / f64::from(decoder.rate()))?;
            continue;
        }
        let Some(block) = decoder.next_block()? else { break };
        for (index, piece) in block.chunks(64).enumerate() {
            let piece_s = at_s + (index * 64) as f64 / samples_per_s;
            if let Some((energy, count)) = sums.get_mut((piece_s / bar_s) as usize) {
                *energy += piece.iter().map(|sample| sample * sample).sum::<f32>();
                *count += piece.len();
            }
        }
    }
    let levels = sums.iter().map(|&(energy, count)| (energy / count.max(1) as f32).sqrt());
    let loudest = levels.clone().fold(SILENCE, f32::max);
    Ok(levels.map(|level| level / loudest).collect())
}
