//! Rust.

use super::entry::Example::Is;
use super::entry::{
    DOWNLOADS, Ecosystem, FORMATTER, INSTALLS, LOCKS, ONE_TASK, Program, SHOWS, Selector, Tasks, UNKNOWN, Use, Wrapper,
    Writes, compiled, on, with,
};
use crate::Check;
use crate::Kind::{Build, Format, Install, Launcher, Lint, Lists, SkipsTests, Tests, Types};

const CARGO_USES: &[Use] = &[
    on("test t nextest llvm-cov tarpaulin insta miri", &[Tests]),
    on("clippy", &[Lint]),
    on("check c", &[Types]),
    on("build b", &[Build]),
    on("fmt", &[Lint]).with("--check").output("rustfmt"),
    on("fmt fix", &[Format]).output("rustfmt"),
    on("list", &[Lists]).depth(2),
    with("--no-run", &[SkipsTests]),
    INSTALLS,
    DOWNLOADS,
    SHOWS,
    LOCKS,
];

pub(super) const RUST: Ecosystem = compiled("rust", RUST_PROGRAMS);
const RUST_PROGRAMS: &[Program] = &[
    Program {
        names: "cargo cross",
        wraps: &[Wrapper::AfterDashes("watch")],
        uses: CARGO_USES,
        valued: "-C -Z --manifest-path --config --color",
        tasks: Some(Tasks { verbs: "make xtask", needs_verb: true, ..ONE_TASK }),
        selectors: &[("-p --package --test --bin", Selector::Package), ("", Selector::Filter)],
        output: "cargo",
        called: &[("nextest", Check::Tests), ("clippy", Check::Lint)],
        example: Is("cargo +nightly test -p a", Tests),
        ..UNKNOWN
    },
    Program {
        names: "rustc",
        kinds: &[Build],
        uses: &[with("-V", &[Lists])],
        writes: &[Writes::Output("-o")],
        output: "cc",
        example: Is("rustc a.rs", Build),
        ..UNKNOWN
    },
    Program {
        names: "rustfmt",
        uses: FORMATTER,
        called: &[("rustfmt", Check::Lint)],
        example: Is("rustfmt --check a.rs", Lint),
        ..UNKNOWN
    },
    Program {
        names: "rustup",
        kinds: &[Launcher],
        uses: &[INSTALLS],
        example: Is("rustup component add clippy", Install),
        ..UNKNOWN
    },
];
