//! What every backend must do. Each case is named in [`super::keeps_the_contract`].

use segue_domain::{
    ArtistId, Bounds, Constraints, EntityKind, Gauge, LabelSource, Link, ListenerFacts, Measure,
    ProfileId, Query, Range, RecordingId, Stance, Standing, Test, TrackFacts, TrackId,
};

use super::{Backend, fixtures::*};
use crate::lot::lot;

/// Reads above zero where jazz is likelier than 0.3.
fn jazzy() -> Gauge {
    Gauge { weights: vec![1.0, 0.0, 0.0, 0.0], bias: -0.3f32.ln() }
}

fn testing(test: Test) -> Constraints {
    Constraints { tests: vec![vec![test]], ..Constraints::default() }
}

async fn recalled(graph: &Backend, within: Constraints, query: Query, limit: usize) -> Vec<u32> {
    let lanes = graph.recall(within, vec![query], limit).await.unwrap();
    lanes[0].iter().map(|hit| hit.track.0).collect()
}

async fn admitted(graph: &Backend, constraints: Constraints) -> Vec<u32> {
    let mut tracks = recalled(graph, constraints, Query::Any { seed: 1 }, 100).await;
    tracks.sort_unstable();
    tracks
}

pub async fn constraints_apply_before_the_best_are_taken(graph: &Backend) {
    let tracks: Vec<_> = (1..=5000)
        .map(|n| TrackFacts { year: (n <= 3).then_some(1985), ..track(n, n as f32 / 5000.0) })
        .collect();
    graph.hold(&tracks).await;
    let query = Query::Sound { gauge: Some(jazzy()), direction: None };
    let eighties = Bounds::between(1980.0, 1989.0);
    let ranges = vec![Range { measure: Measure::Year, bounds: eighties, stance: Stance::Want }];

    assert_eq!(recalled(graph, Constraints::default(), query.clone(), 2).await, [5000, 4999]);
    assert_eq!(
        recalled(graph, Constraints { ranges, ..Constraints::default() }, query.clone(), 2).await,
        [3, 2]
    );
    // Thousands pass, and none of them is near what an index would propose.
    let others = testing(Test {
        stance: Stance::Avoid,
        is: Vec::new(),
        is_not: Vec::new(),
        ear: Some(jazzy().raised(-0.3)),
        sung: false,
    });
    assert_eq!(recalled(graph, others, query, 2).await, [2024, 2023]);
    let mut shuffled: Vec<_> = (1..=5000).collect();
    shuffled.sort_by(|a, b| lot(TrackId(*b), 7).total_cmp(&lot(TrackId(*a), 7)));
    assert_eq!(
        recalled(graph, Constraints::default(), Query::Any { seed: 7 }, 4000).await,
        shuffled[..4000]
    );
}

pub async fn own_labels_decide_then_inferred_ones_then_the_ear(graph: &Backend) {
    use LabelSource::{File, Inferred};
    graph
        .hold(&[
            labelled(track(1, 0.01), "Jazz", File),
            labelled(labelled(track(2, 0.9), "Rock", File), "jazz", Inferred),
            labelled(labelled(track(3, 0.01), "Other", File), "jazz", Inferred),
            track(4, 0.9),
            track(5, 0.01),
            TrackFacts { embedding: None, ..track(6, 0.0) },
        ])
        .await;
    let jazz = |stance| {
        let (is, is_not) = (vec![id("jazz")], vec![id("rock")]);
        testing(Test { stance, is, is_not, ear: Some(jazzy()), sung: false })
    };
    assert_eq!(admitted(graph, jazz(Stance::Want)).await, [1, 3, 4]);
    assert_eq!(admitted(graph, jazz(Stance::Avoid)).await, [2, 5]);
}

pub async fn a_song_borrows_its_artists_language_and_unknown_is_no_match(graph: &Backend) {
    graph.hold(&[song(1, 1, "雨の日"), song(2, 1, "Blue"), song(3, 2, "Blue")]).await;
    let is = vec![id("lang-ja")];
    let japanese = Test { stance: Stance::Want, is, is_not: Vec::new(), ear: None, sung: false };
    assert_eq!(admitted(graph, testing(japanese.clone())).await, [1, 2]);
    graph.update(&[], &[TrackId(1)]).await;
    assert!(admitted(graph, testing(japanese)).await.is_empty());
}

