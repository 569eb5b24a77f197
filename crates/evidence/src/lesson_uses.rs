//! Who has searched the lessons and who has saved one, for the close gate.

use jiff::{SignedDuration, Timestamp};
use rusqlite::params;
use store::Result;

use crate::Evidence;

/// A use of the lessons.
#[derive(Clone, Copy, Debug)]
pub enum LessonUse {
    /// They were searched, on request or for a prompt.
    Search = 1,
    /// One was saved, on request or by learning.
    Save = 2,
}

impl Evidence {
    /// Notes a use. The command line has the empty session.
    pub fn note_lesson_use(&self, lesson_use: LessonUse, session: &str, project: &str, now: Timestamp) -> Result<()> {
        self.run(
            "INSERT OR REPLACE INTO deeds VALUES (?, ?, ?, ?)",
            params![session, project, lesson_use as u8, now.as_millisecond()],
        )
    }

    /// Whether anyone has made this use of the lessons in a project, no longer ago than `within`.
    pub fn has_lesson_use(
        &self,
        lesson_use: LessonUse,
        project: &str,
        within: SignedDuration,
        now: Timestamp,
    ) -> Result<bool> {
        let since = now.checked_sub(within).unwrap_or(Timestamp::MIN).as_millisecond();
        self.any(
            "SELECT 1 FROM deeds WHERE deed = ? AND project = ? AND at > ?",
            params![lesson_use as u8, project, since],
        )
    }
}
