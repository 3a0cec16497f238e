//! The daily backup.

use std::time::{Duration, SystemTime};

use segue_domain::{ChangeNo, Timestamp};

use super::{
    BackupReason, archive, databases, kept_backups, lock::BackupLock, restore::finish_interrupted,
};
use crate::{Result, Segue};

const DAY_MS: i64 = 24 * 60 * 60 * 1000;
/// How often a long-lived process looks whether a backup is due.
const LOOK_EVERY: Duration = Duration::from_secs(60);
const WAIT_AFTER_FAILURE: Duration = Duration::from_secs(60 * 60);
/// The largest databases that are backed up while somebody may be waiting for Segue.
const QUICK_BYTES: u64 = 64 << 20;

impl Segue {
    /// The number of the record's last change.
    pub async fn last_change(&self) -> Result<ChangeNo> {
        Ok(self.library().last_change().await?)
    }

    /// Makes the daily backup, if it is due and takes only a moment. A failure is logged.
    pub async fn back_up_if_quick(&self) {
        let sizes = databases(self.data_dir()).map(|file| file.path().metadata());
        if sizes.iter().flatten().map(|file| file.len()).sum::<u64>() <= QUICK_BYTES {
            self.back_up_if_due().await;
        }
    }

    /// Makes the daily backup, if it is due. A failure is logged, and returns false.
    pub async fn back_up_if_due(&self) -> bool {
        let made = Box::pin(self.back_up_daily()).await;
        made.inspect_err(|error| tracing::warn!(%error, "the daily backup failed")).is_ok()
    }

    pub(crate) async fn keep_backing_up(&self) {
        self.back_up_if_quick().await;
        loop {
            tokio::time::sleep(LOOK_EVERY).await;
            if !self.back_up_if_due().await {
                tokio::time::sleep(WAIT_AFTER_FAILURE).await;
            }
        }
    }

    async fn back_up_daily(&self) -> Result<()> {
        if !self.is_backup_due() || self.is_empty().await? {
            return Ok(());
        }
        let lock = BackupLock::wait(self.data_dir()).await?;
        // Another process may have made it meanwhile.
        if !self.is_backup_due() {
            return Ok(());
        }
        finish_interrupted(self.data_dir(), Some(&lock)).await?;
        let scratch = lock.scratch()?;
        let packed = archive::pack(self.data_dir(), scratch.path()).await?;
        let reason = match packed.memory_fault {
            None => BackupReason::Daily,
            Some(_) => BackupReason::LibraryOnly,
        };
        lock.keep(&packed.file, reason).map(drop)
    }

    fn is_backup_due(&self) -> bool {
        let now = Timestamp::from(SystemTime::now());
        !kept_backups(self.data_dir()).iter().any(|kept| {
            matches!(kept.reason, BackupReason::Daily | BackupReason::LibraryOnly)
                && (0..DAY_MS).contains(&(now.0 - kept.at.0))
        })
    }

    /// Whether there is neither a track nor a memory to lose.
    async fn is_empty(&self) -> Result<bool> {
        let [_, memory] = databases(self.data_dir());
        let has_tracks = self.counts().await?.tracks > 0;
        Ok(!has_tracks && (memory.is_new() || self.0.memory.spaces().await?.is_empty()))
    }
}
