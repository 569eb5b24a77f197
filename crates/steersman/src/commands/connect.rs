//! Entering Steersman in another host's settings, and taking it out.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hosts::setup::{Edit, Host, Setup};
use serde_json::json;
use skills::{HostFolder, HostFolders, LinkChange};
use store::Home;
use words::{Text, say, text};

use crate::app::{App, shelves, warn_of};
use crate::exit::Exit;
use crate::{launcher, profiles};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Claude Code or Codex. The default is each one that is installed
    #[arg(value_parser = host(), ignore_case = true)]
    host: Option<Host>,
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

pub(crate) fn host() -> impl TypedValueParser<Value = Host> {
    PossibleValuesParser::new(Host::ALL.map(Host::name)).try_map(|name| Host::named(&name).ok_or("no such host"))
}

pub(crate) fn connect(app: &App, &Args { host, dry_run }: &Args) -> Result<Exit> {
    let (setups, program) = (setups(host)?, launcher::command(&app.home)?);
    if setups.is_empty() {
        app.print(
            &json!({ "dryRun": dry_run, "changed": [], "diff": "" }),
            [text!("connect-no-host")].into_iter().chain(about_dsh(app)).map(|line| line.to(app.language())),
        )?;
        return Ok(Exit::Failed);
    }
    let (mut edits, mut outcome, mut steps) = (Vec::new(), Vec::new(), Vec::new());
    for setup in &setups {
        let is_covered = setup.has_plugin() && !setup.is_in_use();
        let needed = if is_covered { Vec::new() } else { setup.connecting(&program).context("nothing was changed")? };
        let title = setup.host.title();
        outcome.push(match (is_covered, needed.is_empty()) {
            (true, _) => text!("connect-has-plugin", title),
            (false, true) => text!("connect-already", title),
            (false, false) => text!("connect-done", title),
        });
        steps.extend((!needed.is_empty()).then(|| setup.host.next_step()));
        edits.extend(needed);
    }
    let plan =
        Plan::new(app, edits, setups.iter().map(host_folder).fold(HostFolders::read(&app.home)?, HostFolders::with))?;
    if !dry_run {
        launcher::keep_current(&app.home)?;
        plan.carry_out()?;
        warn_of(setups.iter().filter_map(Setup::obstacle));
    }
    outcome.extend(about_dsh(app).filter(|_| host.is_none()));
    outcome.extend(next_steps(app, steps));
    plan.report(app, dry_run, outcome)
}

/// DSH installs its plugins itself.
fn about_dsh(app: &App) -> Option<Text> {
    let profiles = profiles::all(&app.home);
    let lacks_us = !profiles.is_empty() && !profiles.iter().any(profiles::Profile::has_our_plugin);
    lacks_us.then(|| text!("connect-dsh"))
}

fn next_steps(app: &App, mut steps: Vec<Text>) -> Vec<Text> {
    if launcher::runs_from_npx() {
        steps.push(text!("connect-next-path", folder = app.home.own("bin").as_path()));
    }
    steps.extend([text!("connect-next-doctor"), text!("connect-next-audit")]);
    vec![Text::default(), Text::joined([text!("connect-next")].into_iter().chain(steps), "\n  - ")]
}

/// Does what `connect` would have done beside the hooks, which such a host has from the plugin.
pub(crate) fn prepare_for_plugin(home: &Home, setup: &Setup) -> Result<()> {
    launcher::keep_current(home)?;
    Ok(HostFolders::read(home)?.with(host_folder(setup)).save()?)
}

pub(crate) fn disconnect(app: &App, &Args { host, dry_run }: &Args) -> Result<Exit> {
    let (mut edits, mut outcome, mut folders) = (Vec::new(), Vec::new(), HostFolders::read(&app.home)?);
    for setup in setups(host)? {
        let (needed, title) = (setup.disconnecting().context("nothing was changed")?, setup.host.title());
        outcome.push(if needed.is_empty() {
            text!("connect-not-connected", title)
        } else {
            text!("connect-disconnected", title)
        });
        edits.extend(needed);
        match setup.has_plugin() {
            true => outcome.push(text!("connect-plugin-stays", title, host = setup.host.name())),
            false => folders = folders.without(&host_folder(&setup)),
        }
    }
    let plan = Plan::new(app, edits, folders)?;
    if !dry_run {
        plan.carry_out()?;
    }
    outcome.push(text!("connect-data-kept", home = app.home.root()));
    plan.report(app, dry_run, outcome)
}

/// The settings of the `named` host, or else of each one that is installed.
fn setups(named: Option<Host>) -> Result<Vec<Setup>> {
    let of = |host: Host| {
        host.setup().with_context(|| format!("cannot find the settings of {} without a home folder", host.title()))
    };
    let all: Vec<_> = Host::ALL.into_iter().map(of).collect::<Result<_>>()?;
    Ok(all.into_iter().filter(|setup| named.map_or_else(|| setup.is_installed(), |host| host == setup.host)).collect())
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

    fn report(&self, app: &App, dry_run: bool, outcome: Vec<Text>) -> Result<Exit> {
        let files = self.edits.iter().map(|edit| &edit.path);
        let changed: Vec<_> = files.chain(self.links.iter().map(|link| &link.path)).collect();
        let diff: String = self.edits.iter().map(Edit::diff).collect();
        let mut lines: Vec<_> = match dry_run {
            true => diff.lines().map(String::from).collect(),
            false => self.edits.iter().map(|edit| what_was_done(edit).to(app.language())).collect(),
        };
        lines.dedup();
        lines.extend(self.links.iter().map(|link| match &link.target {
            Some(target) => format!("link {} -> {}", link.path.display(), target.display()),
            None => format!("unlink {}", link.path.display()),
        }));
        match dry_run && !changed.is_empty() {
            true => lines.push(say!(app.language(), "connect-dry-run")),
            false => lines.extend(outcome.iter().map(|line| line.to(app.language()))),
        }
        app.print(&json!({ "dryRun": dry_run, "changed": changed, "diff": diff }), lines)
    }
}

/// The slash commands are one line between them.
fn what_was_done(edit: &Edit) -> Text {
    let written = edit.after.is_some();
    match edit.path.ancestors().take(3).find(|folder| folder.ends_with("commands")) {
        Some(folder) => text!("connect-slash-commands", written, folder),
        None => text!("connect-file", written, file = edit.path.as_path()),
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
    put(&edit.path, edit.after.as_deref())?;
    // The host will keep its credentials in a file that we create.
    #[cfg(unix)]
    if edit.before.is_none() {
        fs::set_permissions(&edit.path, std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
    }
    Ok(())
}

fn take_back(edit: &Edit) -> Result<()> {
    put(&edit.path, edit.before.as_deref())
}

/// Gives a file this text, or removes it.
fn put(path: &Path, text: Option<&str>) -> Result<()> {
    let Some(text) = text else {
        fs::remove_file(path)?;
        // Our own folder goes with its last file.
        let _ = path.parent().filter(|folder| folder.ends_with("commands/steersman")).map(fs::remove_dir);
        return Ok(());
    };
    Ok(store::write(path, text)?)
}
