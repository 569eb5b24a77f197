//! Go.

use super::entry::Example::Is;
use super::entry::{DOWNLOADS, Ecosystem, INSTALLS, LOCKS, Program, SHOWS, UNKNOWN, Use, Writes, compiled, on, with};
use crate::Check;
use crate::Kind::{Build, Format, Launcher, Lint, SkipsTests, Tests};

const GO_USES: &[Use] = &[
    on("test", &[Tests]),
    on("vet", &[Lint]),
    on("build", &[Build]),
    on("fmt", &[Format]),
    with("-c", &[SkipsTests]),
    INSTALLS,
    DOWNLOADS,
    SHOWS,
    LOCKS,
];

pub(super) const GO: Ecosystem = compiled("go", GO_PROGRAMS);
const GO_PROGRAMS: &[Program] = &[
    Program {
        names: "go",
        kinds: &[Launcher],
        uses: GO_USES,
        valued: "-C",
        writes: &[Writes::Output("-o")],
        output: "go",
        called: &[("vet", Check::Lint)],
        example: Is("go test ./...", Tests),
        ..UNKNOWN
    },
    Program { names: "gotestsum ginkgo", kinds: &[Tests], output: "go", example: Is("gotestsum", Tests), ..UNKNOWN },
    Program {
        names: "golangci-lint",
        uses: &[on("run", &[Lint]), on("fmt", &[Format])],
        output: "go",
        called: &[("golangci-lint", Check::Lint)],
        example: Is("golangci-lint run", Lint),
        ..UNKNOWN
    },
    Program {
        names: "staticcheck revive",
        kinds: &[Lint],
        output: "go",
        called: &[("staticcheck", Check::Lint)],
        example: Is("staticcheck ./...", Lint),
        ..UNKNOWN
    },
    Program {
        names: "gofmt gofumpt goimports",
        uses: &[with("-w", &[Format]), with("-l -d", &[Lint])],
        output: "gofmt",
        called: &[("gofmt", Check::Lint)],
        example: Is("gofmt -l .", Lint),
        ..UNKNOWN
    },
];
