//! The whole record and all memory, to and from one file.

use std::path::{Path, PathBuf};

use segue_library::Library;
use segue_memory::Memory;

use crate::{Error, Result, Segue, memory::DATABASE};

impl Segue {
    pub async fn backup(&self, to: &Path) -> Result<()> {
        self.library()
            .backup_with(to, |partial| async move { Ok(self.0.memory.copy_into(&partial).await?) })
            .await
    }

    /// Needs no open library, since a damaged one cannot be opened. Every process that has the
    /// folder open sees the change. Returns where the record as it was has been kept.
    pub async fn restore(data_dir: &Path, from: &Path) -> Result<PathBuf> {
        // Any other fault of the file is the library's to name.
        if let Err(newer @ segue_memory::Error::NeedsNewerSegue) = Memory::check_copy(from).await {
            return Err(newer.into());
        }
        let (kept, database) =
            (Library::restore_into(data_dir, from).await?, data_dir.join(DATABASE));
        let mut memory = Memory::at(&database);
        if memory.copy_into(&kept).await.is_err() {
            // One of the two is damaged, so the memory is kept as the file that it is.
            memory.close().await;
            std::fs::rename(&database, kept.with_extension(DATABASE))
                .map_err(Error::at(&database))?;
            memory = Memory::at(&database);
        }
        let restored = memory.restore_from(from).await;
        memory.close().await;
        Ok(restored.map(|()| kept)?)
    }
}

impl Segue {
    /// Calls `remove` on the databases, and returns its result.
    pub(crate) async fn remove_everywhere<T, Removal: Future<Output = Result<T>>>(
        &self,
        remove: impl Fn(Library, Memory) -> Removal,
    ) -> Result<T> {
        remove(self.library().clone(), self.0.memory.clone()).await
    }
}
