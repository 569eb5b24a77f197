//! What every command starts from: the home, the settings, and a way to print.

use std::fmt::Display;
use std::io::{self, IsTerminal, Read, Write};

use anyhow::{Context, Result, bail, ensure};
use evidence::{Evidence, LessonUse};
use indicatif::{ProgressBar, ProgressStyle};
use jiff::Timestamp;
use lessons::{Library, Scope};
use runtime::Scorebook;
use serde::Serialize;
use settings::Settings;
use store::Home;
use trace::Language;
use workspace::Project;

use crate::exit::Exit;

pub(crate) struct App {
    pub(crate) home: Home,
    pub(crate) settings: Settings,
    pub(crate) json: bool,
}

/// All that a [`Scorebook`] reads.
pub(crate) struct Stores {
    pub(crate) library: Library,
    pub(crate) shelf: skills::Shelf,
    pub(crate) evidence: Evidence,
}

impl Stores {
    pub(crate) fn scorebook(&self) -> Scorebook<'_> {
        Scorebook { library: &self.library, shelf: &self.shelf, evidence: &self.evidence }
    }
}

pub(crate) fn home() -> Result<Home> {
    let home = Home::from_environment().context("cannot find the home folder; set DSH_HOME")?;
    home.make_private();
    Ok(home)
}

pub(crate) fn current_folder() -> Result<std::path::PathBuf> {
    std::env::current_dir().context("cannot read the current folder")
}

impl App {
    pub(crate) fn open(json: bool) -> Result<Self> {
        Self::open_despite_errors(json)?.checked()
    }

    /// For a command that promises to leave the home as it is.
    pub(crate) fn open_without_writing(json: bool) -> Result<Self> {
        let home = Home::from_environment().context("cannot find the home folder; set DSH_HOME")?;
        Self { settings: Settings::peek(&home), home, json }.checked()
    }

    fn checked(self) -> Result<Self> {
        if !self.settings.errors.is_empty() {
            bail!(self.settings.errors.join("\nsteersman: "));
        }
        warn_of(&self.settings.warnings);
        Ok(self)
    }

    /// For a command that must work whatever is wrong with the settings, and does not list their errors itself.
    pub(crate) fn open_naming_errors(json: bool) -> Result<Self> {
        let app = Self::open_despite_errors(json)?;
        warn_of(app.settings.errors_with_outcome().iter().chain(&app.settings.warnings));
        Ok(app)
    }

    pub(crate) fn open_despite_errors(json: bool) -> Result<Self> {
        let home = home()?;
        Ok(Self { settings: Settings::load(&home, &serde_json::Value::Null), home, json })
    }

    /// The lessons, with their index up to date.
    pub(crate) fn library(&self) -> Result<Library> {
        let library = Library::open(&self.home, &self.settings.config.lessons)?;
        library.refresh(progress("Indexing"))?;
        library.enter(&self.place()?)?;
        warn_of_faults(&library.faults()?);
        Ok(library)
    }

    /// The language that the settings or the locale ask for.
    pub(crate) fn language(&self) -> Language {
        self.settings.config.language(None)
    }

    /// The scope of the working copy that the current folder belongs to.
    pub(crate) fn place(&self) -> Result<Scope> {
        Ok(place_of(&Project::of(&current_folder()?)))
    }

    /// Lessons can be read in a home that cannot be written, so the evidence may be an empty stand-in.
    pub(crate) fn stores(&self) -> Result<Stores> {
        let evidence = self.evidence().or_else(|error| {
            eprintln!("steersman: going on without the evidence: {error}");
            Evidence::in_memory()
        })?;
        Ok(Stores { library: self.library()?, shelf: self.shelf(), evidence })
    }

    pub(crate) fn shelf(&self) -> skills::Shelf {
        skills::Shelf::new(&self.home, &self.settings.config.skills)
    }

    pub(crate) fn snapshots(&self) -> snapshots::Snapshots {
        snapshots::Snapshots::new(&self.home, &self.settings.config.snapshots)
    }

