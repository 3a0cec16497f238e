//! Folders and genres that are kept out of recommendations, for every profile.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use segue_domain::{Change, Facet, fold};
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::{
    Labels, Library, Result,
    catalogue::absolute,
    store::{columns, paths},
};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Exclusion {
    /// With all that is below it.
    Folder { path: PathBuf },
    /// As files or the listener label it; an inferred genre excludes nothing.
    Genre { name: String },
}

impl Library {
    /// Folders, then genres.
    pub async fn exclusions(&self) -> Result<Vec<Exclusion>> {
        let rows: Vec<(bool, String)> = sqlx::query_as(
            "SELECT FALSE, path FROM excluded_folders
             UNION ALL SELECT TRUE, name FROM excluded_genres ORDER BY 1, 2",
        )
        .fetch_all(&self.readers)
        .await?;
        let exclusions = rows.into_iter().map(|row| match row {
            (true, name) => Exclusion::Genre { name },
            (false, path) => Exclusion::Folder { path: paths::decode(path) },
        });
        Ok(exclusions.collect())
    }

    pub async fn exclude(&self, exclusion: &Exclusion) -> Result<()> {
        let folder = "INSERT OR IGNORE INTO excluded_folders (path) VALUES (?)";
        let genre = "INSERT OR IGNORE INTO excluded_genres (identity, name) VALUES (?, ?)";
        self.change_exclusion(exclusion, folder, genre).await
    }

    /// Lifts an exclusion.
    pub async fn include(&self, exclusion: &Exclusion) -> Result<()> {
        let folder = "DELETE FROM excluded_folders WHERE path = ?";
        let genre = "DELETE FROM excluded_genres WHERE identity = ?";
        self.change_exclusion(exclusion, folder, genre).await
    }

    async fn change_exclusion(
        &self,
        exclusion: &Exclusion,
        for_folder: &'static str,
        for_genre: &'static str,
    ) -> Result<()> {
        let change = match exclusion {
            Exclusion::Folder { path } => {
                sqlx::query(for_folder).bind(paths::encode(&absolute(path)?))
            }
            Exclusion::Genre { name } => {
                let name = columns::name("genre", name)?;
                sqlx::query(for_genre).bind(fold::identity(name)).bind(name)
            }
        };
        let mut writing = self.write().await?;
        if change.execute(writing.db()).await?.rows_affected() > 0 {
            writing.log(Change::Everything);
        }
        writing.commit().await
    }
}

/// The exclusions, ready to test many tracks against.
#[derive(Default)]
pub(crate) struct Excluded {
    folders: Vec<PathBuf>,
    genres: HashSet<String>,
}

impl From<Vec<Exclusion>> for Excluded {
    fn from(exclusions: Vec<Exclusion>) -> Self {
        let mut excluded = Self::default();
        for exclusion in exclusions {
            match exclusion {
                Exclusion::Folder { path } => excluded.folders.push(path),
                Exclusion::Genre { name } => excluded.genres.extend([fold::identity(&name)]),
            }
        }
        excluded
    }
}

impl Excluded {
    pub fn covers(&self, folder: &Path, labels: &Labels) -> bool {
        let mut genres = labels.get(&Facet::Genre).into_iter().flatten();
        self.folders.iter().any(|excluded| folder.starts_with(excluded))
            || (!self.genres.is_empty()
                && genres.any(|genre| self.genres.contains(&fold::identity(genre))))
    }
}
