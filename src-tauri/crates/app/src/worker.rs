//! Background work. Every long-lived process follows changes; one, elected, does the chores.

use std::time::Duration;

use segue_domain::{Job, JobKind};

use crate::{Result, Segue};

/// How soon another process takes over from a worker that has gone.
const ELECTION: Duration = Duration::from_secs(3);

impl Segue {
    /// Starts events and background work, which last until [`Self::close`].
    pub async fn start(&self) -> Result<()> {
        self.start_after(Duration::ZERO).await
    }

    /// Events start at once. Scanning and warming up leave the processor alone until `quiet` has passed.
    pub async fn start_after(&self, quiet: Duration) -> Result<()> {
        self.0.unkept.allow();
        self.stay_open();
        let seen = self.library().last_change().await?;
        let (relay, worker) = (self.clone(), self.clone());
        self.spawn(async move { relay.relay_changes(seen).await });
        self.spawn(async move {
            tokio::time::sleep(quiet).await;
            worker.in_background("warming up", |segue| async move { segue.warm_up().await });
            worker.stand_for_election().await;
        });
        let (dj, listening) = (self.clone(), self.listening());
        self.spawn(async move { dj.keep_playing(listening).await });
        Ok(())
    }

    /// Those in progress in any process, and the last of each kind.
    pub async fn jobs(&self) -> Result<Vec<Job>> {
        Ok(self.library().jobs().await?)
    }

    pub async fn pause_jobs(&self, kind: JobKind, paused: bool) -> Result<()> {
        Ok(self.library().pause_jobs(kind, paused).await?)
    }

    /// Runs `work` until it ends or Segue closes.
    pub(crate) fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) {
        tokio::spawn(self.0.closing.clone().run_until_cancelled_owned(work));
    }

    /// [`Self::spawn`] for work whose failure can only be logged.
    pub(crate) fn in_background<T, Work>(&self, what: &'static str, work: impl FnOnce(Self) -> Work)
    where
        Work: Future<Output = Result<T>> + Send + 'static,
    {
        let work = work(self.clone());
        self.spawn(async move {
            if let Err(error) = work.await {
                tracing::warn!(error = error.for_log(), "{what} failed");
            }
        });
    }

    async fn stand_for_election(self) {
        let _elected = loop {
            match self.library().try_elect().await {
                Ok(Some(elected)) => break elected,
                Ok(None) => {}
                Err(error) => tracing::warn!(%error, "cannot become the background worker"),
            }
            tokio::time::sleep(ELECTION).await;
        };
        tracing::info!("this process runs the background work");
        self.in_background("resuming staging", |segue| async move { segue.resume_staging().await });
        self.chores().await;
    }

    /// Each chore waits for its own cue, logs its own failures, and never ends.
    async fn chores(&self) {
        tokio::join!(
            Box::pin(self.watch_folders()),
            Box::pin(self.keep_analysing()),
            Box::pin(self.keep_graph()),
            Box::pin(self.keep_memory()),
            Box::pin(self.keep_backing_up())
        );
    }
}

/// Does blocking work on a thread that nothing waits for. The runtime waits for its own blocking threads
/// before the process can end, and a long file or a hung share would hold it.
pub(crate) async fn aside<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T> {
    let (send, result) = tokio::sync::oneshot::channel();
    std::thread::spawn(move || send.send(work()).is_ok());
    result.await.map_err(|_| crate::Error::new(crate::ErrorCode::Internal, "a thread crashed"))
}
