//! The `make_playlist` tool.

use schemars::JsonSchema;
use segue_library::Reversal;
use segue_llm::{Access, Tool};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Desk, Result};

#[derive(Deserialize, JsonSchema)]
pub struct MakePlaylist {
    name: String,
    /// Ids. Leave it empty for all that the last tool showed.
    #[serde(default)]
    tracks: Vec<u32>,
}

impl Tool<Desk> for MakePlaylist {
    const NAME: &str = "make_playlist";
    const DESCRIPTION: &str = "Saves tracks as a new named collection.";
    const ACCESS: Access = Access::Write;
    type Output = Value;

    async fn call(self, desk: &Desk) -> Result<Value> {
        let (tracks, navigator) = (desk.chosen(&self.tracks).await?, &desk.navigator);
        let ids: Vec<_> = tracks.iter().map(|ranked| ranked.track.id).collect();
        let save = async {
            navigator
                .library
                .create_playlist(navigator.profile, &self.name, &ids)
                .await
                .map(Reversal::Playlist)
        };
        desk.change(self.name.clone(), save).await?;
        Ok(json!({ "saved": self.name, "tracks": desk.show(tracks) }))
    }
}
