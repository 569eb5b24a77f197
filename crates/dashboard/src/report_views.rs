//! The figures of `steersman report`.

use serde::Serialize;

use crate::lesson_views::Scored;
use crate::mirror::{each, mirror};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Report {
    helped: Helped,
    days: Vec<Day>,
    recovery_with_lesson: Recoveries,
    recovery_without_lesson: Recoveries,
    best_lessons: Vec<Scored>,
    worst_lessons: Vec<Scored>,
    unmended_errors: Vec<Recurring>,
    regressed_skills: Vec<String>,
    effect: Option<Effect>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Day {
    date: String,
    sessions: u32,
    errors: u32,
    repeated_errors: u32,
    characters: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Comparison {
    given: Side,
    withheld: Side,
    difference: Option<Interval>,
}

mirror!(struct Helped = evidence::Helped {
    mistakes_stopped: usize,
    work_brought_back: usize,
    false_claims_held: usize,
    fixes_reused: usize,
});
mirror!(struct Recoveries = evidence::Recoveries { count: usize, median_calls: Option<u32> });
mirror!(struct Recurring = evidence::Recurring { project: String, error: String, sessions: u32 });
mirror!(struct Effect = learn::Effect {
    conclusion: Conclusion,
    repeated_errors: Comparison,
    calls_to_recovery: Comparison,
});
mirror!(enum Conclusion = learn::Conclusion { TooEarly, Helps, Harms });
mirror!(struct Side = learn::Side { sessions: usize, mean: Option<f64> });
mirror!(struct Interval = learn::Interval { estimate: f64, low: f64, high: f64 });

impl From<runtime::Report> for Report {
    fn from(report: runtime::Report) -> Self {
        Self {
            helped: report.helped.into(),
            days: each(report.days),
            recovery_with_lesson: report.recovery_with_lesson.into(),
            recovery_without_lesson: report.recovery_without_lesson.into(),
            best_lessons: each(report.best_lessons),
            worst_lessons: each(report.worst_lessons),
            unmended_errors: each(report.unmended_errors),
            regressed_skills: report.regressed_skills.into_iter().map(|skill| skill.name).collect(),
            effect: report.effect.map(Effect::from),
        }
    }
}

impl From<evidence::Day> for Day {
    fn from(evidence::Day { date, sessions, errors, repeated_errors, characters }: evidence::Day) -> Self {
        Self { date: date.to_string(), sessions, errors, repeated_errors, characters }
    }
}

impl From<learn::Comparison> for Comparison {
    fn from(learn::Comparison { given, withheld, difference }: learn::Comparison) -> Self {
        Self { given: given.into(), withheld: withheld.into(), difference: difference.map(Interval::from) }
    }
}
