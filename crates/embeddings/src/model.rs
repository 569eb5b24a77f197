use std::fs;
use std::path::Path;

use anyhow::{Error, Result, ensure};
use candle_core::{DType, Device, Tensor};
use candle_nn::VarBuilder;
use candle_transformers::models::bert::{BertModel, Config};
use serde::Deserialize;
use serde_json::Value;
use tokenizers::{Tokenizer, TruncationParams};

/// Sentence models are trained on texts of up to this many tokens, and a lesson says what it is about at its start.
const MAX_TOKENS: usize = 128;

/// A BERT whose tokens' vectors are averaged.
pub struct Model {
    id: String,
    tokenizer: Tokenizer,
    bert: BertModel,
}

impl Model {
    pub(crate) fn load(config: &Path, tokenizer: &Path, weights: &Path) -> Result<Self> {
        let config: Value = serde_json::from_str(&store::read_text(config, 1 << 20)?)?;
        ensure!(
            config["model_type"] == "bert",
            "it is of the type {}, and only BERT models are supported",
            config["model_type"]
        );
        let load_bert = || -> Result<BertModel> {
            let variables = VarBuilder::from_buffered_safetensors(fs::read(weights)?, DType::F32, &Device::Cpu)?;
            Ok(BertModel::load(variables, &Config::deserialize(&config)?)?)
        };
        // Each takes about a second, and the first prompt is waiting.
        let (tokenizer, bert) = std::thread::scope(|scope| {
            let (tokenizer, bert) = (scope.spawn(|| Tokenizer::from_file(tokenizer)), load_bert());
            (tokenizer.join().unwrap_or_else(|_| Err("the tokenizer is malformed".into())), bert)
        });
        let mut tokenizer = tokenizer.map_err(Error::msg)?;
        let truncation = TruncationParams { max_length: MAX_TOKENS, ..TruncationParams::default() };
        tokenizer.with_padding(None).with_truncation(Some(truncation)).map_err(Error::msg)?;
        let file = fs::metadata(weights)?;
        let id = trace::text::content_key(format!("{}\n{}\n{:?}", weights.display(), file.len(), file.modified()?));
        Ok(Self { id, tokenizer, bert: bert? })
    }

    fn vector(&self, text: &str) -> Result<Vec<f32>> {
        let encoding = self.tokenizer.encode(trace::text::head(text, 16 * MAX_TOKENS), true).map_err(Error::msg)?;
        let tokens = Tensor::new(encoding.get_ids(), &Device::Cpu)?.unsqueeze(0)?;
        let mean = self.bert.forward(&tokens, &tokens.zeros_like()?, None)?.mean(1)?.squeeze(0)?;
        Ok(mean.broadcast_div(&mean.sqr()?.sum_all()?.sqrt()?)?.to_vec1()?)
    }
}

impl lessons::Embedder for Model {
    fn id(&self) -> &str {
        &self.id
    }

    fn embed(&self, text: &str) -> Result<Vec<f32>, String> {
        self.vector(text).map_err(|error| format!("the embedding model failed: {error}"))
    }
}
