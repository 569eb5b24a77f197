//! The one HTTP client. Only parts that the user has configured ever make one.

mod exemptions;
mod proxy;

use std::time::Duration;

use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

const CONNECT: Duration = Duration::from_secs(15);

/// A client that gives each request `timeout`, and leaves error statuses for the caller to read.
///
/// It trusts the system's certificates, so that a company's proxy or a private server works.
pub fn agent(timeout: Duration) -> Agent {
    proxy::configured(Agent::config_builder(), |name| std::env::var(name).ok())
        .tls_config(tls())
        .timeout_connect(Some(CONNECT))
        .timeout_global(Some(timeout))
        .http_status_as_error(false)
        .user_agent(concat!("steersman/", env!("CARGO_PKG_VERSION")))
        .build()
        .into()
}

/// The ciphers are `ring`'s, since the default ones are a large C library that every install would have to compile.
#[expect(deprecated, reason = "it lacks only the post-quantum key exchange, which no server demands")]
fn tls() -> TlsConfig {
    TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(rustls::crypto::ring::default_provider().into())
        .build()
}

/// The API key in the environment variable `name`. Keys are never read from a file, so that none is ever stored.
pub fn api_key(name: &str) -> Option<String> {
    std::env::var(name).ok().map(|key| key.trim().to_owned()).filter(|key| !key.is_empty())
}
