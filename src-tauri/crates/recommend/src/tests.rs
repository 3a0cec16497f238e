use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use segue_domain::*;

use crate::{
    sounds::{SOUNDS, weights},
    *,
};

const NOW: Timestamp = Timestamp(1000 * Timestamp::MS_PER_DAY);

fn tag_names() -> Vec<String> {
    SOUNDS.usual().into_keys().collect()
}

fn concept(id: &str, facet: Facet) -> Concept {
    let sound = SoundProfile { mix: [(id.to_owned(), 1.0)].into(), ..Default::default() };
    Concept { id: ConceptId(id.into()), facet, en: id.into(), zh: id.into(), parent: None, sound }
}

fn concepts() -> Arc<Concepts> {
    Arc::new(Concepts::new([
        concept("jazz", Facet::Genre),
        concept("metal", Facet::Genre),
        concept("piano", Facet::Instrument),
    ]))
}

/// Even tracks are jazz and odd ones metal, and each pair of artists has its own corner of the sound.
fn library(count: u32) -> Vec<Candidate> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let track = |id: u32| {
        let own = ["msd:jazz", "msd:metal"][id as usize % 2];
        let tags: Vec<_> = tag_names()
            .iter()
            .map(|tag| if tag == own { 0.5 } else { 0.002 } * random.random_range(0.8..1.2))
            .collect();
        let mut vector: Vec<f32> = (0..16).map(|_| random.random_range(0.0..0.15)).collect();
        (vector[id as usize % 2], vector[2 + id as usize / 2 % 4]) = (0.7, 0.6);
        // A real embedding says each thing in many of its numbers.
        let vector = vector.repeat(9).iter().map(|value| value / 3.0).collect();
        let descriptors = Some(Descriptors { bpm: None, key: None, energy: 0.5 });
        Candidate {
            id: TrackId(id),
            recording: RecordingId(id),
            song: None,
            title: String::new(),
            artists: vec![Named { id: ArtistId(id % 16), name: String::new() }],
            album: None,
            disc_no: None,
            track_no: None,
            year: None,
            duration_s: Some(200.0),
            traits: Vec::new(),
            acoustics: Some(Acoustics { vector, cues: cues(&tags, descriptors) }),
            extra: None,
            has_lyrics: false,
            descriptors,
        }
    };
    (0..count).map(track).collect()
}

fn hearing(tracks: &[Candidate]) -> Hearing {
    let census = Census {
        tracks: tracks.len(),
        analysed: tracks.len(),
        sample: tracks.into(),
        ..Default::default()
    };
    Hearing::new(concepts(), Arc::new(census), &tag_names())
}

fn part(id: &str, stance: Stance, hard: bool) -> Part {
    let wish = Wish::Concept { id: ConceptId(id.into()), facet: Facet::Genre };
    Part { wish, stance, hard, weight: 1.0, origin: Origin::Said, label: id.into(), guessed: false }
}

fn signals(kind: SignalKind, tracks: impl IntoIterator<Item = u32>, hours_ago: i64) -> Vec<Signal> {
    tracks
        .into_iter()
        .map(|id| Signal { track: TrackId(id), kind, at: Timestamp(NOW.0 - hours_ago * 3_600_000) })
        .collect()
}

fn no_opinion(track: u32) -> Opinion {
    let track = TrackId(track);
    Opinion { track, liked_at: None, disliked_at: None, saved_at: None, rests_until: None }
}

/// Every lane brings the whole library, so that only the ranking is tested.
fn rank(tracks: &[Candidate], parts: Vec<Part>, log: &[Signal], seed: u64) -> Vec<u32> {
    let likes = log.iter().filter(|signal| signal.kind == SignalKind::Like);
    let likes = likes.map(|like| Opinion { liked_at: Some(like.at), ..no_opinion(like.track.0) });
    let hearing = hearing(tracks);
    let log = Log::read(&likes.collect::<Vec<_>>(), log, NOW);
    let telling: Vec<_> = log.telling().iter().map(|id| tracks[id.0 as usize].clone()).collect();
    let taste = Taste::new(log, &telling, Vec::new(), &hearing);
    let wanted = Wanted::new(&Plan { parts, ..Plan::default() }, &[], None, &hearing, &taste);
    let ranker = Ranker {
        wanted: &wanted,
        hearing: &hearing,
        taste: &taste,
        tuning: Tuning::default(),
        seed,
    };
    let lanes = ranker.lanes();
    let hits =
        vec![tracks.iter().map(|track| Hit { track: track.id, score: 0.0 }).collect(); lanes.len()];
    ranker.rank(&lanes, &hits, tracks, 10).iter().map(|pick| pick.track.0).collect()
}

fn jazz() -> Vec<Part> {
    vec![part("jazz", Stance::Want, false)]
}

