//! Long work as rows that every process can see, and the election of a background worker.

use std::fs::File;

use segue_domain::{Job, JobId, JobKind, JobState};

use crate::{
    Library, Result,
    store::{
        columns::{from_word, word},
        locks::{self, Holder},
    },
};

/// The right to run some of the data folder's background work, until it is dropped or its process dies.
#[derive(Debug)]
pub struct Elected {
    _lock: File,
}

/// A running job. If it is dropped unfinished, or its process is killed, the job shows as waiting.
#[derive(Debug)]
pub struct JobLease {
    library: Library,
    id: JobId,
    kind: JobKind,
    _holder: Holder,
}

#[derive(sqlx::FromRow)]
struct Row {
    id: u32,
    kind: String,
    state: String,
    holder: String,
    done: u32,
    total: Option<u32>,
    seconds_left: Option<u32>,
    cause: Option<String>,
    paused: bool,
}

impl Library {
    /// `None` while another process is the worker.
    pub async fn try_elect(&self) -> Result<Option<Elected>> {
        Ok(locks::try_take(self.dir(), "worker")?.map(|_lock| Elected { _lock }))
    }

    /// For work that one process may do at a time. `None` while it is being done.
    pub fn try_alone(&self, kind: JobKind) -> Result<Option<Elected>> {
        Ok(locks::try_take(self.dir(), &word(kind))?.map(|_lock| Elected { _lock }))
    }

    /// It takes the place of earlier jobs of its kind that are over or abandoned.
    pub async fn start_job(&self, kind: JobKind) -> Result<JobLease> {
        let holder = Holder::new(self.dir())?;
        let mut writing = self.write().await?;
        let holders = sqlx::query_scalar("SELECT holder FROM jobs WHERE kind = ?").bind(word(kind));
        let mut gone: Vec<String> = holders.fetch_all(writing.db()).await?;
        gone.retain(|name| !Holder::is_alive(self.dir(), name));
        writing
            .for_all("DELETE FROM jobs WHERE holder IN (SELECT value FROM json_each(?1))", &gone)
            .await?;
        let start = sqlx::query_scalar(
            "INSERT INTO jobs (kind, state, holder) VALUES (?, 'running', ?) RETURNING id",
        );
        let id = start.bind(word(kind)).bind(&holder.name).fetch_one(writing.db()).await?;
        writing.commit().await?;
        Ok(JobLease { library: self.clone(), id: JobId(id), kind, _holder: holder })
    }

    /// Those in progress, and the last of each kind; oldest first.
    pub async fn jobs(&self) -> Result<Vec<Job>> {
        let rows = sqlx::query_as("SELECT *, kind IN paused_jobs AS paused FROM jobs ORDER BY id");
        let rows: Vec<Row> = rows.fetch_all(&self.readers).await?;
        let jobs = rows.into_iter().map(|row| {
            let state = match from_word(row.state)? {
                over @ (JobState::Done | JobState::Failed) => over,
                _ if row.paused => JobState::Paused,
                state if Holder::is_alive(self.dir(), &row.holder) => state,
                _ => JobState::Waiting,
            };
            Ok(Job {
                id: JobId(row.id),
                kind: from_word(row.kind)?,
                state,
                done: row.done,
                total: row.total,
                seconds_left: row.seconds_left.filter(|_| state == JobState::Running),
                cause: row.cause,
            })
        });
        jobs.collect()
    }

    /// Asks every job of a kind, in any process and after a restart too, to wait or to go on.
    pub async fn pause_jobs(&self, kind: JobKind, paused: bool) -> Result<()> {
        let change = match paused {
            true => "INSERT OR IGNORE INTO paused_jobs (kind) VALUES (?)",
            false => "DELETE FROM paused_jobs WHERE kind = ?",
        };
        let mut writing = self.write().await?;
        sqlx::query(change).bind(word(kind)).execute(writing.db()).await?;
        writing.commit().await
    }

    pub async fn paused(&self, kind: JobKind) -> Result<bool> {
        let paused = sqlx::query_scalar("SELECT ? IN paused_jobs").bind(word(kind));
        Ok(paused.fetch_one(&self.readers).await?)
    }
}

impl JobLease {
    pub fn id(&self) -> JobId {
        self.id
    }

    /// Returns [`JobState::Paused`] when the job should wait, else [`JobState::Running`].
    pub async fn progress(
        &self,
        done: u32,
        total: Option<u32>,
        seconds_left: Option<u32>,
    ) -> Result<JobState> {
        let mut writing = self.library.write().await?;
        let update = sqlx::query(
            "UPDATE jobs SET state = 'running', cause = NULL, done = ?, total = ?, seconds_left = ?
             WHERE id = ?",
        );
        update
            .bind(done)
            .bind(total)
            .bind(seconds_left)
            .bind(self.id.0)
            .execute(writing.db())
            .await?;
        writing.commit().await?;
        Ok(if self.library.paused(self.kind).await? { JobState::Paused } else { JobState::Running })
    }

    /// Says what the job cannot go on without.
    pub async fn wait(&self, cause: &str) -> Result<()> {
        self.enter(JobState::Waiting, Some(cause)).await
    }

    pub async fn finish(self) -> Result<()> {
        self.enter(JobState::Done, None).await
    }

    pub async fn fail(self, cause: &str) -> Result<()> {
        self.enter(JobState::Failed, Some(cause)).await
    }

    async fn enter(&self, state: JobState, cause: Option<&str>) -> Result<()> {
        let mut writing = self.library.write().await?;
        let update = sqlx::query("UPDATE jobs SET state = ?, cause = ? WHERE id = ?");
        update.bind(word(state)).bind(cause).bind(self.id.0).execute(writing.db()).await?;
        writing.commit().await
    }
}
