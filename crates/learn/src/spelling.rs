//! Commands as a lesson shows them: to be pasted into a new shell at the top of the project.

use shell::{Command, Link, Scope, is_flag};
use trace::{path, redact};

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

/// A check without the files and filters that it was given this time, so that it looks at all.
pub(crate) fn widened(command: &Command) -> Command {
    let scope = Scope::of(command, &command.cwd);
    let is_filter =
        |word: &str| scope.filters.iter().any(|filter| word == filter || word.ends_with(&format!("={filter}")));
    let is_target = |word: &str| {
        let file = command.resolve(word.split(':').next().unwrap_or(word).trim_end_matches("..."));
        let file = path::below(&file, &command.cwd).unwrap_or(&file);
        command.script() != Some(word) && scope.targets.iter().any(|target| target == file)
    };
    let without_targets = |words: Vec<&str>| {
        let mut kept: Vec<String> = Vec::new();
        for word in words {
            let bare = word.replace(['"', '\''], "");
            if !is_filter(&bare) && !is_target(&bare) {
                kept.push(word.to_owned());
            } else if !is_flag(word) && (is_filter(&bare) || !word.contains(['/', '.'])) {
                kept.pop_if(|flag| is_flag(flag));
            }
        }
        kept.pop_if(|last| last == "--");
        kept
    };
    let mut words = without_targets(WORD.find_iter(&command.text).map(|word| word.as_str()).collect());
    // With no package, Go tests only the current one.
    if scope.ecosystem.as_deref() == Some("go") && !scope.targets.is_empty() {
        words.push("./...".to_owned());
    }
    let args = without_targets(command.args.iter().map(String::as_str).collect());
    Command { text: words.join(" "), args, ..command.clone() }
}

/// The first `words` of `command`, for when the rest was for that one time.
pub(crate) fn opening(command: &Command, words: usize) -> Command {
    let words: Vec<_> = WORD.find_iter(&command.text).take(words).map(|word| word.as_str()).collect();
    Command { text: format!("{} …", words.join(" ")), ..command.clone() }
}
