//! The same tools, for a model that is not Segue's own.

use std::sync::Mutex;

use segue_domain::{Action, Command, JourneyId, Locale, RankedTrack};
use segue_llm::ToolSpec;
use serde_json::Value;

use super::{Desk, Effects, Result};
use crate::{Agent, journey::Navigator};

/// What one call leaves for its caller to do, and for the next call to go on from.
#[derive(Debug, Default, Clone)]
pub struct ToolUse {
    pub shown: Vec<RankedTrack>,
    /// The journey that those tracks make up.
    pub journey: Option<JourneyId>,
    pub action: Action,
    pub commands: Vec<Command>,
}

impl Agent {
    pub fn tool_specs(&self) -> &[ToolSpec] {
        self.tools.specs()
    }

    pub async fn use_tool(
        &self,
        navigator: Navigator,
        locale: Locale,
        seed: u64,
        last: ToolUse,
        name: &str,
        arguments: Value,
    ) -> Result<(Value, ToolUse)> {
        let effects = Mutex::new(Effects {
            tracks: last.shown.clone(),
            journey: last.journey,
            ..Effects::default()
        });
        let desk = Desk { navigator, locale, seed, limit: None, dry_run: false, effects };
        let (result, _) = self.tools.call(&desk, name, arguments).await?;
        let Effects { tracks, action, journey, commands, .. } =
            std::mem::take(&mut *desk.effects());
        let journey = journey.filter(|_| journey != last.journey || tracks == last.shown);
        Ok((result, ToolUse { shown: tracks, journey, action, commands }))
    }
}
