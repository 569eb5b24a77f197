//! Which of the steps between a failure and a pass made the difference.

use shell::{Check, Command, Effect, Kind, Link, Scope};
use trace::{Class, Failure, path};

use crate::change::Change;
use crate::episode::Episode;
use crate::errors::{is_in_the_words, mentions, missing};
use crate::step::{Step, is_groundwork};

/// How sure it is that a step bears on an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    /// It may do anything.
    Possible,
    /// The catalogue knows it to install, build, set up or serve.
    Likely,
    /// It supplies the very thing that the error names.
    Named,
}

impl Episode {
    /// The steps that outlast the shell and belong to the fix. `None` if there is no telling which do.
    pub(crate) fn causes(&self, change: Change) -> Option<Vec<&Step>> {
        if is_in_the_words(&self.failure) {
            return Some(Vec::new());
        }
        let weighed: Vec<_> = self.steps.iter().filter_map(|step| Some((step, self.weight(&step.command)?))).collect();
        let those = |fits: &dyn Fn(&Command, Weight) -> bool| -> Vec<&Step> {
            weighed.iter().filter(|(step, weight)| fits(&step.command, *weight)).map(|(step, _)| *step).collect()
        };
        let has_changed = change != Change::Nothing;
        Some(match weighed.iter().map(|(_, weight)| *weight).max() {
            None => Vec::new(),
            Some(Weight::Named) => those(&|command, weight| weight == Weight::Named || is_groundwork(command)),
            Some(Weight::Likely) if !has_changed => those(&|_, weight| weight == Weight::Likely),
            Some(Weight::Likely) => {
                let others = those(&|command, weight| weight == Weight::Likely && !is_groundwork(command));
                // Either they or the change may have done it, except that only the change can find a program.
                if !others.is_empty() && !self.failed().never_started() {
                    return None;
                }
                those(&|command, _| is_groundwork(command))
            }
            Some(Weight::Possible) if !has_changed && weighed.len() == 1 => those(&|_, _| true),
            Some(Weight::Possible) => Vec::new(),
        })
    }

    pub(crate) fn has_a_likely_cause(&self) -> bool {
        self.steps.iter().any(|step| self.weight(&step.command) >= Some(Weight::Likely))
    }

    fn weight(&self, command: &Command) -> Option<Weight> {
        let class = self.failed().class();
        let serves = command.is_a(Kind::Server) || command.is_a(Kind::Container) || command.link == Link::Background;
        let builds = command.check() == Some(Check::Build);
        let prepares = builds || [Kind::Install, Kind::PreparesInstall, Kind::Setup].iter().any(|it| command.is_a(*it));
        let moves_files = command.is_a(Kind::Copy) || deletes(command);
        // A compiler builds by itself whatever it runs, and only git is the better for a fetch.
        let is_whole = |scope: Scope| !scope.is_a_task() && !scope.is_narrowed();
        let is_same_program = command.program == self.command.program;
        if (builds && is_same_program && is_whole(Scope::of(command, &command.cwd)))
            || (command.is_git("fetch") && !is_same_program)
        {
            return None;
        }
        match class {
            Class::Unreachable if serves => Some(Weight::Likely),
            Class::Unreachable if prepares || command.is_a(Kind::Chore) => None,
            _ if self.errors().any(|failure| supplies(command, failure)) => Some(Weight::Named),
            Class::Permission if prepares => None,
            _ if prepares || (moves_files && !self.failed().never_started()) => Some(Weight::Likely),
            // Programs do not appear by chance, so it takes more than a step that may do anything.
            _ if self.failed().never_started() => None,
            _ => Some(Weight::Possible),
        }
    }
}

pub(crate) fn deletes(command: &Command) -> bool {
    command.is_git("clean") || command.effects.iter().any(|effect| matches!(effect, Effect::Delete { .. }))
}

/// Whether the error names the step itself, the package that it installs, or the file that it works on.
fn supplies(command: &Command, failure: &Failure) -> bool {
    let plain = |word: &str| word.to_lowercase().replace('_', "-");
    let is_named = |package: &str| match missing(failure).and_then(|name| name.split('.').next()) {
        Some(lacking) => !lacking.is_empty() && plain(package).contains(&plain(lacking)),
        None => mentions(&plain(&failure.line), &plain(package.split(['=', '<', '>', '[']).next().unwrap_or(package))),
    };
    let names_its_file = command.operands().last().is_some_and(|file| mentions(&failure.line, path::name(file)));
    (command.is_a(Kind::Install) && command.packages().into_iter().any(is_named))
        || (command.is_a(Kind::Chore) && names_its_file)
        || (!command.args.is_empty() && failure.line.contains(&command.text))
}
