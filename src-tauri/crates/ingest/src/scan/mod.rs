//! Brings the catalogue in line with the disk. Tracks are playable batch by batch.

mod catalogue;
mod compare;
mod moved_folders;
mod moves;
mod places;
mod presence;
mod read;
mod walk;

use std::path::PathBuf;

use futures::{StreamExt, TryStreamExt, stream};
use segue_domain::{JobKind, ProfileId};
use segue_library::{JobLease, Library};
use serde::Serialize;

pub use self::presence::check_roots;
pub use self::walk::is_litter;
use self::{moves::Move, places::Place};
pub(crate) use self::{places::root_of, read::encoding_for};

/// Places that are walked at once, so that a slow one does not hold up the rest.
const WALKS_AT_ONCE: usize = 4;

/// The first four count tracks, so an album in one file adds all of its own.
#[derive(Debug, Default, Clone, PartialEq, Serialize)]
pub struct ScanReport {
    pub added: u32,
    pub updated: u32,
    pub moved: u32,
    pub unchanged: u32,
    /// Files that are no longer there. Their tracks keep everything, and cannot be played.
    pub missing: u32,
    pub skipped: Vec<Skipped>,
    /// Folders that are gone, empty or not answering.
    pub offline: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Skipped {
    #[serde(serialize_with = "segue_domain::lossy_path")]
    pub path: PathBuf,
    pub reason: String,
}

#[derive(Debug, thiserror::Error)]
pub enum ScanError {
    #[error("cannot import {}: {reason}", .path.display())]
    Unreachable { path: PathBuf, reason: String },
    #[error(transparent)]
    Library(#[from] segue_library::Error),
}

type Result<T, E = ScanError> = std::result::Result<T, E>;

/// Places on disk, ready to be scanned.
pub struct Scan {
    library: Library,
    places: Vec<Place>,
    report: ScanReport,
}

impl Scan {
    /// Files and folders as the listener named them. Each folder becomes a root.
    /// Fails if none of them can be reached.
    pub async fn adding(library: &Library, paths: &[PathBuf]) -> Result<Self> {
        let (places, mut skipped) = places::adopt(library, paths).await?;
        if places.is_empty() && !skipped.is_empty() {
            let Skipped { path, reason } = skipped.swap_remove(0);
            return Err(ScanError::Unreachable { path, reason });
        }
        let report = ScanReport { skipped, ..ScanReport::default() };
        Ok(Self { library: library.clone(), places, report })
    }

    /// Folders at or below roots. Any other is passed over.
    pub async fn of_folders(library: &Library, folders: Vec<PathBuf>) -> Result<Self> {
        let places = places::arrange(&library.roots().await?, folders, Vec::new());
        Ok(Self { library: library.clone(), places, report: ScanReport::default() })
    }

    /// Every root, and every file that was imported on its own.
    pub async fn of_everything(library: &Library) -> Result<Self> {
        let roots = library.roots().await?;
        let folders = roots.iter().map(|root| root.path.clone()).collect();
        let files = library.loose_files().await?.into_iter().map(|file| file.path).collect();
        let places = places::arrange(&roots, folders, files);
        Ok(Self { library: library.clone(), places, report: ScanReport::default() })
    }

    /// Ratings and play counts in the files' tags go to `profile`.
    pub async fn run(mut self, profile: ProfileId) -> Result<ScanReport> {
        if self.places.is_empty() {
            return Ok(self.report);
        }
        let job = self.library.start_job(JobKind::Scan).await?;
        if let Err(error) = self.work(profile, &job).await {
            // On a full disk the failure cannot be written down either.
            job.fail(&error.to_string()).await.ok();
            return Err(error);
        }
        job.finish().await?;
        self.report.skipped.sort_by(|a, b| a.path.cmp(&b.path));
        self.report.skipped.dedup();
        Ok(self.report)
    }

    async fn work(&mut self, profile: ProfileId, job: &JobLease) -> Result<()> {
        let library = &self.library;
        let places = std::mem::take(&mut self.places);
        let moves = scan(library, places, profile, job, &mut self.report).await?;
        let to_read_again = moved_folders::follow(library, &moves).await?;
        let places = places::arrange(&library.roots().await?, to_read_again, Vec::new());
        // These files have been counted already.
        scan(library, places, profile, job, &mut ScanReport::default()).await.map(drop)
    }
}

/// Returns the files that have moved.
async fn scan(
    library: &Library,
    places: Vec<Place>,
    profile: ProfileId,
    job: &JobLease,
    report: &mut ScanReport,
) -> Result<Vec<Move>> {
    let surveys: Vec<_> = places.into_iter().map(|place| compare::survey(library, place)).collect();
    let surveys = stream::iter(surveys).buffered(WALKS_AT_ONCE).try_collect().await?;
    let pending = compare::settle(library, surveys, report).await?;
    catalogue::run(library, profile, job, pending, report).await
}

impl ScanReport {
    fn note_offline(&mut self, folder: &std::path::Path) {
        let folder = folder.to_string_lossy().into_owned();
        if !self.offline.contains(&folder) {
            self.offline.push(folder);
        }
    }
}
