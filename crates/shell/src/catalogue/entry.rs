//! What an entry of the catalogue is made of. Every list of words in it is separated by spaces.

use crate::{Check, Kind};

/// All that is known of one program, or of several that are used alike.
pub(crate) struct Program {
    /// In lower case, and without `.exe`.
    pub(crate) names: &'static str,
    /// What it is, however it is used.
    pub(crate) kinds: &'static [Kind],
    /// What it is with certain verbs or flags. Of those that make it a check or a formatter, the first that fits counts.
    pub(crate) uses: &'static [Use],
    /// Its flags that take a value.
    pub(crate) valued: &'static str,
    /// Verbs, and the flags that take a value after them instead.
    pub(crate) valued_after: &'static [(&'static str, &'static str)],
    /// Its verb is its first operand, so whatever follows another verb is only a name.
    pub(crate) verb_first: bool,
    /// Spellings that it takes for one word, each with the verb that they belong to, if any.
    pub(crate) synonyms: &'static [(&'static str, &'static str)],
    /// The ways in which it runs another command. The first that fits counts.
    pub(crate) wraps: &'static [Wrapper],
    /// The ways in which it writes the files that it names. The first that names any counts.
    pub(crate) writes: &'static [Writes],
    /// The flags that hand it code to run.
    pub(crate) code: &'static str,
    pub(crate) tasks: Option<Tasks>,
    /// Its own flags that select what a check looks at. An empty flag stands for its operands.
    pub(crate) selectors: &'static [(&'static str, Selector)],
    /// The name under which the tables of output know the lines of its checks.
    pub(crate) output: &'static str,
    /// What people call its checks in prose. A name that is also an everyday word has no place here.
    pub(crate) called: &'static [(&'static str, Check)],
    /// Programs that share a family can stand in for one another.
    pub(crate) family: &'static str,
    #[cfg_attr(not(test), expect(dead_code, reason = "a test checks it"))]
    pub(crate) example: Example,
}

/// A program of which nothing is known. An entry states only how it differs from this.
pub(crate) const UNKNOWN: Program = Program {
    names: "",
    kinds: &[],
    uses: &[],
    valued: "",
    valued_after: &[],
    verb_first: false,
    synonyms: &[],
    wraps: &[],
    writes: &[],
    code: "",
    tasks: None,
    selectors: &[],
    output: "other",
    called: &[],
    family: "",
    example: Example::Verb("", ""),
};

/// A command line, and what must be read from it.
#[cfg_attr(not(test), expect(dead_code, reason = "a test checks it"))]
pub(crate) enum Example {
    /// It, or the command that it wraps, is of this kind.
    Is(&'static str, Kind),
    /// This is its verb.
    Verb(&'static str, &'static str),
    /// It changes this file.
    Changes(&'static str, &'static str),
}

/// One way of using a program. It fits a command if each of its conditions that is not empty holds.
pub(crate) struct Use {
    pub(crate) kinds: &'static [Kind],
    /// One of these is among the first `depth` operands.
    pub(crate) verbs: &'static str,
    pub(crate) depth: usize,
    /// One of these is among the arguments.
    pub(crate) with: &'static str,
    /// None of these is.
    pub(crate) unless: &'static str,
    /// One of these is a part of an argument.
    pub(crate) mentions: &'static str,
    /// Replaces the program's `output`.
    pub(crate) output: Option<&'static str>,
}

pub(crate) const fn on(verbs: &'static str, kinds: &'static [Kind]) -> Use {
    Use { kinds, verbs, depth: 1, with: "", unless: "", mentions: "", output: None }
}

pub(crate) const fn with(flags: &'static str, kinds: &'static [Kind]) -> Use {
    on("", kinds).with(flags)
}

impl Use {
    pub(crate) const fn depth(self, depth: usize) -> Self {
        Self { depth, ..self }
    }

    pub(crate) const fn with(self, with: &'static str) -> Self {
        Self { with, ..self }
    }

    pub(crate) const fn unless(self, unless: &'static str) -> Self {
        Self { unless, ..self }
    }

