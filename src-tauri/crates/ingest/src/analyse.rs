//! Listens to every track that awaits it. Any number of processes may do so at once.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use futures::{StreamExt, stream};
use segue_analysis::{
    Ear, Fingerprint, Heard, Measures, ModelError, Models, Processor, TextEncoder,
};
use segue_domain::{EncoderId, JobKind, JobState, TrackId};
use segue_library::{Analysed, JobLease, Library, Playable, Print};
use segue_media::audio::AudioError;
use serde::Serialize;

use crate::{Skipped, disk};

/// Tracks that one thread hears between two writes, and so the most that a kill can cost it.
const ROUND: usize = 8;
const LYRICS_AT_ONCE: u32 = 32;
const WHILE_WAITING: Duration = Duration::from_millis(300);
/// A long file on a slow share may have to be read to its end.
const PATIENCE: Duration = Duration::from_secs(300);
/// The code of a failure that is not the file's own, and is tried again by every run.
const UNREACHABLE: &str = "unreachable";
const NEEDS_FFMPEG: &str = "needs_ffmpeg";

#[derive(Debug, Default, Clone, PartialEq, Serialize)]
pub struct AnalysisReport {
    pub analysed: u32,
    pub failed: Vec<Skipped>,
}

#[derive(Debug, thiserror::Error)]
pub enum AnalysisError {
    #[error(transparent)]
    Model(#[from] ModelError),
    #[error(transparent)]
    Library(#[from] segue_library::Error),
    #[error(transparent)]
    Crashed(#[from] tokio::task::JoinError),
}

type Result<T, E = AnalysisError> = std::result::Result<T, E>;

pub struct Analysis {
    pub library: Library,
    pub models: Models,
    pub text: TextEncoder,
    pub threads: usize,
}

impl Analysis {
    /// Returns when no track awaits analysis, whichever process did the work.
    pub async fn run(&self) -> Result<AnalysisReport> {
        let encoder = self.models.encoders().acoustic;
        self.library.retry_analysis(Some(UNREACHABLE)).await?;
        if segue_media::audio::ffmpeg().is_some() {
            self.library.retry_analysis(Some(NEEDS_FFMPEG)).await?;
        }
        let mut report = AnalysisReport::default();
        if self.library.unanalysed(&encoder).await? > 0 {
            let job = self.library.start_job(JobKind::Analyse).await?;
            if let Err(error) = self.listen(&encoder, &job, &mut report).await {
                // On a full disk the failure cannot be written down either.
                job.fail(&error.to_string()).await.ok();
                return Err(error);
            }
            job.finish().await?;
        }
        self.read_lyrics().await?;
        report.failed.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(report)
    }

    async fn listen(
        &self,
        encoder: &EncoderId,
        job: &JobLease,
        report: &mut AnalysisReport,
    ) -> Result<()> {
        let (models, threads) = (self.models.clone(), self.threads);
        let open = move || Ear::new(&models, &models.musicnn()?, Processor::Cpu, threads);
        let ear = Arc::new(tokio::task::spawn_blocking(open).await??);
        let mut claims = self.library.claims(encoder.clone()).await?;
        let mut tally = Tally::new(self.library.unanalysed(encoder).await?);
        loop {
            if job.progress(tally.done, Some(tally.total), tally.seconds_left()).await?
                == JobState::Paused
            {
                tokio::time::sleep(WHILE_WAITING).await;
                tally.started += WHILE_WAITING;
                continue;
            }
            let round = claims.next((ROUND * threads) as u32).await?;
            if round.is_empty() || tally.is_stale() {
                tally.recount(self.library.unanalysed(encoder).await?);
            }
            match round.len() {
                0 if tally.done == tally.total => return Ok(()),
                0 => tokio::time::sleep(WHILE_WAITING).await,
                count => {
                    self.hear_round(&ear, encoder, round, report).await?;
                    tally.done += count as u32;
                }
            }
        }
    }

    async fn hear_round(
        &self,
        ear: &Arc<Ear>,
        encoder: &EncoderId,
        round: Vec<Playable>,
        report: &mut AnalysisReport,
    ) -> Result<()> {
        let hearings: Vec<_> =
            round.into_iter().map(|playable| hear(ear.clone(), playable)).collect();
        let mut hearings = stream::iter(hearings).buffer_unordered(self.threads);
        let mut results = Vec::new();
        while let Some((Playable { track, path, .. }, outcome)) = hearings.next().await {
            match outcome? {
                Ok(heard) => results.push(analysed(track, heard)),
                Err(error) => {
                    let reason = error.to_string();
                    self.library.fail_analysis(encoder, track, code(&error), &reason).await?;
                    report.failed.push(Skipped { path, reason });
                }
            }
        }
        report.analysed += results.len() as u32;
        Ok(self.library.store_analysis(encoder, results, is_same_recording).await?)
    }

    async fn read_lyrics(&self) -> Result<()> {
        let (encoder, mut after) = (self.models.encoders().text, None);
        loop {
            let lyrics = self.library.lyrics_to_embed(&encoder, after, LYRICS_AT_ONCE).await?;
            let Some(&(last, _)) = lyrics.last() else { return Ok(()) };
            after = Some(last);
            let text = self.text.clone();
            let read = move || -> Result<Vec<_>> {
                lyrics.iter().map(|(track, words)| Ok((*track, text.embed(words)?))).collect()
            };
            let vectors = tokio::task::spawn_blocking(read).await??;
            self.library.store_lyrics_vectors(&encoder, &vectors).await?;
        }
    }
}

async fn hear(ear: Arc<Ear>, playable: Playable) -> (Playable, Result<Result<Heard, AudioError>>) {
    let (path, span) = (playable.path.clone(), playable.span);
    let work = move |_: &disk::Pulse| {
        give_way();
        Ok(ear.hear(&[(&path, span)])?.remove(0))
    };
    let outcome = disk::attend(&playable.path, PATIENCE, work).await;
    (playable, outcome.unwrap_or_else(|stalled| Ok(Err(std::io::Error::other(stalled).into()))))
}

/// Lowers this thread's priority, so that the player and the window never wait for analysis.
fn give_way() {
    #[cfg(target_os = "linux")]
    // SAFETY: a system call with no pointers. On Linux, 0 names the calling thread alone.
    unsafe {
        libc::setpriority(libc::PRIO_PROCESS, 0, 10);
    }
    #[cfg(target_os = "macos")]
    // SAFETY: a system call with no pointers, about the calling thread.
    unsafe {
        libc::pthread_set_qos_class_self_np(libc::qos_class_t::QOS_CLASS_UTILITY, 0);
    }
}

fn analysed(track: TrackId, Heard { embedding, measures }: Heard) -> Analysed {
    Analysed {
        track,
        embedding,
        print: measures.as_ref().and_then(print_of),
        descriptors: measures.as_ref().map(|measures| measures.descriptors).unwrap_or_default(),
        duration_s: measures.map(|measures| measures.duration_s),
    }
}

pub(crate) fn print_of(measures: &Measures) -> Option<Print> {
    measures
        .fingerprint
        .as_ref()
        .map(|print| Print { bytes: print.as_bytes().into(), keys: print.keys() })
}

pub(crate) fn is_same_recording(a: &[u8], b: &[u8]) -> bool {
    Fingerprint::from_bytes(a.into()).is_same_recording(&Fingerprint::from_bytes(b.into()))
}

fn code(error: &AudioError) -> &'static str {
    match error {
        AudioError::Io(_) => UNREACHABLE,
        AudioError::NeedsFfmpeg(_) => NEEDS_FFMPEG,
        AudioError::Undecodable(_) => "undecodable",
    }
}

/// Progress over the whole library, though a scan adds to it and other processes take their share.
struct Tally {
    done: u32,
    total: u32,
    started: Instant,
    counted: Instant,
}

impl Tally {
    /// Counting scans the catalogue.
    const COUNT_EVERY: Duration = Duration::from_secs(5);

    fn new(total: u32) -> Self {
        Self { done: 0, total, started: Instant::now(), counted: Instant::now() }
    }

    fn is_stale(&self) -> bool {
        self.done >= self.total || self.counted.elapsed() > Self::COUNT_EVERY
    }

    fn recount(&mut self, left: u32) {
        self.done = self.done.max(self.total.saturating_sub(left));
        (self.total, self.counted) = (self.done + left, Instant::now());
    }

    fn seconds_left(&self) -> Option<u32> {
        let to_come = f64::from(self.total.saturating_sub(self.done)) / f64::from(self.done);
        (self.done > 0).then(|| (self.started.elapsed().as_secs_f64() * to_come).ceil() as u32)
    }
}
