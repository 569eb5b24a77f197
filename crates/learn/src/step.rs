//! One command as the learner keeps it.

use serde::{Deserialize, Serialize};
use shell::{Command, Effect, Kind, Link, Place};
use trace::text::head;
use trace::{Observation, Outcome, Verdict, listed, path};

use crate::site::Site;

const MAX_WORDS: usize = 32;
const MAX_CHARS: usize = 400;

trace::patterns! {
    EVALUATED = r#"eval +"?\$\(([^()]+)\)"?"#;
    VARIABLE = r"\$\{?([A-Za-z_][A-Za-z0-9_]*)";
}

/// A command of the session, cut down to what a saved session can afford.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Step {
    pub(crate) command: Command,
    pub(crate) verdict: Verdict,
    /// Its place among its call's commands.
    pub(crate) at: usize,
    /// Its text is all of it: nothing wraps its shell or is piped in, and it uses no variable that only its script sets.
    pub(crate) stands_alone: bool,
}

impl Step {
    /// The commands of a call that a lesson could quote.
    pub(crate) fn all(observation: &Observation) -> Vec<Self> {
        let Some(script) = observation.call.script() else { return Vec::new() };
        let found_no_tests = |at: usize| {
            let mut checks = observation.checks.iter().filter(|check| check.command == at);
            checks.any(|check| check.verdict == Verdict::Unknown && check.tally.is_some())
        };
        let verdict = |at: usize| {
            observation.verdicts.get(at).copied().filter(|_| !found_no_tests(at)).unwrap_or(Verdict::Unknown)
        };
        let mut steps: Vec<Self> = Vec::new();
        for (at, command) in script.commands.iter().enumerate() {
            let is_remote = command.place != Place::Here && !enters_a_container(command);
            if is_remote || command.text.is_empty() || command.program.contains(path::UNKNOWN) {
                continue;
            }
            // `docker exec app pytest` is read as two commands with one text, and the inner one says what runs.
            if let Some(inner) = steps.last_mut().filter(|last| last.command.place != Place::Here)
                && inner.command.text == head(&command.text, MAX_CHARS)
            {
                inner.command.cwd.clone_from(&command.cwd);
                if inner.verdict == Verdict::Unknown {
                    inner.verdict = verdict(at);
                }
                continue;
            }
            let stands_alone = stands_alone(command, &script.source);
            let mut command = abridged(command);
            if script.source.contains("eval")
                && let Some(eval) = EVALUATED.captures_iter(&script.source).find(|eval| eval[1] == *command.text)
            {
                command.program = "eval".to_owned();
                command.text = head(&eval[0], MAX_CHARS).to_owned();
            }
            if observation.outcome == Outcome::Pending && command.may_run_code() && command.check().is_none() {
                command.link = Link::Background;
            }
            steps.push(Self { command, verdict: verdict(at), at, stands_alone });
        }
        steps
    }

    /// Whether it leaves the machine as it is, as far as another command could tell.
    pub(crate) fn only_looks(&self, site: Site) -> bool {
        let command = &self.command;
        let passes_by = [Kind::ChangesFolder, Kind::Sleep, Kind::Poll, Kind::Condition];
        let is_scratch_work = command.is_a(Kind::Chore)
            && !command.effects.is_empty()
            && !command.effects.iter().any(|it| matters(it, site));
        passes_by.iter().any(|kind| command.is_a(*kind))
            || (command.is_a(Kind::HttpClient) && command.effects.iter().all(Effect::is_void))
            || (command.is_a(Kind::VersionControl) && !command.is_git("fetch config submodule lfs"))
            || command.is_a(Kind::Read)
            || command.displays()
            || command.is_dry_run()
            || command.inline_code().is_some()
            || is_scratch_work
    }

