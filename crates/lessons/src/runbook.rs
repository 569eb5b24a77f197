//! How a project is set up, tested, linted and built, wherever the obvious command was seen to fail.

use std::fmt;

use learn::Job;
use serde::Serialize;
use trace::text::length;

use crate::{Audience, Context, Kind, Lesson, Library, Recall, Recalled, Result, Scope, Why};

const MAX_LINES: usize = 6;
const JOBS: [Job; 5] = [Job::Setup, Job::Test, Job::Lint, Job::Types, Job::Build];
const TITLE: &str = "Steersman: in this project these commands were seen to work, where the obvious ones failed.";

/// The fixes that a project's sessions have found.
#[derive(Debug, Default)]
pub struct Runbook {
    /// The most recent first.
    pub(crate) fixes: Vec<Lesson>,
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
                let Some(origin) = lesson.origin().filter(|origin| origin.job == Some(job)) else { continue };
                let Some(run) = origin.run else { continue };
                let is_once = origin.fix == "steps";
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
        if !is_due {
            return None;
        }
        Self::within_budget(vec![Recalled { lesson, why: Why::SameCommand }], audience.context)
    }
}

impl Lesson {
    /// What it is worth to recall, with this record: 1 with none, and 0 if it must not be given.
    pub fn worth(&self, record: learn::Record) -> f64 {
        record.worth(self.is_ours())
    }
}

fn folder(run: &str) -> Option<&str> {
    run.split("&&").find_map(|part| part.trim().strip_prefix("cd ")).map(str::trim)
}
