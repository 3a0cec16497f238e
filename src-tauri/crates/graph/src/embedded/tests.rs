use segue_domain::{
    ArtistId, Bounds, Concept, ConceptId, Embedding, Facet, Gauge, Label, LabelSource, Link,
    Measure, Named, Range, RecordingId, SoundProfile, Stance, Test, Timestamp,
};

use super::*;

/// Knows each concept by its id, and takes kana for Japanese.
struct Plain;

impl Lexicon for Plain {
    fn resolve(&self, _: Facet, label: &str) -> Vec<ConceptId> {
        Vec::from_iter((label != "Other").then(|| id(&label.to_lowercase())))
    }

    fn language(&self, facts: &TrackFacts) -> Option<(ConceptId, bool)> {
        facts.title.contains('の').then(|| (id("lang-ja"), false))
    }
}

fn id(slug: &str) -> ConceptId {
    ConceptId(slug.into())
}

fn graph(tracks: &[TrackFacts]) -> Embedded {
    let known = [("jazz", Facet::Genre), ("rock", Facet::Genre), ("lang-ja", Facet::Language)];
    let concepts = Concepts::new(known.map(|(slug, facet)| Concept {
        id: id(slug),
        facet,
        en: slug.into(),
        zh: slug.into(),
        parent: None,
        sound: SoundProfile::default(),
    }));
    let graph = Embedded::new(Arc::new(concepts), Arc::new(Plain));
    graph.update(tracks, &[]);
    graph
}

/// A track that the one tag, "jazz", hears with this probability.
fn track(number: u32, jazz: f32) -> TrackFacts {
    TrackFacts {
        id: TrackId(number),
        recording: RecordingId(number),
        title: format!("Track {number}"),
        artists: Vec::new(),
        album: None,
        disc_no: None,
        track_no: None,
        composer: None,
        work: None,
        folder: "music".into(),
        year: None,
        duration_s: Some(200.0),
        added_at: Timestamp(0),
        labels: Vec::new(),
        lyrics_excerpt: None,
        descriptors: None,
        embedding: Some(Embedding { vector: vec![jazz.sin(), jazz.cos()], tags: vec![jazz] }),
        lyrics_vector: None,
        available: true,
        excluded: false,
    }
}

fn labelled(mut facts: TrackFacts, name: &str, source: LabelSource) -> TrackFacts {
    facts.labels.push(Label { facet: Facet::Genre, name: name.into(), source, confidence: 1.0 });
    facts
}

fn song(number: u32, artist: u32, title: &str) -> TrackFacts {
    let artists = vec![Named { id: ArtistId(artist), name: format!("Ártist {artist}") }];
    TrackFacts { artists, title: title.into(), ..track(number, 0.5) }
}

/// Reads above zero where jazz is likelier than 0.3.
fn jazzy() -> Gauge {
    Gauge { weights: vec![1.0, 0.0, 0.0, 0.0], bias: -0.3f32.ln() }
}

fn testing(test: Test) -> Constraints {
    Constraints { tests: vec![vec![test]], ..Constraints::default() }
}

async fn recalled(graph: &Embedded, within: Constraints, query: Query, limit: usize) -> Vec<u32> {
    let lanes = graph.recall(within, vec![query], limit).await.unwrap();
    lanes[0].iter().map(|hit| hit.track.0).collect()
}

async fn admitted(graph: &Embedded, constraints: Constraints) -> Vec<u32> {
    let mut tracks = recalled(graph, constraints, Query::Any { seed: 1 }, 100).await;
    tracks.sort_unstable();
    tracks
}

#[tokio::test]
async fn constraints_apply_before_the_best_are_taken() {
    let tracks: Vec<_> = (1..=5000)
        .map(|n| TrackFacts { year: (n <= 3).then_some(1985), ..track(n, n as f32 / 5000.0) })
        .collect();
    let graph = graph(&tracks);
    let query = Query::Sound { gauge: Some(jazzy()), direction: None };
    let eighties = Bounds::between(1980.0, 1989.0);
    let ranges = vec![Range { measure: Measure::Year, bounds: eighties, stance: Stance::Want }];

    assert_eq!(recalled(&graph, Constraints::default(), query.clone(), 2).await, [5000, 4999]);
    assert_eq!(
        recalled(&graph, Constraints { ranges, ..Constraints::default() }, query, 2).await,
        [3, 2]
    );
}

