//! Pairing a failure with its fix, and judging a lesson by what has followed it. Pure.
//!
//! A [`Learner`] follows one session. Each failure opens an episode, which closes when the same command passes in the
//! same turn. Only if what changed between the two runs is known does the episode become a [`Case`] with a fix: a wrong
//! lesson is worse than none. [`Trials`] notes what follows each lesson that is given, and a [`Record`] adds that up.
//! Only a holdout, which puts each session in an [`Arm`], can show an [`Effect`].

mod case;
mod cause;
mod change;
mod config;
mod culprit;
mod doubt;
mod effect;
mod episode;
mod errors;
mod fix;
mod goal;
mod holdout;
mod learner;
mod naming;
mod record;
mod retrial;
mod safety;
mod site;
mod spelling;
mod step;
mod trials;
pub mod wording;

pub use case::{Case, FORMAT, Fix, Origin};
pub use config::Config;
pub use doubt::Doubt;
pub use effect::{Comparison, Conclusion, ENOUGH_SESSIONS, Effect, Interval, Sample, Side};
pub use goal::{Job, goal_keys};
pub use holdout::Arm;
pub use learner::{Finding, Learner};
pub use naming::{key, key_prefix, literal_key_prefix, name, names_like};
pub use record::{Record, Standing, Verdict};
pub use step::sets_up_the_shell;
pub use trials::{Concern, Trials};
