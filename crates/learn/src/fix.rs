//! Writing down what made the difference.

use shell::{Command, Kind, Scope, is_flag};
use trace::text::length;
use trace::{Class, path};

use crate::cause::deletes;
use crate::change::Change;
use crate::episode::Episode;
use crate::errors::{blames, is_in_the_words};
use crate::goal::{Job, plain_args};
use crate::site::Site;
use crate::spelling::{Line, opening, widened};
use crate::step::{Step, installs_the_project};
use crate::{Fix, safety};

const MAX_LASTING_STEPS: usize = 5;
const MAX_COMMAND_CHARS: usize = 240;
const MAX_FIX_CHARS: usize = 400;
/// A changed command counts as the fix only this soon after the last failure. Later, too much else may have changed.
const SOON: u32 = 8;

/// The run in which a command has got past an episode's error.
pub(crate) struct Pass<'a> {
    pub(crate) step: &'a Step,
    pub(crate) change: Change,
    /// How its shell was set up.
    pub(crate) shell: &'a [Step],
    pub(crate) index: u32,
    pub(crate) site: Site<'a>,
}

impl Episode {
    /// What made the difference, if that is known and safe to repeat.
    pub(crate) fn fix(&self, pass: &Pass) -> Option<Fix> {
        if self.is_muddled || !self.can_teach(pass.site) || !self.may_be_mended_by(pass) {
            return None;
        }
        let lasting = self.causes(pass.change)?;
        let shell = self.needed_shell(pass, &lasting);
        let steps = in_order(&lasting, shell);
        let command = &pass.step.command;
        let commands = || steps.iter().map(|step| &step.command).chain([command]);
        if (steps.is_empty() && pass.change == Change::Nothing)
            || lasting.len() > MAX_LASTING_STEPS
            || !steps.iter().all(|step| step.can_be_repeated(pass.site))
            || commands().any(|command| safety::bypass(command).is_some())
        {
            return None;
        }

        let write = |last: Option<&Command>| {
            let mut line = Line::new(pass.site.top);
            steps.iter().map(|step| &step.command).chain(last).for_each(|command| line.push(command));
            line
        };
        let is_whole = self.is_worth_quoting(pass);
        let last = match pass.change {
            _ if is_whole => Some(command.clone()),
            Change::Nothing => None,
            _ => Some(self.changed_opening(pass)?),
        };
        let Line { text: line, secrets, .. } = write(last.as_ref());
        // A shell that was left in another folder is a slip, and from the top the command would be its own fix.
        let is_its_own_fix =
            steps.is_empty() && command.cwd == pass.site.top && self.is_unchanged_but_for_its_folder(pass);
        // What goes into the next commit reaches every checkout without us.
        let is_committed = lasting.iter().any(|step| step.command.is_a(Kind::EditsDependencies));
        // If both the steps and the folder are new, one of them may be needless.
        let is_exact = lasting.is_empty() || command.cwd == self.command.cwd;
        let job = self.job(pass).filter(|_| is_whole && is_exact && shell.len() == pass.shell.len() && !is_committed);
        let run = if job == Some(Job::Test) { write(Some(&widened(command))).text } else { line.clone() };
        let fix = Fix {
            is_only_steps: last.is_none(),
            is_lasting: !lasting.is_empty(),
            is_word_for_word: is_exact && self.failed().is_repeated_by(command),
            is_destructive: commands().any(|command| deletes(command) || command.formats()),
            run: is_whole.then_some(run),
            job,
            secrets,
            line,
        };
        let fits = length(&fix.line) <= MAX_FIX_CHARS && !fix.line.contains([path::UNKNOWN, '\n']);
        (fits && !is_its_own_fix).then_some(fix)
    }

    /// Whether such a change to the command can be why such an error is gone.
    fn may_be_mended_by(&self, pass: &Pass) -> bool {
        let (failed, command) = (self.failed(), &pass.step.command);
        let is_soon = pass.index.saturating_sub(self.last_missed) <= SOON;
        // These folders are on every search path, so the script must have spoilt its own.
        let is_the_systems = |at: usize| ["/bin/", "/usr/bin/"].iter().any(|bin| command.words[at].starts_with(bin));
        match pass.change {
            Change::Nothing => !is_in_the_words(&self.failure),
            Change::Typo => false,
            Change::StandIn => is_soon && !pass.site.is_improvised(command),
            Change::Launch if failed.never_started() => !failed.started_at(command).is_some_and(is_the_systems),
            Change::Launch => is_soon,
            // Other arguments merely step around what a program's own code raises or lacks.
            Change::Words => is_soon && !failed.never_started() && failed.class() != Class::Exception,
        }
    }

