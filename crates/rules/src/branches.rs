//! Which branches a call acts on, and whether a rule names one of them.

use globset::{Glob, GlobMatcher};
use shell::{Command, Destination, Place, Switch};

use crate::{RuleError, Scene};

/// A rule's `branch` patterns.
#[derive(Debug, Default)]
pub(crate) struct BranchNames {
    named: Vec<GlobMatcher>,
    excepted: Vec<GlobMatcher>,
}

impl BranchNames {
    pub(crate) fn new(patterns: &[String]) -> Result<Self, RuleError> {
        let mut names = Self::default();
        for pattern in patterns {
            let refuse = |problem: &str| RuleError::bad_value("branch", pattern, problem);
            let list = if pattern.starts_with('!') { &mut names.excepted } else { &mut names.named };
            let name = pattern.trim_start_matches('!').trim_start_matches("refs/heads/");
            let is_a_list = name.contains('|') || (name.contains(',') && !name.contains('{'));
            if name.is_empty() || name.contains([' ', '~', '^', ':', '\\']) || is_a_list {
                return Err(refuse("it is not one name or pattern, such as `release/*`"));
            }
            if name.starts_with("origin/") {
                return Err(refuse("name the branch without its remote"));
            }
            list.push(Glob::new(name).map_err(|error| refuse(&error.kind().to_string()))?.compile_matcher());
        }
        Ok(names)
    }

    /// Exceptions alone leave every other branch.
    pub(crate) fn include(&self, branch: &str) -> bool {
        let is_among = |globs: &[GlobMatcher]| globs.iter().any(|glob| glob.is_match(branch));
        (self.named.is_empty() || is_among(&self.named)) && !is_among(&self.excepted)
    }
}

impl Scene<'_> {
    /// The branches that `command` acts on after the `earlier` ones: where it pushes to, or else the one checked out.
    pub(crate) fn branches_of(&self, command: &Command, earlier: &[Command]) -> Vec<String> {
        let (folder, checkout) = (command.folder(), self.checkout.filter(|_| command.place == Place::Here));
        let current = || checkout.map_or_else(|| Scene::at(self.root), |_| *self).branch_after(earlier, &folder);
        let Some(destinations) = command.destinations() else { return Vec::from_iter(current()) };
        let targets =
            |branch: String| checkout.and_then(|git| git.push_targets(&folder, &branch)).unwrap_or(vec![branch]);
        let branches = |destination| match destination {
            Destination::Branch(branch) => vec![branch.to_owned()],
            Destination::Of(branch) => {
                vec![branch.to_owned()].into_iter().chain(self.upstream_of(branch, &folder)).collect()
            }
            Destination::OfCurrent => current().map(targets).unwrap_or_default(),
            Destination::Current => Vec::from_iter(current()),
            Destination::Every => {
                checkout.map(|git| git.branches(&folder)).into_iter().flatten().chain(current()).collect()
            }
        };
        destinations.into_iter().flat_map(branches).collect()
    }

    /// The one other branch that the settings send `branch` to.
    fn upstream_of(&self, branch: &str, folder: &str) -> Option<String> {
        <[String; 1]>::try_from(self.checkout?.push_targets(folder, branch)?).ok().map(|[upstream]| upstream)
    }

    /// The branch that is checked out in `folder` once `commands` have run.
    pub(crate) fn branch_after(&self, commands: &[Command], folder: &str) -> Option<String> {
        let repository =
            |folder: &str| self.view.and_then(|view| view.repository(&view.locate(&format!("{folder}/."))));
        let is_here =
            |command: &Command| command.place == Place::Here && repository(&command.folder()) == repository(folder);
        let last_switch =
            |commands: &[Command]| commands.iter().rposition(|it| self.switch_of(it).is_some() && is_here(it));
        let Some(at) = last_switch(commands) else { return self.checkout?.branch(folder) };
        match self.switch_of(&commands[at])? {
            Switch::To(branch) | Switch::ToUnlessAFile(branch) => Some(branch.to_owned()),
            Switch::Away => None,
            Switch::Back => match last_switch(&commands[..at]) {
                Some(before) => self.branch_after(&commands[..before], folder),
                None => self.checkout?.previous_branch(folder),
            },
        }
    }

    fn switch_of<'c>(&self, command: &'c Command) -> Option<Switch<'c>> {
        let switch = command.switch()?;
        let Switch::ToUnlessAFile(word) = switch else { return Some(switch) };
        let folder = command.folder();
        let is_a_file =
            self.has(&trace::path::resolve(&folder, word)).unwrap_or(word == "." || trace::path::is_source(word));
        let is_a_branch = || self.checkout.is_some_and(|git| git.branches(&folder).iter().any(|branch| branch == word));
        (!is_a_file || is_a_branch()).then_some(switch)
    }
}
