//! The graph that serves a request, and the work that keeps Neo4j fit to be it.

mod connection;
mod exploring;
mod health;
mod settings;

use std::{sync::Arc, time::Duration};

use segue_domain::{JobKind, JobState};
use segue_graph::{
    Fallback, Graph, Lapse,
    neo4j::{Distribution, Neo4j, Neo4jError},
};
use segue_ingest::{Mirror, MirrorError};
use segue_library::Elected;
use tokio::time::{sleep, timeout};

pub(crate) use self::connection::Connection;
pub use self::{
    health::{GraphLogin, GraphState, GraphStatus},
    settings::{GraphMode, GraphSettings},
};
use crate::{Error, ErrorCode, Result, Segue};

const LOOK_EVERY: Duration = Duration::from_secs(2);
const AFTER_A_FAILED_START: Duration = Duration::from_secs(30);
/// So few changed tracks are written while a request waits, and with no progress shown.
const FEW: usize = 200;
const A_MOMENT: Duration = Duration::from_secs(2);
/// What a command with no worker behind it spends on catching up. The next one goes on from there.
const A_WHILE: Duration = Duration::from_secs(30);

/// Fetches Neo4j for `managed` mode, unless it is there. Returns its folder.
pub async fn set_up_neo4j() -> Result<String> {
    let distribution = Distribution::fetched();
    if !distribution.is_present() {
        distribution.fetch().await?;
    }
    distribution.check().await?;
    Ok(distribution.0.display().to_string())
}

impl Segue {
    /// Returns when Neo4j has caught up.
    pub async fn sync_graph(&self) -> Result<GraphStatus> {
        if self.uses_neo4j() {
            self.raise_server().await?;
            self.catch_up(&*self.mirror().await?).await?;
        }
        self.graph_status().await
    }

    /// Analyses what has not been heard, compares every song, and makes missing indexes.
    pub async fn repair_graph(&self) -> Result<GraphStatus> {
        self.analyse().await?;
        self.redo(async |neo4j| neo4j.set_cursor(None).await).await?;
        self.sync_graph().await
    }

    /// Removes this installation's nodes, and writes them again from the record.
    pub async fn rebuild_graph(&self) -> Result<GraphStatus> {
        self.redo(async |neo4j| neo4j.erase().await).await?;
        self.sync_graph().await
    }

    /// Removes this installation's nodes, and goes back to the embedded graph.
    pub async fn leave_graph(&self) -> Result<GraphStatus> {
        let _alone = self.redo(async |neo4j| neo4j.erase().await).await?;
        self.reset_setting("graph.mode").await?;
        self.graph_status().await
    }

    /// For a brief process: starts a managed server if none runs, and catches up for a while. A
    /// failure is left for the answer's notice.
    pub async fn wake_graph(&self) {
        if self.uses_neo4j()
            && self.raise_server().await.is_ok()
            && let Ok(mirror) = self.mirror().await
            && self.library().try_alone(JobKind::Graph).is_ok_and(|free| free.is_some())
        {
            timeout(A_WHILE, self.catch_up(&mirror)).await.ok();
        }
    }

    /// A blank one forgets it.
    pub async fn set_graph_password(&self, password: &str) -> Result<()> {
        connection::PASSWORD.keep(password).await?;
        self.forget_connection().await;
        Ok(())
    }

    /// Neo4j if it is chosen, up and in step; else the embedded graph, which then says why.
    pub(crate) async fn graph(&self) -> Arc<dyn Graph> {
        let embedded = self.index().graph().clone();
        if !self.uses_neo4j() {
            return embedded;
        }
        let neo4j = match self.in_step().await {
            Ok(Some(neo4j)) => Ok(neo4j),
            Ok(None) => Err(Lapse::Behind),
            Err(fault) if self.is_starting(&fault) => Err(Lapse::Starting),
            Err(fault) => Err(Lapse::Down(fault.to_string())),
        };
        Arc::new(Fallback::new(neo4j, embedded))
    }

    /// Owns the managed server and keeps Neo4j in step, for as long as it is polled.
    pub(crate) async fn keep_graph(&self) {
        let mut settings = self.0.settings.subscribe();
        loop {
            let chosen = self.settings().graph;
            tokio::select! {
                () = self.follow_record() => {}
                _ = settings.wait_for(|settings| settings.graph != chosen) => {}
            }
            self.lower_server().await;
        }
    }

