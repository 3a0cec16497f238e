use super::*;
use crate::limiter::CEILING;
use crate::mixer::{Mark, Mixer};
use crate::{EntryId, Mix, MixError};

/// The left channel, and the marks.
fn mix(items: &[QueueItem], rate: u32) -> (Vec<f32>, Vec<Mark>) {
    let (mut mixer, mut out) = (Mixer::new(items, rate, EntryId(0), 0.0), Vec::new());
    while mixer.mix(&mut out) {}
    (out.iter().map(|frame| frame[0]).collect(), mixer.take_marks())
}

fn rms(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}

fn faded(item: QueueItem, crossfade_s: f32) -> QueueItem {
    QueueItem { crossfade_s: Some(crossfade_s), ..item }
}

#[test]
fn a_recording_cut_into_files_sounds_as_the_whole_does_at_any_rate() {
    let shelf = Shelf::new();
    let whole = tone(44_100, 997.0, 1.0, 0.7);
    let cuts = [0, 12_345, 12_400, 30_001, whole.len()];
    let part = |cut: &[usize]| shelf.item(&cut[0].to_string(), 44_100, &whole[cut[0]..cut[1]]);
    let parts: Vec<_> = cuts.windows(2).map(part).collect();

    let (joined, marks) = mix(&parts, 44_100);
    assert!(joined == whole);
    assert!(marks.iter().map(|mark| mark.frame as usize).eq(cuts));

    let (joined, marks) = mix(&parts, 48_000);
    assert!(joined == mix(&[shelf.item("whole", 44_100, &whole)], 48_000).0);
    assert!(marks.iter().map(|mark| mark.frame).eq([0, 13_437, 13_497, 32_654, 48_000]));
}

#[test]
fn a_crossfade_keeps_its_power_and_its_length_across_rates() {
    let shelf = Shelf::new();
    let items = [
        shelf.item("a", 8000, &tone(8000, 400.0, 30.0, 0.5)),
        faded(shelf.item("b", 11_025, &tone(11_025, 700.0, 25.0, 0.5)), 12.0),
        faded(shelf.item("c", 16_000, &tone(16_000, 300.0, 2.0, 0.5)), 5.0),
        faded(shelf.item("d", 8000, &tone(8000, 900.0, 3.0, 0.5)), 5.0),
        faded(shelf.item("e", 8000, &tone(8000, 500.0, 1.0, 0.5)), 0.01),
    ];
    let (mixed, marks) = mix(&items, 16_000);
    let at_s: Vec<_> = marks.iter().map(|mark| mark.frame as f64 / 16_000.0).collect();
    assert_eq!(at_s, [0.0, 18.0, 42.0, 43.0, 45.99, 46.99]);
    assert_eq!(mixed.len() as u64, marks[5].frame);
    assert!(mixed.chunks_exact(1600).all(|tenth| (rms(tenth) - 0.354).abs() < 0.01));
}

#[test]
fn nothing_clips_and_the_level_recovers() {
    let shelf = Shelf::new();
    let mut samples = tone(8000, 50.0, 3.0, 0.2);
    samples[0] = 0.9;
    samples[4001] = -0.95;
    let boosted = QueueItem { gain_db: 12.0, ..shelf.item("a", 8000, &samples) };
    let loud = shelf.item("b", 8000, &tone(8000, 100.0, 2.0, 0.98));
    let (mixed, _) = mix(&[boosted, loud.clone(), faded(loud, 1.0)], 8000);
    assert!(mixed.iter().all(|sample| sample.abs() <= CEILING + 1e-6));
    assert!((rms(&mixed[16_000..24_000]) - 0.563).abs() < 0.002);
    // A limited tone is still a tone; a clipped one would have flat tops.
    let flat = |pair: &&[f32]| pair[0].abs() > 0.9 && (pair[0] - pair[1]).abs() < 1e-5;
    assert_eq!(mixed[32_000..40_000].windows(2).filter(flat).count(), 0);
}

#[test]
fn a_change_of_gain_between_gapless_items_is_ramped() {
    let shelf = Shelf::new();
    let item = shelf.item("a", 8000, &[0.5; 4000]);
    let (mixed, _) = mix(&[item.clone(), QueueItem { gain_db: -6.0, ..item }], 8000);
    assert!(mixed.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.004));
    assert!((mixed[7999] - 0.25).abs() < 0.001);
}

#[test]
fn an_export_has_the_length_that_was_promised() {
    let shelf = Shelf::new();
    let long = shelf.item("a", 48_000, &tone(48_000, 400.0, 3.00001, 0.9));
    let items = vec![
        faded(QueueItem { span: Span { start_s: 0.5, end_s: Some(99.0) }, ..long.clone() }, 1.0),
        faded(shelf.item("b", 22_050, &tone(22_050, 700.0, 2.0, 0.9)), 0.7),
        QueueItem { span: Span { start_s: 1.0, end_s: Some(1.3333) }, ..long },
    ];
    let mix = Mix::new(items).unwrap();
    assert!((mix.duration_s() - (2.5 + 2.0 - 0.7 + 0.3333)).abs() < 1e-4);

    let path = shelf.0.path().join("mix.wav");
    mix.write_wav(&mut std::fs::File::create(&path).unwrap(), |_| true).unwrap();
    assert!(Mix::is_written_at(&path));
    let mut file = hound::WavReader::open(&path).unwrap();
    assert_eq!(f64::from(file.duration()) / 44_100.0, mix.duration_s());
    let samples: Vec<i16> = file.samples().map(Result::unwrap).collect();
    assert!(samples.iter().all(|sample| sample.unsigned_abs() < 32_500));
    assert!(samples.rchunks_exact(200).all(|piece| piece.iter().any(|s| s.abs() > 3000)));
}

#[test]
fn a_failed_export_says_why() {
    let shelf = Shelf::new();
    let item = shelf.item("a", 8000, &tone(8000, 400.0, 1.0, 0.5));
    let refusal = Mix::new(vec![item.clone(), shelf.missing()]).err().unwrap().to_string();
    assert!(refusal.contains("gone cannot be played"), "{refusal}");

    let mut file = tempfile::tempfile().unwrap();
    let cancelled = Mix::new(vec![item]).unwrap().write_wav(&mut file, |done| done < 0.5);
    assert!(matches!(cancelled, Err(MixError::Cancelled)));
    let seven_hours = vec![shelf.item("b", 1000, &vec![0.0; 252_000]); 100];
    assert!(matches!(
        Mix::new(seven_hours).unwrap().write_wav(&mut file, |_| true),
        Err(MixError::TooLong)
    ));
}