pub async fn ruling_out_a_track_rules_out_its_copies_but_not_its_namesakes(graph: &Backend) {
    graph
        .hold(&[
            song(1, 1, "Don't Stop"),
            song(2, 1, "ＤＯＮ’Ｔ ＳＴＯＰ!"),
            TrackFacts { recording: RecordingId(1), ..track(3, 0.5) },
            song(4, 2, "Don't Stop"),
            song(5, 1, "Go On"),
        ])
        .await;
    let never = Constraints { never: [TrackId(1)].into(), ..Constraints::default() };
    assert_eq!(admitted(graph, never).await, [4, 5]);
}

pub async fn a_set_of_tracks_admits_those_and_not_their_copies(graph: &Backend) {
    let mut tracks: Vec<_> = (1..=2000).map(|n| track(n, n as f32 / 2000.0)).collect();
    tracks[1].recording = RecordingId(1);
    graph.hold(&tracks).await;
    let among = |ids: Vec<u32>| Constraints {
        among: Some(std::sync::Arc::new(ids.into_iter().map(TrackId).collect())),
        ..Constraints::default()
    };
    assert_eq!(admitted(graph, among(vec![1, 3])).await, [1, 3]);
    let query = Query::Sound { gauge: Some(jazzy()), direction: None };
    assert_eq!(recalled(graph, among((1..=1800).collect()), query, 2).await, [1800, 1799]);
    let either = graph.admitted(vec![among(vec![5, 1]), among(vec![5, 3])]).await.unwrap();
    assert_eq!(either, [1, 3, 5].map(TrackId));
}

pub async fn offline_tracks_are_never_recalled_and_excluded_ones_only_by_name(graph: &Backend) {
    graph
        .hold(&[
            TrackFacts { available: false, ..track(1, 0.5) },
            TrackFacts { excluded: true, ..track(2, 0.5) },
            track(3, 0.5),
        ])
        .await;
    let by_name = Constraints { by_name: true, ..Constraints::default() };
    assert_eq!(admitted(graph, Constraints::default()).await, [3]);
    assert_eq!(admitted(graph, by_name.clone()).await, [2, 3]);
    assert_eq!(graph.count(vec![Constraints::default(), by_name]).await.unwrap(), [1, 2]);
}

pub async fn updates_replace_and_remove(graph: &Backend) {
    graph.hold(&[track(1, 0.9), track(2, 0.5), track(3, 0.1)]).await;
    assert_eq!(graph.census().await.unwrap().analysed, 3);
    for _ in 0..2 {
        graph.update(&[labelled(track(3, 0.8), "Rock", LabelSource::File)], &[TrackId(1)]).await;
    }
    let query = Query::Sound { gauge: Some(jazzy()), direction: None };
    assert_eq!(recalled(graph, Constraints::default(), query, 9).await, [3, 2]);
    let rock =
        Query::Linked { links: vec![(Link::Concept(id("rock")), 1.0)], gauge: None, seed: 0 };
    assert_eq!(recalled(graph, Constraints::default(), rock, 9).await, [3]);
    assert_eq!(graph.census().await.unwrap().analysed, 2);
}

pub async fn a_genre_on_every_track_is_a_blanket(graph: &Backend) {
    let all = |n| (0..n).map(|n| labelled(track(n, 0.5), "Rock", LabelSource::File));
    graph.hold(&Vec::from_iter(all(30))).await;
    assert_eq!(graph.census().await.unwrap().blanket, [id("rock")]);
    graph.hold(&Vec::from_iter(all(5))).await;
    assert_eq!(graph.census().await.unwrap().blanket, []);
}

