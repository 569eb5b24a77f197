//! Builds, packs, installs and tests the plugin. It needs Rust, cargo-deny, Node with npm, and Python, and fetches the
//! rest.

mod deny;
mod fuzz;
mod hosts;
mod package;
mod page;
mod run;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use crate::deny::Advisories;
use crate::package::Build;
use crate::run::{Run, cargo, tool};

/// The parts of `plugin/bench/main.ts`.
const BENCHMARKS: [&str; 11] =
    ["calls", "hook", "rules", "snapshots", "recall", "start", "replay", "audit", "dashboard", "memory", "meaning"];

#[derive(Parser)]
#[command(name = "cargo xtask")]
enum Task {
    /// Measure speed and memory on generated data
    Bench {
        /// The default is all but `memory`, which takes minutes, and `meaning`, which downloads a model
        #[arg(value_parser = BENCHMARKS)]
        parts: Vec<String>,
        /// Run every part
        #[arg(long, conflicts_with = "parts")]
        all: bool,
        /// Measure this binary, and build none
        #[arg(long)]
        binary: Option<PathBuf>,
    },
    /// Show a fix reused, a false claim held and a lost file brought back, in a real DSH with a scripted model
    Demo,
    /// Check the dependencies' licences, bans, sources and advisories. Fails if the advisories cannot be fetched
    Deny,
    /// Feed one of our parsers generated input, and stop at the first crash. Needs a C++ compiler
    Fuzz {
        #[arg(value_parser = fuzz::TARGETS)]
        target: String,
        #[arg(long, default_value_t = 600)]
        seconds: u32,
    },
    /// Build the plugin and add it to your own DSH
    Install {
        /// The DSH profile to add it to
        #[arg(long, default_value = "web")]
        profile: String,
    },
    /// Write target/dsh-steersman.tgz
    Pack,
    /// Build in place, as a package manager asks when it installs from a git URL
    #[command(hide = true)]
    Prepare,
    /// Check the dependencies and the format, lint, and run the unit and end-to-end tests
    Test {
        /// Add the tests that need a browser, a server, a model, Claude Code or Codex, and fetch those
        #[arg(long)]
        full: bool,
    },
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Bench { parts, all, binary } => {
            let binary = binary.map_or_else(|| package::compile(Build::Release), Ok)?;
            package::place_binary(&run::repository(""), &binary)?;
            let parts = if all { BENCHMARKS.map(String::from).into() } else { parts };
            tool("node")?.args(["--no-warnings", "bench/main.ts"]).args(parts).run()
        }
        Task::Demo => {
            package::pack(Build::Debug)?;
            hosts::fetch_npm_host()?;
            tool("node")?.arg("e2e/demo.ts").run()
        }
        Task::Deny => {
            ensure!(matches!(deny::check()?, Advisories::Checked), "the database of advisories cannot be fetched");
            Ok(())
        }
        Task::Fuzz { target, seconds } => fuzz::run(&target, seconds),
        Task::Install { profile } => package::install(&profile).context("cannot install the plugin"),
        Task::Pack => package::pack(Build::Dist).map(|tarball| println!("{}", tarball.display())),
        Task::Prepare => package::build_into(&run::repository(""), Build::Release),
        Task::Test { full } => {
            let advisories = deny::check()?;
            let outcome = test(full);
            // At the end, where it is not lost among the tests' output.
            advisories.report();
            outcome
        }
    }
}

fn test(full: bool) -> Result<()> {
    page::check()?;
    cargo().args(["fmt", "--all", "--check"]).run()?;
    cargo().args(["clippy", "--locked", "--workspace", "--all-targets", "--", "--deny", "warnings"]).run()?;
    tool("prettier")?.args(["--check", "."]).run()?;
    tool("oxlint")?.args(["--deny-warnings", "."]).run()?;
    tool("tsc")?.arg("--noEmit").run()?;
    tool("tsc")?.args(["--project", "bench"]).run()?;
    cargo().args(["test", "--locked", "--workspace"]).run()?;
    package::pack(Build::Debug)?;
    if cfg!(windows) {
        eprintln!("The end-to-end tests script a POSIX shell, so they are left out on Windows.");
        return Ok(());
    }
    hosts::fetch_npm_host()?;
    hosts::fetch_wheel_host()?;
    tool("node")?.args(["--test", "--test-concurrency=2", "--test-reporter=spec", "e2e/*.test.ts"]).run()?;
    if full {
        hosts::fetch_hook_hosts()?;
        tool("node")?
            .args(["--test", "--test-concurrency=2", "--test-reporter=spec", "e2e/browser/*.test.ts"])
            .run()?;
        // One at a time, since the model, the server and the start of an MCP server in a host each have a deadline.
        let mut node = tool("node")?;
        node.env("OPENVIKING_SERVER", hosts::fetch_openviking()?);
        node.args(["--test", "--test-concurrency=1", "--test-reporter=spec", "e2e/full/*.test.ts"]).run()?;
    }
    Ok(())
}
