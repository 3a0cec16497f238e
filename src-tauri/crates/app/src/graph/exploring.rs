//! Walking the graph by hand.

use segue_agent::{Centre, Neighbourhood, Selector};
use segue_domain::{Entity, Locale, Track};
use tokio::time::timeout;

use super::A_MOMENT;
use crate::{Error, ErrorCode, MOST_TRACKS, Result, Segue};

impl Segue {
    /// Artists and tracks by name, through typos and either Chinese script.
    pub async fn look_up(&self, name: &str, limit: usize) -> Result<Vec<Entity>> {
        Ok(self.selector().await?.look_up(name, limit.min(MOST_TRACKS)).await?)
    }

    pub async fn explore(&self, centre: Centre, locale: Locale) -> Result<Neighbourhood> {
        let around = self.sociable().await?.explore(centre, locale).await?;
        around.ok_or_else(|| {
            Error::new(ErrorCode::NotFound, "the library has nothing playable of that")
        })
    }

    /// What listeners who share a like with this one like too, here or on a shared server.
    pub async fn also_liked(&self, limit: usize) -> Result<Vec<Track>> {
        let found = self.sociable().await?.kindred_likes(limit.min(MOST_TRACKS)).await?;
        self.tracks(&Vec::from_iter(found.iter().map(|track| track.id))).await
    }

    /// A selector that knows the latest likes, which ranking does not wait for.
    async fn sociable(&self) -> Result<Selector> {
        if self.uses_neo4j()
            && let Ok(mirror) = self.mirror().await
            && self.noting(mirror.backlog()).await.is_ok_and(|backlog| backlog.is_within(0))
        {
            timeout(A_MOMENT, self.catch_up(&mirror)).await.ok();
        }
        self.selector().await
    }
}
