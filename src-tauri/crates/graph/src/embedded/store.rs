//! The tracks' facts, packed.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, OnceLock},
};

use segue_domain::{
    Acoustics, AlbumId, ArtistId, Candidate, Census, Descriptors, Facet, Gauge, Measure, Named,
    ProfileId, RecordingId, TrackFacts, TrackId, cues, fold,
};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{
    census,
    marks::{self, Glossary, Mark},
    matrix::{Line, Matrix},
};
use crate::{folded, neo4j::Widths};

/// How far an artist's other songs can be trusted to tell a song's language.
const BY_ARTIST: f32 = 0.6;

pub struct Store {
    pub glossary: Glossary,
    pub rows: Vec<Row>,
    pub vectors: Matrix<i8>,
    pub meanings: Matrix<i8>,
    pub extras: Matrix<i8>,
    cues: Matrix<i16>,
    slots: HashMap<TrackId, usize>,
    pub artists: HashMap<ArtistId, Name>,
    pub albums: HashMap<AlbumId, Name>,
    pub likes: Vec<(ProfileId, HashSet<TrackId>)>,
    pub derived: Derived,
}

/// Worked out when first needed after a change, so that loading stays one pass.
#[derive(Default)]
pub struct Derived {
    pub census: OnceLock<Arc<Census>>,
    languages: OnceLock<HashMap<ArtistId, usize>>,
}

pub struct Row {
    pub id: TrackId,
    pub recording: RecordingId,
    pub artists: Box<[ArtistId]>,
    pub album: Option<AlbumId>,
    pub marks: Box<[Mark]>,
    pub lines: Option<Lines>,
    pub meaning: Option<Line>,
    pub extra: Option<Line>,
    pub has_lyrics: bool,
    pub available: bool,
    pub excluded: bool,
    pub title: Name,
    song: OnceLock<u64>,
    disc_no: Option<u16>,
    track_no: Option<u16>,
    year: Option<u16>,
    duration_s: Option<f64>,
    descriptors: Option<Descriptors>,
}

pub struct Name {
    pub written: Box<str>,
    folded: OnceLock<Box<str>>,
}

impl Name {
    fn new(written: &str) -> Self {
        Self { written: written.into(), folded: OnceLock::new() }
    }

    pub fn folded(&self) -> &str {
        self.folded.get_or_init(|| folded(&self.written).into())
    }
}

/// Where an analysed track's sound is kept.
#[derive(Clone, Copy)]
pub struct Lines {
    pub vector: Line,
    pub cues: Line,
}

impl Row {
    pub fn measure(&self, measure: Measure) -> Option<f32> {
        measure.of(self.year, self.duration_s, self.descriptors)
    }

    pub fn song(&self) -> Option<u64> {
        let artist = self.artists.first()?;
        let hash =
            || xxh3_64_with_seed(fold::identity(&self.title.written).as_bytes(), artist.0.into());
        Some(*self.song.get_or_init(hash))
    }
}

impl Store {
    pub fn new(glossary: Glossary) -> Self {
        Self {
            glossary,
            rows: Vec::new(),
            vectors: Matrix::default(),
            meanings: Matrix::default(),
            extras: Matrix::default(),
            cues: Matrix::default(),
            slots: HashMap::new(),
            artists: HashMap::new(),
            albums: HashMap::new(),
            likes: Vec::new(),
            derived: Derived::default(),
        }
    }

    pub fn put(&mut self, facts: &TrackFacts) {
        self.remove(facts.id);
        facts.artists.iter().for_each(|artist| name(&mut self.artists, artist));
        facts.album.iter().for_each(|album| name(&mut self.albums, album));
        let lines = facts.embedding.as_ref().and_then(|embedding| {
            Some(Lines {
                vector: self.vectors.insert(&embedding.vector)?,
                cues: self.cues.insert(&cues(&embedding.tags, facts.descriptors))?,
            })
        });
        self.slots.insert(facts.id, self.rows.len());
        self.rows.push(Row {
            id: facts.id,
            recording: facts.recording,
            artists: facts.artists.iter().map(|artist| artist.id).collect(),
            album: facts.album.as_ref().map(|album| album.id),
            marks: self.glossary.marks(facts),
            lines,
            meaning: facts.lyrics_vector.as_ref().and_then(|vector| self.meanings.insert(vector)),
            extra: facts.extra.as_ref().and_then(|vector| self.extras.insert(vector)),
            has_lyrics: facts.lyrics_excerpt.as_deref().is_some_and(is_sung),
            available: facts.available,
            excluded: facts.excluded,
            title: Name::new(&facts.title),
            song: OnceLock::new(),
            disc_no: facts.disc_no,
            track_no: facts.track_no,
            year: facts.year,
            duration_s: facts.duration_s,
            descriptors: facts.descriptors,
        });
    }

