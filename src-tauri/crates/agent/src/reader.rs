//! The offline planner, with the library's names and the text encoder. Its methods block.

use std::{
    cell::RefCell,
    fs,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError, RwLock},
};

use segue_analysis::{ModelError, Models, TextEncoder};
use segue_domain::{ArtistId, Bounds, EntityKind, Plan, Statement, TrackFacts, TrackId};
use segue_language::{Impression, Leaning, Names, Planner, Reading, Situations, SpanKind};

/// Clones share everything.
#[derive(Clone)]
pub struct Reader {
    names: Arc<RwLock<Names>>,
    text: TextEncoder,
    situations: Arc<Mutex<Option<Arc<Situations>>>>,
    /// Holds the situations' vectors, which take seconds to make.
    cache: PathBuf,
}

impl Reader {
    pub fn new(models: &Models) -> Self {
        let encoder = models.encoders().text;
        let bank = xxhash_rust::xxh3::xxh3_64(
            Situations::sentences().collect::<Vec<_>>().join("\n").as_bytes(),
        );
        let cache = models
            .derived(&format!("situations-{}-{}-{bank:016x}.f32", encoder.name, encoder.version));
        Self {
            names: Arc::default(),
            text: TextEncoder::new(models),
            situations: Arc::default(),
            cache,
        }
    }

    pub fn text_encoder(&self) -> &TextEncoder {
        &self.text
    }

    /// Keeps its names in step with the library.
    pub fn follow(&self, tracks: &[TrackFacts], gone: &[TrackId]) {
        let mut names = self.names.write().unwrap_or_else(PoisonError::into_inner);
        gone.iter().for_each(|&track| names.remove(track));
        tracks.iter().for_each(|facts| names.update(facts));
    }

    /// Loads all that the first request would otherwise wait for.
    pub fn warm_up(&self) -> Result<(), ModelError> {
        self.read("a");
        self.impression("").map(drop)
    }

    /// Without the text encoder the words are read by their spelling alone, and the cause comes too.
    pub fn read(&self, text: &str) -> (Reading, Option<ModelError>) {
        self.with_planner(|planner| planner.read(text))
    }

    /// The lasting likes and dislikes in some words, in the order said.
    pub fn statements(&self, text: &str) -> Vec<Statement> {
        self.read(text).0.statements()
    }

    /// The plan of words that can only be a request: a scene of a story, or a tool's argument.
    pub fn plan_scene(&self, text: &str) -> Plan {
        self.with_planner(|planner| planner.plan_scene(text)).0
    }

    /// The plan of words whose parts are known, as the fields of a form or a tool are.
    pub fn plan_marked(&self, fields: &[(SpanKind, Leaning, &str)]) -> Plan {
        self.with_planner(|planner| planner.plan_marked(fields)).0
    }

    /// The plan of words that describe music: a genre, a mood or an instrument, but never a name.
    pub(crate) fn plan_described(&self, words: &str, leaning: Leaning) -> Plan {
        self.with_planner(|planner| planner.plan_described(words, leaning)).0
    }

    /// What a name is in the library: a plan of just that. `artist` picks among namesakes.
    pub(crate) fn look_up(&self, kind: EntityKind, name: &str, artist: Option<&str>) -> Plan {
        let credit = artist.map(|artist| (SpanKind::Artist, Leaning::Want, artist));
        let named = (SpanKind::from(kind), Leaning::Want, name);
        self.plan_marked(&Vec::from_iter(credit.into_iter().chain([named])))
    }

    pub(crate) fn artists_called(&self, name: &str) -> Vec<ArtistId> {
        self.names.read().unwrap_or_else(PoisonError::into_inner).artists_called(name).collect()
    }

    pub(crate) fn undated_from(&self, era: Bounds) -> Vec<TrackId> {
        self.names.read().unwrap_or_else(PoisonError::into_inner).undated_from(era)
    }

    fn with_planner<T>(&self, work: impl FnOnce(&Planner) -> T) -> (T, Option<ModelError>) {
        let (names, fault) =
            (self.names.read().unwrap_or_else(PoisonError::into_inner), RefCell::new(None));
        let sense = |words: &str| {
            self.impression(words).unwrap_or_else(|error| {
                fault.replace(Some(error));
                Impression::Unknown
            })
        };
        let states = |text: &str| {
            self.text.states(text).unwrap_or_else(|error| {
                fault.replace(Some(error));
                Vec::new()
            })
        };
        (work(&Planner { names: &names, states: &states, sense: &sense }), fault.take())
    }

    fn impression(&self, words: &str) -> Result<Impression, ModelError> {
        let vector = self.text.embed(words)?;
        let mut known = self.situations.lock().unwrap_or_else(PoisonError::into_inner);
        let situations = match known.take() {
            Some(situations) => situations,
            None => Arc::new(Situations::new(self.situation_vectors(vector.len())?)),
        };
        Ok(known.insert(situations).impression(words, &vector))
    }

    fn situation_vectors(&self, width: usize) -> Result<Vec<Vec<f32>>, ModelError> {
        let kept: Vec<f32> =
            bytemuck::pod_collect_to_vec(&fs::read(&self.cache).unwrap_or_default());
        if kept.len() == width * Situations::sentences().count() {
            return Ok(kept.chunks(width).map(Vec::from).collect());
        }
        let vectors = Situations::sentences()
            .map(|sentence| self.text.embed(sentence))
            .collect::<Result<Vec<_>, _>>()?;
        if let Err(error) = keep(&self.cache, &vectors.concat()) {
            tracing::debug!(%error, "cannot keep the situations' vectors");
        }
        Ok(vectors)
    }
}

fn keep(path: &Path, values: &[f32]) -> std::io::Result<()> {
    let file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    fs::write(&file, bytemuck::cast_slice(values))?;
    Ok(file.persist(path).map(drop)?)
}
