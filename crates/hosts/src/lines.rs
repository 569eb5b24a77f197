//! The JSON values of a file, one a line, without holding the file in memory.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde_json::Value;
use store::AtPath;

use crate::{Error, json};

const MAX_LINE_BYTES: u64 = 64 << 20;
/// The most that is read of one file, after decompression.
const MAX_FILE_BYTES: u64 = 2 << 30;

pub(crate) struct Lines {
    path: PathBuf,
    input: std::io::Take<Box<dyn BufRead>>,
    number: usize,
    failed: bool,
}

impl Lines {
    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        let file = File::open(path).at("read", path)?;
        let bytes: Box<dyn Read> = match trace::path::extension(&path.to_string_lossy()).as_deref() {
            Some("zstd" | "zst") => Box::new(zstd::Decoder::new(file).at("read", path)?),
            Some("gz") => Box::new(flate2::read::MultiGzDecoder::new(file)),
            _ => Box::new(file),
        };
        let text: Box<dyn BufRead> =
            Box::new(BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes)));
        Ok(Self { path: path.to_owned(), input: text.take(MAX_FILE_BYTES), number: 0, failed: false })
    }

    /// An error about the line that was read last.
    pub(crate) fn error(&self, problem: impl ToString) -> Error {
        Error::Line { path: self.path.clone(), line: self.number, problem: problem.to_string() }
    }

    /// Whether the line that was read last is the file's last.
    pub(crate) fn is_at_end(&mut self) -> bool {
        self.input.limit() > 0 && self.input.fill_buf().map_or(true, <[u8]>::is_empty)
    }

    /// The lines that are JSON. A host that is killed leaves half a line, and appends to it when the session is resumed.
    pub(crate) fn whole(mut self) -> impl Iterator<Item = Result<Value, Error>> {
        std::iter::from_fn(move || {
            loop {
                match self.next()? {
                    Err(_) if !self.failed || self.is_at_end() => {}
                    line => return Some(line),
                }
            }
        })
    }

    fn read_line(&mut self) -> Result<Option<Vec<u8>>, String> {
        let mut line = Vec::new();
        self.number += 1;
        let read =
            self.input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line).map_err(|error| error.to_string())?;
        match read as u64 {
            _ if self.input.limit() == 0 => Err(format!("the file is larger than the limit of {MAX_FILE_BYTES} bytes")),
            MAX_LINE_BYTES => Err(format!("the line is longer than the limit of {MAX_LINE_BYTES} bytes")),
            0 => Ok(None),
            _ => Ok(Some(line)),
        }
    }
}

impl Iterator for Lines {
    type Item = Result<Value, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.failed {
            match self.read_line() {
                Ok(Some(line)) if line.trim_ascii().is_empty() => {}
                Ok(Some(line)) => {
                    let not_json = |error| self.error(format!("expected one JSON object a line: {error}"));
                    return Some(json::parse(&line).map_err(not_json));
                }
                Ok(None) => return None,
                Err(problem) => {
                    self.failed = true;
                    return Some(Err(self.error(problem)));
                }
            }
        }
        None
    }
}
