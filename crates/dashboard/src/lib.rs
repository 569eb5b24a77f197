//! One page on one JSON API. [`Dashboard::respond`] is all of it: `steersman ui` serves that function, and the adapter
//! tunnels to it from the host's own web server.

mod access;
mod api;
mod charts;
mod host_activity;
mod lesson_views;
mod markdown;
mod overview;
mod paging;
mod projects;
mod rule_views;
mod session_views;
mod skill_views;
mod snapshot_views;

use hosts::web::{PageRequest, PageResponse};
use jiff::Timestamp;
use runtime::Scorebook;
use serde_json::json;
use settings::Config;
use snapshots::Snapshots;

/// The page loads nothing from elsewhere and runs no inline script, whatever a stored text holds.
const HEADERS: [(&str, &str); 4] = [
    (
        "content-security-policy",
        "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'self'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];
const JSON: &str = "application/json";

macro_rules! scripts {
    ($($name:literal),+) => { [$((concat!($name, ".js"), include_str!(concat!("../page/dist/", $name, ".js")))),+] };
}
const SCRIPTS: &[(&str, &str)] = &scripts!(
    "api",
    "appearance",
    "dom",
    "figures",
    "helps",
    "icons",
    "lessons",
    "main",
    "overview",
    "projects",
    "remarks",
    "rules",
    "runbook",
    "sessions",
    "skills",
    "snapshots",
    "story",
    "undo",
    "words"
);

/// What a call of the API gives.
type Answer = anyhow::Result<serde_json::Value>;

/// The dashboard over one home.
#[derive(Clone, Copy)]
pub struct Dashboard<'a> {
    /// What it shows and changes.
    pub book: Scorebook<'a>,
    /// What it can take back.
    pub snapshots: &'a Snapshots,
    /// The settings.
    pub config: &'a Config,
    /// The time of the request.
    pub now: Timestamp,
}

impl Dashboard<'_> {
    /// Answers one request.
    pub fn respond(self, request: &PageRequest) -> PageResponse {
        if let Some(reason) = access::refusal(request) {
            return refusal(403, reason);
        }
        match (request.method.as_str(), request.path.as_str()) {
            ("GET", "") => response(200, "text/html", include_str!("../page/index.html")),
            ("GET", "style.css") => response(200, "text/css", include_str!("../page/style.css")),
            ("GET", path) if let Some((_, script)) = SCRIPTS.iter().find(|(name, _)| *name == path) => {
                response(200, "text/javascript", script)
            }
            ("POST", "api") => self.respond_to_call(&request.body),
            _ => refusal(404, "there is no such page"),
        }
    }

    fn respond_to_call(self, body: &str) -> PageResponse {
        let call = serde_json::from_str(body).map_err(anyhow::Error::from);
        match call.and_then(|call| self.answer(call)) {
            Ok(answer) => response(200, JSON, &answer.to_string()),
            Err(error) => {
                let has_changed_meanwhile = matches!(error.downcast_ref(), Some(lessons::Error::Collision(_)))
                    || matches!(error.downcast_ref(), Some(snapshots::Error::Outdated));
                refusal(if has_changed_meanwhile { 409 } else { 400 }, &error.to_string())
            }
        }
    }
}

/// A response that says why a request was not carried out.
pub fn refusal(status: u16, reason: &str) -> PageResponse {
    response(status, JSON, &json!({ "error": trace::redact(reason) }).to_string())
}

fn response(status: u16, kind: &str, body: &str) -> PageResponse {
    let headers = HEADERS.map(|(name, value)| (name.to_owned(), value.to_owned())).into_iter();
    PageResponse {
        status,
        headers: headers.chain([("content-type".to_owned(), format!("{kind}; charset=utf-8"))]).collect(),
        body: body.to_owned(),
    }
}
