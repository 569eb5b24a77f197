//! What the hosts share that start a process for each event, give it JSON, and read JSON back.

mod answer;
mod payload;
mod typed;

pub use answer::{Audience, encode};
use engine::Abilities;
pub use payload::Payload;
pub use typed::without_slashes;

use crate::Input;

/// A host with such hooks.
pub struct Host {
    /// Its name on our command line, and the name under which `doctor` hears of its events.
    pub name: &'static str,
    /// What it can do.
    pub abilities: Abilities,
    /// It shows the user all of a refusal, and not only the first line.
    pub shows_whole_refusal: bool,
    /// What it puts before the name of a tool of ours, when our plugin serves that.
    pub plugin_prefix: &'static str,
    /// The events that it must send us.
    pub hooks: &'static [Hook],
    /// What one of them means, in order. One that we do not understand means nothing.
    pub decode: fn(&Payload) -> Vec<Input>,
}

/// An entry in a host's settings.
#[derive(Clone, Copy, Debug)]
pub struct Hook {
    /// The host's name for the event.
    pub event: &'static str,
    /// The tools that it is for, if it is about a tool.
    pub matcher: Option<&'static str>,
    /// After this long the host goes on without us.
    pub timeout_seconds: u32,
}

impl Hook {
    /// The timeout leaves room to wait for a busy session and then for a snapshot.
    pub(crate) const fn on(event: &'static str) -> Self {
        Self { event, matcher: None, timeout_seconds: 30 }
    }

    pub(crate) const fn on_every_tool(event: &'static str) -> Self {
        Self { matcher: Some("*"), ..Self::on(event) }
    }

    /// The user is waiting to leave, and a host grants little time.
    pub(crate) const fn on_leaving(event: &'static str) -> Self {
        Self { timeout_seconds: 3, ..Self::on(event) }
    }
}
