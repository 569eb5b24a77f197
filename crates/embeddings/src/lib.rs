//! A sentence model that runs in process, so that lessons are found by meaning and across languages.

mod bert;
mod hub;
mod model;
mod recipe;
#[cfg(test)]
mod reference;
mod source;
mod tokenizer;
mod weights;

use anyhow::{Context, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use store::Home;

use crate::source::Source;

pub use model::Model;

/// The settings of recall by meaning.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Config {
    /// A BERT sentence model, by its name on Hugging Face or its folder. Empty keeps recall to words.
    pub model: String,
}

impl Config {
    /// Loads the model, downloading it first if need be. `progress` is told of the bytes done and due.
    pub fn load(&self, home: &Home, mut progress: impl FnMut(usize, usize)) -> Result<Model> {
        Source::find(&self.model, home, &mut progress)
            .and_then(Model::load)
            .with_context(|| format!("cannot load the embedding model {}", self.model))
    }
}
