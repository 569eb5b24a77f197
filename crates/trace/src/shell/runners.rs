//! The programs that test, lint, check types, build or format. The first row that fits a command counts.

use super::Check::{self, Build, Lint, Tests, Types};
use super::Command;
use crate::listed;

/// The flags with a value that may stand before a verb.
const VALUED: &str = "-C -Z --manifest-path --config --color -f -pl -P -s -x --exclude-task";

pub(super) struct Runner {
    /// The name under which the tables of output know its lines.
    pub(super) voice: &'static str,
    programs: &'static str,
    /// One of these must be its first operand.
    verbs: &'static str,
    /// One of these must be among its arguments.
    flags: &'static str,
    /// `None` for a formatter that rewrites.
    pub(super) check: Option<Check>,
    #[cfg_attr(not(test), expect(dead_code, reason = "a test checks it"))]
    example: &'static str,
}

const fn row(
    voice: &'static str,
    programs: &'static str,
    verbs: &'static str,
    flags: &'static str,
    check: Option<Check>,
    example: &'static str,
) -> Runner {
    Runner { voice, programs, verbs, flags, check, example }
}

const FORMATTERS: &str = "rustfmt prettier black isort yapf autopep8 clang-format stylua taplo dprint oxfmt csharpier";
const LINTERS: &str = "oxlint stylelint markdownlint markdownlint-cli2 shellcheck actionlint hadolint yamllint \
    rubocop standardrb phpcs clang-tidy cppcheck ktlint detekt swiftlint";
const CHECK_ONLY: &str = "--check --check-only --diff --dry-run --verify-no-changes --check-formatted --list-different \
    --test --set-exit-if-changed";