    pub fn remove(&mut self, track: TrackId) {
        self.derived = Derived::default();
        let Some(slot) = self.slots.remove(&track) else { return };
        let row = self.rows.swap_remove(slot);
        self.vectors.release(row.lines.map(|lines| lines.vector));
        self.cues.release(row.lines.map(|lines| lines.cues));
        self.meanings.release(row.meaning);
        self.extras.release(row.extra);
        if let Some(moved) = self.rows.get(slot) {
            self.slots.insert(moved.id, slot);
        }
    }

    pub fn forget_extras(&mut self) {
        self.rows.iter_mut().for_each(|row| row.extra = None);
        (self.extras, self.derived) = Default::default();
    }

    pub fn row(&self, track: TrackId) -> Option<&Row> {
        self.rows.get(*self.slots.get(&track)?)
    }

    /// The marks that stand, and its artist's language if it has none of its own.
    pub fn marks(&self, row: &Row, with_language: bool) -> impl Iterator<Item = Mark> {
        let lacks = with_language && !row.marks.iter().any(|mark| mark.facet == Facet::Language);
        let borrowed = row.artists.first().filter(|_| lacks).and_then(|artist| {
            self.derived.languages.get_or_init(|| census::languages(&self.rows)).get(artist)
        });
        marks::standing(&row.marks).chain(borrowed.map(|&id| Mark::language(id, BY_ARTIST)))
    }

    /// The gauge's reading for each of these analysed tracks.
    pub fn readings(&self, lines: impl Iterator<Item = Lines>, gauge: &Gauge) -> Vec<f32> {
        let lines: Vec<_> = lines.map(|lines| lines.cues).collect();
        let mut readings = self.cues.products(&lines, &gauge.weights);
        readings.iter_mut().for_each(|reading| *reading += gauge.bias);
        readings
    }

    pub fn widths(&self) -> Widths {
        Widths {
            cues: self.cues.width(),
            vector: self.vectors.width(),
            meaning: self.meanings.width(),
            extra: self.extras.width(),
        }
    }

    pub fn candidate(&self, row: &Row) -> Candidate {
        let acoustics = row.lines.map(|lines| Acoustics {
            vector: self.vectors.values(lines.vector),
            cues: self.cues.values(lines.cues),
        });
        Candidate {
            acoustics,
            extra: row.extra.map(|line| self.extras.values(line)),
            ..self.outline(row)
        }
    }

    pub fn outline(&self, row: &Row) -> Candidate {
        Candidate {
            id: row.id,
            recording: row.recording,
            song: row.song(),
            title: row.title.written.to_string(),
            artists: row.artists.iter().map(|&id| named(&self.artists, id)).collect(),
            album: row.album.map(|id| named(&self.albums, id)),
            disc_no: row.disc_no,
            track_no: row.track_no,
            year: row.year,
            duration_s: row.duration_s,
            traits: self.marks(row, true).map(|mark| self.glossary.spell(mark)).collect(),
            descriptors: row.descriptors,
            acoustics: None,
            extra: None,
            has_lyrics: row.has_lyrics,
        }
    }
}

/// Lyrics services give instrumentals a one-line note, such as `[Instrumental]` or `纯音乐，请欣赏`.
fn is_sung(lyrics: &str) -> bool {
    lyrics.lines().filter(|line| !line.trim().is_empty()).nth(1).is_some()
        && !lyrics.contains("纯音乐")
}

fn name<Id: Copy + Eq + std::hash::Hash>(names: &mut HashMap<Id, Name>, named: &Named<Id>) {
    if names.get(&named.id).is_none_or(|known| *known.written != named.name) {
        names.insert(named.id, Name::new(&named.name));
    }
}

fn named<Id: Copy + Eq + std::hash::Hash>(names: &HashMap<Id, Name>, id: Id) -> Named<Id> {
    Named { id, name: names.get(&id).map(|name| name.written.to_string()).unwrap_or_default() }
}
