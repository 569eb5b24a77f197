//! Keeping other sites out. Any page in the user's browser can send requests to loopback.

use hosts::web::PageRequest;

/// Why `request` must not be answered, if it must not.
pub(crate) fn refusal(request: &PageRequest) -> Option<&'static str> {
    let header = |name: &str| request.headers.get(name).map(String::as_str);
    // A form on another site cannot send this type, and a script there must ask first, which is never granted.
    if request.method == "POST" && !header("content-type").is_some_and(|kind| kind.starts_with("application/json")) {
        return Some("the API takes only JSON");
    }
    if request.vouched {
        return None;
    }
    // A site can point a name of its own at loopback, but its requests then carry that name.
    let host = header("host").unwrap_or_default();
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    if !request.local || !["localhost", "127.0.0.1", "[::1]"].contains(&name) {
        return Some("the dashboard answers only on this machine's loopback address");
    }
    header("origin")
        .is_some_and(|origin| origin.strip_prefix("http://") != Some(host))
        .then_some("the request comes from another site")
}
