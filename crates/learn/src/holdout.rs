//! Which sessions go without lessons, so that there is something fair to compare the others with.

use serde::{Deserialize, Serialize};
use trace::text::digest;

use crate::Config;

/// The side of the holdout that a session is on, with all its subagents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Arm {
    /// It gets lessons as usual.
    Given,
    /// Lessons are looked up for it and recorded, and the model never sees them.
    Withheld,
}

impl Arm {
    /// The arm of the root session with this id, if there is a holdout. Nothing about the work can sway the draw.
    pub fn draw(root: &str, config: &Config) -> Option<Self> {
        let lot = u32::from_str_radix(&digest(format!("{}\n{root}", config.holdout_salt)), 16).ok()?;
        let is_withheld = f64::from(lot) < config.holdout * f64::from(u32::MAX);
        (config.holdout > 0.0).then_some(if is_withheld { Self::Withheld } else { Self::Given })
    }

    /// The name under which it is stored.
    pub fn name(self) -> &'static str {
        match self {
            Self::Given => "given",
            Self::Withheld => "withheld",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn withheld(holdout: f64, salt: &str) -> Vec<u32> {
        let config = Config { holdout, holdout_salt: salt.into(), ..Config::default() };
        (0..2000).filter(|number| Arm::draw(&format!("session-{number}"), &config) == Some(Arm::Withheld)).collect()
    }

    #[test]
    fn the_set_share_is_withheld_and_the_salt_decides_which() {
        assert!((350..450).contains(&withheld(0.2, "a").len()));
        assert_ne!(withheld(0.2, "a"), withheld(0.2, "b"));
        assert_eq!(Arm::draw("session-1", &Config::default()), None);
    }
}
