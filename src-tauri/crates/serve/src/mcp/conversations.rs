//! The tool that lists the listener's conversations. None deletes one, since that cannot be undone.

use schemars::JsonSchema;
use segue_app::{Access, Tool, Toolbox};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Archive, Outcome, refused};

pub fn tools(toolbox: Toolbox<Archive>) -> Toolbox<Archive> {
    toolbox.with::<ListConversations>()
}

#[derive(Deserialize, JsonSchema)]
struct ListConversations {}

impl Tool<Archive> for ListConversations {
    const NAME: &str = "list_conversations";
    const DESCRIPTION: &str = "Lists the listener's conversations with Segue, the latest first.";
    const ACCESS: Access = Access::Read;
    type Output = Value;

    async fn call(self, archive: &Archive) -> Outcome {
        Ok(json!({ "conversations": archive.segue.conversations().await.map_err(refused)? }))
    }
}
