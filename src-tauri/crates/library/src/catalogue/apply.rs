//! Writes what a scan found. The number of statements does not grow with the batch.

use std::{collections::HashMap, path::PathBuf};

use segue_domain::{Change, FileId, Lyrics, ProfileId, Span, TrackId};
use sqlx::types::Json;

use super::{
    Stamp, Tags,
    files::{hash_of_text, hash_text},
    tracks,
};
use crate::{
    DEFAULT_PROFILE, ImportedHistory, Library, Result,
    store::{Writing, paths},
};

#[derive(Debug, Clone, PartialEq)]
pub enum FileChange {
    /// A file that was read. `known` names the row that it updates, at this path or another.
    Read {
        known: Option<FileId>,
        file: ScannedFile,
    },
    /// It keeps its rows, and cannot be played.
    Missing(FileId),
    /// It was unavailable, and is there again unchanged.
    Back(FileId),
    Skipped {
        path: PathBuf,
        stamp: Stamp,
        code: String,
        detail: String,
    },
    /// A skipped file is no longer there.
    ProblemGone(PathBuf),
}

#[derive(Debug, Clone, PartialEq)]
pub struct ScannedFile {
    /// Absolute.
    pub path: PathBuf,
    /// Of sampled audio bytes. Files that share it are copies of one recording.
    pub hash: u128,
    /// A hash of fewer samples, which the file's row may hold until the file is next read.
    pub coarse_hash: Option<u128>,
    pub stamp: Stamp,
    pub format: String,
    /// One, or the entries of its cue sheet in order.
    pub tracks: Vec<ScannedTrack>,
}

#[derive(Debug, Default, Clone, PartialEq)]
pub struct ScannedTrack {
    pub span: Span,
    /// As the header states it. The decoded length replaces it.
    pub duration_s: Option<f64>,
    pub tags: Tags,
    /// Its title is only its file's name or its number, and so says nothing of which song it is.
    pub is_untitled: bool,
    pub lyrics: Option<Lyrics>,
}

impl ScannedFile {
    /// Whether a row with this hash is of the same audio.
    pub fn has_hash(&self, hash: u128) -> bool {
        self.hash == hash || self.coarse_hash == Some(hash)
    }
}

/// A file that was read, with the row that it goes in.
pub(super) struct Placed<'a> {
    pub id: u32,
    pub path: String,
    pub hash: String,
    /// Whether the row was of the same audio; `None` if the row is new.
    pub has_same_audio: Option<bool>,
    pub file: &'a ScannedFile,
}

impl Library {
    /// [`Library::apply_for`] the default profile.
    pub async fn apply(&self, changes: Vec<FileChange>) -> Result<Vec<Vec<TrackId>>> {
        self.apply_for(DEFAULT_PROFILE, changes).await
    }

    /// Applies the changes in one transaction, and gives the ratings and play counts in their tags
    /// to `profile`. Returns each one's tracks, which only a [`FileChange::Read`] has.
    pub async fn apply_for(
        &self,
        profile: ProfileId,
        changes: Vec<FileChange>,
    ) -> Result<Vec<Vec<TrackId>>> {
        let mut writing = self.write().await?;
        mark_presence(&mut writing, &changes).await?;
        let placed = place(&mut writing, &changes).await?;
        let recordings = tracks::recordings_of(&mut writing, &placed).await?;
        write_files(&mut writing, &placed).await?;
        let written = tracks::write(&mut writing, &placed, recordings).await?;
        Self::add_history(&mut writing, profile, &history_in(&placed, &written)).await?;
        write_problems(&mut writing, &changes).await?;
        writing.commit().await?;

        let mut written = written.into_iter();
        let tracks = changes.iter().map(|change| match change {
            FileChange::Read { .. } => written.next().unwrap_or_default(),
            _ => Vec::new(),
        });
        Ok(tracks.collect())
    }
}

fn history_in(files: &[Placed], written: &[Vec<TrackId>]) -> Vec<ImportedHistory> {
    let tracks = files.iter().flat_map(|placed| &placed.file.tracks).zip(written.iter().flatten());
    let history = tracks.map(|(ScannedTrack { tags, .. }, &track)| ImportedHistory {
        track,
        rating: tags.rating,
        plays: tags.plays,
        last_played: None,
    });
    history.filter(|entry| entry.rating.is_some() || entry.plays > 0).collect()
}

async fn mark_presence(writing: &mut Writing, changes: &[FileChange]) -> Result<()> {
    let (mut missing, mut back) = (Vec::new(), Vec::new());
    for change in changes {
        match change {
            FileChange::Missing(file) => missing.push(file.0),
            FileChange::Back(file) => back.push(file.0),
            _ => {}
        }
    }
    set_presence(writing, &missing, &["present", "offline"], "missing").await?;
    set_presence(writing, &back, &["missing", "offline", "detached"], "present").await
}

pub(super) async fn set_presence(
    writing: &mut Writing,
    files: &[u32],
    from: &[&str],
    to: &str,
) -> Result<()> {
    if files.is_empty() {
        return Ok(());
    }
    let changed = sqlx::query_scalar(
        "UPDATE files SET presence = ?
         WHERE id IN (SELECT value FROM json_each(?)) AND presence IN (SELECT value FROM json_each(?))
         RETURNING id",
    );
    let changed: Vec<u32> =
        changed.bind(to).bind(Json(files)).bind(Json(from)).fetch_all(writing.db()).await?;
    log_files(writing, &changed).await
}

