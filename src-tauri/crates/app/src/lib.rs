//! `Segue`, the one facade that every front end calls. Holds wiring, never domain logic.
//!
//! Each feature adds its methods in a file of its own.

mod analysis;
mod api;
mod artist_facts;
mod ask;
mod backup;
mod browse;
mod chat;
mod collections;
mod commands;
mod conversations;
mod data_folder;
mod desktop;
mod edits;
mod error;
mod events;
mod exchange;
mod export;
mod folders;
mod graph;
mod import;
mod journeys;
mod keys;
mod logging;
mod memory;
mod naming;
mod online;
mod playback;
mod preferences;
mod profiles;
mod radio;
mod rating;
mod settings;
mod setup;
mod staging;
mod turns;
mod undo;
mod worker;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use segue_agent::{Agent, Reader};
use segue_analysis::Models;
use segue_domain::ProfileId;
use segue_graph::Embedded;
use segue_ingest::{Index, Staging};
use segue_language::Vocabulary;
use segue_library::Library;
use tokio::sync::{broadcast, watch};
use tokio_util::sync::CancellationToken;

pub use analysis::{AnalysisSettings, EncoderChoice, Hearing};
pub use api::{ApiSettings, Serving};
pub use ask::Asking;
pub use backup::{BackedUp, BackupReason, KeptBackup, Restored, kept_backups};
pub use chat::{ChatStatus, ChatTest};
pub use collections::Saved;
pub use commands::{CommandReport, StoredChange};
pub use desktop::DesktopSettings;
pub use error::{Error, ErrorCode, Result};
pub use events::Event;
pub use export::ExportKind;
pub use folders::Folder;
pub use graph::{GraphLogin, GraphMode, GraphSettings, GraphState, GraphStatus, set_up_neo4j};
pub use import::ImportReport;
pub use keys::KeySource;
pub use logging::start_logging;
pub use memory::{Exchanged, KeptMessage, Losses, MOST_MEMORIES, MemorySettings, Recollection};
pub use online::{DiscoveryPage, KeyedSource, OnlineSettings};
pub use playback::{
    EntryId, Levelling, Order, OutputDevice, PlayState, PlaybackSettings, PlayerStatus, Playing,
    QueueEntry, Repeat, SleepTimer, Start,
};
pub use radio::RadioStatus;
pub use segue_agent::{Centre, MOST_TRACKS, Neighbour, Neighbourhood, Spot, ToolUse};
pub use segue_analysis::{Ran, forbid_telemetry};
pub use segue_domain::Rating;
pub use segue_ingest::{
    AnalysisReport, ScanReport,
    exchange::{HistoryImport, PlaylistImport},
    permissions::make_new_files_private,
};
pub use segue_library as library;
pub use segue_library::Thread;
pub use segue_llm::{Access, Tool, ToolError, ToolSpec, Toolbox};
pub use segue_memory as memories;
pub use segue_online::web_address;
pub use settings::*;
pub use setup::{Check, Extras, SetupProgress, SetupStep, check_unopened, set_up};
pub use staging::provenances;
pub use undo::{ActId, Undo};

/// One process's handle on a data folder. Clones share everything.
#[derive(Clone)]
pub struct Segue(Arc<Core>);

struct Core {
    library: Library,
    profile: watch::Sender<ProfileId>,
    settings: watch::Sender<Settings>,
    events: broadcast::Sender<Event>,
    serving: watch::Sender<Serving>,
    playback: playback::Playback,
    radio: radio::Radio,
    undo: undo::UndoHistory,
    latest_turn: turns::LatestTurn,
    chat: chat::Connection,
    online: online::Connections,
    graph: graph::Connection,
    memory: segue_memory::Memory,
    unkept: conversations::Unkept,
    models: Models,
    joint: tokio::sync::Mutex<Option<segue_analysis::JointText>>,
    index: Index,
    agent: Agent,
    closing: CancellationToken,
}

/// Where the library lives unless `SEGUE_DATA_DIR` or a flag says otherwise.
pub fn default_data_dir() -> Result<PathBuf> {
    let chosen = std::env::var_os("SEGUE_DATA_DIR").filter(|dir| !dir.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(dirs::data_local_dir()?.join("segue"))).ok_or_else(
        || Error::invalid("this account has no home folder; set SEGUE_DATA_DIR to a folder"),
    )
}

impl Segue {
    /// Opens the data folder, making it if need be. Nothing runs in the background yet.
    /// A `profile` that does not exist is made.
    pub async fn open(data_dir: &Path, profile: Option<&str>) -> Result<Self> {
        let (library, memory) = backup::open_databases(data_dir).await?;
        let profile = match profile {
            Some(name) => library.profile_named(name).await?,
            None => segue_library::DEFAULT_PROFILE,
        };
        let settings = watch::Sender::new(settings::load(&library).await?);
        let events = broadcast::Sender::new(events::BACKLOG);
        let models = Models::locate();
        let staging = Staging { library: library.clone(), models: models.clone() };
        let (playback, reports) =
            playback::Playback::new(staging, settings.subscribe(), events.clone());
        let (index, agent) = wire(&library, &models);
        let segue = Self(Arc::new(Core {
            memory,
            unkept: Default::default(),
            library,
            profile: watch::Sender::new(profile),
            settings,
            events,
            serving: watch::Sender::default(),
            playback,
            radio: radio::Radio::default(),
            undo: undo::UndoHistory::default(),
            latest_turn: turns::LatestTurn::default(),
            chat: chat::Connection::default(),
            online: online::Connections::default(),
            graph: graph::Connection::default(),
            models,
            joint: Default::default(),
            index,
            agent,
            closing: CancellationToken::new(),
        }));
        segue.attend_to_player(reports);
        Ok(segue)
    }

    pub fn data_dir(&self) -> &Path {
        self.library().dir()
    }

    /// Stops background work, which the next run resumes, and closes the database.
    pub async fn close(&self) {
        self.close_playback().await;
        self.0.closing.cancel();
        self.lower_server().await;
        self.0.memory.close().await;
        self.library().close().await;
    }

    /// Whose likes, history and conversations are in use.
    pub fn profile(&self) -> ProfileId {
        *self.0.profile.borrow()
    }

    fn library(&self) -> &Library {
        &self.0.library
    }

    fn index(&self) -> &Index {
        &self.0.index
    }

    fn agent(&self) -> &Agent {
        &self.0.agent
    }
}

/// The graph and the reader follow the library through the index. Nothing is loaded yet.
fn wire(library: &Library, models: &Models) -> (Index, Agent) {
    let (vocabulary, encoders, reader) =
        (Vocabulary::builtin(), models.encoders(), Reader::new(models));
    let concepts = Arc::new(vocabulary.meanings());
    let graph = Arc::new(Embedded::new(concepts.clone(), Arc::new(vocabulary)));
    let agent = Agent::new(library.clone(), concepts, encoders.tag_names.clone(), reader.clone());
    (
        Index::new(
            library.clone(),
            encoders,
            graph,
            Box::new(move |tracks, gone| reader.follow(tracks, gone)),
        ),
        agent,
    )
}
