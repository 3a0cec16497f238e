//! The `information` tool.

use schemars::JsonSchema;
use segue_domain::Wish;
use segue_library::{Scope, TrackQuery};
use segue_llm::{Access, Tool};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Desk, Kind, Result, brief, refused};

const MOST_RELATED: usize = 12;

#[derive(Deserialize, JsonSchema)]
pub struct Information {
    kind: Kind,
    /// Typos and either Chinese script are understood.
    name: String,
    /// Picks among tracks or albums of one name.
    artist: Option<String>,
}

impl Tool<Desk> for Information {
    const NAME: &str = "information";
    const DESCRIPTION: &str =
        "Looks up one track, artist or album in the library, with its tracks.";
    const ACCESS: Access = Access::LookUp;
    type Output = Value;

    async fn call(self, desk: &Desk) -> Result<Value> {
        let (plan, navigator) =
            (desk.resolve(self.kind, &self.name, self.artist).await?, &desk.navigator);
        let scope = plan.parts.iter().find_map(|part| match (&part.wish, self.kind) {
            (Wish::Artist { id, .. }, Kind::Artist) => Some(Scope::Artist(*id)),
            (Wish::Album { id, .. }, _) => Some(Scope::Album(*id)),
            _ => None,
        });
        let mut ids = match scope {
            Some(scope) => navigator
                .library
                .track_ids(navigator.profile, &TrackQuery { scope, ..Default::default() })
                .await
                .map_err(refused)?,
            None => desk.titled(&plan).await?,
        };
        ids.truncate(MOST_RELATED);
        let facts = navigator.selector.inform(&plan).await.map_err(refused)?.reply;
        Ok(
            json!({ "facts": facts, "tracks": desk.tracks(&ids).await?.iter().map(brief).collect::<Vec<_>>() }),
        )
    }
}
