//! Putting together all that a command needed in order to work.

use shell::{Command, Effect, Kind};
use trace::text::length;
use trace::{Class, path};

use crate::credit::changes_the_route;
use crate::episode::Episode;
use crate::errors::{blames, is_in_the_words};
use crate::goal::{self, Job, Reach, shape, targets};
use crate::likeness::Likeness;
use crate::own::OwnFiles;
use crate::role::{Role, role};
use crate::spelling::{Line, opening, widened};
use crate::step::Step;
use crate::{Fix, safety};

const MAX_LASTING_STEPS: usize = 5;
const MAX_COMMAND_CHARS: usize = 240;
const MAX_FIX_CHARS: usize = 400;
/// A changed command counts as the fix only this soon after the last failure. Later, too much else may have changed.
const SOON: u32 = 8;
/// Flags that an agent gives a check without knowing the project.
const USUAL_FLAGS: &str =
    "--noEmit --workspace --all --all-targets --all-features --release --check --run -r --frozen-lockfile";

/// A command that has got past an episode's error.
pub(crate) struct Success<'s> {
    pub(crate) step: &'s Step,
    pub(crate) likeness: Likeness,
    /// How its shell was set up.
    pub(crate) shell: &'s [Step],
    pub(crate) index: u32,
    pub(crate) workspace: &'s str,
    pub(crate) own: &'s OwnFiles<'s>,
}

impl Episode {
    /// What made the difference, if that is known and safe to repeat.
    pub(crate) fn fix(&self, success: &Success) -> Option<Fix> {
        let command = &success.step.command;
        let causes = [self.proven.clone(), self.latest().causes(&self.steps, self.is_muddled)].concat();
        let has_a_cause = causes.iter().any(|step| !self.was_tried(step));
        let is_changed = !matches!(success.likeness, Likeness::Same | Likeness::Sibling);
        let is_explained = match success.likeness {
            Likeness::Retyped => false,
            _ if is_changed => self.is_the_change(success) || (has_a_cause && self.first().class() == Class::Missing),
            _ => has_a_cause,
        };
        let steps = in_order(causes, success.shell);
        let commands = || steps.iter().map(|step| &step.command).chain([command]);
        let is_safe = !self.is_tainted && commands().all(|command| safety::bypass(command).is_none());
        let lasting = steps.iter().filter(|step| !step.is_of_the_shell()).count();
        let is_repeatable = steps.iter().all(|step| can_be_repeated(step, success));
        if !is_explained || !is_safe || !is_repeatable || lasting > MAX_LASTING_STEPS {
            return None;
        }

        let is_whole = self.is_worth_quoting(success);
        let last = match (is_whole, is_changed) {
            (true, _) => Some(command.clone()),
            (false, false) => None,
            (false, true) => Some(self.changed_opening(success)?),
        };
        let write = |last: Option<&Command>| {
            let mut line = Line::new(success.workspace);
            for command in steps.iter().map(|step| &step.command).chain(last) {
                line.push(command);
            }
            line
        };
        let Line { text: line, secrets, .. } = write(last.as_ref());
        let job = self.job(success).filter(|_| is_whole && !steps.iter().any(Step::is_shared_by_commit));
        let keeps_its_targets = job != Some(Job::Test) || success.likeness == Likeness::Reworded;
        let run = if keeps_its_targets { line.clone() } else { write(Some(&widened(command, &self.goal))).text };
        let fix = Fix {
            is_only_steps: last.is_none(),
            is_lasting: lasting > 0,
            goal: if lasting == 0 { self.sure_key(success) } else { None },
            run: is_whole.then_some(run),
            job,
            secrets,
            line,
        };
        (length(&fix.line) <= MAX_FIX_CHARS && !fix.line.contains([path::UNKNOWN, '\n'])).then_some(fix)
    }

    /// The start of a command that is not worth quoting whole, if that is where it differs from the goal.
    fn changed_opening(&self, success: &Success) -> Option<Command> {
        let command = &success.step.command;
        let is_about_the_launch = self.first().never_started() || success.likeness == Likeness::Relaunched;
        if !is_about_the_launch || command.inherits_words || command.launcher() == self.goal.launcher() {
            return None;
        }
        Some(Command { cwd: success.workspace.to_owned(), ..opening(command, &self.goal.program) })
    }

    /// Whether the way in which the command differs from the goal is why it worked.
    fn is_the_change(&self, success: &Success) -> bool {
        let (failed, command) = (self.first(), &success.step.command);
        if failed.never_started() {
            return !success.own.is_improvised(command) || command.program == self.goal.program;
        }
        // A run that is pointed at scratch files is an experiment, and so is the next.
        let is_an_experiment = self.goal.launcher().iter().any(|word| word.contains("=/tmp"));
        let is_soon = success.index.saturating_sub(self.last_missed) <= SOON;
        let suits = match failed.class() {
            Class::Transient => changes_the_route(command) && !changes_the_route(&self.goal),
            // Other arguments merely step around what a program's own code raises.
            Class::Exception => success.likeness == Likeness::Relaunched,
            _ => true,
        };
        is_soon && suits && !is_an_experiment && (!self.is_muddled || is_in_the_words(failed.failure))
    }

