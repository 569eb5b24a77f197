//! The hosts that the end-to-end tests run in, and the server that they talk to.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::run::{Run, once, repository, tool};

/// DSH 0.1.0-rc.8 accepts any Cordis, and boots only with those of its own day.
const PINS: &str = "
strictDepBuilds: false
overrides:
  '@deepseek-ai/cordis': 4.0.1
  '@deepseek-ai/cosmokit': 1.8.2
  '@deepseek-ai/schemastery': 3.18.1
  '@deepseek-ai/cordis-plugin-group': 1.0.1
  '@deepseek-ai/cordis-plugin-hmr': 1.0.16
  '@deepseek-ai/cordis-plugin-include': 1.0.6
  '@deepseek-ai/cordis-plugin-loader': 1.0.2
  '@deepseek-ai/cordis-plugin-timer': 1.1.3
";

/// Pinned, since it drops options from one release to the next.
const UV: &str = "uv==0.14.0";

const HOOK_HOSTS: [(&str, &str, &str); 2] =
    [("claude", "@anthropic-ai/claude-code", "2.1.358"), ("codex", "@openai/codex", "0.177.3")];

pub(crate) fn fetch_npm_host() -> Result<()> {
    let folder = repository("target/hosts/0.1.0-rc.8");
    once(&folder, PINS, || {
        fs::write(
            folder.join("package.json"),
            r#"{"private": true, "dependencies": {"@deepseek-ai/dsh": "0.1.0-rc.8"}}"#,
        )?;
        fs::write(folder.join("pnpm-workspace.yaml"), PINS)?;
        // npm's own resolver does not finish on this package.
        tool("pnpm")?.args(["install", "--reporter=silent"]).current_dir(&folder).run()
    })
}

pub(crate) fn fetch_wheel_host() -> Result<()> {
    fetch_wheel(&repository("target/hosts/0.2.1rc2"), "deepseek-harness-runtime-bin==0.2.1rc2")
}

/// Fetches Claude Code and Codex. Only the tests use them, and neither is ours to ship.
pub(crate) fn fetch_hook_hosts() -> Result<()> {
    for (name, package, version) in HOOK_HOSTS {
        let folder = repository("target/hosts").join(format!("{name}-{version}"));
        let requirement = format!("{package}@{version}");
        once(&folder, &requirement, || {
            fs::write(folder.join("package.json"), r#"{"private": true}"#)?;
            let install = ["install", "--no-audit", "--no-fund", "--loglevel=error", &requirement];
            tool("npm")?.args(install).current_dir(&folder).run()
        })?;
    }
    Ok(())
}

/// Fetches the OpenViking server that `OPENVIKING_TEST_VERSION` names, by default 0.5.2, and returns its program.
pub(crate) fn fetch_openviking() -> Result<PathBuf> {
    let version = std::env::var("OPENVIKING_TEST_VERSION").unwrap_or_else(|_| "0.5.2".to_owned());
    let folder = repository("target/hosts").join(format!("openviking-{version}"));
    fetch_wheel(&folder, &format!("openviking=={version}"))?;
    Ok(folder.join("bin/openviking-server"))
}

fn fetch_wheel(folder: &Path, requirement: &str) -> Result<()> {
    once(folder, requirement, || {
        let python = folder.join("bin/python");
        Command::new("python3").args(["-m", "venv"]).arg(folder).run()?;
        // pip takes minutes over what uv installs in seconds.
        Command::new(&python).args(["-m", "pip", "install", "--quiet", UV]).run()?;
        Command::new(&python).args(["-m", "uv", "pip", "install", "--quiet", "--system-certs", requirement]).run()
    })
}
