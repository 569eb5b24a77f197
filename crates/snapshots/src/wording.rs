//! Everything that this part says. No content of any file is ever in it.

use trace::text::one_line;
use trace::{Language, redact};

use crate::{Plan, Skip, Snapshot};

const NAMES_SHOWN: usize = 5;

/// The first few of `names`, and how many more there are.
pub fn some_of(names: &[String]) -> String {
    let shown: Vec<_> = names.iter().take(NAMES_SHOWN).map(|name| one_line(&redact(name), 100)).collect();
    match names.len().saturating_sub(NAMES_SHOWN) {
        0 => shown.join(", "),
        more => format!("{} (+{more})", shown.join(", ")),
    }
}

/// The arguments of `undo` that bring `lost` back, and where it can, nothing else.
fn way_back(lost: &[String], snapshot: &str) -> String {
    let is_plain =
        |name: &String| !name.starts_with('-') && name.chars().all(|c| c.is_alphanumeric() || "._-/@+".contains(c));
    match lost.len() <= NAMES_SHOWN && lost.iter().all(is_plain) {
        true => format!("undo {snapshot} --only {}", lost.join(" ")),
        false => format!("undo {snapshot}"),
    }
}

/// For the model, when a call has destroyed work of the user's.
pub fn loss(lost: &[String], snapshot: &str) -> String {
    format!(
        "Steersman: that call removed or replaced work of the user's that git cannot restore: {}. A snapshot has it. \
         Do not recreate it from memory. Unless they asked for this, tell them that `/steersman {}` brings it back.",
        some_of(lost),
        way_back(lost, snapshot)
    )
}

/// The same, for the user.
pub fn loss_line(call: &str, lost: &[String], snapshot: &str, language: Language) -> String {
    let (call, names, undo) = (one_line(call, 60), some_of(lost), way_back(lost, snapshot));
    language.pick(
        format!("⚠ `{call}` removed or replaced your {names}. To bring it back: /steersman {undo}"),
        format!("⚠ `{call}` 删除或覆盖了你的 {names}。恢复：/steersman {undo}"),
    )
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
    let names = some_of(names);
    language.pick(
        format!("Too large for snapshots, so undo cannot bring it back: {names}"),
        format!("以下内容超出快照上限，无法撤销恢复：{names}"),
    )
}

/// A line in a listing.
pub fn listed(Snapshot { id, at, before, changed }: &Snapshot) -> String {
    let time = at.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d %H:%M:%S").to_string();
    format!("{id:>4}  {time}  before {}  → {}", one_line(before, 60), some_of(changed))
}

/// What an undo has done, or with `is_preview` would do. `command` is how the reader runs one.
pub fn report(plan: &Plan, is_preview: bool, command: &str, language: Language) -> Vec<String> {
    let (restored, removed) = match is_preview {
        true => language.pick(("would restore", "would remove"), ("将恢复", "将删除")),
        false => language.pick(("restored", "removed"), ("已恢复", "已删除")),
    };
    let skipped = |(name, why): &(String, Skip)| {
        let why = match why {
            Skip::ChangedSince => language.pick("it has been changed since", "此后又被修改过"),
            Skip::NotKept => language.pick("its earlier content was not kept", "先前的内容未被保存"),
            Skip::TooLarge => language.pick("what is there now could not be brought back", "现有内容将无法恢复"),
            Skip::OnlyCopy => language.pick("it is the only copy of a skipped file", "它是某个已跳过文件的唯一副本"),
            Skip::Failed(error) => error,
        };
        format!("{} {name}: {why}", language.pick("skipped", "已跳过"))
    };
    let mut lines: Vec<_> = plan.restored.iter().map(|name| format!("{restored} {name}")).collect();
    lines.extend(plan.removed.iter().map(|name| format!("{removed} {name}")).chain(plan.skipped.iter().map(skipped)));
    if lines.is_empty() {
        lines.push(language.pick("The files are already as they were.", "文件已是先前的状态。").to_owned());
    }
    lines.extend(plan.commits_since.map(|count| {
        language.pick(
            format!("Git's HEAD has moved since (new commits: {count}). Branches, commits and the index are left as they are."),
            format!("此后 git 的 HEAD 已移动（新提交：{count}）。分支、提交和暂存区保持不变。"),
        )
    }));
    let way_back = |id: &String| format!("{}{command} {id}", language.pick("To undo this: ", "撤销本次操作："));
    lines.extend(plan.id.as_ref().map(way_back));
    lines
}
