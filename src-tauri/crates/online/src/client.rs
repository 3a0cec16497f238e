//! The HTTP client, with the system's proxies and certificates. It follows redirects itself, so that
//! each passes the guard.

use std::{
    collections::HashSet,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use reqwest::{
    Client, RequestBuilder, Response,
    dns::{Addrs, Name, Resolve, Resolving},
    header::LOCATION,
    redirect::Policy,
};
use tokio::sync::OnceCell;
use url::Url;

use crate::{OnlineError, error::host, guard, web_address};

const CONNECT: Duration = Duration::from_secs(20);
/// Between two reads, not for the whole body.
const SILENCE: Duration = Duration::from_secs(60);
const MOST_REDIRECTS: usize = 10;

pub(crate) struct Http {
    /// The address that the listener chose. With none, nothing is guarded.
    home: Option<Url>,
    client: OnceCell<Client>,
    strangers: Strangers,
}

/// Names that a public source gave, which may resolve only to public addresses. The check is made on
/// the very addresses that are connected to, and leaves a proxy's name alone.
#[derive(Clone, Default)]
struct Strangers(Arc<Mutex<HashSet<String>>>);

impl Http {
    pub fn new(home: Option<Url>) -> Self {
        Self { home, client: OnceCell::new(), strangers: Strangers::default() }
    }

    /// `request` is made anew for each redirect, and is told whether it still goes to the home server.
    pub async fn send(
        &self,
        url: &Url,
        request: impl Fn(&Client, Url, bool) -> RequestBuilder,
    ) -> Result<Response, OnlineError> {
        let client = self.client.get_or_try_init(async || self.connect()).await;
        let client = client.map_err(|error| OnlineError::connection(url, error))?;
        let (mut url, mut from, mut is_trusted) = (url.clone(), self.home.clone(), true);
        for _ in 0..MOST_REDIRECTS {
            is_trusted &= from.as_ref().is_none_or(|from| guard::vouches_for(from, &url));
            if !is_trusted {
                if guard::is_local(&url) {
                    return Err(OnlineError::Private);
                }
                self.strangers.names().insert(host(&url));
            }
            let is_home = self.home.as_ref().is_some_and(|home| home.origin() == url.origin());
            let response = request(client, url.clone(), is_home).send().await;
            let response = response.map_err(|error| OnlineError::connection(&url, error))?;
            let Some(next) =
                response.headers().get(LOCATION).filter(|_| response.status().is_redirection())
            else {
                return Ok(response);
            };
            let next = url.join(&String::from_utf8_lossy(next.as_bytes())).ok();
            let next =
                next.and_then(|next| web_address(next.as_str())).ok_or(OnlineError::BadAddress)?;
            (from, url) = (from.and(Some(url)), next);
        }
        Err(OnlineError::Redirects)
    }

    #[expect(deprecated, reason = "the other provider, aws-lc, adds minutes to a cold build")]
    fn connect(&self) -> reqwest::Result<Client> {
        // Fails only if a provider is installed already.
        let _ = rustls::crypto::ring::default_provider().install_default();
        Client::builder()
            .user_agent(concat!("Segue/", env!("CARGO_PKG_VERSION")))
            .connect_timeout(CONNECT)
            .read_timeout(SILENCE)
            .redirect(Policy::none())
            .dns_resolver(self.strangers.clone())
            .build()
    }
}

impl Strangers {
    fn names(&self) -> MutexGuard<'_, HashSet<String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Resolve for Strangers {
    fn resolve(&self, name: Name) -> Resolving {
        let is_stranger = self.names().contains(name.as_str());
        Box::pin(async move {
            let found: Vec<_> = tokio::net::lookup_host((name.as_str(), 0)).await?.collect();
            if is_stranger && !found.iter().all(|address| guard::is_public(address.ip())) {
                return Err(OnlineError::Private.into());
            }
            Ok(Box::new(found.into_iter()) as Addrs)
        })
    }
}
