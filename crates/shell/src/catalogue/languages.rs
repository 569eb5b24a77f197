//! The languages that need only a few entries each.

use super::entry::Example::{Changes, Is};
use super::entry::{
    CHECKS_FORMAT, DOWNLOADS, Ecosystem, FORMATS, FORMATTER, INSTALLS, LOCKS, ONE_TASK, Program, SEVERAL_TASKS, SHOWS,
    Selector, Tasks, UNKNOWN, Use, Wrapper, Writes, compiled, interpreted, on, with,
};
use crate::Check;
use crate::Kind::{Build, DryRun, Format, Install, Interpreter, Launcher, Lint, Tests, Types};

pub(super) const DOTNET: Ecosystem = compiled("dotnet", DOTNET_PROGRAMS);
const DOTNET_PROGRAMS: &[Program] = &[
    Program {
        names: "dotnet",
        uses: &[on("test", &[Tests]), on("build publish", &[Build]), CHECKS_FORMAT, FORMATS],
        valued: "--project",
        output: "dotnet",
        called: &[("xunit nunit", Check::Tests)],
        example: Is("dotnet test", Tests),
        ..UNKNOWN
    },
    Program { names: "msbuild", kinds: &[Build], output: "cc", example: Is("msbuild a.sln", Build), ..UNKNOWN },
    Program { names: "csharpier", uses: FORMATTER, example: Is("csharpier .", Format), ..UNKNOWN },
];

pub(super) const RUBY: Ecosystem = interpreted("ruby", RUBY_PROGRAMS);
const RUBY_PROGRAMS: &[Program] = &[
    Program {
        names: "ruby spring",
        kinds: &[Interpreter, Launcher],
        valued: "-I -r",
        writes: &[Writes::Code],
        code: "-e",
        example: Is("ruby -I test test/tax_test.rb", Tests),
        ..UNKNOWN
    },
    Program { names: "gem", uses: &[INSTALLS, DOWNLOADS, SHOWS], example: Is("gem install rake", Install), ..UNKNOWN },
    Program {
        names: "bundle bundler",
        uses: &[INSTALLS, LOCKS],
        wraps: &[Wrapper::AfterVerb("exec")],
        example: Is("bundle exec rspec", Tests),
        ..UNKNOWN
    },
    Program {
        names: "rake rails",
        uses: &[with("-n -T -D -P --tasks --describe --prereqs", &[DryRun])],
        valued: "-f",
        tasks: Some(SEVERAL_TASKS),
        called: &[("minitest", Check::Tests), ("sorbet", Check::Types)],
        family: "make",
        example: Is("bin/rails test", Tests),
        ..UNKNOWN
    },
    Program {
        names: "rspec cucumber",
        kinds: &[Tests],
        output: "ruby",
        called: &[("rspec", Check::Tests)],
        example: Is("rspec spec", Tests),
        ..UNKNOWN
    },
    Program {
        names: "rubocop standardrb",
        kinds: &[Lint],
        output: "linter",
        called: &[("rubocop", Check::Lint)],
        example: Is("rubocop", Lint),
        ..UNKNOWN
    },
];

pub(super) const PHP: Ecosystem = interpreted("php", PHP_PROGRAMS);
const PHP_PROGRAMS: &[Program] = &[
    Program {
        names: "php",
        kinds: &[Interpreter, Launcher],
        valued: "-d",
        writes: &[Writes::Code],
        code: "-r",
        example: Is("php artisan test", Tests),
        ..UNKNOWN
    },
    Program {
        names: "sail lando symfony ddev",
        kinds: &[Launcher],
        wraps: &[Wrapper::AfterVerb("exec")],
        example: Is("ddev exec phpunit", Tests),
        ..UNKNOWN
    },
    Program {
        names: "composer",
        uses: &[INSTALLS, LOCKS],
        valued: "-d",
        wraps: &[Wrapper::AfterVerb("exec")],
        tasks: Some(Tasks { verbs: "run run-script", ..ONE_TASK }),
        example: Is("composer run-script test", Tests),
        ..UNKNOWN
    },
    Program {
        names: "artisan",
        uses: &[on("test", &[Tests])],
        valued: "--env --database",
        verb_first: true,
        output: "php",
        example: Is("./artisan test", Tests),
        ..UNKNOWN
    },
    Program {
        names: "phpunit pest paratest behat",
        kinds: &[Tests],
        output: "php",
        called: &[("phpunit pest", Check::Tests)],
        example: Is("vendor/bin/phpunit", Tests),
        ..UNKNOWN
    },
    Program {
        names: "phpstan psalm",
        kinds: &[Types],
        output: "phpstan",
        called: &[("phpstan psalm", Check::Types)],
        example: Is("phpstan analyse", Types),
        ..UNKNOWN
    },
    Program {
        names: "phpcs",
        kinds: &[Lint],
        output: "linter",
        called: &[("phpcs", Check::Lint)],
        example: Is("phpcs src", Lint),
        ..UNKNOWN
    },
];

