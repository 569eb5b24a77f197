//! How this session is going: in plain words, and one level down in the control loop's figures.

use engine::Session;
use learn::Arm;
use words::{Text, say, text};
use workspace::Project;

use crate::locked::{LockedSession, Reply};

pub(super) fn plain(locked: &LockedSession) -> Reply {
    let language = locked.language();
    let Session { agent, family, .. } = &locked.session;
    let listed = |names: &[String]| if names.is_empty() { text!("common-none") } else { Text::joined(names, ", ") };
    let is_withheld = family.arm == Some(Arm::Withheld);
    let mut lines = vec![say!(
        language,
        "chat-state",
        version = env!("CARGO_PKG_VERSION"),
        off = family.off,
        project = Project::label(&agent.place.identity),
        going = control::wording::going(agent.monitor.mode(locked.now), language),
        lessons = locked.stores.library.count()?,
        recalled = if is_withheld { text!("chat-state-withheld") } else { listed(agent.reminder.given()) },
        learnt = listed(agent.reminder.taught()),
    )];
    lines.extend(locked.stores.problems.latest().iter().map(|problem| say!(language, "chat-state-problem", problem)));
    lines.push(say!(language, "chat-state-more"));
    Ok(lines.join("\n"))
}

pub(super) fn details(locked: &LockedSession) -> String {
    let (language, session) = (locked.language(), &locked.session);
    let gauges = session.agent.monitor.gauges(&locked.stores.config.control, locked.now);
    say!(
        language,
        "chat-details",
        session = &session.id,
        mode = gauges.mode.name(),
        estimate = format!("{:.3}", gauges.p_hat),
        health = u32::from(gauges.health),
        folder = locked.stores.library.root(),
    )
}
