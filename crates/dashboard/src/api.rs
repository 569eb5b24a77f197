//! The calls that the page makes. They are private to it.

use evidence::{Filter, Help};
use serde::Deserialize;
use serde_json::json;

use crate::paging::paged;
use crate::rule_views::Tried;
use crate::session_views::Position;
use crate::{Answer, Dashboard};

#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "camelCase")]
pub(crate) enum Call {
    Settings,
    Pulse,
    Projects,
    Overview { days: u16, width: u32 },
    Helps { help: Help, days: u16, page: u32 },
    Figures { days: u16, width: u32 },
    Sessions { filter: Filter, page: u32 },
    Session { id: String, spot: Position, width: u32 },
    Rules { project: String, page: u32 },
    AddRule { project: String, when: serde_json::Map<String, serde_json::Value>, text: String },
    TryRules { project: String, trigger: Tried },
    Runbook { project: String },
    Snapshots { root: Option<String>, page: u32 },
    Snapshot { root: String, id: String, page: u32 },
    Difference { root: String, id: String, path: String },
    Undo { root: String, id: String, only: Vec<String>, lost: Option<bool>, shown: Option<String> },
    Lessons { query: String, project: String, archived: bool, page: u32 },
    Lesson { path: String },
    Recall { prompt: String, project: String },
    SaveLesson { path: String, text: String, stamp: String },
    ArchiveLesson { path: String },
    RestoreLesson { path: String, version: Option<u32> },
    Skills { page: u32 },
    Skill { name: String },
    SkillDiff { name: String, version: u32 },
    PinSkill { name: String, pinned: bool },
    ArchiveSkill { name: String },
    RestoreSkill { name: String, version: Option<u32> },
    Proposals { page: u32 },
    Decide { id: String, accept: bool },
}

impl Dashboard<'_> {
    pub(crate) fn answer(self, call: Call) -> Answer {
        let (library, shelf, now) = (self.book.library, self.book.shelf, self.now);
        Ok(match call {
            Call::Settings => json!({ "language": self.config.language }),
            Call::Pulse => json!(self.book.evidence.pulse()?),
            Call::Projects => json!(self.projects()?),
            Call::Overview { days, width } => self.overview(days, width)?,
            Call::Helps { help, days, page } => self.helps(help, days, page)?,
            Call::Figures { days, width } => self.figures(days, width)?,
            Call::Sessions { filter, page } => self.sessions(filter, page)?,
            Call::Session { id, spot, width } => self.session(&id, spot, width)?,
            Call::Rules { project, page } => self.rules(&project, page)?,
            Call::AddRule { project, when, text } => self.add_rule(&project, &when, &text)?,
            Call::TryRules { project, trigger } => self.try_rules(&project, &trigger)?,
            Call::Runbook { project } => self.runbook(&project)?,
            Call::Snapshots { root, page } => self.snapshots(root, page)?,
            Call::Snapshot { root, id, page } => self.snapshot(&root, &id, page)?,
            Call::Difference { root, id, path } => json!(self.snapshots.difference(root.as_ref(), &id, &path)?),
            Call::Undo { root, id, only, lost, shown } => self.undo(&root, id, only, lost == Some(true), shown)?,
            Call::Lessons { query, project, archived, page } => self.lessons(&query, &project, archived, page)?,
            Call::Lesson { path } => self.lesson(&path)?,
            Call::Recall { prompt, project } => self.recall(&prompt, &project)?,
            Call::SaveLesson { path, text, stamp } => {
                json!(library.edit(&self.lesson_at(&path)?, &text, &stamp, now)?)
            }
            Call::ArchiveLesson { path } => json!(library.archive(&self.lesson_at(&path)?, now)?),
            Call::RestoreLesson { path, version } => json!(library.restore(&self.lesson_at(&path)?, version, now)?),
            Call::Skills { page } => paged([shelf.list(now), shelf.archived(now)].concat(), page),
            Call::Skill { name } => self.skill(&name)?,
            Call::SkillDiff { name, version } => {
                json!(trace::redact(&shelf.changes_since(&name, Some(version), now)?))
            }
            Call::PinSkill { name, pinned } => json!(shelf.change(&name, &skills::Change::Pin(pinned), now)?),
            Call::ArchiveSkill { name } => json!(shelf.archive(&name, now)?),
            Call::RestoreSkill { name, version } => json!(shelf.restore(&name, version, now)?),
            Call::Proposals { page } => paged(shelf.proposals(), page),
            Call::Decide { id, accept } => json!(shelf.decide(&id, accept, now)?.state),
        })
    }
}
