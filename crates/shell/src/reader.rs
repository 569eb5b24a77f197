//! The state of a shell as a script is read: its variables, its folder, and the commands so far.

use std::collections::{BTreeMap, HashMap};

use tree_sitter::Node;

use crate::path::{self, UNKNOWN};
use crate::syntax::parse;
use crate::values::{MAX_VALUE_BYTES, MAX_VALUES, unknown};
use crate::{Command, Dialect, Effect, Kind, Link, Place, changes, find};

/// A longer command is not parsed.
pub const MAX_COMMAND_BYTES: usize = 256 * 1024;
/// Syntax nested deeper than this is not followed.
const MAX_DEPTH: usize = 64;
const MAX_COMMANDS: usize = 2000;
pub(crate) const TEMPORARY: &str = "/tmp";

/// The path that stands for what `mktemp` makes, when it is a script's command number `index`.
pub fn temporary_name(index: usize) -> String {
    format!("{TEMPORARY}/tmp.{index}")
}

/// What a command prints, as far as can be told.
#[derive(Clone, Debug)]
pub(crate) struct Stream {
    /// The text itself.
    pub(crate) text: Option<String>,
    /// The words or paths in it. A pattern stands for whatever matches.
    pub(crate) items: Vec<String>,
    /// The files that it is made from.
    pub(crate) reads: Vec<String>,
}

impl Default for Stream {
    fn default() -> Self {
        Self::of(unknown())
    }
}

impl Stream {
    pub(crate) fn of(items: Vec<String>) -> Self {
        Self { text: None, items, reads: Vec::new() }
    }

    pub(crate) fn literal(text: String) -> Self {
        Self {
            items: text.split_whitespace().take(MAX_VALUES + 1).map(String::from).collect(),
            text: Some(text),
            reads: Vec::new(),
        }
    }
}

/// Where a command's input comes from and its output goes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Io {
    pub(crate) stdin: Stream,
    pub(crate) outputs: Vec<Effect>,
    /// Arguments written after a redirection, which the grammar takes for part of it.
    pub(crate) late_args: Vec<String>,
}

impl Io {
    pub(crate) fn from(stdin: Stream) -> Self {
        Self { stdin, ..Self::default() }
    }
}

/// What a subshell inherits, and cannot change for its parent.
#[derive(Clone)]
pub(crate) struct Shell {
    pub(crate) cwd: String,
    pub(crate) place: Place,
    pub(crate) elevated: bool,
    /// `set -e` is in force.
    pub(crate) exits_on_error: bool,
    /// `set -o pipefail` is in force.
    pub(crate) pipes_fail: bool,
    /// The variables and wrappers that it was started with, as in `CI=1 mise x -- sh -c …`.
    pub(crate) launcher: Vec<String>,
    variables: HashMap<String, Vec<String>>,
    /// The variables that hold a URL. Every command asks for them, so they are kept apart.
    urls: BTreeMap<String, String>,
}

impl Shell {
    /// The variables that the script has set to a URL, as `NAME=value`.
    pub(crate) fn addresses(&self) -> Vec<String> {
        self.urls.iter().take(8).map(|(name, url)| format!("{name}={url}")).collect()
    }

