use serde::{Deserialize, Serialize};

use crate::{Effect, listed, path};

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

    /// A path among the arguments, made absolute.
    pub fn resolve(&self, arg: &str) -> String {
        path::resolve(&self.cwd, arg)
    }
}
