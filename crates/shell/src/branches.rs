//! Which branch a command of git's moves to, and which it pushes to.

use crate::Command;
use crate::path::UNKNOWN;

/// What is checked out after a command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Switch<'c> {
    /// This branch.
    To(&'c str),
    /// This branch, unless the word is a file to restore.
    ToUnlessAFile(&'c str),
    /// The branch before the current one.
    Back,
    /// No branch, or one that only running the command would tell.
    Away,
}

/// Where a push goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination<'c> {
    /// To this branch of the remote.
    Branch(&'c str),
    /// To where git's settings send this local branch.
    Of(&'c str),
    /// To where they send the one that is checked out.
    OfCurrent,
    /// To the namesake of the one that is checked out.
    Current,
    /// To the namesake of every local branch.
    Every,
}

impl Command {
    /// The branch that it checks out, if it is such a command.
    pub fn switch(&self) -> Option<Switch<'_>> {
        let operands = self.operands();
        if self.is("gh glab") {
            return (operands.get(1) == Some(&"checkout")).then_some(Switch::Away);
        }
        if self.is_git("branch") && self.has("-m -M --move") {
            return (operands.len() == 2).then(|| Switch::To(operands[1]));
        }
        if !self.is_git("checkout switch") {
            return None;
        }
        let switch = match (self.new_branch(), &operands[1..]) {
            (Some(new), _) => Switch::To(new),
            _ if self.has("-d --detach") => Switch::Away,
            _ if self.has("-p --patch") || self.args.iter().rev().skip(1).any(|arg| arg == "--") => return None,
            (None, [] | ["-" | "@{-1}"]) if self.args.iter().any(|arg| arg == "-" || arg == "@{-1}") => Switch::Back,
            (None, [remote]) if self.has("-t --track") => Switch::To(remote.split_once('/')?.1),
            (None, [branch]) if self.is_git("switch") => Switch::To(branch),
            (None, [word]) if *word != "HEAD" => Switch::ToUnlessAFile(word),
            _ => return None,
        };
        let is_unknown = matches!(switch, Switch::To(name) | Switch::ToUnlessAFile(name) if name.contains(UNKNOWN));
        Some(if is_unknown { Switch::Away } else { switch })
    }

    /// The branch that a checkout or a switch makes on its way.
    fn new_branch(&self) -> Option<&str> {
        let makes_one =
            |arg: &&String| crate::listed("-b -B -qb -qB -fB -c -C -qc -qC --create --force-create --orphan", arg);
        self.args[self.verb_at()..].iter().skip_while(|arg| !makes_one(arg)).nth(1).map(String::as_str)
    }

    /// Whether it may fill the working copy with the code of another commit.
    pub fn brings_other_code(&self) -> bool {
        let starts_from_here =
            self.is_git("checkout switch") && self.new_branch().is_some() && self.operands().len() == 1;
        let moves = self.switch().is_some() && !self.is_git("branch") && !starts_from_here;
        moves || self.is_git("pull merge rebase cherry-pick revert am")
    }

    /// The branches that it pushes to, if it is a push.
    pub fn destinations(&self) -> Option<Vec<Destination<'_>>> {
        if !self.is_git("push") {
            return None;
        }
        let operands = self.operands();
        let refspecs = operands.get(if self.has("--repo") { 1 } else { 2 }..).unwrap_or_default();
        Some(match refspecs {
            _ if self.has("--all --branches --mirror") => vec![Destination::Every],
            ["tag", _] => Vec::new(),
            [] if self.has("--tags") => Vec::new(),
            [] => vec![Destination::OfCurrent],
            _ => refspecs.iter().filter_map(|refspec| destination(refspec)).collect(),
        })
    }
}

fn destination(refspec: &str) -> Option<Destination<'_>> {
    let refspec = refspec.trim_start_matches('+');
    let target = refspec.rsplit(':').next()?;
    let branch = target.trim_start_matches("refs/").trim_start_matches("heads/");
    match branch {
        _ if target.starts_with("refs/") && !target.starts_with("refs/heads/") => None,
        _ if refspec == ":" || branch.contains('*') => Some(Destination::Every),
        // A name that is worked out on the spot is nearly always that of the current branch.
        _ if branch == "HEAD" || branch == "@" || branch == UNKNOWN.to_string() => Some(Destination::Current),
        _ if refspec.contains(':') => Some(Destination::Branch(branch)),
        _ => Some(Destination::Of(branch)),
    }
}
