//! The engine's view of the real world.

use std::path::Path;
use std::sync::Arc;

use engine::{Abilities, Place, World};
use evidence::Subject;
use jiff::Timestamp;
use learn::Record;
use lessons::{Audience, Learnt, Lesson, Recall, Runbook, Scope};
use rules::{Checkout, Rulebook};
use settings::Config;
use snapshots::Span;
use trace::{Call, Failure, Language};
use workspace::{Folder, Project};

use crate::services::{Live, Stores, project_at};
use crate::{DiskCheckout, places};

/// Evidence that cannot be read at once counts as none, and the thread that writes it reports the cause.
pub(crate) struct RuntimeWorld<'a> {
    pub(crate) stores: &'a Stores,
    /// Absent for a recorded session, whose disk is long gone.
    pub(crate) live: Option<&'a Live>,
    pub(crate) now: Timestamp,
}

/// Where an agent in `cwd` works.
pub(crate) fn place(project: &Project, cwd: &str) -> Place {
    Place {
        identity: project.identity.clone(),
        key: project.key(),
        root: project.working_copy.to_string_lossy().into_owned(),
        workspace: project.working_copy_from(cwd.as_ref()),
    }
}

impl RuntimeWorld<'_> {
    /// `working_copy` as it is spelt from `folder`, with the rules that it carries in force.
    fn enter(&self, working_copy: &Path, folder: &Path) -> Place {
        let place = place(&Project::of(working_copy), &folder.to_string_lossy());
        self.stores.problems.check(self.stores.library.follow(&place.scope()));
        place
    }
}

impl World for RuntimeWorld<'_> {
    fn config(&self) -> &Config {
        &self.stores.config
    }

    fn abilities(&self) -> Abilities {
        self.stores.abilities
    }

    fn language(&self, spoken: Option<Language>) -> Language {
        self.config().language(spoken)
    }

    fn place_at(&self, home: &Place, working_copy: &Path) -> Place {
        if working_copy == Path::new(&home.root) { home.clone() } else { self.enter(working_copy, working_copy) }
    }

    fn other_places(&self, home: &Place, call: &Call) -> Vec<Place> {
        let others = self.live.map(|_| places::others(home.root.as_ref(), call)).unwrap_or_default();
        others.iter().map(|(working_copy, folder)| self.enter(working_copy, folder)).collect()
    }

    fn disk(&self, place: &Place) -> Option<Box<dyn guard::View + '_>> {
        self.live?;
        Some(Box::new(places::disk(&self.stores.snapshots, place.root.as_ref(), &place.key, self.now)))
    }

    fn work(&self, place: &Place, session: &str, turn: u32, has_pushed: bool) -> Option<gates::Work> {
        self.live.filter(|_| self.config().snapshots.enabled)?;
        self.stores.snapshots.work(place.root.as_ref(), session, turn, has_pushed).ok()?
    }

    fn checkout(&self) -> Option<&dyn Checkout> {
        self.live.map(|_| &DiskCheckout as _)
    }

    fn changed_in(&self, place: &Place, span: Span, with_lines: bool) -> Option<Vec<gates::ChangedFile>> {
        self.live.filter(|_| self.config().snapshots.enabled)?;
        self.stores.snapshots.changed_in(place.root.as_ref(), span, with_lines).ok()?
    }

    fn changed_by_others(
        &self,
        place: &Place,
        session: &str,
        mark: Option<i64>,
        looks: bool,
    ) -> Option<(Vec<String>, i64)> {
        self.live.filter(|_| self.config().snapshots.enabled)?;
        let (snapshots, working_copy) = (&self.stores.snapshots, place.root.as_ref());
        if looks {
            snapshots.look_at(working_copy, self.now).ok()?;
        }
        snapshots.changed_by_others(working_copy, session, mark).ok()
    }

    fn undone_since(&self, place: &Place, time: Timestamp) -> Vec<String> {
        self.live.and_then(|_| self.stores.snapshots.undone_since(place.root.as_ref(), time).ok()).unwrap_or_default()
    }

    fn files(&self, place: &Place, cwd: &str) -> Option<Box<dyn gates::Files>> {
        self.live.map(|_| Box::new(Folder { cwd: cwd.into(), working_copy: (&place.root).into() }) as _)
    }

    fn is_named(&self, place: &Place, setting: &str) -> bool {
        project_at(place).is_named(setting)
    }

    fn is_permitted(&self, id: &str) -> bool {
        self.live.and_then(|live| self.stores.problems.check(live.sessions.is_permitted(id, self.now))) == Some(true)
    }

    fn rulebook(&self, place: &Scope) -> Arc<Rulebook> {
        self.stores.problems.check(self.stores.library.rulebook(place)).unwrap_or_default()
    }

    fn recall(&self, prompt: &str, audience: &Audience) -> Option<Recall> {
        let Stores { library, problems, .. } = self.stores;
        if let Some(live) = self.live {
            live.await_model();
        }
        let recall = problems.check(library.recall(prompt, audience));
        for fault in library.faults().unwrap_or_default().iter().take(3) {
            problems.tell(format!("the lesson {} is left out: {}", fault.path, fault.problem));
        }
        recall?
    }

    fn recall_at(&self, failure: &Failure, known: Vec<Lesson>, strictness: f64, audience: &Audience) -> Option<Recall> {
        self.stores.problems.check(self.stores.library.recall_at_failure(failure, known, strictness, audience))?
    }

    fn runbook(&self, place: &Scope) -> Runbook {
        let Stores { evidence, problems, .. } = self.stores;
        problems.check(self.stores.scorebook(evidence).runbook(place)).unwrap_or_default()
    }

    fn about_error(&self, signature: &str, place: &Scope) -> Vec<Lesson> {
        self.stores.problems.check(self.stores.library.about_error(signature, place)).unwrap_or_default()
    }

    fn for_error_in(&self, signature: &str, folder: &str, place: &Scope) -> Vec<Lesson> {
        let lessons = self.stores.library.for_error_in(signature, folder, std::env::consts::OS, place);
        self.stores.problems.check(lessons).unwrap_or_default()
    }

    fn named(&self, lesson: Lesson) -> Lesson {
        self.stores.library.name_learnt(lesson)
    }

    fn effect_of_learning(&self, lesson: &Lesson) -> Learnt {
        self.stores.library.effect_of_learning(lesson)
    }

    fn skill_quoting(&self, error: &str, place: &Place) -> Option<String> {
        self.live.filter(|_| self.config().skills.skills.enabled)?;
        self.stores.shelves(place).each().find_map(|shelf| shelf.quoting(error))
    }

    fn record(&self, subject: &Subject) -> Record {
        self.stores.evidence.record(subject).unwrap_or_default()
    }

    fn was_met_before(&self, project: &str, signature: &str, session: &str) -> bool {
        self.stores.evidence.was_met_before(project, signature, session).unwrap_or_default()
    }
}
