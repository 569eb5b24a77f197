//! The facts of one turn, for its receipt: the files that its calls changed, and what it committed.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::time::{Duration, Instant};

use gates::{ChangedFile, Commit, GitFacts, Work};
use rusqlite::params;
use similar::{ChangeTag, TextDiff};
use trace::redact;
use trace::text::one_line;

use crate::browse::how;
use crate::change::{Author, Change};
use crate::contents::Contents;
use crate::diff::{readable, text};
use crate::git::{Answer, Repository};
use crate::keeper::is_known;
use crate::log::{Log, Step, net};
use crate::name::Name;
use crate::{Result, Snapshots};

/// The end of a turn waits this long for git, and as long again for the counting of lines.
const TIME: Duration = Duration::from_secs(2);
const MAX_COMMITS: usize = 100;
const MAX_UNCOMMITTED: usize = 1000;

impl Snapshots {
    /// What the turn `number` of a session that began at `home` has done, if any snapshot was taken there. Git is asked
    /// only if the turn has changed something, or `has_pushed`.
    pub fn work(&self, home: &Path, session: &str, number: u32, has_pushed: bool) -> Result<Option<Work>> {
        self.peek(home, |log| {
            if !is_known(log)? {
                return Ok(None);
            }
            let of_the_turn = "author = 'agent' AND session = ? AND turn = ? AND EXISTS (SELECT 1 FROM changes WHERE step = steps.id)";
            let steps = log.steps_where(of_the_turn, params![session, number])?;
            let (mut by_working_copy, mut first_move) = (HashMap::<_, Vec<_>>::new(), None);
            for step in &steps {
                let changes = log.changes(step.id)?;
                let moves_head = changes.iter().any(|logged| logged.change.name.0 == b".git/HEAD");
                first_move = first_move.or((moves_head && step.working_copy == home).then_some(step));
                let changes = changes.into_iter().filter(|logged| logged.undone_by.is_none());
                by_working_copy.entry(&step.working_copy).or_default().extend(changes);
            }
            let (mut files, deadline) = (Vec::new(), Instant::now() + TIME);
            for (working_copy, mut changes) in by_working_copy {
                changes.sort_by_key(|logged| logged.id);
                let changes = changes.into_iter().map(|logged| logged.change);
                let changes = net(changes.filter(|it| it.is_agents() && it.is_of_a_file() && !it.is_minor));
                files.extend(self.changed_files(&changes, working_copy, home, deadline));
            }
            files.sort_by(|one, other| one.path.cmp(&other.path));
            let asks_git = (!steps.is_empty() || has_pushed) && workspace::is_working_copy(home);
            Ok(Some(Work { files, git: if asks_git { git_facts(log, first_move)? } else { None } }))
        })
    }

    pub(crate) fn changed_files(
        &self,
        changes: &[Change],
        working_copy: &Path,
        home: &Path,
        deadline: Instant,
    ) -> Vec<ChangedFile> {
        let contents = Contents::new(working_copy, &self.objects);
        contents.prepare(changes.iter().map(|change| (&change.name, &change.before, &change.after)));
        let differs = |change: &&Change| !contents.are_same(&change.name, &change.before, &change.after);
        let changes: Vec<_> = changes.iter().filter(differs).collect();
        let wanted: Vec<_> =
            changes.iter().flat_map(|it| [&it.before, &it.after].map(|side| (&it.name, readable(side)))).collect();
        let mut texts = contents.of(&wanted).take_while(|_| Instant::now() < deadline).map(|it| text(&it?)).fuse();
        let changed_file = |change: &&Change| {
            let (path, change) = (change.name.shown(working_copy, home), how(change).to_owned());
            let mut file = ChangedFile { path, change, ..ChangedFile::default() };
            if let (Some(old), Some(new)) = (texts.next().flatten(), texts.next().flatten()) {
                for line in TextDiff::configure().deadline(deadline).diff_lines(&old, &new).iter_all_changes() {
                    let (count, text) = match line.tag() {
                        ChangeTag::Insert => (&mut file.added, &mut file.added_text),
                        ChangeTag::Delete => (&mut file.removed, &mut file.removed_text),
                        ChangeTag::Equal => continue,
                    };
                    *count += 1;
                    text.push_str(line.value());
                }
            }
            file
        };
        changes.iter().map(changed_file).collect()
    }
}

