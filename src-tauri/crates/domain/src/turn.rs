//! One turn of a conversation, as it streams and as it ends.

use serde::{Deserialize, Serialize};
use specta::Type;

use crate::{ConversationId, Intent, JourneyId, Plan, RankedTrack, Suggestion};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum TurnEvent {
    Plan {
        plan: Box<Plan>,
    },
    /// A later one replaces an earlier one.
    Tracks {
        tracks: Vec<RankedTrack>,
    },
    /// The next piece of the reply.
    Text {
        text: String,
    },
    Notice {
        text: String,
    },
    Done {
        answer: Box<Answer>,
    },
}

/// Scripts read this as JSON: add fields, each with a default, and never rename.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Answer {
    pub intent: Intent,
    pub plan: Plan,
    pub reply: String,
    pub tracks: Vec<RankedTrack>,
    pub notices: Vec<String>,
    /// Ways to refine it.
    pub suggestions: Vec<Suggestion>,
    /// Where the turn was kept; `None` in a dry run of a new conversation.
    pub conversation: Option<ConversationId>,
    /// The journey that the turn made.
    pub journey: Option<JourneyId>,
}
