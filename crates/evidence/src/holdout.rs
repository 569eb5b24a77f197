//! The sessions of a holdout, each with what it met.

use jiff::Timestamp;
use learn::{Arm, Sample};
use store::Result;

use crate::Evidence;

/// Sessions that were drawn at another share are left out. Errors grow rarer or commoner with time, and a side that had
/// more of its sessions in one period would be credited with that.
const SAMPLES: &str = "
    WITH arms AS (
        SELECT session, reason FROM decisions WHERE kind = 'arm' AND at >= ?
        AND text = (SELECT text FROM decisions WHERE kind = 'arm' ORDER BY id DESC LIMIT 1) GROUP BY session),
    repeats AS (
        SELECT session, count(*) AS errors FROM sightings
        WHERE rowid NOT IN (SELECT min(rowid) FROM sightings GROUP BY project, signature) GROUP BY session),
    cleared AS (
        SELECT session, count(*) AS errors, sum(CAST(reason AS INTEGER)) AS calls FROM decisions
        WHERE kind = 'recovered' GROUP BY session)
    SELECT reason, coalesce(repeats.errors, 0), coalesce(cleared.errors, 0), coalesce(calls, 0)
    FROM arms LEFT JOIN repeats USING (session) LEFT JOIN cleared USING (session)";

impl Evidence {
    /// The root sessions that have been drawn for a holdout since `since`.
    pub fn samples(&self, since: Timestamp) -> Result<Vec<Sample>> {
        self.rows(SAMPLES, [since.as_millisecond()], |row| {
            let (arm, repeated_errors, recoveries, recovery_calls): (String, _, _, _) = row.try_into()?;
            let arm = if arm == Arm::Withheld.name() { Arm::Withheld } else { Arm::Given };
            Ok(Sample { arm, repeated_errors, recoveries, recovery_calls })
        })
    }
}
