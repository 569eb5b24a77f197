//! Composes the parts into sessions: an [`Event`] goes in, and [`Action`]s for the host come out.
//!
//! The engine holds no policy of the parts, and knows no host. Live sessions, replays and tests all call
//! [`Engine::handle`], and pass the time in. Each module under `hooks` joins one part to the events that it needs.

mod background;
mod calls;
pub mod config;
mod curation;
mod dispatch;
mod engine;
mod exchange;
mod hooks;
mod offer;
pub mod protocol;
mod replay;
mod scorebook;
mod session;

pub use config::{Config, Settings};
pub use engine::{Answer, Engine};
pub use protocol::{Action, Event, SessionRef};
pub use replay::{Replay, Replayed};
pub use scorebook::{Regression, Report, Scorebook, Scored};
