//! Who may come in: no web page, and no one without the token.

use std::{
    net::IpAddr,
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use axum::{
    extract::{Request, State},
    http::{HeaderMap, StatusCode, header, uri::Authority},
    middleware::Next,
    response::Response,
};
use segue_app::Segue;
use subtle::ConstantTimeEq;
use tokio::sync::Semaphore;

use super::Refusal;

pub const OPEN_ROUTE: &str = "/health";
const MOST_REQUESTS: usize = 256;
const MOST_FAILURES: u32 = 30;
const FAILURES_COUNT_FOR: Duration = Duration::from_secs(60);

pub struct Guard {
    segue: Segue,
    bound: IpAddr,
    names: Vec<String>,
    /// Since when, and how many.
    failures: Mutex<(Instant, u32)>,
    requests: Semaphore,
}

impl Guard {
    pub fn new(segue: Segue, bound: IpAddr, names: Vec<String>) -> Self {
        Self {
            segue,
            bound,
            names,
            failures: Mutex::new((Instant::now(), 0)),
            requests: Semaphore::new(MOST_REQUESTS),
        }
    }

    /// The right token is never refused, however many wrong ones came before it.
    fn check_token(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let (offered, token) = (offered_tokens(headers), self.segue.api_token()?);
        if offered.iter().any(|offered| offered.ct_eq(token.as_bytes()).into()) {
            return Ok(());
        }
        if offered.is_empty() {
            return Err(Refusal::new(
                StatusCode::UNAUTHORIZED,
                "send the token as `Authorization: Bearer`; `segue token` shows it",
            ));
        }
        let mut failures = self.failures.lock().unwrap_or_else(PoisonError::into_inner);
        let (since, count) =
            if failures.0.elapsed() < FAILURES_COUNT_FOR { *failures } else { (Instant::now(), 0) };
        *failures = (since, count.saturating_add(1));
        Err(match count {
            MOST_FAILURES.. => Refusal::new(StatusCode::TOO_MANY_REQUESTS, "too many wrong tokens"),
            _ => Refusal::new(StatusCode::UNAUTHORIZED, "the token is wrong"),
        })
    }
}

pub async fn admit(
    State(guard): State<Arc<Guard>>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    let headers = request.headers();
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host = text(header::HOST).unwrap_or_default();
    if !is_own_host(host, guard.bound, &guard.names) {
        return Err(Refusal::new(
            StatusCode::FORBIDDEN,
            "this server does not go by that Host; see the setting api.hosts",
        ));
    }
    if text(header::ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
        return Err(Refusal::new(StatusCode::FORBIDDEN, "web pages may not call this server"));
    }
    if request.uri().path() != OPEN_ROUTE {
        guard.check_token(headers)?;
    }
    let busy = |_| {
        Refusal::new(
            StatusCode::TOO_MANY_REQUESTS,
            format!("at most {MOST_REQUESTS} requests run at once"),
        )
    };
    let _place = guard.requests.try_acquire().map_err(busy)?;
    Ok(next.run(request).await)
}

/// A page that rebinds its own name to this machine still sends that name.
fn is_own_host(host: &str, bound: IpAddr, names: &[String]) -> bool {
    let Some(authority) = host.parse::<Authority>().ok().filter(|_| !host.contains('@')) else {
        return false;
    };
    match authority.host().trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(address) => address.is_loopback() || !bound.is_loopback(),
        Err(_) => names
            .iter()
            .map(String::as_str)
            .chain(["localhost"])
            .any(|name| name.eq_ignore_ascii_case(authority.host())),
    }
}

fn offered_tokens(headers: &HeaderMap) -> Vec<&[u8]> {
    let authorisation = headers.get(header::AUTHORIZATION).and_then(|value| {
        let (scheme, token) =
            value.as_bytes().split_at(value.as_bytes().iter().position(|&byte| byte == b' ')?);
        [&b"bearer"[..], b"token"]
            .iter()
            .any(|known| scheme.eq_ignore_ascii_case(known))
            .then(|| token.trim_ascii())
    });
    headers.get("x-api-key").map(|key| key.as_bytes()).into_iter().chain(authorisation).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_this_machines_names_are_its_own() {
        let (loopback, everywhere, names) =
            ([127, 0, 0, 1].into(), [0; 4].into(), ["den.example".into()]);
        for (host, on_loopback, when_open) in [
            ("127.0.0.1:7348", true, true),
            ("[::1]:7348", true, true),
            ("LOCALHOST", true, true),
            ("den.example:7348", true, true),
            ("192.0.2.7:7348", false, true),
            ("localhost.evil.example", false, false),
            ("127.0.0.1.evil.example", false, false),
            ("evil.example@localhost", false, false),
            ("", false, false),
        ] {
            assert_eq!(
                [loopback, everywhere].map(|bound| is_own_host(host, bound, &names)),
                [on_loopback, when_open],
                "{host}"
            );
        }
    }
}
