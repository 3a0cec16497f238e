//! The whole record, to and from one file.

use std::path::{Path, PathBuf};

use segue_library::Library;

use crate::{Result, Segue};

impl Segue {
    pub async fn backup(&self, to: &Path) -> Result<()> {
        Ok(self.library().backup(to).await?)
    }

    /// Needs no open library, since a damaged one cannot be opened. Every process that has the
    /// folder open sees the change. Returns where the record as it was has been kept.
    pub async fn restore(data_dir: &Path, from: &Path) -> Result<PathBuf> {
        Ok(Library::restore_into(data_dir, from).await?)
    }
}
