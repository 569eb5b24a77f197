//! How a project is set up, tested, linted and built, wherever the obvious command was seen to fail.

use std::cell::LazyCell;
use std::fmt;

use learn::{Job, Record};
use serde::Serialize;
use trace::text::length;

use crate::withdrawn::Withdrawn;
use crate::writing::modified;
use crate::{Audience, Context, Kind, Lesson, Library, Recall, Recalled, Result, Scope, Why};

const MAX_LINES: usize = 6;
const JOBS: [Job; 5] = [Job::Setup, Job::Test, Job::Lint, Job::Types, Job::Build];
const TITLE: &str = "Steersman: in this project these commands were seen to work, where the obvious ones failed.";

/// The fixes that a project's sessions have found.
#[derive(Debug, Default)]
pub struct Runbook {
    /// The most recent first.
    pub(crate) fixes: Vec<KnownFix>,
}

#[derive(Debug)]
pub(crate) struct KnownFix {
    pub(crate) lesson: Lesson,
    /// It may be given before its error.
    pub(crate) is_proven: bool,
    /// The job whose line it may be.
    job: Option<Job>,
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
    /// The runbook of a project on `system`, from the lessons that are still as they were learnt and have a sound
    /// `record`.
    pub fn runbook(&self, place: &Scope, system: &str, record: impl Fn(&Lesson) -> Record) -> Result<Runbook> {
        let ids = self.ask(|index| index.own_of_kind(Kind::Experiences, place))?;
        let lessons = ids.iter().filter_map(|id| self.read(id).ok());
        let withdrawn = LazyCell::new(|| self.withdrawn(place));
        let known = |lesson: Lesson| {
            let origin = lesson.origin().filter(|origin| origin.system == system && lesson.is_ours())?;
            let record = Some(record(&lesson)).filter(|record| lesson.worth(*record) > 0.0)?;
            // An error that comes and goes is not worth a word before it has come.
            let is_proven = lesson.is_proven() && record.lapsed == 0;
            let job =
                origin.job.filter(|_| is_proven && !withdrawn.iter().any(|gone| self.stood_before(gone, &lesson)));
            Some(KnownFix { lesson, is_proven, job })
        };
        Ok(Runbook { fixes: lessons.filter_map(known).collect() })
    }

    /// Whether a withdrawn lesson held the line that `lesson` would now slip into.
    fn stood_before(&self, gone: &Withdrawn, lesson: &Lesson) -> bool {
        let line = |lesson: &Lesson| {
            let origin = lesson.origin().filter(|_| lesson.is_proven())?;
            Some((origin.job?, folder(&origin.run?).map(String::from)))
        };
        gone.lesson.has_the_fix_of(lesson)
            || (line(&gone.lesson) == line(lesson) && modified(&self.file(&lesson.id)) <= gone.saved)
    }
}

impl Runbook {
    /// The latest command for each job, in the order in which the jobs are done.
    pub fn lines(&self) -> Vec<Line<'_>> {
        let mut lines: Vec<Line> = Vec::new();
        for job in JOBS {
            for KnownFix { lesson, .. } in self.fixes.iter().filter(|fix| fix.job == Some(job)) {
                let Some(origin) = lesson.origin() else { continue };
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
        is_news.then_some(Recall { lessons, message, texts: lines.iter().map(Line::to_string).collect() })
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
    pub fn worth(&self, record: Record) -> f64 {
        if self.doubt().is_some() { 0.0 } else { record.worth(self.is_ours()) }
    }
}

fn folder(run: &str) -> Option<&str> {
    run.split("&&").find_map(|part| part.trim().strip_prefix("cd ")).map(str::trim)
}
