//! Reads the files that are new or changed, and writes them to the catalogue in batches.

use std::{
    pin::pin,
    sync::Arc,
    time::{Duration, Instant},
};

use futures::{Stream, StreamExt, stream};
use segue_domain::{FileId, JobState, ProfileId};
use segue_library::{FileChange, FolderEncoding, JobLease, KnownFile, Library, ScannedFile};
use tokio::sync::mpsc;

use super::{
    Result, ScanReport,
    compare::{Pending, Unread, go_offline},
    moves::{Move, Moves},
    places::Place,
    read::{Refusal, read},
};
use crate::disk::{self, PATIENCE, Stalled};

/// Files that one thread reads in a row.
const RUN: usize = 64;
/// More than a small machine has cores: most of a cold read is spent waiting for the disk.
const RUNS_AT_ONCE: usize = 4;
/// A batch is written when it is this large or this old.
const BATCH_RUNS: usize = 16;
const BATCH_AGE: Duration = Duration::from_millis(300);
const WHILE_PAUSED: Duration = Duration::from_millis(500);

struct Run {
    place: Arc<Place>,
    size: u32,
    outcome: Result<(Vec<Outcome>, Vec<Refusal>), Stalled>,
}

/// The row at a path, and what is in the file there now.
type Outcome = (Option<KnownFile>, Option<ScannedFile>);

/// Returns the files that have moved.
pub(super) async fn run(
    library: &Library,
    profile: ProfileId,
    job: &JobLease,
    pending: Pending,
    report: &mut ScanReport,
) -> Result<Vec<Move>> {
    let total = pending.unread.iter().map(|(_, files)| files.len() as u32).sum();
    let runs = read_all(pending.unread, library.encodings().await?.into());
    let (sender, mut receiver) = mpsc::channel(BATCH_RUNS);
    let reading = async move {
        let mut runs = pin!(runs);
        while let Some(run) = runs.next().await {
            sender.send(run).await.ok();
        }
        Ok(())
    };
    let moves = Moves::new(pending.gone);
    let mut writer = Writer { library, profile, report, moves, replaced: Vec::new() };
    let writing = async {
        let mut progress = Progress { job, done: 0, total, started: Instant::now() };
        while let Some(batch) = next_batch(&mut receiver).await {
            let size = batch.iter().map(|run| run.size).sum();
            writer.write(batch).await?;
            progress.advance(size).await?;
        }
        writer.finish().await
    };
    Ok(tokio::try_join!(reading, writing)?.1)
}

/// In the order of the walk, so that one folder always gets the same ids.
fn read_all(
    places: Vec<(Arc<Place>, Vec<Unread>)>,
    encodings: Arc<[FolderEncoding]>,
) -> impl Stream<Item = Run> + Send {
    let mut runs = Vec::new();
    for (place, files) in places {
        let mut files = files.into_iter();
        while files.len() > 0 {
            runs.push(read_run(
                place.clone(),
                files.by_ref().take(RUN).collect(),
                encodings.clone(),
            ));
        }
    }
    stream::iter(runs).buffered(RUNS_AT_ONCE)
}

async fn read_run(place: Arc<Place>, files: Vec<Unread>, encodings: Arc<[FolderEncoding]>) -> Run {
    let (size, root) = (files.len() as u32, place.root.as_ref().map(|root| root.path.clone()));
    let outcome = disk::attend(place.volume(), PATIENCE, move |pulse| {
        let mut refusals = Vec::new();
        let outcomes = files.into_iter().map(|Unread { found, known }| {
            pulse.beat();
            (known, read(&found, root.as_deref(), &encodings, &mut refusals))
        });
        (outcomes.collect(), refusals)
    });
    Run { outcome: outcome.await, place, size }
}

async fn next_batch(runs: &mut mpsc::Receiver<Run>) -> Option<Vec<Run>> {
    let due = tokio::time::Instant::now() + BATCH_AGE;
    let mut batch = vec![runs.recv().await?];
    while batch.len() < BATCH_RUNS
        && let Ok(Some(run)) = tokio::time::timeout_at(due, runs.recv()).await
    {
        batch.push(run);
    }
    Some(batch)
}

