//! What is sent to a model, and what comes back.

use serde::Serialize;
use serde_json::Value;
use tokio::time::Instant;

#[derive(Debug, Clone)]
pub struct Request {
    pub model: String,
    pub messages: Vec<Message>,
    /// Of the output.
    pub max_tokens: u32,
    /// For all of it: retries, tools and the last word of the stream.
    pub deadline: Instant,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "role", rename_all = "snake_case")]
pub enum Message {
    System {
        content: String,
    },
    User {
        content: String,
    },
    Assistant {
        content: String,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        tool_calls: Vec<ToolCall>,
        /// DeepSeek refuses a tool's result unless the reasoning behind the call is sent back.
        #[serde(skip_serializing_if = "String::is_empty")]
        reasoning_content: String,
    },
    Tool {
        tool_call_id: String,
        content: String,
    },
}

impl Message {
    pub fn system(content: impl Into<String>) -> Self {
        Self::System { content: content.into() }
    }

    pub fn user(content: impl Into<String>) -> Self {
        Self::User { content: content.into() }
    }

    pub fn assistant(content: impl Into<String>) -> Self {
        let (tool_calls, reasoning_content) = Default::default();
        Self::Assistant { content: content.into(), tool_calls, reasoning_content }
    }
}

#[derive(Debug, Default, Clone, PartialEq, Serialize)]
#[serde(tag = "type", rename = "function")]
pub struct ToolCall {
    pub id: String,
    pub function: Function,
    /// Gemini's signature of the call, which it must be given back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extra_content: Option<Value>,
}

#[derive(Debug, Default, Clone, PartialEq, Serialize)]
pub struct Function {
    pub name: String,
    /// JSON, as the model wrote it.
    pub arguments: String,
}

#[derive(Debug, Default, Clone, PartialEq)]
pub struct Reply {
    /// Without any reasoning.
    pub text: String,
    pub calls: Vec<ToolCall>,
    /// In and out together, if the server counted them.
    pub tokens: Option<u32>,
    pub(crate) reasoning: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Delta<'a> {
    Text(&'a str),
    /// The text so far was not the answer: it was reasoning, or the preamble to a tool call.
    Retract,
}

/// On the high side for most tokenizers: a token for three ASCII bytes, or for any other character.
pub fn estimate_tokens(text: &str) -> usize {
    let ascii = text.bytes().filter(u8::is_ascii).count();
    ascii.div_ceil(3) + (text.chars().count() - ascii)
}
