//! What git has done to a working copy between two looks, by its reflog and its stash.

use std::collections::BTreeSet;

use crate::git::{Answer, Repository};
use crate::name::Name;
use crate::refs::{Refs, Stash};
use crate::version::{Ref, RefKind};

/// Moves of HEAD before these count as one checkout.
const MAX_MOVES: usize = 200;
/// What the reflog calls the making of a commit from an edit of one's own.
const OWN_COMMITS: [&str; 6] = ["commit", "commit (initial)", "commit (amend)", "revert", "cherry-pick", "am"];

/// All names are from the top of the working copy.
#[derive(Default)]
pub(crate) struct Versioning {
    /// The repositories whose HEAD has moved.
    pub(crate) moved: Vec<Name>,
    /// The files that differ between the old HEAD and the new, so that git may now say something else of them.
    pub(crate) differing: BTreeSet<Name>,
    /// The files that a checkout, a pull, a merge or a rebase has brought.
    brought: BTreeSet<Name>,
    /// The repositories that a clone or a move has brought whole.
    pub(crate) brought_whole: Vec<Name>,
    /// The files whose work has gone into the stash, or into a commit that HEAD has since left.
    pub(crate) put_away: BTreeSet<Name>,
    /// The files whose work has gone into a commit.
    pub(crate) committed: BTreeSet<Name>,
    /// The branches and the entries of the stash that are gone, the latter with their files.
    pub(crate) dropped: Vec<(Ref, BTreeSet<Name>)>,
}

/// One repository between two looks.
pub(crate) struct Interval<'a> {
    pub(crate) git: &'a Repository,
    pub(crate) folder: &'a Name,
    /// Absent for a repository that is new.
    pub(crate) earlier: Option<&'a Refs>,
    pub(crate) present: &'a Refs,
}

impl Versioning {
    pub(crate) fn has_brought(&self, name: &Name) -> bool {
        self.brought.contains(name) || self.has_brought_whole(name)
    }

    pub(crate) fn has_brought_whole(&self, name: &Name) -> bool {
        self.brought_whole.iter().any(|folder| name.below(folder).is_some())
    }

    pub(crate) fn add(&mut self, interval: &Interval) -> Answer<()> {
        let Some(earlier) = interval.earlier else {
            if interval.present.head.is_some() && !interval.was_begun_here()? {
                self.brought_whole.push(interval.folder.clone());
            }
            return Ok(());
        };
        self.add_moves(interval, earlier)?;
        if earlier.incoming != interval.present.incoming {
            for commit in [&earlier.incoming, &interval.present.incoming].into_iter().flatten() {
                self.brought.extend(interval.incoming(commit));
            }
        }
        self.add_stashes(interval, earlier)?;
        let gone = earlier.branches.iter().filter(|(name, _)| !interval.present.branches.contains_key(*name));
        let is_renamed = |commit: &String| {
            interval.present.branches.iter().any(|(name, tip)| tip == commit && !earlier.branches.contains_key(name))
        };
        for (name, commit) in gone.filter(|(_, commit)| !is_renamed(commit)) {
            self.dropped.push((interval.named(commit, RefKind::Branch { name: name.clone() }), BTreeSet::new()));
        }
        Ok(())
    }

    fn add_moves(&mut self, interval: &Interval, earlier: &Refs) -> Answer<()> {
        let Some(head) = interval.present.head.as_deref() else { return Ok(()) };
        if earlier.head.as_deref() == Some(head) && earlier.last_move == interval.present.last_move {
            return Ok(());
        }
        let mut moves = interval.git.moves(MAX_MOVES)?;
        moves.truncate(moves.iter().take_while(|entry| Some(*entry) != earlier.last_move.as_ref()).count());
        let (mut commits, mut checkouts, mut from) = (Vec::new(), Vec::new(), earlier.head.as_deref());
        for entry in moves.iter().rev() {
            if OWN_COMMITS.contains(&entry.action.as_str()) {
                commits.push((entry.to.as_str(), from));
            } else if entry.action != "reset" || from.is_some_and(|from| interval.is_ahead(&entry.to, from)) {
                // A reset that leaves commits behind takes work away, and brings none.
                // A rebase takes the agent's own commits away and brings them back, so only its ends count.
                let start = checkouts.pop_if(|(to, _)| Some(*to) == from).map_or(from, |(_, start)| start);
                checkouts.push((entry.to.as_str(), start));
            }
            from = Some(&entry.to);
        }
        // The reflog is off, or another program has moved HEAD.
        checkouts.extend((from != Some(head)).then_some((head, from)));
        checkouts.retain(|(to, from)| Some(*to) != *from);

        let committed = interval.differences(&commits, false)?;
        let differing = interval.differences(&[(head, earlier.head.as_deref())], true)?;
        let checked_out = interval.differences(&checkouts, true)?;
        self.put_away.extend(committed.intersection(&checked_out).cloned());
        self.brought.extend(checked_out.intersection(&differing).cloned());
        self.committed.extend(committed);
        self.differing.extend(differing);
        self.moved.extend((earlier.head.as_deref() != Some(head)).then(|| interval.folder.clone()));
        Ok(())
    }

    fn add_stashes(&mut self, interval: &Interval, earlier: &Refs) -> Answer<()> {
        let lacks = |refs: &Refs, stash: &Stash| refs.stashes.iter().all(|other| other.commit != stash.commit);
        for stash in interval.present.stashes.iter().filter(|stash| lacks(earlier, stash)) {
            self.put_away.extend(interval.files_of(stash)?);
        }
        // The oldest first, so that an undo stacks them as they were.
        for stash in earlier.stashes.iter().rev().filter(|stash| lacks(interval.present, stash)) {
            let name = interval.named(&stash.commit, RefKind::Stash { message: stash.message.clone() });
            // Its commits may have been pruned already.
            self.dropped.push((name, interval.files_of(stash).unwrap_or_default()));
        }
        Ok(())
    }
}

impl Interval<'_> {
    fn named(&self, commit: &str, kind: RefKind) -> Ref {
        Ref { repository: self.folder.clone(), commit: commit.to_owned(), kind }
    }

    fn differences(&self, pairs: &[(&str, Option<&str>)], with_removals: bool) -> Answer<BTreeSet<Name>> {
        Ok(self.git.differences(pairs, with_removals)?.iter().map(|path| self.folder.join(&path.0)).collect())
    }

    fn files_of(&self, Stash { commit, parents, .. }: &Stash) -> Answer<BTreeSet<Name>> {
        let mut pairs = vec![(commit.as_str(), parents.first().map(String::as_str))];
        pairs.extend(parents.get(2).map(|untracked| (untracked.as_str(), None)));
        self.differences(&pairs, false)
    }

    /// The files that merging `commit` changes.
    fn incoming(&self, commit: &str) -> BTreeSet<Name> {
        let base = self.git.text(&format!("merge-base HEAD {commit}")).ok();
        self.differences(&[(commit, base.as_deref().map(str::trim))], true).unwrap_or_default()
    }

    fn is_ahead(&self, commit: &str, of: &str) -> bool {
        self.git.text(&format!("merge-base --is-ancestor {of} {commit}")).is_ok()
    }

    /// Whether a new repository has nothing but commits that were made in it.
    fn was_begun_here(&self) -> Answer<bool> {
        let moves = self.git.moves(MAX_MOVES)?;
        Ok(moves.last().is_some_and(|first| first.action == "commit (initial)"))
    }
}
