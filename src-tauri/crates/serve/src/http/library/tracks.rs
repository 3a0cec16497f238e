use axum::{
    Json,
    body::Body,
    http::{Request, StatusCode},
    response::{IntoResponse, Response},
};
use segue_app::{MOST_TRACKS, Rating, Segue, library::TrackQuery};
use segue_domain::{Lyrics, RankedTrack, Track, TrackId};
use serde::{Deserialize, Serialize};
use specta::Type;
use tower_http::services::ServeFile;

use crate::http::{
    Refusal,
    openapi::Payload,
    routes::{Call, Nothing, Reply, Result, Routes},
};

const USUAL_PAGE: u32 = 100;
const LARGEST_PAGE: u32 = 1000;
const USUAL_SIMILAR: u32 = 15;

pub fn routes(routes: Routes) -> Routes {
    routes
        .add("GET /api/tracks", "List or search the library", tracks)
        .add("GET /api/tracks/{id}", "Read a track", track)
        .add("GET /api/tracks/{id}/lyrics", "Read a track's lyrics", lyrics)
        .add("GET /api/tracks/{id}/similar", "List the tracks nearest in sound", similar)
        .add("GET /api/tracks/{id}/audio", "Fetch a track's file, whole or by Range", audio)
        .add("POST /api/tracks/{id}/rating", "Like, save, dislike or rest a track", rate)
}

#[derive(Deserialize, Type)]
struct Listing {
    #[serde(default)]
    search: String,
    #[serde(default)]
    offset: u32,
    #[serde(default)]
    limit: Option<u32>,
}

#[derive(Serialize, Type)]
pub struct Tracks {
    /// Before paging.
    total: u32,
    tracks: Vec<Track>,
}

impl Tracks {
    pub async fn of(segue: &Segue, ids: &[TrackId]) -> Result<Json<Self>> {
        Ok(Json(Self { total: ids.len() as u32, tracks: segue.tracks(ids).await? }))
    }
}

async fn tracks(Call { segue, input, .. }: Call<Listing>) -> Result<Json<Tracks>> {
    let ids =
        segue.track_ids(&TrackQuery { search: input.search, ..TrackQuery::default() }).await?;
    let limit = input.limit.unwrap_or(USUAL_PAGE).min(LARGEST_PAGE);
    let page = Vec::from_iter(ids.iter().copied().skip(input.offset as usize).take(limit as usize));
    Ok(Json(Tracks { total: ids.len() as u32, tracks: segue.tracks(&page).await? }))
}

async fn track(call: Call<Nothing>) -> Result<Json<Track>> {
    Ok(Json(call.segue.track(TrackId(call.id)).await?))
}

async fn lyrics(Call { segue, id, .. }: Call<Nothing>) -> Result<Json<Lyrics>> {
    Ok(Json(segue.lyrics(segue.track(TrackId(id)).await?.id).await?))
}

#[derive(Deserialize, Type)]
struct Limited {
    #[serde(default)]
    limit: Option<u32>,
}

#[derive(Serialize, Type)]
struct Nearest {
    tracks: Vec<RankedTrack>,
}

async fn similar(Call { segue, id, input, .. }: Call<Limited>) -> Result<Json<Nearest>> {
    let limit = (input.limit.unwrap_or(USUAL_SIMILAR) as usize).clamp(1, MOST_TRACKS);
    Ok(Json(Nearest { tracks: segue.similar(TrackId(id), limit, segue.locale()).await? }))
}

#[derive(Deserialize, Type)]
struct Verdict {
    rating: Rating,
}

#[derive(Serialize, Type)]
struct Rated {
    track: Track,
}

async fn rate(Call { segue, id, input, .. }: Call<Verdict>) -> Result<Json<Rated>> {
    segue.rate(&[TrackId(id)], input.rating).await?;
    Ok(Json(Rated { track: segue.track(TrackId(id)).await? }))
}

struct Audio(Response);

async fn audio(Call { segue, id, headers, .. }: Call<Nothing>) -> Result<Audio> {
    let (track, mut request) = (segue.track(TrackId(id)).await?, Request::new(Body::empty()));
    *request.headers_mut() = headers;
    let response = ServeFile::new(track.path).try_call(request).await.ok();
    let response = response.filter(|response| response.status() != StatusCode::NOT_FOUND);
    let gone = || Refusal::new(StatusCode::NOT_FOUND, "the track's file cannot be read now");
    Ok(Audio(response.ok_or_else(gone)?.map(Body::new)))
}

impl IntoResponse for Audio {
    fn into_response(self) -> Response {
        self.0
    }
}

impl Reply for Audio {
    fn payloads() -> Vec<Payload> {
        vec![("audio/*", None)]
    }
}
