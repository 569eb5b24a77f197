//! One command as the learner keeps it, and what it can do for a later one.

use serde::{Deserialize, Serialize};
use trace::shell::{Check, Command, Effect, Link, Place};
use trace::text::head;
use trace::{Observation, Outcome, Verdict, listed, path};

const MAX_WORDS: usize = 32;
const MAX_CHARS: usize = 400;
const CONTAINER_TOOLS: &str = "docker podman docker-compose";
const VERSION_MANAGERS: &str = "nvm fnm rvm chruby sdk pyenv rbenv nodenv asdf mise conda mamba micromamba module";
const SERVERS: &str = "redis-server valkey-server mongod mysqld mysqld_safe postgres memcached dockerd xvfb nginx \
    rabbitmq-server minio etcd uvicorn gunicorn http.server";
const PREPARING_PROGRAMS: &str = "corepack ldconfig update-alternatives locale-gen createdb createuser initdb \
    autoreconf cmake protoc";
const PREPARING_WORDS: &str = "init update upgrade migrate migrations generate gen codegen setup bootstrap configure \
    autogen build compile rebuild develop restore download fetch pull tidy vendor install deps prepare seed create \
    trust config use add enable link get reshim";
const TEMPLATE_WORDS: &str = "example sample template dist default defaults tmpl";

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
    /// Its text is all of it: nothing is piped in, and it uses no variable that only its script sets.
    pub(crate) stands_alone: bool,
}

/// What a step does for the commands after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It chooses the shell's tools, as `source .venv/bin/activate` does.
    Activates,
    /// It sets the shell's variables.
    Exports,
    /// It makes what an install needs: a virtual environment, or a list of packages.
    Founds,
    /// It installs what the project declares.
    InstallsProject,
    /// It installs packages by name.
    InstallsPackages,
    /// It starts a service.
    Serves,
    /// It builds, generates, migrates or configures.
    Prepares,
    /// It makes a file from its example.
    CopiesTemplate,
    /// It makes or removes a file, or changes its mode.
    TendsFile,
}

impl Role {
    /// Whether its effect ends with the shell.
    pub(crate) fn is_of_the_shell(self) -> bool {
        matches!(self, Self::Activates | Self::Exports)
    }
}

impl Step {
    /// The commands of a call that a lesson could quote.
    pub(crate) fn all(observation: &Observation) -> Vec<Self> {
        let Some(script) = observation.call.script() else { return Vec::new() };
        let verdict = |at: usize| observation.verdicts.get(at).copied().unwrap_or(Verdict::Unknown);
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
                inner.verdict = if inner.verdict == Verdict::Unknown { verdict(at) } else { inner.verdict };
                continue;
            }
            let stands_alone = stands_alone(command, &script.source);
            let mut command = abridged(command);
            if script.source.contains("eval")
                && let Some(eval) = EVALUATED.captures_iter(&script.source).find(|eval| eval[1] == *command.text)
            {
                (command.program, command.text) = ("eval".to_owned(), head(&eval[0], MAX_CHARS).to_owned());
            }
            if observation.outcome == Outcome::Pending && role(&command) == Some(Role::Serves) {
                command.link = Link::Background;
            }
            steps.push(Self { command, verdict: verdict(at), at, stands_alone });
        }
        steps
    }

    pub(crate) fn role(&self) -> Option<Role> {
        role(&self.command)
    }

    pub(crate) fn is_of_the_shell(&self) -> bool {
        self.role().is_some_and(Role::is_of_the_shell)
    }

    /// Whether it rewrites the project's own list of dependencies, which the next commit hands to every checkout.
    pub(crate) fn is_shared_by_commit(&self) -> bool {
        let command = &self.command;
        command.is("go cargo npm pnpm yarn bun uv poetry bundle composer")
            && command.operands("").iter().take(2).any(|verb| listed("tidy vendor get add update upgrade lock", verb))
    }

    /// Whether it changes the work or the machine in a way that no lesson could repeat.
    pub(crate) fn meddles(&self) -> bool {
        let command = &self.command;
        let moves_the_work = command.is("git")
            && listed(
                "apply checkout switch stash restore reset merge rebase pull commit add rm mv",
                command.subcommand(),
            );
        moves_the_work
            || command.is("patch apply_patch kill pkill killall fuser")
            || command.formats()
            || command.effects.iter().any(is_an_edit)
    }
}

