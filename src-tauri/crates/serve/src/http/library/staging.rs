use axum::Json;
use segue_app::{
    Segue,
    library::{Provenance, Staged},
    web_address,
};
use segue_domain::{StagedId, StagedItem};
use serde::{Deserialize, Serialize};
use specta::Type;

use super::tracks::Tracks;
use crate::http::{
    Refusal,
    routes::{Call, Nothing, Result, Routes},
};

pub fn routes(routes: Routes) -> Routes {
    routes
        .add("GET /api/staging", "List what waits for a listen", list)
        .add("POST /api/staging", "Start to download an address into staging", add)
        .add("POST /api/staging/accept", "Move staged items into the library", accept)
        .add("POST /api/staging/reject", "Delete staged items", reject)
}

#[derive(Serialize, Type)]
struct Items {
    items: Vec<StagedItem>,
}

async fn items(segue: &Segue, staged: Vec<Staged>) -> Result<Json<Items>> {
    Ok(Json(Items { items: segue.describe_staged(staged, segue.locale()).await? }))
}

async fn list(Call { segue, .. }: Call<Nothing>) -> Result<Json<Items>> {
    Ok(Json(Items { items: segue.staging(segue.locale()).await? }))
}

#[derive(Deserialize, Type)]
struct Download {
    url: String,
}

async fn add(Call { segue, input, .. }: Call<Download>) -> Result<Json<Items>> {
    let url = web_address(&input.url)
        .ok_or_else(|| Refusal::bad_field("url must begin with http:// or https://"))?;
    items(&segue, vec![segue.stage_later(Provenance::Address(url.into())).await?]).await
}

#[derive(Deserialize, Type)]
struct Chosen {
    ids: Vec<StagedId>,
}

async fn accept(Call { segue, input, .. }: Call<Chosen>) -> Result<Json<Tracks>> {
    Tracks::of(&segue, &segue.accept_staged(&input.ids).await?).await
}

async fn reject(Call { segue, input, .. }: Call<Chosen>) -> Result<Json<Items>> {
    items(&segue, segue.reject_staged(&input.ids).await?).await
}
