//! Values on their way into and out of columns.

use std::time::SystemTime;

use segue_domain::Timestamp;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{Error, Result};

/// In characters, for anything that the listener names.
const LONGEST_NAME: usize = 1000;

pub fn now() -> Timestamp {
    SystemTime::now().into()
}

/// A plain enum as the word that serde gives it.
pub fn word(variant: impl Serialize) -> String {
    match serde_json::to_value(variant) {
        Ok(Value::String(word)) => word,
        _ => String::new(),
    }
}

pub fn from_word<T: DeserializeOwned>(word: String) -> Result<T> {
    serde_json::from_value(Value::String(word))
        .map_err(|cause| Error::Damaged { detail: cause.to_string() })
}

pub fn vector_bytes(vector: &[f32]) -> Vec<u8> {
    vector.iter().flat_map(|number| number.to_le_bytes()).collect()
}

pub fn vector_from(bytes: &[u8]) -> Vec<f32> {
    bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
}

/// A name that the listener typed, trimmed. `what` completes "a … cannot be empty".
pub fn name<'a>(what: &str, typed: &'a str) -> Result<&'a str> {
    match typed.trim() {
        "" => Err(Error::Refused(format!("a {what} cannot be empty"))),
        name if name.chars().nth(LONGEST_NAME).is_some() => {
            Err(Error::Refused(format!("a {what} can have at most {LONGEST_NAME} characters")))
        }
        name => Ok(name),
    }
}
