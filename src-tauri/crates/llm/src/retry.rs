//! When to ask again, and after how long: the policy of OpenAI's own clients.

use std::time::Duration;

use reqwest::header::HeaderMap;

use crate::ChatError;

const RETRIES: u32 = 2;
const FIRST_WAIT_S: f64 = 0.5;
const LONGEST_WAIT_S: f64 = 120.0;

/// How long to wait before trying again, after `retries` earlier tries; `None` to give up.
pub(crate) fn wait(error: &ChatError, headers: &HeaderMap, retries: u32) -> Option<Duration> {
    let header = |name| headers.get(name)?.to_str().ok();
    let passing = matches!(error, ChatError::RateLimited(_) | ChatError::Server(_));
    if retries >= RETRIES || !header("x-should-retry").map_or(passing, |told| told == "true") {
        return None;
    }
    let in_ms = header("retry-after-ms").and_then(|ms| Some(ms.parse::<f64>().ok()? / 1000.0));
    let told = in_ms.or_else(|| seconds_until(header("retry-after")?));
    let backoff = || FIRST_WAIT_S * f64::from(1 << retries) * rand::random_range(0.75..=1.0);
    let seconds = told.unwrap_or_else(backoff).max(0.0);
    (seconds <= LONGEST_WAIT_S).then(|| Duration::from_secs_f64(seconds))
}

/// `Retry-After` is seconds or a date.
fn seconds_until(retry_after: &str) -> Option<f64> {
    retry_after.parse().ok().or_else(|| {
        let then = jiff::fmt::rfc2822::parse(retry_after).ok()?.timestamp();
        Some(then.duration_since(jiff::Timestamp::now()).as_secs_f64())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(error: fn(String) -> ChatError, headers: &[(&'static str, &str)]) -> Option<f64> {
        let headers = headers.iter().map(|(k, v)| (k.parse().unwrap(), v.parse().unwrap()));
        wait(&error(String::new()), &headers.collect(), 0).map(|wait| wait.as_secs_f64())
    }

    #[test]
    fn the_server_says_how_long_and_whether() {
        use ChatError::*;
        assert_eq!(
            after(RateLimited, &[("retry-after-ms", "250"), ("retry-after", "9")]),
            Some(0.25)
        );
        assert_eq!(after(RateLimited, &[("retry-after", "9")]), Some(9.0));
        assert_eq!(after(Server, &[("retry-after", "Wed, 21 Oct 2015 07:28:00 GMT")]), Some(0.0));
        assert_eq!(after(RateLimited, &[("retry-after", "121")]), None);
        assert_eq!(after(Server, &[("x-should-retry", "false")]), None);
        assert!(after(Refused, &[("x-should-retry", "true")]).is_some());
        assert_eq!(after(NoCredit, &[]), None);
        assert!((0.375..=0.5).contains(&after(Server, &[("retry-after", "soon")]).unwrap()));
    }
}