pub(super) const PERL: Ecosystem = interpreted("perl", PERL_PROGRAMS);
const PERL_PROGRAMS: &[Program] = &[
    Program {
        names: "perl",
        kinds: &[Interpreter],
        valued: "-e -I",
        writes: &[Writes::InPlace, Writes::Code],
        code: "-e",
        example: Changes("perl -pi -e s/a/b/ c", "c"),
        ..UNKNOWN
    },
    Program { names: "cpan cpanm", kinds: &[Install], example: Is("cpanm Moo", Install), ..UNKNOWN },
    Program { names: "prove", kinds: &[Tests], example: Is("prove -l t", Tests), ..UNKNOWN },
];

pub(super) const ELIXIR: Ecosystem = compiled("elixir", ELIXIR_PROGRAMS);
const ELIXIR_PROGRAMS: &[Program] = &[Program {
    names: "mix",
    uses: &[
        on("test", &[Tests]),
        on("compile", &[Build]),
        on("credo", &[Lint]).output("linter"),
        CHECKS_FORMAT,
        FORMATS,
    ],
    called: &[("exunit", Check::Tests), ("credo", Check::Lint)],
    example: Is("mix test", Tests),
    ..UNKNOWN
}];

pub(super) const DART: Ecosystem = compiled("dart", DART_PROGRAMS);
const DART_PROGRAMS: &[Program] = &[Program {
    names: "dart flutter",
    uses: &[
        on("test", &[Tests]),
        on("build compile", &[Build]),
        on("analyze", &[Lint]).output("linter"),
        CHECKS_FORMAT,
        FORMATS,
    ],
    example: Is("dart analyze", Lint),
    ..UNKNOWN
}];

pub(super) const HASKELL: Ecosystem = compiled("haskell", HASKELL_PROGRAMS);
const HASKELL_PROGRAMS: &[Program] = &[Program {
    names: "stack cabal",
    uses: &[INSTALLS],
    tasks: Some(ONE_TASK),
    example: Is("stack test", Tests),
    ..UNKNOWN
}];

pub(super) const LUA: Ecosystem = interpreted("lua", LUA_PROGRAMS);
const LUA_PROGRAMS: &[Program] = &[
    Program { names: "busted", kinds: &[Tests], example: Is("busted", Tests), ..UNKNOWN },
    Program { names: "stylua", uses: FORMATTER, example: Is("stylua --check .", Lint), ..UNKNOWN },
    Program { names: "luarocks", uses: &[INSTALLS], example: Is("luarocks install busted", Install), ..UNKNOWN },
];

pub(super) const R: Ecosystem = interpreted("r", R_PROGRAMS);
const R_PROGRAMS: &[Program] = &[Program {
    names: "rscript r",
    kinds: &[Interpreter],
    uses: &[Use {
        mentions: "devtools::test( test_dir( test_file( test_local( test_check( testthat.R",
        ..on("", &[Tests])
    }],
    code: "-e",
    selectors: &[("-e", Selector::Nothing)],
    output: "testthat",
    called: &[("testthat", Check::Tests)],
    example: Is("Rscript -e 'testthat::test_local()'", Tests),
    ..UNKNOWN
}];
