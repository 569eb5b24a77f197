//! Is the plugin in DSH, and do its events arrive?

use std::fs;
use std::path::Path;

use anyhow::Result;
use hosts::setup::Host;
use serde_json::Value;
use words::text;

use super::connections;
use super::findings::{Findings, Level};
use crate::app::{App, local};
use crate::{launcher, profiles};

pub(super) fn check(app: &App, findings: &mut Findings) -> Result<()> {
    let profiles = profiles::all(&app.home).into_iter();
    let installed: Vec<_> = profiles.filter(profiles::Profile::has_our_plugin).map(|profile| profile.name).collect();
    if installed.is_empty() && connections::is_any_in_use() {
        findings.add("plugin", Level::Ok, text!("doctor-in-no-profile"));
        return Ok(());
    }
    let path = launcher::path(&app.home);
    let (profiles, launcher) = (installed.join(", "), path.as_path());
    if installed.is_empty() {
        findings.add("plugin", Level::Warn, text!("doctor-in-no-host"));
    } else if launcher.exists() {
        findings.add("plugin", Level::Ok, text!("doctor-in-profiles", profiles, launcher));
    } else {
        findings.add("plugin", Level::Warn, text!("doctor-launcher-missing", profiles, launcher));
    }
    skills_root(app, findings)?;
    hooks(app, !installed.is_empty(), findings)
}

fn skills_root(app: &App, findings: &mut Findings) -> Result<()> {
    let shelf = app.shelf();
    let root = shelf.root();
    let agents = std::env::var("DSH_AGENTS_HOME").unwrap_or_else(|_| "~/.agents".to_owned());
    let rows = profiles::rows(&app.home)?;
    let custom =
        rows.iter().filter_map(|row| row.config["customSkillDirs"].as_array()).flatten().filter_map(Value::as_str);
    let real = |folder: &Path| fs::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
    let is_root = |folder: &str| real(&app.home.resolve(folder)) == real(root);
    if !["skills", &format!("{agents}/skills")].into_iter().chain(custom).any(is_root) {
        findings.add("skills", Level::Warn, text!("doctor-skills-not-scanned", folder = root));
    }
    Ok(())
}

fn hooks(app: &App, is_installed: bool, findings: &mut Findings) -> Result<()> {
    let mut hooks = app.evidence()?.hooks()?;
    hooks.retain(|hook| Host::named(&hook.what).is_none());
    if is_installed && hooks.iter().all(|hook| hook.what != "step") {
        findings.add("hooks", Level::Warn, text!("doctor-no-prompt-from-dsh"));
    }
    // An MCP server notes its start too, whichever host it serves.
    if let Some(at) = hooks.iter().filter(|hook| is_installed && hook.what != "start").map(|hook| hook.at).max() {
        findings.add("hooks", Level::Ok, text!("doctor-heard-from-dsh", time = local(at)));
    }
    for hook in hooks {
        findings.add_internal("hooks", format!("{} last fired {}", hook.what, local(hook.at)));
    }
    Ok(())
}
