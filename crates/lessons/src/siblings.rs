//! Telling two facts of one form, such as the staging port and the production port, from one fact said twice.

use std::collections::BTreeSet;

use crate::Lesson;

/// Plain words that pick out one of several like things.
const ROLES: &str = "staging production prod development dev test qa sandbox preview local primary replica \
    frontend backend linux macos windows 生产 线上 正式 预发 测试 开发 本地 主库 从库 前端 后端";

/// Whether each lesson names something that the other does not. One that only adds a detail is no sibling.
pub(crate) fn are_siblings(one: &Lesson, other: &Lesson) -> bool {
    names_more(one, other) && names_more(other, one)
}

fn names_more(lesson: &Lesson, other: &Lesson) -> bool {
    let (text, theirs) = (lesson.text(), other.text().to_lowercase());
    let their_words: BTreeSet<_> = words(&theirs).collect();
    let name = lesson.id.name().to_lowercase();
    let is_distinctive = |word: &str| {
        let lower = word.to_lowercase();
        // A lesson is named after its subject, so a word of the name counts however plain it is.
        let is_subject = trace::listed(ROLES, &lower) || name.split(['-', '_']).any(|part| part == lower);
        (is_subject || is_particular(word)) && !their_words.contains(lower.as_str())
    };
    let mut unspaced_roles = ROLES.split(' ').filter(|role| !role.is_ascii());
    words(&text).any(is_distinctive) || unspaced_roles.any(|role| text.contains(role) && !theirs.contains(role))
}

/// A number, a host, a path or an identifier.
fn is_particular(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit() || "./_-".contains(c)) || word.chars().skip(1).any(char::is_uppercase)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let runs = text.split(|c: char| !c.is_ascii_alphanumeric() && !"./_-".contains(c));
    runs.map(|run| run.trim_matches(['.', '/', '-', '_'])).filter(|word| !word.is_empty())
}
