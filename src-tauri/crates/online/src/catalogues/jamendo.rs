//! Jamendo, under the listener's own client id. Its terms rule out offline copies, so it only streams.

use std::time::Duration;

use async_trait::async_trait;
use segue_domain::{CatalogueId, Find, Offer};
use serde_json::Value;
use url::Url;

use super::{Catalogue, FINDS_ON_A_PAGE, Located, licence, withdrawn};
use crate::{
    OnlineError,
    site::{Result, Site, list, number, text},
};

pub struct Jamendo {
    site: Site,
    client_id: String,
}

impl Jamendo {
    pub fn new(base: Url, client_id: String) -> Self {
        Self { site: Site::new(base, Duration::from_millis(200)), client_id }
    }

    /// A failure comes under HTTP 200 too.
    async fn tracks(&self, query: &[(&str, &str)]) -> Result<Vec<Value>> {
        let usual = [
            ("client_id", &*self.client_id),
            ("format", "json"),
            ("type", "single albumtrack"),
            ("audioformat", "mp32"),
        ];
        let reply = self.site.get("tracks/", &[&usual, query].concat()).await?;
        let headers = &reply.json["headers"];
        match number(&headers["code"]) {
            Some(0) => Ok(list(&reply.json["results"]).into()),
            Some(5) => Err(OnlineError::Said("it does not know this client id".into())),
            Some(6) => Err(self.site.rest().await),
            Some(code) => Err(OnlineError::Said(
                text(&headers["error_message"])
                    .map_or(format!("it answered with code {code}"), |said| {
                        said.replace(&self.client_id, "[client id]")
                    }),
            )),
            None => self.site.body(reply).and(Err(OnlineError::Malformed)),
        }
    }

    fn find(&self, track: &Value) -> Option<Find> {
        Some(Find {
            source: self.id(),
            id: text(&track["id"])?,
            title: text(&track["name"])?,
            artists: text(&track["artist_name"]).into_iter().collect(),
            album: text(&track["album_name"]),
            duration_s: number::<u32>(&track["duration"]).map(f64::from),
            licence: track["license_ccurl"].as_str().and_then(licence),
            link: self.site.link(&track["shareurl"])?.into(),
            offer: if self.site.link(&track["audio"]).is_some() {
                Offer::Stream
            } else {
                Offer::Nothing
            },
            in_library: None,
        })
    }
}

#[async_trait]
impl Catalogue for Jamendo {
    fn id(&self) -> CatalogueId {
        CatalogueId::Jamendo
    }

    async fn search(&self, words: &str, page: u32) -> Result<Vec<Find>> {
        let (limit, offset) =
            (FINDS_ON_A_PAGE.to_string(), page.saturating_mul(FINDS_ON_A_PAGE).to_string());
        let tracks = self
            .tracks(&[
                ("search", words),
                ("boost", "popularity_month"),
                ("limit", &limit),
                ("offset", &offset),
            ])
            .await?;
        Ok(tracks.iter().filter_map(|track| self.find(track)).collect())
    }

    async fn locate(&self, id: &str) -> Result<Located> {
        let audio = self
            .tracks(&[("id", id)])
            .await?
            .first()
            .and_then(|track| self.site.link(&track["audio"]));
        Ok(Located {
            offer: Offer::Stream,
            audio: self.site.download(audio.ok_or_else(withdrawn)?),
            cover: None,
            lyrics: None,
        })
    }
}