    fn is_unchanged_but_for_its_folder(&self, pass: &Pass) -> bool {
        let command = &pass.step.command;
        pass.change == Change::Launch && command.launcher() == self.command.launcher()
    }

    /// The shell's set-up is part of the fix if some of it is new, or if it decides where an install goes.
    fn needed_shell<'p>(&self, pass: &Pass<'p>, lasting: &[&Step]) -> &'p [Step] {
        let is_new = pass.shell.iter().any(|step| !self.was_tried(step));
        let installs = lasting.iter().any(|step| step.command.is_a(Kind::Install));
        if (is_new || installs) && !is_in_the_words(&self.failure) { pass.shell } else { &[] }
    }

    /// Whether the working command means something to a later session, and its text is all of it.
    fn is_worth_quoting(&self, pass: &Pass) -> bool {
        let (failed, command) = (self.failed(), &pass.step.command);
        let is_outside = |arg: &String| path::is_rooted(arg) && path::below(arg, pass.site.top).is_none();
        let is_same_check = command.check().is_some() && command.check() == self.command.check();
        let is_other_work = plain_args(command) != plain_args(&self.command) && !is_same_check;
        let is_incidental =
            failed.started_at(command).is_some() && (is_other_work || command.args.iter().any(is_outside));
        let is_incidental = is_incidental || pass.site.names_scratch(&command.args);
        pass.step.can_be_repeated(pass.site) && length(&command.text) <= MAX_COMMAND_CHARS && !is_incidental
    }

    /// The start of a command that is not worth quoting whole, if that is where it has changed.
    fn changed_opening(&self, pass: &Pass) -> Option<Command> {
        let command = &pass.step.command;
        let words = self.failed().started_at(command).map_or(command.launcher().len(), |at| at + 1);
        let is_new = pass.change == Change::Launch && !self.command.words.starts_with(&command.words[..words]);
        let opening = Command { cwd: pass.site.top.to_owned(), ..opening(command, words) };
        let may_need_its_script = command.inherits_words || (opening.text.contains('$') && !pass.step.stands_alone);
        let is_written_out = !may_need_its_script && !command.words[..words].concat().contains(path::UNKNOWN);
        (is_new && is_written_out && length(&opening.text) <= MAX_COMMAND_CHARS).then_some(opening)
    }

    /// The job that the command was an obvious way to do, if the fix is the way to do all of it.
    fn job(&self, pass: &Pass) -> Option<Job> {
        let (failed, mended) = (&self.command, &pass.step.command);
        let job = if installs_the_project(failed) { Job::Setup } else { failed.check()?.into() };
        let flags = |command: &Command| plain_args(&widened(command)).into_iter().filter(|arg| is_flag(arg)).count();
        let is_obvious = failed.cwd == pass.site.top
            && flags(failed) <= 1
            && flags(mended) <= flags(failed) + usize::from(pass.change == Change::Words)
            && !failed.launcher().iter().any(|word| word.contains('='))
            && !is_in_the_words(&self.failure);
        // Tests can be widened to the whole project, unless it was just these that needed the fix.
        let scope = Scope::of(mended, &mended.cwd);
        let is_about_its_targets = pass.change == Change::Words
            || mended.cwd != failed.cwd
            || scope.targets.iter().any(|target| blames(&self.failure, path::name(target)));
        let is_whole = job == Job::Setup || !scope.is_narrowed() || (job == Job::Test && !is_about_its_targets);
        (is_obvious && is_whole && (job == Job::Setup || mended.check() == failed.check())).then_some(job)
    }
}

/// The steps as a new shell must run them: it is set up once there is an environment to activate, and before the rest.
fn in_order<'s>(lasting: &[&'s Step], shell: &'s [Step]) -> Vec<&'s Step> {
    let prepared = lasting.iter().rposition(|step| step.command.is_a(Kind::PreparesInstall)).map_or(0, |at| at + 1);
    let installs = lasting[prepared..].iter().any(|step| step.command.is_a(Kind::Install));
    let (before, after) = lasting.split_at(if installs { prepared } else { lasting.len() });
    before.iter().copied().chain(shell).chain(after.iter().copied()).collect()
}
