//! Catalogues of songs. Each is one file that implements [`Catalogue`].

mod archive;
mod jamendo;
mod netease;

pub use archive::Archive;
use async_trait::async_trait;
pub use jamendo::Jamendo;
pub use netease::Netease;
use segue_domain::{CatalogueId, Find, Lookup, Offer, fold};

use crate::{Download, OnlineError, site::Result, web_address};

/// From one catalogue.
const FINDS_ON_A_PAGE: u32 = 10;

#[async_trait]
pub trait Catalogue: Send + Sync {
    fn id(&self) -> CatalogueId;

    async fn search(&self, words: &str, page: u32) -> Result<Vec<Find>>;

    /// Where a song's audio is now, and what may be done with it. Addresses expire.
    async fn locate(&self, id: &str) -> Result<Located>;

    /// Which form of a request is tried first.
    fn prefers_chinese(&self) -> bool {
        false
    }

    /// Tries the other language if the first finds nothing.
    async fn look_up(&self, lookup: &Lookup) -> Result<Vec<Find>> {
        let mut forms: Vec<_> = [&lookup.words].into_iter().chain(&lookup.translated).collect();
        forms.retain(|words| words.contains(char::is_alphanumeric));
        forms.sort_by_key(|words| words.contains(fold::is_han) != self.prefers_chinese());
        for words in forms {
            let finds = self.search(words, lookup.page).await?;
            if !finds.is_empty() {
                return Ok(finds);
            }
        }
        Ok(Vec::new())
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Located {
    pub offer: Offer,
    pub audio: Download,
    pub cover: Option<Download>,
    /// LRC or plain text.
    pub lyrics: Option<String>,
}

fn withdrawn() -> OnlineError {
    OnlineError::Said("the song is not on offer".into())
}

/// `CC BY-NC 4.0` for its address. `None` for any but Creative Commons' own.
fn licence(address: &str) -> Option<String> {
    let url = web_address(address).filter(|url| {
        url.domain().map(|name| name.trim_start_matches("www.")) == Some("creativecommons.org")
    })?;
    match url.path_segments()?.collect::<Vec<_>>()[..] {
        ["publicdomain", "zero", ..] => Some("CC0".into()),
        ["publicdomain", ..] | [_, "publicdomain", ..] => Some("Public domain".into()),
        ["licenses", terms, version, ..] => Some(format!("CC {} {version}", terms.to_uppercase())),
        _ => None,
    }
}