/// Whether a change to a file may be what made a command work. Notes and logs cannot be.
pub(crate) fn is_an_edit(effect: &Effect) -> bool {
    let is_inert = path::extension(effect.path()).is_some_and(|kind| listed("log out md", &kind));
    !(effect.is_void() || is_inert || matches!(effect, Effect::Create(_)))
}

/// The packages that an install names.
pub(crate) fn packages(command: &Command) -> Vec<&str> {
    let operands = command.operands("-r --requirement -e --editable -c -i --index-url --filter --group --extra --with");
    let is_package = |word: &&str| !listed("install add i get sync ci pip", word) && !word.starts_with('.');
    operands.into_iter().filter(is_package).collect()
}

pub(crate) fn role(command: &Command) -> Option<Role> {
    let verbs: Vec<_> = command.operands("-f --file -C --filter -p").into_iter().take(3).collect();
    let says = |words: &str| verbs.iter().flat_map(|verb| name_parts(verb)).any(|part| listed(words, part));
    let is_script = command.launcher().last().is_some_and(|word| word.contains('/'));
    let is_named =
        |words: &str| says(words) || (is_script && name_parts(&command.program).any(|part| listed(words, part)));
    let is_bare_install = command.is("yarn bundle") && verbs.is_empty() && !command.has("--version -v");
    Some(match command.program.as_str() {
        "source" | "."
            if verbs.iter().any(|file| name_parts(path::name(file)).any(|part| part == "env"))
                && !verbs.iter().any(|file| file.starts_with('~')) =>
        {
            Role::Exports
        }
        "source" | "." | "eval" | "activate" | "activate.ps1" => Role::Activates,
        "export" if command.args.iter().any(|arg| arg.starts_with("PATH=")) => Role::Activates,
        "export" | "unset" | "ulimit" => Role::Exports,
        "set" if command.args.iter().any(|arg| listed("-a +a allexport", arg)) => Role::Exports,
        "cp" | "copy-item"
            if verbs.first().is_some_and(|from| name_parts(from).any(|part| listed(TEMPLATE_WORDS, part))) =>
        {
            Role::CopiesTemplate
        }
        "chmod" | "mkdir" | "cp" | "ln" | "rm" | "touch" | "dos2unix" => Role::TendsFile,
        _ if command.only_looks() || command.has("--help --version --dry-run --list") => return None,
        _ if command.is(VERSION_MANAGERS) && says("use activate shell load") && !command.has("-g") => Role::Activates,
        _ if command.is("venv virtualenv ensurepip") || (command.is("uv") && says("venv")) => Role::Founds,
        _ if command.is("apt apt-get apk") && says("update") => Role::Founds,
        _ if is_bare_install || (command.installs() && packages(command).is_empty()) => Role::InstallsProject,
        _ if command.installs() => Role::InstallsPackages,
        _ if command.is(SERVERS) || is_named("up start restart serve runserver") => Role::Serves,
        _ if command.link == Link::Background || (command.is(CONTAINER_TOOLS) && command.has("-d")) => Role::Serves,
        _ if command.is("npm pnpm yarn bun") && says("dev") => Role::Serves,
        _ if command.is("gh glab curl") || (command.is("git") && says("add")) => return None,
        _ if command.check().is_some_and(|check| check != Check::Build) => return None,
        _ if command.is(PREPARING_PROGRAMS) || is_named(PREPARING_WORDS) => Role::Prepares,
        _ if command.check() == Some(Check::Build) || (command.is("make") && verbs.is_empty()) => Role::Prepares,
        _ => return None,
    })
}

fn name_parts(name: &str) -> impl Iterator<Item = &str> {
    path::name(name).split([':', '-', '_', '.'])
}

fn enters_a_container(command: &Command) -> bool {
    command.words.first().is_some_and(|first| listed(CONTAINER_TOOLS, first))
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
    !is_fed && !VARIABLE.captures_iter(&command.text).any(|found| is_local(&found[1]))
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
