//! `segue backup` and `segue restore`.

use std::path::{Path, PathBuf};

use clap::Args;
use segue_app::{Error, Result, Segue};
use serde_json::json;

use crate::output::Report;

#[derive(Args)]
pub struct Backup {
    /// A new file, or an earlier backup to replace
    file: PathBuf,
}

impl Backup {
    pub async fn run(self, segue: &Segue) -> Result<Report> {
        let file = std::path::absolute(&self.file).map_err(Error::at(&self.file))?;
        segue.backup(&file).await?;
        let text = format!("Backed up to {}", file.display());
        Ok(Report::new(json!({ "path": file.to_string_lossy() }), |_| text))
    }
}

#[derive(Args)]
pub struct Restore {
    /// A file that `segue backup` wrote
    file: PathBuf,
}

impl Restore {
    pub async fn run(self, data_dir: &Path) -> Result<Report> {
        let kept = Segue::restore(data_dir, &self.file).await?;
        let text = format!("Restored. The library as it was is kept in {}", kept.display());
        Ok(Report::new(json!({ "previous": kept.to_string_lossy() }), |_| text))
    }
}
