//! Trying a rule on the calls that its author says it must and must not fire on. Nothing is run.

use gates::{ChangedFile, CheckState, Ledger};
use shell::{Dialect, Shown};
use trace::{Call, Edit, Ending, Intent, Invocation, Observation, Report};

use crate::accesses::Access;
use crate::{Checkout, Rule, RuleError, Rulebook, Scene, TurnEnd};

/// The branch on which every example starts.
struct StartingBranch(String);

impl Checkout for StartingBranch {
    fn branch(&self, _: &str) -> Option<String> {
        Some(self.0.clone())
    }
}

impl Rule {
    /// Refuses a rule that misses one of `fires`, or fires on one of `passes`, in an empty working copy at `root`.
    ///
    /// An example is a shell command, or for a rule about files also `FILE` or `FILE: LINE`. It is a whole turn, in
    /// which nothing has passed before, on a branch that the rule names.
    pub fn check_examples(&self, fires: &[String], passes: &[String], root: &str) -> Result<(), RuleError> {
        let named = self.terms.branch.iter().find(|branch| !branch.starts_with('!'));
        let branch = StartingBranch(named.map_or("main".to_owned(), |pattern| pattern.replace('*', "x")));
        let scene = Scene { checkout: Some(&branch), ..Scene::at(root) };
        let book = Rulebook::new([self]);
        let cases = fires.iter().map(|example| (example, true)).chain(passes.iter().map(|example| (example, false)));
        for (example, must_fire) in cases {
            let fired =
                readings(example.trim()).into_iter().any(|call| fires_on(&book, Call::read(call, root), &scene));
            if fired != must_fire {
                let note = match (self.terms.branch.is_empty(), self.terms.require.is_empty()) {
                    (false, _) => format!(", which starts on the branch {}", branch.0),
                    (_, false) => ", before which nothing has passed".to_owned(),
                    _ => String::new(),
                };
                return Err(RuleError::FailsExample { example: example.clone(), fired, note });
            }
        }
        Ok(())
    }
}

/// The calls that `example` may stand for.
fn readings(example: &str) -> Vec<Invocation> {
    let start = example.split(": ").next().unwrap_or(example);
    let names_a_file = !start.contains(char::is_whitespace) && !shell::is_known(start);
    let on_the_file = names_a_file.then(|| [example_write(example), example_read(example)]);
    std::iter::once(Invocation::shell(example, Dialect::Bash)).chain(on_the_file.into_iter().flatten()).collect()
}

/// The call of a tool that writes `FILE`, or that writes `FILE: LINE`.
pub fn example_write(example: &str) -> Invocation {
    let (path, line) = example.split_once(": ").unwrap_or((example, ""));
    let edits = vec![Edit { from: None, to: line.to_owned() }];
    Invocation { intent: Intent::Write { path: path.to_owned(), whole: true, edits }, ..Invocation::default() }
}

/// The call of a tool that reads a file.
pub fn example_read(file: &str) -> Invocation {
    let shown = vec![Shown { path: file.to_owned(), search: None }];
    Invocation { intent: Intent::Read, subject: file.to_owned(), shown, ..Invocation::default() }
}

fn fires_on(book: &Rulebook, call: Call, scene: &Scene) -> bool {
    let ruling = book.judge(&call, scene);
    if !ruling.objections.is_empty() || !ruling.reminders.is_empty() {
        return true;
    }
    let file = |access: &Access| {
        let change = if scene.is_new(access) { "added" } else { "edited" }.to_owned();
        Some(ChangedFile { path: scene.inside(&access.path)?.to_owned(), change, ..ChangedFile::default() })
    };
    let (files, lines): (Vec<_>, _) =
        (scene.writes(&call).iter().filter_map(file).collect(), scene.planned_changes(&call));
    let (mut ledger, success) =
        (Ledger::default(), Report { ending: Ending::Exited { status: 0 }, output: String::new(), job: None });
    ledger.observe(&Observation::read(0, call.into(), &success), scene.workspace, None);

    let (changed, turn) = (|| files.clone(), || lines.clone());
    let changed_in_session = || files.iter().map(|file| file.path.clone()).collect();
    let end = TurnEnd { changed: &changed, changed_in_session: &changed_in_session, marks: &[] };
    let scene = Scene { ledger: Some(&ledger), turn: Some(&turn), ..*scene };
    let is_due = |(_, command): &(&Rule, &str)| {
        ledger.has_changed_code() && ledger.state_of(command, scene.workspace) != CheckState::Passed
    };
    book.required_at_turn_end().iter().any(is_due)
        || [true, false].iter().any(|it| !book.at_turn_end(&end, &scene, *it).is_empty())
}
