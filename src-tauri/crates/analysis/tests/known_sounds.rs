//! The real models, on sounds whose truth is known. They need `segue setup` to have run.
#![cfg(test)]

use std::f32::consts::TAU;

use segue_analysis::{Ear, Fingerprint, Measures, ModelError, Models, Processor, TextEncoder};
use segue_domain::{Descriptors, Embedding, Key, Mode, Span};
use segue_media::audio::AudioError;

const RATE: u32 = 22_050;

fn sound(seconds: f32, at: impl FnMut(f32) -> f32) -> Vec<f32> {
    (0..(seconds * RATE as f32) as u32).map(|n| n as f32 / RATE as f32).map(at).collect()
}

fn noise() -> impl FnMut() -> f32 {
    let mut state = 1_u32;
    move || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        state as i32 as f32 / i32::MAX as f32
    }
}

fn tone(hz: f32, seconds: f32) -> Vec<f32> {
    sound(seconds, |t| 0.3 * (TAU * hz * t).sin())
}

/// A kick on each beat, and a hi-hat between.
fn drums(bpm: f32, seconds: f32) -> Vec<f32> {
    let mut noise = noise();
    let beat = 60.0 / bpm;
    sound(seconds, |t| {
        let (kick, hat) = (t % beat, (t + beat / 2.0) % beat);
        let thud = (TAU * (50.0 * kick - 3.0 * (-30.0 * kick).exp())).sin() * (-9.0 * kick).exp();
        0.7 * thud + noise() * (0.3 * (-50.0 * kick).exp() + 0.05 * (-60.0 * hat).exp())
    })
}

/// Struck chords, one a second, of semitones above the C below middle C.
fn chords(progression: &[[i32; 3]], transposed: f32, seconds: f32) -> Vec<f32> {
    sound(seconds, |t| {
        let since = t.fract();
        let note = |semitones: &i32| {
            let hz = 130.81 * ((*semitones as f32 + transposed) / 12.0).exp2();
            let partial = |n: f32| (TAU * hz * n * since).sin() * (-since * (1.5 + n)).exp() / n;
            [1.0, 2.0, 3.0, 4.0].map(partial).iter().sum::<f32>()
        };
        0.1 * progression[t as usize % progression.len()].iter().map(note).sum::<f32>()
    })
}

const MAJOR: [[i32; 3]; 4] = [[0, 16, 19], [5, 12, 21], [7, 14, 23], [0, 16, 19]];
const MINOR: [[i32; 3]; 4] = [[0, 15, 19], [5, 12, 20], [7, 14, 22], [0, 15, 19]];

struct Heard {
    embedding: Embedding,
    descriptors: Descriptors,
    duration_s: f64,
    fingerprint: Option<Fingerprint>,
}

fn try_hear(samples: &[f32], span: Span) -> Result<Heard, AudioError> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sound.wav");
    let format = hound::SampleFormat::Float;
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: RATE,
        bits_per_sample: 32,
        sample_format: format,
    };
    let mut wav = hound::WavWriter::create(&path, spec).unwrap();
    samples.iter().for_each(|sample| wav.write_sample(*sample).unwrap());
    wav.finalize().unwrap();
    let models = Models::locate();
    let ear = Ear::new(&models, &models.musicnn().unwrap(), Processor::Cpu, 1).unwrap();
    // Between two that cannot be read, as in a batch.
    let absent = (folder.path(), span);
    let heard = ear.hear(&[absent, (&path, span), absent]).unwrap().remove(1)?;
    let Measures { descriptors, duration_s, fingerprint } = heard.measures.unwrap();
    Ok(Heard { embedding: heard.embedding, descriptors, duration_s, fingerprint })
}

fn hear(samples: &[f32]) -> Heard {
    try_hear(samples, Span::default()).unwrap()
}

fn tag(heard: &Heard, name: &str) -> f32 {
    let names = Models::locate().encoders().tag_names;
    heard.embedding.tags[names.iter().position(|tag| tag == name).unwrap()]
}

