//! Everything that this part says. No content of any file is ever in it.

use trace::text::one_line;
use trace::{Language, some_of};
use words::{Text, say, text};

use crate::{Author, Difference, Lost, Plan, Skip, Snapshot};

/// A command that the user is to send names at most this many files.
const NAMES_SHOWN: usize = 5;

/// The arguments of `undo` that bring the lost files back, and nothing else.
fn way_back(Lost { kept, snapshot, .. }: &Lost) -> String {
    let is_plain =
        |name: &String| !name.starts_with('-') && name.chars().all(|c| c.is_alphanumeric() || "._-/@+".contains(c));
    match kept.len() <= NAMES_SHOWN && kept.iter().all(is_plain) {
        true => format!("undo {snapshot} --only {}", kept.join(" ")),
        false => format!("undo {snapshot} --lost"),
    }
}

/// For the model, when work of the user's has been destroyed.
pub fn loss(lost: &Lost) -> String {
    let (call, names) = (one_line(&lost.call, 60), some_of(&lost.names()));
    let what = match lost.is_unsure {
        true => format!("while `{call}` ran, work of the user's that git cannot restore was removed or replaced"),
        false => format!("`{call}` removed or replaced work of the user's that git cannot restore"),
    };
    let mut text = format!("Steersman: {what}: {names}. Do not recreate it from memory.");
    if !lost.kept.is_empty() {
        text += &format!(" Unless they asked for this, tell them that `/steersman {}` brings it back.", way_back(lost));
    }
    if !lost.unkept.is_empty() {
        text += &format!(" Tell them that no snapshot has {}.", some_of(&lost.unkept));
    }
    text
}

/// The same, for the user.
pub fn loss_account(lost: &Lost) -> Text {
    let loss =
        text!("undo-loss", unsure = lost.is_unsure, call = one_line(&lost.call, 60), files = some_of(&lost.names()));
    if lost.unkept.is_empty() { loss } else { text!("undo-loss-unkept", loss, files = some_of(&lost.unkept)) }
}

/// That as a warning, with the way to bring the files back.
pub fn loss_line(lost: &Lost, language: Language) -> String {
    let loss = loss_account(lost);
    let line = if lost.kept.is_empty() { loss } else { text!("undo-loss-way-back", loss, undo = way_back(lost)) };
    format!("⚠ {}", line.to(language))
}

/// For the model, after an undo.
pub fn undone(names: &[String]) -> String {
    format!(
        "Steersman: the user has undone changes, so these files are not as you last saw them: {}. Read them again before \
         you rely on them, and do not redo the changes unasked.",
        some_of(names)
    )
}

/// For the user, when something is past the limits.
pub fn uncovered(names: &[String], language: Language) -> String {
    say!(language, "undo-uncovered", files = some_of(names))
}

/// For the user, when git will not speak of a repository. `refusal` has its folder and git's own words.
pub fn refused(refusal: &str, language: Language) -> String {
    say!(language, "undo-without-git", refusal)
}

/// For the user, above the new preview of an undo that would no longer do what they were shown.
pub fn outdated(language: Language) -> String {
    say!(language, "undo-outdated")
}

/// For the user, when they send a bare undo a second time. `earlier` is what it would have taken back.
pub fn undone_already(earlier: Option<&Plan>, language: Language) -> String {
    let Some(Plan { prompt, before, snapshot, .. }) = earlier else { return say!(language, "undo-already") };
    say!(language, "undo-already-with-earlier", subject = title(prompt, before, language), snapshot)
}

/// For the user, in place of the end of a long diff in a chat.
pub fn more_lines(count: usize, language: Language) -> String {
    say!(language, "undo-diff-more", count)
}

/// For the user, below a dry run in a shell.
pub fn binding(plan: &Plan, language: Language) -> String {
    say!(language, "undo-binding", plan = &plan.plan)
}

/// For the user, below a diff that leaves out the `unsure` changes.
pub fn unshown(unsure: &[String], language: Language) -> String {
    say!(language, "undo-diff-unsure", files = some_of(unsure))
}

/// For the user, in place of a file's lines.
pub fn why_hidden(difference: &Difference, language: Language) -> String {
    match difference {
        Difference::Text(_) => say!(language, "undo-diff-invisible"),
        Difference::Secret => say!(language, "undo-diff-secret"),
        Difference::Opaque => say!(language, "undo-diff-opaque"),
        Difference::NotKept => say!(language, "undo-diff-not-kept"),
    }
}

