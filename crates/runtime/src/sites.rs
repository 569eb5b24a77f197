//! Which project a recorded session was of.

use std::collections::HashMap;
use std::path::Path;

use hosts::{Log, Origin, Site};
use workspace::Project;

/// The projects of the sites met so far. Asking git takes longer than playing most sessions.
#[derive(Default)]
pub struct Sites(HashMap<Site, Project>);

impl Sites {
    /// The project of a session at `site`.
    pub fn project(&mut self, site: Site) -> &Project {
        self.0.entry(site).or_insert_with_key(project_of)
    }

    /// The working copy of `project` that a session at `site` ran in, if it did.
    pub(crate) fn working_copy(&mut self, site: Site, project: &Project) -> Option<Project> {
        let folder = Path::new(&site.cwd);
        let was_inside = folder.starts_with(&project.working_copy) && !folder.is_dir();
        let found = self.project(site);
        if found.identity == project.identity { Some(found.clone()) } else { was_inside.then(|| project.clone()) }
    }

    /// Whether the start of `log` leaves it open that it is of `project`, so that the rest is worth reading.
    pub(crate) fn may_be_of(&mut self, log: &Log, project: &Project) -> bool {
        log.site.clone().is_none_or(|site| self.working_copy(site, project).is_some())
    }
}

/// Where the session's folder is gone, git cannot say which project it was, and the log may.
fn project_of(Site { cwd, origin }: &Site) -> Project {
    let folder = Path::new(cwd);
    match origin {
        _ if folder.is_dir() => Project::of(folder),
        Some(Origin::Remote(url)) => Project::of_remote(url, folder.to_owned()),
        Some(Origin::Worktree { root, of }) => Project { working_copy: root.into(), ..Project::of(of.as_ref()) },
        None => Project { identity: cwd.clone(), working_copy: folder.to_owned() },
    }
}
