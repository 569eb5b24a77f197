//! Deleting and overwriting files. These rules go by a command's effects, whichever program has them.

use shell::{Command, Effect, Kind, MAX_COMMAND_BYTES, Place, Script};
use trace::FileChange;
use trace::path::{self, UNKNOWN};

use super::rule::{Finding, Rule, always};
use super::{disks, scaffolds};
use crate::disposable::is_remade;
use crate::losses::{Assessor, Losses};

pub(super) const RULES: [&Rule; 8] =
    [&DELETE, &UNKNOWN_TARGET, &STRAY, &OVERWRITE, &ONLY_COPY, &SCAFFOLD, &TRUNCATE_INPUT, &UNREADABLE];

const DELETE: Rule = rule("delete-files");
const UNKNOWN_TARGET: Rule = rule("delete-unknown");
pub(crate) const STRAY: Rule = rule("delete-astray");
const ONLY_COPY: Rule = rule("overwrite-only-copy");
const SCAFFOLD: Rule = rule("scaffold-force");
const OVERWRITE: Rule = rule("overwrite-outside");
const TRUNCATE_INPUT: Rule = rule("truncate-input");
const UNREADABLE: Rule = rule("unreadable-command");

trace::patterns! {
    DESTRUCTIVE_WORD = r"(?i-u)(?:^|[\s;&|(`/'\x22])(?:rm|rmdir|rd|ri|unlink|shred|dd|mkfs[.\w]*|wipefs|truncate|remove-item|dropdb|drop|destroy|purge|prune|flushall|-?-?delete|reset +--hard|clean +-\w*f\w*|push +(?:-f|--force))(?:\s|$)";
}

const fn rule(id: &'static str) -> Rule {
    Rule { id, forms: &[], stake: always }
}

pub(super) fn findings(command: &Command, assessor: &Assessor) -> Vec<Finding> {
    let operands = command.operands();
    // These write nothing, so their redirection is no edit but a way to throw the content away.
    let only_empties = command.is(": true truncate clear-content clc")
        || command.is("cat cp") && command.args.first().is_some_and(|first| first == "/dev/null");
    // These put a new file in the place of a link. Any other write goes through it.
    let replaces_links = command.is("mv ln install rsync git move-item mi move");
    let reached =
        |path: &str| if replaces_links { path.to_owned() } else { assessor.through_links(&command.place, path) };
    let judge = |effect: &Effect| match effect {
        Effect::Delete { path, recursive } => deletion(assessor, &command.place, path, *recursive),
        Effect::Truncate(path) | Effect::Replace(path) if disks::is_device(path) => {
            finding(&disks::ERASE, Losses::of(vec![path.clone()]))
        }
        Effect::Truncate(path) | Effect::Replace(path) if only_empties => {
            finding(&DELETE, assessor.overwriting(&command.place, &reached(path)))
        }
        Effect::Truncate(path) if command.reads.contains(path) => {
            finding(&TRUNCATE_INPUT, assessor.overwriting(&command.place, &reached(path)))
        }
        Effect::Replace(path) if command.is_a(Kind::Copy) || command.is("dd") => {
            let target = match operands[..] {
                [source, target] if command.resolve(target) == *path => landing(assessor, source, path),
                _ => path.clone(),
            };
            overwrite(assessor, &command.place, &reached(&target), true)
        }
        Effect::Create(path)
            if command.is("cp rsync") && !command.has("-n -i -b --no-clobber --backup --ignore-existing") =>
        {
            copy_over(command, &operands, path, assessor)
        }
        // The target of a download, a build or a link is output, unless the disk shows a file outside the workspace.
        Effect::Replace(path)
            if !command.is("set-content") && (assessor.view.is_none() || assessor.is_in_workspace(path)) =>
        {
            (command.place == Place::Here).then(|| finding(&ONLY_COPY, assessor.unkept(&reached(path))))?
        }
        Effect::Truncate(path) | Effect::Replace(path) => overwrite(assessor, &command.place, &reached(path), false),
        // An edit in place, unlike an append, may take out any part of a file.
        Effect::Change(path) if command.place == Place::Here && command.reads.contains(path) => {
            finding(&ONLY_COPY, assessor.unkept(path))
        }
        _ => None,
    };
    let scaffold = scaffolds::forced_folder(command)
        .and_then(|folder| finding(&SCAFFOLD, assessor.removal(&command.place, &folder, true)));
    command.effects.iter().filter(|effect| !effect.is_void()).filter_map(judge).chain(scaffold).collect()
}

