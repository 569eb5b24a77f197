//! A text's way to its vector: prefix, tokens, encoder, pooling.

use std::path::Path;
use std::{fs, thread};

use anyhow::{Context, Result, anyhow, ensure};
use lessons::Role;
use ndarray::Axis;
use serde::Deserialize;
use serde_json::Value;

use crate::bert::{Bert, Shape};
use crate::recipe::{Pooling, Recipe};
use crate::source::Source;
use crate::tokenizer::Tokenizer;
use crate::weights::Weights;

/// Sentence models are trained on texts of up to this many tokens, and a lesson says what it is about at its start.
const MAX_TOKENS: usize = 128;
/// Raise this when the same files would give other vectors, so that cached ones are not mixed with them.
const METHOD: u32 = 2;

/// A BERT sentence model.
pub struct Model {
    id: String,
    recipe: Recipe,
    tokenizer: Tokenizer,
    bert: Bert,
}

impl Model {
    pub(crate) fn load(mut source: Source) -> Result<Self> {
        // The small files come first, so that a model is refused before its weights are downloaded.
        let config: Value = source.json("config.json")?.context("it has no config.json")?;
        let kind = &config["model_type"];
        ensure!(kind == "bert", "it is of the type {kind}, and only BERT models are supported");
        let shape = Shape::deserialize(&config).context("its config.json is not supported")?;
        let recipe = Recipe::read(&mut source)?;
        let (tokenizer, weights) = (source.required("tokenizer.json")?, source.required("model.safetensors")?);

        // The two load side by side, since the first prompt is waiting.
        let (tokenizer, bert) = thread::scope(|scope| {
            let tokenizer = scope.spawn(|| Tokenizer::load(&tokenizer));
            let opened = Weights::open(&weights).with_context(|| format!("cannot read {}", weights.display()));
            let bert = opened.and_then(|weights| Bert::load(shape, weights));
            (tokenizer.join().unwrap_or_else(|_| Err(anyhow!("its tokenizer.json is malformed"))), bert)
        });
        Ok(Self { id: identify(&weights, &recipe)?, recipe, tokenizer: tokenizer?, bert: bert? })
    }

    fn vector(&self, text: &str, role: Role) -> Result<Vec<f32>> {
        let text = format!("{}{}", self.recipe.prefix(role), trace::text::head(text, 16 * MAX_TOKENS));
        let tokens = self.tokenizer.encode(&text, MAX_TOKENS.min(self.bert.max_tokens()))?;
        ensure!(!tokens.is_empty(), "the text has no tokens");
        let states = self.bert.encode(&tokens)?;
        // A sum points the same way as a mean, and only the direction is kept.
        let pooled = match self.recipe.pooling {
            Pooling::Mean => states.sum_axis(Axis(0)),
            Pooling::FirstToken => states.row(0).to_owned(),
        };
        let length = pooled.dot(&pooled).sqrt();
        Ok((pooled / length).to_vec())
    }
}

fn identify(weights: &Path, recipe: &Recipe) -> Result<String> {
    let (file, recipe) = (fs::metadata(weights)?, serde_json::to_string(recipe)?);
    let (path, bytes, modified) = (weights.display(), file.len(), file.modified()?);
    Ok(trace::text::content_key(format!("{METHOD}\n{recipe}\n{path}\n{bytes}\n{modified:?}")))
}

impl lessons::Embedder for Model {
    fn id(&self) -> &str {
        &self.id
    }

    fn embed(&self, text: &str, role: Role) -> Result<Vec<f32>, String> {
        self.vector(text, role).map_err(|error| format!("the embedding model failed: {error}"))
    }
}
