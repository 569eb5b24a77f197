//! The one catalogue of programs, with a file for each ecosystem. `entry` says what an entry is made of.

mod entry;
mod go;
mod javascript;
mod jvm;
mod languages;
mod native;
mod powershell;
mod project;
mod python;
mod rust;
mod services;
mod system;
mod version_control;
mod wrappers;

use std::collections::HashMap;
use std::sync::LazyLock;

pub(crate) use entry::{Ecosystem, Program, Selector, Style, Tasks, Use, Wrapper, Writes};

use crate::{Check, path};

static ECOSYSTEMS: &[Ecosystem] = &[
    system::SYSTEM,
    system::PACKAGES,
    powershell::POWERSHELL,
    wrappers::WRAPPERS,
    version_control::VERSION_CONTROL,
    project::PROJECT,
    project::SHELL,
    services::SERVICES,
    rust::RUST,
    go::GO,
    javascript::JAVASCRIPT,
    python::PYTHON,
    jvm::JVM,
    native::C,
    native::SWIFT,
    native::ZIG,
    languages::DOTNET,
    languages::RUBY,
    languages::PHP,
    languages::PERL,
    languages::ELIXIR,
    languages::DART,
    languages::HASKELL,
    languages::LUA,
    languages::R,
];

type Entry = (&'static Ecosystem, &'static Program);

static BY_NAME: LazyLock<HashMap<&str, Entry>> =
    LazyLock::new(|| entries().flat_map(|entry| entry.1.names.split(' ').map(move |name| (name, entry))).collect());
static NO_ECOSYSTEM: Ecosystem = entry::any_language(Style::Customary, &[entry::UNKNOWN]);

fn entries() -> impl Iterator<Item = Entry> {
    ECOSYSTEMS.iter().flat_map(|ecosystem| ecosystem.programs.iter().map(move |program| (ecosystem, program)))
}

/// The entry of the program `name`, or else one that says nothing.
pub(crate) fn find(name: &str) -> Entry {
    BY_NAME.get(name).copied().unwrap_or((&NO_ECOSYSTEM, &NO_ECOSYSTEM.programs[0]))
}

/// Whether a program of this name has an entry.
pub fn is_known(name: &str) -> bool {
    BY_NAME.contains_key(name)
}

/// What people call the runners of a kind of check in prose.
pub fn runner_names(kind: Check) -> impl Iterator<Item = &'static str> {
    let called = entries().flat_map(|(_, program)| program.called).filter(move |(_, check)| *check == kind);
    called.flat_map(|(names, _)| names.split(' '))
}

pub(crate) fn is_compiled(language: &str) -> bool {
    ECOSYSTEMS.iter().any(|ecosystem| ecosystem.language == Some(language) && ecosystem.is_compiled)
}

/// The name by which a program is known, however it is spelt.
pub fn program_name(word: &str) -> String {
    let name = path::name(word).to_lowercase();
    // `npx` takes a version after the name.
    let name = name.split_once('@').map(|(name, _)| name).filter(|name| !name.is_empty()).unwrap_or(&name);
    let name = [".exe", ".cmd", ".bat"].iter().fold(name, |name, suffix| name.trim_end_matches(suffix));
    // `python3.12` and `pip3` are the same tools as `python` and `pip`.
    let unversioned = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    match unversioned {
        "python" | "pip" => unversioned.to_owned(),
        "py" => "python".to_owned(),
        _ => name.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::entry::Example::{Changes, Is, Verb};
    use super::*;
    use crate::{Command, Dialect, Script, listed};

    #[test]
    fn each_entry_reads_its_example() {
        let mut misread = Vec::new();
        for (_, program) in entries() {
            let (Is(line, _) | Verb(line, _) | Changes(line, _)) = program.example;
            let fits = |command: &Command| match program.example {
                Is(_, kind) => kind.check().map_or(command.is_a(kind), |check| command.check() == Some(check)),
                Verb(_, verb) => command.verb() == verb,
                Changes(_, file) => command.effects.iter().any(|effect| effect.path() == format!("/app/{file}")),
            };
            assert!(listed(program.names, &program_name(line.split(' ').next().unwrap())), "{line} is another's");
            misread.extend((!Script::parse(line, Dialect::Bash, "/app").commands.iter().any(fits)).then_some(line));
        }
        assert_eq!(misread, [""; 0]);
    }

    #[test]
    fn each_program_has_one_entry() {
        let mut seen = std::collections::HashSet::new();
        let mut names = entries().flat_map(|(_, program)| program.names.split(' '));
        assert_eq!(names.find(|name| !seen.insert(*name)), None);
    }
}
