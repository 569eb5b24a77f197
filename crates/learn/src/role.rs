//! What a command can do for a later one.

use shell::{Check, Command, Kind, Link};
use trace::{listed, path};

const PREPARING_WORDS: &str = "init update upgrade migrate migrations generate gen codegen setup bootstrap configure \
    autogen build compile rebuild develop restore download fetch pull tidy vendor install deps prepare seed create \
    trust config use add enable link get reshim";
const TEMPLATE_WORDS: &str = "example sample template dist default defaults tmpl";

/// What a step does for the commands after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It chooses the shell's tools, as `source .venv/bin/activate` does.
    Activates,
    /// It sets the shell's variables.
    Exports,
    /// It makes what an install needs: a virtual environment, or a list of packages.
    PreparesInstall,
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
    ChangesFile,
}

impl Role {
    /// Whether its effect ends with the shell.
    pub(crate) fn is_of_the_shell(self) -> bool {
        matches!(self, Self::Activates | Self::Exports)
    }
}

pub(crate) fn role(command: &Command) -> Option<Role> {
    let verbs: Vec<_> = command.operands().into_iter().take(3).collect();
    let says = |words: &str| verbs.iter().flat_map(|verb| name_parts(verb)).any(|part| listed(words, part));
    let is_script = command.launcher().last().is_some_and(|word| word.contains('/'));
    let is_named =
        |words: &str| says(words) || (is_script && name_parts(&command.program).any(|part| listed(words, part)));
    let is_bare_install = command.is("yarn bundle") && verbs.is_empty() && !command.has("--version -v");
    let names_settings = verbs.iter().any(|file| name_parts(file).any(|part| part == "env"));
    let is_in_the_home = verbs.iter().any(|file| file.starts_with('~'));
    let is_from_a_template =
        verbs.first().is_some_and(|from| name_parts(from).any(|part| listed(TEMPLATE_WORDS, part)));
    Some(match command.program.as_str() {
        "source" | "." if names_settings && !is_in_the_home => Role::Exports,
        "source" | "." | "eval" | "activate" | "activate.ps1" => Role::Activates,
        "export" if command.args.iter().any(|arg| arg.starts_with("PATH=")) => Role::Activates,
        "export" | "unset" | "ulimit" => Role::Exports,
        "set" if command.args.iter().any(|arg| listed("-a +a allexport", arg)) => Role::Exports,
        "cp" | "copy-item" if is_from_a_template => Role::CopiesTemplate,
        "chmod" | "mkdir" | "cp" | "ln" | "rm" | "touch" | "dos2unix" => Role::ChangesFile,
        _ if command.only_reads() || command.has("--help --version --dry-run --list") => return None,
        _ if command.is_a(Kind::VersionManager) && says("use activate shell load") && !command.has("-g") => {
            Role::Activates
        }
        _ if command.is_a(Kind::PreparesInstall) => Role::PreparesInstall,
        _ if is_bare_install || (command.is_a(Kind::Install) && command.packages().is_empty()) => Role::InstallsProject,
        _ if command.is_a(Kind::Install) => Role::InstallsPackages,
        _ if command.is_a(Kind::Server) || is_named("up start restart serve runserver") => Role::Serves,
        _ if command.link == Link::Background || (command.is_a(Kind::Container) && command.has("-d")) => Role::Serves,
        _ if command.runs_tasks() && says("dev") => Role::Serves,
        _ if command.is("gh glab") || command.is_a(Kind::HttpClient) || (command.is("git") && says("add")) => {
            return None;
        }
        _ if command.check().is_some_and(|check| check != Check::Build) => return None,
        _ if command.is_a(Kind::Setup) || is_named(PREPARING_WORDS) => Role::Prepares,
        _ if command.check() == Some(Check::Build) => Role::Prepares,
        _ => return None,
    })
}

fn name_parts(name: &str) -> impl Iterator<Item = &str> {
    path::name(name).split([':', '-', '_', '.'])
}
