//! Watching a session's commands: for those that are known to fail, and for signs that a lesson no longer holds.

use serde::{Deserialize, Serialize};
use shell::{Command, Dialect, Script};
use trace::text::fingerprint;
use trace::{Class, Failure, Observation, Verdict};

use crate::{Lesson, Runbook};

const MAX_HAZARDS: usize = 30;
/// Stands for the top of the working copy, where a fix begins.
const TOP: &str = "/project";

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
    /// Stands for the command that fails, for as long as its passing would show the lesson to be needless.
    goal: Option<String>,
    /// Stands for each command of the fix.
    run: Vec<u64>,
    /// The fix is proven, and the agent has neither been told of it nor shown that it knows.
    #[serde(default)]
    is_due: bool,
}

impl KnownFailure {
    fn of(lesson: &Lesson, is_due: bool) -> Option<Self> {
        let origin = lesson.origin()?;
        let script = Script::parse(origin.run.as_deref().unwrap_or_default(), Dialect::Bash, TOP);
        let run = script.commands.iter().filter(|command| !command.only_reads()).map(|it| key(it, TOP)).collect();
        Some(Self { lesson: lesson.id.path().to_owned(), signature: origin.signature, goal: origin.goal, run, is_due })
    }

    fn is_aimed_at_by(&self, command: &Command, workspace: &str) -> bool {
        self.goal.as_ref().is_some_and(|goal| learn::goal_keys(command, workspace).contains(goal))
    }
}

impl Runbook {
    /// What a session must know to tell, without reading a lesson at each call, when one is due or disproved.
    pub fn hazards(&self) -> KnownFailures {
        let hazards = self.fixes.iter().filter_map(|fix| KnownFailure::of(&fix.lesson, fix.is_proven));
        KnownFailures(hazards.filter(|it| it.goal.is_some() || !it.run.is_empty()).take(MAX_HAZARDS).collect())
    }
}

impl KnownFailures {
    /// Watches a lesson that this session has just taught. A fix of several commands may have set its shell up for good.
    pub fn note_taught(&mut self, lesson: &Lesson) {
        self.0.retain(|hazard| hazard.lesson != lesson.id.path());
        self.0.truncate(MAX_HAZARDS);
        self.0.extend(KnownFailure::of(lesson, false).filter(|hazard| hazard.run.len() == 1));
    }

    /// The hazard that these commands run into without its fix. Each is found once.
    pub fn met_by(&mut self, commands: &[Command], workspace: &str) -> Option<&KnownFailure> {
        for hazard in self.0.iter_mut().filter(|hazard| hazard.is_due) {
            let (aimed, others): (Vec<_>, Vec<_>) =
                commands.iter().partition(|command| hazard.is_aimed_at_by(command, workspace));
            let takes_the_fix = others.iter().any(|command| hazard.run.contains(&key(command, workspace)));
            hazard.is_due = !takes_the_fix && aimed.is_empty();
            if !takes_the_fix && !aimed.is_empty() {
                return Some(hazard);
            }
        }
        None
    }

    /// The hazards whose commands have just passed without their fixes.
    pub fn outlived_by(&mut self, observation: &Observation, workspace: &str) -> Vec<KnownFailure> {
        let commands = observation.call.commands();
        let sets_up = || commands.iter().filter(|command| learn::sets_up_the_shell(command));
        // A shell may last, so once it is set up as a fix says, no later pass counts against that.
        for hazard in
            self.0.iter_mut().filter(|hazard| sets_up().any(|command| hazard.run.contains(&key(command, workspace))))
        {
            hazard.goal = None;
        }
        let passed = commands.iter().zip(&observation.verdicts).filter(|(_, verdict)| **verdict == Verdict::Passed);
        let passed: Vec<_> = passed.filter(|_| sets_up().next().is_none()).map(|(command, _)| command).collect();
        self.0.extract_if(.., |hazard| passed.iter().any(|command| hazard.is_aimed_at_by(command, workspace))).collect()
    }

    /// The hazard whose whole fix has just been run, and has failed for a reason other than the code under test.
    pub fn disproved_by(&mut self, observation: &Observation, workspace: &str) -> Option<KnownFailure> {
        let failure = observation.failure()?;
        let ran: Vec<_> = observation.call.commands().iter().map(|command| key(command, workspace)).collect();
        let is_disproved = |hazard: &KnownFailure| {
            let is_whole = !hazard.run.is_empty() && hazard.run.iter().all(|command| ran.contains(command));
            is_whole && (failure.signature == hazard.signature || is_about_the_command(failure))
        };
        Some(self.0.remove(self.0.iter().position(is_disproved)?))
    }
}

fn is_about_the_command(failure: &Failure) -> bool {
    let names_no_source =
        !failure.line.split([' ', ':', '\'', '"']).any(|word| trace::path::is_source(word) && !word.ends_with(".sh"));
    match failure.class {
        Class::MissingCommand(_) => true,
        Class::NotFound | Class::UnknownTask | Class::Usage => names_no_source,
        _ => false,
    }
}

/// Stands for a command as it is written and where it runs, since a fix may lie in its quoting or its folder alone.
fn key(command: &Command, workspace: &str) -> u64 {
    fingerprint((&command.text, trace::path::below(&command.cwd, workspace)))
}
