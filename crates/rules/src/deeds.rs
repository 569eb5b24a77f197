//! One call, as all the rules see it. Each part is worked out once, and only if a rule needs it.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;

use gates::ChangedFile;
use shell::Search;
use trace::Call;

use crate::Scene;
use crate::accesses::{Access, AccessKind};
use crate::commands::{Run, runs};
use crate::lines::AddedLines;

pub(crate) struct Deeds<'a> {
    pub(crate) call: &'a Call,
    pub(crate) scene: &'a Scene<'a>,
    pub(crate) runs: Vec<Run<'a>>,
    pub(crate) writes: Vec<Access<'a>>,
    looks: OnceCell<Vec<Access<'a>>>,
    shown: OnceCell<Vec<(Access<'a>, Option<Search>)>>,
    top_names: OnceCell<Vec<String>>,
    planned: OnceCell<(Vec<ChangedFile>, AddedLines)>,
    in_the_turn: OnceCell<AddedLines>,
    arguments: OnceCell<String>,
    /// By the place of the command.
    branches: RefCell<HashMap<usize, Vec<String>>>,
}

impl<'a> Deeds<'a> {
    pub(crate) fn of(call: &'a Call, scene: &'a Scene<'a>) -> Self {
        Self {
            call,
            scene,
            runs: runs(call.commands()),
            writes: scene.writes(call),
            looks: OnceCell::new(),
            shown: OnceCell::new(),
            top_names: OnceCell::new(),
            planned: OnceCell::new(),
            in_the_turn: OnceCell::new(),
            arguments: OnceCell::new(),
            branches: RefCell::default(),
        }
    }

    pub(crate) fn looks(&self) -> &[Access<'a>] {
        self.looks.get_or_init(|| self.scene.looks(self.call))
    }

    /// The files that it shows, and the folders that it searches.
    pub(crate) fn shown(&self) -> &[(Access<'a>, Option<Search>)] {
        let under_each_name = |shown: shell::Shown| {
            self.scene.accesses(&shown.path, AccessKind::Reads).into_iter().map(move |it| (it, shown.search.clone()))
        };
        self.shown.get_or_init(|| self.call.shown().into_iter().flat_map(under_each_name).collect())
    }

    /// The names at the top of the project, if it searches all of that.
    pub(crate) fn searched_names(&self) -> &[String] {
        let searches_all =
            |(access, search): &(Access, Option<Search>)| search.is_some() && access.key.as_deref() == Some("");
        self.top_names
            .get_or_init(|| if self.shown().iter().any(searches_all) { self.scene.top_names() } else { Vec::new() })
    }

    pub(crate) fn arguments(&self) -> &str {
        self.arguments.get_or_init(|| self.call.argument_text())
    }

    /// The branches that the command `at` acts on.
    pub(crate) fn branches(&self, at: usize) -> Vec<String> {
        let commands = self.call.commands();
        let find = || self.scene.branches_of(&commands[at], &commands[..at]);
        self.branches.borrow_mut().entry(at).or_insert_with(find).clone()
    }

    /// The first line that it adds by `access` and that `is_sought`. One that an earlier call took out is only moved.
    pub(crate) fn added_line(&self, access: &Access, is_sought: impl Fn(&str) -> bool) -> Option<&str> {
        let written = access.origin.filter(|_| access.kind == AccessKind::Writes)?.0.path();
        let file = self.scene.inside(written).unwrap_or(written);
        let (changes, lines) = self.planned.get_or_init(|| {
            let changes = self.scene.planned_changes(self.call);
            let lines = AddedLines::of(&changes);
            (changes, lines)
        });
        let with_the_turn =
            || AddedLines::of(&[self.scene.turn.map(|turn| turn()).unwrap_or_default(), changes.clone()].concat());
        let is_new = |line: &&String| self.in_the_turn.get_or_init(with_the_turn).to(file).contains(line);
        lines.to(file).iter().filter(|line| is_sought(line)).find(is_new).map(String::as_str)
    }

    /// The text that a file will have when the command `at` starts.
    pub(crate) fn text_before(&self, file: &str, at: usize) -> Option<String> {
        let writes_it = |command: &&shell::Command| command.effects.iter().any(|effect| effect.path() == file);
        match self.call.commands()[..at].iter().rfind(writes_it) {
            Some(writer) if writer.effects.contains(&shell::Effect::Truncate(file.to_owned())) => writer.written_text(),
            Some(_) => None,
            None => self.scene.text(file),
        }
    }
}
