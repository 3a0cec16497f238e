//! A loopback server that answers by a rule, and sends every reply in seeded, arbitrary pieces.

use std::sync::{Arc, Mutex};

use rand::{Rng, SeedableRng};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpStream},
};

use crate::{Chat, Endpoint, Provider, Secret};

pub const KEY: &str = "sk-test-0123456789";

pub struct Server {
    pub chat: Chat,
    seen: Arc<Mutex<Vec<(String, Value)>>>,
}

impl Server {
    /// `rule` gets each request's body and number, and gives the raw response; an empty one hangs.
    pub async fn start(
        provider: &str,
        rule: impl Fn(&Value, usize) -> String + Send + 'static,
    ) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/base/", listener.local_addr().unwrap());
        let seen = Arc::<Mutex<Vec<_>>>::default();
        let log = seen.clone();
        tokio::spawn(async move {
            let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(6);
            for number in 0.. {
                let mut socket = BufReader::new(listener.accept().await.unwrap().0);
                socket.get_ref().set_nodelay(true).unwrap();
                let (head, body) = read_request(&mut socket).await;
                let response = rule(&body, number);
                log.lock().unwrap().push((head, body));
                if response.is_empty() {
                    std::future::pending::<()>().await;
                }
                let mut rest = response.as_bytes();
                while !rest.is_empty() {
                    let piece =
                        rest.split_off(..random.random_range(1..=rest.len().min(9))).unwrap();
                    let _ = socket.write_all(piece).await;
                    tokio::task::yield_now().await;
                }
            }
        });
        let endpoint = Endpoint::new(Provider::named(provider).unwrap(), &url, Secret::new(KEY));
        Self { chat: Chat::new(endpoint.unwrap()), seen }
    }

    pub fn heads(&self) -> Vec<String> {
        self.seen.lock().unwrap().iter().map(|(head, _)| head.clone()).collect()
    }

    pub fn bodies(&self) -> Vec<Value> {
        self.seen.lock().unwrap().iter().map(|(_, body)| body.clone()).collect()
    }
}

async fn read_request(socket: &mut BufReader<TcpStream>) -> (String, Value) {
    let mut head = String::new();
    while !head.ends_with("\r\n\r\n") {
        assert_ne!(socket.read_line(&mut head).await.unwrap(), 0);
    }
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: "));
    let mut body = vec![0; length.map_or(0, |length| length.parse().unwrap())];
    socket.read_exact(&mut body).await.unwrap();
    (head, serde_json::from_slice(&body).unwrap_or_default())
}

pub fn respond(status: u16, headers: &str, body: impl std::fmt::Display) -> String {
    format!("HTTP/1.1 {status} X\r\nconnection: close\r\n{headers}\r\n{body}")
}

pub fn refuse(status: u16, message: &str) -> String {
    respond(
        status,
        "retry-after-ms: 1\r\n",
        json!({ "error": { "message": message, "code": null } }),
    )
}

pub fn events(text: &str) -> String {
    respond(200, "content-type: text/event-stream\r\n", text)
}

pub fn delta(delta: Value) -> String {
    format!(
        "data: {}\n\n",
        json!({ "choices": [{ "delta": delta, "finish_reason": null }], "usage": null })
    )
}

/// A whole stream of these deltas, with keep-alive comments, a usage chunk and its end mark.
pub fn stream(deltas: impl IntoIterator<Item = Value>) -> String {
    let deltas: String =
        deltas.into_iter().map(|piece| delta(piece) + ": keep-alive\n\n").collect();
    let stop = json!({ "choices": [{ "delta": {}, "finish_reason": "stop" }] });
    let usage = json!({ "choices": [], "usage": { "total_tokens": 42 } });
    events(&format!(":\n\n{deltas}data: {stop}\r\n\r\ndata:{usage}\n\ndata: [DONE]\n\n"))
}

pub fn say(text: &str) -> String {
    stream(text.chars().map(|c| json!({ "content": c })))
}
