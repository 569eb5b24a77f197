//! One page on one JSON API. [`Dashboard::respond`] is all of it: `steersman ui` serves that function, and the adapter
//! tunnels to it from the host's own web server.

mod access;
mod api;
mod changing;
mod charts;
#[cfg(test)]
mod declarations;
mod host_activity;
mod lesson_views;
mod loss_views;
mod markdown;
mod mirror;
mod moment_views;
mod overview;
mod paging;
mod projects;
mod report_views;
mod response;
mod rule_views;
mod session_views;
mod skill_views;
mod snapshot_views;
mod terms;
mod trial_views;
mod word_views;

use hosts::web::{PageRequest, PageResponse};
use jiff::Timestamp;
use runtime::Scorebook;
use settings::Config;
use snapshots::Snapshots;
use store::Home;
use words::Language;

pub use crate::response::refusal;
use crate::response::response;

macro_rules! scripts {
    ($($name:literal),+) => { [$((concat!($name, ".js"), include_str!(concat!("../page/dist/", $name, ".js")))),+] };
}
const SCRIPTS: &[(&str, &str)] = &scripts!(
    "alerts",
    "api",
    "appearance",
    "dom",
    "drafts",
    "editing",
    "figures",
    "helps",
    "icons",
    "lessons",
    "losses",
    "main",
    "overview",
    "projects",
    "receipt",
    "remarks",
    "rule-form",
    "rules",
    "runbook",
    "sessions",
    "skills",
    "snapshots",
    "story",
    "trials",
    "undo",
    "words"
);

/// The dashboard over one home.
#[derive(Clone, Copy)]
pub struct Dashboard<'a> {
    /// The home.
    pub home: &'a Home,
    /// What it shows and changes.
    pub book: Scorebook<'a>,
    /// What it can take back.
    pub snapshots: &'a Snapshots,
    /// The settings.
    pub config: &'a Config,
    /// The project that it was started in, unless it runs inside a host.
    pub here: Option<&'a workspace::Project>,
    /// The language of its answers, unless a call names another.
    pub language: Language,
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
}
