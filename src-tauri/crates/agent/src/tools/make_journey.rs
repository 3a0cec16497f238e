//! The `make_journey` tool.

use schemars::JsonSchema;
use segue_domain::{JourneyRequest, Outline, ToldStage};
use segue_library::Reversal;
use segue_llm::{Access, Tool};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Desk, Result, refused};

#[derive(Deserialize, JsonSchema)]
pub struct MakeJourney {
    /// The music of each stage in plain words, in order, such as "calm piano".
    stages: Vec<String>,
    minutes: Option<f64>,
}

impl Tool<Desk> for MakeJourney {
    const NAME: &str = "make_journey";
    const DESCRIPTION: &str = "Builds, saves and shows a mix that moves through two to six stages.";
    const ACCESS: Access = Access::Write;
    type Output = Value;

    async fn call(self, desk: &Desk) -> Result<Value> {
        let navigator = &desk.navigator;
        let stages = self.stages.into_iter().map(|music| ToldStage { music, minutes: None });
        let outline = Outline::Stages { stages: stages.collect() };
        let request = JourneyRequest {
            outline,
            minutes: self.minutes,
            seed: desk.seed as u32,
            locale: desk.locale,
        };
        let itinerary = navigator.make(&request).await.map_err(refused)?;
        let save = async {
            let id = navigator.library.add_journey(navigator.profile, &itinerary).await?;
            desk.effects().journey = Some(id);
            Ok(Reversal::Journey(id))
        };
        desk.change(itinerary.title.clone(), save).await?;
        let tracks =
            desk.tracks(&itinerary.steps().map(|step| step.track).collect::<Vec<_>>()).await?;
        let answer = crate::journey::answer(itinerary, tracks);
        Ok(
            json!({ "journey": answer.reply, "notices": answer.notices, "tracks": desk.show(answer.tracks) }),
        )
    }
}
