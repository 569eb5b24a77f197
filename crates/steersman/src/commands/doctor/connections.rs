//! Is each hook host connected, and do its events arrive?

use std::process::Command;

use anyhow::Result;
use hosts::setup::{Host, Setup};
use skills::{HostFolders, Shelf};

use super::findings::{Findings, Level};
use super::wording::Wording;
use crate::app::App;
use crate::launcher;

/// Whether the settings of some hook host hold anything of ours.
pub(super) fn is_any_in_use() -> bool {
    Host::ALL.into_iter().filter_map(Host::setup).any(|setup| setup.is_in_use() || setup.has_plugin())
}

pub(super) fn check(app: &App, say: Wording, findings: &mut Findings) -> Result<()> {
    for setup in Host::ALL.into_iter().filter_map(Host::setup) {
        let (level, detail) = state(app, say, &setup).unwrap_or_else(|error| (Level::Warn, error.to_string()));
        findings.add(setup.host.name(), level, detail);
        if setup.is_in_use() && setup.has_plugin() {
            findings.add(setup.host.name(), Level::Ok, say.plugin_beside_hooks(setup.host));
        }
    }
    Ok(())
}

/// The first thing that keeps the host's events from us, or else when the latest came.
fn state(app: &App, say: Wording, setup: &Setup) -> Result<(Level, String)> {
    let host = setup.host;
    let launcher = launcher::command(&app.home)?;
    if !setup.disconnecting()?.is_empty() {
        if let Some(edit) = setup.connecting(&launcher)?.first() {
            return Ok((Level::Warn, say.outdated_settings(host, &edit.path)));
        }
        if !Command::new(&launcher).args(["help", "hook"]).output().is_ok_and(|ran| ran.status.success()) {
            return Ok((Level::Fail, say.broken_launcher(host, &launcher)));
        }
        if let Some(obstacle) = setup.obstacle() {
            return Ok((Level::Fail, obstacle));
        }
    } else if !setup.has_plugin() {
        return Ok((Level::Ok, say.not_connected(host)));
    }
    let latest = app.evidence()?.hooks()?.into_iter().find(|hook| hook.what == host.name());
    Ok(match latest {
        None => (Level::Warn, say.no_event_yet(host)),
        Some(hook) if setup.may_await_review(hook.at) => (Level::Warn, say.no_event_since_the_change(host)),
        Some(hook) => (Level::Ok, say.connected(hook.at)),
    })
}

/// Can each connected host see the agent's skills on `shelf`?
pub(super) fn check_links(app: &App, say: Wording, shelf: &Shelf, findings: &mut Findings) -> Result<()> {
    let hosts = HostFolders::read(&app.home)?;
    for change in shelf.link_changes(&hosts, &hosts) {
        findings.add("skills", Level::Warn, say.broken_link(&change));
    }
    for place in shelf.hidden_by() {
        findings.add("skills", Level::Warn, say.skill_hidden_by(&place));
    }
    Ok(())
}
