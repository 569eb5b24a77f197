//! A session as data. Pure: an [`Event`], the time and a view of the [`World`] go in, and [`Effects`] come out.
//!
//! A [`Session`] serialises, and a new process for each event decides exactly as one long process does. The engine
//! knows no host and holds none of the parts' policy: each module under `parts` only hands one part the events that
//! concern it, and turns its answers into effects.

mod calls;
mod effects;
mod event;
mod exchange;
mod parts;
mod rule_memory;
mod session;
mod shells;
mod state;
mod world;

pub use effects::{Action, Effects, Finished, Message, Permit, Snapshot};
pub use event::Event;
pub use session::Session;
pub use state::{Agent, Family, Place};
pub use world::{Abilities, World};
