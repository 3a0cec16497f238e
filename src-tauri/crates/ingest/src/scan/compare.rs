//! Sets what a walk found against what the catalogue knows, and writes down all that needs no reading.

use std::{
    collections::{HashMap, HashSet},
    ffi::OsString,
    path::PathBuf,
    sync::Arc,
};

use segue_domain::FileId;
use segue_library::{FileChange, KnownFile, Library, Stamp};
use segue_media::Unreadable;

use super::{
    Result, ScanReport,
    places::Place,
    read::Refusal,
    walk::{self, Found, Walked},
};
use crate::disk::{self, PATIENCE, Stalled};

pub(super) struct Survey {
    place: Place,
    walked: Result<Walked, Stalled>,
    known: Vec<KnownFile>,
    problems: Vec<(PathBuf, Stamp)>,
}

/// A file that is new or has changed.
pub(super) struct Unread {
    pub found: Found,
    /// The row at its path.
    pub known: Option<KnownFile>,
}

#[derive(Default)]
pub(super) struct Pending {
    pub unread: Vec<(Arc<Place>, Vec<Unread>)>,
    /// Files that are no longer at their paths, each with whether it was until now.
    pub gone: HashMap<FileId, bool>,
}

pub(super) async fn survey(library: &Library, place: Place) -> Result<Survey> {
    let to_walk = place.clone();
    let (walked, known, problems) = tokio::join!(
        disk::attend(place.volume(), PATIENCE, move |pulse| walk::walk(&to_walk, pulse)),
        library.known_files(&place.folder),
        library.known_problems(&place.folder),
    );
    let (mut known, mut problems) = (known?, problems?);
    known.retain(|file| place.covers(&file.path));
    problems.retain(|(path, _)| place.covers(path));
    Ok(Survey { place, walked, known, problems })
}

pub(super) async fn settle(
    library: &Library,
    surveys: Vec<Survey>,
    report: &mut ScanReport,
) -> Result<Pending> {
    let (mut pending, mut changes) = (Pending::default(), Vec::new());
    for Survey { place, walked, known, problems } in surveys {
        let Ok(mut walked) = walked else {
            go_offline(library, &place, report).await?;
            continue;
        };
        changes.extend(solved(problems, &walked).map(FileChange::ProblemGone));
        let refusals = std::mem::take(&mut walked.refused).into_iter();
        changes.extend(refusals.map(|(path, error)| {
            Refusal::new(path, Stamp::default(), &Unreadable::Io(error)).noted_in(report)
        }));
        let is_empty = !walked.found.iter().any(|found| found.is_expected);
        match place.whole_root() {
            Some(root) if root.has_files && is_empty && !has_any(&walked, &known) => {
                go_offline(library, &place, report).await?;
                continue;
            }
            Some(root) if !root.online => library.set_root_online(root.id, true).await?,
            _ => {}
        }
        let was_offline = place.root.as_ref().is_some_and(|root| !root.online);
        let (unread, gone) = compare(walked.found, known, &mut changes, report);
        for file in gone {
            changes.extend((file.available || was_offline).then_some(FileChange::Missing(file.id)));
            pending.gone.insert(file.id, file.available);
        }
        pending.unread.push((Arc::new(place), unread));
    }
    if !changes.is_empty() {
        library.apply(changes).await?;
    }
    Ok(pending)
}

pub(super) async fn go_offline(
    library: &Library,
    place: &Place,
    report: &mut ScanReport,
) -> Result<()> {
    report.note_offline(place.volume());
    if let Some(root) = &place.root {
        library.set_root_online(root.id, false).await?;
    }
    Ok(())
}

/// Returns the files to read, and the known ones that were not found.
fn compare(
    found: Vec<Found>,
    known: Vec<KnownFile>,
    changes: &mut Vec<FileChange>,
    report: &mut ScanReport,
) -> (Vec<Unread>, Vec<KnownFile>) {
    // As plain bytes: a path is hashed part by part, at several times the cost.
    let by_path = |mut file: KnownFile| (std::mem::take(&mut file.path).into_os_string(), file);
    let mut known: HashMap<OsString, KnownFile> = known.into_iter().map(by_path).collect();
    let mut unread = Vec::new();
    for found in found {
        match known.remove(found.file.path.as_os_str()) {
            Some(known) if known.stamp == found.file.stamp => {
                report.unchanged += known.tracks;
                changes.extend((!known.available).then_some(FileChange::Back(known.id)));
            }
            known => unread.push(Unread { found, known }),
        }
    }
    (unread, known.into_values().collect())
}

fn has_any(walked: &Walked, known: &[KnownFile]) -> bool {
    let found: HashSet<_> = walked.found.iter().map(|found| &found.file.path).collect();
    known.iter().any(|file| found.contains(&file.path))
}

/// Problems whose files have gone or changed. One that remains is raised again when it is read.
fn solved(problems: Vec<(PathBuf, Stamp)>, walked: &Walked) -> impl Iterator<Item = PathBuf> {
    let mut problems: HashMap<OsString, Stamp> =
        problems.into_iter().map(|(path, stamp)| (path.into(), stamp)).collect();
    for file in walked.found.iter().map(|found| &found.file).chain(&walked.sidecars) {
        if problems.get(file.path.as_os_str()) == Some(&file.stamp) {
            problems.remove(file.path.as_os_str());
        }
    }
    problems.into_keys().map(PathBuf::from)
}
