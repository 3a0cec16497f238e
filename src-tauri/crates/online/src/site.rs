//! One JSON service: its address, and the pace at which it may be asked.

use std::time::Duration;

use reqwest::{Client, RequestBuilder, Response, StatusCode, header::RETRY_AFTER};
use serde_json::Value;
use tokio::{
    sync::Mutex,
    time::{Instant, sleep_until, timeout},
};
use url::Url;

use crate::{Download, OnlineError, client::Http, guard, web_address};

const LONGEST_REPLY: u64 = 16 << 20;
const LONGEST_TEXT: usize = 500;
const PATIENCE: Duration = Duration::from_secs(30);
/// A longer rest that a service asks for fails the request, rather than holding up the answer.
const LONGEST_WAIT: Duration = Duration::from_secs(3);
const USUAL_REST_S: u64 = 30;
const LONGEST_REST_S: u64 = 3600;

pub(crate) type Result<T> = std::result::Result<T, OnlineError>;

pub(crate) struct Site {
    base: Url,
    http: Http,
    pace: Duration,
    /// When it may next be asked. Held for the whole of a request, so there is one at a time.
    next: Mutex<Instant>,
}

/// A reply of any status, since several services explain a refusal in its body.
pub(crate) struct Reply {
    pub status: StatusCode,
    /// Null where the body is not JSON.
    pub json: Value,
}

impl Site {
    pub fn new(base: Url, pace: Duration) -> Self {
        Self { http: Http::new(Some(base.clone())), base, pace, next: Mutex::new(Instant::now()) }
    }

    /// Each segment is escaped, so none can leave the base.
    pub fn url<'a>(&self, segments: impl IntoIterator<Item = &'a str>) -> Url {
        let mut url = self.base.clone();
        if let Ok(mut path) = url.path_segments_mut() {
            path.pop_if_empty().extend(segments);
        }
        url
    }

    pub async fn get(&self, route: &str, query: &[(&str, &str)]) -> Result<Reply> {
        let mut url = self.url(route.split('/'));
        url.query_pairs_mut().extend_pairs(query);
        self.send(&url, |client, url, _| client.get(url)).await
    }

    /// Waits its turn, and tries once more after a short rest.
    pub async fn send(
        &self,
        url: &Url,
        request: impl Fn(&Client, Url, bool) -> RequestBuilder,
    ) -> Result<Reply> {
        let mut next = self.next.lock().await;
        for _ in 0..2 {
            if *next > Instant::now() + LONGEST_WAIT {
                break;
            }
            sleep_until(*next).await;
            *next = Instant::now() + self.pace;
            let response = timeout(PATIENCE, self.http.send(url, &request))
                .await
                .map_err(|_| OnlineError::TimedOut)??;
            if response.status() != StatusCode::TOO_MANY_REQUESTS {
                return read(url, response).await;
            }
            let asked = response
                .headers()
                .get(RETRY_AFTER)
                .and_then(|rest| rest.to_str().ok()?.parse().ok());
            *next += Duration::from_secs(asked.unwrap_or(USUAL_REST_S).min(LONGEST_REST_S));
        }
        Err(OnlineError::RateLimited)
    }

    /// For a service that reports its rate limit in the body.
    pub async fn rest(&self) -> OnlineError {
        *self.next.lock().await = Instant::now() + Duration::from_secs(USUAL_REST_S);
        OnlineError::RateLimited
    }

    /// The body of a success.
    pub fn body(&self, Reply { status, json }: Reply) -> Result<Value> {
        match json {
            _ if !status.is_success() => Err(OnlineError::refused(&self.base, status)),
            Value::Null => Err(OnlineError::Malformed),
            json => Ok(json),
        }
    }

    pub fn download(&self, url: Url) -> Download {
        Download { url, home: Some(self.base.clone()), bytes: None, checksum: None }
    }

    /// An address in a reply, if it is one that this site may lead to.
    pub fn link(&self, value: &Value) -> Option<Url> {
        web_address(value.as_str()?)
            .filter(|url| guard::vouches_for(&self.base, url) || !guard::is_local(url))
    }
}

async fn read(url: &Url, mut response: Response) -> Result<Reply> {
    let (status, mut body) = (response.status(), Vec::new());
    while let Some(chunk) =
        response.chunk().await.map_err(|error| OnlineError::connection(url, error))?
    {
        body.extend(chunk);
        if body.len() as u64 > LONGEST_REPLY {
            return Err(OnlineError::TooLarge(LONGEST_REPLY));
        }
    }
    Ok(Reply { status, json: serde_json::from_slice(&body).unwrap_or_default() })
}

/// One line of text from a field that may be a string, a number or a list of them.
pub(crate) fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => {
            let words = text
                .split(|c: char| c.is_whitespace() || c.is_control())
                .filter(|word| !word.is_empty());
            Some(words.collect::<Vec<_>>().join(" ").chars().take(LONGEST_TEXT).collect())
                .filter(|text: &String| !text.is_empty())
        }
        Value::Number(number) => Some(number.to_string()),
        Value::Array(values) => values.iter().find_map(text),
        _ => None,
    }
}

pub(crate) fn number<T: std::str::FromStr>(value: &Value) -> Option<T> {
    text(value)?.parse().ok()
}

pub(crate) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
