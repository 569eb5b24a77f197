use anyhow::Result;
use evidence::{Day, Helped, Recoveries, Recurring};
use jiff::Timestamp;
use learn::Record;
use runtime::{Report, Scored};
use trace::Language;
use words::{Text, say, text};

use crate::app::App;
use crate::exit::Exit;
use crate::projects::Projects;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How far back to look
    #[arg(long, default_value_t = 30, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    days: u16,
}

pub(crate) fn run(app: &App, &Args { days }: &Args) -> Result<Exit> {
    let report = app.stores()?.scorebook().report(days, Timestamp::now())?;
    let lines = if report.days.is_empty() && report.helped == Helped::default() {
        vec![say!(app.language(), "report-empty", days = u32::from(days))]
    } else {
        lines(app, &report)
    };
    app.print(&report, lines)
}

fn helped(helped: Helped, language: Language) -> Vec<String> {
    let line = |count: usize, what: Text| format!("{count:6}  {}", what.to(language));
    vec![
        say!(language, "report-helped"),
        line(helped.mistakes_stopped, text!("report-stopped")),
        line(helped.work_brought_back, text!("report-restored")),
        line(helped.false_claims_held, text!("report-held")),
        line(helped.fixes_reused, text!("report-reused")),
    ]
}

/// The errors that keep coming back, under a heading if there are any.
pub(crate) fn unmended(app: &App, errors: &[Recurring], language: Language) -> Vec<String> {
    let projects = Projects::known(app);
    let heading = errors.first().map(|_| format!("\n{}", say!(language, "report-unmended")));
    let line = |Recurring { project, error, sessions }: &Recurring| {
        format!("  {}  [{}]  {error}", say!(language, "report-sessions", count = sessions), projects.label(project))
    };
    heading.into_iter().chain(errors.iter().map(line)).collect()
}

fn lines(app: &App, report: &Report) -> Vec<String> {
    let language = app.language();
    let day = |Day { date, sessions, errors, repeated_errors, characters }: &Day| {
        format!("{date}  {sessions:8}  {errors:6}  {repeated_errors:10}  {characters:19}")
    };
    let recovery = |label: Text, Recoveries { count, median_calls }| match median_calls {
        Some(calls) => {
            format!("  {}", say!(language, "report-recovery-median", label, calls = calls.to_string(), count))
        }
        None => format!("  {}", say!(language, "report-recovery-none", label)),
    };
    let paragraph = |start: Text| format!("\n{}", start.to(language));
    let mut lines = helped(report.helped, language);
    lines.push(paragraph(text!("report-days")));
    lines.extend(report.days.iter().map(day));
    lines.extend([
        paragraph(text!("report-recovery")),
        recovery(text!("report-recovery-with"), report.recovery_with_lesson),
        recovery(text!("report-recovery-without"), report.recovery_without_lesson),
    ]);
    for (heading, lessons) in
        [(text!("report-best"), &report.best_lessons), (text!("report-worst"), &report.worst_lessons)]
    {
        if !lessons.is_empty() {
            lines.push(paragraph(heading));
        }
        lines.extend(lessons.iter().map(|scored| lesson(scored, language)));
    }
    lines.extend(unmended(app, &report.unmended_errors, language));
    lines.extend(report.regressed_skills.iter().map(|regression| format!("\n{}", regression.line(language))));
    lines.push(paragraph(text!("report-caveat")));
    lines.extend(super::report_effect::lines(report.effect.as_ref(), language));
    lines
}

fn lesson(Scored { id, record, standing, .. }: &Scored, language: Language) -> String {
    let Record { given, cleared, persisted, .. } = record;
    let counts = text!("report-lesson", name = id.to_string(), given, cleared, persisted);
    format!("  {}", Text::joined([counts].into_iter().chain(standing.complaint()), " · ").to(language))
}
