//! Task runners and checkers that serve a project in any language.

use super::entry::Example::Is;
use super::entry::{
    Ecosystem, FORMATS, FORMATTER, ONE_TASK, Program, SEVERAL_TASKS, SHOWS, Selector, Style, Tasks, UNKNOWN, Wrapper,
    any_language, interpreted, on, with,
};
use crate::Check;
use crate::Kind::{Configured, DryRun, Format, Launcher, Lint, Lists, Setup, Tests, VersionManager};

pub(super) const PROJECT: Ecosystem = any_language(Style::Plain, PROJECT_PROGRAMS);
const PROJECT_PROGRAMS: &[Program] = &[
    Program {
        names: "make gmake ninja",
        uses: &[with("-n --dry-run", &[Lists, DryRun])],
        valued: "-C -f -I --directory --file",
        tasks: Some(Tasks { builds_by_default: true, built_in: &[("all", &[Check::Build])], ..SEVERAL_TASKS }),
        family: "make",
        example: Is("make -C api -j 4 clean test", Tests),
        ..UNKNOWN
    },
    Program {
        names: "just task mage invoke",
        uses: &[with("-n --dry-run", &[Lists])],
        valued: "-f -d --justfile --dir",
        tasks: Some(SEVERAL_TASKS),
        family: "make",
        example: Is("just test", Tests),
        ..UNKNOWN
    },
    Program {
        names: "mise",
        kinds: &[Launcher, VersionManager],
        uses: &[SHOWS],
        valued: "-C --cd -E -j",
        wraps: &[Wrapper::AfterDashes("exec x"), Wrapper::AfterVerb("exec")],
        tasks: Some(Tasks { verbs: "run r", ..ONE_TASK }),
        example: Is("mise run test:ci", Tests),
        ..UNKNOWN
    },
    Program {
        names: "moon",
        valued: "--concurrency",
        tasks: Some(Tasks { verbs: "run", ..SEVERAL_TASKS }),
        example: Is("moon run api:test", Tests),
        ..UNKNOWN
    },
    Program {
        names: "bazel bazelisk meson",
        valued: "-C",
        tasks: Some(ONE_TASK),
        example: Is("bazel test //...", Tests),
        ..UNKNOWN
    },
    Program {
        names: "pre-commit prek hk",
        kinds: &[Configured],
        uses: &[on("run check", &[Lint]), FORMATS],
        output: "linter",
        example: Is("pre-commit run -a", Lint),
        ..UNKNOWN
    },
    Program {
        names: "shellcheck actionlint hadolint yamllint markdownlint markdownlint-cli2",
        kinds: &[Lint],
        output: "linter",
        called: &[("shellcheck", Check::Lint)],
        example: Is("shellcheck run.sh", Lint),
        ..UNKNOWN
    },
    Program { names: "taplo dprint", uses: FORMATTER, example: Is("dprint fmt", Format), ..UNKNOWN },
    Program { names: "protoc", kinds: &[Setup], example: Is("protoc a.proto", Setup), ..UNKNOWN },
];

pub(super) const SHELL: Ecosystem = interpreted("shell", SHELL_PROGRAMS);
const SHELL_PROGRAMS: &[Program] = &[
    Program {
        names: "bats",
        kinds: &[Tests],
        uses: &[with("-c --count", &[Lists])],
        selectors: &[("-f --filter-tags", Selector::Filter)],
        output: "bats",
        called: &[("bats", Check::Tests)],
        example: Is("bats test/cli.bats", Tests),
        ..UNKNOWN
    },
    Program {
        names: "shfmt",
        uses: &[with("-w", &[Format]), with("-l -d", &[Lint])],
        output: "gofmt",
        example: Is("shfmt -d .", Lint),
        ..UNKNOWN
    },
];
