//! Brings an item's audio, cover and lyrics into its folder.

use std::{path::Path, time::Duration};

use segue_domain::{Find, StagedId, StagedState};
use segue_library::{Provenance, Staged, StagedDetails};
use segue_media::limits;
use segue_online::{Download, OnlineError, Sources, web_address};
use tokio::{
    fs,
    sync::{Semaphore, watch},
    task::spawn_blocking,
};

use tokio_util::sync::CancellationToken;

use super::{COVER, COVER_PX, LYRICS, Result, Staging, StagingError, allowed, at, examine, names};

const LARGEST_DOWNLOAD: u64 = 2 << 30;
/// How often progress is written, and so how soon a cancellation is seen.
const REPORT_EVERY: Duration = Duration::from_millis(300);
static AT_ONCE: Semaphore = Semaphore::const_new(3);

type Progress = watch::Sender<Option<f32>>;

impl Staging {
    /// Returns when the item is staged, or has failed or been cancelled. `from` is as it was given,
    /// password and all.
    pub async fn fetch(
        &self,
        id: StagedId,
        from: &Provenance,
        sources: &Sources,
    ) -> Result<Staged> {
        let _turn = AT_ONCE.acquire().await;
        let _held = self.library.hold_staged(id).await?;
        let item = self.library.staged(id).await?;
        if item.state != StagedState::Downloading {
            return Ok(item);
        }
        let progress = Progress::new(item.details.progress);
        let (done, stop) = (CancellationToken::new(), CancellationToken::new());
        let work = async {
            let _done = done.clone().drop_guard();
            stop.run_until_cancelled(self.bring(&item, from, sources, &progress)).await
        };
        let reports = async {
            let _stop = stop.clone().drop_guard();
            while done.run_until_cancelled(tokio::time::sleep(REPORT_EVERY)).await.is_some() {
                let share = *progress.borrow();
                if self.library.change_staged(id, |item| item.details.progress = share).await?.state
                    != StagedState::Downloading
                {
                    break;
                }
            }
            Ok::<_, StagingError>(())
        };
        let (outcome, reported) = tokio::join!(work, reports);
        reported?;
        let settle = |item: &mut Staged| match outcome
            .filter(|_| item.state == StagedState::Downloading)
        {
            Some(Ok(details)) => (item.state, item.details) = (StagedState::Staged, details),
            Some(Err(error)) => {
                item.state = StagedState::Failed;
                (item.details.cause, item.details.fault) = (Some(error.to_string()), error.fault());
            }
            None => {}
        };
        Ok(self.library.change_staged(id, settle).await?)
    }

    /// Buffers a song for the player alone. Rejecting it drops the buffer.
    pub async fn stream(&self, find: Find, sources: &Sources) -> Result<StagedId> {
        let audio = sources.locate(&find).await?.audio;
        let id = self.note(&Provenance::Catalogue(find.into()), StagedState::Streaming).await?;
        let (folder, name) = (self.folder(id), "stream");
        let buffered = async {
            self.library.claim_staged(id).await?;
            fs::create_dir_all(&folder).await.map_err(at(&folder))?;
            audio.run(&folder.join(name), LARGEST_DOWNLOAD, |_, _| {}).await?;
            Ok(self.library.change_staged(id, |item| item.details.file = Some(name.into())).await?)
        };
        if let Err(error) = buffered.await {
            self.reject(&[id]).await?;
            return Err(error);
        }
        Ok(id)
    }

    async fn bring(
        &self,
        item: &Staged,
        from: &Provenance,
        sources: &Sources,
        progress: &Progress,
    ) -> Result<StagedDetails> {
        let folder = self.folder(item.id);
        let arrival = folder.join(".audio");
        fs::create_dir_all(&folder).await.map_err(at(&folder))?;
        let download = async |download: Download| {
            let report = |bytes, total: Option<u64>| {
                progress.send_replace(total.map(|total| bytes as f32 / total as f32));
            };
            download.run(&arrival, LARGEST_DOWNLOAD, report).await
        };
        match from {
            Provenance::File(path) => {
                let (path, arrival) = (path.clone(), arrival.clone());
                spawn_blocking(move || copy(&path, &arrival)).await??;
            }
            Provenance::Address(address) => {
                let url = web_address(address).ok_or(OnlineError::BadAddress)?;
                download(Download { home: Some(url.clone()), url, bytes: None, checksum: None })
                    .await?;
            }
            Provenance::Catalogue(find) => {
                let located = sources.locate(find).await?;
                allowed(located.offer)?;
                download(located.audio).await?;
                if let Some(lyrics) = located.lyrics {
                    fs::write(folder.join(LYRICS), lyrics).await.map_err(at(&folder))?;
                }
                if let Some(cover) = located.cover
                    && let Err(error) =
                        cover.run(&folder.join(COVER), limits::COVER_BYTES, |_, _| {}).await
                {
                    tracing::info!(%error, "a download goes without its cover");
                }
            }
        }
        let (details, models, name) =
            (item.details.clone(), self.models.clone(), names::file_name(from));
        spawn_blocking(move || {
            let examined = examine::examine(&arrival, &name, details, &models);
            std::fs::remove_file(&arrival).ok();
            examined
        })
        .await?
    }
}

/// With the lyrics and the cover that lie beside it. The original is only read.
fn copy(original: &Path, to: &Path) -> Result<()> {
    segue_media::read(original, None)?;
    let mut audio = std::fs::File::open(original).map_err(at(original))?;
    std::fs::File::create(to)
        .and_then(|mut copy| std::io::copy(&mut audio, &mut copy).and_then(|_| copy.sync_all()))
        .map_err(at(to))?;
    let beside = ["lrc", "LRC", "txt"].map(|extension| original.with_extension(extension));
    if let Some(lyrics) =
        beside.iter().find(|path| matches!(segue_media::read_lyrics(path, None), Ok(Some(_))))
    {
        std::fs::read(lyrics)
            .and_then(|text| std::fs::write(to.with_file_name(LYRICS), text))
            .map_err(at(lyrics))?;
    }
    if let Ok(Some(cover)) = segue_media::cover(original, COVER_PX, &to.with_file_name(".covers")) {
        std::fs::write(to.with_file_name(COVER), cover).map_err(at(to))?;
    }
    Ok(())
}
