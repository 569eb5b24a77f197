//! What Steersman has done lately, what needs a person, and the figures behind both.

use std::collections::HashMap;

use evidence::{Day, Help};
use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp, ToSpan};
use serde_json::json;

use crate::paging::Page;
use crate::{Answer, Dashboard, charts, host_activity};

const LATEST: u32 = 6;
/// The user may have wanted a loss, so it is pointed out only for this long.
const LOSS_DAYS: u16 = 3;
const FEWEST_BARS: i64 = 14;

impl Dashboard<'_> {
    pub(crate) fn overview(self, days: u16, width: u32) -> Answer {
        let evidence = self.book.evidence;
        let report = self.book.report(days, self.now)?;
        let dates = self.dates(&report.days, days);
        let series = helps_by_date(&evidence.helps(self.since(days))?, &dates);
        let mut proposals = self.book.shelf.proposals();
        proposals.retain(|proposal| proposal.state == skills::State::Open);
        Ok(json!({
            "hosts": host_activity::hosts(&evidence.hooks()?, self.now),
            "problems": evidence.problems()?,
            "losses": evidence.open_losses(self.since(LOSS_DAYS), LATEST)?,
            "proposals": proposals.len(),
            "latest": evidence.occasions(None, self.since(days), 0, LATEST)?,
            "chart": charts::stacked(&dates, &series, width)?,
            "report": report,
        }))
    }

    pub(crate) fn helps(self, help: Help, days: u16, page: u32) -> Answer {
        let (evidence, since) = (self.book.evidence, self.since(days));
        let page = Page::new(page, evidence.helps(since)?.iter().filter(|(_, given)| *given == help).count());
        let (skip, limit) = page.window();
        Ok(page.with(evidence.occasions(Some(help), since, skip, limit)?))
    }

    pub(crate) fn figures(self, days: u16, width: u32) -> Answer {
        let report = self.book.report(days, self.now)?;
        let dates = self.dates(&report.days, days);
        let by_date: HashMap<_, _> = report.days.iter().map(|day| (day.date, day)).collect();
        let series =
            |figure: fn(&Day) -> u32| dates.iter().map(|date| by_date.get(date).map_or(0, |day| figure(day))).collect();
        let errors = [series(|day| day.repeated_errors), series(|day| day.errors - day.repeated_errors)];
        Ok(json!({
            "errorsChart": charts::stacked(&dates, &errors, width)?,
            "charactersChart": charts::stacked(&dates, &[series(|day| day.characters)], width)?,
            "report": report,
        }))
    }

    fn since(self, days: u16) -> Timestamp {
        self.now.checked_sub(SignedDuration::from_hours(24 * i64::from(days))).unwrap_or(Timestamp::MIN)
    }

    /// Each date up to today, from the first that has figures.
    fn dates(self, active: &[Day], days: u16) -> Vec<Date> {
        let today = TimeZone::system().to_datetime(self.now).date();
        let at_least = today.saturating_sub((FEWEST_BARS.min(days.into()) - 1).max(1).days());
        let first = active.first().map_or(today, |day| day.date).min(at_least);
        first.series(1.day()).take_while(|date| *date <= today).collect()
    }
}

/// For each way of helping, how often it happened on each of `dates`.
fn helps_by_date(helps: &[(Timestamp, Help)], dates: &[Date]) -> [Vec<u32>; 4] {
    let zone = TimeZone::system();
    Help::ALL.map(|wanted| {
        let mut counts = vec![0; dates.len()];
        for (at, _) in helps.iter().filter(|(_, help)| *help == wanted) {
            if let Ok(day) = dates.binary_search(&zone.to_datetime(*at).date()) {
                counts[day] += 1;
            }
        }
        counts
    })
}
