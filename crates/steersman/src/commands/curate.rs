use anyhow::Result;
use jiff::Timestamp;
use runtime::{Scorebook, Scored};
use serde_json::json;
use skills::{Curated, CuratorAction};

use crate::app::{App, shelves};
use crate::exit::Exit;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Say what a pass would do, and change nothing
    #[arg(long)]
    dry_run: bool,
}

pub(crate) fn run(app: &App, &Args { dry_run }: &Args) -> Result<Exit> {
    let (stores, now) = (app.stores()?, Timestamp::now());
    let (mut skills, mut regressions) = (Vec::new(), Vec::new());
    for shelf in shelves(&stores.shelf)?.each() {
        skills.extend(shelf.curate(dry_run, now)?);
        regressions.extend(Scorebook { shelf, ..stores.scorebook() }.regressions()?);
    }
    let lessons = stores.scorebook().curate_lessons(dry_run, now)?;
    let withheld = stores.scorebook().withheld()?;
    let mut lines: Vec<_> = skills.iter().map(skill_line).collect();
    lines.extend(lessons.iter().map(lesson_line));
    lines.extend(
        withheld
            .iter()
            .map(|it| format!("lesson {}: withheld until it is learnt again, as {}", it.id, it.why.reason())),
    );
    lines.extend(regressions.iter().map(|regression| regression.line(trace::Language::English)));
    if lines.is_empty() {
        lines.push("Nothing to do.".to_owned());
    } else if dry_run {
        lines.push("This was a dry run: nothing was changed.".to_owned());
    }
    let report = json!({ "dryRun": dry_run, "skills": skills, "lessons": lessons, "withheld": withheld, "regressedSkills": regressions });
    app.print(&report, lines)?;
    Ok(Exit::passed(!skills.iter().any(|curated| matches!(curated.fate, CuratorAction::Failed(_)))))
}

fn skill_line(Curated { name, fate, idle_days, .. }: &Curated) -> String {
    match fate {
        CuratorAction::Stale => format!("skill {name}: stale, idle for {idle_days} days"),
        CuratorAction::Revived => format!("skill {name}: in use again"),
        CuratorAction::Archived => format!("skill {name}: archived, idle for {idle_days} days"),
        CuratorAction::Kept => format!(
            "skill {name}: idle for {idle_days} days, and left in the project; `steersman skill archive {name}` retires it"
        ),
        CuratorAction::Failed(problem) => format!("skill {name}: left as it was: {problem}"),
    }
}

fn lesson_line(Scored { id, standing, learnt, .. }: &Scored) -> String {
    let fate = if *learnt { "archived" } else { "worth a look" };
    format!("lesson {id}: {fate}, as {}", standing.complaint().unwrap_or_default().english())
}
