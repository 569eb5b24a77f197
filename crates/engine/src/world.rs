use std::path::Path;
use std::sync::Arc;

use evidence::Subject;
use jiff::Timestamp;
use learn::Record;
use lessons::{Audience, Learnt, Lesson, Recall, Runbook, Scope};
use rules::{Checkout, Rulebook};
use settings::Config;
use snapshots::Span;
use trace::{Call, Failure, Language};

use crate::Place;

/// What a host can do. The engine falls back on something else where it cannot.
#[derive(Clone, Copy, Debug)]
pub struct Abilities {
    /// Its name as people know it. It is only ever shown.
    pub title: &'static str,
    /// It can ask the user. Otherwise a question counts as one that no one could answer.
    pub asks: bool,
    /// It can add to the model's context around each call. Otherwise a message waits for the next request.
    pub speaks_any_time: bool,
    /// It can run a command for us. Otherwise the agent has to run the user's checks.
    pub runs_checks: bool,
    /// It sends a result for a call that we have refused. Otherwise the call is over with the refusal.
    pub returns_refusals: bool,
}

/// All that the engine may know beyond the session. Nothing here changes anything, and nothing fails: a store that
/// cannot be read has nothing to say, and telling the user of that is the implementor's job.
pub trait World {
    /// The settings.
    fn config(&self) -> &Config;
    /// What the host can do.
    fn abilities(&self) -> Abilities;
    /// The language for a user who was last seen writing in `spoken`.
    fn language(&self, spoken: Option<Language>) -> Language;

    /// The working copy at this path, for an agent that began at `home`.
    fn place_at(&self, home: &Place, working_copy: &Path) -> Place;
    /// The working copies besides `home` that a call runs or writes in. A recorded session has none.
    fn other_places(&self, home: &Place, call: &Call) -> Vec<Place>;
    /// The disk and git, for one judgement of the guard. A recorded session has none.
    fn disk(&self, place: &Place) -> Option<Box<dyn guard::View + '_>>;
    /// The files of a working copy, seen from `cwd`. A recorded session has none.
    fn files(&self, place: &Place, cwd: &str) -> Option<Box<dyn gates::Files>>;
    /// What the snapshots and git show of a turn. Git is asked if the turn changed anything, or `has_pushed`.
    fn work(&self, place: &Place, session: &str, turn: u32, has_pushed: bool) -> Option<gates::Work>;
    /// The branches and the texts of files. A recorded session has none.
    fn checkout(&self) -> Option<&dyn Checkout>;
    /// The files that some calls have left changed, if there are snapshots to tell.
    fn changed_in(&self, place: &Place, span: Span, with_lines: bool) -> Option<Vec<gates::ChangedFile>>;
    /// The files that anyone but `session` has changed since `mark`, and the next mark. It `looks` at the disk if told to.
    fn changed_by_others(
        &self,
        place: &Place,
        session: &str,
        mark: Option<i64>,
        looks: bool,
    ) -> Option<(Vec<String>, i64)>;
    /// The files of a working copy that an undo has changed since `time`.
    fn undone_since(&self, place: &Place, time: Timestamp) -> Vec<String>;
    /// Whether a setting means this project.
    fn is_named(&self, place: &Place, setting: &str) -> bool;
    /// Whether a person has granted the permit with this id.
    fn is_permitted(&self, id: &str) -> bool;

    /// The rules in force in a working copy.
    fn rulebook(&self, place: &Scope) -> Arc<Rulebook>;
    /// The lessons for a prompt.
    fn recall(&self, prompt: &str, audience: &Audience) -> Option<Recall>;
    /// The lessons for a failure, from which those in `known` were learnt.
    fn recall_at(&self, failure: &Failure, known: Vec<Lesson>, strictness: f64, audience: &Audience) -> Option<Recall>;
    /// The fixes found in a project, as far as they are worth giving.
    fn runbook(&self, place: &Scope) -> Runbook;
    /// The lessons that were learnt from the error with this signature.
    fn about_error(&self, signature: &str, place: &Scope) -> Vec<Lesson>;
    /// Those of them that may be given when it is met in `folder`, the best first.
    fn for_error_in(&self, signature: &str, folder: &str, place: &Scope) -> Vec<Lesson>;
    /// A learnt lesson, under the name that it has or would get in the store.
    fn named(&self, lesson: Lesson) -> Lesson;
    /// What saving a learnt lesson would do.
    fn effect_of_learning(&self, lesson: &Lesson) -> Learnt;
    /// The name of a skill that mentions this error.
    fn skill_quoting(&self, error: &str, place: &Place) -> Option<String>;

    /// What has followed a lesson or a skill so far.
    fn record(&self, subject: &Subject) -> Record;
    /// Whether a session of the project other than `session` has met the error with this signature.
    fn was_met_before(&self, project: &str, signature: &str, session: &str) -> bool;
}