fn cosine(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn scaled(samples: &[f32], gain: f32) -> Vec<f32> {
    samples.iter().map(|sample| sample * gain).collect()
}

#[test]
fn the_models_tell_a_drum_machine_from_slow_chords() {
    let (beat, slow) = (hear(&drums(128.0, 9.0)), hear(&chords(&MAJOR, 0.0, 9.0)));
    for name in ["mtt:techno", "mtt:beat", "msd:dance"] {
        assert!(tag(&beat, name) > 3.0 * tag(&slow, name), "{name}");
    }
    for name in ["mtt:slow", "mtt:piano"] {
        assert!(tag(&slow, name) > 3.0 * tag(&beat, name), "{name}");
    }
    assert!(beat.descriptors.energy > slow.descriptors.energy + 0.2);

    let other_beat = hear(&drums(120.0, 9.0)).embedding.vector;
    assert!((cosine(&other_beat, &other_beat) - 1.0).abs() < 1e-4);
    assert!(cosine(&other_beat, &beat.embedding.vector) > 0.9);
    assert!(cosine(&other_beat, &slow.embedding.vector) < 0.7);
}

#[test]
fn tempo_is_that_of_the_beat() {
    for (bpm, seconds) in [(72.0, 20.0), (97.0, 8.0), (128.0, 70.0), (150.0, 20.0)] {
        let heard = hear(&drums(bpm, seconds)).descriptors.bpm.unwrap().0;
        assert!((heard / bpm - 1.0).abs() < 0.005, "{bpm} was heard as {heard}");
    }
}

#[test]
fn a_tone_and_noise_have_no_tempo_and_noise_no_key() {
    let mut noise = noise();
    let hiss = hear(&sound(20.0, |_| 0.2 * noise())).descriptors;
    assert_eq!((hiss.bpm, hiss.key), (None, None));
    for hz in [55.0, 440.0, 1234.0] {
        assert_eq!(hear(&tone(hz, 10.0)).descriptors.bpm, None, "{hz} Hz");
    }
}

#[test]
fn key_is_that_of_the_cadence_even_out_of_tune() {
    for (tonic, detuned) in [(0, 0.0), (3, 0.35), (6, -0.35), (9, 0.0)] {
        for (mode, progression) in [(Mode::Major, MAJOR), (Mode::Minor, MINOR)] {
            let heard = hear(&chords(&progression, f32::from(tonic) + detuned, 4.0));
            assert_eq!(heard.descriptors.key, Some(Key::new(tonic, mode)));
        }
    }
}

#[test]
fn level_changes_no_descriptor() {
    let loud = drums(110.0, 8.0);
    let (loud, quiet) = (hear(&loud).descriptors, hear(&scaled(&loud, 0.05)).descriptors);
    assert_eq!(loud.bpm, quiet.bpm);
    assert!((loud.energy - quiet.energy).abs() < 0.01);
}

#[test]
fn only_the_span_is_heard() {
    let both = [chords(&MAJOR, 0.0, 6.0), drums(100.0, 8.0)].concat();
    let second = try_hear(&both, Span { start_s: 6.0, end_s: None }).unwrap();
    assert!((second.duration_s - 8.0).abs() < 0.001);
    assert!(cosine(&second.embedding.vector, &hear(&drums(100.0, 8.0)).embedding.vector) > 0.999);
}

#[test]
fn short_silent_and_damaged_sounds_give_finite_numbers() {
    let mut damaged = tone(440.0, 2.0);
    damaged[1000..1003].copy_from_slice(&[f32::NAN, f32::INFINITY, f32::MAX]);
    for samples in [vec![0.5], tone(440.0, 0.2), vec![0.0; 50_000], vec![1.0; 50_000], damaged] {
        let Heard { embedding, descriptors, fingerprint, .. } = hear(&samples);
        assert!(embedding.vector.iter().chain(&embedding.tags).all(|value| value.is_finite()));
        assert!((0.0..=1.0).contains(&descriptors.energy));
        assert_eq!((descriptors.bpm, fingerprint), (None, None));
    }
    assert_eq!(hear(&[0.0; 50_000]).descriptors, Default::default());
    assert!(try_hear(&[], Span::default()).is_err());
}

#[test]
fn a_quieter_later_copy_is_the_same_recording_and_another_tune_is_not() {
    let print = |samples: &[f32]| hear(samples).fingerprint.unwrap();
    let song = chords(&MAJOR, 0.0, 10.0);
    let original = print(&song);
    let copy = print(&[vec![0.0; 600], scaled(&song, 0.2)].concat());
    assert!(original.is_same_recording(&copy));
    assert!(original.keys().iter().any(|key| copy.keys().contains(key)));
    for (progression, transposed) in [(MINOR, 0.0), (MAJOR, 1.0), (MAJOR, 12.0)] {
        assert!(!original.is_same_recording(&print(&chords(&progression, transposed, 10.0))));
    }
}

#[test]
fn steady_sounds_identify_no_recording() {
    let beeps = sound(10.0, |t| (TAU * 440.0 * t).sin() * (TAU * t / 4.0).sin().max(0.0));
    for samples in [tone(440.0, 10.0), beeps] {
        assert_eq!(hear(&samples).fingerprint, None);
    }
}

#[test]
fn text_means_the_same_across_languages() {
    let encoder = TextEncoder::load(&Models::locate()).unwrap();
    let [sad, chinese, other, empty] =
        ["sad music", "悲伤的音乐", "a red tractor", ""].map(|text| encoder.embed(text).unwrap());
    assert!(cosine(&sad, &chinese) > 0.9);
    assert!(cosine(&sad, &other) < 0.3);
    assert!((cosine(&empty, &empty) - 1.0).abs() < 1e-4);
}

#[test]
fn missing_models_name_the_remedy() {
    let folder = tempfile::tempdir().unwrap();
    let models = Models::at(folder.path());
    assert!(!models.is_ready());
    for error in [models.musicnn().err(), TextEncoder::load(&models).err()] {
        assert!(matches!(error, Some(ModelError::Missing { .. })));
        assert!(error.unwrap().to_string().contains("segue setup"));
    }
}
