//! The HTTP client, with the system's proxies and certificates.

use std::time::Duration;

use reqwest::Client;

const CONNECT: Duration = Duration::from_secs(20);
/// Between two reads, not for the whole body.
const SILENCE: Duration = Duration::from_secs(60);

#[expect(deprecated, reason = "the other provider, aws-lc, adds minutes to a cold build")]
pub(crate) fn client() -> reqwest::Result<Client> {
    // Fails only if a provider is installed already.
    let _ = rustls::crypto::ring::default_provider().install_default();
    Client::builder()
        .user_agent(concat!("Segue/", env!("CARGO_PKG_VERSION")))
        .connect_timeout(CONNECT)
        .read_timeout(SILENCE)
        .build()
}
