//! The one way that Segue writes a file that the listener has named.

mod guard;
mod partial;

use std::{
    fs::File,
    io::Write,
    path::{Path, PathBuf},
};

use serde::Deserialize;
use specta::Type;

use self::partial::Partial;
use crate::{Error, Result, Segue};

/// What a file that Segue writes holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum ExportKind {
    Backup,
    Playlist,
    History,
    Memory,
    Mix,
    Card,
}

impl ExportKind {
    /// Whether it holds the listener's words, and so is for its owner alone wherever it lies.
    fn is_private(self) -> bool {
        matches!(self, Self::Backup | Self::Memory)
    }
}

impl Segue {
    /// Refuses a name that an export would refuse, before any work is done for it. Returns whether
    /// the export would replace a file.
    pub async fn check_export(&self, kind: ExportKind, to: &Path) -> Result<bool> {
        let target = check(self.data_dir(), kind, to).await?;
        if kind == ExportKind::Mix && !self.tracks_named(target.as_os_str()).await?.is_empty() {
            let path = to.display();
            return Err(Error::invalid(format!("{path} is in your library; choose another name")));
        }
        Ok(target.exists())
    }

    pub(crate) async fn export(&self, kind: ExportKind, to: &Path, bytes: Vec<u8>) -> Result<()> {
        let name = to.to_owned();
        let fill = move |file: &mut File| file.write_all(&bytes).map_err(Error::at(&name));
        write(self.data_dir(), kind, to, fill).await
    }
}

/// The file that writing to `to` would make or replace, if that destroys nothing else.
pub(crate) async fn check(data_dir: &Path, kind: ExportKind, to: &Path) -> Result<PathBuf> {
    let (data_dir, to) = (data_dir.to_owned(), to.to_owned());
    tokio::task::spawn_blocking(move || guard::target(&data_dir, kind, &to)).await?
}

/// Writes the file that `fill` fills. It appears whole or not at all, and replaces nothing but an
/// earlier file of its kind.
pub(crate) async fn write(
    data_dir: &Path,
    kind: ExportKind,
    to: &Path,
    fill: impl FnOnce(&mut File) -> Result<()> + Send + 'static,
) -> Result<()> {
    let (data_dir, to) = (data_dir.to_owned(), to.to_owned());
    let write = move || {
        let target = guard::target(&data_dir, kind, &to)?;
        let mut partial = Partial::beside(&target).map_err(Error::at(&to))?;
        fill(partial.file())?;
        // A mix takes minutes, in which anything may have come to lie there.
        guard::target(&data_dir, kind, &target)?;
        let earlier = target.metadata().ok();
        partial.publish(&target).map_err(Error::at(&to))?;
        match earlier {
            _ if kind.is_private() => {}
            Some(earlier) => drop(std::fs::set_permissions(&target, earlier.permissions())),
            None => segue_ingest::permissions::share_as_usual(&target),
        }
        Ok(())
    };
    tokio::task::spawn_blocking(write).await?
}
