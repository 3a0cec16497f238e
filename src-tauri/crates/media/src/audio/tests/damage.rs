use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::audio::AudioError;

fn encoded(studio: &Studio, name: &str, rate: u32, seconds: usize, options: &str) -> Vec<u8> {
    let wav = studio.wav("source.wav", rate, 2, &sweep(rate, seconds * rate as usize));
    std::fs::read(studio.encode(&wav, name, options)).unwrap()
}

fn seconds_heard(decoder: &mut Decoder) -> f64 {
    (drain(decoder).len() / decoder.channels()) as f64 / f64::from(decoder.rate())
}

#[test]
fn tags_around_the_audio_change_nothing() {
    let studio = Studio::new();
    // A cover's bytes can look like anything, frames included.
    let decoy = encoded(&studio, "decoy.mp3", 44_100, 1, "-id3v2_version 0 -b:a 64k");
    let size = [0, 0, (decoy.len() >> 7) as u8, decoy.len() as u8 & 0x7f];
    let id3 = [b"ID3\x09\0\0", &size[..], &decoy].concat();
    let ape_size = (decoy.len() as u32 + 32).to_le_bytes();
    let ape = [&decoy, &b"APETAGEX\xd0\x07\0\0"[..], &ape_size, &[0; 16]].concat();
    let id3v1 = [&b"TAG"[..], &[b' '; 125]].concat();
    for name in ["a.flac", "a.mp3", "a.m4a"] {
        let clean = encoded(&studio, name, 44_100, 2, "");
        let tagged = studio.write("tagged", &[&id3[..], &id3, &clean, &ape, &id3v1].concat());
        let expected = drain(&mut open_without_ffmpeg(&studio.path(name)));
        assert!(drain(&mut open_without_ffmpeg(&tagged)) == expected, "{name}");
    }
}

#[test]
fn an_mp3_plays_to_its_real_end_whatever_its_first_frames_suggest() {
    let studio = Studio::new();
    let mut seed = 1u32;
    let noise: Vec<f32> = std::iter::repeat_with(|| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        seed as f32 / u32::MAX as f32 - 0.5
    })
    .take(88_200 * 3)
    .collect();
    let silence = vec![0.0; 88_200 * 3];
    for (name, parts) in [("long.mp3", [&silence[..], &noise]), ("short.mp3", [&noise, &silence])] {
        let wav = studio.wav("source.wav", 44_100, 2, &parts.concat());
        let mut decoder = open_without_ffmpeg(&studio.encode(&wav, name, "-q:a 2 -write_xing 0"));
        let stated_s = decoder.duration_s();
        let heard_s = seconds_heard(&mut decoder);
        assert!((heard_s - 6.0).abs() < 0.06, "{name}: {heard_s}");
        assert_eq!((stated_s, decoder.measure_duration_s().unwrap()), (Some(heard_s), heard_s));
        decoder.seek(5.5).unwrap();
        assert!((seconds_heard(&mut decoder) - (heard_s - 5.5)).abs() < 1e-6);
    }
}

#[test]
fn files_joined_end_to_end_play_through() {
    let studio = Studio::new();
    for (extension, slack_s) in [("ogg", 0.05), ("opus", 0.001), ("mp3", 0.2)] {
        let first = encoded(&studio, &format!("a.{extension}"), 44_100, 2, "");
        let second = encoded(&studio, &format!("b.{extension}"), 32_000, 3, "-ac 1");
        let mut decoder = open_without_ffmpeg(&studio.write("joined", &[first, second].concat()));
        let heard_s = seconds_heard(&mut decoder);
        assert!((heard_s - 5.0).abs() < slack_s, "{extension}: {heard_s}");
    }
}

#[test]
fn a_damaged_stretch_costs_only_itself() {
    let studio = Studio::new();
    for name in ["a.mp3", "a.flac", "a.ogg", "a.m4a"] {
        let mut bytes = encoded(&studio, name, 44_100, 6, "");
        let clean = drain(&mut open_without_ffmpeg(&studio.path(name)));
        let middle = bytes.len() / 2;
        bytes[middle..middle + 600].fill(0x55);
        let heard = drain(&mut open_without_ffmpeg(&studio.write("damaged", &bytes)));
        assert!(heard.len() > clean.len() * 3 / 4 && heard.len() <= clean.len() + 4096, "{name}");
        assert!(heard[..44_100] == clean[..44_100], "{name}");
        assert!(heard[heard.len() - 20_000..].iter().any(|sample| sample.abs() > 0.3), "{name}");
    }
}

#[test]
fn a_file_cut_short_plays_as_far_as_it_goes() {
    let studio = Studio::new();
    for name in ["a.mp3", "a.flac", "a.ogg", "a.opus", "a.wav"] {
        let bytes = encoded(&studio, name, 48_000, 8, "");
        let mut decoder = open_without_ffmpeg(&studio.write("cut", &bytes[..bytes.len() / 2]));
        let heard_s = seconds_heard(&mut decoder);
        assert!((2.5..5.0).contains(&heard_s), "{name}: {heard_s}");
        assert!((decoder.measure_duration_s().unwrap() - heard_s).abs() < 0.1, "{name}");
    }
}

#[test]
fn what_is_not_audio_is_refused_with_its_reason() {
    let studio = Studio::new();
    studio.wav("other.wav", 8000, 1, &tone(8000, 440.0, 1.0, 0.5));
    let playlist = b"ffconcat version 1.0\nfile other.wav\n";
    for bytes in [&b""[..], b"<html>404</html>", playlist] {
        let error = Decoder::open(&studio.write("a.mp3", bytes), Span::default()).err().unwrap();
        assert!(matches!(error, AudioError::Undecodable(_)), "{error}");
    }
    let missing = Decoder::open(&studio.path("gone.mp3"), Span::default());
    assert!(matches!(missing, Err(AudioError::Io(_))));
}

#[test]
fn samples_that_are_not_numbers_become_silence() {
    let studio = Studio::new();
    let path = studio.wav("a.wav", 8000, 1, &[0.5, f32::NAN, f32::INFINITY, -1e30, 1.5]);
    assert_eq!(drain(&mut open_without_ffmpeg(&path)), [0.5, 0.0, 0.0, 0.0, 1.5]);
}

#[test]
fn scrambled_files_end_in_samples_or_an_error() {
    let studio = Studio::new();
    let files = ["a.mp3", "a.flac", "a.ogg", "a.opus", "a.m4a", "a.wav", "a.aiff"]
        .map(|name| encoded(&studio, name, 48_000, 1, "-t 0.4"));
    let config = ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::with_cases(200)
    };
    proptest!(config, |(file in 0..files.len(), hits in prop::collection::vec((0..900usize, any::<bool>(), any::<u8>()), 1..8))| {
        let mut bytes = files[file].clone();
        for (offset, from_end, byte) in hits {
            let at = if from_end { bytes.len() - 1 - offset } else { offset };
            bytes[at] = byte;
        }
        if let Ok(mut decoder) = Decoder::open_with(&studio.write("a", &bytes), Span::default(), None) {
            let _ = decoder.measure_duration_s().and_then(|_| decoder.seek(0.3));
            while let Ok(Some(block)) = decoder.next_block() {
                prop_assert!(!block.is_empty() && block.iter().all(|sample| sample.is_finite()));
            }
        }
    });
}
