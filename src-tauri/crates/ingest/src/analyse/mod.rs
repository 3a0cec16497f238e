//! Listens to every track that awaits it. Any number of processes may do so at once.

mod languages;
mod tally;

use std::{sync::Arc, time::Duration};

use futures::{StreamExt, stream};
use segue_analysis::{
    Ear, Encoder, Fingerprint, Heard, Measures, ModelError, Models, Processor, Ran, TextEncoder,
};
use segue_domain::{EncoderId, JobKind, JobState, TrackId};
use segue_library::{Analysed, JobLease, Library, Playable, Print};
use segue_media::audio::AudioError;
use serde::Serialize;

use self::tally::Tally;
use crate::{Skipped, disk};

/// Tracks that one thread hears between two writes, and so the most that a kill can cost it.
const ROUND: usize = 8;
const LYRICS_AT_ONCE: u32 = 32;
const WHILE_WAITING: Duration = Duration::from_millis(300);
/// A long file on a slow share may have to be read to its end.
const PATIENCE: Duration = Duration::from_secs(300);
/// The code of a failure that is not the file's own, and is tried again by every run.
const UNREACHABLE: &str = "unreachable";
const WHILE_HELD: Duration = Duration::from_secs(3);
const NEEDS_FFMPEG: &str = "needs_ffmpeg";
/// The stored state that holds the last [`Ran`].
pub const LAST_RAN: &str = "analysis.ran";

#[derive(Debug, Default, Clone, PartialEq, Serialize)]
pub struct AnalysisReport {
    pub analysed: u32,
    pub failed: Vec<Skipped>,
    /// `None` when there was nothing to hear.
    pub ran: Option<Ran>,
    /// How many tracks the second pass found a language for. `None` if it was not asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub languages: Option<u32>,
}

