//! Text to token ids, by a model's `tokenizer.json`.

use std::path::Path;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use kitoken::InsertionPosition::{self, SequenceEnd, SequenceStart, SubSequenceEnd, SubSequenceStart};
use kitoken::{Definition, Kitoken, Normalization, Processing};
use serde::Deserialize;

const MAX_FILE_BYTES: u64 = 64 << 20;

pub(crate) struct Tokenizer {
    pieces: Kitoken,
    /// The marks around every text, such as `[CLS]` and `[SEP]`.
    opening: Option<u32>,
    closing: Option<u32>,
}

impl Tokenizer {
    pub(crate) fn load(file: &Path) -> Result<Self> {
        let json = store::read_text(file, MAX_FILE_BYTES)?;
        let mut definition =
            Definition::from_tokenizers_slice(json.as_bytes()).context("cannot read its tokenizer.json")?;
        mend_character_map(&mut definition, &json)?;
        drop(json);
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

#[derive(Deserialize)]
struct TokenizerFile {
    normalizer: Option<Normalizer>,
}

#[derive(Deserialize)]
struct Normalizer {
    precompiled_charsmap: Option<String>,
    #[serde(default)]
    normalizers: Vec<Normalizer>,
}

impl Normalizer {
    fn character_map(self) -> Option<String> {
        self.precompiled_charsmap.or_else(|| self.normalizers.into_iter().find_map(Self::character_map))
    }
}

/// `kitoken` 0.11 drops the last entry of a SentencePiece character map, and panics at a character that leads there.
/// So it is given the map again, with a spare entry to drop.
fn mend_character_map(definition: &mut Definition, json: &str) -> Result<()> {
    const SPARE_ENTRY: [u8; 4] = [0; 4];
    for step in &mut definition.config.normalization {
        let Normalization::CharsMap { map } = step else { continue };
        let normalizer = serde_json::from_str::<TokenizerFile>(json)?.normalizer;
        let bytes = BASE64_STANDARD.decode(normalizer.and_then(Normalizer::character_map).unwrap_or_default())?;
        let (length, rest) = bytes.split_first_chunk().context("its character map is empty")?;
        let length = u32::from_le_bytes(*length);
        let (entries, texts) = rest.split_at_checked(length as usize).context("its character map is cut short")?;
        *map = [&(length + 4).to_le_bytes(), entries, &SPARE_ENTRY, texts].concat().try_into()?;
        break;
    }
    Ok(())
}
