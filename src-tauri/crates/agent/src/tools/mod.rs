//! All that a chat model can reach. No tool deletes or downloads, and each change can be undone.

mod control;
mod information;
mod lending;
mod library_stats;
mod make_journey;
mod make_playlist;
mod play;
mod recommend;
mod remember;

use std::sync::{Mutex, MutexGuard, PoisonError};

use schemars::JsonSchema;
use segue_domain::{
    Action, Answer, Command, Entity, EntityKind, JourneyId, Locale, Plan, Question, RankedTrack,
    Suggestion, Track, TrackId, UndoId, Wish,
};
use segue_library::Reversal;
use segue_llm::{ToolError, Toolbox};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::host::Hosting;
use crate::{Reader, host::PHRASES, journey::Navigator};

pub use self::lending::ToolUse;

const MOST_OPTIONS: usize = 5;
/// The likeness of a name with a slip in it.
const NEARLY_WHOLE: f32 = 0.75;
const LONGEST_ARGUMENT: usize = 2000;

pub(crate) fn toolbox() -> Toolbox<Desk> {
    Toolbox::new(Desk::edition)
        .with::<information::Information>()
        .with::<recommend::Recommend>()
        .with::<remember::Remember>()
        .with::<library_stats::LibraryStats>()
        .with::<make_journey::MakeJourney>()
        .with::<make_playlist::MakePlaylist>()
        .with::<play::Play>()
        .with::<control::Control>()
}

type Result<T> = std::result::Result<T, ToolError>;

/// What the tools of one turn work on.
pub(crate) struct Desk {
    navigator: Navigator,
    locale: Locale,
    seed: u64,
    limit: Option<usize>,
    dry_run: bool,
    effects: Mutex<Effects>,
}

#[derive(Default)]
struct Effects {
    tracks: Vec<RankedTrack>,
    action: Action,
    commands: Vec<Command>,
    journey: Option<JourneyId>,
    question: Option<Question>,
    change: Option<(String, UndoId)>,
    changes: u64,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Track,
    Artist,
    Album,
}

impl From<Kind> for EntityKind {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Track => Self::Title,
            Kind::Artist => Self::Artist,
            Kind::Album => Self::Album,
        }
    }
}

impl Desk {
    pub fn new(hosting: &Hosting, locale: Locale) -> Self {
        let (turn, dry_run) = (hosting.turn, hosting.dry_run);
        Self {
            navigator: turn.navigator.clone(),
            locale,
            seed: turn.seed,
            limit: turn.limit,
            dry_run,
            effects: Mutex::default(),
        }
    }

    /// What the last tool changed, and the way back.
    pub fn take_change(&self) -> Option<(String, UndoId)> {
        self.effects().change.take()
    }

    /// The commands that the tools gave, which are the caller's to carry out.
    pub fn take_commands(&self) -> Vec<Command> {
        std::mem::take(&mut self.effects().commands)
    }

    /// The tools' tracks replace the offline ones, which answered some other reading.
    pub fn hand_over(&self, answer: &mut Answer) {
        let Effects { tracks, action, journey, question, .. } =
            std::mem::take(&mut *self.effects());
        (answer.tracks, answer.journey, answer.plan.action, answer.plan.question) =
            (tracks, journey, action, question);
        (answer.notices, answer.suggestions, answer.plan.parts, answer.plan.missing) =
            Default::default();
        answer.plan.remembered.clear();
    }

    fn edition(&self) -> u64 {
        (self.navigator.selector.edition ^ (self.locale as u64) << 32)
            .wrapping_add(self.effects().changes)
    }

    fn effects(&self) -> MutexGuard<'_, Effects> {
        self.effects.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn read(
        &self,
        words: &str,
        how: impl FnOnce(&Reader, &str) -> Plan + Send + 'static,
    ) -> Result<Plan> {
        let (reader, words) = (
            self.navigator.selector.reader.clone(),
            words.chars().take(LONGEST_ARGUMENT).collect::<String>(),
        );
        let plan =
            tokio::task::spawn_blocking(move || how(&reader, &words)).await.map_err(refused)?;
        Ok(Plan { locale: self.locale, ..plan })
    }

