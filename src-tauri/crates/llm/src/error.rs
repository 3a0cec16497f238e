//! Why a chat model gave no usable answer, and the providers' many ways of saying so.

use serde_json::Value;

use crate::Endpoint;

/// A server's own words are cut to this many characters.
const DETAIL_CHARS: usize = 240;

/// No variant ever holds the key.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ChatError {
    #[error("the address must start with http:// or https://, and hold no password")]
    BadAddress,
    #[error("this provider needs a key")]
    NoKey,
    #[error("the keychain that would hold the key is locked")]
    KeychainLocked,
    #[error("no model is chosen")]
    NoModel,
    #[error("cannot connect to {0}")]
    Unreachable(String),
    #[error("the key was refused: {0}")]
    KeyRefused(String),
    #[error("the account has no credit: {0}")]
    NoCredit(String),
    #[error("the rate limit was reached: {0}")]
    RateLimited(String),
    #[error("there is no such model or address: {0}")]
    NotFound(String),
    /// The server will not take the request as it is.
    #[error("the request was refused: {0}")]
    Refused(String),
    #[error("the server failed: {0}")]
    Server(String),
    #[error("it timed out")]
    TimedOut,
    #[error("the reply was cut off")]
    Cut,
    #[error("the reply was not the JSON asked for: {0}")]
    Malformed(String),
    #[error("the reply was empty; a reasoning model may have spent its whole limit on thinking")]
    Empty,
    #[error("it called a tool that does not exist: {0}")]
    UnknownTool(String),
    #[error("it kept calling tools without answering")]
    TooManySteps,
}

impl ChatError {
    /// A stable name for the cause, and the server's own words if it gave any.
    pub fn parts(&self) -> (&'static str, &str) {
        match self {
            Self::BadAddress => ("bad-address", ""),
            Self::NoKey => ("no-key", ""),
            Self::KeychainLocked => ("keychain-locked", ""),
            Self::NoModel => ("no-model", ""),
            Self::Unreachable(detail) => ("unreachable", detail),
            Self::KeyRefused(detail) => ("key-refused", detail),
            Self::NoCredit(detail) => ("no-credit", detail),
            Self::RateLimited(detail) => ("rate-limited", detail),
            Self::NotFound(detail) => ("not-found", detail),
            Self::Refused(detail) => ("refused", detail),
            Self::Server(detail) => ("server", detail),
            Self::TimedOut => ("timed-out", ""),
            Self::Cut => ("cut", ""),
            Self::Malformed(detail) => ("malformed", detail),
            Self::Empty => ("empty", ""),
            Self::UnknownTool(name) => ("unknown-tool", name),
            Self::TooManySteps => ("too-many-steps", ""),
        }
    }

    pub(crate) fn from_status(endpoint: &Endpoint, status: u16, body: &str) -> Self {
        let json: Value = serde_json::from_str(body).unwrap_or_default();
        // A gateway's page of HTML says nothing that its status does not.
        let said = message_in(&json).unwrap_or(if body.contains('<') { "" } else { body });
        let detail = brief(&endpoint.scrub(&format!("HTTP {status} {said}")));
        let unpaid = body.contains("Arrearage")
            || body.contains("insufficient_quota") && !endpoint.provider.quota_clears;
        match status {
            _ if status == 402 || unpaid => Self::NoCredit(detail),
            401 | 403 => Self::KeyRefused(detail),
            // Gemini's way.
            400 if said.contains("API key") => Self::KeyRefused(detail),
            404 => Self::NotFound(detail),
            429 => Self::RateLimited(detail),
            408 | 409 | 500.. => Self::Server(detail),
            _ => Self::Refused(detail),
        }
    }

    /// For an error that arrived under HTTP 200.
    pub(crate) fn from_event(endpoint: &Endpoint, error: &Value) -> Self {
        Self::Server(brief(&endpoint.scrub(message_in(error).unwrap_or("no reason given"))))
    }

    /// serde's message may quote the reply, and so anything that a server put in it.
    pub(crate) fn from_json(endpoint: &Endpoint, error: &serde_json::Error) -> Self {
        Self::Malformed(brief(&endpoint.scrub(&error.to_string())))
    }
}

/// Inside OpenAI's envelope, SiliconFlow's flat object, Gemini's array, or Ollama's bare string.
fn message_in(error: &Value) -> Option<&str> {
    match error {
        Value::String(message) => Some(message),
        Value::Array(errors) => message_in(errors.first()?),
        _ => ["error", "message", "detail"].iter().find_map(|key| message_in(error.get(key)?)),
    }
}

pub(crate) fn brief(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(DETAIL_CHARS).collect()
}