/// `first` is the first step of the turn that moved HEAD. Where git does not answer, nothing is stated.
fn git_facts(log: &Log, first: Option<&Step>) -> Result<Option<GitFacts>> {
    let git = Repository::at(log.working_copy.to_owned(), Instant::now() + TIME);
    let Ok(status) = git.status(&[]) else { return Ok(None) };
    let mut uncommitted: Vec<_> = status.changed.iter().chain(&status.untracked).map(shown).collect();
    uncommitted.sort();
    uncommitted.truncate(MAX_UNCOMMITTED);
    // A repository without a commit has no HEAD to ask about.
    let (commits, committed) = first.and_then(|first| commits_since(&git, first).ok()).unwrap_or_default();
    let agents = if committed.is_empty() { HashSet::new() } else { last_changed_by_an_agent(log)? };
    let users_files = committed.iter().filter(|name| !agents.contains(name)).take(MAX_UNCOMMITTED).map(shown).collect();
    Ok(Some(GitFacts { commits, unpushed: unpushed(&git).unwrap_or(0), uncommitted, users_files, failed_push: None }))
}

fn shown(name: &Name) -> String {
    redact(&name.to_string())
}

/// The commits made since a step began, and their files. One that was pulled or checked out has an earlier date.
fn commits_since(git: &Repository, step: &Step) -> Answer<(Vec<Commit>, Vec<Name>)> {
    let log =
        format!("log --no-show-signature --format=%H,%h,%P,%s -n {MAX_COMMITS} --max-age={} HEAD", step.at.as_second());
    let listed = git.git(&log).args(step.head.iter().map(|head| format!("^{head}"))).args(["--"]).text()?;
    let rows: Vec<[&str; 4]> =
        listed.lines().rev().filter_map(|row| Vec::from_iter(row.splitn(4, ',')).try_into().ok()).collect();
    let own: Vec<_> =
        rows.iter().filter(|[_, _, parents, _]| !parents.contains(' ')).map(|[id, ..]| (*id, None)).collect();
    let mut files = git.differences(&own, true)?;
    // An amended or rebased commit holds files that were committed before.
    if let (Some(before), Some([last, ..])) = (&step.head, rows.last()) {
        let differing = git.differences(&[(last, Some(before))], true)?;
        files.retain(|file| differing.contains(file));
    }
    let commit =
        |[_, id, _, subject]: &[&str; 4]| Commit { id: (*id).to_owned(), subject: one_line(&redact(subject), 100) };
    Ok((rows.iter().map(commit).collect(), files.into_iter().collect()))
}

fn last_changed_by_an_agent(log: &Log) -> Result<HashSet<Name>> {
    let authors: HashMap<_, _> =
        log.steps_where("root = ?", [log.key()])?.iter().map(|it| (it.id, it.author)).collect();
    let changes = log.changes_where("step IN (SELECT id FROM steps WHERE root = ?)", [log.key()])?;
    let latest: HashMap<_, _> = changes.into_iter().map(|logged| (logged.change.name, logged.step)).collect();
    Ok(latest.into_iter().filter(|(_, step)| authors.get(step) == Some(&Author::Agent)).map(|(name, _)| name).collect())
}

fn unpushed(git: &Repository) -> Option<u32> {
    let has_a_remote = !git.text("remote").ok()?.trim().is_empty();
    has_a_remote.then(|| git.text("rev-list --count HEAD --not --remotes").ok()?.trim().parse().ok())?
}