    /// One thing of the library. Several close matches become a question for the listener.
    async fn resolve(&self, kind: Kind, name: &str, artist: Option<String>) -> Result<Plan> {
        let found =
            self.navigator.selector.graph.look_up(name, kind.into(), 2).await.map_err(refused)?;
        // With no clear best, the reader gets the words as they came, and may ask which is meant.
        let is_clear = |best: &&Entity| {
            best.likeness > NEARLY_WHOLE
                && found.get(1).is_none_or(|next| next.likeness < NEARLY_WHOLE)
        };
        let name = found.first().filter(is_clear).map_or(name, |best| &best.name);
        let plan = self
            .read(name, move |reader, name| reader.look_up(kind.into(), name, artist.as_deref()))
            .await?;
        if plan.parts.is_empty() || !plan.missing.is_empty() {
            return Err(refused(
                format!("the library has no {kind:?} called {name}").to_lowercase(),
            ));
        }
        let mut versions = self.tracks(&self.titled(&plan).await?).await?;
        versions.sort_by(|a, b| a.credit.cmp(&b.credit));
        versions.dedup_by(|a, b| a.credit == b.credit);
        let option = |track: &Track| {
            let label =
                format!("“{}” by {}", track.title, track.credit.as_deref().unwrap_or_default());
            Suggestion { request: label.clone(), label, plan: None }
        };
        let options: Vec<_> = versions.iter().take(MOST_OPTIONS).map(option).collect();
        let among_versions = (options.len() > 1)
            .then(|| Question { text: PHRASES.say(self.locale, "which-one", &[]), options });
        let Some(question) = among_versions.or(plan.question.clone()) else { return Ok(plan) };
        let labels: Vec<_> = question.options.iter().map(|option| option.label.clone()).collect();
        self.effects().question = Some(question);
        Err(refused(format!("several match; ask the listener which: {}", labels.join("; "))))
    }

    /// The tracks that a plan's title names, by its artist if it has one.
    async fn titled(&self, plan: &Plan) -> Result<Vec<TrackId>> {
        if !plan.parts.iter().any(|part| matches!(part.wish, Wish::Title { .. })) {
            return Ok(Vec::new());
        }
        Ok(self.select(plan, None).await?.iter().map(|ranked| ranked.track.id).collect())
    }

    async fn select(&self, plan: &Plan, count: Option<usize>) -> Result<Vec<RankedTrack>> {
        Ok(self
            .navigator
            .selector
            .select(plan, self.seed, self.limit.or(count))
            .await
            .map_err(refused)?
            .tracks)
    }

    /// Ids come from the model, so each must name a track.
    async fn tracks(&self, ids: &[TrackId]) -> Result<Vec<Track>> {
        let tracks = self
            .navigator
            .library
            .tracks(self.navigator.profile, &ids[..ids.len().min(crate::MOST_TRACKS)])
            .await
            .map_err(refused)?;
        if tracks.len() == ids.len() {
            Ok(tracks)
        } else {
            Err(refused("use only ids that a tool returned"))
        }
    }

    /// The tracks named, or else those that the last tool showed.
    async fn chosen(&self, ids: &[u32]) -> Result<Vec<RankedTrack>> {
        let named = self.tracks(&ids.iter().copied().map(TrackId).collect::<Vec<_>>()).await?;
        let named = named.into_iter().map(|track| RankedTrack {
            track,
            score: 1.0,
            reason: String::new(),
            stages: Vec::new(),
        });
        let tracks = if ids.is_empty() { self.effects().tracks.clone() } else { named.collect() };
        Some(tracks)
            .filter(|tracks| !tracks.is_empty())
            .ok_or_else(|| refused("there are no tracks; call recommend first"))
    }

    /// Puts them on screen, and tells the model of the first few.
    fn show(&self, tracks: Vec<RankedTrack>) -> Value {
        let told = json!({ "count": tracks.len(), "first": tracks.iter().take(10).map(|ranked| brief(&ranked.track)).collect::<Vec<_>>() });
        self.effects().tracks = tracks;
        told
    }

    /// Makes a change and keeps its way back. A dry run does neither.
    async fn change(
        &self,
        subject: String,
        make: impl Future<Output = segue_library::Result<Reversal>>,
    ) -> Result<()> {
        if !self.dry_run {
            let undo = self
                .navigator
                .library
                .add_undo(self.navigator.profile, &make.await.map_err(refused)?)
                .await
                .map_err(refused)?;
            let mut effects = self.effects();
            (effects.change, effects.changes) = (Some((subject, undo)), effects.changes + 1);
        }
        Ok(())
    }
}

/// What a model is told of a track: never its path.
pub(crate) fn brief(track: &Track) -> Value {
    json!({ "id": track.id, "title": track.title, "artists": track.artists, "album": track.album, "year": track.year, "liked": track.liked })
}

fn refused(why: impl ToString) -> ToolError {
    ToolError::Refused(why.to_string())
}