#[tokio::test]
async fn own_labels_decide_then_inferred_ones_then_the_ear() {
    use LabelSource::{File, Inferred};
    let graph = graph(&[
        labelled(track(1, 0.01), "Jazz", File),
        labelled(labelled(track(2, 0.9), "Rock", File), "jazz", Inferred),
        labelled(labelled(track(3, 0.01), "Other", File), "jazz", Inferred),
        track(4, 0.9),
        track(5, 0.01),
        TrackFacts { embedding: None, ..track(6, 0.0) },
    ]);
    let jazz = |stance| {
        let (is, is_not) = (vec![id("jazz")], vec![id("rock")]);
        testing(Test { stance, is, is_not, ear: Some(jazzy()), sung: false })
    };
    assert_eq!(admitted(&graph, jazz(Stance::Want)).await, [1, 3, 4]);
    assert_eq!(admitted(&graph, jazz(Stance::Avoid)).await, [2, 5]);
}

#[tokio::test]
async fn a_song_borrows_its_artists_language_and_unknown_is_no_match() {
    let graph = graph(&[song(1, 1, "雨の日"), song(2, 1, "Blue"), song(3, 2, "Blue")]);
    let is = vec![id("lang-ja")];
    let japanese = Test { stance: Stance::Want, is, is_not: Vec::new(), ear: None, sung: false };
    assert_eq!(admitted(&graph, testing(japanese)).await, [1, 2]);
}

#[tokio::test]
async fn ruling_out_a_track_rules_out_its_copies_but_not_its_namesakes() {
    let graph = graph(&[
        song(1, 1, "Don't Stop"),
        song(2, 1, "ＤＯＮ’Ｔ ＳＴＯＰ!"),
        TrackFacts { recording: RecordingId(1), ..track(3, 0.5) },
        song(4, 2, "Don't Stop"),
        song(5, 1, "Go On"),
    ]);
    let never = Constraints { never: [TrackId(1)].into(), ..Constraints::default() };
    assert_eq!(admitted(&graph, never).await, [4, 5]);
}

#[tokio::test]
async fn offline_tracks_are_never_recalled_and_excluded_ones_only_by_name() {
    let graph = graph(&[
        TrackFacts { available: false, ..track(1, 0.5) },
        TrackFacts { excluded: true, ..track(2, 0.5) },
        track(3, 0.5),
    ]);
    let by_name = Constraints { by_name: true, ..Constraints::default() };
    assert_eq!(graph.count(vec![Constraints::default(), by_name]).await.unwrap(), [1, 2]);
}

#[tokio::test]
async fn updates_replace_and_remove() {
    let graph = graph(&[track(1, 0.9), track(2, 0.5), track(3, 0.1)]);
    assert_eq!(graph.census().await.unwrap().analysed, 3);
    for _ in 0..2 {
        graph.update(&[labelled(track(3, 0.8), "Rock", LabelSource::File)], &[TrackId(1)]);
    }
    let query = Query::Sound { gauge: Some(jazzy()), direction: None };
    assert_eq!(recalled(&graph, Constraints::default(), query, 9).await, [3, 2]);
    let rock =
        Query::Linked { links: vec![(Link::Concept(id("rock")), 1.0)], gauge: None, seed: 0 };
    assert_eq!(recalled(&graph, Constraints::default(), rock, 9).await, [3]);
    assert_eq!(graph.census().await.unwrap().analysed, 2);
}

#[tokio::test]
async fn a_genre_on_every_track_is_a_blanket() {
    let all = |n| (0..n).map(|n| labelled(track(n, 0.5), "Rock", LabelSource::File));
    assert_eq!(graph(&Vec::from_iter(all(30))).census().await.unwrap().blanket, [id("rock")]);
    assert_eq!(graph(&Vec::from_iter(all(5))).census().await.unwrap().blanket, []);
}
