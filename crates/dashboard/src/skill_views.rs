//! The skills of the home and of each project, and the proposals to change them.

use std::cmp::Reverse;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use skills::{Change, Entry, Shelf, State};
use words::say;

use crate::changing::{ensure_as_shown, stamp};
use crate::mirror::{Outcomes, Time, Version, each, mirror};
use crate::paging::{Paged, paged};
use crate::{Dashboard, markdown};

mirror!(enum Status = skills::Status { Active, Stale, Pinned, Foreign, Archived });
mirror!(enum ProposalState = State { Open, Accepted, Rejected });

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct SkillName {
    name: String,
    /// The key of the project that holds it, unless it is for all.
    project: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Skill {
    id: SkillName,
    description: String,
    status: Status,
    uses: u64,
    last_used_at: Option<Time>,
    days_until_stale: Option<u32>,
    errors: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct SkillPage {
    skill: Skill,
    html: String,
    record: Outcomes,
    versions: Vec<Version>,
    stamp: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Proposal {
    id: String,
    project: Option<String>,
    created_at: Time,
    state: ProposalState,
    title: String,
    reason: String,
    evidence: Vec<String>,
    patch: String,
}

impl Skill {
    fn of(project: Option<String>, entry: Entry) -> Self {
        Self {
            id: SkillName { name: entry.name, project },
            description: entry.description,
            status: entry.status.into(),
            uses: entry.uses,
            last_used_at: entry.last_used_at.map(Time::from),
            days_until_stale: entry.days_until_stale,
            errors: entry.lint.errors,
        }
    }
}

impl Dashboard<'_> {
    pub(crate) fn skills(self, page: u32) -> Result<Paged<Skill>> {
        let mut all = self.on_each_shelf(|shelf| [shelf.list(self.now), shelf.archived(self.now)].concat())?;
        all.sort_by_key(|(_, entry)| entry.status == skills::Status::Archived);
        paged(all, page, |(project, entry)| Ok(Skill::of(project, entry)))
    }

    pub(crate) fn skill(self, SkillName { name, project }: SkillName) -> Result<SkillPage> {
        let shelf = self.shelf(project.as_deref())?;
        let entry = shelf.find(&name, self.now)?;
        // Someone else's skill has no history of ours.
        let versions = shelf.versions(&name, self.now).unwrap_or_default();
        let text = (entry.status != skills::Status::Archived).then(|| entry.skill.text());
        Ok(SkillPage {
            stamp: stamp(text, &versions),
            html: markdown::to_html(&trace::redact(entry.skill.body())),
            record: self.book.skill_record(&name, &entry.skill).into(),
            versions: each(versions),
            skill: Skill::of(project, entry),
        })
    }

    pub(crate) fn skill_diff(self, SkillName { name, project }: SkillName, version: u32) -> Result<String> {
        Ok(trace::redact(&self.shelf(project.as_deref())?.changes_since(&name, Some(version), self.now)?))
    }

    pub(crate) fn pin_skill(self, skill: SkillName, pinned: bool, stamp: String) -> Result<()> {
        self.change_skill(skill, &stamp, |shelf, name| shelf.change(name, &Change::Pin(pinned), self.now).map(drop))
    }

    pub(crate) fn archive_skill(self, skill: SkillName, stamp: String) -> Result<()> {
        self.change_skill(skill, &stamp, |shelf, name| shelf.archive(name, self.now))
    }

    pub(crate) fn restore_skill(self, skill: SkillName, version: Option<u32>, stamp: String) -> Result<()> {
        self.change_skill(skill, &stamp, |shelf, name| shelf.restore(name, version, self.now))
    }

    fn change_skill(
        self,
        skill: SkillName,
        shown: &str,
        change: impl FnOnce(&Shelf, &str) -> skills::Result<()>,
    ) -> Result<()> {
        let _alone = self.lock()?;
        let SkillPage { skill: Skill { id, .. }, stamp, .. } = self.skill(skill)?;
        ensure_as_shown(&stamp, shown)?;
        Ok(change(&self.shelf(id.project.as_deref())?, &id.name)?)
    }

    pub(crate) fn proposals(self, page: u32) -> Result<Paged<Proposal>> {
        paged(self.all_proposals()?, page, |(project, proposal)| {
            let skills::Proposal { id, created_at, state, title, reason, evidence, patch, .. } = proposal;
            Ok(Proposal {
                id,
                project,
                created_at: created_at.into(),
                state: state.into(),
                title,
                reason,
                evidence,
                patch,
            })
        })
    }

    /// The open ones first, and the newest first among those.
    pub(crate) fn all_proposals(self) -> Result<Vec<(Option<String>, skills::Proposal)>> {
        let mut all = self.on_each_shelf(Shelf::proposals)?;
        all.sort_by_key(|(_, proposal)| (proposal.state != State::Open, Reverse(proposal.created_at)));
        Ok(all)
    }

    pub(crate) fn decide(self, id: String, project: Option<String>, accept: bool) -> Result<()> {
        Ok(self.shelf(project.as_deref())?.decide(&id, accept, self.now).map(drop)?)
    }

    /// What `find` finds on the home's shelf and then on each project's, with the key of that project.
    fn on_each_shelf<T>(self, find: impl Fn(&Shelf) -> Vec<T>) -> Result<Vec<(Option<String>, T)>> {
        let mut all: Vec<_> = find(self.book.shelf).into_iter().map(|found| (None, found)).collect();
        for place in self.places()? {
            let project = workspace::Project { identity: place.identity, working_copy: place.root.into() };
            let shelf = self.book.shelf.of_project(&project).ok().filter(|_| project.working_copy.is_dir());
            all.extend(shelf.iter().flat_map(&find).map(|found| (Some(place.project.clone()), found)));
        }
        Ok(all)
    }

    fn shelf(self, project: Option<&str>) -> Result<Shelf> {
        let global = Shelf::new(self.home, &self.config.skills);
        let Some(key) = project else { return Ok(global) };
        Ok(global.of_project(&self.working_copy(key)?.with_context(|| say!(self.language, "page-no-folder"))?)?)
    }
}
