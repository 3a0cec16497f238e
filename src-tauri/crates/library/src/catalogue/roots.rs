//! The folders that the listener added. Nothing here looks at the disk, so a hung share blocks
//! nothing.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use segue_domain::{Change, RootId};
use serde::{Deserialize, Serialize};
use specta::Type;
use sqlx::{AssertSqlSafe, types::Json};

use super::apply::{log_files, set_presence};
use crate::{
    Error, Library, Result, Reversal,
    store::{
        Writing,
        paths::{self, within},
    },
};

#[derive(Debug, Clone, PartialEq)]
pub struct Root {
    pub id: RootId,
    pub path: PathBuf,
    pub online: bool,
    /// Whether anything in it was ever catalogued.
    pub has_files: bool,
}

/// The encoding of legacy text in a folder and below it, where detection gets it wrong.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct FolderEncoding {
    #[serde(serialize_with = "segue_domain::lossy_path")]
    #[specta(type = String)]
    pub folder: PathBuf,
    pub encoding: String,
}

/// A root that was removed, with its files as they were.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RemovedRoot {
    /// As it is stored.
    path: String,
    online: bool,
    /// Each file's id and presence.
    files: Vec<(u32, String)>,
}

impl Library {
    /// By path.
    pub async fn roots(&self) -> Result<Vec<Root>> {
        let sql = format!(
            "SELECT id, path, online, EXISTS (SELECT 1 FROM files f WHERE {})
             FROM roots r ORDER BY path",
            within("f.path", "rtrim(r.path, ?1)")
        );
        let rows = sqlx::query_as(AssertSqlSafe(sql)).bind(MAIN_SEPARATOR.to_string());
        let roots = rows.fetch_all(&self.readers).await?.into_iter();
        let root = |(id, path, online, has_files)| Root {
            id: RootId(id),
            path: paths::decode(path),
            online,
            has_files,
        };
        Ok(roots.map(root).collect())
    }

    /// How many listed tracks are in a folder or below it.
    pub async fn count_under(&self, folder: &Path) -> Result<u32> {
        let sql = format!("SELECT count(*) FROM listed_tracks WHERE {}", within("path", "?1"));
        let count = sqlx::query_scalar(AssertSqlSafe(sql)).bind(paths::prefix(folder));
        Ok(count.fetch_one(&self.readers).await?)
    }

    /// Returns the root that now covers `folder`: itself, or one that was already above it. Roots
    /// inside it are absorbed.
    pub async fn add_root(&self, folder: &Path) -> Result<Root> {
        let folder = absolute(folder)?;
        let mut writing = self.write().await?;
        let id = match make_room(&mut writing, &folder, None).await? {
            Some(above) => above,
            None => {
                writing.log(Change::Folders);
                let insert = sqlx::query_scalar("INSERT INTO roots (path) VALUES (?) RETURNING id");
                insert.bind(paths::encode(&folder)).fetch_one(writing.db()).await?
            }
        };
        writing.commit().await?;
        let root = self.roots().await?.into_iter().find(|root| root.id.0 == id);
        root.ok_or(Error::NotFound { what: "folder", id })
    }

    /// An offline root's tracks keep everything, and cannot be played.
    pub async fn set_root_online(&self, root: RootId, online: bool) -> Result<()> {
        let mut writing = self.write().await?;
        let folder = path_of(&mut writing, root).await?;
        let set = sqlx::query("UPDATE roots SET online = ?1 WHERE id = ?2 AND online != ?1");
        if set.bind(online).bind(root.0).execute(writing.db()).await?.rows_affected() == 0 {
            return Ok(());
        }
        let (from, to) = if online { ("offline", "present") } else { ("present", "offline") };
        let files = files_in(&mut writing, &folder).await?;
        set_presence(&mut writing, &files, &[from], to).await?;
        writing.commit_as(Change::Folders).await
    }