    async fn follow_record(&self) {
        self.clear_job().await.ok();
        let mut last = None;
        while self.uses_neo4j() {
            let pause = match self.raise_server().await {
                Err(_) => AFTER_A_FAILED_START,
                Ok(()) => LOOK_EVERY,
            };
            let fault = async { self.catch_up(&*self.mirror().await?).await }.await.err();
            if let Some(error) = fault.as_ref().filter(|_| fault != last) {
                tracing::warn!(%error, "Neo4j is not being kept in step");
            }
            last = fault;
            // Jars that arrive end the wait.
            let had_jars = self.settings().graph.distribution().is_present();
            sleep(if had_jars { pause } else { LOOK_EVERY }).await;
        }
        std::future::pending().await
    }

    async fn in_step(&self) -> Result<Option<Neo4j>, MirrorError> {
        let mirror = self.mirror().await?;
        let mut backlog = self.noting(mirror.backlog()).await?;
        if !backlog.is_within(0) && backlog.is_within(FEW) {
            timeout(A_MOMENT, self.catch_up(&mirror)).await.ok();
            backlog = self.noting(mirror.backlog()).await?;
        }
        Ok(backlog.is_within(0).then(|| mirror.neo4j.clone()))
    }

    async fn catch_up(&self, mirror: &Mirror) -> Result<()> {
        let _alone = self.alone().await?;
        // The choice may have been taken back while this waited its turn.
        self.reload_settings().await?;
        if !self.uses_neo4j() {
            return Ok(());
        }
        let job = match self.noting(mirror.backlog()).await?.is_within(FEW) {
            true => None,
            false => Some(self.library().start_job(JobKind::Graph).await?),
        };
        let outcome = self.noting(mirror.catch_up(self.index(), job.as_ref())).await;
        if let Some(job) = job {
            job.finish().await?;
        }
        Ok(outcome?)
    }

    /// Undoes some of what was synced. No sync runs while the result is held.
    async fn redo(
        &self,
        undo: impl AsyncFnOnce(&Neo4j) -> Result<(), Neo4jError>,
    ) -> Result<Elected> {
        let alone = self.alone().await?;
        if self.uses_neo4j() {
            self.raise_server().await?;
            undo(&self.mirror().await?.neo4j).await?;
            self.library().set_state(&self.cursor_shelf(), &()).await?;
        }
        Ok(alone)
    }

    async fn alone(&self) -> Result<Elected> {
        loop {
            match self.library().try_alone(JobKind::Graph)? {
                Some(alone) => return Ok(alone),
                None => sleep(Duration::from_millis(50)).await,
            }
        }
    }

    /// Ends the row of a sync that was cut short, which might otherwise wait for ever.
    async fn clear_job(&self) -> Result<()> {
        let jobs = self.jobs().await?;
        if jobs.iter().any(|job| job.kind == JobKind::Graph && job.state == JobState::Waiting) {
            self.library().start_job(JobKind::Graph).await?.finish().await?;
        }
        Ok(())
    }

    async fn noting<T>(
        &self,
        work: impl Future<Output = Result<T, MirrorError>>,
    ) -> Result<T, MirrorError> {
        let outcome = work.await;
        if let Err(MirrorError::Neo4j(fault)) = &outcome {
            self.note_fault(fault).await;
        }
        outcome
    }

    fn uses_neo4j(&self) -> bool {
        self.settings().graph.mode != GraphMode::Embedded
    }

    fn is_starting(&self, fault: &MirrorError) -> bool {
        let is_absent = matches!(
            fault,
            MirrorError::Neo4j(Neo4jError::NotRunning | Neo4jError::Unreachable { .. })
        );
        is_absent
            && self.settings().graph.mode == GraphMode::Managed
            && self.neo4j_home().is_owned()
    }
}

impl From<Neo4jError> for Error {
    fn from(error: Neo4jError) -> Self {
        Self::new(ErrorCode::GraphFailed, error)
    }
}

impl From<MirrorError> for Error {
    fn from(error: MirrorError) -> Self {
        match error {
            MirrorError::Library(cause) => cause.into(),
            MirrorError::Neo4j(cause) => cause.into(),
        }
    }
}
