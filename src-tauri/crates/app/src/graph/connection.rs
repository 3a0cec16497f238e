//! Reaches Neo4j: the managed server's life, the password, and this installation's name there.

use std::{fs, sync::Arc, time::Duration};

use segue_graph::neo4j::{Address, Client, Home, Neo4j, Neo4jError, Server};
use segue_ingest::Mirror;
use tokio::{sync::Mutex, time::Instant};

use super::{GraphMode, GraphSettings};
use crate::{Error, Result, Segue, keys::Key};

pub(super) const PASSWORD: Key = Key { account: "neo4j", variable: "SEGUE_NEO4J_PASSWORD" };
/// After a timeout, requests do not each wait for another.
const RESPITE: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(crate) struct Connection {
    server: Mutex<Option<Server>>,
    known: Mutex<Known>,
}

/// Holds until the settings change.
#[derive(Default)]
struct Known {
    settings: GraphSettings,
    mirror: Option<(Address, Arc<Mirror>)>,
    fault: Option<(Neo4jError, Instant)>,
}

impl Segue {
    /// Opens no connection, and starts no server.
    pub(super) async fn mirror(&self) -> Result<Arc<Mirror>, Neo4jError> {
        let (settings, mut known) = (self.settings().graph, self.known().await);
        let is_refused = matches!(known.fault, Some((Neo4jError::Refused, _)));
        let address = match (settings.mode, &known.mirror, &known.fault) {
            (.., Some((fault @ Neo4jError::TimedOut(_), at))) if at.elapsed() < RESPITE => {
                return Err(fault.clone());
            }
            // With no owner, whatever listens on its last port is not ours.
            (GraphMode::Managed, .., fault) => match self.neo4j_home().address() {
                Some(address) if self.neo4j_home().is_owned() => address,
                _ => {
                    let failed =
                        fault.as_ref().filter(|it| matches!(it.0, Neo4jError::CannotStart(_)));
                    return Err(failed.map_or(Neo4jError::NotRunning, |it| it.0.clone()));
                }
            },
            (_, Some((address, _)), _) if !is_refused => address.clone(),
            _ => settings
                .remote(PASSWORD.read().await.1.map(|it| it.expose().into()).unwrap_or_default()),
        };
        match &known.mirror {
            Some((tried, _)) if *tried == address && is_refused => Err(Neo4jError::Refused),
            Some((tried, mirror)) if *tried == address => Ok(mirror.clone()),
            _ => {
                let client = Client::new(&address, Duration::from_secs_f32(settings.timeout_s))?;
                let name =
                    self.installation().map_err(|error| Neo4jError::Failed(error.message))?;
                let neo4j = Neo4j::new(
                    client,
                    self.index().graph().clone(),
                    name,
                    self.models().encoders(),
                );
                let mirror =
                    Arc::new(Mirror::new(self.library().clone(), neo4j, self.cursor_shelf()));
                (known.mirror, known.fault) = (Some((address, mirror.clone())), None);
                Ok(mirror)
            }
        }
    }

    /// Keeps in mind what should not be tried again at once.
    pub(super) async fn note_fault(&self, fault: &Neo4jError) {
        let mut known = self.known().await;
        let is_resting = |(old, at): &(Neo4jError, Instant)| old == fault && at.elapsed() < RESPITE;
        if !known.fault.as_ref().is_some_and(is_resting) {
            known.fault = Some((fault.clone(), Instant::now()));
        }
    }

    pub(super) async fn forget_connection(&self) {
        *self.0.graph.known.lock().await = Known::default();
    }

    /// In managed mode, returns when the server answers, having started it unless another process has.
    pub(super) async fn raise_server(&self) -> Result<(), Neo4jError> {
        let (settings, home) = (self.settings().graph, self.neo4j_home());
        let mut owned = self.0.graph.server.lock().await;
        if settings.mode != GraphMode::Managed || owned.as_ref().is_some_and(Server::is_running) {
            return Ok(());
        }
        *owned = None;
        let raised = async {
            loop {
                *owned = home.claim(&settings.distribution(), settings.heap_mb).await?;
                let is_coming =
                    || owned.as_ref().map_or_else(|| home.is_owned(), Server::is_running);
                match home.ready(is_coming).await {
                    // Its owner has left, so it is ours to start.
                    Err(_) if owned.is_none() && !home.is_owned() => {}
                    outcome => return outcome,
                }
            }
        };
        let raised = raised.await;
        if let Err(fault) = &raised {
            if let Some(server) = owned.take() {
                server.stop().await;
            }
            self.note_fault(fault).await;
        }
        raised
    }

    /// Stops the managed server, if this process owns it.
    pub(crate) async fn lower_server(&self) {
        if let Some(server) = self.0.graph.server.lock().await.take() {
            server.stop().await;
        }
    }

    pub(super) fn neo4j_home(&self) -> Home {
        Home(self.data_dir().join("neo4j"))
    }

    /// Where the last cursor is remembered, for a status while the server is away.
    pub(super) fn cursor_shelf(&self) -> String {
        let GraphSettings { mode, uri, database, .. } = self.settings().graph;
        if mode == GraphMode::Managed {
            "graph.cursor".into()
        } else {
            format!("graph.cursor {uri} {database}")
        }
    }

    async fn known(&self) -> tokio::sync::MutexGuard<'_, Known> {
        let (settings, mut known) = (self.settings().graph, self.0.graph.known.lock().await);
        if known.settings != settings {
            *known = Known { settings, ..Known::default() };
        }
        known
    }

    /// A copy of the data folder, or a restored backup, must not take the original's nodes on a
    /// shared server for its own. So the name depends on the machine and the folder too.
    fn installation(&self) -> Result<u64> {
        if self.settings().graph.mode == GraphMode::Managed {
            return Ok(0);
        }
        let file = self.data_dir().join("installation");
        let read = || {
            if !file.exists() {
                let made = tempfile::NamedTempFile::new_in(self.data_dir())?;
                fs::write(&made, rand::random::<u64>().to_string())?;
                // Another process may have been first.
                made.persist_noclobber(&file).ok();
            }
            Ok((fs::read_to_string(&file)?, dunce::canonicalize(self.data_dir())?))
        };
        let (drawn, folder) = read().map_err(Error::at(&file))?;
        let name =
            format!("{drawn} {} {}", machine_uid::get().unwrap_or_default(), folder.display());
        Ok(xxhash_rust::xxh3::xxh3_64(name.as_bytes()))
    }
}
