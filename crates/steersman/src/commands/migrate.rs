//! Taking over from the predecessors, and bringing `config.yaml` up to date. Nothing of the predecessors' is changed
//! and the old file is kept, so going back is always possible.

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use jiff::Timestamp;
use lessons::{Library, Scope};
use serde::Serialize;
use serde_json::{Map, Value, json};
use settings::{FLYWHEEL, PREDECESSORS, Settings, Source};
use store::{History, Home, Snapshot, yaml};

use crate::app::App;
use crate::exit::Exit;
use crate::profiles::{self, Row};

const CONFIG: &str = "config.yaml";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Say what would be done, and change nothing
    #[arg(long)]
    dry_run: bool,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Migration {
    dry_run: bool,
    /// The dotted keys that are new in `config.yaml`.
    copied: Vec<String>,
    imported: usize,
    notes: Vec<String>,
    /// What could not be brought over.
    problems: Vec<String>,
    /// What the user is to do.
    next: Vec<String>,
    #[serde(skip)]
    config: Map<String, Value>,
    /// The folders of dsh-experience-flywheel's package.
    #[serde(skip)]
    packages: Vec<PathBuf>,
    /// The stores of lessons that removing those packages would delete.
    #[serde(skip)]
    stores: Vec<PathBuf>,
}

pub(crate) fn run(app: &App, &Args { dry_run }: &Args) -> Result<Exit> {
    let (home, file) = (&app.home, app.home.own(CONFIG));
    let old = if file.exists() { store::read_text(&file, 1 << 20)? } else { String::new() };
    let config = yaml::parse_map(&old).map_err(|error| anyhow!("{}: {error}", file.display()))?;
    let mut migration = Migration { dry_run, config: config.clone(), ..Migration::default() };
    migration.notes.extend(settings::upgrade(&mut migration.config).iter().map(|note| format!("in {CONFIG}, {note}")));
    // Any other error may be in a key that says where the lessons are to go.
    let mut upgraded = Settings::default();
    upgraded.lay(Source::File, &migration.config.clone().into());
    ensure!(upgraded.errors.is_empty(), upgraded.errors.join("\nsteersman: "));
    migration.find_packages(home);
    for row in profiles::rows(home)?.iter().filter(|row| PREDECESSORS.iter().any(|old| old.row == row.id)) {
        let mut config = row.config.clone();
        let notes = config.as_object_mut().map(settings::upgrade).unwrap_or_default();
        migration.notes.extend(notes.iter().map(|note| format!("from the row `{}`, {note}", row.id)));
        migration.copy(row, &[], &config);
        migration.next.push(format!("delete the row `{}` from {}", row.id, row.file.display()));
    }
    if migration.config != config {
        let new = yaml::update(&old, &migration.config)
            .map_err(|error| anyhow!("cannot change {}: {error}", file.display()))?;
        if !dry_run {
            History::new(home, "config").keep(
                CONFIG,
                &Snapshot::from([(CONFIG.into(), old.into())]),
                "migrated",
                Timestamp::now(),
            )?;
            store::write_private(&file, new)?;
        }
    }
    migration.import_lessons(home)?;
    app.print(&migration, migration.lines())?;
    Ok(Exit::passed(migration.problems.is_empty()))
}

impl Migration {
    fn find_packages(&mut self, home: &Home) {
        for profile in profiles::all(home) {
            for name in &profile.plugins {
                for old in PREDECESSORS.iter().filter(|old| name == old.package || profile.provides(name, old.row)) {
                    self.next.push(format!("dsh plugin --profile {} remove {name}", profile.name));
                    if old.row == FLYWHEEL.row {
                        self.packages.push(profile.package(name));
                    }
                }
            }
        }
        self.stores = self.packages.iter().map(|package| package.join("store")).collect();
    }

    /// Copies the setting at `path`, or each one below it.
    fn copy(&mut self, row: &Row, path: &[&str], value: &Value) {
        if let Value::Object(settings) = value {
            for (key, value) in settings {
                self.copy(row, &[path, &[key]].concat(), value);
            }
        } else if !value.is_null() && value != "" {
            self.copy_setting(row, path, value);
        }
    }