    /// Points a root, and all that is in it, at its new place. The next scan brings it online.
    pub async fn relocate_root(&self, root: RootId, to: &Path) -> Result<()> {
        let to = absolute(to)?;
        let mut writing = self.write().await?;
        let from = path_of(&mut writing, root).await?;
        let files = files_in(&mut writing, &from).await?;
        log_files(&mut writing, &files).await?;
        let (inside, moved) = (within("path", "?1"), "?2 || substr(path, length(?1) + 1)");
        // A file that was already catalogued at the new place keeps it.
        let mut script = format!(
            "UPDATE files SET path = {moved} WHERE {inside} AND NOT EXISTS (
                 SELECT 1 FROM files other WHERE other.path = ?2 || substr(files.path, length(?1) + 1)
                     AND other.presence != 'displaced');"
        );
        for table in ["albums", "problems", "folder_encodings", "excluded_folders"] {
            script += &format!("UPDATE OR REPLACE {table} SET path = {moved} WHERE {inside};");
        }
        let script = sqlx::query(AssertSqlSafe(script));
        script.bind(paths::prefix(&from)).bind(paths::prefix(&to)).execute(writing.db()).await?;
        let settle = match make_room(&mut writing, &to, Some(root)).await? {
            Some(_) => sqlx::query("DELETE FROM roots WHERE id = ?1").bind(root.0),
            None => sqlx::query("UPDATE roots SET path = ?2 WHERE id = ?1")
                .bind(root.0)
                .bind(paths::encode(&to)),
        };
        settle.execute(writing.db()).await?;
        writing.commit_as(Change::Folders).await
    }

    /// Takes a root's tracks out of the library. If it is added again, they come back whole.
    pub async fn remove_root(&self, root: RootId) -> Result<Reversal> {
        let mut writing = self.write().await?;
        let folder = path_of(&mut writing, root).await?;
        let files = files_in(&mut writing, &folder).await?;
        let former = sqlx::query_as(
            "SELECT path, online, (SELECT json_group_array(json_array(id, presence)) FROM files
                                   WHERE id IN (SELECT value FROM json_each(?)))
             FROM roots WHERE id = ?",
        );
        let (path, online, Json(presences)) =
            former.bind(Json(&files)).bind(root.0).fetch_one(writing.db()).await?;
        let anywhere = ["present", "missing", "offline", "displaced"];
        set_presence(&mut writing, &files, &anywhere, "detached").await?;
        let remove = format!(
            "DELETE FROM problems WHERE {}; DELETE FROM roots WHERE id = ?2",
            within("path", "?1")
        );
        let remove = sqlx::query(AssertSqlSafe(remove)).bind(paths::prefix(&folder)).bind(root.0);
        remove.execute(writing.db()).await?;
        writing.commit_as(Change::Folders).await?;
        Ok(Reversal::RemovedRoot(RemovedRoot { path, online, files: presences }))
    }

    /// Needs no disk, so that a root that is offline comes back too.
    pub(crate) async fn restore_root(&self, removed: RemovedRoot) -> Result<()> {
        let mut writing = self.write().await?;
        if make_room(&mut writing, &paths::decode(removed.path.clone()), None).await?.is_none() {
            let insert = sqlx::query("INSERT INTO roots (path, online) VALUES (?, ?)");
            insert.bind(&removed.path).bind(removed.online).execute(writing.db()).await?;
        }
        let restore = "UPDATE files SET presence = value->>1 FROM jsonb_each(?1)
            WHERE files.id = value->>0 AND presence = 'detached'";
        writing.for_all(restore, &removed.files).await?;
        let files: Vec<_> = removed.files.iter().map(|(id, _)| *id).collect();
        log_files(&mut writing, &files).await?;
        writing.commit_as(Change::Folders).await
    }

    /// The folders that have an exclusion or an encoding of their own.
    pub async fn folders_with_choices(&self) -> Result<Vec<PathBuf>> {
        let folders = "SELECT path FROM excluded_folders UNION SELECT path FROM folder_encodings";
        let folders = sqlx::query_scalar(folders).fetch_all(&self.readers).await?;
        Ok(folders.into_iter().map(paths::decode).collect())
    }

    /// Gives one folder's exclusion and encoding to the folder that it has become. Returns whether
    /// there was an encoding, with which the next scan reads the files again.
    pub async fn move_folder_choices(&self, from: &Path, to: &Path) -> Result<bool> {
        let mut writing = self.write().await?;
        let exclusion =
            sqlx::query("UPDATE OR REPLACE excluded_folders SET path = ?2 WHERE path = ?1");
        let exclusion = exclusion.bind(paths::encode(from)).bind(paths::encode(to));
        if exclusion.execute(writing.db()).await?.rows_affected() > 0 {
            writing.log(Change::Everything);
        }
        let encoding =
            sqlx::query("UPDATE OR REPLACE folder_encodings SET path = ?2 WHERE path = ?1");
        let encoding = encoding.bind(paths::encode(from)).bind(paths::encode(to));
        let has_encoding = encoding.execute(writing.db()).await?.rows_affected() > 0;
        if has_encoding {
            let reread =
                format!("UPDATE files SET modified_ns = -1 WHERE {}", within("path", "?1"));
            sqlx::query(AssertSqlSafe(reread))
                .bind(paths::prefix(to))
                .execute(writing.db())
                .await?;
        }
        writing.commit_as(Change::Folders).await?;
        Ok(has_encoding)
    }

    /// By folder, so that the last one above a file is the nearest.
    pub async fn encodings(&self) -> Result<Vec<FolderEncoding>> {
        let rows = sqlx::query_as("SELECT path, encoding FROM folder_encodings ORDER BY path");
        let rows = rows.fetch_all(&self.readers).await?.into_iter();
        let one = |(path, encoding)| FolderEncoding { folder: paths::decode(path), encoding };
        Ok(rows.map(one).collect())
    }

    /// `None` goes back to detection. The next scan reads the folder's files again.
    pub async fn set_encoding(&self, folder: &Path, encoding: Option<&str>) -> Result<()> {
        let folder = absolute(folder)?;
        let inside = within("path", "?1");
        let script = format!(
            "UPDATE files SET modified_ns = -1 WHERE {inside};
             UPDATE problems SET modified_ns = -1 WHERE {inside};
             DELETE FROM folder_encodings WHERE path = ?2;
             INSERT INTO folder_encodings (path, encoding) SELECT ?2, ?3 WHERE ?3 IS NOT NULL"
        );
        let mut writing = self.write().await?;
        let script = sqlx::query(AssertSqlSafe(script)).bind(paths::prefix(&folder));
        script.bind(paths::encode(&folder)).bind(encoding).execute(writing.db()).await?;
        writing.commit_as(Change::Folders).await
    }
}

