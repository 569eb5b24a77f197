//! The calls that the page makes. They are private to it.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Dashboard;

const PAGE_SIZE: usize = 50;

pub(crate) type Answer = anyhow::Result<Value>;

#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "camelCase")]
pub(crate) enum Call {
    Settings,
    Overview { width: u32 },
    Sessions { page: u32 },
    Session { id: String, page: Option<u32>, width: u32 },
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
            Call::Overview { width } => self.overview(width)?,
            Call::Sessions { page } => self.sessions(page)?,
            Call::Session { id, page, width } => self.session(&id, page, width)?,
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

/// One page of `all`, counting from 0. A page past the end gives the last.
pub(crate) fn paged<T: Serialize>(all: Vec<T>, page: u32) -> Value {
    let pages = all.len().div_ceil(PAGE_SIZE).max(1);
    let page = (page as usize).min(pages - 1);
    json!({ "rows": all.iter().skip(page * PAGE_SIZE).take(PAGE_SIZE).collect::<Vec<_>>(), "total": all.len(), "page": page, "pages": pages })
}
