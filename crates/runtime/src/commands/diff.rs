//! `/steersman diff`: what this session's last turn did to the files.

use std::path::Path;

use engine::Action;
use snapshots::{Painter, wording};

use super::input::{VERBS, paths, usage};
use crate::locked::{LockedSession, Reply};

/// A chat has no pager.
const LINES_SHOWN: usize = 150;
const LINE_CHARS: usize = 200;

pub(super) fn run(locked: &mut LockedSession, input: &str) -> Reply {
    let (flags, words): (Vec<_>, Vec<_>) = input.split_whitespace().partition(|word| word.starts_with('-'));
    if flags.iter().any(|flag| *flag != "--stat") {
        return usage(locked, VERBS);
    }
    let id = words.first().copied().filter(|word| word.parse::<u64>().is_ok());
    let only = paths(&words[id.iter().count()..].join(" "));
    let (session, language) = (&locked.session, locked.language());
    let diff = locked.stores.snapshots.diff(Path::new(&session.agent.place.root), Some(&session.id), id, &only)?;
    let painter = Painter { colour: |_, text| text, language };
    let summary = painter.lines(&diff, true);
    if flags.is_empty() && locked.stores.abilities.speaks_any_time {
        // Such a host passes a reply on to the model later, and a file may be under a rule against reading it.
        locked.actions.push(Action::Show { text: shortened(&painter.lines(&diff, false)[1..], language) });
    } else if flags.is_empty() {
        return Ok(shortened(&painter.lines(&diff, false), language));
    }
    Ok(shortened(&summary, language))
}

fn shortened(lines: &[String], language: trace::Language) -> String {
    let shown = lines.iter().take(LINES_SHOWN).map(|line| trace::text::head(line, LINE_CHARS).to_owned());
    let rest = (lines.len() > LINES_SHOWN).then(|| wording::more_lines(lines.len() - LINES_SHOWN, language));
    shown.chain(rest).collect::<Vec<_>>().join("\n")
}
