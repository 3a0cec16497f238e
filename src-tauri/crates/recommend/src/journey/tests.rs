use std::collections::HashSet;

use segue_domain::{Audible, Curve, CurvePoint, RecordingId, length_tolerance_s};

use super::{fixtures::library, *};

/// The energies that a calm, a driving and a calm stage want.
const DAY: [f32; 3] = [0.2, 0.85, 0.3];

fn pool_of(pieces: &[Piece]) -> Pool {
    let mut pool = Pool::default();
    for (stage, energy) in DAY.into_iter().enumerate() {
        for piece in pieces {
            pool.offer(stage, piece.clone(), 1.0 - (piece.descriptors.energy - energy).abs());
        }
    }
    pool
}

fn thirds(minutes: f64) -> Vec<StageTime> {
    vec![StageTime { seconds: minutes * 20.0, timed: false }; 3]
}

fn course(pool: &Pool, wanted: &[StageTime]) -> Course {
    let stages = allot(pool, wanted, &[]).stages;
    let curve = story_curve(pool, &stages, &[None; 3]);
    Course { stages, curve, fixed_start: 0, fixed_end: false }
}

fn full_s<'a>(pool: &Pool, slots: impl IntoIterator<Item = &'a Slot>) -> f64 {
    slots.into_iter().map(|slot| pool.piece(slot.piece).duration_s).sum()
}

fn assert_sound(pool: &Pool, slots: &[Slot], length_s: f64) {
    let mixed_s: f64 = mix(pool, slots, length_s).iter().map(|s| s.play_s - s.crossfade_s).sum();
    for found_s in [full_s(pool, slots), mixed_s] {
        assert!((found_s - length_s).abs() <= length_tolerance_s(length_s), "{found_s} s");
    }
    let recordings: HashSet<_> = slots.iter().map(|s| pool.piece(s.piece).recording).collect();
    assert_eq!(recordings.len(), slots.len());
    assert!(slots.is_sorted_by_key(|slot| slot.stage));
}

fn mean_transition(pool: &Pool, pieces: &[usize]) -> f32 {
    let joins = pieces.windows(2).map(|j| Transition::between(pool.piece(j[0]), pool.piece(j[1])));
    joins.map(Transition::cost).sum::<f32>() / (pieces.len() - 1) as f32
}

fn pieces_of(slots: &[Slot]) -> Vec<usize> {
    slots.iter().map(|slot| slot.piece).collect()
}

#[test]
fn both_lengths_land_within_the_tolerance() {
    for (tracks, usual_s, minutes) in [(40, 240.0, 15.0), (300, 240.0, 120.0), (400, 22.0, 30.0)] {
        let pool = pool_of(&library(tracks, usual_s));
        let slots = arrange(&pool, &course(&pool, &thirds(minutes)), &[], 1);
        assert_sound(&pool, &slots, minutes * 60.0);
    }
}

#[test]
fn skipped_silence_is_made_up_for() {
    let mut pieces = library(200, 240.0);
    for piece in &mut pieces {
        piece.audible = Some(Audible { start_s: 1.0, end_s: piece.duration_s - 6.0 });
    }
    let pool = pool_of(&pieces);
    let slots = arrange(&pool, &course(&pool, &thirds(60.0)), &[], 1);
    assert_sound(&pool, &slots, 3600.0);
    let steps = mix(&pool, &slots, 3600.0);
    assert!(steps[1..].iter().all(|step| step.skip_s == 1.0 && step.crossfade_s > 1.0));
    assert_eq!(steps[0].crossfade_s, 0.0);
}

#[test]
fn it_follows_the_curve_with_smooth_joins_and_spaced_artists() {
    let pool = pool_of(&library(400, 240.0));
    let course = course(&pool, &thirds(90.0));
    let slots = arrange(&pool, &course, &[], 2);
    let mut start_s = 0.0;
    for piece in slots.iter().map(|slot| pool.piece(slot.piece)) {
        let planned = course.curve.at(((start_s + piece.duration_s / 2.0) / 5400.0) as f32);
        assert!((piece.descriptors.energy - planned.energy).abs() < 0.2);
        start_s += piece.duration_s;
    }
    let unordered: Vec<_> = (0..3).flat_map(|stage| pool.offers(stage)[..8].to_vec()).collect();
    assert!(mean_transition(&pool, &pieces_of(&slots)) < 0.5 * mean_transition(&pool, &unordered));
    let beside = |j: &[Slot]| pool.piece(j[0].piece).shares_artist(pool.piece(j[1].piece));
    assert!(!slots.windows(2).any(beside));
}

#[test]
fn a_seed_repeats_and_another_differs() {
    let pool = pool_of(&library(200, 240.0));
    let course = course(&pool, &thirds(45.0));
    let first = arrange(&pool, &course, &[], 1);
    assert_eq!(first, arrange(&pool, &course, &[], 1));
    assert_ne!(first, arrange(&pool, &course, &[], 2));
}

#[test]
fn a_stated_time_is_kept() {
    let pool = pool_of(&library(200, 240.0));
    let mut wanted = thirds(75.0);
    wanted[1] = StageTime { seconds: 600.0, timed: true };
    let slots = arrange(&pool, &course(&pool, &wanted), &[], 3);
    assert_sound(&pool, &slots, 3600.0);
    assert!((full_s(&pool, slots.iter().filter(|slot| slot.stage == 1)) - 600.0).abs() <= 60.0);
}