#[derive(Debug, thiserror::Error)]
pub enum AnalysisError {
    #[error(transparent)]
    Model(#[from] ModelError),
    #[error(transparent)]
    Library(#[from] segue_library::Error),
    #[error(transparent)]
    Graph(#[from] segue_graph::GraphError),
    #[error(transparent)]
    Crashed(#[from] tokio::task::JoinError),
}

type Result<T, E = AnalysisError> = std::result::Result<T, E>;

pub struct Analysis {
    pub library: Library,
    pub models: Models,
    pub text: TextEncoder,
    pub extra: Option<Encoder>,
    pub processor: Processor,
    pub threads: usize,
    /// Why it should wait, asked before each round.
    pub hold: Box<dyn Fn() -> Option<&'static str> + Send + Sync>,
}

impl Analysis {
    /// Returns when no track awaits analysis, whichever process did the work.
    pub async fn run(&self) -> Result<AnalysisReport> {
        self.library.retry_analysis(Some(UNREACHABLE)).await?;
        if segue_media::audio::ffmpeg().is_some() {
            self.library.retry_analysis(Some(NEEDS_FFMPEG)).await?;
        }
        let mut report = AnalysisReport::default();
        loop {
            if self.has_new_tracks().await? {
                self.pass(self.models.musicnn()?, &mut report).await?;
            }
            self.read_lyrics().await?;
            let Some(extra) = self.extra_with_work().await? else { break };
            let mut again = AnalysisReport::default();
            self.pass(extra.clone(), &mut again).await?;
            (report.analysed, report.ran) = (report.analysed.max(again.analysed), again.ran);
        }
        report.failed.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(report)
    }

    async fn has_new_tracks(&self) -> Result<bool> {
        Ok(self.library.unanalysed(&self.models.encoders().acoustic).await? > 0)
    }

    /// `None` too once the listener has switched it off.
    async fn extra_with_work(&self) -> Result<Option<&Encoder>> {
        let chosen = self.library.extra_encoder().await?.map(|chosen| chosen.id);
        let Some(extra) = self.extra.as_ref().filter(|extra| Some(extra.id()) == chosen) else {
            return Ok(None);
        };
        Ok((self.library.unanalysed(&extra.id()).await? > 0).then_some(extra))
    }

    async fn pass(&self, encoder: Encoder, report: &mut AnalysisReport) -> Result<()> {
        let job = self.library.start_job(JobKind::Analyse).await?;
        if let Err(error) = self.listen(encoder, &job, report).await {
            // On a full disk the failure cannot be written down either.
            job.fail(&error.to_string()).await.ok();
            return Err(error);
        }
        Ok(job.finish().await?)
    }

    async fn listen(
        &self,
        encoder: Encoder,
        job: &JobLease,
        report: &mut AnalysisReport,
    ) -> Result<()> {
        let (id, mut ear) = (encoder.id(), None);
        let is_extra = id != self.models.encoders().acoustic;
        let mut claims = self.library.claims(id.clone()).await?;
        let mut tally = Tally::new(self.library.unanalysed(&id).await?);
        loop {
            // An extra encoder is slow, so it gives way to tracks that nothing has heard.
            if is_extra
                && tally.is_stale()
                && (self.has_new_tracks().await? || self.extra_with_work().await?.is_none())
            {
                return Ok(());
            }
            if let Some(pause) = self.pause(job, &tally).await? {
                ear = None;
                tokio::time::sleep(pause).await;
                tally.started += pause;
                continue;
            }
            let ear = match &ear {
                Some(ear) => ear,
                None => ear.insert(self.open(encoder.clone()).await?),
            };
            let each = if is_extra { ear.batch() } else { ROUND };
            let round = claims.next((each * self.threads) as u32).await?;
            if round.is_empty() || tally.is_stale() {
                tally.recount(self.library.unanalysed(&id).await?);
            }
            match round.len() {
                0 if tally.done == tally.total => return Ok(()),
                0 => tokio::time::sleep(WHILE_WAITING).await,
                count => {
                    self.hear_round(ear, &id, round, report).await?;
                    tally.done += count as u32;
                }
            }
        }
    }

    /// Reports progress, and returns how long to wait, if it should.
    async fn pause(&self, job: &JobLease, tally: &Tally) -> Result<Option<Duration>> {
        if let Some(cause) = (self.hold)() {
            return Ok(job.wait(cause).await.map(|()| Some(WHILE_HELD))?);
        }
        let state = job.progress(tally.done, Some(tally.total), tally.seconds_left()).await?;
        Ok((state == JobState::Paused).then_some(WHILE_WAITING))
    }

    async fn open(&self, encoder: Encoder) -> Result<Arc<Ear>> {
        let (models, processor, threads) = (self.models.clone(), self.processor, self.threads);
        Ok(Arc::new(gently(move || Ear::new(&models, &encoder, processor, threads)).await??))
    }

    async fn hear_round(
        &self,
        ear: &Arc<Ear>,
        encoder: &EncoderId,
        round: Vec<Playable>,
        report: &mut AnalysisReport,
    ) -> Result<()> {
        let hearings = Vec::from_iter(
            round.chunks(ear.batch()).map(|batch| hear(ear.clone(), batch.to_vec())),
        );
        let mut hearings = stream::iter(hearings).buffer_unordered(self.threads);
        let mut results = Vec::new();
        while let Some(batch) = hearings.next().await {
            for (Playable { track, path, .. }, outcome) in batch? {
                match outcome {
                    Ok(heard) => results.push(analysed(track, heard)),
                    Err(error) => {
                        let reason = error.to_string();
                        self.library.fail_analysis(encoder, track, code(&error), &reason).await?;
                        report.failed.push(Skipped { path, reason });
                    }
                }
            }
        }
        report.analysed += results.len() as u32;
        if report.ran.replace(ear.ran()) != report.ran {
            self.library.set_state(LAST_RAN, &report.ran).await?;
        }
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

async fn hear(
    ear: Arc<Ear>,
    batch: Vec<Playable>,
) -> Result<Vec<(Playable, Result<Heard, AudioError>)>> {
    let tracks = batch.clone();
    let work = move |_: &disk::Pulse| {
        give_way();
        ear.hear(&Vec::from_iter(tracks.iter().map(|track| (&*track.path, track.span))))
    };
    let outcomes = match disk::attend(&batch[0].path, PATIENCE, work).await {
        Ok(outcomes) => outcomes?,
        Err(stalled) => batch.iter().map(|_| Err(std::io::Error::other(stalled).into())).collect(),
    };
    Ok(batch.into_iter().zip(outcomes).collect())
}

/// Opens a model on a thread of low priority, which the runtime's own threads then inherit.
async fn gently<T: Send + 'static>(open: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let lowered = || {
        give_way();
        open()
    };
    let on_own_thread = move || {
        std::thread::spawn(lowered).join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    };
    Ok(tokio::task::spawn_blocking(on_own_thread).await?)
}

/// Lowers this thread's priority, so that the player and the window never wait for analysis.
fn give_way() {
    #[cfg(target_os = "linux")]
    // SAFETY: a system call with no pointers. On Linux, 0 names the calling thread alone.
    unsafe {
        libc::setpriority(libc::PRIO_PROCESS, 0, 10);
    }
    #[cfg(windows)]
    // SAFETY: the handle stands for the calling thread, and needs no closing.
    unsafe {
        use windows_sys::Win32::System::Threading::*;
        SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_LOWEST);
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
        descriptors: measures.as_ref().map(|measures| measures.descriptors),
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
