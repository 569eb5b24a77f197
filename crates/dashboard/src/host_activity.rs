//! When each host was last heard from. A hook that never fires looks just like one with nothing to say.

use evidence::Stamped;
use hosts::setup::Host;
use jiff::{SignedDuration, Timestamp};
use serde::Serialize;

use crate::mirror::Time;

const LONG: SignedDuration = SignedDuration::from_hours(7 * 24);

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct HostActivity {
    host: &'static str,
    at: Option<Time>,
    silence: Option<Silence>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
enum Silence {
    /// It is connected, and nothing has ever arrived.
    Always,
    /// Nothing has arrived since its hooks changed, which it may want approved again.
    SinceItsHooksChanged,
    /// Nothing has arrived for a week.
    Long,
}

/// The hosts that are in use, by the latest times of their `hooks`.
pub(crate) fn hosts(hooks: &[Stamped], now: Timestamp) -> Vec<HostActivity> {
    let latest = |name: &str| hooks.iter().find(|hook| hook.what == name).map(|hook| hook.at);
    let is_old = |at: Timestamp| now.duration_since(at) > LONG;
    // DSH says when it starts us, so one that is simply no longer used is not reported.
    let dsh = latest("step").map(|at| {
        let is_in_use = latest("start").is_some_and(|start| !is_old(start));
        HostActivity { host: "DSH", at: Some(at.into()), silence: (is_in_use && is_old(at)).then_some(Silence::Long) }
    });
    let connected = |host: Host| {
        let (setup, at) = (host.setup().filter(|setup| setup.is_in_use()), latest(host.name()));
        let silence = match (setup, at) {
            (None, None) => return None,
            (None, Some(_)) => None,
            (Some(_), None) => Some(Silence::Always),
            (Some(setup), Some(at)) if setup.may_await_review(at) => Some(Silence::SinceItsHooksChanged),
            (Some(_), Some(at)) => is_old(at).then_some(Silence::Long),
        };
        Some(HostActivity { host: host.title(), at: at.map(Time::from), silence })
    };
    dsh.into_iter().chain(Host::ALL.into_iter().filter_map(connected)).collect()
}