pub(super) async fn log_files(writing: &mut Writing, files: &[u32]) -> Result<()> {
    let tracks = sqlx::query_scalar(
        "SELECT json_group_array(id) FROM tracks WHERE file_id IN (SELECT value FROM json_each(?))",
    );
    let tracks: Json<Vec<u32>> = tracks.bind(Json(files)).fetch_one(writing.db()).await?;
    writing.log_tracks(tracks.0);
    Ok(())
}

/// Gives each file that was read its row, and displaces any other row at its path.
async fn place<'a>(writing: &mut Writing, changes: &'a [FileChange]) -> Result<Vec<Placed<'a>>> {
    let reads = changes.iter().filter_map(|change| match change {
        FileChange::Read { known, file } => Some((*known, file, paths::encode(&file.path))),
        _ => None,
    });
    let reads: Vec<_> = reads.collect();
    let rows: Vec<(u32, String, String, bool)> = sqlx::query_as(
        "SELECT id, path, hash, presence = 'displaced' FROM files
         WHERE id IN (SELECT value FROM json_each(?)) OR path IN (SELECT value FROM json_each(?))",
    )
    .bind(Json(reads.iter().filter_map(|(known, ..)| *known).collect::<Vec<_>>()))
    .bind(Json(reads.iter().map(|(.., path)| path).collect::<Vec<_>>()))
    .fetch_all(writing.db())
    .await?;
    let mut hashes: HashMap<_, _> = rows.iter().map(|row| (row.0, hash_of_text(&row.2))).collect();
    let mut holders: HashMap<_, _> =
        rows.into_iter().filter(|row| !row.3).map(|(id, path, ..)| (path, id)).collect();

    let mut last_id = writing.last_id("files").await?;
    let (mut placed, mut displaced) = (Vec::with_capacity(reads.len()), Vec::new());
    for (known, file, path) in reads {
        let holder = holders.get(&path).copied();
        // Another process may have catalogued the same file since this scan looked.
        let same = holder.filter(|id| hashes.get(id).is_some_and(|&hash| file.has_hash(hash)));
        let known = known.map(|file| file.0).filter(|id| hashes.contains_key(id));
        let id = known.or(same).unwrap_or_else(|| {
            last_id += 1;
            last_id
        });
        displaced.extend(holder.filter(|&holder| holder != id));
        holders.insert(path.clone(), id);
        let has_same_audio = hashes.insert(id, file.hash).map(|former| file.has_hash(former));
        placed.push(Placed { id, path, hash: hash_text(file.hash), has_same_audio, file });
    }
    // A row that is only moving on, as when two files swap names, is written back just after.
    let anywhere = ["present", "missing", "offline"];
    set_presence(writing, &displaced, &anywhere, "displaced").await?;
    Ok(placed)
}

async fn write_files(writing: &mut Writing, placed: &[Placed<'_>]) -> Result<()> {
    let rows = placed.iter().map(|Placed { id, path, hash, file, .. }| {
        let (size, modified_ns, sidecars) = file.stamp.columns();
        (id, path, hash, size, modified_ns, sidecars, &file.format)
    });
    let upsert = "INSERT INTO files (id, path, hash, size, modified_ns, sidecars, format)
        SELECT value->>0, value->>1, value->>2, value->>3, value->>4, value->>5, value->>6
        FROM jsonb_each(?1) WHERE TRUE
        ON CONFLICT (id) DO UPDATE SET
            path = excluded.path, hash = excluded.hash, size = excluded.size,
            modified_ns = excluded.modified_ns, sidecars = excluded.sidecars,
            format = excluded.format, presence = 'present'";
    writing.for_all(upsert, &rows.collect::<Vec<_>>()).await
}

async fn write_problems(writing: &mut Writing, changes: &[FileChange]) -> Result<()> {
    let (mut solved, mut skipped) = (Vec::new(), Vec::new());
    for change in changes {
        match change {
            FileChange::Read { file: ScannedFile { path, .. }, .. }
            | FileChange::ProblemGone(path) => solved.push(paths::encode(path)),
            FileChange::Skipped { path, stamp, code, detail } => {
                let (size, modified_ns, sidecars) = stamp.columns();
                skipped.push((paths::encode(path), size, modified_ns, sidecars, code, detail));
            }
            FileChange::Missing(_) | FileChange::Back(_) => {}
        }
    }
    let solve = sqlx::query(
        "DELETE FROM problems
         WHERE EXISTS (SELECT 1 FROM problems) AND path IN (SELECT value FROM json_each(?))",
    );
    let solved = solve.bind(Json(solved)).execute(writing.db()).await?.rows_affected();
    let note = "REPLACE INTO problems (path, size, modified_ns, sidecars, code, detail)
        SELECT value->>0, value->>1, value->>2, value->>3, value->>4, value->>5 FROM jsonb_each(?1)";
    writing.for_all(note, &skipped).await?;
    if solved > 0 || !skipped.is_empty() {
        writing.log(Change::Folders);
    }
    Ok(())
}
