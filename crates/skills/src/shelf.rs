//! Finding skills, and telling ours from everyone else's.

use std::fs;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use store::{History, Home, Lock};
use terms::Vocabulary;
use walkdir::WalkDir;
use workspace::Project;

use crate::skill::{FILE, checked_name};
use crate::usage::{Ledger, Usage, days_between};
use crate::working_copy::WorkingCopy;
use crate::{Config, Error, Lint, Result, Skill, lint};

/// Skills are looked for this deep, so that one which no host can reach can be pointed out.
const MAX_DEPTH: usize = 10;
/// A repository's links can multiply at each level, so there only what a host reads is looked at.
const PROJECT_DEPTH: usize = 2;

/// The skills of one root.
pub struct Shelf {
    pub(crate) config: Config,
    pub(crate) root: PathBuf,
    pub(crate) state: PathBuf,
    pub(crate) ledger: Ledger,
    pub(crate) history: History,
    pub(crate) proposals: PathBuf,
    /// Where the root lies, if these are a project's skills.
    pub(crate) copy: Option<WorkingCopy>,
    pub(crate) home: Home,
}

// It has no doc comments, because they would be sent with every request as part of the tool's schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs, reason = "a skill is for every project, or for one")]
pub enum Scope {
    Global,
    Project,
}

impl Scope {
    /// The name under which it is shown.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// Where a skill stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    /// Ours, and in use.
    Active,
    /// Ours, and idle for `staleDays`.
    Stale,
    /// Ours, and kept however idle.
    Pinned,
    /// Someone else's.
    Foreign,
    /// Ours, and moved out of every host's sight.
    Archived,
}

impl Status {
    /// The name under which it is shown.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// A line in a listing of skills.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "fields are documented where their names do not say it all")]
pub struct Entry {
    pub name: String,
    pub description: String,
    pub path: PathBuf,
    pub scope: Scope,
    pub status: Status,
    pub version: u64,
    pub uses: u64,
    pub last_used_at: Option<Timestamp>,
    /// For an active skill, the days that it may go unused.
    pub days_until_stale: Option<u32>,
    #[serde(flatten)]
    pub lint: Lint,
    #[serde(skip)]
    pub skill: Skill,
}

impl Shelf {
    /// The shelf that the settings name. Nothing is read or made yet.
    pub fn new(home: &Home, config: &Config) -> Self {
        let folder = |setting: &str, default| home.resolve(if setting.is_empty() { default } else { setting });
        let state = folder(&config.state_dir, "self-evolve");
        Self {
            root: folder(&config.skills_root, "skills"),
            ledger: Ledger::in_folder(&state),
            state,
            history: History::new(home, "skills"),
            proposals: home.own("proposals").join("v1"),
            copy: None,
            home: home.clone(),
            config: config.clone(),
        }
    }

    /// The shelf in a project's working copy, with this one's home and settings. Only the skills lie in the project.
    pub fn of_project(&self, project: &Project) -> Result<Self> {
        let copy = WorkingCopy::new(&self.home, project);
        Ok(Self {
            root: copy.skills_folder(&self.root)?,
            ledger: Ledger::in_folder(&copy.state()),
            state: copy.state(),
            history: copy.history(),
            proposals: copy.state().join("proposals"),
            copy: Some(copy),
            home: self.home.clone(),
            config: self.config.clone(),
        })
    }

    /// Whom its skills are for.
    pub fn scope(&self) -> Scope {
        if self.copy.is_some() { Scope::Project } else { Scope::Global }
    }

    /// The folder of skills.
    pub fn root(&self) -> &Path {
        &self.root
    }

    pub(crate) fn lock(&self) -> store::Result<Lock> {
        Lock::acquire(&self.home.lock("skills"))
    }

    pub(crate) fn folder(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.folder(name).join(FILE)
    }

    /// The ownership gate: the skill `name`, if we may change it. A link leads to a place that is not ours.
    pub fn owned(&self, name: &str) -> Result<Skill> {
        let file = self.file(checked_name(name)?);
        if is_linked(&file) {
            return Err(Error::NotOurs(name.to_owned()));
        }
        if !file.exists() {
            let error = match self.archived_copy(name) {
                _ if self.holds(name) => Error::NotOurs,
                Some(_) => Error::Archived,
                None => Error::NotFound,
            };
            return Err(error(name.to_owned()));
        }
        let skill = Skill::read(&file)?;
        if self.is_ours(&file, &skill) { Ok(skill) } else { Err(Error::NotOurs(name.to_owned())) }
    }

    /// Whether anyone's skill of this name lies here.
    pub(crate) fn holds(&self, name: &str) -> bool {
        self.skill_files().any(|file| self.name_of(&file, Skill::read(&file).ok().as_ref()) == name)
    }

    /// Whether the home keeps anything of a skill of this name, though it may have left the shelf.
    pub(crate) fn remembers(&self, name: &str) -> bool {
        self.archived_copy(name).is_some() || self.history.items().iter().any(|item| item == name)
    }

    /// A person who copies one of our skills to make their own copies the stamp too, but not the folder's name.
    fn is_ours(&self, file: &Path, skill: &Skill) -> bool {
        let Some(name) = skill.document.text("name").filter(|name| checked_name(name).is_ok()) else { return false };
        let is_in_place = self.file(name) == file && !is_linked(file);
        skill.is_ours() && is_in_place && self.copy.as_ref().is_none_or(|copy| copy.authorship().covers(name, skill))
    }

    /// Whether any skill of ours lies here.
    pub(crate) fn holds_ours(&self) -> bool {
        self.skill_files().any(|file| Skill::read(&file).is_ok_and(|skill| self.is_ours(&file, &skill)))
    }