    pub(crate) fn evidence(&self) -> Result<Evidence> {
        Ok(Evidence::open(&self.home)?)
    }

    /// Notes a use of the lessons for `close-gate`. The use itself has succeeded, so a failure here is only reported.
    pub(crate) fn note_lesson_use(&self, lesson_use: LessonUse) {
        let note =
            || anyhow::Ok(self.evidence()?.note_lesson_use(lesson_use, "", self.place()?.key(), Timestamp::now())?);
        if let Err(error) = note() {
            eprintln!("steersman: close-gate will not know of this: {error}");
        }
    }

    /// Prints `value` as one line of JSON, or `lines` for a person.
    pub(crate) fn print(&self, value: &impl Serialize, lines: impl IntoIterator<Item = String>) -> Result<Exit> {
        let mut out = io::stdout().lock();
        if self.json {
            writeln!(out, "{}", serde_json::to_string(value)?)?;
        } else {
            for line in lines {
                writeln!(out, "{line}")?;
            }
        }
        Ok(Exit::Success)
    }
}

pub(crate) fn place_of(project: &Project) -> Scope {
    Scope::working_copy(&project.key(), &project.working_copy.to_string_lossy())
}

/// The skills of the current folder's project, together with the `global` ones.
pub(crate) fn shelves(global: &skills::Shelf) -> Result<skills::Shelves<'_>> {
    let shelves = skills::Shelves::new(global, &Project::of(&current_folder()?));
    if let Some(problem) = shelves.problem() {
        eprintln!("steersman: {problem}");
    }
    Ok(shelves)
}

pub(crate) fn warn_of(problems: impl IntoIterator<Item: Display>) {
    for problem in problems {
        eprintln!("steersman: {problem}");
    }
}

pub(crate) fn warn_of_faults(faults: &[lessons::Fault]) {
    warn_of(faults.iter().map(|fault| format!("left out {}: {}", fault.path, fault.problem)));
}

/// A bar on a terminal's standard error, which goes away when the work is done.
pub(crate) fn progress(label: &'static str) -> impl FnMut(usize, usize) {
    bar(label, "{msg} {wide_bar} {pos}/{len}")
}

pub(crate) fn download_progress() -> impl FnMut(usize, usize) {
    bar("Downloading", "{msg} {wide_bar} {bytes}/{total_bytes}")
}

fn bar(label: &'static str, template: &'static str) -> impl FnMut(usize, usize) {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = ProgressBar::no_length().with_style(style).with_message(label);
    move |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    }
}

/// Asks the person at the terminal whether to do `action`, and fails unless they say yes.
pub(crate) fn confirm(action: &str) -> Result<()> {
    ensure!(io::stdin().is_terminal(), "this would {action}; add --yes to go ahead");
    eprint!("Go ahead, and {action}? [y/N] ");
    let answer = io::stdin().lines().next().transpose()?.unwrap_or_default();
    ensure!(trace::listed("y yes", &answer.trim().to_lowercase()), "nothing was changed");
    Ok(())
}

/// The words of an argument as one text, or standard input if the argument is `-`.
pub(crate) fn text_or_stdin(words: &[String], limit: u64) -> Result<String> {
    if words == ["-"] { read_stdin(limit) } else { Ok(words.join(" ")) }
}

pub(crate) fn read_stdin(limit: u64) -> Result<String> {
    let mut bytes = Vec::new();
    io::stdin().take(limit + 1).read_to_end(&mut bytes).context("cannot read standard input")?;
    ensure!(bytes.len() as u64 <= limit, "standard input is larger than the limit of {limit} bytes");
    store::decode(&bytes).context("standard input is not UTF-8 or UTF-16 text")
}

/// A count with its noun, whose plural must be regular.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    let ending = if noun.ends_with('x') { "es" } else { "s" };
    format!("{count} {noun}{}", if count == 1 { "" } else { ending })
}

/// A time as the user's clock showed it.
pub(crate) fn local(time: jiff::Timestamp) -> String {
    time.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d %H:%M:%S").to_string()
}
