//! Covers, made into thumbnails when they are first looked at rather than during a scan.

use segue_domain::TrackId;
use segue_library::{Library, Result};
use tokio::sync::Semaphore;

use crate::{
    disk::{self, PATIENCE},
    scan::root_of,
};

/// A page of albums asks for dozens at once, and a huge one decodes to hundreds of megabytes.
static AT_ONCE: Semaphore = Semaphore::const_new(2);

/// A JPEG that fits a square of `side` pixels. `None` where there is no usable image, or the file
/// is out of reach.
pub async fn cover(library: &Library, track: TrackId, side: u32) -> Result<Option<Vec<u8>>> {
    let playable = library.playables(&[track]).await?.pop();
    let Some(path) = playable.filter(|track| track.available).map(|track| track.path) else {
        return Ok(None);
    };
    let roots = library.roots().await?;
    let volume = root_of(&roots, &path).map_or(&path, |root| &root.path).clone();
    let cache = library.dir().join("covers");
    let _turn = AT_ONCE.acquire().await;
    let cover = disk::attend(&volume, PATIENCE, move |_| {
        let cover = segue_media::cover(&path, side, &cache);
        cover.inspect_err(|why| tracing::info!(%why, path = %path.display(), "no cover")).ok()?
    });
    Ok(cover.await.unwrap_or_default())
}
