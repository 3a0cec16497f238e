//! `segue staging`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use segue_app::{Error, Result, Segue, library::Staged, provenances};
use segue_domain::{Locale, StagedId, StagedItem, StagedState};
use serde_json::json;

use crate::{
    output::{Report, table},
    progress::following,
    track_table::cut,
};

#[derive(Subcommand)]
pub enum Staging {
    /// Copy or download music into staging
    Add {
        #[arg(required = true, value_name = "PATH_OR_URL")]
        sources: Vec<PathBuf>,
    },
    /// List what is waiting
    List {
        /// With what has been accepted
        #[arg(long)]
        all: bool,
    },
    /// Copy items into the managed folder, and analyse them
    Accept(Items),
    /// Remove Segue's own copy of items
    Reject(Items),
    /// Stop a download, and keep what has arrived
    Cancel { id: u32 },
    /// Go on with a download that stopped
    Retry { id: u32 },
    /// Change an item's tags
    Edit {
        id: u32,
        #[arg(long)]
        title: Option<String>,
        /// Once for each artist
        #[arg(long = "artist", value_name = "NAME")]
        artists: Option<Vec<String>>,
        #[arg(long)]
        album: Option<String>,
    },
}

#[derive(Args)]
pub struct Items {
    #[arg(required = true, value_name = "ID")]
    ids: Vec<u32>,
}

impl Items {
    fn ids(self) -> Vec<StagedId> {
        self.ids.into_iter().map(StagedId).collect()
    }
}

impl Staging {
    pub async fn run(self, segue: &Segue) -> Result<Report> {
        let items = match self {
            Self::List { all } => {
                let mut items = segue.staging(Locale::En).await?;
                items.retain(|item| all || item.state != StagedState::Accepted);
                return Ok(report(items));
            }
            Self::Accept(items) => return accept(segue, &items.ids()).await,
            Self::Add { sources } => {
                let named: Vec<_> =
                    sources.iter().map(|source| provenances(source)).collect::<Result<_>>()?;
                let mut items = Vec::new();
                for from in named.iter().flatten() {
                    items.push(segue.stage_now(from).await?);
                }
                arrived(items)?
            }
            Self::Retry { id } => arrived(vec![segue.retry_staged(StagedId(id)).await?])?,
            Self::Reject(items) => segue.reject_staged(&items.ids()).await?,
            Self::Cancel { id } => vec![segue.cancel_staged(StagedId(id)).await?],
            Self::Edit { id, title, artists, album } => {
                let mut tags = segue.staged_tags(StagedId(id)).await?;
                (tags.title, tags.artists, tags.album) = (
                    title.unwrap_or(tags.title),
                    artists.unwrap_or(tags.artists),
                    album.or(tags.album),
                );
                vec![segue.edit_staged(StagedId(id), tags).await?]
            }
        };
        Ok(report(segue.describe_staged(items, Locale::En).await?))
    }
}

async fn accept(segue: &Segue, ids: &[StagedId]) -> Result<Report> {
    let tracks = segue.accept_staged(ids).await?;
    following(segue, segue.analyse()).await?;
    let tracks = segue.tracks(&tracks).await?;
    let paths: Vec<_> =
        tracks.iter().map(|track| format!("Added {}", track.path.display())).collect();
    Ok(Report::new(json!({ "tracks": tracks }), move |_| paths.join("\n")))
}

/// Fails with the cause of each that did not. The others stay staged.
fn arrived(items: Vec<Staged>) -> Result<Vec<Staged>> {
    let faults = items.iter().filter_map(|Staged { state, details, .. }| {
        let cause = match state {
            StagedState::Failed => details.cause.as_deref().unwrap_or_default(),
            StagedState::Cancelled | StagedState::Rejected => "it was cancelled",
            _ => return None,
        };
        Some(format!("cannot stage {}: {cause}", details.from.name()))
    });
    match faults.collect::<Vec<_>>().join("; ") {
        faults if faults.is_empty() => Ok(items),
        faults => Err(Error::invalid(faults)),
    }
}

fn report(items: Vec<StagedItem>) -> Report {
    Report::new(json!({ "items": items }), move |_| {
        let rows = items.iter().map(|item| {
            let duplicate = item.duplicates.map(|track| format!("duplicates track {track}"));
            let note = item.cause.clone().or(duplicate).unwrap_or_else(|| item.moods.join(", "));
            let state = format!("{:?}", item.state).to_lowercase();
            [
                item.id.to_string(),
                cut(&item.tags.title),
                cut(&item.tags.artists.join(", ")),
                state,
                note,
            ]
        });
        if items.is_empty() {
            "Nothing is staged.".into()
        } else {
            table(["Id", "Title", "Artist", "State", "Note"], rows)
        }
    })
}
