//! Why something could not be fetched.

use reqwest::StatusCode;
use url::Url;

/// These name the host alone, because the rest of an address may hold a password.
#[derive(Debug, thiserror::Error)]
pub enum OnlineError {
    #[error("its address is not a web address; only http and https are used")]
    BadAddress,
    #[error("it leads to a local or private address, which a public source may not do")]
    Private,
    #[error("it redirects without end")]
    Redirects,
    #[error("the connection to {host} failed: {cause}")]
    Connection { host: String, cause: String },
    #[error("what {host} sent was cut short: {cause}")]
    Interrupted { host: String, cause: String },
    #[error("{host} answered {status}")]
    Refused { host: String, status: StatusCode },
    #[error("what {host} sent does not match its checksum")]
    WrongContent { host: String },
    #[error("{host} sent {got} bytes, where the file has {bytes}")]
    WrongSize { host: String, got: u64, bytes: u64 },
    #[error("it is over the limit of {} MiB", .0 >> 20)]
    TooLarge(u64),
    #[error("its rate limit was reached; try again later")]
    RateLimited,
    #[error("it timed out")]
    TimedOut,
    #[error("its reply was not the JSON expected")]
    Malformed,
    /// In the service's own words, or in ours for a code of its own.
    #[error("{0}")]
    Said(String),
    #[error("cannot write it: {0}")]
    Disk(#[from] std::io::Error),
}

impl OnlineError {
    pub(crate) fn connection(url: &Url, error: reqwest::Error) -> Self {
        let error = error.without_url();
        // reqwest's own text is only "error sending request"; the innermost one says why.
        let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |e| e.source());
        let cause = causes.last().map(ToString::to_string).unwrap_or_default();
        Self::Connection { host: host(url), cause }
    }

    pub(crate) fn interrupted(url: &Url, error: reqwest::Error) -> Self {
        match Self::connection(url, error) {
            Self::Connection { host, cause } => Self::Interrupted { host, cause },
            other => other,
        }
    }

    pub(crate) fn refused(url: &Url, status: StatusCode) -> Self {
        Self::Refused { host: host(url), status }
    }

    pub(crate) fn may_pass(&self) -> bool {
        match self {
            Self::Connection { .. } | Self::Interrupted { .. } => true,
            Self::Refused { status, .. } => status.is_server_error(),
            _ => false,
        }
    }
}

pub(crate) fn host(url: &Url) -> String {
    url.host_str().unwrap_or_default().to_owned()
}
