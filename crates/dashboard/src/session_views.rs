//! Sessions, and the story of each.

use anyhow::Context;
use evidence::Filter;
use serde::Deserialize;
use serde_json::json;

use crate::paging::Page;
use crate::{Answer, Dashboard, charts};

const CALLS_PER_PAGE: u32 = 200;

/// Which part of a long session to show. With nothing given it is the last, where a running session grows.
#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Position {
    page: Option<u32>,
    moment: Option<i64>,
    mark: Option<i64>,
}

impl Dashboard<'_> {
    pub(crate) fn sessions(self, filter: Filter, page: u32) -> Answer {
        let count = |filter| self.book.evidence.session_count(filter, self.now);
        let page = Page::new(page, count(filter)? as usize);
        let (skip, limit) = page.window();
        let mut answer = page.with(self.book.evidence.sessions(filter, skip, limit, self.now)?);
        answer["counts"] =
            json!({ "all": count(Filter::All)?, "wrong": count(Filter::Wrong)?, "running": count(Filter::Running)? });
        Ok(answer)
    }

    pub(crate) fn session(self, id: &str, Position { page, moment, mark }: Position, width: u32) -> Answer {
        let evidence = self.book.evidence;
        let (session, subagents): (Vec<_>, Vec<_>) =
            evidence.family(id, self.now)?.into_iter().partition(|member| member.id == id);
        let session = session.first().context("there is no such session")?;
        let pages = evidence.calls(id, 1)?.pop().map_or(0, |last| last.number) / CALLS_PER_PAGE + 1;
        let of_position = evidence.call_after(moment, mark)?.map(|next| next.saturating_sub(1) / CALLS_PER_PAGE);
        let page = page.or(of_position).unwrap_or(u32::MAX).min(pages - 1);
        let is_last = page + 1 == pages;
        let end = if is_last { u32::MAX } else { (page + 1) * CALLS_PER_PAGE };
        let numbers = page * CALLS_PER_PAGE..end;
        // What is said about a call stands before the next, and belongs on the page of its own call.
        let following = numbers.start + u32::from(page > 0)..numbers.end.saturating_add(1);
        let calls = evidence.calls_numbered(id, &numbers)?;
        Ok(json!({
            "session": session,
            "subagents": subagents,
            "chart": charts::estimate(&calls, width)?,
            "calls": calls,
            "marks": evidence.marks(id, &following)?,
            "moments": evidence.moments(id, &following)?,
            "page": page,
            "pages": pages,
        }))
    }
}
