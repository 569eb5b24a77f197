use anyhow::Result;
use evidence::{Day, Helped, Recoveries, Recurring};
use jiff::Timestamp;
use learn::Record;
use runtime::{Report, Scored};
use trace::Language;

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
    let lines =
        if report.days.is_empty() && report.helped == Helped::default() {
            vec![app.language().pick(
                format!("No session has run in the last {days} days."),
                format!("最近 {days} 天没有会话运行过。"),
            )]
        } else {
            lines(app, &report)
        };
    app.print(&report, lines)
}

fn helped(helped: Helped, language: Language) -> Vec<String> {
    let line = |count: usize, english, chinese| format!("{count:6}  {}", language.pick::<&str>(english, chinese));
    vec![
        language.pick("What Steersman did for you", "Steersman 为你做了什么").to_owned(),
        line(helped.mistakes_stopped, "mistakes stopped", "拦下的失误"),
        line(helped.work_brought_back, "times work was brought back", "找回的工作"),
        line(helped.false_claims_held, "false claims held", "拦下的不实说法"),
        line(helped.fixes_reused, "fixes reused", "复用的修复"),
    ]
}

/// The errors that keep coming back, under a heading if there are any.
pub(crate) fn unmended(app: &App, errors: &[Recurring], language: Language) -> Vec<String> {
    let projects = Projects::known(app);
    let heading = language.pick(
        "\nErrors that keep coming back with no known fix (you may be able to mend them for good)",
        "\n反复出现且尚无修复方法的错误（你也许能彻底解决）",
    );
    let line = |Recurring { project, error, sessions }: &Recurring| {
        format!("  {sessions} {}  [{}]  {error}", language.pick("sessions", "个会话"), projects.label(project))
    };
    errors.first().map(|_| heading.to_owned()).into_iter().chain(errors.iter().map(line)).collect()
}

fn lines(app: &App, report: &Report) -> Vec<String> {
    let language = app.language();
    let day = |Day { date, sessions, errors, repeated_errors, characters }: &Day| {
        format!("{date}  {sessions:8}  {errors:6}  {repeated_errors:10}  {characters:19}")
    };
    let recovery = |label, Recoveries { count, median_calls }| match median_calls {
        Some(calls) => language.pick(
            format!("  {label}: a median of {calls} (errors: {count})"),
            format!("  {label}：中位数 {calls}（{count} 个错误）"),
        ),
        None => language.pick(format!("  {label}: none yet"), format!("  {label}：暂无")),
    };
    let heading = language.pick(
        "day         sessions  errors  met before  characters we added",
        "日期            会话    错误    以前遇过         加入的字符数",
    );
    let mut lines = helped(report.helped, language);
    lines.push(format!("\n{heading}"));
    lines.extend(report.days.iter().map(day));
    lines.extend([
        language.pick("\nCalls from an error to recovery", "\n从出错到恢复的调用次数").to_owned(),
        recovery(language.pick("with a lesson", "有经验"), report.recovery_with_lesson),
        recovery(language.pick("without", "没有经验"), report.recovery_without_lesson),
    ]);
    let best = language.pick("\nBest lessons", "\n表现最好的经验");
    let worst = language.pick(
        "\nWorst lessons (`steersman lesson archive NAME` takes one out of use)",
        "\n表现最差的经验（可用 `steersman lesson archive NAME` 停用）",
    );
    for (heading, lessons) in [(best, &report.best_lessons), (worst, &report.worst_lessons)] {
        if !lessons.is_empty() {
            lines.push(heading.to_owned());
        }
        lines.extend(lessons.iter().map(|scored| lesson(scored, language)));
    }
    lines.extend(unmended(app, &report.unmended_errors, language));
    lines.extend(report.regressed_skills.iter().map(|regression| format!("\n{}", regression.line(language))));
    let caveat = "\nThese figures say what followed, not what caused it.";
    lines.push(language.pick(caveat, "\n以上数字只说明随后发生了什么，不说明原因。").to_owned());
    lines.extend(super::report_effect::lines(report.effect.as_ref(), language));
    lines
}

fn lesson(Scored { id, record, standing, .. }: &Scored, language: Language) -> String {
    let Record { given, cleared, persisted, .. } = record;
    let complaint = standing.complaint_in(language).map(|complaint| format!(" · {complaint}")).unwrap_or_default();
    language.pick(
        format!("  {id}: times given {given}, its error went away {cleared}, stayed {persisted}{complaint}"),
        format!("  {id}：给出 {given} 次，错误消失 {cleared} 次，依旧 {persisted} 次{complaint}"),
    )
}
