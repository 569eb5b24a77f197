//! Commands as a lesson shows them: to be pasted into a new shell at the top of the project.

use shell::{Command, Link};
use trace::{path, redact};

use crate::goal::targets;

const MASK: &str = "[redacted]";

trace::patterns! {
    /// A word as it is written, with its quotes.
    WORD = r#"(?:[^\s'"\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+"#;
}

/// Writes commands one after another, with the `cd`s between them.
pub(crate) struct Line<'w> {
    workspace: &'w str,
    folder: String,
    pub(crate) text: String,
    /// The variables that stand in for secrets.
    pub(crate) secrets: Vec<String>,
}

impl<'w> Line<'w> {
    pub(crate) fn new(workspace: &'w str) -> Self {
        Self { workspace, folder: workspace.to_owned(), text: String::new(), secrets: Vec::new() }
    }

    pub(crate) fn push(&mut self, command: &Command) {
        if command.cwd != self.folder {
            let folder = self.relative(&command.cwd);
            self.append(&if folder.contains(' ') { format!("cd \"{folder}\"") } else { format!("cd {folder}") });
            self.folder.clone_from(&command.cwd);
        }
        let text = self.spell(command);
        // Braces keep the `&` from taking all that stands before it into the background.
        self.append(&if command.link == Link::Background { format!("{{ {text} & }}") } else { text });
    }

    fn append(&mut self, text: &str) {
        self.text += if self.text.is_empty() { "" } else { " && " };
        self.text += text;
    }

    /// One command, with no secret and no path that holds only in this working copy.
    pub(crate) fn spell(&mut self, command: &Command) -> String {
        let text = redact(&command.text.replace("\\\n", " "));
        let mut words: Vec<String> = Vec::new();
        for word in WORD.find_iter(&text).map(|word| word.as_str()) {
            let word = if word.contains(MASK) { self.name_secret(word, words.last()) } else { word.to_owned() };
            words.push(self.unrooted(&word, &command.cwd));
        }
        words.join(" ")
    }

    fn unrooted(&self, word: &str, folder: &str) -> String {
        let Some(depth) = path::below(folder, self.workspace).map(|below| parts(below).count()) else {
            return word.to_owned();
        };
        let top = if depth == 0 { ".".to_owned() } else { vec![".."; depth].join("/") };
        let Some((before, after)) = word.split_once(self.workspace).filter(|_| self.workspace.len() > 1) else {
            return word.to_owned();
        };
        let is_whole_path = (before.is_empty() || before.ends_with(['=', ':', '"', '\'']))
            && (after.is_empty() || after.starts_with(['/', ':', '"', '\'']));
        match is_whole_path {
            // A variable is read in other folders too.
            true if before.contains('=') && !before.starts_with('-') && !before.contains('\'') => {
                word.replace(self.workspace, &if depth == 0 { "$PWD".to_owned() } else { format!("$PWD/{top}") })
            }
            true => format!("{before}{top}{after}"),
            false => word.to_owned(),
        }
    }

    fn name_secret(&mut self, word: &str, before: Option<&String>) -> String {
        let variable = |label: &str| label.trim_start_matches('-').to_uppercase().replace('-', "_");
        let is_label =
            |label: &str| label.len() > 2 && label.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
        let flag = before.filter(|flag| flag.starts_with("--") && is_label(flag));
        let (name, word) = match (word.split_once('='), flag) {
            (Some((label, _)), _) if is_label(label) => {
                let name = if label.starts_with('-') { variable(label) } else { label.to_owned() };
                (name.clone(), format!("{label}=${name}"))
            }
            (_, Some(flag)) if word.trim_matches(['"', '\'']) == MASK => {
                (variable(flag), format!("${}", variable(flag)))
            }
            _ => ("SECRET".to_owned(), word.replace('\'', "\"").replace(MASK, "${SECRET}")),
        };
        if !self.secrets.contains(&name) {
            self.secrets.push(name);
        }
        word
    }

    /// The way from the current folder to `target`.
    fn relative(&self, target: &str) -> String {
        if path::below(target, self.workspace).is_none() || path::below(&self.folder, self.workspace).is_none() {
            return target.to_owned();
        }
        let shared = parts(&self.folder).zip(parts(target)).take_while(|(from, to)| from == to).count();
        let up = parts(&self.folder).skip(shared).map(|_| "..");
        up.chain(parts(target).skip(shared)).collect::<Vec<_>>().join("/")
    }
}

fn parts(path: &str) -> impl Iterator<Item = &str> {
    path.split('/').filter(|part| !part.is_empty())
}

/// A run of tests without the files and filters that it shares with `goal`, so that it runs them all.
pub(crate) fn widened(command: &Command, goal: &Command) -> Command {
    // Without its script an interpreter runs nothing.
    let script = command.script();
    let targets: Vec<_> = targets(goal).into_iter().filter(|target| Some(*target) != script).collect();
    let is_target = |word: &&str| targets.contains(&word.trim_matches(['"', '\'']));
    let words: Vec<_> = WORD.find_iter(&command.text).map(|word| word.as_str()).collect();
    let mut kept: Vec<_> = words.iter().copied().filter(|word| !is_target(word)).collect();
    if kept.len() < words.len() && kept.last() == Some(&"--") {
        kept.pop();
    }
    // With no package, Go tests only the current one.
    if command.is("go") && targets.iter().any(|target| target.starts_with('.')) {
        kept.push("./...");
    }
    Command { text: kept.join(" "), ..command.clone() }
}

/// `command` up to its program, for when the rest was for that one time.
pub(crate) fn opening(command: &Command, program: &str) -> Command {
    let wrapped = command.args.iter().rposition(|arg| arg == program).map_or(0, |at| at + 1);
    let length = command.launcher().len() + wrapped;
    let words: Vec<_> = WORD.find_iter(&command.text).take(length).map(|word| word.as_str()).collect();
    Command { text: format!("{} …", words.join(" ")), ..command.clone() }
}