/// What a turn is known by: its prompt, or else its first call.
pub fn title(prompt: &str, first_call: &str, language: Language) -> String {
    match prompt {
        "" => say!(language, "undo-turn-of-call", call = one_line(first_call, 80)),
        prompt => say!(language, "undo-turn", prompt = one_line(prompt, 80)),
    }
}

/// A listing with the steps of each turn under its prompt. `snapshots` are newest first.
pub fn listing(snapshots: &[Snapshot], language: Language) -> Vec<String> {
    let mut turns: Vec<Vec<&Snapshot>> = Vec::new();
    for snapshot in snapshots {
        match turns.iter_mut().rfind(|steps| steps[0].turn == snapshot.turn) {
            Some(steps) => steps.push(snapshot),
            None => turns.push(vec![snapshot]),
        }
    }
    let lines = |steps: &Vec<&Snapshot>| {
        let heading = steps.last().map(|first| heading(first, steps.iter().all(|step| step.undone), language));
        heading.into_iter().chain(steps.iter().map(|step| listed(step, language))).collect::<Vec<_>>()
    };
    turns.iter().flat_map(lines).collect()
}

fn heading(first: &Snapshot, is_undone: bool, language: Language) -> String {
    let time = first.at.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d %H:%M:%S").to_string();
    let subject = match first.author {
        Author::Agent => title(&first.prompt, &first.before, language),
        Author::Undo => say!(language, "undo-list-an-undo"),
        Author::Outside => say!(language, "undo-list-outside"),
    };
    format!("{time}  {}", if is_undone { say!(language, "undo-list-undone", subject) } else { subject })
}

fn listed(Snapshot { id, before, changed, unsure, .. }: &Snapshot, language: Language) -> String {
    let unsure = (!unsure.is_empty()).then(|| say!(language, "undo-list-unsure", files = some_of(unsure)));
    let files: Vec<_> = (!changed.is_empty()).then(|| some_of(changed)).into_iter().chain(unsure).collect();
    format!("{id:>6}  {}  → {}", one_line(before, 60), files.join("; "))
}

fn why_skipped(why: &Skip) -> Text {
    match why {
        Skip::ChangedSince => text!("undo-why-changed-since"),
        Skip::Partly => text!("undo-why-partly"),
        Skip::CheckedOut => text!("undo-why-checked-out"),
        Skip::NotKept => text!("undo-why-not-kept"),
        Skip::TooLarge => text!("undo-why-too-large"),
        Skip::OnlyCopy => text!("undo-why-only-copy"),
        Skip::InUse => text!("undo-why-in-use"),
        Skip::Outside => text!("undo-why-outside"),
        Skip::History => text!("undo-why-history"),
        Skip::Failed(error) => error.into(),
    }
}

/// What an undo has done, or with `is_preview` would do. `command` is how the reader runs one.
pub fn report(plan: &Plan, is_preview: bool, command: &str, language: Language) -> Vec<String> {
    let mut lines = vec![first_line(plan, is_preview, language)];
    lines.extend(plan.restored.iter().chain(&plan.refs).map(|file| text!("undo-restored", preview = is_preview, file)));
    lines.extend(plan.removed.iter().map(|file| text!("undo-removed", preview = is_preview, file)));
    lines.extend(plan.skipped.iter().map(|(file, why)| text!("undo-skipped", file, why = why_skipped(why))));
    lines.extend(plan.unsure.iter().map(|file| text!("undo-left", file)));
    if !plan.unsure.is_empty() {
        let all = if plan.is_by_id { format!("{command} {} --all", plan.snapshot) } else { format!("{command} --all") };
        lines.push(text!("undo-take-all", command = all));
    }
    lines.extend(plan.commits_since.map(|count| text!("undo-head-moved", count)));
    lines.extend(plan.id.as_ref().map(|id| text!("undo-redo", command = format!("{command} {id}"))));
    lines.iter().map(|line| line.to(language).replace(char::is_control, "?")).collect()
}

fn first_line(plan: &Plan, preview: bool, language: Language) -> Text {
    let subject = match (plan.is_redo, plan.session.as_str()) {
        (true, _) => say!(language, "undo-the-undo"),
        (false, "") => say!(language, "undo-the-outside-change"),
        (false, _) => title(&plan.prompt, &plan.before, language),
    };
    match plan.acts() {
        true => text!("undo-taken-back", subject, preview),
        false if plan.skipped.is_empty() && plan.unsure.is_empty() => text!("undo-needless", subject),
        false => text!("undo-impossible", subject),
    }
}
