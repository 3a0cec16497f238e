//! A glance at roots, which is far cheaper than a scan.

use std::time::Duration;

use futures::future::try_join_all;
use segue_library::{Library, Root};

use super::{Result, places::Place, walk};
use crate::disk;

const GLANCE: Duration = Duration::from_secs(1);

/// Takes roots that are gone or empty offline, and brings back those that hold music again.
/// One that is slow to answer stays as it is.
pub async fn check_roots(library: &Library, roots: Vec<Root>) -> Result<()> {
    let filled = roots.into_iter().filter(|root| root.has_files);
    let checks: Vec<_> = filled.map(|root| check(library, root)).collect();
    try_join_all(checks).await.map(drop)
}

async fn check(library: &Library, root: Root) -> Result<()> {
    let place = Place { folder: root.path.clone(), root: None, only: None };
    let glance = disk::attend(&root.path, GLANCE, move |pulse| walk::holds_audio(&place, pulse));
    if let Some(online) = glance.await.ok().filter(|&online| online != root.online) {
        library.set_root_online(root.id, online).await?;
    }
    Ok(())
}
