//! Keeps the catalogue in line with the disk: at once where the system reports changes, and on a
//! timer for network shares, which report none.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError, mpsc},
    time::{Duration, Instant},
};

use notify::{
    Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _,
    event::ModifyKind,
};
use segue_domain::{Change, ChangeNo, JobKind, JobState};
use segue_library::{Library, Root};
use segue_media::FileKind;

use crate::{Scan, ScanError, check_roots, scan::is_litter};

const TICK: Duration = Duration::from_secs(1);
/// A copy in progress is scanned when it rests this long, and meanwhile at the longer interval.
const REST: Duration = Duration::from_secs(1);
const LONGEST_WAIT: Duration = Duration::from_secs(15);
/// How often an offline root is looked for.
const GLANCE_EVERY: Duration = Duration::from_secs(5);

/// Says what to scan, and when. The first scan is of everything, for what changed while Segue was
/// closed.
pub struct FolderWatch {
    library: Library,
    seen: Option<ChangeNo>,
    roots: Vec<Root>,
    /// Dropping a sender ends that root's watch.
    watches: HashMap<PathBuf, mpsc::Sender<()>>,
    stirred: Stirred,
    last_glance: Instant,
    last_full_scan: Option<Instant>,
}

impl FolderWatch {
    pub fn new(library: Library) -> Self {
        Self {
            library,
            seen: None,
            roots: Vec::new(),
            watches: HashMap::new(),
            stirred: Stirred::default(),
            last_glance: Instant::now(),
            last_full_scan: None,
        }
    }

    /// Waits a moment, and returns the scan that is then due, if one is.
    pub async fn tick(&mut self, full_scan_every: Duration) -> Result<Option<Scan>, ScanError> {
        self.follow_roots().await?;
        tokio::time::sleep(TICK).await;
        if self.last_glance.elapsed() >= GLANCE_EVERY {
            let offline = self.roots.iter().filter(|root| !root.online).cloned().collect();
            check_roots(&self.library, offline).await?;
            self.last_glance = Instant::now();
        }
        let is_time = self.last_full_scan.is_none_or(|last| last.elapsed() >= full_scan_every);
        if !(is_time || self.stirred.has_settled()) || self.is_another_scanning().await? {
            return Ok(None);
        }
        let Stirring { folders, uprooted, .. } = self.stirred.take();
        if !uprooted.is_empty() {
            self.watches.retain(|root, _| !uprooted.contains(root));
            self.seen = None;
        }
        if is_time {
            self.last_full_scan = Some(Instant::now());
            return Scan::of_everything(&self.library).await.map(Some);
        }
        Scan::of_folders(&self.library, folders.into_iter().collect()).await.map(Some)
    }

    async fn follow_roots(&mut self) -> Result<(), ScanError> {
        let (last, changes) = match self.seen {
            Some(seen) => self.library.changes_since(seen).await?,
            None => (self.library.last_change().await?, vec![Change::Folders]),
        };
        if changes.iter().any(|change| matches!(change, Change::Folders | Change::Everything)) {
            self.roots = self.library.roots().await?;
            let online = || self.roots.iter().filter(|root| root.online).map(|root| &root.path);
            self.watches.retain(|watched, _| online().any(|root| root == watched));
            for root in online() {
                let start = || watch(root.clone(), self.library.dir().into(), self.stirred.clone());
                self.watches.entry(root.clone()).or_insert_with(start);
            }
        }
        self.seen = Some(last);
        Ok(())
    }

    async fn is_another_scanning(&self) -> Result<bool, ScanError> {
        let mut jobs = self.library.jobs().await?.into_iter();
        Ok(jobs.any(|job| job.kind == JobKind::Scan && job.state == JobState::Running))
    }
}

/// On a thread of its own, since setting a watch walks the whole tree, and a share may hang.
fn watch(root: PathBuf, data_dir: PathBuf, stirred: Stirred) -> mpsc::Sender<()> {
    let (keep, kept) = mpsc::channel();
    std::thread::spawn(move || {
        let data_dir = dunce::canonicalize(&data_dir).unwrap_or(data_dir);
        let own_files = Some(data_dir).filter(|data_dir| !root.starts_with(data_dir));
        let (watched, noted) = (root.clone(), stirred.clone());
        let note = move |event: notify::Result<Event>| match event {
            Ok(event) if event.need_rescan() => noted.add(&watched, &watched),
            Ok(event) => {
                let is_own = |path: &Path| own_files.iter().any(|own| path.starts_with(own));
                let paths = event.paths.iter().filter(|path| !is_own(path));
                let paths = paths.filter(|path| matters(&watched, path, event.kind));
                paths.for_each(|path| noted.add(&watched, path));
            }
            Err(error) => tracing::warn!(%error, "a folder's watch failed"),
        };
        let config =
            Config::default().with_follow_symlinks(false).with_event_kinds(EventKindMask::CORE);
        let mut watcher = RecommendedWatcher::new(note, config);
        let started = watcher.as_mut().map_err(|error| error.to_string()).and_then(|watcher| {
            watcher.watch(&root, RecursiveMode::Recursive).map_err(|error| error.to_string())
        });
        if let Err(error) = started {
            tracing::warn!(error, root = %root.display(), "cannot watch; it is scanned on the timer");
        }
        // For what changed before the watch was in place.
        stirred.with(|stirring| stirring.touch(root));
        kept.recv().ok();
    });
    keep
}

fn matters(root: &Path, path: &Path, kind: EventKind) -> bool {
    // Other events may be about a folder, whose name says nothing.
    let is_idle_write = matches!(kind, EventKind::Modify(ModifyKind::Data(_)))
        && matches!(FileKind::of(path), FileKind::Image | FileKind::Other);
    !is_idle_write && path.strip_prefix(root).is_ok_and(|below| !below.iter().any(is_litter))
}

/// Where things have happened since the last scan.
#[derive(Clone, Default)]
struct Stirred(Arc<Mutex<Stirring>>);

#[derive(Default)]
struct Stirring {
    folders: HashSet<PathBuf>,
    /// Roots that were themselves moved or deleted, which ends a watch.
    uprooted: HashSet<PathBuf>,
    first_and_last: Option<(Instant, Instant)>,
}

impl Stirring {
    fn touch(&mut self, folder: PathBuf) {
        let now = Instant::now();
        self.first_and_last = Some((self.first_and_last.map_or(now, |times| times.0), now));
        self.folders.insert(folder);
    }
}

impl Stirred {
    fn add(&self, root: &Path, path: &Path) {
        self.with(|stirring| {
            stirring.uprooted.extend((path == root).then(|| root.to_owned()));
            stirring.touch(path.parent().filter(|_| path != root).unwrap_or(root).to_owned());
        });
    }

    fn has_settled(&self) -> bool {
        let times = self.with(|stirring| stirring.first_and_last);
        times.is_some_and(|(first, last)| last.elapsed() >= REST || first.elapsed() >= LONGEST_WAIT)
    }

    fn take(&self) -> Stirring {
        self.with(std::mem::take)
    }

    fn with<T>(&self, act: impl FnOnce(&mut Stirring) -> T) -> T {
        act(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
