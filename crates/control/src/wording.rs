//! Everything that this part says to the model, and how a session is going.

use trace::Language;
use trace::text::one_line;
use words::say;

use crate::detectors::Stuck;
use crate::{Config, Gauges, Mode, Sandbox, Switch};

/// The most characters in a notice. Evidence is cut to fit, so that the next step never is.
pub const MAX_NOTICE: usize = 400;

/// The description of `cybernetics_snap`.
pub const SNAP: &str = "Record and return this session's control state. `mode` forces a mode for 60 s.";
/// The description of `cybernetics_status`.
pub const STATUS: &str = "Summarise the last n (50) journal entries: failure estimate, mode, loop detectors, health.";
/// The description of `cybernetics_check`.
pub const CHECK: &str = "Check that the tools which a goal needs are available.";
/// The description of `cybernetics_sandbox_mode`.
pub const SANDBOX: &str = "Ask the user to change this session's sandbox mode.";

/// How a session in this mode is going, for the user.
pub fn going(mode: Mode, language: Language) -> String {
    say!(language, "control-going", mode = mode.name())
}

fn notice(evidence: &str, next_step: &str) -> String {
    let frame = format!("Steersman:  {next_step}");
    format!("Steersman: {} {next_step}", one_line(evidence, MAX_NOTICE - frame.len()))
}

pub(crate) fn stuck(stuck: &Stuck, error: Option<&str>) -> String {
    let error = error.map(|line| format!(" The error: \"{line}\".")).unwrap_or_default();
    match stuck {
        Stuck::Repeat { call, times } => notice(
            &format!("`{call}` gave the same result {times} times with nothing changed between.{error}"),
            "Running it again will not help. Use what it told you, or change something first.",
        ),
        Stuck::Cycle { calls } => notice(
            &format!("you are going round these calls with the same results: `{}`.", calls.join("`, `")),
            "Step back, say which assumption they share, and test that.",
        ),
        Stuck::Reverts { path } => notice(
            &format!("your edits to `{}` have undone each other twice.", trace::redact(path)),
            "Both versions have been tried. Work out why each fails before you edit again.",
        ),
        Stuck::Stalled { call, times } => notice(
            &format!("you have polled with `{call}` {times} times and nothing has changed.{error}"),
            "Check that what you are waiting for is still alive, then wait longer in one call or tell the user.",
        ),
        Stuck::Recurring { error, times, despite_changes } => notice(
            &format!("the same error has come up {times} times in your recent calls: \"{error}\"."),
            if *despite_changes {
                "Your changes are not reaching its cause. Find out where it comes from before the next attempt."
            } else {
                "Other arguments have not helped. Find its cause, or reach your goal with another tool."
            },
        ),
    }
}

pub(crate) fn divergence(streak: u32, call: &str, error: &str) -> String {
    notice(
        &format!("{streak} calls in a row have failed, the last being `{call}`: \"{error}\"."),
        "Read the errors and check your assumptions with one small step before trying again.",
    )
}

pub(crate) fn stop(streak: u32, error: &str) -> String {
    notice(
        &format!("failures go on, {streak} in a row, the last being \"{error}\"."),
        "Stop here and report to the user: what you tried, what failed, and what you need from them.",
    )
}

pub(crate) fn call_limit(limit: u32, mode: Mode) -> String {
    notice(
        &format!("you made more than {limit} calls at once while calls are failing (mode {}).", mode.name()),
        "Make fewer at a time, and read each result first.",
    )
}

pub(crate) fn redundancy(call: &str) -> String {
    notice(&format!("you made the call `{call}` a moment ago."), "Reuse its result unless something has changed.")
}

pub(crate) fn oscillation() -> String {
    notice("your calls keep alternating between success and failure.", "Check whether each fix breaks something else.")
}

pub(crate) fn entropy(tool: &str) -> String {
    notice(&format!("nearly all your recent calls use `{tool}`."), "See whether another tool fits better.")
}

pub(crate) fn switch(Switch { from, to, .. }: Switch, p_hat: f64) -> String {
    let next_step = if to > from { "Take smaller steps and verify each." } else { "Carry on." };
    notice(&format!("the mode went from {} to {} (failure estimate {p_hat:.2}).", from.name(), to.name()), next_step)
}

/// The gauges as `key: value` lines.
pub fn gauges(gauges: &Gauges, config: &Config) -> String {
    let yes_or_no = |flag: bool| if flag { "yes" } else { "no" };
    let slow: Vec<_> = gauges.slow_tools.iter().map(|(tool, mean)| format!("{tool} {mean} ms")).collect();
    let entropy = gauges.entropy.map_or("too few calls".to_owned(), |bits| {
        format!("{bits:.2}{}", if gauges.low_entropy { " (low)" } else { "" })
    });
    let description = config.describe(gauges.mode);
    [
        format!("mode: {}", gauges.mode.name()),
        format!("pHat: {:.3}", gauges.p_hat),
        format!("health: {}", gauges.health),
        format!("label: {}", description.label),
        format!("zeta: {}", description.zeta),
        format!("callLimit: {}", config.call_limit(gauges.mode)),
        format!("divergence: {}", yes_or_no(gauges.diverging)),
        format!("oscillation: {}", yes_or_no(gauges.oscillating)),
        format!("redundancy: {:.2}", gauges.redundant_share),
        format!("entropy: {entropy}"),
        format!("observation: {:.2}", gauges.observation),
        format!("slowTools: {}", if slow.is_empty() { "none".to_owned() } else { slow.join(", ") }),
    ]
    .join("\n")
}

/// The answer of `cybernetics_check`.
pub fn controllability(goal: &str, required: &[String], available: &[String]) -> String {
    let missing: Vec<_> =
        required.iter().filter(|tool| !available.contains(tool)).map(|tool| one_line(tool, 60)).collect();
    let goal = one_line(goal, 200);
    if missing.is_empty() {
        return format!("goal: {goal}\nverdict: controllable\nmissing: none\nadvice: Go ahead.");
    }
    let advice = format!(
        "Reach the goal with the tools you have ({}), or tell the user what is missing.",
        one_line(&available.join(", "), 600)
    );
    format!("goal: {goal}\nverdict: not-controllable\nmissing: {}\nadvice: {advice}", missing.join(", "))
}

/// The answer of `cybernetics_sandbox_mode` when the change is made.
pub fn sandbox_changed(mode: Sandbox) -> String {
    format!("The sandbox mode is now {}.", mode.name())
}

/// The answer of `cybernetics_sandbox_mode` when it is not.
pub fn sandbox_unchanged(was_asked: bool) -> &'static str {
    if was_asked {
        "The user declined, so the sandbox is unchanged."
    } else {
        "Widening needs the user's approval and no approval channel is open here, so the sandbox is unchanged."
    }
}
