//! Everything that this part says. No content of any file is ever in it.

use trace::text::one_line;
use trace::{Language, redact};

use crate::{Author, Difference, Lost, Plan, Skip, Snapshot};

const NAMES_SHOWN: usize = 5;

/// The first few of `names`, and how many more there are.
pub fn some_of(names: &[String]) -> String {
    let shown: Vec<_> = names.iter().take(NAMES_SHOWN).map(|name| one_line(&redact(name), 100)).collect();
    match names.len().saturating_sub(NAMES_SHOWN) {
        0 => shown.join(", "),
        more => format!("{} (+{more})", shown.join(", ")),
    }
}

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
pub fn loss_line(lost: &Lost, language: Language) -> String {
    let (call, names, undo) = (one_line(&lost.call, 60), some_of(&lost.names()), way_back(lost));
    let mut line = match lost.is_unsure {
        true => language.pick(
            format!("⚠ While `{call}` ran, something removed or replaced your {names}."),
            format!("⚠ `{call}` 运行期间，你的 {names} 被删除或覆盖。"),
        ),
        false => language.pick(
            format!("⚠ `{call}` removed or replaced your {names}."),
            format!("⚠ `{call}` 删除或覆盖了你的 {names}。"),
        ),
    };
    if !lost.unkept.is_empty() {
        let unkept = some_of(&lost.unkept);
        line += &language.pick(format!(" No snapshot has {unkept}."), format!("快照中没有 {unkept}。"));
    }
    if !lost.kept.is_empty() {
        line += &language.pick(format!(" To bring it back: /steersman {undo}"), format!("恢复：/steersman {undo}"));
    }
    line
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
        format!("Past the limits of snapshots, so undo cannot bring it back: {names}"),
        format!("以下内容超出快照上限，无法撤销恢复：{names}"),
    )
}

/// For the user, when git will not speak of a repository. `refusal` has its folder and git's own words.
pub fn refused(refusal: &str, language: Language) -> String {
    language.pick(
        format!("Snapshots go on without git's help in {refusal}"),
        format!("快照将在没有 git 协助的情况下继续：{refusal}"),
    )
}

/// For the user, above the new preview of an undo that would no longer do what they were shown.
pub fn outdated(language: Language) -> &'static str {
    language.pick(
        "Files have changed since the preview, so nothing was taken back. Send the command again to do this:",
        "预览之后文件又有变动，因此没有撤销任何内容。再次发送该命令将执行：",
    )
}

/// For the user, when they send a bare undo a second time. `earlier` is what it would have taken back.
pub fn undone_already(earlier: Option<&Plan>, language: Language) -> String {
    let lead = language.pick(
        "The last turn is undone already, so nothing more was changed.",
        "上一轮已经撤销，因此没有再改动任何内容。",
    );
    let Some(Plan { prompt, before, snapshot, .. }) = earlier else { return lead.to_owned() };
    let turn = title(prompt, before, language);
    language.pick(
        format!("{lead}\n{turn} came before it. To take that back too, send: /steersman undo {snapshot}"),
        format!("{lead}\n在它之前是{turn}。如需一并撤销，请发送：/steersman undo {snapshot}"),
    )
}

/// For the user, in place of the end of a long diff in a chat.
pub fn more_lines(count: usize, language: Language) -> String {
    language.pick(
        format!("… and {count} more lines. Name a file to see only that, or run `steersman diff` in a shell."),
        format!("……还有 {count} 行。可指定文件名只看该文件，或在终端运行 `steersman diff`。"),
    )
}

/// For the user, below a dry run in a shell.
pub fn binding(plan: &Plan, language: Language) -> String {
    format!(
        "{}--plan {}",
        language.pick("To do exactly this or nothing, add: ", "如需严格按此执行，请加上："),
        plan.plan
    )
}

/// For the user, below a diff that leaves out the `unsure` changes.
pub fn unshown(unsure: &[String], language: Language) -> String {
    let lead = language.pick(
        "These changed meanwhile, perhaps by you; name one to see it: ",
        "这些文件在此期间也有变动，可能是你改的；指定文件名即可查看：",
    );
    format!("{lead}{}", some_of(unsure))
}

/// For the user, in place of a file's lines.
pub fn why_hidden(difference: &Difference, language: Language) -> &'static str {
    match difference {
        Difference::Text(_) => {
            language.pick("Only its line ends, its encoding or a secret changed.", "只有换行符、编码或机密内容有变化。")
        }
        Difference::Secret => language
            .pick("This file holds secrets, so its content is never shown.", "这个文件含有机密，因此不显示内容。"),
        Difference::Opaque => {
            language.pick("This file is not text, or is too large to show.", "这个文件不是文本，或者太大，无法显示。")
        }
        Difference::NotKept => language.pick("One of its versions was not kept.", "它的某个版本没有保存。"),
    }
}

