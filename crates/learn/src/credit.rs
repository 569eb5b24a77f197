//! Which of the steps between a failure and a success can have been the cause.

use shell::{Command, Kind};
use trace::{Class, path};

use crate::errors::{mentions, missing};
use crate::likeness::FailedCommand;
use crate::role::Role;
use crate::step::Step;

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

impl Credit {
    fn plausible_if(condition: bool) -> Self {
        if condition { Self::Plausible } else { Self::None }
    }
}

impl FailedCommand<'_> {
    pub(crate) fn credit(self, step: &Step) -> Credit {
        let Some(role) = step.role() else { return Credit::None };
        let command = &step.command;
        let line = &self.failure.line;
        let missing = missing(self.failure);
        let is_denied = self.failure.class == Class::Permission;
        match (role, self.class()) {
            (_, Class::Quoting | Class::Code) => Credit::None,
            (_, Class::Transient) => Credit::plausible_if(changes_the_route(command)),
            (Role::Activates, _) => Credit::Plausible,
            (Role::Exports, _) if self.names_a_variable(command) => Credit::Named,
            (Role::Exports, _) => {
                Credit::plausible_if(missing.is_none() || command.text.contains("PATH") || !command.is("export"))
            }
            (Role::Serves, Class::Unreachable) => Credit::Named,
            (Role::Serves, class) => Credit::plausible_if(class == Class::Other),
            (Role::CopiesTemplate, _) if self.names_a_file(command) => Credit::Named,
            (Role::CopiesTemplate, _) => Credit::plausible_if(missing.is_none()),
            (_, Class::Unreachable | Class::Usage | Class::UnknownTask) => Credit::None,
            (Role::ChangesFile, _) if self.names_a_file(command) => Credit::Named,
            (Role::ChangesFile, _) => Credit::plausible_if(command.is("chmod") && is_denied),
            _ if is_denied => Credit::None,
            (Role::InstallsPackages, _) if self.names_a_package(command) => Credit::Named,
            (Role::PreparesInstall | Role::InstallsProject | Role::InstallsPackages, _) => Credit::Plausible,
            (Role::Prepares, _) if command.is_git("fetch pull") => Credit::plausible_if(ABOUT_HISTORY.is_match(line)),
            (Role::Prepares, _) if command.is_git("config") => Credit::plausible_if(self.goal.is("git")),
            // They compile by themselves whatever they run.
            (Role::Prepares, class) if command.is("go cargo") && command.check().is_some() => {
                Credit::plausible_if(class == Class::Missing && !self.goal.is("go cargo"))
            }
            (Role::Prepares, _) if line.contains(&command.text) => Credit::Named,
            (Role::Prepares, _) if command.args.iter().any(|arg| missing == Some(arg)) => Credit::Named,
            (Role::Prepares, class) => Credit::plausible_if(class != Class::Exception || command.check().is_none()),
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
        let installs = steps.iter().any(|step| step.command.is_a(Kind::Install) && self.credit(step) != Credit::None);
        let is_cause = |step: &&Step| match (self.credit(step), step.role()) {
            (Credit::None, _) => false,
            (Credit::Named, _) | (_, Some(Role::Activates | Role::InstallsProject)) => true,
            (_, Some(Role::PreparesInstall)) => installs,
            (_, Some(Role::Prepares)) if installs && matches!(self.failure.class, Class::MissingCommand(_)) => false,
            _ => best != Credit::Named,
        };
        steps.iter().filter(is_cause).cloned().collect()
    }

    fn names_a_variable(self, command: &Command) -> bool {
        let mut names = command.args.iter().filter_map(|arg| arg.split('=').next());
        names.any(|name| name.len() > 2 && mentions(&self.failure.line, name))
    }

    fn names_a_package(self, command: &Command) -> bool {
        command.packages().into_iter().any(|package| self.names(package))
    }

    fn names_a_file(self, command: &Command) -> bool {
        command.operands().last().is_some_and(|file| mentions(&self.failure.line, path::name(file)))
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