    /// Takes the options of `set`, or of a shell as it starts.
    pub(crate) fn set_options(&mut self, args: &[String]) {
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

pub(crate) struct Reader {
    pub(crate) commands: Vec<Command>,
    pub(crate) complete: bool,
    pub(crate) shell: Shell,
    /// A command may hold a script in either dialect, as `pwsh -c` does.
    walk: Walk,
    depth: usize,
    /// How much more text may be parsed or copied, over all nested scripts.
    budget: usize,
}

impl Reader {
    pub(crate) fn new(cwd: &str, walk: Walk) -> Self {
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
    pub(crate) fn script(&mut self, source: &str, dialect: Dialect) -> Stream {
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
    pub(crate) fn spend(&mut self, bytes: usize) -> bool {
        self.budget = self.budget.saturating_sub(bytes);
        self.complete &= self.budget > 0;
        self.budget > 0
    }

    /// The shell as it is, to come back to after a subshell. The copy is paid for, since variables have no other limit.
    pub(crate) fn saved_shell(&mut self) -> Shell {
        self.spend(self.shell.variables.len());
        self.shell.clone()
    }

    /// Goes one level deeper, unless that is past the limits. [`Self::ascend`] must follow a `true`.
    pub(crate) fn descend(&mut self) -> bool {
        let allowed = self.depth < MAX_DEPTH && self.commands.len() < MAX_COMMANDS && self.budget > 0;
        self.depth += usize::from(allowed);
        self.complete &= allowed;
        allowed
    }

    pub(crate) fn ascend(&mut self) {
        self.depth -= 1;
    }

    /// Marks the commands so far as unable to set the script's exit status, from the one at `first` on.
    pub(crate) fn mask_from(&mut self, first: usize) {
        for command in &mut self.commands[first..] {
            command.masked = true;
        }
    }

    /// Marks the commands from the one at `first` on as ones that may be passed over.
    pub(crate) fn make_optional_from(&mut self, first: usize) {
        for command in &mut self.commands[first..] {
            command.optional = true;
        }
    }

    /// Says what follows the latest command, if there has been one since `first`.
    pub(crate) fn link(&mut self, first: usize, link: Link) {
        if let Some(latest) = self.commands[first..].last_mut() {
            latest.link = link;
        }
    }

    pub(crate) fn assign(&mut self, name: &str, values: Vec<String>) {
        let fits = values.len() <= MAX_VALUES && values.iter().all(|value| value.len() <= MAX_VALUE_BYTES);
        match values.first().filter(|value| fits && value.contains("://")) {
            Some(url) => self.shell.urls.insert(name.to_owned(), url.clone()),
            None => self.shell.urls.remove(name),
        };
        self.shell.variables.insert(name.to_owned(), if fits { values } else { unknown() });
    }

    /// Every value that a variable may have.
    pub(crate) fn variable(&mut self, name: &str) -> Vec<String> {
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
    pub(crate) fn record(&mut self, mut command: Command, io: Io) -> Stream {
        let Io { stdin, outputs, .. } = io;
        self.spend(command.text.len() + command.words.iter().chain(&stdin.text).map(String::len).sum::<usize>());
        command.input.clone_from(&stdin.text);
        command.reads.clone_from(&stdin.reads);
        if !command.is("echo printf tee write-output write-host out-file") {
            let output = command.value("-o --output");
            let words =
                command.values_and_operands().filter(|word| output.is_none_or(|output| !std::ptr::eq(output, *word)));
            let files: Vec<_> = words.take(MAX_VALUES).map(|word| command.resolve(word)).collect();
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
            "popd" | "pop-location" => self.shell.cwd = self.variable("OLDPWD").concat(),
            _ if command.is_a(Kind::ChangesFolder) => {
                self.assign("OLDPWD", vec![command.cwd.clone()]);
                self.shell.cwd = match command.operands()[..] {
                    [] => "~".to_owned(),
                    [folder] if folder != "-" && folder.len() + command.cwd.len() < MAX_VALUE_BYTES => {
                        command.resolve(folder)
                    }
                    _ => UNKNOWN.to_string(),
                };
            }
            "set" => self.shell.set_options(&command.args),
            "unset" => {
                for name in command.operands() {
                    self.assign(name, vec![String::new()]);
                }
            }
            "read" => {
                for name in command.operands() {
                    self.assign(name, stdin.items.clone());
                }
            }
            _ => {}
        }
    }

    fn printed(&self, command: &Command, stdin: Stream) -> Stream {
        let operands = command.operands();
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
    pub(crate) fn redirection(&self, operator: &str, target: &str) -> Effect {
        let path = path::resolve(&self.shell.cwd, target);
        if operator.ends_with(">>") { Effect::Change(path) } else { Effect::Truncate(path) }
    }
}
