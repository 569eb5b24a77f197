//! Sessions, and the story of each.

use anyhow::{Context, Result};
use evidence::{CallRecord, Selection, Summary};
use serde::{Deserialize, Serialize};
use words::say;

use crate::mirror::{Time, each, mirror, named};
use crate::moment_views::{Help, Moment};
use crate::paging::{Page, Paged};
use crate::{Dashboard, charts};

const CALLS_PER_PAGE: u32 = 200;

mirror!(enum Filter = evidence::Filter { All, Wrong, Running });
mirror!(enum MarkKind = evidence::Kind {
    Recall, Withheld, Arm, Recovered, Ask, Rule, Warn, Notice, Learn, Invite, Hold, Unverified
});

/// Which part of a long session to show. With nothing given it is the last, where a running session grows.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Position {
    page: Option<u32>,
    moment: Option<i64>,
    mark: Option<i64>,
}

/// A page of sessions and their subagents, and how many there are under each filter.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Sessions {
    list: Paged<Session>,
    all: u32,
    wrong: u32,
    running: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Session {
    id: String,
    project: String,
    title: String,
    host: Option<String>,
    parent: Option<String>,
    started: Time,
    seen: Time,
    is_running: bool,
    went_wrong: bool,
    calls: u32,
    failures: u32,
    helps: Vec<Help>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Story {
    session: Session,
    subagents: Vec<Session>,
    calls: Vec<ToolCall>,
    marks: Vec<Mark>,
    moments: Vec<Placed>,
    chart: String,
    page: u32,
    pages: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct ToolCall {
    number: u32,
    summary: String,
    outcome: Outcome,
    error: Option<String>,
    p_hat: f64,
    mode: String,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
enum Outcome {
    Success,
    Failure,
    Unknown,
    Refusal,
    Pending,
}

/// A decision of ours.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Mark {
    id: i64,
    /// The number of the first call that comes after it.
    before: u32,
    /// The call that it is about.
    call: Option<u32>,
    kind: MarkKind,
    /// The name of the rule, the detector or the occasion.
    reason: String,
    /// What a person is told of it.
    account: String,
    /// The exact message, which is shown and never read.
    text: String,
    is_for_the_model: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Placed {
    id: i64,
    at: Time,
    /// The number of the first call that comes after it.
    before: u32,
    /// The id of the last mark that came before it.
    mark: i64,
    moment: Moment,
}

impl From<Summary> for Session {
    fn from(summary: Summary) -> Self {
        let Summary { id, project, title, host, parent, is_running, went_wrong, calls, failures, .. } = summary;
        let (started, seen) = (summary.started.into(), summary.seen.into());
        let helps = summary.helps.iter().filter_map(|help| named(help)).collect();
        Self { id, project, title, host, parent, started, seen, is_running, went_wrong, calls, failures, helps }
    }
}

impl From<CallRecord> for ToolCall {
    fn from(CallRecord { number, summary, outcome, error, p_hat, mode, .. }: CallRecord) -> Self {
        Self { number, summary, outcome: named(&outcome).unwrap_or(Outcome::Unknown), error, p_hat, mode }
    }
}

impl Dashboard<'_> {
    pub(crate) fn sessions(
        self,
        filter: Filter,
        project: Option<String>,
        query: Option<String>,
        page: u32,
    ) -> Result<Sessions> {
        let words = query.as_deref().unwrap_or_default().trim();
        let selection = |filter: Filter| Selection { filter: filter.into(), project: project.as_deref(), words };
        let count = |filter| self.book.evidence.session_count(selection(filter), self.now);
        let page = Page::new(page, count(filter)? as usize);
        let (skip, limit) = page.window();
        Ok(Sessions {
            list: page.with(each(self.book.evidence.sessions(selection(filter), skip, limit, self.now)?)),
            all: count(Filter::All)?,
            wrong: count(Filter::Wrong)?,
            running: count(Filter::Running)?,
        })
    }

    pub(crate) fn session(self, id: String, Position { page, moment, mark }: Position, width: u32) -> Result<Story> {
        let (evidence, id) = (self.book.evidence, id.as_str());
        let (mut session, subagents): (Vec<_>, Vec<_>) =
            evidence.family(id, self.now)?.into_iter().partition(|member| member.id == id);
        let session = session.pop().with_context(|| say!(self.language, "page-no-such-session"))?;
        let pages = evidence.calls(id, 1)?.pop().map_or(0, |last| last.number) / CALLS_PER_PAGE + 1;
        let of_position = evidence.call_after(moment, mark)?.map(|next| next.saturating_sub(1) / CALLS_PER_PAGE);
        let page = page.or(of_position).unwrap_or(u32::MAX).min(pages - 1);
        let is_last = page + 1 == pages;
        let end = if is_last { u32::MAX } else { (page + 1) * CALLS_PER_PAGE };
        let numbers = page * CALLS_PER_PAGE..end;
        // What is said about a call stands before the next, and belongs on the page of its own call.
        let following = numbers.start + u32::from(page > 0)..numbers.end.saturating_add(1);
        let calls = evidence.calls_numbered(id, &numbers)?;
        let placed = |evidence::Placed { id, at, before, mark, moment }| Placed {
            id,
            at: at.into(),
            before,
            mark,
            moment: self.moment(moment),
        };
        Ok(Story {
            session: session.into(),
            subagents: each(subagents),
            chart: charts::estimate(&calls, width)?,
            calls: each(calls),
            marks: evidence.marks(id, &following)?.into_iter().filter_map(|mark| self.mark(mark)).collect(),
            moments: evidence.moments(id, &following)?.into_iter().map(placed).collect(),
            page,
            pages,
        })
    }

    fn mark(self, mark: evidence::Mark) -> Option<Mark> {
        let evidence::Mark { id, before, call, kind, reason, text, account, is_for_the_model, .. } = mark;
        let (kind, account) = (named::<evidence::Kind>(&kind)?.into(), account.to(self.language));
        Some(Mark { id, before, call, kind, reason, account, text, is_for_the_model })
    }
}
