//! Refusing terms that could never fire, or not as they read.

use shell::{Dialect, Script};
use trace::path;

use crate::branches::BranchNames;
use crate::commands::Words;
use crate::error::{MAX_VALUE_BYTES, MAX_VALUES};
use crate::expressions::Expressions;
use crate::paths::{Patterns, excepted_contents};
use crate::{Action, RuleError, Terms};

impl Terms {
    /// The same terms, tidied, if every part of them can be enforced.
    pub fn checked(self) -> Result<Self, RuleError> {
        let terms = self.checked_as_found()?;
        terms.idle_triggers().into_iter().next().map_or(Ok(terms), Err)
    }

    /// As [`Self::checked`], for a file that is in use. A trigger that does nothing must not cost it the others.
    pub(crate) fn checked_as_found(mut self) -> Result<Self, RuleError> {
        self.tidy()?;
        self.check_pairing()?;
        self.commands.iter().try_for_each(|command| Words::read(command.trim_start_matches('!')).map(drop))?;
        [&self.paths, &self.reads, &self.with].iter().try_for_each(|patterns| Patterns::new(patterns).check())?;
        self.require.iter().try_for_each(|command| check_required(command))?;
        self.with.iter().try_for_each(|pattern| check_companion(pattern))?;
        BranchNames::new(&self.branch)?;
        for (key, sources) in [("adds", &self.adds), ("matches", &self.matches), ("message", &self.message)] {
            sources.iter().try_for_each(|source| Expressions::check(key, source))?;
        }
        let idle = self.idle_triggers();
        match idle.first() {
            Some(cause) if !self.finish && idle.len() == self.named_triggers().count() => Err(cause.clone()),
            _ => Ok(self),
        }
    }

    /// As [`Self::checked`], with absolute paths in the working copy at `root` as patterns from there. Any other is
    /// refused. `/gen` may be either, so the place in which more of it `exists` decides.
    pub fn checked_within(mut self, root: Option<&str>, exists: impl Fn(&str) -> bool) -> Result<Self, RuleError> {
        for pattern in self.paths.iter_mut().chain(&mut self.reads).chain(&mut self.with) {
            let (mark, named) = pattern.trim().strip_prefix('!').map_or(("", pattern.trim()), |rest| ("!", rest));
            let named = named.replace('\\', "/");
            let parts: Vec<_> = named.split('/').filter(|part| !part.is_empty()).collect();
            let depth_in = |top: &str| {
                (1..=parts.len()).take_while(|n| exists(&format!("{top}/{}", parts[..*n].join("/")))).count()
            };
            if let Some(below) = root.filter(|root| root.len() > 1).and_then(|root| path::below(&named, root)) {
                *pattern = format!("{mark}/{}", if below.is_empty() { "**" } else { below });
            } else if named.starts_with('/') && depth_in("") > root.map_or(1, depth_in) {
                let problem = format!("it lies outside the project; for the project's own, write \".{named}\"");
                return Err(RuleError::bad_pattern(pattern, problem));
            }
        }
        // A rule without conditions is read as a `.gitignore` is, where `!tests/` leaves the files in that folder named.
        let is_plain = !self.has_conditions();
        for pattern in self.paths.iter_mut().filter(|pattern| is_plain && pattern.ends_with('/')) {
            *pattern = excepted_contents(pattern).unwrap_or_else(|| pattern.clone());
        }
        self.checked()
    }

    fn tidy(&mut self) -> Result<(), RuleError> {
        let triggers = self.named_triggers().count();
        let values: Vec<_> = self.lists().into_iter().flat_map(|(_, values)| values.iter().map(String::len)).collect();
        if triggers.max(values.len() - triggers) > MAX_VALUES || values.iter().any(|bytes| *bytes > MAX_VALUE_BYTES) {
            return Err(RuleError::TooLarge);
        }
        for (key, values) in self.lists() {
            match key {
                // A space at either end is a part of a regular expression.
                "adds" | "matches" | "message" => {}
                "command" | "branch" => *values = values.iter().flat_map(|value| listed_in(value)).collect(),
                _ => *values = values.iter().map(|value| value.trim().to_owned()).collect(),
            }
        }
        Ok(())
    }