pub async fn names_are_found_however_they_are_typed(graph: &Backend) {
    let titles =
        ["The The", "AC/DC: Live", "風中的燈塔", "!!!", "Hélène AND (me)", "Highway Star", "灯"];
    graph.hold(&Vec::from_iter((1..).zip(titles).map(|(n, title)| song(n, n % 2, title)))).await;
    let found = async |name, kind| {
        Vec::from_iter(graph.look_up(name, kind, 5).await.unwrap().iter().map(|found| found.id))
    };
    for (typed, expected) in [
        ("the the", &[1][..]),
        ("ac/dc", &[2]),
        ("灯塔", &[3]),
        ("燈", &[7, 3]),
        ("!!!", &[4]),
        ("helene AND (", &[5]),
        ("higway sta", &[6]),
        ("\"*:* ~ \\", &[]),
        (" ", &[]),
    ] {
        assert_eq!(found(typed, EntityKind::Title).await, expected, "{typed}");
    }
    assert_eq!(found("artist 1", EntityKind::Artist).await, [1]);
}

pub async fn links_add_up_and_vectors_give_their_products(graph: &Backend) {
    let meant = |facts, meaning: [f32; 2]| TrackFacts {
        lyrics_vector: Some(meaning.into()),
        extra: Some(vec![meaning[1], 0.0, meaning[0]]),
        ..facts
    };
    graph
        .hold(&[
            meant(labelled(song(1, 1, "One"), "Jazz", LabelSource::File), [1.0, 0.0]),
            meant(TrackFacts { year: Some(1970), ..song(2, 1, "Two") }, [0.6, 0.8]),
            track(3, 0.1),
        ])
        .await;
    let old =
        Range { measure: Measure::Year, bounds: Bounds::at_most(1970.0), stance: Stance::Want };
    let links = vec![
        (Link::Concept(id("jazz")), 0.5),
        (Link::Artist(ArtistId(1)), 1.0),
        (Link::Range(old), 2.0),
    ];
    let half = jazzy().read(&[0.5f32.ln(), 0.0, 0.0, 0.5]);
    let lanes = [
        (
            Query::Linked { links, gauge: Some(jazzy()), seed: 0 },
            [(2, 3.0 + half), (1, 1.5 + half)],
        ),
        (Query::Lyrics { meaning: vec![0.0, 1.0] }, [(2, 0.8), (1, 0.0)]),
        (Query::Extra { direction: vec![0.0, 0.0, 2.0] }, [(1, 2.0), (2, 1.2)]),
        (Query::Sound { gauge: None, direction: Some(vec![-3.0, 1.0]) }, [(3, 0.695), (0, -0.561)]),
    ];
    for (query, expected) in lanes {
        let hits = graph.recall(Constraints::default(), vec![query], 2).await.unwrap().concat();
        assert_eq!((hits.len(), hits[0].track.0), (2, expected[0].0));
        for (hit, (_, score)) in hits.iter().zip(expected) {
            assert!((hit.score - score).abs() < 0.02, "{hit:?} against {score}");
        }
    }
}

pub async fn other_listeners_count_by_the_likes_that_they_share(graph: &Backend) {
    let mut tracks = Vec::from_iter((1..=6).map(|n| track(n, 0.5)));
    tracks[5].available = false;
    graph.hold(&tracks).await;
    let listener = |id, liked: &[u32]| {
        let like = |&track| Standing {
            track: TrackId(track),
            liked: true,
            disliked: false,
            saved: false,
            plays: 0,
            skips: 0,
        };
        let standings = liked.iter().map(like).collect();
        ListenerFacts {
            id: ProfileId(id),
            name: id.to_string(),
            standings,
            preferences: Vec::new(),
        }
    };
    let query = Query::AlsoLiked { listener: ProfileId(1), tracks: vec![TrackId(1), TrackId(2)] };
    let all = [
        listener(1, &[1, 2, 5]),
        listener(2, &[1, 3]),
        listener(3, &[1, 2, 4, 6]),
        listener(4, &[5]),
    ];
    graph.listen(&all).await;
    assert_eq!(recalled(graph, Constraints::default(), query.clone(), 9).await, [4, 3]);
    graph.listen(&[listener(2, &[1, 5])]).await;
    assert_eq!(recalled(graph, Constraints::default(), query, 9).await, [5]);
}
