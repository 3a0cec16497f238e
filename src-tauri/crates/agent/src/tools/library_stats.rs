//! The `library_stats` tool.

use schemars::JsonSchema;
use segue_domain::Plan;
use segue_llm::{Access, Tool};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Desk, Result, refused};

#[derive(Deserialize, JsonSchema)]
pub struct LibraryStats {
    /// Counts only these, such as "jazz from the 90s" or "my favourites".
    of: Option<String>,
}

impl Tool<Desk> for LibraryStats {
    const NAME: &str = "library_stats";
    const DESCRIPTION: &str =
        "Counts the library's tracks, albums and artists, or the tracks of one kind.";
    const ACCESS: Access = Access::LookUp;
    type Output = Value;

    async fn call(self, desk: &Desk) -> Result<Value> {
        let plan: Plan = desk
            .read(&self.of.unwrap_or_default(), |reader, words| reader.plan_scene(words))
            .await?;
        Ok(json!({ "facts": desk.navigator.selector.inform(&plan).await.map_err(refused)?.reply }))
    }
}