    /// Every skill below the root, whoever wrote it and whether or not DSH can load it.
    pub fn list(&self, now: Timestamp) -> Vec<Entry> {
        let usage = self.ledger.read().unwrap_or_default();
        self.skill_files().map(|file| self.entry(file, &usage, now)).collect()
    }

    /// The skill `name`, on the shelf or else in the archive.
    pub fn find(&self, name: &str, now: Timestamp) -> Result<Entry> {
        let mut entries = self.list(now).into_iter().chain(self.archived(now));
        entries.find(|entry| entry.name == name).ok_or_else(|| Error::NotFound(name.to_owned()))
    }

    /// The name of a loadable skill with a line that holds nearly all the terms of `error`, if there is one.
    pub fn quoting(&self, error: &str) -> Option<String> {
        let sought = Some(Vocabulary::of(error)).filter(|terms| terms.size() >= 2)?;
        // Most lines are ruled out by one word, which is far cheaper than their terms.
        let clue = error.split(|c: char| !c.is_alphanumeric()).max_by_key(|word| word.len())?.to_lowercase();
        let quotes = |line: &str| line.contains(&clue) && sought.share_in(&Vocabulary::of(line)) >= 0.8;
        self.skill_files().filter(|file| self.is_in_reach(file)).find_map(|file| {
            let skill = Skill::read(&file).ok().filter(|skill| skill.text.to_lowercase().lines().any(quotes))?;
            Lint::of(skill.text.as_bytes()).errors.is_empty().then(|| self.name_of(&file, Some(&skill)))
        })
    }

    fn skill_files(&self) -> impl Iterator<Item = PathBuf> {
        let depth = if self.copy.is_some() { PROJECT_DEPTH } else { MAX_DEPTH };
        let walk = WalkDir::new(&self.root).follow_links(true).max_depth(depth).sort_by_file_name().into_iter();
        let is_skill = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy().to_lowercase();
            let is_flat = entry.depth() == 1 && name.ends_with(".md") && name != "readme.md";
            entry.file_type().is_file() && (is_flat || name == "skill.md")
        };
        let entries = walk.filter_entry(|entry| {
            let is_admitted = self.copy.as_ref().is_none_or(|copy| copy.admits(entry.path()));
            is_admitted && entry.file_name() != ".git" && entry.file_name() != "node_modules"
        });
        entries.flatten().filter(is_skill).map(walkdir::DirEntry::into_path)
    }

    fn is_in_reach(&self, file: &Path) -> bool {
        file.parent() == Some(&self.root) || (file.ends_with(FILE) && file.ancestors().nth(2) == Some(&self.root))
    }

    fn name_of(&self, file: &Path, skill: Option<&Skill>) -> String {
        let place =
            if file.parent() == Some(&self.root) { file.file_stem() } else { file.parent().and_then(Path::file_name) };
        let stated = skill.and_then(|skill| skill.document.text("name"));
        stated.map_or_else(|| place.unwrap_or_default().to_string_lossy().into_owned(), String::from)
    }

    pub(crate) fn entry(&self, path: PathBuf, usage: &Usage, now: Timestamp) -> Entry {
        let skill = Skill::read(&path).unwrap_or_else(|_| Skill::parse(String::new()));
        let mut lint = lint(&path).unwrap_or_else(|error| Lint { errors: vec![error.to_string()], ..Lint::default() });
        if path.starts_with(&self.root) && !self.is_in_reach(&path) {
            lint.errors.push(format!("DSH looks only for {}", self.file("NAME").display()));
        }
        let name = self.name_of(&path, Some(&skill));
        let idle = days_between(self.idle_since(&name, &path, &skill, usage), now);
        let status = if !self.is_ours(&path, &skill) {
            Status::Foreign
        } else if skill.is_pinned() {
            Status::Pinned
        } else if idle >= self.config.stale_days {
            Status::Stale
        } else {
            Status::Active
        };
        let used = usage.skills.get(&name);
        Entry {
            description: trace::redact(skill.description()),
            version: skill.version(),
            uses: used.map_or(0, |used| used.uses),
            last_used_at: used.and_then(|used| used.last_used_at),
            days_until_stale: (status == Status::Active).then(|| (self.config.stale_days - idle).ceil() as u32),
            name,
            path,
            scope: self.scope(),
            status,
            lint,
            skill,
        }
    }

    /// Notes that the host has loaded the skill `name` from `folder`, and says whether that is on this shelf.
    pub fn record_use(&self, name: &str, folder: &Path, now: Timestamp) -> Result<bool> {
        let is_root = |folder: &Path| folder == self.root || is_same(folder, &self.root);
        // Another host loads it through a link.
        let linked = fs::canonicalize(folder).unwrap_or_default();
        if !folder.ancestors().take(2).chain(linked.parent()).any(is_root) {
            return Ok(false);
        }
        let _lock = self.lock()?;
        self.ledger.count_use(name, now)?;
        Ok(true)
    }

    /// The latest sign of life. A file whose time cannot be read is never idle.
    pub(crate) fn idle_since(&self, name: &str, file: &Path, skill: &Skill, usage: &Usage) -> Timestamp {
        let modified = fs::metadata(file).and_then(|file| file.modified()).ok().and_then(|time| time.try_into().ok());
        let signs = [usage.skills.get(name).and_then(|used| used.last_used_at), skill.updated_at(), usage.lost_at];
        signs.into_iter().flatten().fold(modified.unwrap_or(Timestamp::MAX), Timestamp::max)
    }
}

/// Whether a SKILL.md or its folder is a link.
fn is_linked(file: &Path) -> bool {
    file.ancestors().take(2).any(Path::is_symlink)
}

/// Whether two paths lead to one place that exists.
pub(crate) fn is_same(one: &Path, other: &Path) -> bool {
    fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}
