use anyhow::Result;
use evidence::{Day, Helped, Recoveries};
use jiff::Timestamp;
use runtime::{Report, Scored};

use crate::app::App;
use crate::exit::Exit;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How far back to look
    #[arg(long, default_value_t = 30, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    days: u16,
}

pub(crate) fn run(app: &App, &Args { days }: &Args) -> Result<Exit> {
    let report = app.stores()?.scorebook().report(days, Timestamp::now())?;
    let lines = if report.days.is_empty() {
        vec![format!("No session has run in the last {days} days.")]
    } else {
        lines(&report)
    };
    app.print(&report, lines)
}

fn helped(Helped { mistakes_stopped, work_brought_back, false_claims_held, fixes_reused }: Helped) -> Vec<String> {
    vec![
        "What Steersman did for you".to_owned(),
        format!("{mistakes_stopped:6}  mistakes stopped"),
        format!("{work_brought_back:6}  times work was brought back"),
        format!("{false_claims_held:6}  false claims held"),
        format!("{fixes_reused:6}  fixes reused"),
    ]
}

fn lines(report: &Report) -> Vec<String> {
    let day = |Day { date, sessions, errors, repeated_errors, characters }: &Day| {
        format!("{date}  {sessions:8}  {errors:6}  {repeated_errors:10}  {characters:19}")
    };
    let recovery = |label, Recoveries { count, median_calls }| match median_calls {
        Some(calls) => format!("  {label}: a median of {calls} (errors: {count})"),
        None => format!("  {label}: none yet"),
    };
    let lesson = |Scored { id, record, standing, .. }: &Scored| {
        let complaint = standing.complaint().map(|complaint| format!("; {complaint}")).unwrap_or_default();
        format!(
            "  {id}: given {}, cleared {}, persisted {}, held {}{complaint}",
            record.given, record.cleared, record.persisted, record.held
        )
    };
    let mut lines = helped(report.helped);
    lines.push("\nday         sessions  errors  met before  characters injected".to_owned());
    lines.extend(report.days.iter().map(day));
    lines.push("\nCalls from an error to recovery".to_owned());
    lines.extend([
        recovery("with a lesson", report.recovery_with_lesson),
        recovery("without", report.recovery_without_lesson),
    ]);
    for (heading, lessons) in [("\nBest lessons", &report.best_lessons), ("\nWorst lessons", &report.worst_lessons)] {
        lines.extend(lessons.first().map(|_| heading.to_owned()).into_iter().chain(lessons.iter().map(lesson)));
    }
    lines.extend(report.regressed_skills.iter().map(|regression| format!("\n{regression}")));
    lines.push("\nThese figures say what followed, not what caused it.".to_owned());
    lines
}
