//! The `recommend` tool.

use schemars::JsonSchema;
use segue_domain::{Origin, Part, Plan, Stance, TrackId, Wish};
use segue_language::Leaning;
use segue_llm::{Access, Tool};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Desk, Result, refused};
use crate::Reader;

/// How many of other listeners' likes the ranking chooses among.
const KINDRED: usize = 100;

#[derive(Deserialize, JsonSchema)]
pub struct Recommend {
    by: Way,
    /// For "request": what is wanted, in plain words, such as "calm piano, no vocals".
    request: Option<String>,
    /// For "sound", "artist" and "tags": the id of the track to start from.
    track: Option<u32>,
    count: Option<u8>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Way {
    Request,
    Sound,
    Artist,
    Tags,
    OtherListeners,
}

impl Tool<Desk> for Recommend {
    const NAME: &str = "recommend";
    const DESCRIPTION: &str = "Picks tracks and shows them: for a request; like one track in sound, artist or tags; \
        or from what other listeners with the same likes also liked.";
    const ACCESS: Access = Access::Read;
    type Output = Value;

    async fn call(self, desk: &Desk) -> Result<Value> {
        let seed = desk
            .tracks(self.track.map(TrackId).as_slice())
            .await?
            .pop()
            .ok_or_else(|| refused("give a track's id"));
        let mut plan = Plan { locale: desk.locale, ..Plan::default() };
        match self.by {
            Way::Request => {
                plan = desk
                    .read(&self.request.unwrap_or_default(), |reader, words| {
                        reader.plan_scene(words)
                    })
                    .await?
            }
            Way::Sound => {
                plan =
                    seed.map(|seed| crate::journey::like(desk.locale, vec![seed.id], &seed.title))?
            }
            Way::Tags => {
                for genre in seed?.genres {
                    let read =
                        |reader: &Reader, words: &str| reader.plan_described(words, Leaning::Want);
                    plan.parts.extend(desk.read(&genre, read).await?.parts);
                }
            }
            Way::Artist => {
                let artists = seed.map(|seed| seed.artist_ids.into_iter().zip(seed.artists))?;
                plan.parts.extend(
                    artists.map(|(id, name)| strict(Wish::Artist { id, name: name.clone() }, name)),
                );
            }
            Way::OtherListeners => {
                let label = crate::host::PHRASES.say(desk.locale, "kindred", &[]);
                let liked =
                    desk.navigator.selector.kindred_likes(KINDRED).await.map_err(refused)?;
                let tracks = liked.iter().map(|track| track.id).collect();
                plan.parts.push(strict(Wish::Tracks { tracks }, label));
            }
        }
        if plan.parts.is_empty() {
            return Err(refused("that names no music; try other words, or another way"));
        }
        let tracks =
            desk.select(&plan, self.count.filter(|count| *count > 0).map(usize::from)).await?;
        Ok(json!({ "tracks": desk.show(tracks), "absent": plan.missing }))
    }
}

fn strict(wish: Wish, label: String) -> Part {
    Part {
        wish,
        stance: Stance::Want,
        hard: true,
        weight: 1.0,
        origin: Origin::Inferred,
        label,
        guessed: false,
    }
}
