//! Commands that reach out over the network. They always pass; this rule only advises, and only after a failure.

use trace::listed;

use super::rule::{Rule, always};

pub(crate) const RULE: Rule = Rule { id: "network-unstable", forms: &[], stake: always };

/// Whether a URL, with or without its scheme, points at this machine.
pub(super) fn is_loopback(url: &str) -> bool {
    let rest = url.split_once("://").map_or(url, |(_, rest)| rest);
    let authority = rest.split(['/', '?']).next().unwrap_or(rest);
    let address = authority.rsplit('@').next().unwrap_or(authority);
    let host = address.split(':').next().unwrap_or(address);
    // HTTPie takes `:3000` for a port of this machine.
    address.starts_with(':')
        || address.starts_with("[::1]")
        || listed("localhost 0.0.0.0 host.docker.internal", host)
        || host.ends_with(".localhost")
        || host.parse::<std::net::Ipv4Addr>().is_ok_and(|address| address.is_loopback())
}