#[test]
fn every_cue_of_every_sound_is_known() {
    let known = tag_names();
    for (id, _, sound) in SOUNDS.all() {
        for (cue, _) in weights(&sound.is).chain(weights(&sound.lean)) {
            assert!(
                known.iter().any(|tag| tag == cue) || DESCRIPTOR_CUES.contains(&cue),
                "{id}: {cue}"
            );
        }
    }
}

#[test]
fn a_list_fits_spreads_its_artists_and_follows_its_seed() {
    let tracks = library(160);
    let list = rank(&tracks, jazz(), &[], 1);
    assert_eq!(list.iter().filter(|id| *id % 2 == 0).count(), 10);
    assert!((0..16).all(|artist| list.iter().filter(|id| *id % 16 == artist).count() <= 2));
    assert_eq!(list, rank(&tracks, jazz(), &[], 1));
    assert_ne!(list, rank(&tracks, jazz(), &[], 2));
}

#[test]
fn a_list_is_short_rather_than_padded_and_holds_a_recording_once() {
    let mut tracks = library(8);
    tracks[2].recording = tracks[0].recording;
    assert_eq!(rank(&tracks, jazz(), &[], 1).len(), 3);
}

#[test]
fn taste_moves_a_list_within_the_request_and_never_beyond_it() {
    let tracks = library(160);
    let in_corner = |list: &[u32]| list.iter().filter(|id| *id / 2 % 4 == 1).count();
    let corner = || (0..40).filter(|id| id / 2 % 4 == 1);
    let [plain, liked, skipped] = [
        Vec::new(),
        signals(SignalKind::Like, corner(), 1),
        signals(SignalKind::Skip, corner(), 1),
    ]
    .map(|log| (0..5).flat_map(|seed| rank(&tracks, jazz(), &log, seed)).collect::<Vec<_>>());
    assert!(in_corner(&skipped) < in_corner(&plain) && in_corner(&plain) < in_corner(&liked));

    let loves_metal = signals(SignalKind::Like, (1..80).step_by(2), 1);
    assert!(rank(&tracks, jazz(), &loves_metal, 1).iter().all(|id| id % 2 == 0));
}

#[test]
fn a_rest_ends_and_leaves_taste_alone() {
    let resting =
        |track, ms| Opinion { rests_until: Some(Timestamp(NOW.0 + ms)), ..no_opinion(track) };
    let log = Log::read(&[resting(1, 1000), resting(2, -1000), no_opinion(3)], &[], NOW);
    assert_eq!(log.unwelcome().collect::<Vec<_>>(), [TrackId(1)]);
    assert_eq!(log.telling(), []);
}

#[test]
fn a_library_with_none_of_a_genre_has_none_by_ear() {
    let metal: Vec<_> = library(80).into_iter().filter(|track| track.id.0 % 2 == 1).collect();
    let heard = |id: &str| {
        let ear = hearing(&metal).ear(&concept(id, Facet::Genre)).unwrap();
        metal.iter().filter(|track| ear.read(&track.acoustics.as_ref().unwrap().cues) > 0.0).count()
    };
    assert_eq!(heard("jazz"), 0);
}

#[test]
fn the_profile_rules_a_genre_out_until_it_is_asked_for() {
    let hearing = hearing(&library(20));
    let taste = Taste::new(Log::default(), &[], vec![part("metal", Stance::Avoid, true)], &hearing);
    let stances = |parts| {
        let wanted = Wanted::new(&Plan { parts, ..Plan::default() }, &[], None, &hearing, &taste);
        wanted.constraints.tests.concat().iter().map(|test| test.stance).collect::<Vec<_>>()
    };
    assert_eq!(stances(jazz()), [Stance::Avoid]);
    assert_eq!(stances(vec![part("metal", Stance::Want, true)]), [Stance::Want]);
}

fn tagged(name: impl Fn(u32) -> &'static str) -> Vec<Candidate> {
    let mut tracks = library(120);
    for track in &mut tracks[..60] {
        let concept = ConceptId(name(track.id.0).into());
        track.traits.push(Trait {
            concept,
            facet: Facet::Genre,
            source: LabelSource::File,
            confidence: 1.0,
        });
    }
    tracks
}

#[test]
fn probes_learn_a_word_that_no_model_knows_and_leave_own_labels_alone() {
    let tracks = tagged(|id| if id / 2 % 4 == 0 { "tag:zouk" } else { "jazz" });
    let probes = Probes::fit(&tracks[..60], &[], &concepts());
    for track in &tracks[60..] {
        let guess = &probes.guess(track)[0];
        assert_eq!(
            (guess.concept.0 == "tag:zouk", guess.is_inferred()),
            (track.id.0 / 2 % 4 == 0, true)
        );
    }
    assert_eq!(probes.guess(&tracks[0]), []);
}

#[test]
fn labels_that_say_nothing_of_sound_teach_nothing() {
    for tracks in [tagged(|_| "jazz"), tagged(|id| if id / 8 % 2 == 0 { "jazz" } else { "metal" })]
    {
        assert_eq!(Probes::fit(&tracks[..60], &[], &concepts()).guess(&tracks[99]), []);
    }
}
