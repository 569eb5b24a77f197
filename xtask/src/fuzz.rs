//! Runs one of the targets in `fuzz/` under libFuzzer, which the stable compiler can instrument code for.

use std::fs;
use std::process::Command;

use anyhow::Result;

use crate::run::{Run, cargo, repository};

pub(crate) const TARGETS: [&str; 4] = ["shell", "output", "message", "hook"];
const COVERAGE: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares";

/// Inputs that reach new code are kept in `target/fuzz/corpus` for the next run, and those that crash beside it.
pub(crate) fn run(target: &str, seconds: u32) -> Result<()> {
    let folder = repository("target/fuzz");
    // With a named platform, build scripts are left without the instrumentation that only libFuzzer can link.
    let mut build = cargo();
    build.args(["build", "--package", "fuzz", "--features", "link", "--profile", "fuzz", "--target", "host-tuple"]);
    build.arg("--target-dir").arg(&folder).env("RUSTFLAGS", COVERAGE).run()?;
    let mut platforms = fs::read_dir(&folder)?.flatten().map(|entry| entry.path().join("fuzz").join(target));
    let program =
        platforms.find(|program| program.is_file()).ok_or_else(|| anyhow::anyhow!("{target} was not built"))?;
    let corpus = folder.join("corpus").join(target);
    fs::create_dir_all(&corpus)?;
    let limits = [format!("-max_total_time={seconds}"), "-timeout=10".to_owned()];
    Command::new(program).current_dir(&folder).args(limits).arg(corpus).run()
}
