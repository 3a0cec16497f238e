//! Plans served from a small library that is known by its tags alone, as before analysis.

mod facts;
mod names;
mod questions;

use std::{sync::Arc, time::SystemTime};

use segue_analysis::Models;
use segue_domain::{
    Bounds, ConceptId, Facet, Intent, Origin, Part, Signal, SignalKind, Timestamp, TrackFacts,
};
use segue_graph::Embedded;
use segue_language::label;
use segue_library::{DEFAULT_PROFILE, FileChange, ScannedFile, ScannedTrack, Stamp, Tags};
use tempfile::TempDir;

use super::*;
use crate::Agent;

/// Artists, album and folder, genre, year, format, and how many tracks. A track's title is its
/// album's and its number, and each lasts a second longer than the one before.
const SHELVES: [(&str, &str, &str, &str, &str, usize); 9] = [
    ("Ada", "Dawn", "Jazz", "1959", "FLAC", 20),
    ("Bram", "Embers", "jazz", "1961", "MP3", 6),
    ("Cleo", "Flint", "Rock", "1994", "MP3", 6),
    ("Cleo;Dov", "Guest", "Rock", "1995", "MP3", 1),
    ("Edda", "Harbour", "Hip-Hop", "", "Opus", 6),
    ("Finn", "Ivy", "Rock", "1996", "ALAC", 6),
    ("Gus", "Jetty", "", "", "MP3", 2),
    ("Hana", "Keel", "Jazz", "2010", "MP3", 6),
    ("Ivo", "Lone", "Rock", "", "MP3", 1),
];

struct Fixture {
    library: Library,
    agent: Agent,
    graph: Arc<Embedded>,
    tracks: Vec<TrackFacts>,
    now: Timestamp,
    _folder: TempDir,
}

impl Fixture {
    async fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let library = Library::open(folder.path()).await.unwrap();
        let mut files = Vec::new();
        for (artists, album, genre, year, format, count) in SHELVES {
            for number in 1..=count {
                let tags = Tags {
                    title: format!("{album} {number}"),
                    artists: artists.split(';').map(String::from).collect(),
                    album: Some(album.into()),
                    year: year.parse().ok(),
                    track_no: Some(number as u16),
                    labels: (!genre.is_empty())
                        .then(|| (Facet::Genre, vec![genre.into()]))
                        .into_iter()
                        .collect(),
                    ..Tags::default()
                };
                let duration_s = Some(180.0 + files.len() as f64);
                let file = ScannedFile {
                    path: folder
                        .path()
                        .join("music")
                        .join(format!("{album} (CD)"))
                        .join(number.to_string()),
                    hash: files.len() as u128,
                    coarse_hash: None,
                    stamp: Stamp::default(),
                    format: format.into(),
                    tracks: vec![ScannedTrack { duration_s, tags, ..ScannedTrack::default() }],
                };
                files.push(FileChange::Read { known: None, file });
            }
        }
        let ids = library.apply(files).await.unwrap().concat();
        let models = Models::at(folder.path().join("no models"));
        let encoders = models.encoders();
        let tracks = library.facts(&encoders, &ids).await.unwrap();
        let concepts = Arc::new(Vocabulary::builtin().meanings());
        let graph = Arc::new(Embedded::new(concepts.clone(), Arc::new(Vocabulary::builtin())));
        graph.update(&tracks, &[]);
        let agent = Agent::new(library.clone(), concepts, encoders.tag_names, Reader::new(&models));
        Self { library, agent, graph, tracks, now: SystemTime::now().into(), _folder: folder }
    }

    async fn selector(&self) -> Selector {
        let graph = self.graph.clone();
        let selector = self.agent.selector(graph, DEFAULT_PROFILE, Tuning::default(), self.now);
        selector.await.unwrap()
    }

    async fn select(&self, parts: Vec<Part>) -> Selection {
        self.selector().await.select(&plan(parts), 1, None).await.unwrap()
    }

    async fn titles(&self, parts: Vec<Part>) -> Vec<String> {
        self.select(parts).await.tracks.into_iter().map(|ranked| ranked.track.title).collect()
    }

    /// The first letter of each track's album, in order.
    async fn albums(&self, parts: Vec<Part>) -> String {
        self.titles(parts).await.iter().map(|title| &title[..1]).collect()
    }

    async fn signal(&self, title: &str, kind: SignalKind, times: usize, days_ago: i64) {
        let at = Timestamp(self.now.0 - days_ago * Timestamp::MS_PER_DAY);
        let signals = vec![Signal { track: self.id(title), kind, at }; times];
        self.library.record(DEFAULT_PROFILE, &signals).await.unwrap();
    }

    /// Three tracks by two artists have been played, the most played of them long ago.
    async fn with_history() -> Self {
        let fixture = Self::new().await;
        for (title, times, days_ago) in
            [("Flint 2", 12, 100), ("Dawn 3", 4, 2), ("Flint 2", 1, 3), ("Dawn 9", 2, 0)]
        {
            fixture.signal(title, SignalKind::Play, times, days_ago).await;
        }
        fixture
    }

    fn track(&self, title: &str) -> &TrackFacts {
        self.tracks.iter().find(|track| track.title == title).unwrap()
    }

    fn id(&self, title: &str) -> TrackId {
        self.track(title).id
    }

    fn artist(&self, name: &str) -> Wish {
        let known =
            self.tracks.iter().flat_map(|track| &track.artists).find(|one| one.name == name);
        Wish::Artist { id: known.unwrap().id, name: name.into() }
    }

    fn like(&self, name: &str) -> Wish {
        let own =
            self.tracks.iter().filter(|track| track.artists.iter().any(|one| one.name == name));
        Wish::Like { tracks: own.map(|track| track.id).collect(), name: name.into() }
    }

    fn title(&self, name: &str) -> Wish {
        Wish::Title { tracks: vec![self.id(name)], name: name.into() }
    }

    fn album(&self, name: &str) -> Wish {
        Wish::Album {
            id: self.track(&format!("{name} 1")).album.as_ref().unwrap().id,
            name: name.into(),
        }
    }
}

