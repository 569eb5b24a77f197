//! Lessons: the list, one with its record, and a trial of recall.

use lessons::{Audience, Context, Entry, LessonId, Scope};
use serde_json::json;

use crate::paging::paged;
use crate::{Answer, Dashboard, markdown};

const MAX_HITS: usize = 200;
/// In the filter by project, this stands for the lessons that apply everywhere.
const GLOBAL: &str = "*";

fn scope(project: &str) -> Scope {
    if project.is_empty() || project == GLOBAL { Scope::Global } else { Scope::Project(project.to_owned()) }
}

impl Dashboard<'_> {
    /// Only a lesson that the store knows is ever opened, whatever path is sent.
    pub(crate) fn lesson_at(self, path: &str) -> lessons::Result<LessonId> {
        self.book.library.find_ever(path, &Scope::Global)
    }

    pub(crate) fn lessons(self, query: &str, project: &str, archived: bool, page: u32) -> Answer {
        let (library, query) = (self.book.library, query.trim());
        let wanted = (!project.is_empty()).then(|| scope(project));
        let mut entries = match (archived, query) {
            (true, _) => {
                let holds_query = |entry: &Entry| {
                    format!("{} {}", entry.id, entry.title).to_lowercase().contains(&query.to_lowercase())
                };
                library.archived_entries().into_iter().filter(holds_query).collect()
            }
            (false, "") => library.list(None)?,
            (false, _) => library
                .search_words(query, wanted.as_ref(), MAX_HITS)?
                .into_iter()
                .map(|hit| Entry { id: hit.id, title: hit.title })
                .collect(),
        };
        entries.retain(|entry| wanted.as_ref().is_none_or(|wanted| entry.id.scope().project() == *wanted));
        Ok(paged(entries, page))
    }

    pub(crate) fn lesson(self, path: &str) -> Answer {
        let (library, id) = (self.book.library, self.lesson_at(path)?);
        let source = library.file(&id).exists().then(|| library.source(&id)).transpose()?;
        let lesson = if source.is_some() { library.read(&id) } else { library.read_version(&id, None) }?;
        let mut answer = json!(self.book.score(&lesson));
        answer["html"] = json!(markdown::to_html(&lesson.text()));
        answer["source"] = json!(source);
        answer["versions"] = json!(library.versions(&id));
        if let Ok(Some(terms)) = lesson.terms_of_rule() {
            answer["rule"] = json!({ "action": terms.action, "effect": crate::rule_views::effect(&terms), "firings": self.firings(&id)? });
        }
        Ok(answer)
    }

    pub(crate) fn recall(self, prompt: &str, project: &str) -> Answer {
        let audience =
            Audience { place: &scope(project), context: &Context::default(), worth: &|lesson| self.book.worth(lesson) };
        let recall = self.book.library.recall(prompt, &audience)?;
        let given = recall.iter().flat_map(|recall| &recall.lessons);
        let lessons: Vec<_> =
            given.map(|given| json!({ "lesson": given.lesson.id, "why": given.why.to_string() })).collect();
        Ok(json!({ "lessons": lessons, "text": recall.map(|recall| recall.message) }))
    }
}