    fn check_pairing(&self) -> Result<(), RuleError> {
        let [command, path, read] = [&self.commands, &self.paths, &self.reads].map(|values| !values.is_empty());
        let (only_commands, only_paths) =
            (command && !(path || read || self.finish), path && !(command || read || self.finish));
        let is_a_commit =
            |command: &String| command.starts_with('!') || Words::read(command).is_ok_and(|words| words.is_a_commit());
        let pairs = [
            ("require", !self.require.is_empty(), "`command` or `finish`", (command || self.finish) && !(path || read)),
            ("branch", !self.branch.is_empty(), "`command` or `path`", (command || path) && !(read || self.finish)),
            ("adds", !self.adds.is_empty(), "`path`", only_paths),
            ("new", self.new, "`path`", only_paths),
            ("with", !self.with.is_empty(), "`path`", only_paths),
            ("matches", !self.matches.is_empty(), "`command`", only_commands),
            (
                "message",
                !self.message.is_empty(),
                "`command: git commit`",
                only_commands && self.commands.iter().all(is_a_commit),
            ),
        ];
        match pairs.into_iter().find(|(_, is_given, _, fits)| *is_given && !fits) {
            Some((condition, _, triggers, _)) => Err(RuleError::Misplaced { condition, triggers }),
            None if !self.has_trigger() => Err(RuleError::NoTrigger),
            None if self.action == Action::Ask && self.speaks_at_turn_end() => Err(RuleError::AsksTooLate),
            None if self.action == Action::Remind && command && !self.require.is_empty() => {
                Err(RuleError::RemindsTooLate)
            }
            None => Ok(()),
        }
    }

    /// Why each trigger that is well formed, and fits no call, does not.
    fn idle_triggers(&self) -> Vec<RuleError> {
        let holds_another = |command: &&String| {
            let after_commas = command.split(',').skip(1).filter_map(|rest| rest.split(' ').next());
            after_commas
                .chain(command.split(" or ").skip(1).filter_map(|rest| rest.split(' ').next()))
                .any(shell::is_known)
        };
        let mut idle: Vec<_> = self.commands.iter().filter(holds_another).cloned().map(RuleError::NotWords).collect();
        if self.commands.iter().all(|command| command.starts_with('!')) {
            let lone = |command: &String| {
                RuleError::bad_value("command", command, "it is an exception, so name what it is one from")
            };
            idle = self.commands.iter().map(lone).collect();
        }
        for patterns in [&self.paths, &self.reads] {
            let has_only_exceptions = patterns.iter().all(|pattern| pattern.starts_with('!'));
            let lone_exception =
                has_only_exceptions.then_some("it is an exception, so name what it is one from, such as `**`");
            let cause = |pattern: &String| Some(RuleError::bad_pattern(pattern, lone_exception.or(why_idle(pattern))?));
            idle.extend(patterns.iter().filter_map(cause));
        }
        idle
    }
}

/// The items of a list that was typed as one text.
fn listed_in(value: &str) -> Vec<String> {
    value.split(", ").flat_map(|part| part.split(['，', '、'])).map(|item| item.trim().to_owned()).collect()
}

fn why_idle(pattern: &str) -> Option<&'static str> {
    let is_elsewhere = pattern.starts_with(['$', '%', '\\']) || pattern.contains(":/") || pattern.contains(":\\");
    let is_a_list = pattern.contains(", ")
        || (!pattern.contains('{') && pattern.contains(",*"))
        || pattern.contains('，')
        || pattern.split(' ').filter(|part| part.contains('*')).count() > 1;
    match pattern {
        _ if is_elsewhere => Some("it lies outside the project"),
        _ if is_a_list => Some("it holds several; give each on its own"),
        _ if pattern.starts_with('^') || pattern.ends_with('$') => {
            Some("it is a regular expression; write it as in a .gitignore")
        }
        _ if pattern.rfind('[') > pattern.rfind(']') => Some("its `[` is never closed"),
        "." | "./" | "/" => Some("for every file, write `**`"),
        _ => None,
    }
}

fn check_companion(pattern: &str) -> Result<(), RuleError> {
    let exception = pattern.starts_with('!').then_some("`with` takes no exception");
    exception.or(why_idle(pattern)).map_or(Ok(()), |problem| Err(RuleError::bad_pattern(pattern, problem)))
}

fn check_required(command: &str) -> Result<(), RuleError> {
    let script = Script::parse(command, Dialect::Bash, "/");
    let counts = |command: &shell::Command| !command.optional && !command.is_a(shell::Kind::ChangesFolder);
    match script.commands.iter().find(|command| counts(command)) {
        Some(_) if command.contains(", ") && !command.contains(['"', '\'']) => {
            Err(RuleError::bad_value("require", command, "it holds several; give each on its own"))
        }
        Some(first) if script.complete && !first.program.contains(path::UNKNOWN) => Ok(()),
        _ => Err(RuleError::bad_value("require", command, "it is no whole command that the agent could run")),
    }
}