    pub(crate) const fn output(self, output: &'static str) -> Self {
        Self { output: Some(output), ..self }
    }
}

/// The flags with which a formatter only checks.
pub(crate) const CHECK_ONLY: &str = "--check --check-only --diff --dry-run --verify-no-changes --check-formatted \
    --list-different --test --set-exit-if-changed";
/// The two uses of a `format` verb, in this order.
pub(crate) const CHECKS_FORMAT: Use = on("format fmt", &[Kind::Lint]).with(CHECK_ONLY).output("formatter");
pub(crate) const FORMATS: Use = on("format fmt fix", &[Kind::Format]).output("formatter");
/// The uses of a program that is nothing but a formatter.
pub(crate) const FORMATTER: &[Use] = &[Use { verbs: "", ..CHECKS_FORMAT }, Use { verbs: "", ..FORMATS }];
/// The uses that package managers have in common.
pub(crate) const INSTALLS: Use = on("install add i get sync", &[Kind::Install]).depth(2);
pub(crate) const DOWNLOADS: Use =
    on("fetch install i ci add update upgrade download sync get publish", &[Kind::Network]);
pub(crate) const SHOWS: Use =
    on("ls list view info show tree why doc env search metadata outdated", &[Kind::Display, Kind::DescribesPackages]);
pub(crate) const LOCKS: Use = on("tidy vendor get add update upgrade lock", &[Kind::EditsDependencies]).depth(2);

/// How a program runs another command.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wrapper {
    /// It runs the rest of its line.
    Prefix,
    /// As `Prefix`, after one of these verbs.
    AfterVerb(&'static str),
    /// As `Prefix`, after an operand of its own and before that one of these verbs, if there are any.
    AfterOperand(&'static str),
    /// With one of these verbs, it runs what follows `--`.
    AfterDashes(&'static str),
    /// It runs the module that follows `-m`.
    Module,
    /// It runs the rest of its line on the words of its input.
    Xargs,
    /// It runs `find`'s actions on the files that it finds.
    Find,
    /// It runs what follows one of these flags on the files that it finds.
    Exec(&'static str),
    /// It is a shell like Bash.
    Shell,
    /// It hands the value of one of these flags to such a shell.
    Script(&'static str),
    /// It hands the words after this verb, or all of them, to such a shell.
    Eval(&'static str),
    /// With this verb, if there is one, it hands the operand at this place to such a shell, if that is several words.
    Quoted(&'static str, usize),
    /// It hands the words after one of these flags, or all of them, to PowerShell or the like.
    PowerShell(&'static str),
    /// It runs the rest of its line on the host that it names first.
    Ssh,
    /// With this word among its arguments, it runs the value of one of these flags on another host.
    Remote(&'static str, &'static str),
    /// It runs a command in a container.
    Container,
    /// As `Container`, with `--` before the command.
    Pod,
}

/// How a program's arguments name the files that it writes.
#[derive(Clone, Copy)]
pub(crate) enum Writes {
    /// It removes its operands, and whole folders if it is told to.
    Removes,
    /// It removes its operands, whatever they hold.
    RemovesTrees,
    /// It removes as PowerShell and `cmd` do.
    RemovesItems,
    Copies,
    Moves,
    /// It makes its operands, if they are missing.
    Creates,
    /// It replaces its operands.
    Replaces,
    /// It replaces the value of one of these flags.
    Output(&'static str),
    /// With `-i`, it edits the operands after its script.
    InPlace,
    /// The code that it is handed may name files.
    Code,
    /// It has a grammar of its own, which `changes` knows by the program's name.
    Special,
}

/// How a program is asked to run what the project has defined.
pub(crate) struct Tasks {
    /// Words that may stand before the task.
    pub(crate) verbs: &'static str,
    /// Without one of those words, it runs a command of its own.
    pub(crate) needs_verb: bool,
    /// Every operand is a task, and not only the first.
    pub(crate) takes_several: bool,
    /// The flags that name further tasks.
    pub(crate) flags: &'static str,
    /// With no task, it builds.
    pub(crate) builds_by_default: bool,
    /// The tasks whose meaning the program itself fixes.
    pub(crate) built_in: &'static [(&'static str, &'static [Check])],
}

pub(crate) const ONE_TASK: Tasks =
    Tasks { verbs: "", needs_verb: false, takes_several: false, flags: "", builds_by_default: false, built_in: &[] };
pub(crate) const SEVERAL_TASKS: Tasks = Tasks { takes_several: true, ..ONE_TASK };

/// What the value of a check's flag selects.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Selector {
    /// Tests, by name.
    Filter,
    /// Tests to leave out.
    Exclusion,
    Package,
    /// The folder to run in.
    Folder,
    Suite,
    Nothing,
}

/// The programs that serve one language, or one purpose.
pub(crate) struct Ecosystem {
    /// A pass in one language says nothing of a failure in another. Programs that serve any have none.
    pub(crate) language: Option<&'static str>,
    /// Code that passes its tests must also have compiled.
    pub(crate) is_compiled: bool,
    pub(crate) style: Style,
    pub(crate) programs: &'static [Program],
}

/// The conventions of a command line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// A tool of the system: `-rf` is two flags, and only operands follow `--`.
    System,
    /// Only the flags in its entry take a value.
    Plain,
    /// So do those that take one in nearly every tool that has them, such as `--region`.
    Customary,
}

pub(crate) const fn any_language(style: Style, programs: &'static [Program]) -> Ecosystem {
    Ecosystem { language: None, is_compiled: true, style, programs }
}

pub(crate) const fn compiled(language: &'static str, programs: &'static [Program]) -> Ecosystem {
    Ecosystem { language: Some(language), is_compiled: true, style: Style::Plain, programs }
}

pub(crate) const fn interpreted(language: &'static str, programs: &'static [Program]) -> Ecosystem {
    Ecosystem { is_compiled: false, ..compiled(language, programs) }
}
