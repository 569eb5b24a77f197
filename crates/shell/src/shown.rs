//! The files whose text a script prints. A program that only loads a file, counts it or lists it shows nothing.

use serde::{Deserialize, Serialize};

use crate::{Command, Effect, Kind, Link, Place, Script, inline, listed};

/// The flags of a search that take a value.
const SEARCH_VALUED: &str = "-e -f -m -A -B -C -g -t -T --regexp --file --max-count --glob --iglob --type --type-not \
    --include --exclude --exclude-dir --context -Pattern";
/// With one of these, a search tells only whether, where or how often it found something.
const SEARCH_IS_SILENT: &str = "-q -c -l --quiet --silent --count --files --files-with-matches --files-without-match";

/// A file that is shown, or a folder that is searched.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shown {
    /// It may be a pattern.
    pub path: String,
    /// If the path is a folder, the lines that this finds below it are shown.
    pub search: Option<Search>,
}

/// A search through folders.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Search {
    /// Regular expressions, of which one must match a line. With none, any line may be shown.
    pub patterns: Vec<String>,
    /// Patterns as in a `.gitignore` for the files to look at. A leading `!` leaves some out.
    pub globs: Vec<String>,
    /// It passes over names that start with a dot.
    pub skips_hidden: bool,
    /// It passes over what git ignores.
    pub skips_ignored: bool,
}

impl Script {
    /// What it shows of this machine's files, by their absolute paths.
    pub fn shown(&self) -> Vec<Shown> {
        let mut shown = Vec::new();
        for (at, command) in self.commands.iter().enumerate().filter(|(_, command)| command.place == Place::Here) {
            let is_fed = at > 0 && self.commands[at - 1].link == Link::Pipe;
            let files = command.shown(is_fed);
            if !files.is_empty() && reaches_the_screen(&self.commands[at..]) {
                shown.extend(files);
            }
        }
        shown
    }
}

/// Whether what the first of `commands` prints comes out at the end of its pipeline.
fn reaches_the_screen(commands: &[Command]) -> bool {
    let Some(end) = commands.iter().position(|command| command.link != Link::Pipe) else { return false };
    let passes_it_on =
        |command: &Command| command.prints_files() || command.is("echo printf tee select-object out-string");
    let is_redirected = |command: &Command| {
        let redirects =
            |effect: &Effect| matches!(effect, Effect::Truncate(_) | Effect::Change(_)) && !effect.is_void();
        command.effects.iter().any(redirects) && !command.is("tee") && !command.is_a(Kind::Interpreter)
    };
    commands[1..=end].iter().all(passes_it_on) && !commands[..=end].iter().any(is_redirected)
}

impl Command {
    fn prints_files(&self) -> bool {
        let is_silent = self.is_a(Kind::Searches) && (self.has(SEARCH_IS_SILENT) || (self.has("-L") && !self.is("rg")));
        (self.is_a(Kind::PrintsFiles) || self.is_a(Kind::RendersFiles)) && !is_silent
    }

    fn shown(&self, is_fed: bool) -> Vec<Shown> {
        let file = |path: &str| Shown { path: crate::path::resolve(&self.folder(), path), search: None };
        if self.is_git("show diff blame cat-file") || (self.is_git("log") && self.has("-p --patch")) {
            let lists = self.has("--stat --numstat --name-only --name-status --quiet");
            let operands = self.operands().into_iter().skip(1).filter(|_| !lists);
            return operands
                .filter(|word| !word.starts_with(':'))
                .filter_map(|it| it.rsplit(':').next())
                .map(file)
                .collect();
        }
        if !self.prints_files() {
            return inline::printed_files(self).into_iter().map(file).collect();
        }
        let is_a_search = self.is_a(Kind::Searches);
        let operands = self.placed_operands(if is_a_search { SEARCH_VALUED } else { "" });
        let has_script_first = (is_a_search || self.is_a(Kind::TakesAScript))
            && self.value("-e -f --regexp --expression --file -Pattern").is_none();
        let (script, files) = operands.split_at(usize::from(has_script_first).min(operands.len()));
        let is_recursive = self.is_a(Kind::SearchesFolders) || self.has("-r -R --recursive");
        let search = (is_a_search && is_recursive).then(|| self.search(script.first().map(|script| script.word)));
        let mut paths: Vec<_> = files.iter().map(|operand| operand.word).collect();
        if paths.is_empty() && !is_fed {
            // What it reads besides its arguments comes from a `<`.
            let own = self.values_and_operands().count();
            paths.extend(self.reads[..self.reads.len().saturating_sub(own)].iter().map(String::as_str));
            paths.extend((paths.is_empty() && search.is_some()).then_some("."));
        }
        paths.into_iter().map(|path| Shown { search: search.clone(), ..file(path) }).collect()
    }

    fn search(&self, pattern: Option<&str>) -> Search {
        let is_basic = self.is("grep ggrep") && !self.has("-E -P --extended-regexp --perl-regexp");
        let as_regex = |pattern: &str| {
            let pattern = match (self.has("-F --fixed-strings") || self.is("fgrep"), is_basic) {
                (true, _) => regex::escape(pattern),
                (_, true) => from_basic(pattern),
                _ => pattern.to_owned(),
            };
            if self.has("-i -S --ignore-case --smart-case") { format!("(?i){pattern}") } else { pattern }
        };
        let patterns = pattern.into_iter().chain(self.values("-e --regexp")).filter(|_| !self.has("-v --invert-match"));
        let left_out = self.values("--exclude --exclude-dir").map(|glob| format!("!{glob}"));
        let globs = self.values("--include -g --glob --iglob").map(String::from).chain(left_out).collect();
        let is_choosy = self.is_a(Kind::SearchesFolders);
        Search {
            patterns: patterns.map(as_regex).collect(),
            globs,
            skips_hidden: is_choosy && !self.has("--hidden -uu -uuu -."),
            skips_ignored: is_choosy && !self.has("-u --no-ignore --no-ignore-vcs --unrestricted"),
        }
    }

    /// Every value of the space-separated `flags`.
    fn values<'c>(&'c self, flags: &'c str) -> impl Iterator<Item = &'c str> {
        self.args.iter().enumerate().filter_map(move |(at, arg)| match arg.split_once('=') {
            Some((name, value)) if listed(flags, name) => Some(value),
            _ => self.args.get(at + 1).filter(|_| listed(flags, arg)).map(String::as_str),
        })
    }

    /// The text that it prints, if that is written out in the script.
    pub fn written_text(&self) -> Option<String> {
        match self.program.as_str() {
            "echo" | "printf" => Some(self.operands().join(" ").replace("\\n", "\n")),
            "cat" if self.operands().is_empty() => self.input.clone(),
            "tee" => self.input.clone(),
            _ => None,
        }
    }
}

/// In a basic regular expression, these signs are plain without a backslash and special with one.
fn from_basic(pattern: &str) -> String {
    let (mut converted, mut chars) = (String::new(), pattern.chars());
    let is_sign = |c: char| "|+?(){}".contains(c);
    while let Some(c) = chars.next() {
        match if c == '\\' { chars.next() } else { None } {
            Some(next) if is_sign(next) => converted.push(next),
            Some(next) => converted.extend([c, next]),
            None if is_sign(c) => converted.extend(['\\', c]),
            None => converted.push(c),
        }
    }
    converted
}
