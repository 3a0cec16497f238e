//! The offline planner, with the library's names and the text encoder. Its methods block.

use std::{
    cell::RefCell,
    fs,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError, RwLock},
};

use segue_analysis::{ModelError, Models, TextEncoder};
use segue_domain::{ArtistId, EntityKind, Origin, Part, Plan, TrackFacts, TrackId};
use segue_language::{Context, Impression, Names, Planner, Situations};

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
        self.plan("", &Context::default());
        self.impression("").map(drop)
    }

    /// Without the text encoder, the plan is of the known words alone, and comes with the cause.
    pub fn plan(&self, text: &str, context: &Context) -> (Plan, Option<ModelError>) {
        self.with_planner(|planner| planner.plan(text, context))
    }

    /// A few words that stand alone: a scene of a story, or a quick-play request.
    pub fn plan_scene(&self, text: &str) -> Plan {
        self.with_planner(|planner| planner.plan_scene(text, &Context::default())).0
    }

    /// What a name is in the library: a plan of just that. `artist` picks among namesakes.
    pub(crate) fn look_up(&self, kind: EntityKind, name: &str, artist: Option<&str>) -> Plan {
        let quoted = |name: &str| format!("“{}”", name.replace(['“', '”'], " "));
        let by = artist.map(|artist| format!(" by {}", quoted(artist))).unwrap_or_default();
        self.plan_scene(&match kind {
            EntityKind::Artist => format!("music by {}", quoted(name)),
            EntityKind::Album => format!("the album {}{by}", quoted(name)),
            EntityKind::Title | EntityKind::Work => format!("the song {}{by}", quoted(name)),
        })
    }

    /// The parts that some words name outright, and whether other words were left over.
    pub(crate) fn known_words(&self, text: &str) -> (Vec<Part>, bool) {
        let names = self.names.read().unwrap_or_else(PoisonError::into_inner);
        let plan = Planner { names: &names, sense: &|_| Impression::Unknown }
            .plan_scene(text, &Context::default());
        (
            plan.parts.into_iter().filter(|part| part.origin == Origin::Said).collect(),
            plan.confidence < 1.0,
        )
    }

    pub(crate) fn artists_called(&self, name: &str) -> Vec<ArtistId> {
        self.names.read().unwrap_or_else(PoisonError::into_inner).artists_called(name).collect()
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
        (work(&Planner { names: &names, sense: &sense }), fault.take())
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
