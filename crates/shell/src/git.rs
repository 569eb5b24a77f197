//! Reading a command of git's.

use crate::{Command, listed};

impl Command {
    /// Whether it is git with one of the space-separated `verbs`.
    pub fn is_git(&self, verbs: &str) -> bool {
        self.is("git") && listed(verbs, self.verb())
    }

    /// Whether it is `git stash` with one of the space-separated `verbs`. Without a verb, that is `push`.
    pub fn is_stash(&self, verbs: &str) -> bool {
        let is_verb =
            |word: &&str| listed("save list show pop apply drop clear branch create store export import", word);
        self.is_git("stash") && listed(verbs, self.operands().get(1).copied().filter(is_verb).unwrap_or("push"))
    }

    /// Whether it is a commit or a push that runs the repository's hooks, if there are any.
    pub fn runs_hooks(&self) -> bool {
        self.is_git("commit push") && !self.skips_hooks()
    }

    /// Whether it is a commit or a push that tells git, or a manager of hooks, to leave some out.
    pub fn skips_hooks(&self) -> bool {
        let switches_off =
            |word: &String| listed("HUSKY=0 LEFTHOOK=0 LEFTHOOK=false", word) || word.starts_with("SKIP=");
        let moves_them = |word: &String| word.to_lowercase().starts_with("core.hookspath=");
        let is_told = self.has("--no-verify") || (self.is_git("commit") && self.has("-n"));
        self.is_git("commit push")
            && (is_told
                || self.launcher().iter().any(switches_off)
                || self.args[..self.verb_at()].iter().any(moves_them))
    }

    /// The folder that it works in, which for git is the one after `-C`.
    pub fn folder(&self) -> String {
        let own_flags = if self.is("git") { &self.args[..self.verb_at()] } else { &[] };
        let moves = own_flags.windows(2).filter(|pair| pair[0] == "-C");
        moves.fold(self.resolve("."), |folder, pair| crate::path::resolve(&folder, &pair[1]))
    }

    /// The same command from its verb on, so that the `-C` of `git switch` is not taken for git's own.
    pub fn without_global_flags(&self) -> Self {
        Self { args: self.args[self.verb_at()..].to_vec(), cwd: self.folder(), ..self.clone() }
    }

    /// The message of a commit, if it is all there. `text_of` gives that of a file, by its absolute path.
    pub fn commit_message(&self, text_of: impl Fn(&str) -> Option<String>) -> Option<String> {
        let mut args = self.args[self.verb_at()..].iter().take_while(|arg| *arg != "--" && self.is_git("commit"));
        let mut paragraphs = Vec::new();
        while let Some(arg) = args.next() {
            let Some((letter, attached)) = message_flag(arg) else { continue };
            let value = attached.or_else(|| args.next().map(String::as_str));
            // The parser takes a lone `-` for a part of the here-document that follows it.
            let value = value.or((letter == 'F').then_some("-"))?;
            paragraphs.push(match (letter, value) {
                ('m', text) => text.to_owned(),
                (_, "-" | "/dev/stdin") => self.input.clone()?,
                (_, file) => text_of(&crate::path::resolve(&self.folder(), file))?,
            });
        }
        let message = paragraphs.join("\n\n");
        (!paragraphs.is_empty() && !message.contains(crate::path::UNKNOWN)).then(|| message.trim().to_owned())
    }

    pub(crate) fn verb_at(&self) -> usize {
        self.placed_operands("").first().map_or(self.args.len(), |verb| verb.at)
    }
}

/// `m` for a flag that gives a message and `F` for one that names its file, with the value if that is attached.
fn message_flag(arg: &str) -> Option<(char, Option<&str>)> {
    let (name, value) = arg.split_once('=').map_or((arg, None), |(name, value)| (name, Some(value)));
    match name {
        "--message" => Some(('m', value)),
        "--file" => Some(('F', value)),
        _ => {
            let mut rest = arg.strip_prefix('-')?.trim_start_matches(['a', 'e', 'n', 'q', 's', 'v']).chars();
            let letter = rest.next().filter(|letter| matches!(letter, 'm' | 'F'))?;
            Some((letter, Some(rest.as_str()).filter(|attached| !attached.is_empty())))
        }
    }
}
