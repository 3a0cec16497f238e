//! The client against loopback servers that imitate what each provider documents.

mod failures;
mod providers;
mod server;
mod tools;

use std::time::Duration;

use tokio::time::Instant;

use crate::{Message, Request};

fn request() -> Request {
    Request {
        model: "m".into(),
        messages: vec![Message::user("hello")],
        max_tokens: 50,
        deadline: Instant::now() + Duration::from_secs(60),
    }
}
