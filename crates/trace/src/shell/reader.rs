//! The state of a shell as a script is read: its variables, its folder, and the commands so far.

use std::collections::{BTreeMap, HashMap};

use tree_sitter::Node;

use super::syntax::parse;
use super::values::{MAX_VALUE_BYTES, MAX_VALUES, unknown};
use super::{Command, Dialect, Effect, Link, Place, changes, find};
use crate::path::{self, UNKNOWN};

/// A longer command is not parsed.
pub const MAX_COMMAND_BYTES: usize = 256 * 1024;
/// Syntax nested deeper than this is not followed.
const MAX_DEPTH: usize = 64;
const MAX_COMMANDS: usize = 2000;
pub(super) const TEMPORARY: &str = "/tmp";

/// The path that stands for what `mktemp` makes, when it is a script's command number `index`.
pub fn temporary_name(index: usize) -> String {
    format!("{TEMPORARY}/tmp.{index}")
}

/// What a command prints, as far as can be told.
#[derive(Clone, Debug)]
pub(super) struct Stream {
    /// The text itself.
    pub(super) text: Option<String>,
    /// The words or paths in it. A pattern stands for whatever matches.
    pub(super) items: Vec<String>,
    /// The files that it is made from.
    pub(super) reads: Vec<String>,
}

impl Default for Stream {
    fn default() -> Self {
        Self::of(unknown())
    }
}

impl Stream {
    pub(super) fn of(items: Vec<String>) -> Self {
        Self { text: None, items, reads: Vec::new() }
    }

    pub(super) fn literal(text: String) -> Self {
        Self {
            items: text.split_whitespace().take(MAX_VALUES + 1).map(String::from).collect(),
            text: Some(text),
            reads: Vec::new(),
        }
    }
}

/// Where a command's input comes from and its output goes.
#[derive(Clone, Debug, Default)]
pub(super) struct Io {
    pub(super) stdin: Stream,
    pub(super) outputs: Vec<Effect>,
    /// Arguments written after a redirection, which the grammar takes for part of it.
    pub(super) late_args: Vec<String>,
}

impl Io {
    pub(super) fn from(stdin: Stream) -> Self {
        Self { stdin, ..Self::default() }
    }
}

/// What a subshell inherits, and cannot change for its parent.
#[derive(Clone)]
pub(super) struct Shell {
    pub(super) cwd: String,
    pub(super) place: Place,
    pub(super) elevated: bool,
    /// `set -e` is in force.
    pub(super) exits_on_error: bool,
    /// `set -o pipefail` is in force.
    pub(super) pipes_fail: bool,
    /// The variables and wrappers that it was started with, as in `CI=1 mise x -- sh -c …`.
    pub(super) launcher: Vec<String>,
    variables: HashMap<String, Vec<String>>,
    /// The variables that hold a URL. Every command asks for them, so they are kept apart.
    urls: BTreeMap<String, String>,
}

impl Shell {
    /// The variables that the script has set to a URL, as `NAME=value`.
    pub(super) fn addresses(&self) -> Vec<String> {
        self.urls.iter().take(8).map(|(name, url)| format!("{name}={url}")).collect()
    }

    /// Takes the options of `set`, or of a shell as it starts.
    pub(super) fn set_options(&mut self, args: &[String]) {
        let mut turns_on = true;
        for arg in args {
            if let Some(letters) = arg.strip_prefix(['-', '+']).filter(|rest| !rest.starts_with('-')) {
                turns_on = arg.starts_with('-');
                if letters.contains('e') {
                    self.exits_on_error = turns_on;
                }
            } else if arg == "errexit" {
                self.exits_on_error = turns_on;
            } else if arg == "pipefail" {
                self.pipes_fail = turns_on;
            }
        }
    }
}

/// Walks the syntax tree of a script, and hands its simple commands to the reader.
type Walk = fn(&mut Reader, Dialect, Node, &str) -> Stream;

pub(super) struct Reader {
    pub(super) commands: Vec<Command>,
    pub(super) complete: bool,
    pub(super) shell: Shell,
    /// A command may hold a script in either dialect, as `pwsh -c` does.
    walk: Walk,
    depth: usize,
    /// How much more text may be parsed or copied, over all nested scripts.
    budget: usize,
}

