//! Is each hook host connected, and do its events arrive?

use std::process::Command;

use anyhow::Result;
use hosts::setup::{Host, Setup};
use skills::{HostFolders, Shelf};
use words::{Text, text};

use super::findings::{Findings, Level};
use crate::app::{App, local};
use crate::launcher;

/// Whether the settings of some hook host hold anything of ours.
pub(super) fn is_any_in_use() -> bool {
    Host::ALL.into_iter().filter_map(Host::setup).any(|setup| setup.is_in_use() || setup.has_plugin())
}

pub(super) fn check(app: &App, findings: &mut Findings) -> Result<()> {
    for setup in Host::ALL.into_iter().filter_map(Host::setup) {
        let (level, detail) = state(app, &setup).unwrap_or_else(|error| (Level::Warn, error.to_string().into()));
        findings.add(setup.host.name(), level, detail);
        if setup.is_in_use() && setup.has_plugin() {
            findings.add(setup.host.name(), Level::Ok, text!("doctor-plugin-beside-hooks", host = setup.host.name()));
        }
    }
    Ok(())
}

/// The first thing that keeps the host's events from us, or else when the latest came.
fn state(app: &App, setup: &Setup) -> Result<(Level, Text)> {
    let (host, advice) = (setup.host.name(), setup.host.next_step());
    let launcher = launcher::command(&app.home)?;
    if !setup.disconnecting()?.is_empty() {
        if let Some(edit) = setup.connecting(&launcher)?.first() {
            return Ok((Level::Warn, text!("doctor-settings-outdated", host, file = edit.path.as_path())));
        }
        if !Command::new(&launcher).args(["help", "hook"]).output().is_ok_and(|ran| ran.status.success()) {
            return Ok((Level::Fail, text!("doctor-launcher-broken", host, launcher)));
        }
        if let Some(obstacle) = setup.obstacle() {
            return Ok((Level::Fail, obstacle.into()));
        }
    } else if !setup.has_plugin() {
        return Ok((Level::Ok, text!("doctor-not-connected", host, title = setup.host.title())));
    }
    let latest = app.evidence()?.hooks()?.into_iter().find(|hook| hook.what == host);
    Ok(match latest {
        None => (Level::Warn, text!("doctor-no-event", advice)),
        Some(hook) if setup.may_await_review(hook.at) => (Level::Warn, text!("doctor-no-event-since-change", advice)),
        Some(hook) => (Level::Ok, text!("doctor-connected", time = local(hook.at))),
    })
}

/// Can each connected host see the agent's skills on `shelf`?
pub(super) fn check_links(app: &App, shelf: &Shelf, findings: &mut Findings) -> Result<()> {
    let hosts = HostFolders::read(&app.home)?;
    for change in shelf.link_changes(&hosts, &hosts) {
        findings.add(
            "skills",
            Level::Warn,
            text!("doctor-link-broken", link = change.path.as_path(), missing = change.target.is_some()),
        );
    }
    for place in shelf.hidden_by() {
        findings.add("skills", Level::Warn, text!("doctor-skill-hidden", place = place.as_path()));
    }
    Ok(())
}