    fn copy_setting(&mut self, row: &Row, path: &[&str], value: &Value) {
        let Some((last, sections)) = path.split_last() else { return };
        let key = path.join(".");
        let value = self.repaired(value);
        if row.computes(&value) {
            return self.problems.push(format!(
                "`{key}` in {} is computed by `!!js`; if you need it, write its value in {CONFIG}",
                row.file.display()
            ));
        }
        if key == "storePath" && self.claims_store(value.as_str().unwrap_or_default()) {
            return;
        }
        let nested = path.iter().rev().fold(value.clone(), |inner, key| json!({ *key: inner }));
        let mut trial = Settings::default();
        trial.lay(Source::Row, &nested);
        if let Some(error) = trial.errors.pop() {
            return self.problems.push(format!("not copied from {}: {error}", row.file.display()));
        }
        let section =
            sections.iter().try_fold(&mut self.config, |map, key| map.entry(*key).or_insert(json!({})).as_object_mut());
        match section {
            Some(section) if section.get(*last) == Some(&value) => {}
            Some(section) if section.get(*last).is_none_or(Value::is_null) => {
                section.insert((*last).to_owned(), value);
                self.copied.push(key);
            }
            _ => {
                self.notes.push(format!("`{key}` is set already, so its value in {} is not copied", row.file.display()))
            }
        }
    }

    /// The rules in `value`, with each pattern as it was meant.
    fn repaired(&mut self, value: &Value) -> Value {
        let mut value = value.clone();
        for rule in value.as_array_mut().into_iter().flatten() {
            if let Some(meant) = rule["pattern"].as_str().and_then(guard::repaired) {
                self.notes.push(format!(
                    "the rule {} never matched, and now does: its pattern is repaired to '{meant}'",
                    rule["id"]
                ));
                rule["pattern"] = meant.into();
            }
        }
        value
    }

    /// Takes on a store that lies in a package. One anywhere else stays where it is.
    fn claims_store(&mut self, setting: &str) -> bool {
        let inside = |package: &PathBuf| {
            let store = std::fs::canonicalize(package.join(setting)).ok()?;
            store.starts_with(std::fs::canonicalize(package).ok()?).then_some(store)
        };
        let stores: Vec<_> = self.packages.iter().filter_map(inside).collect();
        self.stores.extend(stores.iter().cloned());
        !stores.is_empty()
    }

    fn import_lessons(&mut self, home: &Home) -> Result<()> {
        let mut settings = Settings::default();
        settings.lay(Source::File, &self.config.clone().into());
        // A dry run imports into a copy of the store, and so counts exactly what a real one would.
        let (scratch, now) = (tempfile::tempdir()?, Timestamp::now());
        let root = settings.config.lessons.root(home);
        let library = if self.dry_run {
            Library::open(&Home::new(scratch.path()), &lessons::Config::default())
        } else {
            Library::open(home, &settings.config.lessons)
        }?;
        if self.dry_run && root.is_dir() && !self.stores.is_empty() {
            library.import(&root, &Scope::Global, now)?;
        }
        for store in self.stores.iter().filter(|store| store.is_dir()) {
            let import = library.import(store, &Scope::Global, now)?;
            self.imported += import.imported.len();
            let left_out = |fault: &lessons::Fault| {
                format!(
                    "{} is left out, and goes with its package: {}",
                    store.join(&fault.path).display(),
                    fault.problem
                )
            };
            self.problems.extend(import.skipped.iter().map(left_out));
        }
        Ok(())
    }

    fn lines(&self) -> Vec<String> {
        let notes = self.notes.iter().map(|note| format!("Note: {note}"));
        if self.next.is_empty() {
            let dry_run = self.dry_run.then(|| "This was a dry run: nothing was changed.".to_owned());
            return notes.chain(["No predecessor was found in any DSH profile.".to_owned()]).chain(dry_run).collect();
        }
        let (import, copy) = if self.dry_run { ("Would import", "Would copy") } else { ("Imported", "Copied") };
        let keys = if self.copied.is_empty() { "nothing".to_owned() } else { self.copied.join(", ") };
        let mut lines = vec![format!("{import} {} lessons.", self.imported), format!("{copy} into {CONFIG}: {keys}.")];
        lines.extend(notes);
        lines.extend(self.problems.iter().map(|problem| format!("Problem: {problem}")));
        let heading = if self.dry_run {
            "After a real run, finish with these, and restart DSH:"
        } else {
            "To finish, do these, and restart DSH:"
        };
        lines.push(heading.to_owned());
        lines.extend(self.next.iter().map(|step| format!("  {step}")));
        lines
    }
}
