//! A NetEase-compatible API that the listener hosts. It is never asked to unblock a song.

use std::time::Duration;

use async_trait::async_trait;
use reqwest::header::COOKIE;
use segue_domain::{CatalogueId, Find, Offer};
use serde_json::Value;
use url::Url;

use super::{Catalogue, FINDS_ON_A_PAGE, Located, withdrawn};
use crate::{
    Checksum, Download, OnlineError,
    site::{Result, Site, list, number, text},
};

const SONG_PAGE: &str = "https://music.163.com/song";
/// Of songs that are sold, or kept for members: they stream, and their download is the store's.
const PAID: [u32; 2] = [1, 4];

pub struct Netease {
    site: Site,
    cookie: Option<String>,
}

impl Netease {
    pub fn new(base: Url, cookie: Option<String>) -> Self {
        Self { site: Site::new(base, Duration::from_millis(100)), cookie }
    }

    /// The body's code decides, whatever the status. The login goes in a header, which is not logged.
    async fn ask(&self, route: &str, query: &[(&str, &str)]) -> Result<Value> {
        let mut url = self.site.url(route.split('/'));
        url.query_pairs_mut().extend_pairs(query);
        let request =
            |client: &reqwest::Client, url, is_home| match self.cookie.as_ref().filter(|_| is_home)
            {
                Some(cookie) => client.get(url).header(COOKIE, cookie),
                None => client.get(url),
            };
        let reply = self.site.send(&url, request).await?;
        let said = match number::<i32>(&reply.json["code"]) {
            Some(200) => return Ok(reply.json),
            Some(405 | 503) => return Err(self.site.rest().await),
            Some(301) => "it needs a login; give Segue your cookie".into(),
            Some(460 | -460) => {
                "NetEase blocks the server's address, as it often does outside China".into()
            }
            Some(code) => format!("it answered with code {code}"),
            None => return self.site.body(reply).and(Err(OnlineError::Malformed)),
        };
        Err(OnlineError::Said(said))
    }

    /// `ids` are joined by commas. The entries come in any order.
    async fn audio(&self, ids: &str) -> Result<Vec<Value>> {
        Ok(list(&self.ask("song/url", &[("id", ids), ("br", "320000")]).await?["data"]).into())
    }

    fn offer(&self, audio: &Value) -> Offer {
        match self.site.link(&audio["url"]) {
            None => Offer::Nothing,
            // A full song has null here, or the string "null".
            Some(_) if audio["freeTrialInfo"].is_object() => Offer::Trial,
            Some(_) if number(&audio["fee"]).is_some_and(|fee| PAID.contains(&fee)) => {
                Offer::Stream
            }
            Some(_) => Offer::Download,
        }
    }

    fn find(&self, song: &Value, audio: &[Value]) -> Option<Find> {
        let either = |name, short| song.get(name).unwrap_or(&song[short]);
        let id: u64 = number(&song["id"])?;
        Some(Find {
            source: self.id(),
            id: id.to_string(),
            title: text(&song["name"])?,
            artists: list(either("artists", "ar"))
                .iter()
                .filter_map(|artist| text(&artist["name"]))
                .collect(),
            album: text(&either("album", "al")["name"]),
            duration_s: number::<u32>(either("duration", "dt")).map(|ms| f64::from(ms) / 1000.0),
            licence: None,
            link: format!("{SONG_PAGE}?id={id}"),
            offer: audio
                .iter()
                .find(|audio| number(&audio["id"]) == Some(id))
                .map_or(Offer::Nothing, |audio| self.offer(audio)),
            in_library: None,
        })
    }

    /// With the translation after it, at the same times.
    async fn lyrics(&self, id: &str) -> Option<String> {
        let reply = self.ask("lyric", &[("id", id)]).await.ok()?;
        let texts = ["lrc", "tlyric"].into_iter().filter_map(|kind| reply[kind]["lyric"].as_str());
        // Word-timed lyrics mix in lines of JSON.
        let lines: Vec<_> =
            texts.flat_map(str::lines).filter(|line| !line.starts_with('{')).collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    async fn cover(&self, id: &str) -> Option<Download> {
        let reply = self.ask("song/detail", &[("ids", id)]).await.ok()?;
        Some(self.site.download(self.site.link(&reply["songs"][0]["al"]["picUrl"])?))
    }
}

#[async_trait]
impl Catalogue for Netease {
    fn id(&self) -> CatalogueId {
        CatalogueId::Netease
    }

    fn prefers_chinese(&self) -> bool {
        true
    }

    async fn search(&self, words: &str, page: u32) -> Result<Vec<Find>> {
        let (limit, offset) =
            (FINDS_ON_A_PAGE.to_string(), page.saturating_mul(FINDS_ON_A_PAGE).to_string());
        let reply = self
            .ask(
                "search",
                &[("keywords", words), ("type", "1"), ("limit", &limit), ("offset", &offset)],
            )
            .await?;
        let songs = list(&reply["result"]["songs"]);
        let ids: Vec<_> = songs.iter().filter_map(|song| text(&song["id"])).collect();
        let audio = if ids.is_empty() { Vec::new() } else { self.audio(&ids.join(",")).await? };
        Ok(songs.iter().filter_map(|song| self.find(song, &audio)).collect())
    }

    async fn locate(&self, id: &str) -> Result<Located> {
        let audio = self.audio(id).await?;
        let audio = audio
            .iter()
            .find(|audio| text(&audio["id"]).as_deref() == Some(id))
            .ok_or_else(withdrawn)?;
        let (offer, download) = (
            self.offer(audio),
            self.site.download(self.site.link(&audio["url"]).ok_or_else(withdrawn)?),
        );
        let (cover, lyrics) = if offer == Offer::Download {
            (self.cover(id).await, self.lyrics(id).await)
        } else {
            (None, None)
        };
        let checksum = text(&audio["md5"]).filter(|_| offer == Offer::Download).map(Checksum::Md5);
        Ok(Located { offer, audio: Download { checksum, ..download }, cover, lyrics })
    }
}
