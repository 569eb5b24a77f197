//! `--batch`: one JSON line out for each line in, so that a script can pair them up.

use std::io::{self, BufRead, Read, Write};

use anyhow::Result;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::exit::Exit;

/// The longest line of JSON that is read, here and by `serve`.
pub(crate) const MAX_LINE_BYTES: u64 = 16 << 20;

/// A line that cannot be answered gets an `error` key, and does not stop the rest.
pub(crate) fn run<Row: DeserializeOwned>(mut answer: impl FnMut(Row) -> Result<Value>) -> Result<Exit> {
    let mut out = io::stdout().lock();
    for line in lines(io::stdin().lock()) {
        let answered = line.and_then(|line| answer(serde_json::from_str(&line)?));
        writeln!(out, "{}", answered.unwrap_or_else(|error| json!({ "error": format!("{error:#}") })))?;
    }
    Ok(Exit::Success)
}

/// The lines that are not blank. One past the limit is an error, and is skipped without being held in memory.
pub(crate) fn lines(mut input: impl BufRead) -> impl Iterator<Item = Result<String>> {
    let lines = std::iter::from_fn(move || {
        let mut line = Vec::new();
        let read = input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line).ok().filter(|read| *read > 0)?;
        if read as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n').ok()?;
            return Some(Err(anyhow::anyhow!("the line is longer than the limit of {MAX_LINE_BYTES} bytes")));
        }
        Some(store::decode(&line).ok_or_else(|| anyhow::anyhow!("the line is not UTF-8 text")))
    });
    lines.filter(|line| !line.as_ref().is_ok_and(|line| line.trim().is_empty()))
}