impl Reader {
    pub(super) fn new(cwd: &str, walk: Walk) -> Self {
        let shell = Shell {
            cwd: path::resolve("/", cwd),
            place: Place::Here,
            elevated: false,
            exits_on_error: false,
            pipes_fail: false,
            launcher: Vec::new(),
            variables: HashMap::new(),
            urls: BTreeMap::new(),
        };
        Self { commands: Vec::new(), complete: true, shell, walk, depth: 0, budget: 16 * MAX_COMMAND_BYTES }
    }

    /// Reads a whole script, or one that a command hands to another shell.
    pub(super) fn script(&mut self, source: &str, dialect: Dialect) -> Stream {
        // PowerShell's grammar wants the last statement ended.
        let source = format!("{}\n", source.replace("\r\n", "\n"));
        let is_within_limits = source.len() <= MAX_COMMAND_BYTES && self.spend(source.len());
        let tree = if is_within_limits { parse(&source, dialect) } else { None };
        let Some(tree) = tree else {
            self.complete = false;
            return Stream::default();
        };
        (self.walk)(self, dialect, tree.root_node(), &source)
    }

    /// Takes from the budget, and says whether there was enough.
    pub(super) fn spend(&mut self, bytes: usize) -> bool {
        self.budget = self.budget.saturating_sub(bytes);
        self.complete &= self.budget > 0;
        self.budget > 0
    }

    /// The shell as it is, to come back to after a subshell. The copy is paid for, since variables have no other limit.
    pub(super) fn saved_shell(&mut self) -> Shell {
        self.spend(self.shell.variables.len());
        self.shell.clone()
    }

    /// Goes one level deeper, unless that is past the limits. [`Self::ascend`] must follow a `true`.
    pub(super) fn descend(&mut self) -> bool {
        let allowed = self.depth < MAX_DEPTH && self.commands.len() < MAX_COMMANDS && self.budget > 0;
        self.depth += usize::from(allowed);
        self.complete &= allowed;
        allowed
    }

    pub(super) fn ascend(&mut self) {
        self.depth -= 1;
    }

    /// Marks the commands so far as unable to set the script's exit status, from the one at `first` on.
    pub(super) fn mask_from(&mut self, first: usize) {
        for command in &mut self.commands[first..] {
            command.masked = true;
        }
    }

    /// Marks the commands from the one at `first` on as ones that may be passed over.
    pub(super) fn make_optional_from(&mut self, first: usize) {
        for command in &mut self.commands[first..] {
            command.optional = true;
        }
    }

    /// Says what follows the latest command, if there has been one since `first`.
    pub(super) fn link(&mut self, first: usize, link: Link) {
        if let Some(latest) = self.commands[first..].last_mut() {
            latest.link = link;
        }
    }

    pub(super) fn assign(&mut self, name: &str, values: Vec<String>) {
        let fits = values.len() <= MAX_VALUES && values.iter().all(|value| value.len() <= MAX_VALUE_BYTES);
        match values.first().filter(|value| fits && value.contains("://")) {
            Some(url) => self.shell.urls.insert(name.to_owned(), url.clone()),
            None => self.shell.urls.remove(name),
        };
        self.shell.variables.insert(name.to_owned(), if fits { values } else { unknown() });
    }

    /// Every value that a variable may have.
    pub(super) fn variable(&mut self, name: &str) -> Vec<String> {
        let values = match self.shell.variables.get(name) {
            Some(values) => values.clone(),
            None => self.preset(name).map_or_else(unknown, |value| vec![value]),
        };
        if self.spend(values.iter().map(String::len).sum()) { values } else { unknown() }
    }

