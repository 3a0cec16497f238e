//! The `play` tool.

use schemars::JsonSchema;
use segue_domain::Action;
use segue_llm::{Access, Tool};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Desk, Result};

#[derive(Deserialize, JsonSchema)]
pub struct Play {
    /// Ids. Leave it empty for all that the last tool showed.
    #[serde(default)]
    tracks: Vec<u32>,
    /// Adds them to the queue, and leaves what is playing alone.
    #[serde(default)]
    append: bool,
}

impl Tool<Desk> for Play {
    const NAME: &str = "play";
    const DESCRIPTION: &str = "Plays tracks, or adds them to the queue.";
    const ACCESS: Access = Access::Act;
    type Output = Value;

    async fn call(self, desk: &Desk) -> Result<Value> {
        let tracks = desk.chosen(&self.tracks).await?;
        let mut effects = desk.effects();
        effects.action = if self.append { Action::Append } else { Action::Play };
        effects.journey = effects.journey.filter(|_| self.tracks.is_empty());
        drop(effects);
        Ok(json!({ "playing": desk.show(tracks) }))
    }
}
