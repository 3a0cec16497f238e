//! The Internet Archive's netlabels. A licence there is typed by whoever uploads, and false ones
//! are common outside that collection.

use std::{cmp::Reverse, time::Duration};

use async_trait::async_trait;
use segue_domain::{CatalogueId, Find, Offer, fold};
use serde_json::Value;
use url::Url;

use super::{Catalogue, Located, licence, withdrawn};
use crate::{
    Checksum, Download, OnlineError,
    site::{Result, Site, list, number, text},
};

const SCOPE: &str = "collection:netlabels AND mediatype:audio AND licenseurl:*creativecommons.org*";
/// A hit is an album, whose tracks take a request of their own.
const ITEMS_ON_A_PAGE: &str = "4";
const TRACKS_OF_AN_ITEM: usize = 3;
/// The best first. One track is listed once in each.
const FORMATS: [&str; 4] = ["VBR MP3", "Flac", "Ogg Vorbis", "MP3"];

pub struct Archive(Site);

/// An openly licensed album.
struct Item {
    id: String,
    licence: String,
    record: Value,
}

impl Archive {
    pub fn new(base: Url) -> Self {
        Self(Site::new(base, Duration::from_millis(100)))
    }

    async fn ask(&self, route: &str, query: &[(&str, &str)]) -> Result<Value> {
        let reply = self.0.get(route, query).await?;
        text(&reply.json["error"])
            .map_or_else(|| self.0.body(reply), |said| Err(OnlineError::Said(said)))
    }

    async fn item(&self, id: &str) -> Result<Option<Item>> {
        let record = self.ask(&format!("metadata/{id}"), &[]).await?;
        let is_open =
            !is_set(&record["is_dark"]) && !is_set(&record["metadata"]["access-restricted-item"]);
        let licence = text(&record["metadata"]["licenseurl"]).and_then(|address| licence(&address));
        Ok(licence.filter(|_| is_open).map(|licence| Item { id: id.into(), licence, record }))
    }

    fn find(&self, item: &Item, versions: &[&Value]) -> Option<Find> {
        // A derived file often lacks the tags of its original.
        let own = |field| versions.iter().find_map(|file| text(&file[field]));
        let (name, album) = (versions.first()?["name"].as_str()?, &item.record["metadata"]);
        let stem = std::path::Path::new(name).file_stem()?.to_str()?;
        let seconds = |length: String| {
            length
                .split(':')
                .try_fold(0.0, |sum, part| Some(60.0 * sum + part.parse::<f64>().ok()?))
        };
        Some(Find {
            source: self.id(),
            id: format!("{}/{name}", item.id),
            title: own("title").or_else(|| text(&stem.replace('_', " ").into()))?,
            artists: own("creator")
                .or_else(|| own("artist"))
                .or_else(|| text(&album["creator"]))
                .into_iter()
                .collect(),
            album: own("album").or_else(|| text(&album["title"])),
            duration_s: own("length").and_then(seconds).filter(|seconds| seconds.is_normal()),
            licence: Some(item.licence.clone()),
            link: self.0.url(["details", &item.id]).into(),
            offer: Offer::Download,
            in_library: None,
        })
    }

    fn file(&self, item: &Item, file: &Value) -> Option<Download> {
        let url =
            self.0.url(["download", &item.id].into_iter().chain(file["name"].as_str()?.split('/')));
        Some(Download {
            bytes: number(&file["size"]),
            checksum: text(&file["md5"]).map(Checksum::Md5),
            ..self.0.download(url)
        })
    }
}

impl Item {
    fn files(&self) -> impl Iterator<Item = &Value> {
        list(&self.record["files"]).iter().filter(|file| !is_set(&file["private"]))
    }

    /// Each track's files, the best first.
    fn tracks(&self) -> Vec<Vec<&Value>> {
        let rank = |file: &Value| {
            FORMATS
                .iter()
                .position(|format| file["format"].as_str().is_some_and(|it| it.ends_with(format)))
        };
        let original = |file: &Value| text(&file["original"]).or_else(|| text(&file["name"]));
        let mut audio: Vec<_> = self.files().filter(|file| rank(file).is_some()).collect();
        audio.sort_by_cached_key(|file| (original(file), rank(file)));
        audio.chunk_by(|a, b| original(a) == original(b)).map(Vec::from).collect()
    }
}

#[async_trait]
impl Catalogue for Archive {
    fn id(&self) -> CatalogueId {
        CatalogueId::Archive
    }

    async fn search(&self, words: &str, page: u32) -> Result<Vec<Find>> {
        // Letters and digits alone, in lower case, leave no Lucene operator.
        let lower = words.to_lowercase().replace(['\'', '’'], "");
        let terms: Vec<_> =
            lower.split(|c: char| !c.is_alphanumeric()).filter(|term| !term.is_empty()).collect();
        let (q, page) =
            (format!("{SCOPE} AND ({})", terms.join(" AND ")), page.saturating_add(1).to_string());
        let query = [
            ("q", &*q),
            ("fl[]", "identifier"),
            ("sort[]", "downloads desc"),
            ("rows", ITEMS_ON_A_PAGE),
            ("page", &page),
            ("output", "json"),
        ];
        let hits = self.ask("advancedsearch.php", &query).await?;
        let hits = hits["response"]["docs"].as_array().ok_or(OnlineError::Malformed)?;
        let (mut finds, mut failure) = (Vec::new(), None);
        for id in hits.iter().filter_map(|hit| text(&hit["identifier"])) {
            let Ok(Some(item)) = self.item(&id).await.map_err(|error| failure = Some(error)) else {
                continue;
            };
            let mut tracks: Vec<_> =
                item.tracks().iter().filter_map(|versions| self.find(&item, versions)).collect();
            tracks.sort_by_cached_key(|find| {
                let title = fold::words(&find.title);
                Reverse(terms.iter().filter(|term| title.contains(&fold::words(term))).count())
            });
            finds.extend(tracks.into_iter().take(TRACKS_OF_AN_ITEM));
        }
        failure.filter(|_| finds.is_empty()).map_or(Ok(finds), Err)
    }

    async fn locate(&self, id: &str) -> Result<Located> {
        let (item, name) = id.split_once('/').ok_or_else(withdrawn)?;
        let item = self.item(item).await?.ok_or_else(withdrawn)?;
        let audio =
            item.files().find(|file| file["name"] == name).and_then(|file| self.file(&item, file));
        let cover = item.files().find(|file| {
            file["source"] == "original" && (file["format"] == "JPEG" || file["format"] == "PNG")
        });
        Ok(Located {
            offer: Offer::Download,
            audio: audio.ok_or_else(withdrawn)?,
            cover: cover.and_then(|file| self.file(&item, file)),
            lyrics: None,
        })
    }
}

fn is_set(flag: &Value) -> bool {
    flag == true || flag == "true"
}