struct Writer<'a> {
    library: &'a Library,
    profile: ProfileId,
    report: &'a mut ScanReport,
    moves: Moves,
    /// Paths that hold other audio than they did. They wait, since the former may yet turn up.
    replaced: Vec<(FileId, ScannedFile)>,
}

impl Writer<'_> {
    async fn write(&mut self, batch: Vec<Run>) -> Result<()> {
        let (mut outcomes, mut changes) = (Vec::new(), Vec::new());
        for run in batch {
            let Ok((read, refusals)) = run.outcome else {
                go_offline(self.library, &run.place, self.report).await?;
                continue;
            };
            outcomes.extend(read);
            changes.extend(refusals.into_iter().map(|refusal| refusal.noted_in(self.report)));
        }
        let strangers = outcomes.iter().filter_map(|(known, file)| {
            file.as_ref()
                .filter(|file| known.as_ref().is_none_or(|known| !file.has_hash(known.hash)))
        });
        let strangers =
            strangers.flat_map(|file| [Some(file.hash), file.coarse_hash]).flatten().collect();
        self.moves.look_up(self.library, strangers).await?;
        changes.extend(outcomes.into_iter().filter_map(|outcome| self.change_for(outcome)));
        self.apply(changes).await
    }

    fn change_for(&mut self, (known, file): Outcome) -> Option<FileChange> {
        let Some(file) = file else {
            let lost = known.filter(|known| !self.moves.is_claimed(known.id));
            return lost.map(|known| FileChange::Missing(known.id));
        };
        let same = known.as_ref().filter(|known| file.has_hash(known.hash));
        let moved = if same.is_some() { None } else { self.moves.claim(&file) };
        let (count, row) = match (same, moved, &known) {
            (Some(same), ..) if is_only_back(same, &file) => {
                (&mut self.report.unchanged, Some(same.id))
            }
            (Some(same), ..) => (&mut self.report.updated, Some(same.id)),
            (_, Some(_), _) => (&mut self.report.moved, moved),
            (_, _, None) => (&mut self.report.added, None),
            (_, _, Some(former)) => {
                self.replaced.push((former.id, file));
                return None;
            }
        };
        *count += file.tracks.len() as u32;
        Some(FileChange::Read { known: row, file })
    }

    /// A new rip keeps the former's history. Another song starts afresh.
    async fn finish(mut self) -> Result<Vec<Move>> {
        let mut changes = Vec::new();
        for (former, file) in std::mem::take(&mut self.replaced) {
            let has_moved = self.moves.is_claimed(former);
            let count = if has_moved { &mut self.report.added } else { &mut self.report.updated };
            *count += file.tracks.len() as u32;
            let is_new_rip = !has_moved && self.library.is_new_rip(former, &file).await?;
            let known = is_new_rip.then_some(former);
            changes.push(FileChange::Read { known, file });
            if changes.len() == BATCH_RUNS * RUN {
                self.apply(std::mem::take(&mut changes)).await?;
            }
        }
        self.report.missing = self.moves.missing();
        self.apply(changes).await?;
        Ok(self.moves.into_made())
    }

    async fn apply(&self, changes: Vec<FileChange>) -> Result<()> {
        if !changes.is_empty() {
            self.library.apply_for(self.profile, changes).await?;
        }
        Ok(())
    }
}

/// Being carried away and back touches a file without changing it.
fn is_only_back(known: &KnownFile, file: &ScannedFile) -> bool {
    let (was, is) = (known.stamp, file.stamp);
    !known.available && (was.size, was.modified_ns) == (is.size, is.modified_ns)
}

struct Progress<'a> {
    job: &'a JobLease,
    done: u32,
    total: u32,
    started: Instant,
}

impl Progress<'_> {
    /// Returns once the job is not paused.
    async fn advance(&mut self, files: u32) -> Result<()> {
        self.done += files;
        let to_come = f64::from(self.total - self.done) / f64::from(self.done);
        let left_s = (self.started.elapsed().as_secs_f64() * to_come).ceil() as u32;
        while self.job.progress(self.done, Some(self.total), Some(left_s)).await?
            == JobState::Paused
            && self.done < self.total
        {
            tokio::time::sleep(WHILE_PAUSED).await;
            self.started += WHILE_PAUSED;
        }
        Ok(())
    }
}
