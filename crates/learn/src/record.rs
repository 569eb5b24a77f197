//! What a lesson's trials add up to.

use serde::Serialize;
use words::{Text, text};

/// Fewer bad outcomes than this may be chance.
const ENOUGH: f64 = 3.0;

/// What followed the giving of a lesson or a skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The error went away.
    Cleared = 1,
    /// The error came again, and was still there when the turn ended.
    Persisted = 2,
    /// A gate held the turn in which a skill was loaded.
    Held = 3,
    /// The command that a lesson warns of has worked with no fix.
    Obsolete = 4,
    /// Its fix was run as given, and did not work.
    Broken = 5,
    /// It was obsolete, and its error has come back since.
    Lapsed = 6,
}

/// The trials of one revision.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[allow(missing_docs, reason = "the fields count the verdicts of their names")]
pub struct Record {
    pub given: u32,
    pub cleared: u32,
    pub persisted: u32,
    pub held: u32,
    pub obsolete: u32,
    pub broken: u32,
    pub lapsed: u32,
}

/// What a record says of a lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// There is too little to go by.
    Unproven,
    /// Errors have cleared after it, more often than not.
    Confirmed,
    /// They keep not clearing.
    Failing,
    /// Its error is gone.
    Obsolete,
    /// Its fix has stopped working.
    Broken,
}

impl Standing {
    /// What is wrong with a lesson of this standing, if anything is.
    pub fn complaint(self) -> Option<Text> {
        match self {
            Self::Failing => Some(text!("lessons-failing")),
            Self::Obsolete => Some(text!("lessons-obsolete")),
            Self::Broken => Some(text!("lessons-broken")),
            Self::Unproven | Self::Confirmed => None,
        }
    }
}

impl Record {
    /// Older records hold turns that were held while a lesson was merely present. Those say nothing of it.
    fn setbacks(self) -> f64 {
        f64::from(self.persisted)
    }

    /// The chance that it helps next time, by Laplace's rule: one half with no trials, and slow to reach either end.
    pub fn merit(self) -> f64 {
        (f64::from(self.cleared) + 1.0) / (f64::from(self.cleared) + self.setbacks() + 2.0)
    }

    /// What a lesson is worth to recall. A person's lesson can lose its place, but never its voice.
    pub fn worth(self, is_learnt: bool) -> f64 {
        if is_learnt && self.standing().complaint().is_some() { 0.0 } else { 0.5 + self.merit() }
    }

    /// What it says of the lesson.
    pub fn standing(self) -> Standing {
        match self.merit() {
            _ if self.broken > 0 => Standing::Broken,
            _ if self.obsolete > 0 => Standing::Obsolete,
            ..0.25 if self.setbacks() >= ENOUGH && self.setbacks() * 2.0 >= self.given.into() => Standing::Failing,
            0.6.. => Standing::Confirmed,
            _ => Standing::Unproven,
        }
    }

    /// Whether a skill goes wrong clearly more often than it did with the record `before`.
    pub fn is_worse_than(self, before: Self) -> bool {
        let class = |record: Self| (f64::from(record.persisted + record.held) + 0.5) / (f64::from(record.given) + 1.0);
        f64::from(self.given.min(before.given)) >= ENOUGH && class(self) >= class(before) + 0.3
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn record(cleared: u32, persisted: u32) -> Record {
        Record { given: cleared + persisted, cleared, persisted, ..Record::default() }
    }

    #[test]
    fn small_counts_condemn_nothing() {
        let standings = [(0, 2), (0, 3), (1, 0), (2, 4)].map(|(good, bad)| record(good, bad).standing());
        assert_eq!(standings, [Standing::Unproven, Standing::Failing, Standing::Confirmed, Standing::Unproven]);
        assert!(record(9, 1).merit() > record(1, 0).merit());
        assert!(record(1, 2).is_worse_than(record(5, 0)) && !record(0, 2).is_worse_than(record(5, 0)));
    }
}
