//! Whether a search through a folder would show a line of a file that a rule keeps from the model.

use guard::GitState;
use shell::Search;
use trace::path;

use crate::Scene;
use crate::expressions::compile;
use crate::paths::Patterns;

impl Scene<'_> {
    /// The names at the top of the project. A walk of all of it at every search would cost more than it could find.
    pub(crate) fn top_names(&self) -> Vec<String> {
        let Some(view) = self.view else { return Vec::new() };
        let entries = ["*", ".*"].into_iter().flat_map(|names| view.expand(&format!("{}/{names}", self.root)).entries);
        entries.map(|entry| path::name(&entry.path).to_owned()).collect()
    }

    /// The first file at or below `start` that is `kept` from the model, and in which `search` of `folder` finds a line.
    pub(crate) fn found_by(&self, search: &Search, folder: &str, start: &str, kept: &Patterns) -> Option<String> {
        let (view, globs) = (self.view?, Patterns::of_a_search(&search.globs));
        let is_searched = |file: &str| {
            let is_hidden = file.get(folder.len()..).is_some_and(|rest| rest.split('/').any(|it| it.starts_with('.')));
            globs.matches(&file.to_lowercase()) && !(search.skips_hidden && is_hidden)
        };
        let has_a_hit = |file: &str| {
            let text = self.text(file).unwrap_or_default();
            // A pattern that only the search itself can read may find anything.
            let finds =
                |pattern: &String| compile(pattern).ok().is_none_or(|it| text.lines().any(|line| it.is_match(line)));
            search.patterns.is_empty() || search.patterns.iter().any(finds)
        };
        // A glob that names a file has it searched, whatever git says.
        let skips_ignored = search.skips_ignored && search.globs.iter().all(|glob| glob.starts_with('!'));
        let is_ignored = |file: &str| {
            let states = view.status(self.root, &[file.to_owned()]).unwrap_or_default();
            states.iter().any(|(_, state)| *state == GitState::Ignored)
        };
        view.files(&format!("{}/{start}", self.root), &|_| false).entries.iter().find_map(|entry| {
            let file =
                self.inside(&entry.path).filter(|file| kept.matches(&file.to_lowercase()) && is_searched(file))?;
            (has_a_hit(&entry.path) && !(skips_ignored && is_ignored(&entry.path))).then(|| file.to_owned())
        })
    }
}