    /// Whether the working command means something to a later session, and its text is all of it.
    fn is_worth_quoting(&self, success: &Success) -> bool {
        let command = &success.step.command;
        let is_outside = |arg: &String| path::is_rooted(arg) && path::below(arg, success.workspace).is_none();
        let is_incidental = self.first().never_started() && command.args.iter().any(is_outside);
        can_be_repeated(success.step, success) && length(&command.text) <= MAX_COMMAND_CHARS && !is_incidental
    }

    /// The job that the goal was an obvious way to do.
    fn job(&self, success: &Success) -> Option<Job> {
        let (failed, goal) = (self.first(), &self.goal);
        let installs = role(goal) == Some(Role::InstallsProject);
        let job = if installs { Job::Setup } else { goal.check()?.into() };
        let has_own_flags = shape(goal).iter().any(|arg| arg.starts_with('-') && !trace::listed(USUAL_FLAGS, arg));
        let is_plain = !has_own_flags && !goal.launcher().iter().any(|word| word.contains('=') || word == "timeout");
        let is_at_the_top = goal.cwd == success.workspace;
        // A test command can be widened to the whole project, but a linter that was given files was given them once.
        let is_for_once = job != Job::Test && !installs && targets(goal).iter().any(|file| path::is_source(file));
        let is_obvious = is_plain && is_at_the_top && !is_for_once;
        let fails_for_all = !is_in_the_words(failed.failure) && !self.depends_on_targets(success);
        (is_obvious && fails_for_all).then_some(job)
    }

    fn depends_on_targets(&self, success: &Success) -> bool {
        let (failed, targets) = (self.first(), targets(&self.goal));
        let mut narrow = targets.iter().filter(|target| !trace::listed(". ./...", target)).peekable();
        let is_reworded = success.likeness == Likeness::Reworded && failed.class() != Class::UnknownTask;
        let is_moved = success.step.command.cwd != self.goal.cwd;
        narrow.peek().is_some()
            && (is_reworded || is_moved || narrow.any(|target| blames(failed.failure, path::name(target))))
    }

    /// The key of the commands that are sure to meet the same error.
    fn sure_key(&self, success: &Success) -> Option<String> {
        let (failed, goal) = (self.first(), &self.goal);
        let blames_its_shape = matches!(failed.class(), Class::Usage | Class::UnknownTask)
            && shape(goal).iter().any(|arg| blames(failed.failure, arg));
        let lacks_its_runner =
            failed.never_started() || self.failure.class == Class::MissingModule(goal.program.clone());
        let reach = match failed.class() {
            _ if self.lacks_its_program() => Reach::Program,
            // Its words are the same once it is quoted, and a network or a service may be back.
            Class::Quoting | Class::Transient | Class::Unreachable => return None,
            _ if success.own.is_improvised(goal) || goal.is("git") && !blames_its_shape => return None,
            _ if blames_its_shape || lacks_its_runner => Reach::Shape,
            _ if goal.check().is_some() && !self.depends_on_targets(success) => Reach::Shape,
            _ => Reach::Words,
        };
        Some(goal::key(goal, reach, success.workspace))
    }
}

fn can_be_repeated(step: &Step, success: &Success) -> bool {
    let command = &step.command;
    let is_redirected = command.effects.iter().any(|effect| matches!(effect, Effect::Truncate(_)) && !effect.is_void());
    let writes_its_point = is_redirected && step.role() == Some(Role::Prepares) && command.check().is_none();
    let is_in_the_project = path::below(&command.cwd, success.workspace).is_some() || command.is_a(Kind::Install);
    let is_one_line = !command.text.replace("\\\n", "").contains('\n');
    step.stands_alone && is_in_the_project && is_one_line && !writes_its_point && !success.own.is_improvised(command)
}

/// The steps as a new shell must run them: activations before what they serve, and variables as they were last set.
fn in_order(causes: Vec<Step>, shell: &[Step]) -> Vec<Step> {
    let is_among = |steps: &[Step], step: &Step| steps.iter().any(|other| other.command.text == step.command.text);
    let mut steps: Vec<Step> = Vec::new();
    for step in causes {
        let is_set_again = step.role() == Some(Role::Exports) && is_among(shell, &step);
        if !is_set_again && !is_among(&steps, &step) {
            steps.push(step);
        }
    }
    for step in shell {
        if is_among(&steps, step) {
            continue;
        }
        let first_install = steps.iter().position(|step| step.command.is_a(Kind::Install));
        let at = first_install.filter(|_| step.role() == Some(Role::Activates));
        steps.insert(at.unwrap_or(steps.len()), step.clone());
    }
    steps
}
