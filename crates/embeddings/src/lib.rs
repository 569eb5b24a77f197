//! A sentence model that runs in process, so that lessons are found by meaning and across languages.

mod hub;
mod model;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use store::Home;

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
        let folder = home.resolve(&self.model);
        let mut file = |name: &str| -> Result<PathBuf> {
            if folder.is_dir() {
                return Some(folder.join(name))
                    .filter(|file| file.is_file())
                    .with_context(|| format!("the folder has no {name}"));
            }
            ensure!(hub::is_a_name(&self.model), "there is no such folder, and it is not a name such as `owner/model`");
            hub::fetch(&self.model, name, &mut progress)
        };
        let mut load = || Model::load(&file("config.json")?, &file("tokenizer.json")?, &file("model.safetensors")?);
        load().with_context(|| format!("cannot load the embedding model {}", self.model))
    }
}
