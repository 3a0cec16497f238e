//! The listener's music folders.

use std::path::{Path, PathBuf};

use segue_domain::RootId;
use segue_ingest::{Scan, ScanReport, exchange};
use segue_library::FolderEncoding;
use serde::Serialize;
use specta::Type;

use crate::{Error, ErrorCode, Result, Segue, Undo};

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Folder {
    pub id: RootId,
    #[serde(serialize_with = "segue_domain::lossy_path")]
    #[specta(type = String)]
    pub path: PathBuf,
    pub online: bool,
    pub tracks: u32,
    /// Those that the listener chose for it, or for folders inside it.
    pub encodings: Vec<FolderEncoding>,
}

impl Segue {
    pub async fn folders(&self) -> Result<Vec<Folder>> {
        let encodings = self.library().encodings().await?;
        let mut folders = Vec::new();
        for root in self.library().roots().await? {
            let inside = encodings.iter().filter(|chosen| chosen.folder.starts_with(&root.path));
            let encodings = inside.cloned().collect();
            let tracks = self.library().count_under(&root.path).await?;
            folders.push(Folder {
                id: root.id,
                path: root.path,
                online: root.online,
                tracks,
                encodings,
            });
        }
        Ok(folders)
    }

    /// The folder that was added at this path, which need not exist any more.
    pub async fn folder_at(&self, path: &Path) -> Result<RootId> {
        let roots = self.library().roots().await?;
        let at = |path: PathBuf| roots.iter().find(|root| root.path == path).map(|root| root.id);
        let plain = std::path::absolute(path).ok().and_then(at);
        plain.or_else(|| at(dunce::canonicalize(path).ok()?)).ok_or_else(|| {
            let path = path.display();
            let message = format!("{path} is not a music folder; `segue folders list` names them");
            Error::new(ErrorCode::NotFound, message)
        })
    }

    /// Takes its tracks out of the library, never off the disk. Added again, they come back whole.
    pub async fn remove_folder(&self, folder: RootId) -> Result<Undo> {
        Ok(self.library().remove_root(folder).await?.into())
    }

    /// Points a folder at the place that it has moved to, and scans it there.
    pub async fn relocate_folder(&self, folder: RootId, to: &Path) -> Result<ScanReport> {
        let to = real_folder(to).await?;
        self.library().relocate_root(folder, &to).await?;
        self.run_scan(Scan::of_folders(self.library(), vec![to]).await?).await
    }

    /// Reads the legacy text in a folder and below it again, as `encoding`, or as detected.
    pub async fn set_folder_encoding(
        &self,
        folder: &Path,
        encoding: Option<&str>,
    ) -> Result<ScanReport> {
        let encoding = encoding.map(exchange::encoding_named).transpose()?;
        let folder = match self.library().encodings().await?.iter().any(|set| set.folder == folder)
        {
            true => folder.to_owned(),
            false => real_folder(folder).await?,
        };
        self.library().set_encoding(&folder, encoding.map(|encoding| encoding.name())).await?;
        let roots = self.library().roots().await?.into_iter().map(|root| root.path);
        let mut affected: Vec<_> = roots.filter(|root| root.starts_with(&folder)).collect();
        affected.push(folder);
        self.run_scan(Scan::of_folders(self.library(), affected).await?).await
    }
}

async fn real_folder(path: &Path) -> Result<PathBuf> {
    let asked = path.to_owned();
    let real = tokio::task::spawn_blocking(move || {
        let real = dunce::canonicalize(asked)?;
        real.read_dir().map(|_| real)
    });
    real.await?.map_err(Error::at(path))
}
