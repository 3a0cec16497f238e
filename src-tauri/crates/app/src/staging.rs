//! Staging: music that waits for a listen before it joins the library.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use segue_domain::{Find, Locale, StagedId, StagedItem, StagedState, StagedTags, TrackId};
use segue_ingest::{Staging, StagingError};
use segue_library::{Provenance, Staged};
use segue_media::FileKind;

use crate::{Error, ErrorCode, Result, Segue, Undo, undo::Step};

/// Of one drop.
const MOST_FILES: usize = 1000;
/// How long the copy of an item that was rejected in the window is kept. If Segue quits first, the
/// next start removes it.
const REJECTED_KEPT: Duration = Duration::from_secs(600);

/// What a path or an address names: itself, or a folder's audio files.
pub fn provenances(source: &Path) -> Result<Vec<Provenance>> {
    if let Some(address) = source.to_str().filter(|text| text.contains("://") && !source.exists()) {
        return Ok(vec![Provenance::Address(address.trim().into())]);
    }
    let path = dunce::canonicalize(source).map_err(Error::at(source))?;
    if !path.is_dir() {
        return Ok(vec![Provenance::File(path)]);
    }
    let entries = walkdir::WalkDir::new(&path).sort_by_file_name().into_iter();
    let entries = entries
        .filter_entry(|entry| entry.depth() == 0 || !segue_ingest::is_litter(entry.file_name()));
    let files = entries
        .flatten()
        .map(walkdir::DirEntry::into_path)
        .filter(|file| FileKind::of(file) == FileKind::Audio && file.is_file());
    let files: Vec<_> = files.take(MOST_FILES + 1).map(Provenance::File).collect();
    match files.len() {
        0 => Err(Error::invalid(format!("{} holds no audio files", path.display()))),
        1..=MOST_FILES => Ok(files),
        _ => Err(Error::invalid(format!(
            "{} holds more than {MOST_FILES} audio files; import it instead",
            path.display()
        ))),
    }
}

impl Segue {
    /// Every item that was not rejected, the oldest first.
    pub async fn staging(&self, locale: Locale) -> Result<Vec<StagedItem>> {
        let mut items = self.library().staging().await?;
        items.retain(|item| item.state != StagedState::Streaming);
        self.describe_staged(items, locale).await
    }

    /// As the player shows it: its tags alone.
    pub async fn staged_tags(&self, id: StagedId) -> Result<StagedTags> {
        Ok(self.library().staged(id).await?.details.tags)
    }

    /// Returns when it is staged, or has failed or been cancelled.
    pub async fn stage_now(&self, from: &Provenance) -> Result<Staged> {
        let item = self.add_staged(from).await?;
        self.fetch_staged(item.id, from).await
    }

    /// [`Self::stage_now`] in the background.
    pub async fn stage_later(&self, from: Provenance) -> Result<Staged> {
        let item = self.add_staged(&from).await?;
        self.fetch_later(item.id, from);
        Ok(item)
    }

    /// Goes on from what had arrived, and returns as [`Self::stage_now`] does.
    pub async fn retry_staged(&self, id: StagedId) -> Result<Staged> {
        let item = self.stager().retry(id).await?;
        self.fetch_staged(id, &item.details.from).await
    }

    pub async fn cancel_staged(&self, id: StagedId) -> Result<Staged> {
        Ok(self.stager().cancel(id).await?)
    }

    pub async fn edit_staged(&self, id: StagedId, tags: StagedTags) -> Result<Staged> {
        Ok(self.stager().edit(id, tags).await?)
    }

    /// Returns their tracks, catalogued and not yet analysed.
    pub async fn accept_staged(&self, ids: &[StagedId]) -> Result<Vec<TrackId>> {
        Ok(self.stager().accept(ids, &self.managed_folder(), self.profile()).await?)
    }

    pub async fn reject_staged(&self, ids: &[StagedId]) -> Result<Vec<Staged>> {
        self.stop_previews(ids);
        Ok(self.stager().reject(ids).await?)
    }

    /// As [`Self::reject_staged`], but Segue's copies stay for a while, so that it can be undone.
    pub async fn reject_staged_for_now(&self, ids: &[StagedId]) -> Result<Undo> {
        self.stop_previews(ids);
        let rejected = self.stager().mark_rejected(ids).await?;
        let ids = ids.to_vec();
        self.in_background("removing rejected music", |segue| async move {
            tokio::time::sleep(REJECTED_KEPT).await;
            for id in ids {
                segue.stager().clear(id).await?;
            }
            Ok(())
        });
        Ok(Step::Rejection(rejected).into())
    }

