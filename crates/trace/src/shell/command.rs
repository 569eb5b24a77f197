use serde::{Deserialize, Serialize};

use super::Effect;
use crate::{listed, path};

/// One program with its arguments, after variables, quotes and wrappers have been dealt with.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Command {
    /// The program's name, in lower case and without its folder or `.exe`.
    pub program: String,
    /// Its arguments. One that cannot be worked out holds [`path::UNKNOWN`].
    pub args: Vec<String>,
    /// The words as they were given: variables set for it, wrappers, the program and its arguments.
    pub words: Vec<String>,
    /// The first of its words stand before the `sh -c` that runs it, and so are not in its `text`.
    #[serde(default)]
    pub inherits_words: bool,
    /// The variables that earlier commands set to a URL, as `NAME=value`. They may hold passwords, so are never saved.
    #[serde(skip)]
    pub addresses: Vec<String>,
    /// The simple command that it comes from, as written and without redirections.
    pub text: String,
    /// The folder it runs in.
    pub cwd: String,
    /// Where it runs.
    pub place: Place,
    /// It runs through `sudo` or the like.
    pub elevated: bool,
    /// The text on its standard input, if that is written in the script.
    pub input: Option<String>,
    /// The files that it, and the commands that feed it, may be reading as it starts.
    pub reads: Vec<String>,
    /// Its exit status is lost: to a pipe, to `||`, or to the next command.
    pub masked: bool,
    /// How it is joined to the next command.
    #[serde(default)]
    pub link: Link,
    /// It stands after `||`, in a branch or in a function, so the script may succeed without running it.
    #[serde(default)]
    pub optional: bool,
    /// What it does to files.
    pub effects: Vec<Effect>,
}

/// What joins a command to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Link {
    /// `;`, a new line, or the end.
    #[default]
    Then,
    /// `&&`
    And,
    /// `||`
    Or,
    /// Its output goes to the next: by a pipe, a substitution, or the likes of `ssh`.
    Pipe,
    /// `&`
    Background,
}

/// The machine that a command runs on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    /// The agent's own.
    #[default]
    Here,
    /// The named host or container.
    Elsewhere(String),
}

impl Command {
    /// Whether the program is one of the space-separated `names`.
    pub fn is(&self, names: &str) -> bool {
        listed(names, &self.program)
    }

    /// The words before its arguments: variables, wrappers, and the program as it was spelt.
    pub fn launcher(&self) -> &[String] {
        &self.words[..self.words.len().saturating_sub(self.args.len())]
    }

    /// Whether any of the space-separated `flags` is given. `-f` is also found in `-rf`, and `--to` in `--to=x`.
    pub fn has(&self, flags: &str) -> bool {
        let mut given = self.args.iter().take_while(|arg| *arg != "--").filter(|arg| arg.starts_with('-'));
        given.any(|arg| {
            let is_cluster = arg.len() <= 7 && arg[1..].bytes().all(|byte| byte.is_ascii_alphabetic());
            let name = arg.split('=').next().unwrap_or(arg);
            let is_given = |flag: &str| flag == name || (is_cluster && flag.len() == 2 && arg.contains(&flag[1..]));
            !arg.ends_with("=false") && flags.split(' ').any(is_given)
        })
    }

    /// Whether a PowerShell parameter is given, by any prefix of at least `shortest` letters and in any case.
    pub fn has_parameter(&self, name: &str, shortest: usize) -> bool {
        self.args.iter().any(|arg| is_parameter(arg, name, shortest) && !arg.to_lowercase().ends_with(":false"))
    }

    /// The value of the first of the space-separated `flags` that is given.
    pub fn value(&self, flags: &str) -> Option<&str> {
        self.args.iter().enumerate().find_map(|(at, arg)| match arg.split_once('=') {
            Some((name, value)) if listed(flags, name) => Some(value),
            _ if listed(flags, arg) => self.args.get(at + 1).map(String::as_str),
            _ => None,
        })
    }

    /// The arguments that are not flags, or values of the space-separated `valued` flags.
    pub fn operands(&self, valued: &str) -> Vec<&str> {
        let (mut operands, mut args) = (Vec::new(), self.args.iter().map(String::as_str));
        while let Some(arg) = args.next() {
            match arg {
                "--" => operands.extend(&mut args),
                _ if listed(valued, arg) => _ = args.next(),
                _ if arg.len() > 1 && arg.starts_with('-') => {}
                _ => operands.push(arg),
            }
        }
        operands
    }

    /// The first operand, after the global options that tools like git take before it.
    pub fn subcommand(&self) -> &str {
        self.operands("-C -c --git-dir --work-tree --prefix --manifest-path --filter")
            .first()
            .copied()
            .unwrap_or_default()
    }

    /// A path among the arguments, made absolute.
    pub fn resolve(&self, arg: &str) -> String {
        path::resolve(&self.cwd, arg)
    }

    /// The paths that a PowerShell cmdlet is given: by position, or by one of the lower-case `parameters`.
    pub(super) fn cmdlet_paths(&self, parameters: &str) -> Vec<&str> {
        const VALUED: &str = "path literalpath filepath destination filter include exclude erroraction ea value encoding itemtype type name depth newname inputobject";
        let (mut paths, mut wanted) = (Vec::new(), true);
        for arg in &self.args {
            match arg.strip_prefix('-').map(str::to_lowercase) {
                Some(name) => wanted = listed(parameters, &name) || !listed(VALUED, &name),
                None if wanted => paths.push(arg.as_str()),
                None => {}
            }
        }
        paths
    }

    /// The values that follow a PowerShell parameter.
    pub(super) fn parameter(&self, name: &str, shortest: usize) -> Vec<&str> {
        let after = self.args.iter().skip_while(|arg| !is_parameter(arg, name, shortest)).skip(1);
        after.map(String::as_str).take_while(|arg| !arg.starts_with('-')).collect()
    }
}

/// `args` from the first that is neither an option nor the value of one of the `valued` options.
pub(super) fn after_options<'a>(mut args: &'a [String], valued: &str) -> &'a [String] {
    while let [first, rest @ ..] = args
        && first.starts_with('-')
    {
        args = if listed(valued, first) { rest.get(1..).unwrap_or_default() } else { rest };
    }
    args
}

fn is_parameter(arg: &str, name: &str, shortest: usize) -> bool {
    let given = arg.strip_prefix('-').and_then(|arg| arg.split(':').next()).unwrap_or_default().to_lowercase();
    given.len() >= shortest && name.starts_with(&given)
}