    /// What stands for a variable that the system or the shell sets.
    fn preset(&self, name: &str) -> Option<String> {
        let lower = name.to_lowercase();
        // A script's own `$tmp` may hold anything.
        let is_of_the_environment = name != lower || name.starts_with("env:");
        let value = match lower.trim_start_matches("env:") {
            "home" | "userprofile" => "~",
            "pwd" => &self.shell.cwd,
            "tmpdir" | "temp" | "tmp" | "runner_temp" if is_of_the_environment => TEMPORARY,
            "xdg_cache_home" => "~/.cache",
            "null" => "/dev/null",
            value @ ("true" | "false") => value,
            "$" | "random" => "0",
            _ => return None,
        };
        Some(value.to_owned())
    }

    /// Adds a command that wraps no other, and returns what it would print.
    pub(super) fn record(&mut self, mut command: Command, io: Io) -> Stream {
        let Io { stdin, outputs, .. } = io;
        self.spend(command.text.len() + command.words.iter().chain(&stdin.text).map(String::len).sum::<usize>());
        command.input.clone_from(&stdin.text);
        command.reads.clone_from(&stdin.reads);
        if !command.is("echo printf tee write-output write-host out-file") {
            let operands = command.operands("-o --output");
            let files: Vec<_> = operands.iter().take(MAX_VALUES).map(|operand| command.resolve(operand)).collect();
            command.reads.extend(files);
        }
        command.effects = changes::of(&command, &stdin.items);
        command.effects.extend(outputs);
        self.change_state(&command, &stdin);
        let mut printed = self.printed(&command, stdin);
        printed.reads = command.reads.iter().take(MAX_VALUES).cloned().collect();
        self.commands.push(command);
        printed
    }

    fn change_state(&mut self, command: &Command, stdin: &Stream) {
        match command.program.as_str() {
            "cd" | "pushd" | "chdir" | "set-location" | "sl" | "push-location" => {
                self.assign("OLDPWD", vec![command.cwd.clone()]);
                self.shell.cwd = match command.operands("-ErrorAction -erroraction -EA -ea")[..] {
                    [] => "~".to_owned(),
                    [folder] if folder != "-" && folder.len() + command.cwd.len() < MAX_VALUE_BYTES => {
                        command.resolve(folder)
                    }
                    _ => UNKNOWN.to_string(),
                };
            }
            "popd" | "pop-location" => self.shell.cwd = self.variable("OLDPWD").concat(),
            "set" => self.shell.set_options(&command.args),
            "unset" => {
                for name in command.operands("") {
                    self.assign(name, vec![String::new()]);
                }
            }
            "read" => {
                for name in command.operands("-d -p") {
                    self.assign(name, stdin.items.clone());
                }
            }
            _ => {}
        }
    }

    fn printed(&self, command: &Command, stdin: Stream) -> Stream {
        let operands = command.operands("");
        let one = |item: String| Stream::of(vec![item]);
        match command.program.as_str() {
            "echo" | "printf" | "write-output" => Stream::literal(operands.join(" ").replace("\\n", "\n")),
            "cat" if operands.is_empty() => stdin,
            // A filter passes on some of its input, and taking it for all errs on the safe side.
            "grep" | "egrep" if operands.len() == 1 && !command.has("-r -R -l -o") => Stream::of(stdin.items),
            "sort" | "uniq" | "head" | "tail" | "tee" | "where-object" | "where" | "?" | "select-object" | "select"
            | "sort-object" => Stream::of(stdin.items),
            "mktemp" | "new-temporaryfile" => one(temporary_name(self.commands.len())),
            "pwd" | "get-location" => one(command.cwd.clone()),
            "git" if command.has("--show-toplevel") => one(command.cwd.clone()),
            "realpath" | "readlink" | "resolve-path" | "get-item" | "gi" => {
                Stream::of(operands.iter().map(|path| command.resolve(path)).collect())
            }
            "join-path" => one(operands.join("/")),
            "date" | "seq" => one("0".to_owned()),
            "find" => Stream::of(find::matches(command)),
            "ls" | "dir" | "gci" | "get-childitem" => Stream::of(find::listing(command)),
            _ => Stream::default(),
        }
    }

    /// The effect of a redirection to `target`.
    pub(super) fn redirection(&self, operator: &str, target: &str) -> Effect {
        let path = path::resolve(&self.shell.cwd, target);
        if operator.ends_with(">>") { Effect::Change(path) } else { Effect::Truncate(path) }
    }
}
