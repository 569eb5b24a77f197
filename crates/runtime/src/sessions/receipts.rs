//! The receipt of each session's last turn.

use gates::Receipt;
use jiff::Timestamp;
use rusqlite::params;
use store::Result;

use super::Sessions;

impl Sessions {
    pub(crate) fn keep_receipt(&self, session: &str, project: &str, receipt: &Receipt, now: Timestamp) -> Result<()> {
        let text = serde_json::to_string(receipt).expect("a receipt serialises");
        self.run(
            "INSERT OR REPLACE INTO receipts VALUES (?, ?, ?, ?)",
            params![session, project, now.as_millisecond(), text],
        )
    }

    /// The receipt of a session's last turn.
    pub fn receipt(&self, session: &str) -> Result<Option<Receipt>> {
        let text = self.text("SELECT state FROM receipts WHERE session = ?", [session])?;
        Ok(text.and_then(|text| serde_json::from_str(&text).ok()))
    }

    /// The session of a project that has most recently ended a turn.
    pub fn latest_in(&self, project: &str) -> Result<Option<String>> {
        self.text("SELECT session FROM receipts WHERE project = ? ORDER BY at DESC, rowid DESC", [project])
    }
}
