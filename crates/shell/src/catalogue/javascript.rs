//! JavaScript and TypeScript.

use super::entry::Example::{Changes, Is};
use super::entry::{
    CHECKS_FORMAT, DOWNLOADS, Ecosystem, FORMATS, FORMATTER, INSTALLS, LOCKS, ONE_TASK, Program, SEVERAL_TASKS, SHOWS,
    Selector, Tasks, UNKNOWN, Use, Wrapper, Writes, interpreted, on, with,
};
use crate::Check;
use crate::Kind::{Browser, Build, DryRun, Install, Interpreter, Launcher, Lint, Lists, Setup, Tests, Types};

const PACKAGES: (&str, Selector) = ("--filter -F --workspace --projects workspace", Selector::Package);
const GLOBAL: (&str, &str) = ("", "--global -g");
const EXEC: &[Wrapper] = &[Wrapper::AfterVerb("exec dlx x")];
const TESTS: Use = on("test", &[Tests]).output("js");
const LINTS: Use = on("lint check ci", &[Lint]).output("eslint");
const BUNDLES: Use = on("build", &[Build]).output("bundler");
const TYPE_CHECKS: Use = on("check", &[Types]).output("tsc");

pub(super) const JAVASCRIPT: Ecosystem = interpreted("js", JAVASCRIPT_PROGRAMS);
const JAVASCRIPT_PROGRAMS: &[Program] = &[
    Program {
        names: "npm",
        kinds: &[Launcher],
        uses: &[INSTALLS, on("ci", &[Install]), DOWNLOADS, SHOWS, LOCKS],
        valued: "-w --workspace --prefix -C --package",
        synonyms: &[("", "install i add"), ("", "test t"), GLOBAL],
        wraps: EXEC,
        tasks: Some(Tasks { verbs: "run run-script", ..ONE_TASK }),
        selectors: &[PACKAGES, ("-w", Selector::Package)],
        family: "npm",
        example: Is("npm -w api run test:unit", Tests),
        ..UNKNOWN
    },
    Program {
        names: "pnpm",
        kinds: &[Launcher],
        uses: &[INSTALLS, DOWNLOADS, SHOWS, LOCKS],
        valued: "--filter -F -C --dir --prefix --package",
        synonyms: &[("", "install i"), GLOBAL],
        wraps: EXEC,
        tasks: Some(Tasks { verbs: "run run-script", ..ONE_TASK }),
        selectors: &[PACKAGES],
        family: "npm",
        example: Is("pnpm --filter api test", Tests),
        ..UNKNOWN
    },
    Program {
        names: "yarn",
        kinds: &[Launcher],
        uses: &[INSTALLS, DOWNLOADS, SHOWS, LOCKS],
        valued: "--cwd --package workspace",
        wraps: EXEC,
        tasks: Some(Tasks { verbs: "run workspaces foreach", ..ONE_TASK }),
        selectors: &[PACKAGES],
        family: "npm",
        example: Is("yarn workspace api test", Tests),
        ..UNKNOWN
    },
    Program {
        names: "bun",
        kinds: &[Launcher, Interpreter],
        uses: &[TESTS, BUNDLES, INSTALLS, DOWNLOADS, LOCKS],
        valued: "--filter -F --cwd --package",
        synonyms: &[("", "install i"), GLOBAL],
        wraps: &[Wrapper::AfterVerb("x")],
        writes: &[Writes::Code],
        code: "-e --eval",
        tasks: Some(Tasks { verbs: "run", ..ONE_TASK }),
        selectors: &[PACKAGES],
        family: "npm node",
        example: Is("bun test src", Tests),
        ..UNKNOWN
    },
    Program {
        names: "deno",
        kinds: &[Interpreter],
        uses: &[TESTS, TYPE_CHECKS, LINTS, CHECKS_FORMAT, FORMATS],
        writes: &[Writes::Code],
        code: "eval",
        tasks: Some(Tasks { verbs: "task run", ..ONE_TASK }),
        family: "node",
        example: Is("deno task test", Tests),
        ..UNKNOWN
    },
    Program {
        names: "node tsx ts-node",
        kinds: &[Interpreter, Launcher],
        uses: &[with("--test", &[Tests])],
        valued: "-r --import",
        writes: &[Writes::Code],
        code: "-e --eval",
        output: "js",
        family: "node",
        example: Is("node --test", Tests),
        ..UNKNOWN
    },
    Program {
        names: "npx bunx pnpx",
        valued: "-p --package",
        wraps: &[Wrapper::Script("-c --call"), Wrapper::Prefix],
        example: Is("npx -y vitest@3 run", Tests),
        ..UNKNOWN
    },
    Program { names: "corepack", kinds: &[Setup, Launcher], example: Is("corepack enable", Setup), ..UNKNOWN },
    Program {
        names: "turbo",
        valued: "--filter -F --concurrency",
        tasks: Some(Tasks { verbs: "run", ..SEVERAL_TASKS }),
        selectors: &[PACKAGES],
        example: Is("turbo run lint test --filter api", Tests),
        ..UNKNOWN
    },
    Program {
        names: "nx",
        valued: "-p --projects --base",
        tasks: Some(Tasks { verbs: "run run-many affected", flags: "--target --targets", ..SEVERAL_TASKS }),
        selectors: &[PACKAGES],
        example: Is("nx run api:test", Tests),
        ..UNKNOWN
    },
    Program {
        names: "lerna",
        valued: "--scope",
        tasks: Some(Tasks { verbs: "run", ..ONE_TASK }),
        example: Is("lerna run test", Tests),
        ..UNKNOWN
    },
    Program {
        names: "jest mocha ava jasmine tap uvu karma",
        kinds: &[Tests],
        output: "js",
        called: &[("jest mocha karma jasmine", Check::Tests)],
        example: Is("jest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "vitest",
        kinds: &[Tests],
        uses: &[on("list", &[Lists])],
        output: "js",
        called: &[("vitest", Check::Tests)],
        example: Is("vitest run", Tests),
        ..UNKNOWN
    },
    Program {
        names: "playwright cypress",
        kinds: &[Browser],
        uses: &[on("test run", &[Tests])],
        output: "js",
        called: &[("playwright cypress", Check::Tests)],
        example: Is("cypress run", Tests),
        ..UNKNOWN
    },
    Program { names: "c8 nyc", kinds: &[Launcher], example: Is("c8 mocha", Tests), ..UNKNOWN },
    Program {
        names: "tsc tsgo vue-tsc",
        uses: &[with("--noEmit --noemit", &[Types]), on("", &[Build])],
        output: "tsc",
        called: &[("tsc typescript", Check::Types)],
        example: Is("tsc --noEmit", Types),
        ..UNKNOWN
    },
    Program { names: "svelte-check", kinds: &[Types], output: "tsc", example: Is("svelte-check", Types), ..UNKNOWN },
    Program {
        names: "eslint",
        kinds: &[Lint],
        output: "eslint",
        called: &[("eslint", Check::Lint)],
        example: Is("eslint src", Lint),
        ..UNKNOWN
    },
    Program {
        names: "oxlint stylelint",
        kinds: &[Lint],
        output: "linter",
        called: &[("oxlint stylelint", Check::Lint)],
        example: Is("oxlint", Lint),
        ..UNKNOWN
    },
    Program {
        names: "biome",
        uses: &[LINTS, CHECKS_FORMAT, FORMATS],
        called: &[("biome", Check::Lint)],
        example: Is("biome check .", Lint),
        ..UNKNOWN
    },
    Program {
        names: "prettier oxfmt",
        uses: FORMATTER,
        called: &[("prettier", Check::Lint)],
        example: Is("prettier --check .", Lint),
        ..UNKNOWN
    },
    Program {
        names: "vite nuxt next ng react-scripts",
        uses: &[TESTS, LINTS, BUNDLES],
        example: Is("vite build", Build),
        ..UNKNOWN
    },
    Program { names: "astro", uses: &[TYPE_CHECKS, BUNDLES], example: Is("astro check", Types), ..UNKNOWN },
    Program {
        names: "webpack rollup esbuild tsup",
        kinds: &[Build],
        output: "bundler",
        example: Is("webpack", Build),
        ..UNKNOWN
    },
    Program { names: "rimraf", writes: &[Writes::RemovesTrees], example: Changes("rimraf a", "a"), ..UNKNOWN },
    Program {
        names: "mikro-orm",
        uses: &[with("-d --dump", &[DryRun])],
        example: Is("mikro-orm schema:drop -d", DryRun),
        ..UNKNOWN
    },
];
