//! The skills that an agent sees in one working copy: the project's, and those for every project.

use jiff::Timestamp;
use workspace::Project;

use crate::change::check_unlike;
use crate::{Entry, Error, Request, Result, Scope, Shelf};

/// The home's shelf together with a project's.
pub struct Shelves<'a> {
    global: &'a Shelf,
    project: Result<Shelf>,
}

impl<'a> Shelves<'a> {
    /// Links are resolved now, so this is made anew for each piece of work.
    pub fn new(global: &'a Shelf, project: &Project) -> Self {
        Self { global, project: global.of_project(project) }
    }

    /// Why the project's skills are left out, if that is news.
    pub fn problem(&self) -> Option<&Error> {
        self.project.as_ref().err().filter(|error| matches!(error, Error::LeadsOutside(_)))
    }

    /// Each shelf. The project's is first, because a host prefers its skill to another of the same name.
    pub fn each(&self) -> impl Iterator<Item = &Shelf> {
        self.project.iter().chain([self.global])
    }

    /// The shelf of that scope.
    pub fn of(&self, scope: Scope) -> std::result::Result<&Shelf, &Error> {
        match scope {
            Scope::Global => Ok(self.global),
            Scope::Project => self.project.as_ref(),
        }
    }

    /// The shelf that `name` means: one on which it lies, else one that remembers it, else the home's.
    pub fn holding(&self, name: &str) -> &Shelf {
        let holder = self.each().find(|shelf| shelf.holds(name));
        holder.or_else(|| self.each().find(|shelf| shelf.remembers(name))).unwrap_or(self.global)
    }

    /// The skills of both shelves.
    pub fn list(&self, now: Timestamp) -> Vec<Entry> {
        self.each().flat_map(|shelf| shelf.list(now)).collect()
    }

    /// The archived skills of both shelves.
    pub fn archived(&self, now: Timestamp) -> Vec<Entry> {
        self.each().flat_map(|shelf| shelf.archived(now)).collect()
    }

    /// Fails as `request` would on `shelf`, or if it would clash with the other shelf. Changes no skill.
    pub fn check(&self, shelf: &Shelf, name: &str, request: &Request, now: Timestamp) -> Result<()> {
        let held_by_other = self.each().find(|other| other.scope() != shelf.scope() && other.holds(name));
        match (request, held_by_other) {
            (Request::Create(_), Some(_)) => Err(Error::Exists(name.to_owned())),
            // The reverse is fine: what one project has may be wanted in all.
            (Request::Create(draft), None) if shelf.scope() == Scope::Project => {
                check_unlike(name, &shelf.preview_new(name, draft, now)?, self.global.list(now))
            }
            (_, Some(other)) if !shelf.holds(name) && !shelf.remembers(name) => {
                Err(Error::OtherScope { name: name.to_owned(), scope: other.scope().name() })
            }
            _ => shelf.check(name, request, now),
        }
    }
}
