//! Watching a session's commands for those that the runbook knows to fail, and for fixes that no longer work.

use serde::{Deserialize, Serialize};
use shell::{Command, Dialect, Script};
use trace::text::fingerprint;
use trace::{Class, Failure, Observation};

use crate::{Lesson, Runbook};

const MAX_HAZARDS: usize = 30;

/// The commands that are known to fail in a project, and those that are said to work.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct KnownFailures(Vec<KnownFailure>);

/// One lesson's share of them.
#[derive(Debug, Serialize, Deserialize)]
pub struct KnownFailure {
    /// The lesson's path.
    pub lesson: String,
    /// The signature of its error.
    pub signature: String,
    /// Stands for the command that fails, until the agent has been told or shows that it knows.
    goal: Option<String>,
    /// Stands for each command of the fix.
    run: Vec<u64>,
}

impl Runbook {
    /// What a session must know to tell, without reading a lesson at each call, when one is due or disproved.
    pub fn hazards(&self) -> KnownFailures {
        let hazard = |lesson: &Lesson| {
            let origin = lesson.origin()?;
            let script = Script::parse(&origin.run?, Dialect::Bash, "/");
            let run = script.commands.iter().filter(|command| !command.only_reads()).map(key).collect();
            Some(KnownFailure {
                lesson: lesson.id.path().to_owned(),
                signature: origin.signature,
                goal: origin.goal,
                run,
            })
        };
        KnownFailures(self.fixes.iter().filter_map(hazard).take(MAX_HAZARDS).collect())
    }
}

impl KnownFailures {
    /// The hazard that these commands run into without its fix. Each is found once.
    pub fn met_by(&mut self, commands: &[Command], workspace: &str) -> Option<&KnownFailure> {
        if self.0.iter().all(|hazard| hazard.goal.is_none()) {
            return None;
        }
        let goals: Vec<_> =
            commands.iter().map(|command| (learn::goal_keys(command, workspace), key(command))).collect();
        for hazard in &mut self.0 {
            let Some(goal) = &hazard.goal else { continue };
            let (aimed_at, others): (Vec<_>, Vec<_>) = goals.iter().partition(|(keys, _)| keys.contains(goal));
            let takes_the_fix = others.iter().any(|(_, command)| hazard.run.contains(command));
            if takes_the_fix || !aimed_at.is_empty() {
                hazard.goal = None;
            }
            if !takes_the_fix && !aimed_at.is_empty() {
                return Some(hazard);
            }
        }
        None
    }

    /// The hazard whose whole fix has just been run, and has failed for a reason other than the code under test.
    pub fn disproved_by(&mut self, observation: &Observation) -> Option<KnownFailure> {
        let failure = observation.failure()?;
        let ran: Vec<_> = observation.call.commands().iter().map(key).collect();
        let is_disproved = |hazard: &KnownFailure| {
            let is_whole = !hazard.run.is_empty() && hazard.run.iter().all(|command| ran.contains(command));
            is_whole && (failure.signature == hazard.signature || is_about_the_command(failure))
        };
        Some(self.0.remove(self.0.iter().position(is_disproved)?))
    }
}

fn is_about_the_command(failure: &Failure) -> bool {
    trace::patterns! {
        MISUSE = r"(?i)missing script|no rule to make|no such (?:task|script|service|option)|unknown (?:flag|option|command)|unrecognized";
    }
    let names_no_source =
        !failure.line.split([' ', ':', '\'', '"']).any(|word| trace::path::is_source(word) && !word.ends_with(".sh"));
    match failure.class {
        Class::MissingCommand(_) => true,
        Class::NotFound => names_no_source,
        _ => MISUSE.is_match(&failure.line) && names_no_source,
    }
}

fn key(command: &Command) -> u64 {
    fingerprint(&command.words)
}
