//! The overview, and sessions.

use std::collections::HashMap;

use anyhow::Context;
use evidence::Day;
use jiff::ToSpan;
use jiff::tz::TimeZone;
use serde_json::json;

use crate::api::Answer;
use crate::{Dashboard, charts};

const DAYS: u16 = 30;
const SESSIONS_PER_PAGE: u32 = 30;
const CALLS_PER_PAGE: u32 = 200;

impl Dashboard<'_> {
    pub(crate) fn overview(self, width: u32) -> Answer {
        let (report, evidence) = (self.book.report(DAYS, self.now)?, self.book.evidence);
        let today = TimeZone::system().to_datetime(self.now).date();
        let by_date: HashMap<_, _> = report.days.iter().map(|day| (day.date, day)).collect();
        let first = report.days.first().map_or(today, |day| day.date).min(today.saturating_sub(6.days()));
        let dates: Vec<_> = first.series(1.day()).take_while(|date| *date <= today).collect();
        let series =
            |figure: fn(&Day) -> u32| dates.iter().map(|date| by_date.get(date).map_or(0, |day| figure(day))).collect();
        Ok(json!({
            "lastPrompt": evidence.hooks()?.into_iter().find(|hook| hook.what == "step").map(|hook| hook.at),
            "problems": evidence.problems()?,
            "lessons": self.book.library.count()?,
            "errorsChart": charts::daily(&dates, &[series(|day| day.errors), series(|day| day.repeated_errors)], width)?,
            "charactersChart": charts::daily(&dates, &[series(|day| day.characters)], width)?,
            "report": report,
        }))
    }

    pub(crate) fn sessions(self, page: u32) -> Answer {
        let total = self.book.evidence.session_count()?;
        let pages = total.div_ceil(SESSIONS_PER_PAGE).max(1);
        let page = page.min(pages - 1);
        Ok(
            json!({ "rows": self.book.evidence.sessions(page * SESSIONS_PER_PAGE, SESSIONS_PER_PAGE)?, "total": total, "page": page, "pages": pages }),
        )
    }

    /// Without a page, the last one, which is where a running session grows.
    pub(crate) fn session(self, id: &str, page: Option<u32>, width: u32) -> Answer {
        let evidence = self.book.evidence;
        let session = evidence.session(id)?.context("there is no such session")?;
        let pages = evidence.calls(id, 1)?.pop().map_or(0, |last| last.number) / CALLS_PER_PAGE + 1;
        let page = page.unwrap_or(u32::MAX).min(pages - 1);
        let numbers = page * CALLS_PER_PAGE..if page + 1 == pages { u32::MAX } else { (page + 1) * CALLS_PER_PAGE };
        let (calls, marks) = (evidence.calls_numbered(id, &numbers)?, evidence.marks(id, &numbers)?);
        Ok(
            json!({ "session": session, "chart": charts::estimate(&calls, width)?, "calls": calls, "marks": marks, "page": page, "pages": pages }),
        )
    }
}
