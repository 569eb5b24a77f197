//! What this project's past sessions hold. Only a scratch folder is written to.

mod findings;
mod screen;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use anyhow::Result;
use hosts::Listing;
use jiff::{SignedDuration, Timestamp};
use lessons::{Learnt, Library, RuleLesson, Scope};
use rules::Rule;
use runtime::{Audit, Replay, Trial};
use workspace::Project;

use self::findings::{Findings, Fix, TriedRule};
use crate::app::{App, current_folder, place_of, progress, warn_of, warn_of_faults};
use crate::commands::replay::in_scratch;
use crate::exit::Exit;

const SKIPPED_SHOWN: usize = 5;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Read only the sessions of the last N days. The default is all of them
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    days: Option<u32>,
}

pub(crate) fn run(app: &App, &Args { days }: &Args) -> Result<Exit> {
    let project = Project::of(&current_folder()?);
    let (place, config) = (place_of(&project), &app.settings.config);
    let (scratch, mut replay) = in_scratch(for_the_replay(config.clone()))?;
    let library = Library::with_index_in(&scratch.path().join("own-index"), &app.home, &config.lessons)?;
    library.refresh(progress("Indexing"))?;
    library.enter(&place)?;
    let rules = rules_in_force(&library, &place)?;

    let logs = Listing::below(&hosts::log_folders(&app.home));
    let audit = Audit::of(&project, logs, start_of(days), &rules, &mut replay, progress("Reading sessions"))?;
    warn_of_skipped(&audit.skipped);

    let checks = config.gates.gates.checks.iter().filter(|check| project.is_named(&check.project));
    let required: Vec<_> = checks.map(|check| check.command.as_str()).collect();
    let lessons = library.list(Some(&place))?;
    let is_taken = |name: &str| lessons.iter().any(|lesson| lesson.id.name().eq_ignore_ascii_case(name));
    let (fixes, new_fixes) = fixes(&replay, &library)?;
    let findings = Findings {
        project: Project::label(&project.identity),
        days,
        sessions: audit.sessions,
        subagents: audit.subagents,
        calls: audit.calls,
        commits: audit.habits.commits,
        fixes,
        untested_commits: audit.untested_commits.len(),
        at_risk: audit.at_risk.len(),
        rules: tried(&rules, &audit.trial),
        suggestions: audit.habits.suggestions(&rules, &required, is_taken),
        new_fixes,
        untested: &audit.untested_commits,
        risks: &audit.at_risk,
        skipped: &audit.skipped,
    };
    app.print(&findings, screen::lines(&findings, app.language()))
}

/// It learns even if live sessions are not to. What would only speak to the model takes much of a replay's time.
fn for_the_replay(mut config: settings::Config) -> settings::Config {
    config.learning.enabled = true;
    config.lessons.recall.enabled = false;
    config.control.control.enabled = false;
    config.gates.gates.enabled = false;
    config
}

fn start_of(days: Option<u32>) -> Timestamp {
    let start = |days| Timestamp::now().checked_sub(SignedDuration::from_hours(24 * i64::from(days))).ok();
    days.and_then(start).unwrap_or(Timestamp::MIN)
}

fn rules_in_force(library: &Library, place: &Scope) -> Result<Vec<Rule>> {
    warn_of_faults(&library.broken_rules(place)?);
    let rule = |RuleLesson { id, text, terms }| Rule { name: id.name().to_owned(), text, terms, ..Rule::default() };
    Ok(library.rules(place)?.into_iter().map(rule).collect())
}

fn warn_of_skipped(skipped: &[String]) {
    warn_of(skipped.iter().take(SKIPPED_SHOWN).map(|problem| format!("left out: {problem}")));
    if skipped.len() > SKIPPED_SHOWN {
        warn_of([format!("left out {} more, which --json names", skipped.len() - SKIPPED_SHOWN)]);
    }
}

/// How many fixes `replay` has learnt, and those that are news to `library`.
fn fixes(replay: &Replay, library: &Library) -> Result<(usize, Vec<Fix>)> {
    let learnt = replay.scorebook().library;
    let (mut count, mut new) = (0, Vec::new());
    for entry in learnt.list(None)? {
        let lesson = library.name_learnt(learnt.read(&entry.id)?);
        if lesson.is_bare_fact() {
            continue;
        }
        count += 1;
        if library.effect_of_adopting(&lesson) != Learnt::Nothing {
            let (name, at) = (lesson.id.name().to_owned(), replay.learnt_at(&entry.id));
            new.push(Fix { name, text: lesson.text(), at, proven: lesson.is_proven() });
        }
    }
    new.sort_by_key(|fix| Reverse(fix.at));
    Ok((count, new))
}

/// Each name among the `rules`, the one that fired most first.
fn tried<'a>(rules: &'a [Rule], trial: &'a Trial) -> Vec<TriedRule<'a>> {
    let names: BTreeSet<_> = rules.iter().map(|rule| rule.name.as_str()).collect();
    let tried = |name| {
        let mut firings = trial.firings.iter().filter(|firing| firing.rule == name);
        TriedRule { name, fired: firings.clone().count(), latest: firings.next() }
    };
    let mut tried: Vec<_> = names.into_iter().map(tried).collect();
    tried.sort_by_key(|rule| Reverse(rule.fired));
    tried
}
