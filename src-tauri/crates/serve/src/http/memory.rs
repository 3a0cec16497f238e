//! The ALM contract: memory for other programs, with a space for each of their users.

use axum::Json;
use segue_app::{
    MOST_MEMORIES, Segue,
    memories::{Hit, Message, Question, Space, SpaceKey, SpaceKind},
};
use segue_domain::Timestamp;
use serde::{Deserialize, Serialize};
use specta::Type;

use super::{
    Refusal,
    routes::{Call, Nothing, Result, Routes},
};

const LONGEST_ID: usize = 1000;

pub fn routes(routes: Routes) -> Routes {
    routes
        .add("GET /health", "Say that the server is up", health)
        .add("POST /add", "Keep a user's messages", add)
        .add("POST /search", "Recall from a user's messages", search)
}

#[derive(Serialize, Type)]
struct Health {
    status: &'static str,
}

async fn health(_: Call<Nothing>) -> Result<Json<Health>> {
    Ok(Json(Health { status: "ok" }))
}

#[derive(Deserialize, Type)]
struct Addition {
    /// One that this user has sent before adds nothing.
    request_id: String,
    user_id: String,
    session_id: String,
    messages: Vec<Said>,
}

#[derive(Deserialize, Type)]
struct Said {
    role: Speaker,
    content: String,
    /// Milliseconds since 1970.
    #[serde(default)]
    timestamp: Option<f64>,
}

#[derive(PartialEq, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
enum Speaker {
    User,
    Assistant,
}

#[derive(Serialize, Type)]
struct Added {
    success: bool,
    request_id: String,
    user_id: String,
    session_id: String,
}

async fn add(Call { segue, input, .. }: Call<Addition>) -> Result<Json<Added>> {
    let Addition { request_id, user_id, session_id, messages } = input;
    check_id("request_id", &request_id)?;
    check_id("session_id", &session_id)?;
    if messages.is_empty() {
        return Err(Refusal::bad_field("messages is empty"));
    }
    let message = |Said { role, content, timestamp }| match timestamp.map(|at| Timestamp(at as i64))
    {
        Some(at) if written(at).is_none() => {
            Err(Refusal::bad_field("timestamp must be in milliseconds since 1970"))
        }
        timestamp => Ok(Message { content, by_assistant: role == Speaker::Assistant, timestamp }),
    };
    let space = space_of(&segue, &user_id).await?;
    space
        .record(
            &session_id,
            Some(&request_id),
            messages.into_iter().map(message).collect::<Result<_>>()?,
        )
        .await?;
    // Without its vector, a message is still found by keyword, and upkeep tries again.
    space.embed_missing(usize::MAX).await.ok();
    Ok(Json(Added { success: true, request_id, user_id, session_id }))
}

#[derive(Deserialize, Type)]
struct Search {
    query: String,
    user_id: String,
    /// More than 100 counts as 100.
    top_k: u64,
}

#[derive(Serialize, Type)]
struct Found {
    data: Vec<Recalled>,
}

#[derive(Serialize, Type)]
struct Recalled {
    id: String,
    content: String,
    score: f32,
    /// In ISO 8601.
    created_at: Option<String>,
}

async fn search(Call { segue, input, .. }: Call<Search>) -> Result<Json<Found>> {
    if input.top_k == 0 {
        return Err(Refusal::bad_field("top_k must be at least 1"));
    }
    let question = Question::new(&input.query, input.top_k.min(MOST_MEMORIES as u64) as usize);
    let found = space_of(&segue, &input.user_id).await?.recall(&question).await?.memories;
    let recalled = |Hit { id, content, score, timestamp, .. }| Recalled {
        id,
        content,
        score,
        created_at: timestamp.and_then(written),
    };
    Ok(Json(Found { data: found.into_iter().map(recalled).collect() }))
}

async fn space_of(segue: &Segue, user: &str) -> Result<Space> {
    check_id("user_id", user)?;
    Ok(segue.memory(Some(SpaceKey { kind: SpaceKind::User, name: user.into() })).await?)
}

fn check_id(field: &str, id: &str) -> Result<()> {
    let is_fit = (1..=LONGEST_ID).contains(&id.chars().count());
    is_fit.then_some(()).ok_or_else(|| {
        Refusal::bad_field(format!("{field} must have from 1 to {LONGEST_ID} characters"))
    })
}

fn written(at: Timestamp) -> Option<String> {
    Some(jiff::Timestamp::from_millisecond(at.0).ok()?.to_string())
}
