//! The lines under which the user sees our messages to the model.

use trace::Language;

/// The start of a line, in English and in Chinese.
#[derive(Clone, Copy)]
pub(crate) struct Label(&'static str, &'static str);

pub(crate) const RECALLED: Label = Label("Recalled: ", "已召回经验：");
pub(crate) const BRIEFED: Label = Label("How this project is run: ", "本项目的运行方式：");
pub(crate) const SKILL: Label = Label("Skill: ", "相关技能：");
pub(crate) const LEARNT: Label = Label("Learnt: ", "已学到：");
pub(crate) const INVITED: Label =
    Label("Asked to save your correction, if it is meant to last", "已提议保存你的长期要求");
pub(crate) const WITHDRAWN: Label = Label("Withdrawn: ", "已撤回：");
pub(crate) const STEERING: Label = Label("Steering: ", "纠偏提醒：");
pub(crate) const ADVICE: Label = Label("Advice: ", "建议：");
pub(crate) const RULE: Label = Label("Reminded of your rule: ", "已提醒你的规则：");
pub(crate) const BROKEN_RULE: Label = Label("Told that it broke your rule: ", "已告知违反了你的规则：");
pub(crate) const UNAPPROVED: Label = Label("Ran without approval: ", "未经批准即执行：");
pub(crate) const ALLOWED: Label = Label("Allowed once: ", "已允许执行一次：");
pub(crate) const MISSING_WRITE: Label = Label("A reported write is missing: ", "声称写入的文件不存在：");
pub(crate) const LOST: Label = Label("Told of your lost work: ", "已告知丢失的文件：");
pub(crate) const UNDONE: Label = Label("Told of your undo: ", "已告知撤销的文件：");
pub(crate) const HELD: Label = Label("Held: ", "交付被拦下：");
pub(crate) const UNVERIFIED: Label = Label("a turn ended unverified: ", "本轮结束时未通过验证：");

impl Label {
    pub(crate) fn on(self, subject: &str, language: Language) -> String {
        format!("{}{subject}", language.pick(self.0, self.1))
    }
}

/// The user's line about a new lesson.
pub(crate) fn learnt(gist: &str, name: &str, language: Language) -> String {
    language.pick(
        format!("Learnt for this project: {gist} · to take it back: /steersman forget {name}"),
        format!("已为本项目学到：{gist} · 撤回：/steersman forget {name}"),
    )
}

/// The user's line about a call that they could not be asked about.
pub(crate) fn stopped(call: &str, permit: &str, language: Language) -> String {
    language.pick(
        format!("Stopped `{call}` · to let it run once, send this as a prompt: /steersman allow {permit}"),
        format!("已拦下 `{call}` · 如需放行一次，请在对话中发送：/steersman allow {permit}"),
    )
}
