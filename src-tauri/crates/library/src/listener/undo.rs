//! Ways back from changes. Those that a chat model's tools made are stored, and can be taken later.

use std::{collections::BTreeMap, ops::RangeInclusive};

use segue_domain::{
    JourneyId, MessageId, PlaylistId, ProfileId, Signal, SignalKind, TrackId, UndoId,
};
use serde::{Deserialize, Serialize};
use sqlx::types::Json;

use super::{DeletedPlaylist, EntriesChange};
use crate::{
    Error, Library, Result,
    catalogue::{EditChange, FormerArtist, RemovedRoot},
    store::{DeletedRow, columns::now},
};

/// What takes one change back. It may be stored as JSON: add variants, and rename none.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reversal {
    /// Logs the verdict that stood before: a like, a dislike, or none.
    Verdict {
        track: TrackId,
        before: SignalKind,
    },
    /// Removes a message that a tool wrote, with its statement.
    Message(MessageId),
    /// Deletes a playlist that was made.
    Playlist(PlaylistId),
    /// Deletes a journey that was made.
    Journey(JourneyId),
    /// Takes entries out of the log, with what they did to the default collection.
    Signals {
        entries: RangeInclusive<u32>,
        saved: Option<EntriesChange>,
    },
    Entries(EntriesChange),
    PlaylistName {
        playlist: PlaylistId,
        before: String,
    },
    DeletedPlaylist(DeletedPlaylist),
    DeletedJourney(DeletedRow),
    Edits(BTreeMap<TrackId, EditChange>),
    Artist(FormerArtist),
    RemovedRoot(RemovedRoot),
}

impl Library {
    pub async fn add_undo(&self, profile: ProfileId, reversal: &Reversal) -> Result<UndoId> {
        let mut writing = self.write().await?;
        let add = sqlx::query_scalar(
            "INSERT INTO undo (profile_id, reversal) VALUES (?, ?) RETURNING id",
        );
        let id = add.bind(profile.0).bind(Json(reversal)).fetch_one(writing.db()).await?;
        writing.commit().await?;
        Ok(UndoId(id))
    }

    pub async fn can_undo(&self, id: UndoId) -> Result<bool> {
        Ok(self.reversal(id).await?.is_some())
    }

    pub async fn undo(&self, id: UndoId) -> Result<()> {
        let gone = Error::NotFound { what: "change to undo", id: id.0 };
        let (profile, Json(reversal)) = self.reversal(id).await?.ok_or(gone)?;
        let undone = self.reverse(ProfileId(profile), reversal).await;
        // The listener may have deleted it themselves since.
        if !matches!(undone, Err(Error::NotFound { .. })) {
            undone?;
        }
        let mut writing = self.write().await?;
        sqlx::query("DELETE FROM undo WHERE id = ?").bind(id.0).execute(writing.db()).await?;
        writing.commit().await
    }

    /// Takes back a change that `profile` made.
    pub async fn reverse(&self, profile: ProfileId, reversal: Reversal) -> Result<()> {
        match reversal {
            Reversal::Verdict { track, before } => {
                self.record(profile, &[Signal { track, kind: before, at: now() }]).await
            }
            Reversal::Message(message) => self.retract_message(profile, message).await,
            Reversal::Playlist(playlist) => self.delete_playlist(playlist).await.map(drop),
            Reversal::Journey(journey) => self.delete_journey(journey).await.map(drop),
            Reversal::Signals { entries, saved } => self.retract(profile, entries, saved).await,
            Reversal::Entries(change) => self.reverse_entries(change).await,
            Reversal::PlaylistName { playlist, before } => {
                self.rename_playlist(playlist, &before).await.map(drop)
            }
            Reversal::DeletedPlaylist(deleted) => self.undelete_playlist(profile, deleted).await,
            Reversal::DeletedJourney(row) => self.undelete_journey(&row).await,
            Reversal::Edits(changes) => self.reverse_edits(changes).await,
            Reversal::Artist(former) => self.restore_artist(former).await,
            Reversal::RemovedRoot(removed) => self.restore_root(removed).await,
        }
    }

    async fn reversal(&self, id: UndoId) -> Result<Option<(u32, Json<Reversal>)>> {
        let find = sqlx::query_as("SELECT profile_id, reversal FROM undo WHERE id = ?");
        Ok(find.bind(id.0).fetch_optional(&self.readers).await?)
    }
}
