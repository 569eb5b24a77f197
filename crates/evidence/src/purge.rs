//! Erasing every trace of a text.

use store::Result;

use crate::Evidence;

/// A shorter piece of text is in too many places by chance.
const TELLING: u32 = 12;

impl Evidence {
    /// Erases the record of the lesson or skill `subject`, each message that carried it or holds one of the lines of
    /// `text`, and each call, error, title and moment that `text` quotes.
    pub fn purge(&self, subject: &str, name: &str, text: &str) -> Result<()> {
        self.forget_trials(subject)?;
        let mut lines: Vec<_> = text.lines().map(str::trim).filter(|line| line.len() >= TELLING as usize).collect();
        let tag = format!("\"{name}\"");
        lines.push(&tag);
        let lines = serde_json::Value::from(lines).to_string();
        let decisions = "DELETE FROM decisions WHERE EXISTS (SELECT 1 FROM json_each(?) AS line WHERE instr(text, line.value)
            OR EXISTS (SELECT 1 FROM json_tree(account) AS part WHERE part.type = 'text' AND instr(part.atom, line.value)))";
        self.run(decisions, [&lines])?;
        let moments = format!(
            "DELETE FROM moments WHERE EXISTS (SELECT 1 FROM json_tree(detail) AS part WHERE part.type = 'text' AND (
                EXISTS (SELECT 1 FROM json_each(?1) AS line WHERE instr(part.atom, line.value))
                OR length(part.atom) >= {TELLING} AND instr(?2, rtrim(part.atom, '…'))))"
        );
        self.run(&moments, [&lines, text])?;
        for (table, column) in [
            ("calls", "summary"),
            ("calls", "error"),
            ("calls", "signature"),
            ("sessions", "title"),
            ("decisions", "reason"),
        ] {
            let quoted = format!("length({column}) >= {TELLING} AND instr(?, rtrim({column}, '…'))");
            self.run(&format!("UPDATE {table} SET {column} = '[purged]' WHERE {quoted}"), [text])?;
        }
        self.run("DELETE FROM sightings WHERE instr(?, signature)", [text])?;
        // Deleted rows stay in the file and in its log until both are written anew.
        self.run("VACUUM", [])?;
        self.any("PRAGMA wal_checkpoint(TRUNCATE)", []).map(drop)
    }
}
