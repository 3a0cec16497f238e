//! What memory borrows from its owner. An error is the cause, in words.

use async_trait::async_trait;
use segue_domain::Statement;
use serde_json::Value;

use crate::{Actor, Node, Turn};

#[async_trait]
pub trait Mind: Send + Sync {
    /// Vectors of two encoders never meet.
    fn encoder(&self) -> String;

    /// One vector for each text.
    async fn embed(&self, texts: Vec<String>) -> Result<Vec<Vec<f32>>, String>;

    /// The lasting likes and dislikes in each text.
    async fn statements(&self, texts: Vec<String>) -> Result<Vec<Vec<Statement>>, String>;

    /// A chat model's reply to `data`; `None` when there is no chat model.
    async fn complete(&self, prompt: &str, data: Value) -> Option<Result<String, String>>;
}

/// An owner that keeps the record of a space's messages and statements. The space passes on what it
/// is given, and shows what the owner hands to [`crate::Space::follow`].
#[async_trait]
pub trait Keeper: Send + Sync {
    /// Returns whether the turns were kept.
    async fn record(&self, turns: Vec<Turn>) -> Result<bool, String>;

    /// Called before the changes are committed. If it fails, they are not.
    async fn change_nodes(&self, actor: Actor, changes: Vec<NodeChange>) -> Result<(), String>;

    async fn set_paused(&self, paused: bool) -> Result<(), String>;
}

#[derive(Debug, Clone)]
pub struct NodeChange {
    /// `None` for a node that is new.
    pub before: Option<Node>,
    /// `None` for a node that is deleted.
    pub after: Option<Node>,
}

/// The list called `name` in a reply. Items of the wrong shape are passed over.
pub(crate) fn listed<T: serde::de::DeserializeOwned>(
    reply: &str,
    name: &str,
) -> Result<Vec<T>, String> {
    // Models put a code fence or a sentence around their JSON.
    let json = &reply[reply.find('{').unwrap_or(0)..];
    let object =
        serde_json::Deserializer::from_str(json).into_iter::<Value>().next().and_then(Result::ok);
    let items = object.as_ref().and_then(|object| object[name].as_array());
    let items = items.ok_or_else(|| format!("the chat model's reply has no list of {name}"))?;
    Ok(items.iter().filter_map(|item| T::deserialize(item).ok()).collect())
}
