//! Reading the library, as the current profile sees it.

use std::time::SystemTime;

use segue_domain::{AlbumId, ArtistId, Lyrics, Track, TrackId};
use segue_library::{Album, Artist, Counts, HistoryEntry, Home, TrackQuery};

use crate::{Result, Segue};

impl Segue {
    pub async fn counts(&self) -> Result<Counts> {
        Ok(self.library().counts().await?)
    }

    pub async fn home(&self) -> Result<Home> {
        Ok(self.library().home(self.profile(), SystemTime::now().into()).await?)
    }

    /// All that match, in order, unavailable ones too.
    pub async fn track_ids(&self, query: &TrackQuery) -> Result<Vec<TrackId>> {
        Ok(self.library().track_ids(self.profile(), query).await?)
    }

    /// In the order asked for, without ids that name nothing.
    pub async fn tracks(&self, ids: &[TrackId]) -> Result<Vec<Track>> {
        Ok(self.library().tracks(self.profile(), ids).await?)
    }

    pub async fn track(&self, id: TrackId) -> Result<Track> {
        Ok(self.library().track(self.profile(), id).await?)
    }

    /// With no lines when the track has none.
    pub async fn lyrics(&self, track: TrackId) -> Result<Lyrics> {
        Ok(self.library().lyrics(track).await?.unwrap_or_default())
    }

    /// Plays and skips, latest first, from just before the entry numbered `before`.
    pub async fn history(&self, before: Option<u32>, limit: u32) -> Result<Vec<HistoryEntry>> {
        Ok(self.library().history(self.profile(), before, limit).await?)
    }

    /// By title; or the albums that one artist is on, by year.
    pub async fn albums(&self, artist: Option<ArtistId>) -> Result<Vec<Album>> {
        Ok(self.library().albums(artist).await?)
    }

    pub async fn album(&self, id: AlbumId) -> Result<Album> {
        Ok(self.library().album(id).await?)
    }

    pub async fn find_albums(&self, typed: &str) -> Result<Vec<AlbumId>> {
        Ok(self.library().find_albums(typed).await?)
    }

    pub async fn artists(&self) -> Result<Vec<Artist>> {
        Ok(self.library().artists().await?)
    }

    pub async fn artist(&self, id: ArtistId) -> Result<Artist> {
        Ok(self.library().artist(id).await?)
    }

    pub async fn find_artists(&self, typed: &str) -> Result<Vec<ArtistId>> {
        Ok(self.library().find_artists(typed).await?)
    }

    pub async fn genres(&self) -> Result<Vec<String>> {
        Ok(self.library().genres().await?)
    }
}
