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

    fn verb_at(&self) -> usize {
        self.placed_operands("").first().map_or(self.args.len(), |verb| verb.at)
    }
}