fn plan(parts: Vec<Part>) -> Plan {
    Plan { intent: Intent::GraphSearch, parts, confidence: 1.0, ..Plan::default() }
}

fn part(wish: Wish, stance: Stance, hard: bool) -> Part {
    let part = Part {
        wish,
        stance,
        hard,
        weight: 1.0,
        origin: Origin::Said,
        label: String::new(),
        guessed: false,
    };
    Part { label: label(&part, Locale::En), ..part }
}

fn want(wish: Wish) -> Part {
    part(wish, Stance::Want, true)
}

fn lean(wish: Wish) -> Part {
    part(wish, Stance::Want, false)
}

fn avoid(wish: Wish) -> Part {
    part(wish, Stance::Avoid, true)
}

fn concept(id: &str) -> Wish {
    let id = ConceptId(id.into());
    Wish::Concept { facet: Vocabulary::builtin().get(&id).unwrap().facet, id }
}

fn count(tracks: u32) -> Part {
    want(Wish::Count { tracks })
}

fn order(by: Order) -> Part {
    want(Wish::Order { by })
}

#[tokio::test]
async fn an_empty_list_says_why_and_offers_requests_that_give_tracks() {
    let fixture = Fixture::new().await;
    let nineties = want(Wish::Year { bounds: Bounds::between(1990.0, 1999.0) });
    let added_earlier =
        want(Wish::Added { period: segue_domain::Period::one(segue_domain::CalendarUnit::Day, 2) });
    for (parts, says, offers) in [
        (
            vec![nineties.clone(), want(concept("hip-hop"))],
            "no year",
            vec!["Without “hip-hop”", "Without “1990–1999”"],
        ),
        (vec![want(concept("calm"))], "listened to 0", vec!["Anything from my library"]),
        (
            vec![order(Order::MostPlayed), want(concept("jazz"))],
            "Only plays",
            vec!["Without “most played”"],
        ),
        (vec![added_earlier], "No track", vec!["Try recently added"]),
        (
            vec![nineties, want(concept("reggae")), want(fixture.artist("Ada"))],
            "No track",
            vec!["Without “reggae, Ada”", "Without “1990–1999, reggae”"],
        ),
    ] {
        let selection = fixture.select(parts).await;
        assert_eq!(selection.tracks, []);
        assert!(selection.notices.concat().contains(says), "{:?}", selection.notices);
        assert_eq!(Vec::from_iter(selection.suggestions.iter().map(|one| &one.label)), offers);
        for suggestion in selection.suggestions {
            assert_ne!(fixture.albums(suggestion.plan.unwrap().parts).await, "");
        }
    }
}

#[tokio::test]
async fn leanings_alone_always_give_a_list_and_say_when_it_is_filled() {
    let fixture = Fixture::new().await;
    for parts in
        [vec![lean(concept("calm"))], vec![lean(Wish::Favourites)], vec![lean(fixture.like("Gus"))]]
    {
        let selection = fixture.select(parts).await;
        assert!(selection.tracks.len() >= FEWEST_TRACKS);
        assert!(selection.notices[0].contains("filled"), "{:?}", selection.notices);
    }
    let without_ada =
        fixture.albums(vec![lean(concept("calm")), avoid(fixture.artist("Ada"))]).await;
    assert!(without_ada.len() == USUAL_TRACKS && !without_ada.contains('D'));
}
