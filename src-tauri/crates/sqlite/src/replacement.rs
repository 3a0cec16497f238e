//! Putting one database in another's place, without losing a write by any process.

use std::{
    fs::{self, File},
    path::Path,
};

use crate::{DatabaseFile, Error, Result, pages::PageCopy};

/// A replacement that is ready. Nothing can write to the live database while this lasts, and dropping
/// it changes nothing.
pub struct Replacement {
    live: DatabaseFile,
    source: DatabaseFile,
    method: Method,
    is_live_sound: bool,
    _turn: File,
}

enum Method {
    /// The pages go into the live file, so that other processes simply see everything change.
    InPlace(PageCopy),
    /// The source is renamed. A process with the old file open would go on writing to that, so this
    /// holds the lock which proves that there is none.
    Rename { _alone: File },
}

impl Replacement {
    /// `source` is on the same disk, and is not in WAL mode. It may be written to until [`Self::finish`].
    pub async fn begin(live: &DatabaseFile, source: &DatabaseFile) -> Result<Self> {
        let turn = live.wait_for_turn().await?;
        let is_live_sound = match live.check().await {
            Ok(()) => true,
            Err(Error::Damaged { .. } | Error::Database(_)) => false,
            Err(other) => return Err(other),
        };
        let alone = if is_live_sound { None } else { live.try_take_alone()? };
        let in_use = || Error::InUse { path: live.path().into() };
        let method = match alone {
            Some(alone) => Method::Rename { _alone: alone },
            None if !live.has_content() => return Err(in_use()),
            None => match PageCopy::begin(source, live).await {
                Err(Error::Damaged { .. }) => return Err(in_use()),
                copy => Method::InPlace(copy?),
            },
        };
        Ok(Self { live: live.clone(), source: source.clone(), method, is_live_sound, _turn: turn })
    }

    /// Whether the live database is there, and passed its check.
    pub fn is_live_sound(&self) -> bool {
        self.is_live_sound
    }

    /// Copies the live database as it is, damage and all. Returns false if there is nothing to copy.
    pub async fn set_aside(&mut self, to: &Path) -> Result<bool> {
        if !self.live.has_content() {
            return Ok(false);
        }
        match self.method {
            Method::Rename { .. } => drop(self.live.copy_bytes_to(to).await?),
            Method::InPlace(_) => {
                PageCopy::begin(&self.live, &DatabaseFile::at(to)).await?.finish().await?;
            }
        }
        Ok(true)
    }

    /// Replaces the live database in one step, and uses up the source's file.
    pub async fn finish(self) -> Result<()> {
        let (live, source) = (self.live.path(), self.source.path());
        match self.method {
            Method::InPlace(copy) => {
                copy.finish().await?;
                fs::remove_file(source).map_err(Error::at(source))?;
                self.live.empty_log().await
            }
            Method::Rename { _alone } => {
                self.live.remove_logs()?;
                let flushed = File::options().write(true).open(source).and_then(|it| it.sync_all());
                flushed.and_then(|()| fs::rename(source, live)).map_err(Error::at(live))
            }
        }
    }
}
