//! What an audit has found, as `--json` prints it.

use jiff::Timestamp;
use runtime::{Incident, PastFiring, Suggestion};
use serde::Serialize;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Findings<'a> {
    pub(super) project: &'a str,
    pub(super) days: Option<u32>,
    pub(super) sessions: usize,
    pub(super) subagents: usize,
    pub(super) calls: usize,
    pub(super) commits: usize,
    pub(super) red_commits: usize,
    pub(super) fixes: usize,
    pub(super) untested_commits: usize,
    pub(super) at_risk: usize,
    pub(super) rules: Vec<TriedRule<'a>>,
    pub(super) suggestions: Vec<Suggestion>,
    /// Those of the fixes that `learn` would save, the newest first.
    pub(super) new_fixes: Vec<Fix>,
    pub(super) untested: &'a [Incident],
    pub(super) risks: &'a [Incident],
    pub(super) skipped: &'a [String],
}

#[derive(Serialize)]
pub(super) struct TriedRule<'a> {
    pub(super) name: &'a str,
    pub(super) fired: usize,
    pub(super) latest: Option<&'a PastFiring>,
}

#[derive(Serialize)]
pub(super) struct Fix {
    pub(super) name: String,
    pub(super) text: String,
    pub(super) at: Option<Timestamp>,
    pub(super) proven: bool,
}
