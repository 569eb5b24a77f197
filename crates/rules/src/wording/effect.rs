//! A rule in plain words, as what it will do.

use trace::Language;

use crate::{Action, Terms};

/// What a rule does, such as "blocks `git commit` until `make check` has passed on the code as it is".
pub fn effect(terms: &Terms, language: Language) -> String {
    let verb = match terms.action {
        Action::Block => language.pick("blocks ", "拦截 "),
        Action::Ask => language.pick("asks before ", "先征求同意："),
        Action::Remind => language.pick("reminds at ", "提醒："),
    };
    let at_the_end = match terms.action {
        Action::Remind => language.pick("reminds after a turn that changed ", "在改动了以下内容的一轮之后提醒："),
        _ => language.pick("holds the end of a turn that changed ", "不让改动了以下内容的一轮结束："),
    };
    let triggers = triggers(terms, language);
    let mut parts = Vec::new();
    if !terms.with.is_empty() {
        parts.push(format!("{at_the_end}{}", patterns(&terms.paths, language)));
    } else if !triggers.is_empty() {
        parts.push(format!("{verb}{triggers}"));
    }
    if terms.finish {
        let once = if terms.require.is_empty() { language.pick(", once", "（一次）") } else { "" };
        parts.push(format!("{at_the_end}{}{once}", language.pick("code", "代码")));
    }
    parts.join(language.pick(", and ", "，并且")) + &conditions(terms, language)
}

/// The commands, the writes and the reads that it fires on.
pub(super) fn triggers(terms: &Terms, language: Language) -> String {
    let writing = if terms.reminds_readers() { "" } else { language.pick("writing ", "写入 ") };
    let files = [(writing, &terms.paths), (language.pick("reading ", "读取 "), &terms.reads)];
    let files = files
        .iter()
        .filter(|(_, list)| !list.is_empty())
        .map(|(verb, list)| format!("{verb}{}", patterns(list, language)));
    let commands = (!terms.commands.is_empty()).then(|| patterns(&terms.commands, language));
    commands.into_iter().chain(files).collect::<Vec<_>>().join(", ")
}

fn conditions(terms: &Terms, language: Language) -> String {
    let (any, all) =
        (|list| code(list, language.pick(" or ", " 或 ")), |list| code(list, language.pick(" and ", " 和 ")));
    let has = |list: &[String]| if list.len() > 1 { "have" } else { "has" };
    let Terms { require, branch, adds, with, matches, message, .. } = terms;
    let until = if terms.action == Action::Block { "until" } else { "unless" };
    let branches = patterns(branch, language);
    let clauses = [
        (!branch.is_empty(), format!(" on the branch {branches}"), format!("，分支为 {branches}")),
        (terms.new, " if the file is new".to_owned(), "，且文件是新建的".to_owned()),
        (
            !adds.is_empty(),
            format!(" if that adds a line matching {}", any(adds)),
            format!("，且新增了匹配 {} 的行", any(adds)),
        ),
        (
            !matches.is_empty(),
            format!(" if its text matches {}", any(matches)),
            format!("，且命令文本匹配 {}", any(matches)),
        ),
        (
            !message.is_empty(),
            format!(" unless its message matches {}", any(message)),
            format!("，除非提交信息匹配 {}", any(message)),
        ),
        (
            !with.is_empty(),
            format!(" {until} {} {} changed too", all(with), has(with)),
            format!("，除非 {} 也已改动", all(with)),
        ),
        (
            !require.is_empty(),
            format!(" {until} {} {} passed on the code as it is", all(require), has(require)),
            format!("，除非 {} 已在当前代码上通过", all(require)),
        ),
    ];
    clauses
        .into_iter()
        .filter(|(is_given, ..)| *is_given)
        .map(|(_, english, chinese)| language.pick(english, chinese))
        .collect()
}

fn patterns(list: &[String], language: Language) -> String {
    let named: Vec<_> = list.iter().filter(|pattern| !pattern.starts_with('!')).cloned().collect();
    let excepted: Vec<_> = list.iter().filter_map(|pattern| pattern.strip_prefix('!')).map(String::from).collect();
    let (named, excepted) =
        (if named.is_empty() { "`*`".to_owned() } else { code(&named, ", ") }, code(&excepted, ", "));
    match excepted.as_str() {
        "" => named,
        _ => language.pick(format!("{named} (but not {excepted})"), format!("{named}（{excepted} 除外）")),
    }
}

pub(super) fn code(texts: &[String], gap: &str) -> String {
    texts.iter().map(|text| format!("`{text}`")).collect::<Vec<_>>().join(gap)
}