/// What a turn is known by: its prompt, or else its first call.
pub fn title(prompt: &str, first_call: &str, language: Language) -> String {
    match prompt {
        "" => language.pick(
            format!("The turn that ran `{}`", one_line(first_call, 80)),
            format!("执行了 `{}` 的那一轮", one_line(first_call, 80)),
        ),
        prompt => {
            language.pick(format!("The turn \"{}\"", one_line(prompt, 80)), format!("“{}”这一轮", one_line(prompt, 80)))
        }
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
    let what = match first.author {
        Author::Agent => title(&first.prompt, &first.before, language),
        Author::Undo => language.pick("An undo", "一次撤销").to_owned(),
        Author::Outside => language.pick("You, or another program", "你或其他程序").to_owned(),
    };
    format!("{time}  {what}{}", if is_undone { language.pick(" (undone)", "（已撤销）") } else { "" })
}

fn listed(Snapshot { id, before, changed, unsure, .. }: &Snapshot, language: Language) -> String {
    let unsure = (!unsure.is_empty()).then(|| format!("{}{}", language.pick("unsure: ", "不确定："), some_of(unsure)));
    let files: Vec<_> = (!changed.is_empty()).then(|| some_of(changed)).into_iter().chain(unsure).collect();
    format!("{id:>6}  {}  → {}", one_line(before, 60), files.join("; "))
}

fn why_skipped(why: &Skip, language: Language) -> &str {
    let (english, chinese) = match why {
        Skip::ChangedSince => ("it has been changed since", "此后又被修改过"),
        Skip::Partly => ("it goes back only as far as someone else's edit", "只恢复到别人修改之后的状态"),
        Skip::CheckedOut => ("a checkout, pull, merge or rebase brought it", "它来自检出、拉取、合并或变基"),
        Skip::NotKept => ("its earlier content was not kept", "先前的内容未被保存"),
        Skip::TooLarge => ("what is there now could not be brought back", "现有内容将无法恢复"),
        Skip::OnlyCopy => ("it is the only copy of work of yours", "它是你的内容的唯一副本"),
        Skip::InUse => {
            ("a running program has it open; stop that, and undo again", "有程序正在使用它；请先停止该程序，再撤销")
        }
        Skip::Outside => ("it lies outside the working copy", "它不在工作副本内"),
        Skip::History => ("commits and checkouts are not taken back", "提交和检出不会被撤销"),
        Skip::Failed(error) => return error,
    };
    language.pick(english, chinese)
}

/// What an undo has done, or with `is_preview` would do. `command` is how the reader runs one.
pub fn report(plan: &Plan, is_preview: bool, command: &str, language: Language) -> Vec<String> {
    let (restored, removed) = match is_preview {
        true => language.pick(("would restore", "would remove"), ("将恢复", "将删除")),
        false => language.pick(("restored", "removed"), ("已恢复", "已删除")),
    };
    let skipped = language.pick("skipped", "已跳过");
    let mut lines = vec![first_line(plan, is_preview, language)];
    lines.extend(plan.restored.iter().chain(&plan.refs).map(|name| format!("{restored} {name}")));
    lines.extend(plan.removed.iter().map(|name| format!("{removed} {name}")));
    lines.extend(plan.skipped.iter().map(|(name, why)| format!("{skipped} {name}: {}", why_skipped(why, language))));
    let unsure =
        |name| language.pick(format!("left {name}: the change may be yours"), format!("已保留 {name}：可能是你的改动"));
    lines.extend(plan.unsure.iter().map(unsure));
    if !plan.unsure.is_empty() {
        let all = if plan.is_by_id { format!("{command} {} --all", plan.snapshot) } else { format!("{command} --all") };
        lines.push(format!("{}{all}", language.pick("To take those back too: ", "如需一并撤销：")));
    }
    lines.extend(plan.commits_since.map(|count| {
        language.pick(
            format!("Git's HEAD has moved since (new commits: {count}). Branches, commits and the index are left as they are."),
            format!("此后 git 的 HEAD 已移动（新提交：{count}）。分支、提交和暂存区保持不变。"),
        )
    }));
    let way_back = |id: &String| format!("{}{command} {id}", language.pick("To undo this: ", "撤销本次操作："));
    lines.extend(plan.id.as_ref().map(way_back));
    lines.iter().map(|line| line.replace(char::is_control, "?")).collect()
}

fn first_line(plan: &Plan, is_preview: bool, language: Language) -> String {
    let subject = match (plan.is_redo, plan.session.as_str()) {
        (true, _) => language.pick("The undo", "那次撤销").to_owned(),
        (false, "") => language.pick("The change from outside", "外部的改动").to_owned(),
        (false, _) => title(&plan.prompt, &plan.before, language),
    };
    let (english, chinese) = match (plan.acts(), is_preview) {
        (true, true) => (" would be taken back:", "将被撤销："),
        (true, false) => (" is taken back:", "已被撤销："),
        (false, _) if plan.skipped.is_empty() && plan.unsure.is_empty() => {
            (" needs no undo. The files are already as they were.", "无需撤销，文件已是先前的状态。")
        }
        (false, _) => (" has nothing that can be taken back:", "没有可以撤销的内容："),
    };
    subject + language.pick(english, chinese)
}
