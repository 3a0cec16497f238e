//! Talks to any OpenAI-compatible chat model, and lets it call typed tools. Knows nothing of music.
//!
//! Every call ends by its deadline, and dropping its future cancels it.

mod chat;
mod converse;
mod dialect;
mod endpoint;
mod error;
mod message;
mod provider;
mod retry;
mod schema;
mod stream;
#[cfg(test)]
mod tests;
mod thinking;
mod tool;

pub use chat::Chat;
pub use converse::{Progress, Step};
pub use endpoint::{Endpoint, Secret};
pub use error::ChatError;
pub use message::{Delta, Message, Reply, Request, ToolCall, estimate_tokens};
pub use provider::Provider;
pub use schemars::JsonSchema;
pub use tool::{Access, Tool, ToolError, ToolSpec, Toolbox};
