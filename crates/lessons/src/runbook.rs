//! How a project is set up, tested, linted and built, wherever the obvious command was seen to fail.

use std::fmt;

use learn::Job;
use serde::{Deserialize, Serialize};
use trace::shell::{Command, Dialect, Script};
use trace::text::{fingerprint, length};
use trace::{Class, Failure, Observation};

use crate::{Audience, Context, Kind, Lesson, Library, Recall, Recalled, Result, Scope, Why};

const MAX_LINES: usize = 6;
const MAX_HAZARDS: usize = 30;
const JOBS: [Job; 5] = [Job::Setup, Job::Test, Job::Lint, Job::Types, Job::Build];
const TITLE: &str = "Steersman: in this project these commands were seen to work, where the obvious ones failed.";

/// The fixes that a project's sessions have found.
#[derive(Debug, Default)]
pub struct Runbook {
    /// The most recent first.
    fixes: Vec<Lesson>,
}

/// One line of a runbook.
#[derive(Debug, Serialize)]
pub struct Line<'a> {
    /// What it is for.
    pub job: Job,
    /// The command, which works in a new shell at the top of the project.
    pub run: String,
    /// It holds a step that lasts, such as an install, which a working copy needs only once.
    pub is_once: bool,
    /// The lesson that it comes from.
    #[serde(skip)]
    pub lesson: &'a Lesson,
}

impl Library {
    /// The runbook of a project on `system`, from the lessons that are still as they were learnt and `are_sound`.
    pub fn runbook(&self, place: &Scope, system: &str, are_sound: impl Fn(&Lesson) -> bool) -> Result<Runbook> {
        let ids = self.ask(|index| index.of_kind(Kind::Experiences, place))?;
        let lessons = ids.iter().filter(|id| id.scope() != Scope::Global).filter_map(|id| self.read(id).ok());
        let states_a_fix =
            |lesson: &Lesson| lesson.origin().is_some_and(|origin| origin.system == system && origin.run.is_some());
        Ok(Runbook {
            fixes: lessons.filter(|lesson| states_a_fix(lesson) && lesson.is_ours() && are_sound(lesson)).collect(),
        })
    }
}

impl Runbook {
    /// The latest command for each job, in the order in which the jobs are done.
    pub fn lines(&self) -> Vec<Line<'_>> {
        let mut lines: Vec<Line> = Vec::new();
        for job in JOBS {
            for lesson in &self.fixes {
                let origin = lesson.origin().filter(|origin| origin.job == Some(job));
                let Some((is_once, run)) = origin.and_then(|origin| Some((origin.fix == "steps", origin.run?))) else {
                    continue;
                };
                // A monorepo may need a line for each of its packages.
                if !lines.iter().any(|line| line.run == run || (line.job == job && folder(&line.run) == folder(&run))) {
                    lines.push(Line { job, run, is_once, lesson });
                }
            }
        }
        lines.truncate(MAX_LINES);
        lines
    }

    /// The briefing for the start of a context. No line, no briefing.
    pub fn briefing(&self, context: &Context) -> Option<Recall> {
        let mut lines = self.lines();
        lines.retain(|line| !context.loaded.shows(&line.run));
        let text: String = lines.iter().map(|line| format!("\n- {line}")).collect();
        let message = format!("{TITLE}{text}");
        let lessons: Vec<_> =
            lines.iter().map(|line| Recalled { lesson: line.lesson.clone(), why: Why::Runbook }).collect();
        let is_news = !lessons.is_empty() && !context.holds(&message) && length(&message) <= context.room();
        is_news.then_some(Recall { lessons, message })
    }

    /// What a session must know to tell, without reading a lesson at each call, when one is due or disproved.
    pub fn hazards(&self) -> Hazards {
        let hazard = |lesson: &Lesson| {
            let origin = lesson.origin()?;
            let script = Script::parse(&origin.run?, Dialect::Bash, "/");
            let run = script.commands.iter().filter(|command| !command.only_looks()).map(key).collect();
            Some(Hazard { lesson: lesson.id.path().to_owned(), signature: origin.signature, goal: origin.goal, run })
        };
        Hazards(self.fixes.iter().filter_map(hazard).take(MAX_HAZARDS).collect())
    }
}

impl fmt::Display for Line<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let job = format!("{:?}", self.job).to_lowercase();
        write!(f, "{job}{}: `{}`", if self.is_once { ", the first time in a fresh checkout" } else { "" }, self.run)
    }
}

impl Recall {
    /// The lesson about a command that the agent is about to run.
    pub fn before_command(lesson: Lesson, audience: &Audience) -> Option<Self> {
        let is_due = (audience.worth)(&lesson) > 0.0 && audience.has_not_seen(&lesson);
        Self::within_budget(
            Vec::from_iter(is_due.then_some(Recalled { lesson, why: Why::SameCommand })),
            audience.context,
        )
    }
}

impl Lesson {
    /// What it is worth to recall, with this record: 1 with none, and 0 if it must not be given.
    pub fn worth(&self, record: learn::Record) -> f64 {
        if self.refusal().is_some() { 0.0 } else { record.worth(self.is_ours()) }
    }
}

fn folder(run: &str) -> Option<&str> {
    run.split("&&").find_map(|part| part.trim().strip_prefix("cd ")).map(str::trim)
}

fn key(command: &Command) -> u64 {
    fingerprint(&command.words)
}

/// The commands that are known to fail in a project, and those that are said to work.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Hazards(Vec<Hazard>);

/// One lesson's share of them.
#[derive(Debug, Serialize, Deserialize)]
pub struct Hazard {
    /// The lesson's path.
    pub lesson: String,
    /// The signature of its error.
    pub signature: String,
    /// Stands for the command that fails, until the agent has been told or shows that it knows.
    goal: Option<String>,
    /// Stands for each command of the fix.
    run: Vec<u64>,
}

impl Hazards {
    /// The hazard that these commands run into without its fix. Each is found once.
    pub fn met_by(&mut self, commands: &[Command], workspace: &str) -> Option<&Hazard> {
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
    pub fn disproved_by(&mut self, observation: &Observation) -> Option<Hazard> {
        let (failure, ran) = (observation.failure()?, observation.call.commands().iter().map(key).collect::<Vec<_>>());
        let is_disproved = |hazard: &Hazard| {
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
