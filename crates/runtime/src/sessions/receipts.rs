//! The receipt of each session's last turn that changed something, so that it outlasts a follow-up question.

use gates::Receipt;
use jiff::Timestamp;
use rusqlite::params;
use store::Result;

use super::Sessions;

impl Sessions {
    pub(crate) fn keep_receipt(&self, session: &str, project: &str, receipt: &Receipt, now: Timestamp) -> Result<()> {
        if !receipt.is_eventful() && self.receipt(session)?.is_some_and(|earlier| earlier.is_eventful()) {
            return Ok(());
        }
        let text = serde_json::to_string(receipt).expect("a receipt serialises");
        self.run(
            "INSERT OR REPLACE INTO receipts VALUES (?, ?, ?, ?)",
            params![session, project, now.as_millisecond(), text],
        )
    }

    /// The receipt of a session's last turn that changed something, or else of its last turn.
    pub fn receipt(&self, session: &str) -> Result<Option<Receipt>> {
        let text = self.text("SELECT state FROM receipts WHERE session = ?", [session])?;
        Ok(text.and_then(|text| serde_json::from_str(&text).ok()))
    }

    /// The session of a project that has most recently changed something, or else ended a turn.
    pub fn latest_in(&self, project: &str) -> Result<Option<String>> {
        let is_eventful =
            "coalesce(state ->> '$.changed[0]', state ->> '$.git.commits[0]', state ->> '$.git.failedPush')";
        let order = format!("{is_eventful} IS NULL, at DESC, rowid DESC");
        self.text(&format!("SELECT session FROM receipts WHERE project = ? ORDER BY {order}"), [project])
    }
}