    /// Whether it changes the work or the machine in a way that no lesson could repeat.
    pub(crate) fn is_an_edit(&self, site: Site) -> bool {
        let command = &self.command;
        let is_repeatable = |effect: &Effect| match effect {
            Effect::Create(_) => true,
            Effect::Delete { .. } | Effect::Replace(_) => command.is_a(Kind::Chore) || command.check().is_some(),
            Effect::Truncate(_) | Effect::Change(_) | Effect::Move { .. } => false,
        };
        command.is_git("apply checkout switch stash restore reset merge rebase cherry-pick pull commit add rm mv")
            || command.is("patch apply_patch kill pkill killall fuser")
            || command.formats()
            || (site.is_improvised(command) && command.inline_code().is_none())
            || command.effects.iter().any(|effect| matters(effect, site) && !is_repeatable(effect))
    }

    /// Whether a later session could run it from its text.
    pub(crate) fn can_be_repeated(&self, site: Site) -> bool {
        let command = &self.command;
        let is_in_the_project = path::below(&command.cwd, site.top).is_some() || command.is_a(Kind::Install);
        let is_one_line = !command.text.replace("\\\n", "").contains('\n');
        self.stands_alone && is_in_the_project && is_one_line && !site.is_improvised(command)
    }
}

/// Whether `command` sets the shell's variables or chooses its tools, which lasts only as long as the shell.
pub fn sets_up_the_shell(command: &Command) -> bool {
    command.is("source . eval activate activate.ps1 export unset ulimit")
        || (command.is("set") && command.args.iter().any(|arg| listed("-a +a allexport", arg)))
        || (command.is_a(Kind::VersionManager)
            && listed("use activate shell load", command.verb())
            && !command.has("-g"))
}

/// Whether a change to a file may be what made a command work. Notes, logs and scratch files cannot be.
pub(crate) fn matters(effect: &Effect, site: Site) -> bool {
    let is_inert = path::extension(effect.path()).is_some_and(|kind| listed("log out md", &kind));
    !(effect.is_void() || is_inert || site.is_scratch(effect.path()))
}

fn enters_a_container(command: &Command) -> bool {
    command.wrappers().next().is_some_and(|outermost| outermost.is_a(Kind::Container))
}

fn stands_alone(command: &Command, source: &str) -> bool {
    let (before, after) = source.split_once(&command.text).unwrap_or_default();
    let (before, after) = (before.trim_end(), after.trim_start());
    let is_fed =
        command.input.is_some() || after.starts_with('<') || (before.ends_with('|') && !before.ends_with("||"));
    let is_local = |name: &str| {
        let is_assigned = before.contains(&format!("{name}=")) && !before.contains(&format!("export {name}="));
        is_assigned || before.contains(&format!("for {name} in"))
    };
    !is_fed && !command.inherits_words && !VARIABLE.captures_iter(&command.text).any(|found| is_local(&found[1]))
}

fn abridged(command: &Command) -> Command {
    let cut = |words: &[String]| -> Vec<_> {
        words.iter().take(MAX_WORDS).map(|word| head(word, MAX_CHARS).to_owned()).collect()
    };
    Command {
        program: head(&command.program, MAX_CHARS).to_owned(),
        args: cut(&command.args),
        words: [cut(command.launcher()), cut(&command.args)].concat(),
        text: head(&command.text, MAX_CHARS).to_owned(),
        cwd: command.cwd.clone(),
        place: command.place.clone(),
        input: command.input.as_ref().map(|input| head(input, MAX_CHARS).to_owned()),
        reads: Vec::new(),
        effects: command.effects.iter().take(MAX_WORDS).cloned().collect(),
        addresses: Vec::new(),
        ..*command
    }
}

/// Whether it installs what the project declares, or makes what an install needs. Other steps build on that.
pub(crate) fn is_groundwork(command: &Command) -> bool {
    command.is_a(Kind::PreparesInstall) || installs_the_project(command)
}

pub(crate) fn installs_the_project(command: &Command) -> bool {
    command.is_a(Kind::Install) && command.packages().is_empty()
}
