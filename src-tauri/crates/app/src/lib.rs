//! `Segue`, the one facade that every front end calls. Holds wiring, never domain logic.
//!
//! Each feature adds its methods in a file of its own.

mod backup;
mod browse;
mod collections;
mod desktop;
mod edits;
mod error;
mod events;
mod logging;
mod naming;
mod profiles;
mod rating;
mod settings;
mod worker;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use segue_domain::ProfileId;
use segue_library::Library;
use tokio::sync::{broadcast, watch};
use tokio_util::sync::CancellationToken;

pub use desktop::DesktopSettings;
pub use error::{Error, ErrorCode, Result};
pub use events::Event;
pub use logging::start_logging;
pub use rating::Rating;
pub use segue_library as library;
pub use settings::*;

/// One process's handle on a data folder. Clones share everything.
#[derive(Clone)]
pub struct Segue(Arc<Core>);

struct Core {
    library: Library,
    profile: watch::Sender<ProfileId>,
    settings: watch::Sender<Settings>,
    events: broadcast::Sender<Event>,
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
        let library =
            Library::open(&std::path::absolute(data_dir).map_err(Error::at(data_dir))?).await?;
        let profile = match profile {
            Some(name) => library.profile_named(name).await?,
            None => segue_library::DEFAULT_PROFILE,
        };
        let settings = settings::load(&library).await?;
        Ok(Self(Arc::new(Core {
            library,
            profile: watch::Sender::new(profile),
            settings: watch::Sender::new(settings),
            events: broadcast::Sender::new(events::BACKLOG),
            closing: CancellationToken::new(),
        })))
    }

    pub fn data_dir(&self) -> &Path {
        self.library().dir()
    }

    /// Stops background work, which the next run resumes, and closes the database.
    pub async fn close(&self) {
        self.0.closing.cancel();
        self.library().close().await;
    }

    /// Whose likes, history and conversations are in use.
    pub fn profile(&self) -> ProfileId {
        *self.0.profile.borrow()
    }

    fn library(&self) -> &Library {
        &self.0.library
    }
}
