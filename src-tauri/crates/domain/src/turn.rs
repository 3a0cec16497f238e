//! One turn of a conversation, as it streams and as it ends.

use serde::{Deserialize, Serialize};
use specta::Type;

use crate::{Command, ConversationId, Discovery, Intent, JourneyId, Plan, RankedTrack, Suggestion};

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
    /// The reply starts again.
    Reply {
        markdown: bool,
    },
    Step {
        step: TurnStep,
    },
    Notice {
        text: String,
    },
    /// The library has answered, and online sources are being asked.
    Searching,
    Done {
        answer: Box<Answer>,
    },
}

/// Scripts read this as JSON: add fields, each with a default, and never rename.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Answer {
    pub intent: Intent,
    pub plan: Plan,
    /// A heading for the tracks, made from the plan's parts; empty when there are none.
    #[serde(default)]
    pub title: String,
    pub reply: String,
    pub tracks: Vec<RankedTrack>,
    pub notices: Vec<String>,
    /// Ways to refine it.
    pub suggestions: Vec<Suggestion>,
    /// Where the turn was kept; `None` in a dry run of a new conversation.
    pub conversation: Option<ConversationId>,
    /// The request, as the source of whatever is saved from this answer. `None` if it was not kept.
    #[serde(default)]
    pub message: Option<crate::MessageId>,
    /// The journey that the turn made.
    pub journey: Option<JourneyId>,
    /// A chat model wrote the reply.
    pub markdown: bool,
    pub steps: Vec<TurnStep>,
    /// Set when the library alone cannot answer.
    pub discovery: Option<Discovery>,
    /// What the player was told to do. Set only when the intent is `control`.
    #[serde(default)]
    pub command: Option<Command>,
}

/// A call to a chat model, or one that it made to a tool.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct TurnStep {
    /// A tool's name, or `plan` or `reply`.
    pub name: String,
    pub input: String,
    pub output: String,
    pub ms: u32,
    pub tokens: Option<u32>,
    pub cached: bool,
    pub failed: bool,
    /// What it changed, in a few words.
    pub subject: Option<String>,
    pub undo: Option<crate::UndoId>,
}
