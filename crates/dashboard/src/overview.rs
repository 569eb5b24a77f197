//! What Steersman has done lately, what needs a person, and the figures behind both.

use std::collections::HashMap;

use anyhow::Result;
use evidence::{Day, Help};
use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp, ToSpan};
use serde::Serialize;

use crate::host_activity::{self, HostActivity};
use crate::mirror::{Time, each, mirror};
use crate::moment_views::{self, Occasion};
use crate::paging::{Page, Paged, paged};
use crate::report_views::Report;
use crate::{Dashboard, charts};

const LATEST: u32 = 6;
const LOSSES_SHOWN: usize = 5;
const FEWEST_BARS: i64 = 14;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Overview {
    hosts: Vec<HostActivity>,
    problems: Vec<Problem>,
    /// The latest few of those that are open.
    losses: Vec<Occasion>,
    open_losses: usize,
    open_proposals: usize,
    latest: Vec<Occasion>,
    chart: String,
    report: Report,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Figures {
    errors_chart: String,
    characters_chart: String,
    report: Report,
}

mirror!(struct Problem = evidence::Stamped { what: String, at: Time });

impl Dashboard<'_> {
    pub(crate) fn pulse(self) -> Result<String> {
        Ok(self.book.evidence.pulse()?)
    }

    pub(crate) fn overview(self, days: u16, width: u32) -> Result<Overview> {
        let evidence = self.book.evidence;
        let report = self.book.report(days, self.now)?;
        let dates = self.dates(&report.days, days);
        let series = helps_by_date(&evidence.helps(self.since(days))?, &dates);
        let (losses, latest) = (self.open_losses()?, evidence.occasions(None, self.since(days), 0, LATEST)?);
        Ok(Overview {
            hosts: host_activity::hosts(&evidence.hooks()?, self.now),
            problems: each(evidence.problems()?),
            open_losses: losses.len(),
            losses: losses.into_iter().take(LOSSES_SHOWN).map(|loss| self.occasion(loss)).collect(),
            open_proposals: self.all_proposals()?.iter().filter(|(_, it)| it.state == skills::State::Open).count(),
            latest: latest.into_iter().map(|help| self.occasion(help)).collect(),
            chart: charts::stacked(&dates, &series, width)?,
            report: report.into(),
        })
    }

    pub(crate) fn losses(self, page: u32) -> Result<Paged<Occasion>> {
        paged(self.open_losses()?, page, |loss| Ok(self.occasion(loss)))
    }

    pub(crate) fn helps(self, help: moment_views::Help, days: u16, page: u32) -> Result<Paged<Occasion>> {
        let (evidence, since, help) = (self.book.evidence, self.since(days), Help::from(help));
        let page = Page::new(page, evidence.helps(since)?.iter().filter(|(_, given)| *given == help).count());
        let (skip, limit) = page.window();
        let rows = evidence.occasions(Some(help), since, skip, limit)?;
        Ok(page.with(rows.into_iter().map(|row| self.occasion(row)).collect()))
    }

    pub(crate) fn figures(self, days: u16, width: u32) -> Result<Figures> {
        let report = self.book.report(days, self.now)?;
        let dates = self.dates(&report.days, days);
        let by_date: HashMap<_, _> = report.days.iter().map(|day| (day.date, day)).collect();
        let series =
            |figure: fn(&Day) -> u32| dates.iter().map(|date| by_date.get(date).map_or(0, |day| figure(day))).collect();
        let errors = [series(|day| day.repeated_errors), series(|day| day.errors - day.repeated_errors)];
        Ok(Figures {
            errors_chart: charts::stacked(&dates, &errors, width)?,
            characters_chart: charts::stacked(&dates, &[series(|day| day.characters)], width)?,
            report: report.into(),
        })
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
