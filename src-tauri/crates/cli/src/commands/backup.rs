//! `segue backup`, `segue backups` and `segue restore`. None of them needs a library that opens.

use std::path::{Path, PathBuf};

use clap::Args;
use segue_app::{Error, Result, Segue};
use serde_json::json;

use crate::output::{Report, table, word};

#[derive(Args)]
pub struct Backup {
    /// A new file, or an earlier backup to replace
    file: PathBuf,
}

impl Backup {
    pub async fn run(self, data_dir: &Path) -> Result<Report> {
        let file = std::path::absolute(&self.file).map_err(Error::at(&self.file))?;
        let fault = Segue::backup(data_dir, &file).await?.memory_fault;
        let notice = fault.map(|fault| format!("It holds the library alone, since {fault}"));
        let text = format!("Backed up to {}\n{}", file.display(), notice.as_deref().unwrap_or(""));
        let value = json!({ "path": file.to_string_lossy(), "notices": notice.as_slice() });
        Ok(Report::new(value, |_| text))
    }
}

pub fn list(data_dir: &Path) -> Result<Report> {
    let dir = std::path::absolute(data_dir).map_err(Error::at(data_dir))?;
    let backups = segue_app::kept_backups(&dir);
    let value = json!({ "backups": backups });
    let rows = backups
        .into_iter()
        .map(|kept| [kept.local_time(), word(kept.reason), kept.path.display().to_string()]);
    Ok(Report::new(value, |_| table(["Made", "Kind", "File"], rows)))
}

#[derive(Args)]
pub struct Restore {
    /// A file that `segue backup` wrote, or one that `segue backups` lists
    file: PathBuf,
}

impl Restore {
    pub async fn run(self, data_dir: &Path) -> Result<Report> {
        let restored = Segue::restore(data_dir, &self.file).await?;
        let notice = (!restored.had_memory).then_some(
            "The backup holds no memory, so memory is as it was, or empty if it was damaged",
        );
        let kept =
            restored.previous.as_ref().map(|path| format!(" What was there is kept in {path}"));
        let text = format!("Restored.{}\n{}", kept.unwrap_or_default(), notice.unwrap_or_default());
        let value = json!({ "previous": restored.previous, "notices": notice.as_slice() });
        Ok(Report::new(value, |_| text))
    }
}
