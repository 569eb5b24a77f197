//! The part of `report` that says whether lessons help.

use learn::{Comparison, Conclusion, ENOUGH_SESSIONS, Effect, Interval, Side};
use trace::Language;

pub(super) fn lines(effect: Option<&Effect>, language: Language) -> Vec<String> {
    let Some(effect) = effect else {
        let english =
            "To find out whether lessons help, set `learning.holdout` to 0.2: one session in five then gets none.";
        let chinese = "想知道经验是否有用，可把 `learning.holdout` 设为 0.2：每五个会话中约有一个不会得到经验。";
        return vec![language.pick(english, chinese).to_owned()];
    };
    let errors = language.pick("Repeated errors for each session", "每个会话的重复错误数");
    let calls = language.pick("Calls to recovery for each error", "每个错误恢复所需的调用次数");
    vec![
        format!("\n{}{}", language.pick("Do lessons help? ", "经验有用吗？"), conclusion(effect, language)),
        comparison(errors, effect.repeated_errors, language),
        comparison(calls, effect.calls_to_recovery, language),
    ]
}

fn conclusion(effect: &Effect, language: Language) -> String {
    let (english, chinese) = match effect.conclusion {
        Conclusion::Helps => ("Yes: sessions that get them repeat fewer errors.", "有用：得到经验的会话重复错误更少。"),
        Conclusion::Harms => (
            "No: sessions that get them repeat more errors. Look through `steersman lesson list`.",
            "没有：得到经验的会话重复错误反而更多。请用 `steersman lesson list` 检查。",
        ),
        Conclusion::TooEarly if effect.repeated_errors.difference.is_some() => {
            ("It is too early to tell: chance could explain the difference.", "现在下结论还太早：差异可能只是偶然。")
        }
        Conclusion::TooEarly => {
            return language.pick(
                format!("It is too early to tell: that takes {ENOUGH_SESSIONS} sessions on each side, and some repeated errors."),
                format!("现在下结论还太早：两组各需 {ENOUGH_SESSIONS} 个会话，且要有一些重复错误。"),
            );
        }
    };
    language.pick(english, chinese).to_owned()
}

fn comparison(heading: &str, Comparison { given, withheld, difference }: Comparison, language: Language) -> String {
    let side = |label: &str, Side { sessions, mean }| {
        let mean = mean.map_or("-".to_owned(), |mean| format!("{mean:.2}"));
        language.pick(
            format!("    {label}: {mean} (sessions: {sessions})"),
            format!("    {label}：{mean}（{sessions} 个会话）"),
        )
    };
    let interval = |Interval { estimate, low, high }| {
        language.pick(
            format!("    difference: {estimate:+.2} (95% interval: {low:+.2} to {high:+.2})"),
            format!("    差值：{estimate:+.2}（95% 置信区间：{low:+.2} 至 {high:+.2}）"),
        )
    };
    let mut lines = vec![
        format!("  {heading}"),
        side(language.pick("with lessons", "给出经验"), given),
        side(language.pick("held out", "对照组"), withheld),
    ];
    lines.extend(difference.map(interval));
    lines.join("\n")
}
