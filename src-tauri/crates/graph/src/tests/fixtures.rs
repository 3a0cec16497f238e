use std::sync::Arc;

use segue_domain::{
    ArtistId, Concept, ConceptId, Concepts, Embedding, Facet, Label, LabelSource, Lexicon, Named,
    RecordingId, SoundProfile, Timestamp, TrackFacts, TrackId,
};

use crate::Embedded;

/// Knows each concept by its id, and takes kana for Japanese.
struct Plain;

impl Lexicon for Plain {
    fn resolve(&self, _: Facet, label: &str) -> Vec<ConceptId> {
        Vec::from_iter((label != "Other").then(|| id(&label.to_lowercase())))
    }

    fn infer(&self, facts: &TrackFacts) -> Vec<(ConceptId, f32)> {
        let has_language = facts.labels.iter().any(|label| label.facet == Facet::Language);
        Vec::from_iter((facts.title.contains('の') && !has_language).then(|| (id("lang-ja"), 0.7)))
    }
}

pub fn id(slug: &str) -> ConceptId {
    ConceptId(slug.into())
}

pub fn embedded() -> Embedded {
    let known = [("jazz", Facet::Genre), ("rock", Facet::Genre), ("lang-ja", Facet::Language)];
    let concepts = Concepts::new(known.map(|(slug, facet)| Concept {
        id: id(slug),
        facet,
        en: slug.into(),
        zh: slug.into(),
        parent: None,
        sound: SoundProfile::default(),
    }));
    Embedded::new(Arc::new(concepts), Arc::new(Plain))
}

/// A track that the one tag, "jazz", hears with this probability.
pub fn track(number: u32, jazz: f32) -> TrackFacts {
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
        artist_facts: None,
        lyrics_excerpt: None,
        descriptors: None,
        embedding: Some(Embedding { vector: vec![jazz.sin(), jazz.cos()], tags: vec![jazz] }),
        extra: None,
        lyrics_vector: None,
        available: true,
        excluded: false,
    }
}

pub fn labelled(mut facts: TrackFacts, name: &str, source: LabelSource) -> TrackFacts {
    facts.labels.push(Label { facet: Facet::Genre, name: name.into(), source, confidence: 1.0 });
    facts
}

pub fn song(number: u32, artist: u32, title: &str) -> TrackFacts {
    let artists = vec![Named { id: ArtistId(artist), name: format!("Ártist {artist}") }];
    TrackFacts { artists, title: title.into(), ..track(number, 0.5) }
}
