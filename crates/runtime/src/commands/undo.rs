//! `/steersman undo`. An undo can itself be undone, so typing the command is confirmation enough. After a
//! preview it does what was shown, or nothing.

use std::path::{Path, PathBuf};

use snapshots::{Error, Plan, Request, wording};
use words::say;

use super::input::{VERBS, paths, usage};
use crate::locked::{LockedSession, Reply};
use crate::undoing::entry_of_undo;

const SNAPSHOTS_LISTED: usize = 20;

/// `follows_an_undo` says that the user has sent nothing since a bare undo.
pub(super) fn run(locked: &mut LockedSession, input: &str, follows_an_undo: bool) -> Reply {
    let working_copy = &PathBuf::from(&locked.session.agent.place.root);
    let (words, only) = match input.split_once("--only") {
        Some((before, rest)) => {
            let (list, flags) = rest.split_once(" --").unwrap_or((rest, ""));
            (format!("{before} {flags}"), Some(paths(list)))
        }
        None => (input.to_owned(), None),
    };
    let mut request = Request { session: Some(locked.session.id.clone()), ..Request::default() };
    for word in words.split_whitespace().map(|word| word.trim_start_matches('-').to_lowercase()) {
        match word.as_str() {
            "list" => return list(locked, working_copy),
            "preview" | "dry-run" => request.dry_run = true,
            "all" => request.all = true,
            "lost" => request.lost = true,
            "yes" => {}
            id if id.parse::<u64>().is_ok() && request.snapshot.is_none() => request.snapshot = Some(word),
            _ => return usage(locked, VERBS),
        }
    }
    // A request without paths takes back everything, which is the opposite of what `--only` asks for.
    if only.as_ref().is_some_and(Vec::is_empty) {
        return usage(locked, VERBS);
    }
    request.only = only.unwrap_or_default();
    let is_bare =
        request.snapshot.is_none() && request.only.is_empty() && !(request.all || request.lost || request.dry_run);
    if is_bare && follows_an_undo {
        return Ok(offer_the_earlier_turn(locked, working_copy, request));
    }

    let asked = format!("{:?}", (&request.snapshot, &request.only, request.all, request.lost));
    let previewed = locked.session.family.previewed.take().filter(|(words, _)| *words == asked && !request.dry_run);
    request.shown = previewed.map(|(_, plan)| plan);

    let mut lines = Vec::new();
    let snapshots = &locked.stores.snapshots;
    let plan = match snapshots.undo(working_copy, &request, locked.now) {
        Err(Error::Outdated) => {
            lines.push(wording::outdated(locked.language()));
            request = Request { dry_run: true, shown: None, ..request };
            snapshots.undo(working_copy, &request, locked.now)?
        }
        plan => plan?,
    };
    locked.session.family.previewed = request.dry_run.then(|| (asked, plan.plan.clone()));
    if is_bare && !request.dry_run && !plan.is_worth_repeating() {
        locked.session.family.undone_after = Some(locked.session.family.turn);
    }
    if let Some(entry) = entry_of_undo(working_copy, &plan, locked.now) {
        locked.live.recorder.add(entry);
    }
    lines.extend(wording::report(&plan, request.dry_run, "/steersman undo", locked.language()));
    if plan.has_failed() { Err(lines.join("\n").into()) } else { Ok(lines.join("\n")) }
}

/// A second Enter is more often a slip than a wish, so going further back takes an id.
fn offer_the_earlier_turn(locked: &mut LockedSession, working_copy: &Path, request: Request) -> String {
    locked.session.family.undone_after = Some(locked.session.family.turn);
    let earlier = locked.stores.snapshots.undo(working_copy, &Request { dry_run: true, ..request }, locked.now);
    wording::undone_already(earlier.ok().filter(Plan::acts).as_ref(), locked.language())
}

fn list(locked: &LockedSession, working_copy: &Path) -> Reply {
    let mut snapshots = locked.stores.snapshots.list(working_copy, locked.now)?.snapshots;
    if snapshots.is_empty() {
        return Ok(say!(locked.language(), "undo-list-empty"));
    }
    snapshots.truncate(SNAPSHOTS_LISTED);
    Ok(wording::listing(&snapshots, locked.language()).join("\n"))
}
