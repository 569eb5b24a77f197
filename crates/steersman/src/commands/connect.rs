//! Entering Steersman in another host's settings, and taking it out.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hosts::setup::{Edit, Host, Setup};
use serde_json::json;
use skills::{HostFolder, HostFolders, LinkChange};

use crate::app::{App, shelves, warn_of};
use crate::exit::Exit;
use crate::launcher;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Claude Code or Codex
    #[arg(value_parser = host(), ignore_case = true)]
    host: Host,
    /// Show the change, and make none
    #[arg(long)]
    dry_run: bool,
}

/// All that is to change.
struct Plan {
    edits: Vec<Edit>,
    links: Vec<LinkChange>,
    hosts: HostFolders,
}

fn host() -> impl TypedValueParser<Value = Host> {
    let named = |name: String| Host::ALL.into_iter().find(|host| name.eq_ignore_ascii_case(host.name()));
    PossibleValuesParser::new(Host::ALL.map(Host::name)).try_map(move |name| named(name).ok_or("no such host"))
}

pub(crate) fn connect(app: &App, &Args { host, dry_run }: &Args) -> Result<Exit> {
    let setup = setup(host)?;
    let edits = setup.connecting(&launcher::command(&app.home)?).context("nothing was changed")?;
    let plan = Plan::new(app, edits, HostFolders::read(&app.home)?.with(host_folder(&setup)))?;
    if !dry_run {
        launcher::keep_current(&app.home)?;
        plan.carry_out()?;
        warn_of(setup.obstacle());
    }
    let outcome = match plan.edits.is_empty() {
        true => format!("{} is connected already.", host.title()),
        false => format!(
            "Connected {}. Now {}. Then check with `steersman doctor`.",
            host.title(),
            host.next_step(trace::Language::English)
        ),
    };
    plan.report(app, dry_run, outcome)
}

pub(crate) fn disconnect(app: &App, &Args { host, dry_run }: &Args) -> Result<Exit> {
    let setup = setup(host)?;
    let edits = setup.disconnecting().context("nothing was changed")?;
    let plan = Plan::new(app, edits, HostFolders::read(&app.home)?.without(&host_folder(&setup)))?;
    if !dry_run {
        plan.carry_out()?;
    }
    let outcome = match plan.edits.is_empty() {
        true => format!("{} is not connected.", host.title()),
        false => format!("Disconnected {}. Your lessons, rules and skills are kept.", host.title()),
    };
    plan.report(app, dry_run, outcome)
}

fn setup(host: Host) -> Result<Setup> {
    host.setup().with_context(|| format!("cannot find the settings of {} without a home folder", host.title()))
}

fn host_folder(setup: &Setup) -> HostFolder {
    HostFolder { global: setup.skills.clone(), project: setup.project_skills.map(PathBuf::from) }
}

impl Plan {
    fn new(app: &App, edits: Vec<Edit>, hosts: HostFolders) -> Result<Self> {
        let (shelf, earlier) = (app.shelf(), HostFolders::read(&app.home)?);
        let links = shelves(&shelf)?.each().flat_map(|shelf| shelf.link_changes(&earlier, &hosts)).collect();
        Ok(Self { edits, links, hosts })
    }

    fn carry_out(&self) -> Result<()> {
        write_all(&self.edits)?;
        self.hosts.save()?;
        // The host works without its links, and `doctor` goes on saying which are missing.
        for link in &self.links {
            warn_of(link.apply().err());
        }
        Ok(())
    }

    fn report(&self, app: &App, dry_run: bool, outcome: String) -> Result<Exit> {
        let files = self.edits.iter().map(|edit| &edit.path);
        let changed: Vec<_> = files.chain(self.links.iter().map(|link| &link.path)).collect();
        let diff: String = self.edits.iter().map(Edit::diff).collect();
        let mut lines: Vec<_> = match dry_run {
            true => diff.lines().map(String::from).collect(),
            false => self.edits.iter().map(|edit| format!("wrote {}", edit.path.display())).collect(),
        };
        lines.extend(self.links.iter().map(|link| match &link.target {
            Some(target) => format!("link {} -> {}", link.path.display(), target.display()),
            None => format!("unlink {}", link.path.display()),
        }));
        lines.push(if dry_run && !changed.is_empty() {
            "Nothing was changed: this is a dry run.".into()
        } else {
            outcome
        });
        app.print(&json!({ "dryRun": dry_run, "changed": changed, "diff": diff }), lines)
    }
}

/// Makes every edit, or takes back those that were made.
fn write_all(edits: &[Edit]) -> Result<()> {
    for (done, edit) in edits.iter().enumerate() {
        if let Err(error) = write(edit) {
            edits[..done].iter().try_for_each(take_back).with_context(|| error.to_string())?;
            return Err(error.context("nothing was changed"));
        }
    }
    Ok(())
}

fn write(edit: &Edit) -> Result<()> {
    store::write(&edit.path, &edit.after)?;
    // The host will keep its credentials in a file that we create.
    #[cfg(unix)]
    if edit.before.is_none() {
        fs::set_permissions(&edit.path, std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
    }
    Ok(())
}

fn take_back(edit: &Edit) -> Result<()> {
    match &edit.before {
        Some(text) => Ok(store::write(&edit.path, text)?),
        None => Ok(fs::remove_file(&edit.path)?),
    }
}
