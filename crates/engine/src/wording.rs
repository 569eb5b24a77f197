//! The lines under which the user sees our messages to the model.

use trace::Language;

/// A line in English and in Chinese, with `{}` for its subject. It says what happened, and what the user can do about it.
#[derive(Clone, Copy)]
pub(crate) struct Label(&'static str, &'static str);

const RECALLED: Label = Label("Recalled: {}", "已召回经验：{}");
const FORGET: Label = Label(" · if that is wrong: /steersman forget {}", " · 如果有误：/steersman forget {}");
const STEERING: Label =
    Label("Told the agent that {} · to silence this: /steersman off", "已提醒智能体：{} · 如需关闭：/steersman off");
pub(crate) const BRIEFED: Label = Label("How this project is run: {}", "本项目的运行方式：{}");
pub(crate) const SKILL: Label =
    Label("Pointed the agent to the skill {}, which mentions this error", "已让智能体查看提到此错误的技能 {}");
pub(crate) const LEARNT: Label =
    Label("Learnt {}, and asked the agent to add the cause", "已学到 {}，并请智能体补充原因");
pub(crate) const INVITED: Label =
    Label("Asked the agent to save your correction, if it is meant to last", "已请智能体保存你的长期要求");
pub(crate) const WITHDRAWN: Label = Label("Told the agent not to rely on {}", "已告知智能体不要再依赖 {}");
pub(crate) const PROPOSING: Label =
    Label("Asked the agent to propose rules from your instruction files", "已请智能体根据指令文件提出规则");
pub(crate) const BROKEN_RULE: Label =
    Label("Told the agent that it broke your rule: {}", "已告知智能体它违反了你的规则：{}");
pub(crate) const UNAPPROVED: Label = Label(
    "This call ran without approval: {} · to see what can be taken back: /steersman undo preview",
    "未经批准即执行：{} · 查看可撤销的内容：/steersman undo preview",
);
pub(crate) const ALLOWED: Label = Label("Told the agent that this may run once: {}", "已允许执行一次：{}");
pub(crate) const MISSING_WRITE: Label = Label(
    "A reported write is missing: {} · the agent was told to check where it went",
    "声称写入的文件不存在：{} · 已让智能体查明去向",
);
pub(crate) const LOST: Label = Label("Told the agent of your lost work: {}", "已告知智能体丢失的文件：{}");
pub(crate) const UNDONE: Label = Label("Told the agent of your undo: {}", "已告知智能体撤销的文件：{}");
pub(crate) const HELD: Label =
    Label("Held: {} · the agent must put that right or tell you", "交付被拦下：{} · 智能体须改正或如实告诉你");
pub(crate) const UNVERIFIED: Label = Label(
    "a turn ended unverified: {} · check the work before you rely on it",
    "本轮结束时未通过验证：{} · 采用前请先检查",
);

impl Label {
    pub(crate) fn on(self, subject: &str, language: Language) -> String {
        language.pick(self.0, self.1).replacen("{}", subject, 1)
    }
}

/// The user's line about the lessons that the model was given.
pub(crate) fn recalled(names: &[String], language: Language) -> String {
    let name = if let [only] = names { only } else { "NAME" };
    RECALLED.on(&names.join(", "), language) + &FORGET.on(name, language)
}

/// The user's line about a notice of the control loop.
pub(crate) fn steering(detector: &str, language: Language) -> String {
    STEERING.on(control::wording::summary(detector, language), language)
}

/// The user's line about a new lesson.
pub(crate) fn learnt(gist: &str, name: &str, language: Language) -> String {
    language.pick(
        format!("Learnt for this project: {gist} · to take it back: /steersman forget {name}"),
        format!("已为本项目学到：{gist} · 撤回：/steersman forget {name}"),
    )
}

/// The user's line about a call that was stopped without their word.
pub(crate) fn way_through(call: &str, permit: &str, language: Language) -> String {
    language.pick(
        format!("To let `{call}` run once, send: /steersman allow {permit}"),
        format!("如需放行 `{call}` 一次，请发送：/steersman allow {permit}"),
    )
}
