//! Our dependencies against `deny.toml`.

use std::process::Stdio;

use anyhow::{Result, ensure};

use crate::run::{Run, cargo};

/// The advisories are the one check that needs more than a package registry: their database is a git repository.
#[must_use]
pub(crate) enum Advisories {
    Checked,
    OutOfReach,
}

impl Advisories {
    /// Says so if the check was left out.
    pub(crate) fn report(&self) {
        if let Self::OutOfReach = self {
            eprintln!(
                "NOT CHECKED: security advisories, because their database could not be fetched. Licences, bans and \
                 sources were checked. Run `cargo xtask deny` where the network allows it."
            );
        }
    }
}

pub(crate) fn check() -> Result<Advisories> {
    let version = cargo().args(["deny", "--version"]).stdout(Stdio::null()).stderr(Stdio::null()).status()?;
    ensure!(version.success(), "cargo-deny is not installed. Install it with `cargo install --locked cargo-deny`");
    let deny = |args: &[&str]| cargo().args(["deny", "--locked", "--workspace"]).args(args).run();
    deny(&["check", "licenses", "bans", "sources"])?;
    if deny(&["fetch", "db"]).is_err() {
        return Ok(Advisories::OutOfReach);
    }
    deny(&["check", "advisories"]).map(|()| Advisories::Checked)
}
