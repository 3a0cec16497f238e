//! `segue online`.

use std::ffi::OsString;

use clap::{Subcommand, value_parser};
use segue_app::{Error, KeyedSource, Result, Segue};
use segue_domain::{Discovery, Locale, Lookup};
use serde_json::json;

use crate::{
    output::{Report, table},
    progress::following,
    track_table::cut,
};

#[derive(Subcommand)]
pub enum Online {
    /// Look for these very words in the catalogues
    Search {
        #[arg(required = true, value_name = "TEXT")]
        words: Vec<String>,
        /// Ask the search engines too
        #[arg(long)]
        news: bool,
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=1000))]
        page: u32,
    },
    /// Fetch the lyrics that one track lacks, or that any does
    Lyrics {
        /// An id, or a file's path
        track: Option<OsString>,
    },
    /// Send the names of the artists whom Segue does not know to MusicBrainz, and keep its facts
    Artists,
    /// Read a source's key from standard input, and keep it in the system keychain
    Key {
        #[arg(value_parser = ["jamendo", "netease", "tavily"])]
        source: String,
    },
}

impl Online {
    pub async fn run(self, segue: &Segue) -> Result<Report> {
        Ok(match self {
            Self::Search { words, news, page } => {
                let words = words.join(" ");
                let lookup = Lookup {
                    news: news.then(|| words.clone()),
                    words,
                    translated: None,
                    page: page - 1,
                };
                Report::new(segue.discover(lookup, Locale::En).await?, |page| {
                    let found = Some(text(&page.discovery)).filter(|text| !text.is_empty());
                    [found.unwrap_or("Nothing was found.".into()), page.notices.join("\n")]
                        .join("\n")
                })
            }
            Self::Lyrics { track } => {
                let found = match track {
                    Some(track) => u32::from(
                        !segue
                            .fetch_lyrics(segue.track_named(&track).await?)
                            .await?
                            .lines
                            .is_empty(),
                    ),
                    None => following(segue, segue.fetch_missing_lyrics()).await?,
                };
                Report::new(json!({ "found": found }), move |_| {
                    format!("Tracks with lyrics found: {found}")
                })
            }
            Self::Artists => {
                let found = following(segue, segue.look_up_artists()).await?;
                Report::new(json!({ "found": found }), move |_| format!("Artists found: {found}"))
            }
            Self::Key { source } => {
                let source: KeyedSource =
                    serde_json::from_value(source.into()).map_err(Error::invalid)?;
                segue.set_online_key(source, &super::chat::read_key()?).await?;
                Report::new(json!({ "key": segue.online_key(source).await }), |_| "Done".into())
            }
        })
    }
}

pub fn text(Discovery { finds, pages, .. }: &Discovery) -> String {
    let rows = finds.iter().zip(1..).map(|(find, place): (_, u32)| {
        let offer = if find.in_library.is_some() {
            "In your library".into()
        } else {
            format!("{:?}", find.offer)
        };
        let licence = find.licence.clone().unwrap_or("All rights reserved".into());
        [
            place.to_string(),
            cut(&find.title),
            cut(&find.artists.join(", ")),
            find.source.name().into(),
            licence,
            offer,
            find.link.clone(),
        ]
    });
    let finds = (!finds.is_empty())
        .then(|| table(["No", "Title", "Artist", "Source", "Licence", "Offer", "Link"], rows));
    let pages = pages.iter().map(|page| format!("{} ({}): {}", page.title, page.source, page.link));
    finds.into_iter().chain(pages).collect::<Vec<_>>().join("\n")
}
