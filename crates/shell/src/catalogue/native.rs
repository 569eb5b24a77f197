//! C, C++, Swift and Zig.

use super::entry::Example::{Changes, Is};
use super::entry::{
    CHECKS_FORMAT, Ecosystem, FORMATS, FORMATTER, Program, SEVERAL_TASKS, Selector, Tasks, UNKNOWN, Writes, compiled,
    on, with,
};
use crate::Check;
use crate::Kind::{Build, Format, Lint, Lists, Setup, Tests};

pub(super) const C: Ecosystem = compiled("c", C_PROGRAMS);
const C_PROGRAMS: &[Program] = &[
    Program {
        names: "gcc g++ cc c++ clang clang++",
        kinds: &[Build],
        writes: &[Writes::Output("-o")],
        output: "cc",
        example: Is("gcc -o a a.c", Build),
        ..UNKNOWN
    },
    Program { names: "ld as", writes: &[Writes::Output("-o")], example: Changes("ld -o a a.o", "a"), ..UNKNOWN },
    Program {
        names: "cmake autoreconf",
        kinds: &[Setup],
        uses: &[with("--build", &[Build])],
        output: "cc",
        example: Is("cmake --build out", Build),
        ..UNKNOWN
    },
    Program {
        names: "ctest",
        kinds: &[Tests],
        uses: &[with("-N", &[Lists])],
        selectors: &[("-E --exclude-regex", Selector::Exclusion)],
        called: &[("ctest gtest", Check::Tests)],
        example: Is("ctest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "clang-tidy cppcheck",
        kinds: &[Lint],
        output: "linter",
        called: &[("clang-tidy", Check::Lint)],
        example: Is("cppcheck src", Lint),
        ..UNKNOWN
    },
    Program { names: "clang-format", uses: FORMATTER, example: Is("clang-format -i a.c", Format), ..UNKNOWN },
];

pub(super) const SWIFT: Ecosystem = compiled("swift", SWIFT_PROGRAMS);
const SWIFT_PROGRAMS: &[Program] = &[
    Program {
        names: "swift",
        uses: &[on("test", &[Tests]), on("build", &[Build])],
        example: Is("swift build", Build),
        ..UNKNOWN
    },
    Program {
        names: "xcodebuild",
        valued: "-scheme -project -workspace -destination",
        tasks: Some(Tasks { builds_by_default: true, ..SEVERAL_TASKS }),
        example: Is("xcodebuild -scheme App test", Tests),
        ..UNKNOWN
    },
    Program {
        names: "swiftlint",
        kinds: &[Lint],
        output: "linter",
        called: &[("swiftlint", Check::Lint)],
        example: Is("swiftlint", Lint),
        ..UNKNOWN
    },
];

pub(super) const ZIG: Ecosystem = compiled("zig", ZIG_PROGRAMS);
const ZIG_PROGRAMS: &[Program] = &[Program {
    names: "zig",
    uses: &[
        on("test", &[Tests]).depth(2),
        on("build build-exe build-lib", &[Build]).unless("run"),
        CHECKS_FORMAT,
        FORMATS,
    ],
    valued: "--summary --prefix -p",
    selectors: &[("--test-filter -Dtest-filter", Selector::Filter)],
    output: "zig",
    example: Is("zig build test --summary all", Tests),
    ..UNKNOWN
}];
