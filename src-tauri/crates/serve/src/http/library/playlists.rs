use axum::Json;
use segue_app::library::Playlist;
use segue_domain::{PlaylistId, TrackId};
use serde::{Deserialize, Serialize};
use specta::Type;

use super::tracks::Tracks;
use crate::http::routes::{Call, Nothing, Result, Routes};

pub fn routes(routes: Routes) -> Routes {
    routes
        .add("GET /api/playlists", "List the playlists", list)
        .add("POST /api/playlists", "Make a playlist", create)
        .add("GET /api/playlists/{id}", "Read a playlist's tracks", read)
        .add(
            "PATCH /api/playlists/{id}",
            "Rename a playlist, or replace or add to its tracks",
            change,
        )
        .add("DELETE /api/playlists/{id}", "Delete a playlist", delete)
}

#[derive(Serialize, Type)]
struct Playlists {
    playlists: Vec<Playlist>,
}

async fn list(call: Call<Nothing>) -> Result<Json<Playlists>> {
    Ok(Json(Playlists { playlists: call.segue.collections().await? }))
}

#[derive(Deserialize, Type)]
struct NewPlaylist {
    name: String,
    #[serde(default)]
    tracks: Vec<TrackId>,
}

#[derive(Serialize, Type)]
struct Made {
    id: PlaylistId,
}

async fn create(Call { segue, input, .. }: Call<NewPlaylist>) -> Result<Json<Made>> {
    Ok(Json(Made { id: segue.create_collection(&input.name, &input.tracks).await? }))
}

async fn read(Call { segue, id, .. }: Call<Nothing>) -> Result<Json<Tracks>> {
    Tracks::of(&segue, &segue.collection_tracks(PlaylistId(id)).await?).await
}

/// Each that is given is done, in this order.
#[derive(Deserialize, Type)]
struct PlaylistChange {
    #[serde(default)]
    name: Option<String>,
    #[serde(default)]
    tracks: Option<Vec<TrackId>>,
    #[serde(default)]
    add: Option<Vec<TrackId>>,
}

async fn change(Call { segue, id, input, .. }: Call<PlaylistChange>) -> Result<Json<Tracks>> {
    let id = PlaylistId(id);
    if let Some(name) = input.name {
        segue.rename_collection(id, &name).await?;
    }
    if let Some(tracks) = input.tracks {
        segue.set_collection_tracks(id, &tracks).await?;
    }
    if let Some(tracks) = input.add {
        segue.add_to_collection(id, &tracks).await?;
    }
    Tracks::of(&segue, &segue.collection_tracks(id).await?).await
}

async fn delete(call: Call<Nothing>) -> Result<Json<Nothing>> {
    call.segue.delete_collection(PlaylistId(call.id)).await?;
    Ok(Json(Nothing {}))
}
