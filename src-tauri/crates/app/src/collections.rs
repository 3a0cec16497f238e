//! The current profile's collections. A fixed one holds tracks, and a live one a plan.

use segue_agent::LIVE_TRACKS;
use segue_domain::{Intent, MessageId, Plan, PlaylistId, Stance, TrackId, Wish};
use segue_library::Playlist;
use serde::Deserialize;
use specta::Type;

use crate::{Error, Result, Segue, Undo};

impl Segue {
    /// In the listener's order.
    pub async fn collections(&self) -> Result<Vec<Playlist>> {
        Ok(self.library().playlists(self.profile()).await?)
    }

    /// A live collection's are chosen afresh, from the library as it is now.
    pub async fn collection_tracks(&self, id: PlaylistId) -> Result<Vec<TrackId>> {
        self.library().require_own_playlist(self.profile(), id).await?;
        let Some(plan) = self.library().playlist(id).await?.plan else {
            return Ok(self.library().playlist_tracks(id).await?);
        };
        let limit = (!sets_its_length(&plan)).then_some(LIVE_TRACKS);
        let chosen = self.selector().await?.select(&plan, id.0.into(), limit).await?;
        Ok(chosen.tracks.iter().map(|ranked| ranked.track.id).collect())
    }

    /// Writes an M3U8 file.
    pub async fn export_collection(&self, id: PlaylistId, to: &std::path::Path) -> Result<()> {
        let name = self.library().playlist(id).await?.name;
        self.export_playlist(&name, &self.collection_tracks(id).await?, to).await
    }

    pub async fn create_collection(&self, name: &str, tracks: &[TrackId]) -> Result<PlaylistId> {
        Ok(self.library().create_playlist(self.profile(), name, tracks).await?)
    }

    pub async fn create_live_collection(&self, name: &str, plan: &Plan) -> Result<PlaylistId> {
        if plan.intent == Intent::Journey {
            return Err(Error::invalid(
                "a live collection cannot keep a journey's stages; save its tracks as a collection",
            ));
        }
        Ok(self.library().create_live_playlist(self.profile(), name, plan).await?)
    }

    /// `source` is the message that the answer was to, whose removal then reaches the collection.
    pub async fn save_answer(
        &self,
        name: &str,
        saved: &Saved,
        source: Option<MessageId>,
    ) -> Result<PlaylistId> {
        let id = match saved {
            Saved::Tracks { tracks } => self.create_collection(name, tracks).await?,
            Saved::Plan { plan } => self.create_live_collection(name, plan).await?,
        };
        if let Some(source) = source {
            self.library().set_playlist_source(id, source).await?;
        }
        Ok(id)
    }

    pub async fn add_to_collection(&self, id: PlaylistId, tracks: &[TrackId]) -> Result<()> {
        self.library().require_own_playlist(self.profile(), id).await?;
        Ok(self.library().add_to_playlist(id, tracks).await?)
    }

    /// Reorders or removes its tracks.
    pub async fn set_collection_tracks(&self, id: PlaylistId, tracks: &[TrackId]) -> Result<Undo> {
        self.library().require_own_playlist(self.profile(), id).await?;
        Ok(self.library().set_playlist_tracks(id, tracks).await?.into())
    }

    pub async fn rename_collection(&self, id: PlaylistId, name: &str) -> Result<Undo> {
        self.library().require_own_playlist(self.profile(), id).await?;
        Ok(self.library().rename_playlist(id, name).await?.into())
    }

    pub async fn reorder_collections(&self, order: &[PlaylistId]) -> Result<()> {
        Ok(self.library().reorder_playlists(order).await?)
    }

    pub async fn delete_collection(&self, id: PlaylistId) -> Result<Undo> {
        self.library().require_own_playlist(self.profile(), id).await?;
        Ok(self.library().delete_playlist(id).await?.into())
    }
}

/// What is saved from an answer.
#[derive(Debug, Clone, Deserialize, Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Saved {
    Tracks {
        tracks: Vec<TrackId>,
    },
    /// As a live collection.
    Plan {
        plan: Box<Plan>,
    },
}

/// "Three hours of rock", "200 songs" and an album each say how long they are.
fn sets_its_length(plan: &Plan) -> bool {
    plan.parts.iter().any(|part| match &part.wish {
        Wish::Count { .. } | Wish::Duration { .. } => true,
        wish => part.stance == Stance::Want && wish.names_a_piece(),
    })
}
