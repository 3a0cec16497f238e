//! Lyrics from LRCLIB.

use std::time::Duration;

use reqwest::StatusCode;
use segue_domain::Track;
use url::Url;

use crate::site::{Result, Site};

pub struct Lrclib(Site);

impl Lrclib {
    pub fn new(base: Url) -> Self {
        Self(Site::new(base, Duration::from_millis(500)))
    }

    /// Timed where it can be. `None` for an instrumental, and for a song that it does not have.
    pub async fn lyrics(&self, track: &Track) -> Result<Option<String>> {
        let Some(artist) = track.artists.first() else { return Ok(None) };
        let seconds = track
            .duration_s
            .filter(|seconds| (1.0..=3600.0).contains(seconds))
            .map(|seconds| format!("{seconds:.0}"));
        // An album of another name makes it miss.
        for album in track.album.as_deref().map(Some).into_iter().chain([None]) {
            let query = [
                ("track_name", Some(&*track.title)),
                ("artist_name", Some(artist)),
                ("duration", seconds.as_deref()),
                ("album_name", album),
            ];
            let query: Vec<_> =
                query.into_iter().filter_map(|(name, value)| Some((name, value?))).collect();
            let reply = self.0.get("api/get", &query).await?;
            // Its own refusals are JSON. A wrong address gives a page, and must not count as a miss.
            if !(matches!(reply.status, StatusCode::NOT_FOUND | StatusCode::BAD_REQUEST)
                && reply.json.is_object())
            {
                let record = self.0.body(reply)?;
                let mut texts = ["syncedLyrics", "plainLyrics"]
                    .into_iter()
                    .filter_map(|kind| record[kind].as_str());
                return Ok(texts.find(|text| !text.trim().is_empty()).map(Into::into));
            }
        }
        Ok(None)
    }
}
