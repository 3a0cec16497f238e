use super::*;
use crate::audio::{Resampler, audible_span, estimate_loudness, measure_loudness, waveform};

#[test]
fn every_channel_of_surround_sound_is_heard_on_its_side_and_none_clips() {
    let studio = Studio::new();
    // Each channel takes a turn alone, and then all play at once.
    let turn = tone(48_000, 100.0, 0.5, 0.95);
    let solo = |playing: usize| {
        turn.iter().flat_map(move |&sample| {
            (0..6).map(move |channel| if playing == channel || playing == 6 { sample } else { 0.0 })
        })
    };
    let wav = studio.wav("source.wav", 48_000, 6, &(0..7).flat_map(solo).collect::<Vec<_>>());
    let expected = [
        (0.39, 0.0),
        (0.0, 0.39),
        (0.28, 0.28),
        (0.0, 0.0),
        (0.28, 0.0),
        (0.0, 0.28),
        (0.95, 0.95),
    ];
    for name in ["a.flac", "a.ogg", "a.wav", "a.opus", "a.wv"] {
        let path = studio.encode(&wav, name, "-b:a 640k");
        let mixed = drain(&mut Decoder::open(&path, Span::default()).unwrap());
        for (turn, (left, right)) in mixed.chunks(48_000).zip(expected) {
            let peak =
                |side| turn[12_000..36_000].iter().skip(side).step_by(2).fold(0.0, |a, b| b.max(a));
            let (heard_left, heard_right): (f32, f32) = (peak(0), peak(1));
            let error = (heard_left - left).abs().max((heard_right - right).abs());
            assert!(error < 0.04, "{name}: {heard_left} {heard_right} for {left} {right}");
        }
    }
}

#[test]
fn resampling_keeps_pitch_phase_and_length() {
    for (from, to) in
        [(44_100, 48_000), (96_000, 44_100), (8000, 48_000), (44_100, 16_000), (44_101, 48_000)]
    {
        let mut resampler = Resampler::new(from, to, 1).unwrap();
        for block_len in [333, 100_000] {
            let mut out = Vec::new();
            tone(from, 1000.0, 1.0, 0.8)
                .chunks(block_len)
                .for_each(|b| resampler.process(b, &mut out));
            resampler.finish(&mut out);
            assert_eq!(out.len(), to as usize);
            let middle = to as usize / 10..to as usize * 9 / 10;
            let error = rms_difference(&out[middle.clone()], &tone(to, 1000.0, 1.0, 0.8)[middle]);
            assert!(error < 1e-4, "{from} to {to}: {error}");
        }
    }
}

/// EBU Tech 3341, case 1: a 1 kHz tone at -23 dBFS in both channels reads -23 LUFS.
#[test]
fn loudness_matches_the_ebu_reference_tone_in_stereo_and_mono() {
    let studio = Studio::new();
    let level = 10f32.powf(-23.0 / 20.0);
    let mono = tone(48_000, 1000.0, 3.0, level);
    let stereo: Vec<f32> = mono.iter().flat_map(|&sample| [sample; 2]).collect();
    for path in [studio.wav("1.wav", 48_000, 1, &mono), studio.wav("2.wav", 48_000, 2, &stereo)] {
        let loudness = measure_loudness(&path, Span::default()).unwrap().unwrap();
        assert!((loudness.integrated.0 + 23.0).abs() < 0.1, "{loudness:?}");
        assert!((loudness.peak.unwrap() - level).abs() < 1e-4);
    }
    let silence = studio.wav("0.wav", 48_000, 1, &[0.0; 48_000]);
    assert_eq!(measure_loudness(&silence, Span::default()).unwrap(), None);
}

#[test]
fn an_estimate_of_loudness_hears_the_whole_of_a_track_that_swells() {
    let studio = Studio::new();
    let parts = [0.02, 0.1, 0.5, 0.2].map(|level| tone(8000, 1000.0, 25.0, level));
    let path = studio.wav("a.wav", 8000, 1, &parts.concat());
    for end_s in [None, Some(30.0)] {
        let span = Span { start_s: 0.0, end_s };
        let [exact, estimate] = [measure_loudness, estimate_loudness]
            .map(|loudness| loudness(&path, span).unwrap().unwrap().integrated.0);
        assert!((exact - estimate).abs() < 0.5, "{estimate} for {exact}");
    }
}

#[test]
fn silence_is_found_at_both_ends_and_drawn_flat() {
    let studio = Studio::new();
    let hiss = |seconds| tone(8000, 3000.0, seconds, 0.0005);
    let parts = [
        hiss(2.0),
        tone(8000, 440.0, 2.0, 0.8),
        hiss(2.0),
        tone(8000, 440.0, 2.0, 0.4),
        hiss(22.0),
    ];
    let path = studio.wav("a.wav", 8000, 1, &parts.concat());

    for start_s in [0.0, 1.0] {
        let audible = audible_span(&path, Span { start_s, end_s: None }).unwrap();
        assert!((audible.start_s - 2.0).abs() < 0.001, "{audible:?}");
        assert!((audible.end_s.unwrap() - 8.0).abs() < 0.001, "{audible:?}");
    }
    let all_silent = audible_span(&path, Span { start_s: 10.0, end_s: Some(99.0) }).unwrap();
    assert_eq!(all_silent, Span { start_s: 10.0, end_s: Some(30.0) });

    let rounded = |bars| -> Vec<f32> {
        let levels = waveform(&path, Span::default(), bars).unwrap();
        levels.iter().map(|level| (level * 10.0).round() / 10.0).collect()
    };
    assert_eq!(rounded(15)[..6], [0.0, 1.0, 0.0, 0.5, 0.0, 0.0]);
    assert_eq!(rounded(5), [0.0, 1.0, 0.0, 0.0, 0.0], "long bars are sampled at their start");
}
