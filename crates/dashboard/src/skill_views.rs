use serde_json::json;

use crate::{Answer, Dashboard, markdown};

impl Dashboard<'_> {
    pub(crate) fn skill(self, name: &str) -> Answer {
        let entry = self.book.shelf.find(name, self.now)?;
        let mut answer = json!(entry);
        answer["html"] = json!(markdown::to_html(&trace::redact(entry.skill.body())));
        answer["record"] = json!(self.book.skill_record(name, &entry.skill));
        // Someone else's skill has no history of ours.
        answer["versions"] = json!(self.book.shelf.versions(name, self.now).unwrap_or_default());
        Ok(answer)
    }
}
