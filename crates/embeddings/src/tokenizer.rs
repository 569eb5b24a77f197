//! Text to token ids, by a model's `tokenizer.json`.

use std::path::Path;

use anyhow::{Context, Result};
use kitoken::InsertionPosition::{self, SequenceEnd, SequenceStart, SubSequenceEnd, SubSequenceStart};
use kitoken::{Definition, Kitoken, Processing};

const MAX_FILE_BYTES: u64 = 64 << 20;

pub(crate) struct Tokenizer {
    pieces: Kitoken,
    /// The marks around every text, such as `[CLS]` and `[SEP]`.
    opening: Option<u32>,
    closing: Option<u32>,
}

impl Tokenizer {
    pub(crate) fn load(file: &Path) -> Result<Self> {
        let mut definition = Definition::from_tokenizers_slice(store::read_text(file, MAX_FILE_BYTES)?.as_bytes())
            .context("cannot read its tokenizer.json")?;
        // One text is read at a time, and `encode` has a limit of its own.
        definition
            .config
            .processing
            .retain(|step| !matches!(step, Processing::Pad { .. } | Processing::Truncate { .. }));
        let opening = mark(&definition, [SequenceStart, SubSequenceStart]);
        let closing = mark(&definition, [SequenceEnd, SubSequenceEnd]);
        Ok(Self { pieces: Kitoken::from_definition(definition)?, opening, closing })
    }

    /// The first tokens of `text` between its marks, `limit` in all.
    pub(crate) fn encode(&self, text: &str, limit: usize) -> Result<Vec<u32>> {
        let mut tokens: Vec<_> = self.opening.into_iter().chain(self.pieces.encode(text, true)?).collect();
        tokens.truncate(limit.saturating_sub(self.closing.iter().len()));
        tokens.extend(self.closing);
        Ok(tokens)
    }
}

fn mark(definition: &Definition, positions: [InsertionPosition; 2]) -> Option<u32> {
    let template = definition.config.templates.iter().find(|template| positions.contains(&template.position))?;
    definition.specials.iter().find(|special| special.bytes == template.content.as_bytes()).map(|special| special.id)
}
