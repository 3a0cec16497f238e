//! Where a chat model is, and the key that opens it.

use std::{fmt, time::Duration};

use reqwest::{Client, Method, RequestBuilder};
use url::{Host, Url};

use crate::{ChatError, Provider};

const CONNECT: Duration = Duration::from_secs(10);

/// A key. It cannot be serialised, and prints as nothing.
#[derive(Clone, PartialEq, Eq)]
pub struct Secret(String);

impl Secret {
    /// `None` when blank. Pasted keys often carry a space or a line break.
    pub fn new(key: &str) -> Option<Self> {
        Some(Self(key.trim().to_owned())).filter(|key| !key.0.is_empty())
    }

    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret")
    }
}

#[derive(Debug, Clone)]
pub struct Endpoint {
    pub(crate) provider: &'static Provider,
    base: Url,
    key: Option<Secret>,
    http: Client,
}

impl Endpoint {
    /// An empty `base_url` means the provider's own.
    pub fn new(
        provider: &'static Provider,
        base_url: &str,
        key: Option<Secret>,
    ) -> Result<Self, ChatError> {
        let base_url = Some(base_url.trim()).filter(|url| !url.is_empty());
        let base = Self::parse(base_url.unwrap_or(&provider.base_url))?;
        if provider.needs_key && key.is_none() && base_url.is_none() {
            return Err(ChatError::NoKey);
        }
        if key.as_ref().is_some_and(|key| !key.0.bytes().all(|byte| byte.is_ascii_graphic())) {
            return Err(ChatError::KeyRefused(
                "it holds a space or a character outside ASCII".into(),
            ));
        }
        Ok(Self { provider, http: client(&base)?, base, key })
    }

    /// Accepts the address of the completions route too, which is what some consoles show.
    pub fn parse(base_url: &str) -> Result<Url, ChatError> {
        let base = base_url.trim().trim_end_matches('/').trim_end_matches("/chat/completions");
        let usable = |url: &Url| {
            let is_plain = url.username().is_empty() && url.password().is_none();
            matches!(url.scheme(), "http" | "https") && is_plain
        };
        Url::parse(base).ok().filter(usable).ok_or(ChatError::BadAddress)
    }

    pub(crate) fn request(&self, method: Method, route: &str) -> RequestBuilder {
        let mut url = self.base.clone();
        url.set_path(&format!("{}/{route}", self.base.path().trim_end_matches('/')));
        let request = self.http.request(method, url);
        match &self.key {
            Some(key) => request.bearer_auth(&key.0),
            None => request,
        }
    }

    pub(crate) fn unreachable(&self, error: &reqwest::Error) -> ChatError {
        let causes = std::iter::successors(Some(error as &dyn std::error::Error), |it| it.source());
        let cause = causes.skip(1).last().map(ToString::to_string).unwrap_or_default();
        ChatError::Unreachable(format!("{}: {cause}", self.base.authority()))
    }

    /// Servers quote a wrong key back in their errors.
    pub(crate) fn scrub(&self, text: &str) -> String {
        self.key.as_ref().map_or_else(|| text.to_owned(), |key| text.replace(&key.0, "[key]"))
    }
}

#[expect(deprecated, reason = "the other provider, aws-lc, adds minutes to a cold build")]
fn client(base: &Url) -> Result<Client, ChatError> {
    // Fails only if a provider is installed already.
    let _ = rustls::crypto::ring::default_provider().install_default();
    let builder = Client::builder()
        .user_agent(concat!("Segue/", env!("CARGO_PKG_VERSION")))
        .connect_timeout(CONNECT);
    // A proxy cannot reach a model on this machine.
    let builder = if is_local(base) { builder.no_proxy() } else { builder };
    builder.build().map_err(|error| ChatError::Unreachable(error.to_string()))
}

fn is_local(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
    }
}
