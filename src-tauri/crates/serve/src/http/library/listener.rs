use std::collections::BTreeMap;

use axum::Json;
use segue_app::{CommandReport, Order, Playing, Segue};
use segue_domain::{Command, Preference, ProfileId};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use specta::Type;
use url::Url;

use crate::http::{
    Refusal,
    routes::{Call, Nothing, Result, Routes},
};

/// The others name paths, or the servers that keys are sent to.
const CHANGEABLE: [&str; 3] = ["language", "playback.", "ranking."];

pub fn routes(routes: Routes) -> Routes {
    routes
        .add("GET /api/profile", "Read the listener's preferences and portrait", profile)
        .add("PUT /api/profile", "Replace the listener's preferences", set_preferences)
        .add("GET /api/settings", "Read the settings, without secrets", settings)
        .add("PUT /api/settings", "Change the language, or a setting of playback or ranking", set)
        .add("GET /api/player", "Read the player's state and queue", player)
        .add("POST /api/player", "Give the player an order", order)
        .add("POST /api/player/command", "Carry out a command, and say what came of it", command)
}

#[derive(Serialize, Type)]
struct Listener {
    id: ProfileId,
    preferences: Vec<Preference>,
    portrait: Vec<String>,
}

async fn listener(segue: &Segue) -> Result<Json<Listener>> {
    Ok(Json(Listener {
        id: segue.profile(),
        preferences: segue.preferences().await?,
        portrait: segue.portrait(segue.locale()).await?,
    }))
}

async fn profile(call: Call<Nothing>) -> Result<Json<Listener>> {
    listener(&call.segue).await
}

#[derive(Deserialize, Type)]
struct Preferences {
    preferences: Vec<Preference>,
}

async fn set_preferences(Call { segue, input, .. }: Call<Preferences>) -> Result<Json<Listener>> {
    segue.set_preferences(&input.preferences).await?;
    listener(&segue).await
}

#[derive(Serialize, Type)]
struct AllSettings {
    /// By dotted key.
    #[specta(type = BTreeMap<String, Option<SettingValue>>)]
    settings: BTreeMap<String, Value>,
}

#[derive(Serialize, Deserialize, Type)]
#[serde(untagged)]
enum SettingValue {
    Switch(bool),
    Whole(u32),
    Number(f64),
    Text(String),
    List(Vec<String>),
}

#[derive(Serialize, Deserialize, Type)]
struct Setting {
    key: String,
    value: Option<SettingValue>,
}

async fn settings(call: Call<Nothing>) -> Result<Json<AllSettings>> {
    let entries = call.segue.settings().entries().into_iter();
    Ok(Json(AllSettings {
        settings: entries
            .map(|(key, value)| (key, without_credentials(&value).unwrap_or(value)))
            .collect(),
    }))
}

/// Keys live in the keychain, but an address may carry one too.
fn without_credentials(value: &Value) -> Option<Value> {
    let mut url = Url::parse(value.as_str()?).ok().filter(|url| {
        !url.username().is_empty() || url.password().is_some() || url.query().is_some()
    })?;
    url.set_username("").and(url.set_password(None)).ok()?;
    url.set_query(None);
    Some(url.as_str().into())
}

async fn set(Call { segue, input, .. }: Call<Setting>) -> Result<Json<Setting>> {
    if !CHANGEABLE.iter().any(|start| input.key.starts_with(start)) {
        return Err(Refusal::bad_field(
            "only language, playback.* and ranking.* can be set here; use `segue config set`",
        ));
    }
    segue.set_setting(&input.key, &serde_json::json!(input.value).to_string()).await?;
    Ok(Json(input))
}

async fn player(call: Call<Nothing>) -> Result<Json<Playing>> {
    Ok(Json(call.segue.order(Order::Status).await?))
}

async fn order(call: Call<Order>) -> Result<Json<Playing>> {
    Ok(Json(call.segue.order(call.input).await?))
}

async fn command(call: Call<Command>) -> Result<Json<CommandReport>> {
    Ok(Json(call.segue.command(&call.input).await?))
}