/// Without a trailing separator or `.` parts, so that one folder has one spelling.
pub(crate) fn absolute(folder: &Path) -> Result<PathBuf> {
    if folder.is_absolute() {
        Ok(folder.components().collect())
    } else {
        Err(Error::Refused(format!("{} is not a full path", folder.display())))
    }
}

/// Returns the other root that covers `folder`, or else drops the other roots inside it.
async fn make_room(
    writing: &mut Writing,
    folder: &Path,
    own: Option<RootId>,
) -> Result<Option<u32>> {
    let others = sqlx::query_as("SELECT id, path FROM roots WHERE id IS NOT ?");
    let others: Vec<(u32, String)> =
        others.bind(own.map(|root| root.0)).fetch_all(writing.db()).await?;
    let mut inside = Vec::new();
    for (id, path) in others {
        let path = paths::decode(path);
        if folder.starts_with(&path) {
            return Ok(Some(id));
        }
        inside.extend(path.starts_with(folder).then_some(id));
    }
    let absorb = "DELETE FROM roots WHERE id IN (SELECT value FROM json_each(?1))";
    writing.for_all(absorb, &inside).await?;
    Ok(None)
}

async fn path_of(writing: &mut Writing, root: RootId) -> Result<PathBuf> {
    let path = sqlx::query_scalar("SELECT path FROM roots WHERE id = ?").bind(root.0);
    let path = path.fetch_optional(writing.db()).await?;
    path.map(paths::decode).ok_or(Error::NotFound { what: "folder", id: root.0 })
}

async fn files_in(writing: &mut Writing, folder: &Path) -> Result<Vec<u32>> {
    let sql = format!("SELECT json_group_array(id) FROM files WHERE {}", within("path", "?1"));
    let files = sqlx::query_scalar(AssertSqlSafe(sql)).bind(paths::prefix(folder));
    let Json(files) = files.fetch_one(writing.db()).await?;
    Ok(files)
}
