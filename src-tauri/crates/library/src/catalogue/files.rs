//! The files that the catalogue knows, and those that it could not take.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use segue_domain::{FileId, TrackId};
use serde::Serialize;
use specta::Type;
use sqlx::{AssertSqlSafe, types::Json};

use crate::{
    Library, Result,
    store::paths::{self, within},
};

/// What a directory walk can see of a file. While it stays the same, the file need not be read.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    pub size: u64,
    pub modified_ns: i64,
    /// A digest of all else that shows a change: when it was touched, its cue sheet and lyrics.
    pub sidecars: u64,
}

/// SQLite's integers are signed.
pub(super) type StampColumns = (i64, i64, i64);

impl Stamp {
    pub(super) fn columns(self) -> StampColumns {
        (self.size.cast_signed(), self.modified_ns, self.sidecars.cast_signed())
    }

    fn from_columns((size, modified_ns, sidecars): StampColumns) -> Self {
        Self { size: size.cast_unsigned(), modified_ns, sidecars: sidecars.cast_unsigned() }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct KnownFile {
    pub id: FileId,
    pub path: PathBuf,
    pub hash: u128,
    pub stamp: Stamp,
    pub available: bool,
    pub tracks: u32,
}

/// A file that was skipped, or a track that could not be analysed.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Problem {
    #[serde(serialize_with = "segue_domain::lossy_path")]
    #[specta(type = String)]
    pub path: PathBuf,
    /// Set when it was catalogued, and its analysis failed.
    pub track: Option<TrackId>,
    /// The kind of reason, in snake case, for a front end to switch on.
    pub code: String,
    pub detail: String,
}

impl Library {
    /// The files at or under a path, available or not.
    pub async fn known_files(&self, under: &Path) -> Result<Vec<KnownFile>> {
        let filter = format!("{} AND presence != 'displaced'", within("path", "?1"));
        self.files_where(&filter, paths::prefix(under)).await
    }

    /// The files with this audio, wherever they are or were.
    pub async fn files_with_hashes(&self, hashes: &[u128]) -> Result<Vec<KnownFile>> {
        let hashes: Vec<_> = hashes.iter().copied().map(hash_text).collect();
        let hashes = serde_json::Value::from(hashes).to_string();
        self.files_where("hash IN (SELECT value FROM json_each(?1))", hashes).await
    }

    /// The files that were imported one by one, and lie under no root.
    pub async fn loose_files(&self) -> Result<Vec<KnownFile>> {
        let filter = format!(
            "presence IN ('present', 'missing')
             AND NOT EXISTS (SELECT 1 FROM roots r WHERE {})",
            within("files.path", "rtrim(r.path, ?1)")
        );
        self.files_where(&filter, MAIN_SEPARATOR.into()).await
    }

    async fn files_where(&self, filter: &str, argument: String) -> Result<Vec<KnownFile>> {
        // One JSON value crosses from SQLite's thread several times faster than its rows would.
        let sql = format!(
            "SELECT json_group_array(json_array(
                 id, path, hash, size, modified_ns, sidecars, presence = 'present', coalesce(parts, 1)))
             FROM files LEFT JOIN (
                 SELECT file_id, count(*) AS parts FROM tracks INDEXED BY sqlite_autoindex_tracks_1
                 WHERE part > 0 AND NOT retired GROUP BY file_id
             ) ON file_id = id WHERE {filter}"
        );
        type Row = (FileId, String, String, i64, i64, i64, u8, u32);
        let Json(rows): Json<Vec<Row>> =
            sqlx::query_scalar(AssertSqlSafe(sql)).bind(argument).fetch_one(&self.readers).await?;
        let file =
            |(id, path, hash, size, modified_ns, sidecars, present, tracks): Row| KnownFile {
                id,
                path: paths::decode(path),
                hash: hash_of_text(&hash),
                stamp: Stamp::from_columns((size, modified_ns, sidecars)),
                available: present == 1,
                tracks,
            };
        Ok(rows.into_iter().map(file).collect())
    }

    /// The skipped files at or under a path, as they were when they were skipped.
    pub async fn known_problems(&self, under: &Path) -> Result<Vec<(PathBuf, Stamp)>> {
        let sql = format!(
            "SELECT path, size, modified_ns, sidecars FROM problems WHERE {}",
            within("path", "?1")
        );
        let rows = sqlx::query_as(AssertSqlSafe(sql)).bind(paths::prefix(under));
        let rows = rows.fetch_all(&self.readers).await?.into_iter();
        let problem = |(path, size, modified_ns, sidecars)| {
            (paths::decode(path), Stamp::from_columns((size, modified_ns, sidecars)))
        };
        Ok(rows.map(problem).collect())
    }

    /// By path.
    pub async fn problems(&self) -> Result<Vec<Problem>> {
        let rows: Vec<(String, Option<u32>, String, String)> = sqlx::query_as(
            "SELECT path, NULL, code, detail FROM problems
             UNION
             SELECT t.path, t.id, a.code, a.detail
             FROM analysis_failures a CROSS JOIN listed_tracks t ON t.id = a.track_id
             WHERE t.available
             ORDER BY 1, 2",
        )
        .fetch_all(&self.readers)
        .await?;
        let problems = rows.into_iter().map(|(path, track, code, detail)| Problem {
            path: paths::decode(path),
            track: track.map(TrackId),
            code,
            detail,
        });
        Ok(problems.collect())
    }

    /// The tracks of the file at exactly this path, in the order that they play.
    pub async fn tracks_at(&self, path: &Path) -> Result<Vec<TrackId>> {
        let tracks = sqlx::query_scalar(
            "SELECT t.id FROM files f JOIN tracks t ON t.file_id = f.id
             WHERE f.path = ? AND f.presence NOT IN ('displaced', 'detached')
               AND NOT t.retired AND NOT t.removed
             ORDER BY t.part",
        );
        let tracks = tracks.bind(paths::encode(path)).fetch_all(&self.readers).await?;
        Ok(tracks.into_iter().map(TrackId).collect())
    }
}

pub(super) fn hash_text(hash: u128) -> String {
    format!("{hash:032x}")
}

pub(super) fn hash_of_text(text: &str) -> u128 {
    u128::from_str_radix(text, 16).unwrap_or_default()
}
