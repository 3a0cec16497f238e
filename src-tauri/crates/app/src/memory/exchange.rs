//! A space to and from files.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use segue_domain::{Erasure, Timestamp};
use segue_memory::{Contents, LARGEST_FILE, Space, SpaceKey};
use serde::Serialize;
use specta::Type;

use crate::{Error, ExportKind, Result, Segue};

const SNAPSHOTS_KEPT: usize = 10;

/// How much a file held.
#[derive(Debug, Clone, Copy, Serialize, Type)]
pub struct Exchanged {
    pub nodes: u32,
    pub edges: u32,
    pub turns: u32,
}

impl From<&Contents> for Exchanged {
    fn from(Contents { nodes, edges, turns }: &Contents) -> Self {
        Self { nodes: nodes.len() as u32, edges: edges.len() as u32, turns: turns.len() as u32 }
    }
}

impl Segue {
    /// Adds a YAML file's graph, or none of it.
    pub async fn import_memory(&self, space: &Space, path: &Path) -> Result<Exchanged> {
        let file = path.to_owned();
        let read = move || {
            let text = segue_media::read_text(&file, "memory file", LARGEST_FILE, None)
                .map_err(|why| why.to_string())?;
            Contents::from_yaml(&text).map_err(|why| why.to_string())
        };
        let contents = crate::worker::aside(read).await?;
        fill(
            space,
            contents.map_err(|why| {
                Error::invalid(format!("cannot import {}: {why}", path.display()))
            })?,
        )
        .await
    }

    /// Makes a space of this name, with a made-up listener's life in it.
    pub async fn sample_memory(&self, name: &str) -> Result<SpaceKey> {
        let key = self.create_space(name).await?;
        fill(&self.memory(Some(key.clone())).await?, Contents::sample()?).await?;
        Ok(key)
    }

    /// As a web page if the name says so, and otherwise as YAML.
    pub async fn export_memory(&self, space: &Space, to: &Path) -> Result<Exchanged> {
        let contents = space.contents().await?;
        let is_page = to
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("html") || end.eq_ignore_ascii_case("htm"));
        let text = if is_page { contents.to_html() } else { contents.to_yaml()? };
        self.export(ExportKind::Memory, to, text.into()).await?;
        Ok((&contents).into())
    }

    /// Exports a space into the data folder, and returns the file's path from there.
    pub async fn snapshot_memory(&self, space: &Space) -> Result<PathBuf> {
        let (name, folder) = (
            format!("{}.yaml", Timestamp::from(SystemTime::now()).0),
            self.data_dir().join(snapshots(space.key())),
        );
        fs::create_dir_all(&folder).map_err(Error::at(&folder))?;
        self.export_memory(space, &folder.join(&name)).await?;
        self.drop_snapshots(space.key(), SNAPSHOTS_KEPT)?;
        Ok(snapshots(space.key()).join(name))
    }

    /// Deletes all but the newest `kept`.
    pub(super) fn drop_snapshots(&self, space: &SpaceKey, kept: usize) -> Result<()> {
        self.snapshot_files(space).iter().rev().skip(kept).try_for_each(|file| remove(file))
    }

    /// Rewrites each snapshot that holds what is being removed, and deletes any that cannot be read.
    pub(super) fn cleanse_snapshots(&self, space: &SpaceKey, erasure: &Erasure) -> Result<()> {
        for file in self.snapshot_files(space) {
            let text = fs::read_to_string(&file).ok();
            let Some(before) = text.and_then(|text| Contents::from_yaml(&text).ok()) else {
                remove(&file)?;
                continue;
            };
            let after = before.without(&mut erasure.clone());
            if after != before {
                let text = after.to_yaml()?;
                let write = || {
                    let partial = tempfile::NamedTempFile::new_in(file.parent().unwrap_or(&file))?;
                    fs::write(&partial, text)?;
                    Ok(partial.persist(&file).map(drop)?)
                };
                write().map_err(Error::at(&file))?;
            }
        }
        Ok(())
    }

    /// Takes a space's snapshots along to its new key.
    pub(super) fn move_snapshots(&self, from: &SpaceKey, to: &SpaceKey) -> Result<()> {
        let folder = self.data_dir().join(snapshots(to));
        for file in self.snapshot_files(from) {
            fs::create_dir_all(&folder).map_err(Error::at(&folder))?;
            let moved = fs::rename(&file, folder.join(file.file_name().unwrap_or_default()));
            unless_gone(moved).map_err(Error::at(&file))?;
        }
        Ok(())
    }

    /// Oldest first. One that a crash left half written comes before them all.
    fn snapshot_files(&self, space: &SpaceKey) -> Vec<PathBuf> {
        let files = fs::read_dir(self.data_dir().join(snapshots(space))).into_iter().flatten();
        let mut files = Vec::from_iter(files.flatten().map(|file| file.path()));
        files.sort();
        files
    }
}

fn remove(file: &Path) -> Result<()> {
    unless_gone(fs::remove_file(file)).map_err(Error::at(file))
}

/// Another process may have done the same a moment before.
fn unless_gone(done: io::Result<()>) -> io::Result<()> {
    done.or_else(|cause| if cause.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(cause) })
}

async fn fill(space: &Space, contents: Contents) -> Result<Exchanged> {
    let counts = (&contents).into();
    space.import(contents).await?;
    // It is safe by now, and can be found by keyword.
    if let Err(error) = space.embed_missing(usize::MAX).await {
        tracing::warn!(%error, "imported memories wait for their vectors");
    }
    Ok(counts)
}

/// Named by a hash, since a space's name may hold any character.
fn snapshots(space: &SpaceKey) -> PathBuf {
    let hash = xxhash_rust::xxh3::xxh3_128(serde_json::json!(space).to_string().as_bytes());
    Path::new("snapshots").join(format!("{hash:032x}"))
}
