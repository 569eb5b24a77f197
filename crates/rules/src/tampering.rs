//! Whether a call would change a rule itself, which only a person may allow.

use shell::{Command, Kind};
use trace::{Call, listed, path};

use crate::Rule;
use crate::accesses::{Access, AccessKind};

/// Our program, and the package by which `npx` runs it.
const OURS: &str = "steersman dsh-steersman";
const READING_VERBS: &str = "list show history export share unshare import";

/// The words by which a call may name a rule that it changes.
pub(crate) struct RuleEdits<'a> {
    writes: &'a [Access<'a>],
    /// Names given to those of our own commands that change a lesson.
    names: Vec<String>,
    /// The arguments and the input of interpreters.
    programs: Vec<&'a str>,
    /// It takes our hooks out of a host or lets a refused call run, and so gets past every rule.
    lifts_all: bool,
}

impl<'a> RuleEdits<'a> {
    pub(crate) fn of(call: &'a Call, writes: &'a [Access<'a>]) -> Self {
        let changing = call.commands().iter().filter(|command| changes_a_lesson(command));
        let names = changing.flat_map(|command| &command.args).map(|arg| lesson_name(arg)).collect();
        // What an interpreter does to a file cannot be read from its arguments.
        let interpreters = call.commands().iter().filter(|command| command.is_a(Kind::Interpreter));
        let texts = interpreters.flat_map(|command| command.args.iter().chain(&command.input));
        let programs = texts.map(String::as_str).filter(|text| text.contains(".md")).collect();
        Self { writes, names, programs, lifts_all: call.commands().iter().any(lifts_all) }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.writes.is_empty() && self.names.is_empty() && self.programs.is_empty() && !self.lifts_all
    }

    /// Whether it is worth asking about a rule whose file has this name.
    pub(crate) fn may_include(&self, name: &str) -> bool {
        let has_that_name = |file: &str| {
            file.get(file.len().saturating_sub(name.len())..).is_some_and(|end| end.eq_ignore_ascii_case(name))
        };
        let may_hit = |access: &Access| access.kind == AccessKind::Removes || has_that_name(&access.path);
        self.lifts_all || !self.names.is_empty() || !self.programs.is_empty() || self.writes.iter().any(may_hit)
    }

    pub(crate) fn include(&self, rule: &Rule) -> bool {
        let hits = |access: &Access| match access.kind {
            AccessKind::Removes => path::below(&rule.file, &access.path).is_some(),
            _ => path::same(&access.path, &rule.file),
        };
        self.lifts_all
            || self.writes.iter().any(hits)
            || self.names.iter().any(|name| name.eq_ignore_ascii_case(&rule.name))
            || self.programs.iter().any(|text| text.contains("lessons") && text.contains(path::name(&rule.file)))
    }
}

fn changes_a_lesson(command: &Command) -> bool {
    command.is(OURS)
        && match command.operands()[..] {
            ["lesson", verb, ..] => !listed(READING_VERBS, verb),
            ["remember" | "purge" | "forget", ..] | ["rule", "add" | "remove", ..] => true,
            _ => false,
        }
}

fn lifts_all(command: &Command) -> bool {
    let lifts = match command.operands()[..] {
        ["disconnect" | "allow", ..] => command.is(OURS),
        ["plugin" | "plugins", "uninstall" | "remove" | "disable", name, ..] => name.starts_with("steersman"),
        _ => false,
    };
    lifts && !command.has("--dry-run --help -h")
}

/// The name in `--supersedes=NAME`, `TYPE/NAME` or the path of a lesson's file.
fn lesson_name(arg: &str) -> String {
    let last = arg.rsplit(['/', '=']).next().unwrap_or(arg).trim().to_lowercase();
    last.trim_start_matches("mem_").trim_end_matches(".md").to_owned()
}
