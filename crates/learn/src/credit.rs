//! Which of the steps between a failure and a success can have been the cause.

use trace::shell::Command;
use trace::{Class, listed, path};

use crate::likeness::Miss;
use crate::step::{Role, Step, packages};
use crate::trouble::{Trouble, mentions, missing};

trace::patterns! {
    /// The only settings that mend a network which otherwise mends itself.
    ROUTE = r"(?i)proxy|mirror|registry|index[-_]url";
    ABOUT_HISTORY = r"(?i)revision|\bref\b|tag|branch|commit|shallow|object";
}

/// How sure it is that a step bears on an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Credit {
    /// It is no cure for such an error.
    None,
    /// It is the sort of thing that cures one.
    Plausible,
    /// It supplies the very thing that the error names.
    Named,
}

impl Miss<'_> {
    pub(crate) fn credit(self, step: &Step) -> Credit {
        let (Some(role), command) = (step.role(), &step.command) else { return Credit::None };
        let line = &self.failure.line;
        let is_lack = self.trouble == Trouble::Lack;
        let is_missing = missing(self.failure).is_some();
        let (is_named, is_plausible) = match (role, self.trouble) {
            (_, Trouble::Quoting | Trouble::Work) => (false, false),
            (_, Trouble::Passing) => (false, changes_the_route(command)),
            (Role::Activates, _) => (false, true),
            (Role::Exports, _) => {
                let mut names = command.args.iter().filter_map(|arg| arg.split('=').next());
                (
                    names.any(|name| name.len() > 2 && mentions(line, name)),
                    !is_missing || command.text.contains("PATH") || !command.is("export"),
                )
            }
            (Role::Serves, trouble) => (trouble == Trouble::Service, trouble == Trouble::Other),
            (Role::CopiesTemplate, _) => (self.names_a_file(command), !is_missing),
            (_, Trouble::Service | Trouble::Usage | Trouble::Name) => (false, false),
            (Role::TendsFile, _) => {
                (self.names_a_file(command), command.is("chmod") && self.failure.class == Class::Permission)
            }
            _ if self.failure.class == Class::Permission => (false, false),
            (Role::Founds | Role::InstallsProject, _) => (false, true),
            (Role::InstallsPackages, _) => (packages(command).into_iter().any(|package| self.names(package)), true),
            (Role::Prepares, _) if command.is("git") && listed("fetch pull", command.subcommand()) => {
                (false, ABOUT_HISTORY.is_match(line))
            }
            (Role::Prepares, _) if command.is("git") && command.subcommand() == "config" => {
                (false, self.goal.is("git"))
            }
            // They compile by themselves whatever they run.
            (Role::Prepares, _) if command.is("go cargo") && command.check().is_some() => {
                (false, is_lack && !self.goal.is("go cargo"))
            }
            (Role::Prepares, trouble) => {
                let is_asked_for = line.contains(&command.text)
                    || (is_missing && command.args.iter().any(|arg| missing(self.failure) == Some(arg)));
                (is_asked_for, trouble != Trouble::Raised || command.check().is_none())
            }
        };
        match (is_named, is_plausible) {
            (true, _) => Credit::Named,
            (_, true) => Credit::Plausible,
            _ => Credit::None,
        }
    }

    /// Those of `steps` that the cure needed. With `is_muddled`, something else has changed too.
    pub(crate) fn causes(self, steps: &[Step], is_muddled: bool) -> Vec<Step> {
        let best = steps.iter().map(|step| self.credit(step)).max().unwrap_or(Credit::None);
        // An edit may have dropped an import, but it cannot make a missing program run.
        let needs_no_edit =
            matches!(self.failure.class, Class::MissingCommand(_)) || self.failure.line.contains("install");
        if is_muddled && best != Credit::Named && !needs_no_edit {
            return Vec::new();
        }
        let installs = steps.iter().any(|step| step.command.installs() && self.credit(step) != Credit::None);
        let is_cause = |step: &&Step| match (self.credit(step), step.role()) {
            (Credit::None, _) => false,
            (Credit::Named, _) | (_, Some(Role::Activates | Role::InstallsProject)) => true,
            (_, Some(Role::Founds)) => installs,
            (_, Some(Role::Prepares)) if installs && matches!(self.failure.class, Class::MissingCommand(_)) => false,
            _ => best != Credit::Named,
        };
        steps.iter().filter(is_cause).cloned().collect()
    }

    fn names_a_file(self, command: &Command) -> bool {
        command.operands("").last().is_some_and(|file| mentions(&self.failure.line, path::name(file)))
    }

    /// Whether a package is named after what the error names.
    fn names(self, package: &str) -> bool {
        let plain = |word: &str| word.to_lowercase().replace('_', "-");
        let name = package.split(['=', '<', '>', '[', '~']).next().unwrap_or(package);
        match missing(self.failure).and_then(|name| name.split(['.', '/']).next()) {
            Some(lacking) => !lacking.is_empty() && plain(name).contains(&plain(lacking)),
            None => mentions(&plain(&self.failure.line), &plain(name)),
        }
    }
}

pub(crate) fn changes_the_route(command: &Command) -> bool {
    ROUTE.is_match(&command.text)
}
