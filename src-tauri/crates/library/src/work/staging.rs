//! Music that waits for a listen. It has no track until it is accepted, so nothing can rank it.

use std::{fs::File, path::PathBuf};

use segue_domain::{
    Change, Descriptors, Find, StagedFault, StagedId, StagedState, StagedTags, TrackId, lossy_path,
};
use serde::{Deserialize, Serialize};
use sqlx::{SqliteExecutor, types::Json};

use crate::{
    Error, Library, Print, Result,
    store::{
        columns::{from_word, now, word},
        locks::{self, Holder},
    },
};

#[derive(Debug, Clone, PartialEq)]
pub struct Staged {
    pub id: StagedId,
    pub state: StagedState,
    /// What it became.
    pub track: Option<TrackId>,
    pub details: StagedDetails,
}

/// Stored as JSON: give every new field a default.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StagedDetails {
    pub from: Provenance,
    pub tags: StagedTags,
    /// The name of Segue's own copy, once all of it has arrived.
    pub file: Option<String>,
    pub hash: Option<String>,
    pub duration_s: Option<f64>,
    pub progress: Option<f32>,
    pub cause: Option<String>,
    pub fault: Option<StagedFault>,
    pub sound: Option<StagedSound>,
    /// The managed folder that it is on its way into.
    pub destination: Option<PathBuf>,
    /// The process that is streaming it.
    pub holder: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Provenance {
    File(#[serde(serialize_with = "lossy_path")] PathBuf),
    /// Without its password.
    Address(String),
    Catalogue(Box<Find>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StagedSound {
    pub descriptors: Descriptors,
    pub vector: Vec<f32>,
    pub tags: Vec<f32>,
    pub print: Option<Print>,
}

impl StagedDetails {
    pub fn new(from: Provenance, tags: StagedTags) -> Self {
        Self {
            from,
            tags,
            file: None,
            hash: None,
            duration_s: None,
            progress: None,
            cause: None,
            fault: None,
            sound: None,
            destination: None,
            holder: None,
        }
    }
}

impl Provenance {
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => path.to_string_lossy().into(),
            Self::Address(address) => address.clone(),
            Self::Catalogue(find) => find.source.name().into(),
        }
    }

    pub fn find(&self) -> Option<&Find> {
        match self {
            Self::Catalogue(find) => Some(find),
            _ => None,
        }
    }
}

impl Library {
    /// The item that `key` already names, unless that was rejected or its track has gone; else a new one.
    pub async fn add_staged(
        &self,
        key: &str,
        state: StagedState,
        details: &StagedDetails,
    ) -> Result<(StagedId, bool)> {
        let mut writing = self.write().await?;
        let known = sqlx::query_scalar(
            "SELECT id FROM staging WHERE source = ? AND state NOT IN ('rejected', 'streaming')
               AND (track_id IS NULL OR track_id IN (SELECT id FROM listed_tracks WHERE available))",
        );
        if let Some(id) = known.bind(key).fetch_optional(writing.db()).await? {
            return Ok((StagedId(id), false));
        }
        let add = sqlx::query_scalar(
            "INSERT INTO staging (source, title, state, details, created_at) VALUES (?, ?, ?, ?, ?) RETURNING id",
        );
        let add = add.bind(key).bind(&details.tags.title).bind(word(state)).bind(Json(details));
        let id = StagedId(add.bind(now().0).fetch_one(writing.db()).await?);
        writing.commit_as(Change::Staging).await?;
        Ok((id, true))
    }

    /// All but the rejected, the oldest first.
    pub async fn staging(&self) -> Result<Vec<Staged>> {
        let all = sqlx::query_as(
            "SELECT id, state, track_id, details FROM staging WHERE state != 'rejected' ORDER BY id",
        );
        all.fetch_all(&self.readers).await?.into_iter().map(from_row).collect()
    }

    pub async fn staged(&self, id: StagedId) -> Result<Staged> {
        read(&self.readers, id).await
    }

    /// Reads and writes as one step, so that `change` can go by the state that it finds.
    pub async fn change_staged(
        &self,
        id: StagedId,
        change: impl FnOnce(&mut Staged),
    ) -> Result<Staged> {
        let mut writing = self.write().await?;
        let before = read(writing.db(), id).await?;
        let mut item = before.clone();
        change(&mut item);
        if item != before {
            let write = sqlx::query(
                "UPDATE staging SET title = ?, state = ?, track_id = ?, details = ? WHERE id = ?",
            );
            let write = write
                .bind(&item.details.tags.title)
                .bind(word(item.state))
                .bind(item.track.map(|track| track.0));
            write.bind(Json(&item.details)).bind(id.0).execute(writing.db()).await?;
            writing.commit_as(Change::Staging).await?;
        }
        Ok(item)
    }

    /// Marks it as in use for as long as this process lives.
    pub async fn claim_staged(&self, id: StagedId) -> Result<Staged> {
        let holder = self.holder.get_or_try_init(|| async { Holder::new(self.dir()) }).await?;
        self.change_staged(id, |item| item.details.holder = Some(holder.name.clone())).await
    }

    pub fn is_claimed(&self, item: &Staged) -> bool {
        item.details.holder.as_ref().is_some_and(|name| Holder::is_alive(self.dir(), name))
    }

    /// Waits until no other process or task is at work on this item's files.
    pub async fn hold_staged(&self, id: StagedId) -> Result<File> {
        Ok(locks::wait_for(self.dir(), &format!("staged-{id}")).await?)
    }

    /// As [`Self::hold_staged`], for the managed folder.
    pub async fn hold_managed_folder(&self) -> Result<File> {
        Ok(locks::wait_for(self.dir(), "managed").await?)
    }
}

type Row = (u32, String, Option<u32>, Json<StagedDetails>);

async fn read(db: impl SqliteExecutor<'_>, id: StagedId) -> Result<Staged> {
    let row =
        sqlx::query_as("SELECT id, state, track_id, details FROM staging WHERE id = ?").bind(id.0);
    from_row(
        row.fetch_optional(db).await?.ok_or(Error::NotFound { what: "staged item", id: id.0 })?,
    )
}

fn from_row((id, state, track, Json(details)): Row) -> Result<Staged> {
    Ok(Staged { id: StagedId(id), state: from_word(state)?, track: track.map(TrackId), details })
}