#[rustfmt::skip]
const RUNNERS: &[Runner] = &[
    row("cargo", "cargo cross", "test t nextest llvm-cov tarpaulin insta miri", "", Some(Tests), "cargo +nightly test -p a"),
    row("cargo", "cargo", "clippy", "", Some(Lint), "cargo clippy -- -D warnings"),
    row("cargo", "cargo cross", "check c", "", Some(Types), "cargo check"),
    row("cargo", "cargo cross", "build b", "", Some(Build), "cargo build"),
    row("rustfmt", "cargo", "fmt", "--check", Some(Lint), "cargo fmt -- --check"),
    row("rustfmt", "cargo", "fmt fix", "", None, "cargo fmt --all"),
    row("go", "go", "test", "", Some(Tests), "go test ./..."),
    row("go", "gotestsum ginkgo", "", "", Some(Tests), "gotestsum"),
    row("go", "go", "vet", "", Some(Lint), "go vet ./..."),
    row("go", "go", "build", "", Some(Build), "go build ./..."),
    row("go", "go golangci-lint", "fmt", "", None, "go fmt ./..."),
    row("go", "golangci-lint", "run", "", Some(Lint), "golangci-lint run"),
    row("go", "staticcheck revive", "", "", Some(Lint), "staticcheck ./..."),
    row("gofmt", "gofmt gofumpt goimports shfmt", "", "-w", None, "gofmt -l -w ."),
    row("gofmt", "gofmt gofumpt goimports shfmt", "", "-l -d", Some(Lint), "gofmt -l ."),
    row("js", "jest vitest mocha ava jasmine tap uvu karma", "", "", Some(Tests), "npx vitest run"),
    row("js", "bun deno playwright ng react-scripts", "test", "", Some(Tests), "bun test src"),
    row("js", "cypress", "run", "", Some(Tests), "cypress run"),
    row("js", "node tsx", "", "--test", Some(Tests), "node --test"),
    row("tsc", "tsc tsgo vue-tsc", "", "--noEmit --noemit", Some(Types), "tsc --noEmit"),
    row("tsc", "tsc tsgo vue-tsc", "", "", Some(Build), "tsc -b"),
    row("tsc", "deno astro", "check", "", Some(Types), "deno check main.ts"),
    row("tsc", "svelte-check", "", "", Some(Types), "svelte-check"),
    row("eslint", "eslint", "", "", Some(Lint), "eslint src"),
    row("eslint", "biome deno next ng", "lint check ci", "", Some(Lint), "biome check ."),
    row("bundler", "vite next astro nuxt ng bun react-scripts", "build", "", Some(Build), "vite build"),
    row("bundler", "webpack rollup esbuild tsup", "", "", Some(Build), "webpack"),
    row("python", "pytest py.test unittest nose2 nosetests tox nox", "", "", Some(Tests), "python -m pytest -q"),
    row("python", "manage.py django django-admin hatch", "test", "", Some(Tests), "python manage.py test"),
    row("mypy", "mypy pyright basedpyright ty pyrefly", "", "", Some(Types), "mypy src"),
    row("ruff", "ruff", "check", "", Some(Lint), "uv run ruff check ."),
    row("ruff", "flake8 pylint pyflakes pycodestyle", "", "", Some(Lint), "flake8"),
    row("jvm", "javac kotlinc scalac", "", "", Some(Build), "javac Main.java"),
    row("dotnet", "dotnet", "test", "", Some(Tests), "dotnet test"),
    row("dotnet", "dotnet", "build publish", "", Some(Build), "dotnet build"),
    row("ruby", "rspec cucumber", "", "", Some(Tests), "bundle exec rspec"),
    row("php", "phpunit pest paratest behat", "", "", Some(Tests), "vendor/bin/phpunit"),
    row("php", "artisan", "test", "", Some(Tests), "php artisan test"),
    row("phpstan", "phpstan psalm", "", "", Some(Types), "phpstan analyse"),
    row("cc", "gcc g++ cc c++ clang clang++ rustc msbuild", "", "", Some(Build), "gcc -o a a.c"),
    row("cc", "cmake", "", "--build", Some(Build), "cmake --build out"),
    row("other", "ctest bats prove invoke-pester busted", "", "", Some(Tests), "ctest"),
    row("other", "swift dart flutter mix", "test", "", Some(Tests), "mix test"),
    row("other", "swift dart flutter mix", "build compile", "", Some(Build), "swift build"),
    row("linter", "dart flutter mix", "analyze credo", "", Some(Lint), "dart analyze"),
    row("linter", LINTERS, "", "", Some(Lint), "shellcheck run.sh"),
    row("linter", "pre-commit prek hk", "run check", "", Some(Lint), "pre-commit run -a"),
    row("formatter", "ruff biome deno dotnet mix dart terraform zig", "format fmt", CHECK_ONLY, Some(Lint), "ruff format --check"),
    row("formatter", "ruff biome deno dotnet mix dart terraform zig hk", "format fmt fix", "", None, "ruff format ."),
    row("formatter", FORMATTERS, "", CHECK_ONLY, Some(Lint), "prettier --check ."),
    row("formatter", FORMATTERS, "", "", None, "prettier --write ."),
];

/// The row of a command, if it has one.
pub(super) fn runner(command: &Command) -> Option<&'static Runner> {
    let verb = || command.operands(VALUED).into_iter().find(|operand| !operand.starts_with('+')).unwrap_or_default();
    RUNNERS.iter().find(|row| {
        command.is(row.programs)
            && (row.verbs.is_empty() || listed(row.verbs, verb()))
            && (row.flags.is_empty() || command.args.iter().any(|arg| listed(row.flags, arg)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shell::{Dialect, Script};

    #[test]
    fn each_row_fits_its_example() {
        for row in RUNNERS {
            let command = &Script::parse(row.example, Dialect::Bash, "/app").commands[0];
            let read = (command.voice(), command.check(), command.formats());
            assert_eq!(read, (Some(row.voice), row.check, row.check.is_none()), "{}", row.example);
        }
    }
}
