//! Whether two outputs say the same.

use crate::text::fingerprint;

crate::patterns! {
    /// What differs between two runs that are otherwise the same.
    TIMINGS = r"(?-u)\d+(?:\.\d+)? ?(?:ms|s|sec|seconds)\b|\d\d:\d\d:\d\d(?:[.,]\d+)?|0x[0-9a-f]{6,}";
}

/// Equal for outputs that differ only in timings.
pub(crate) fn of_output(output: &str) -> u64 {
    fingerprint(TIMINGS.replace_all(output.trim(), ""))
}
