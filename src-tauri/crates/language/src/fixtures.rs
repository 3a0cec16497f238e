//! Made-up tracks for tests.

use segue_domain::{
    ArtistId, Facet, Label, LabelSource, Named, RecordingId, Timestamp, TrackFacts, TrackId,
};

pub fn track(id: u32, artist: &str, title: &str) -> TrackFacts {
    TrackFacts {
        id: TrackId(id),
        recording: RecordingId(id),
        title: title.into(),
        artists: vec![Named { id: ArtistId(number(artist)), name: artist.into() }],
        artist_facts: None,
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
        embedding: None,
        extra: None,
        lyrics_vector: None,
        available: true,
        excluded: false,
    }
}

pub fn genre(name: &str) -> Label {
    Label { facet: Facet::Genre, name: name.into(), source: LabelSource::File, confidence: 1.0 }
}

/// The same id for the same name.
pub fn number(name: &str) -> u32 {
    name.bytes().fold(0, |hash: u32, byte| hash.wrapping_mul(31).wrapping_add(byte.into()))
}