    /// One whose copy has gone by now is fetched again.
    pub(crate) async fn reinstate_staged(&self, items: &[(StagedId, StagedState)]) -> Result<()> {
        for &(id, state) in items {
            let item = self.stager().reinstate(id, state).await?;
            if item.state == StagedState::Downloading {
                self.fetch_later(id, item.details.from);
            }
        }
        Ok(())
    }

    /// Plays a result from its catalogue, and keeps nothing of it.
    pub async fn stream(&self, find: Find) -> Result<()> {
        let sources = self.required_sources().await?;
        self.preview(self.stager().stream(find, &sources).await?);
        Ok(())
    }

    pub async fn describe_staged(
        &self,
        items: Vec<Staged>,
        locale: Locale,
    ) -> Result<Vec<StagedItem>> {
        let selector = match items.iter().any(|item| item.details.sound.is_some()) {
            true => Some(self.selector().await?),
            false => None,
        };
        let mut described = Vec::new();
        for item in items {
            let item = self.stager().notice_loss(item).await?;
            let duplicates = match item.state {
                StagedState::Staged => self.stager().duplicated(self.profile(), &item).await?,
                _ => None,
            };
            let Staged { id, state, details, .. } = item;
            let (moods, fit) = selector
                .as_ref()
                .map(|selector| selector.appraise(&details, locale))
                .unwrap_or_default();
            let (find, descriptors) = (
                details.from.find(),
                details.sound.map(|sound| sound.descriptors).unwrap_or_default(),
            );
            described.push(StagedItem {
                id,
                state,
                source: details.from.name(),
                find: find.map(|find| find.id.clone()),
                licence: find.and_then(|find| find.licence.clone()),
                link: find.map(|find| find.link.clone()),
                tags: details.tags,
                duration_s: details.duration_s,
                progress: details.progress,
                cause: details.cause,
                fault: details.fault,
                bpm: descriptors.bpm,
                key: descriptors.key,
                moods,
                fit,
                duplicates,
            });
        }
        Ok(described)
    }

    /// Finishes whatever a process that was killed had begun.
    pub(crate) async fn resume_staging(&self) -> Result<()> {
        self.stager().sweep().await?;
        for Staged { id, state, details, .. } in self.library().staging().await? {
            match state {
                StagedState::Downloading => self.fetch_later(id, details.from),
                StagedState::Accepting => drop(self.accept_staged(&[id]).await?),
                _ => {}
            }
        }
        Ok(())
    }

    pub(crate) fn stager(&self) -> Staging {
        Staging { library: self.library().clone(), models: self.models().clone() }
    }

    fn stop_previews(&self, ids: &[StagedId]) {
        let mut previews = self.queue();
        previews.retain(|entry| entry.staged.is_some_and(|id| ids.contains(&id)));
        if !previews.is_empty() {
            self.remove_entries(&previews.iter().map(|entry| entry.id).collect::<Vec<_>>());
        }
    }

    async fn add_staged(&self, from: &Provenance) -> Result<Staged> {
        if from.find().is_some() {
            self.required_sources().await?;
        }
        Ok(self.stager().add(from).await?)
    }

    async fn fetch_staged(&self, id: StagedId, from: &Provenance) -> Result<Staged> {
        Ok(self.stager().fetch(id, from, &*self.sources().await).await?)
    }

    fn fetch_later(&self, id: StagedId, from: Provenance) {
        self.in_background("a download", move |segue| async move {
            segue.fetch_staged(id, &from).await
        });
    }

    fn managed_folder(&self) -> PathBuf {
        self.settings()
            .library
            .managed_folder
            .map_or_else(|| self.data_dir().join("music"), PathBuf::from)
    }
}

impl From<StagingError> for Error {
    fn from(error: StagingError) -> Self {
        match error {
            StagingError::Library(cause) => cause.into(),
            StagingError::Scan(cause) => cause.into(),
            StagingError::Crashed(cause) => cause.into(),
            StagingError::Disk { path, cause } => Self::at(&path)(cause),
            StagingError::Online(segue_online::OnlineError::BadAddress)
            | StagingError::Unreadable(_)
            | StagingError::NotTheSong(_)
            | StagingError::Refused(_) => Self::invalid(error),
            StagingError::Online(_) => Self::new(ErrorCode::OnlineFailed, error),
        }
    }
}