#[test]
fn copies_play_once_and_what_played_lately_rests() {
    let mut pieces = library(300, 240.0);
    for piece in &mut pieces {
        piece.recording = RecordingId(piece.id.0 / 2);
        piece.fatigue = if piece.recording.0 % 2 == 0 { 1.0 } else { 0.0 };
    }
    let pool = pool_of(&pieces);
    let slots = arrange(&pool, &course(&pool, &thirds(45.0)), &[], 4);
    assert_sound(&pool, &slots, 2700.0);
    assert!(slots.iter().all(|slot| pool.piece(slot.piece).fatigue == 0.0));
}

#[test]
fn a_small_library_plays_whole_and_is_reported() {
    let pool = pool_of(&library(9, 240.0));
    assert_eq!(allot(&pool, &thirds(120.0), &[]).ran_out, [true; 3]);
    assert_eq!(arrange(&pool, &course(&pool, &thirds(120.0)), &[], 5).len(), 9);
}

#[test]
fn a_stage_that_runs_out_keeps_its_tracks_and_gives_up_its_time() {
    let pieces = library(100, 240.0);
    let mut pool = Pool::default();
    for (stage, offered) in [&pieces[..], &pieces[..2], &pieces[..]].into_iter().enumerate() {
        for piece in offered {
            pool.offer(stage, piece.clone(), 0.8);
        }
    }
    assert_eq!(allot(&pool, &thirds(60.0), &[]).ran_out, [false, true, false]);
    let slots = arrange(&pool, &course(&pool, &thirds(60.0)), &[], 6);
    assert_sound(&pool, &slots, 3600.0);
    let middle: Vec<_> = slots.iter().filter(|slot| slot.stage == 1).collect();
    assert!(!middle.is_empty() && middle.iter().all(|slot| slot.piece < 2));
}

#[test]
fn a_refit_makes_up_for_a_removed_track_and_disturbs_little() {
    let mut pool = pool_of(&library(300, 240.0));
    let mut course = course(&pool, &thirds(60.0));
    let mut slots = arrange(&pool, &course, &[], 7);
    let removed = slots.remove(6);
    pool.withdraw(pool.piece(removed.piece).id);
    slots[7].pinned = true;
    course.fixed_start = 3;
    let refitted = rearrange(&pool, &course, &slots, 8);
    assert_sound(&pool, &refitted, 3600.0);
    assert_eq!(refitted[..3], slots[..3]);
    assert!(refitted.contains(&slots[7]) && !pieces_of(&refitted).contains(&removed.piece));
    assert!(slots.iter().filter(|slot| !refitted.contains(slot)).count() <= 2);
}

#[test]
fn a_substitute_is_unused_and_suits_the_place() {
    let pool = pool_of(&library(300, 240.0));
    let course = course(&pool, &thirds(60.0));
    let slots = arrange(&pool, &course, &[], 9);
    let substitute = best_substitute(&pool, &course, &slots, 7).unwrap();
    assert!(!pieces_of(&slots).contains(&substitute));
    assert!(pool.piece(substitute).descriptors.energy > 0.6);
}

#[test]
fn a_route_moves_from_one_sound_to_the_other() {
    let mut pieces = library(300, 240.0);
    (pieces[0].timbre, pieces[1].timbre) = (vec![1.0, 0.0], vec![0.0, 1.0]);
    let mut pool = Pool::default();
    for piece in &pieces {
        pool.offer(0, piece.clone(), 0.8);
        pool.offer(1, piece.clone(), 0.8);
    }
    let stops = [(0, 0.0), (1, 1.0)];
    pool.lay_along(&stops);
    let stages = thirds(90.0)[..2].to_vec();
    let course =
        Course { stages, curve: route_curve(&pool, &stops), fixed_start: 1, fixed_end: true };
    let held = [0, 1].map(|stop| Slot { piece: stop, stage: stop, pinned: true });
    let slots = arrange(&pool, &course, &held, 10);
    assert_sound(&pool, &slots, 3600.0);
    assert_eq!([slots[0], slots[slots.len() - 1]], held);
    let near_end = |index: usize| pool.piece(slots[index].piece).likeness(&pieces[1]);
    assert!(near_end(2) < near_end(slots.len() / 2));
    assert!(near_end(slots.len() / 2) < near_end(slots.len() - 3));
}

#[test]
fn any_drawn_curve_gives_two_to_six_stages_that_fill_the_time() {
    let point = |at, energy| CurvePoint { at, energy, mood: None };
    let slopes = |curve: Vec<CurvePoint>| {
        let cut = segments(&Curve(curve));
        assert!((cut.iter().map(|segment| segment.share).sum::<f32>() - 1.0).abs() < 1e-5);
        cut.iter().map(|segment| segment.slope).collect::<Vec<_>>()
    };
    assert_eq!(slopes(vec![point(0.0, 0.1), point(1.0, 0.9)]), [Slope::Rising; 2]);
    assert_eq!(
        slopes(vec![point(0.2, 0.1), point(0.5, 0.9), point(0.7, 0.9), point(0.99, 0.2)]),
        [Slope::Low, Slope::Rising, Slope::High, Slope::Falling]
    );
    let saw = (0..40).map(|i| point(i as f32 / 39.0, (i % 2) as f32));
    assert!((2..=MAX_STAGES).contains(&slopes(saw.collect()).len()));
}
