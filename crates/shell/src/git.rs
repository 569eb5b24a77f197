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
