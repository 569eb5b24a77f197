//! How this session is going: in plain words, and one level down in the control loop's figures.

use engine::Session;
use learn::Arm;
use workspace::Project;

use crate::locked::{LockedSession, Reply};

pub(super) fn plain(locked: &LockedSession) -> Reply {
    let language = locked.language();
    let Session { agent, family, .. } = &locked.session;
    let line =
        |english, chinese, value: &str| language.pick(format!("{english}: {value}"), format!("{chinese}：{value}"));
    let listed =
        |names: &[String]| if names.is_empty() { language.pick("none", "无").into() } else { names.join(", ") };
    let switch = match family.off {
        true => language.pick("off for this session", "本会话已关闭"),
        false => language.pick("on", "已开启"),
    };
    let given = match family.arm {
        Some(Arm::Withheld) => language
            .pick("none, since this session is in the holdout that you set up", "无，本会话属于你设置的对照组")
            .into(),
        _ => listed(agent.reminder.given()),
    };
    let mut lines = vec![
        format!("Steersman {}: {switch}", env!("CARGO_PKG_VERSION")),
        line("Project", "项目", Project::label(&agent.place.identity)),
        control::wording::going(agent.monitor.mode(locked.now), language).to_owned(),
        line("Lessons", "经验", &locked.stores.library.count()?.to_string()),
        line("Recalled here", "本会话已召回", &given),
        line("Learnt here", "本会话已学到", &listed(agent.reminder.taught())),
    ];
    lines.extend(locked.stores.problems.latest().iter().map(|problem| line("Problem", "问题", problem)));
    lines.push(language.pick(
        "The last turn's checks: /steersman receipt · to take its changes back: /steersman undo · figures: /steersman details",
        "上一轮的检查：/steersman receipt · 撤销其改动：/steersman undo · 详细数字：/steersman details",
    ).to_owned());
    Ok(lines.join("\n"))
}

pub(super) fn details(locked: &LockedSession) -> String {
    let (language, session) = (locked.language(), &locked.session);
    let gauges = session.agent.monitor.gauges(&locked.stores.config.control, locked.now);
    let health = format!("{} {}", language.pick("health", "健康度"), gauges.health);
    [
        format!("{}: {}", language.pick("Session", "会话"), session.id),
        format!("{}: {}, pHat {:.3}, {health}", language.pick("Mode", "模式"), gauges.mode.name(), gauges.p_hat),
        format!("{}: {}", language.pick("Lessons", "经验"), locked.stores.library.root().display()),
    ]
    .join("\n")
}