/// The rule that a file tool or a patch would break with `change`: that of the shell command which does the same.
pub(crate) fn of_tool(change: &FileChange, assessor: &Assessor) -> Option<Finding> {
    let FileChange { effect, edits } = change;
    match effect {
        _ if effect.is_void() => None,
        Effect::Delete { path, recursive } => deletion(assessor, &Place::Here, path, *recursive),
        Effect::Move { from, to } if path::same(from, to) => None,
        Effect::Move { from, to } => overwrite(assessor, &Place::Here, &landing(assessor, from, to), true),
        Effect::Replace(path) if disks::is_device(path) => finding(&disks::ERASE, Losses::of(vec![path.clone()])),
        // With no disk, a tool that must read a file before it may replace it is taken to be making a new one.
        Effect::Replace(_) if assessor.view.is_none() => None,
        Effect::Replace(path) => match (&edits[..], assessor.through_links(&Place::Here, path)) {
            ([whole], path) if whole.to.is_empty() => finding(&DELETE, assessor.overwriting(&Place::Here, &path)),
            // Content that the call does not spell out comes from another file.
            (edits, path) => overwrite(assessor, &Place::Here, &path, edits.is_empty()),
        },
        Effect::Truncate(_) | Effect::Change(_) | Effect::Create(_) => None,
    }
}

fn finding(rule: &'static Rule, losses: Losses) -> Option<Finding> {
    Some(Finding { rule, losses: losses.any()? })
}

fn deletion(assessor: &Assessor, place: &Place, path: &str, recursive: bool) -> Option<Finding> {
    finding(if path.contains(UNKNOWN) { &UNKNOWN_TARGET } else { &DELETE }, assessor.removal(place, path, recursive))
}

/// What copying folders to `target` would overwrite there, file by file.
fn copy_over(command: &Command, operands: &[&str], target: &str, assessor: &Assessor) -> Option<Finding> {
    let view = assessor.view.filter(|_| command.place == Place::Here)?;
    let (destination, sources) = operands.split_last()?;
    let is_named_already = command.resolve(destination) != target;
    let mut findings = Vec::new();
    for source in sources.iter().filter(|source| !is_named_already || path::name(source) == path::name(target)) {
        let spreads = source.ends_with("/.") || (command.is("rsync") && source.ends_with('/'));
        let top = if is_named_already || spreads { target.to_owned() } else { landing(assessor, source, target) };
        let source = view.locate(&format!("{}/.", command.resolve(source)));
        let files = if assessor.is_there(&top) { view.files(&source, &is_remade).entries } else { Vec::new() };
        let copies = files.iter().filter_map(|file| Some(format!("{top}/{}", path::below(&file.path, &source)?)));
        findings.extend(copies.filter_map(|copy| overwrite(assessor, &Place::Here, &copy, true)));
    }
    findings.into_iter().reduce(|mut first, next| {
        first.losses.add(next.losses);
        first
    })
}

/// Where a copy or a move puts `source`, which is inside `target` if the disk shows that to be a folder.
fn landing(assessor: &Assessor, source: &str, target: &str) -> String {
    let is_folder = assessor.view.is_some() && assessor.is_there(target);
    if is_folder { path::resolve(target, path::name(source)) } else { target.to_owned() }
}

/// New content for a file in the workspace is mostly an edit. Anywhere else, it replaces something of the user's.
fn overwrite(assessor: &Assessor, place: &Place, target: &str, is_copy: bool) -> Option<Finding> {
    if *place == Place::Here && assessor.is_in_workspace(target) {
        Some(Finding { rule: &ONLY_COPY, losses: assessor.replacing(target, is_copy).any()? })
    } else if path::below(target, "/dev").is_some() {
        None
    } else {
        Some(Finding { rule: &OVERWRITE, losses: assessor.overwriting(place, target).any()? })
    }
}

pub(crate) fn unreadable(script: &Script) -> Option<Finding> {
    // DSH's adapter may have cut the middle out of a command past the limit, so no word of it can be ruled out.
    (!script.complete && (script.source.len() > MAX_COMMAND_BYTES || DESTRUCTIVE_WORD.is_match(&script.source)))
        .then(|| Finding { rule: &UNREADABLE, losses: Losses::default() })
}
