//! How a model is meant to be used, as the files of Sentence Transformers say. A model used otherwise still gives
//! vectors, only worse ones, so whatever cannot be followed is refused.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};
use lessons::Role;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::source::Source;

/// The manual's model, whose recipe is the default. It loads offline from a cache that holds only its three main files.
const RECOMMENDED: &str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";
const POOLING_FOLDER: &str = "1_Pooling";
const PROMPTS_FILE: &str = "config_sentence_transformers.json";

/// The default is that of Sentence Transformers for a model that says nothing.
#[derive(Default, Serialize)]
pub(crate) struct Recipe {
    pub(crate) pooling: Pooling,
    query_prefix: String,
    passage_prefix: String,
}

/// How the vectors of a text's tokens become one.
#[derive(Clone, Copy, Default, Serialize)]
pub(crate) enum Pooling {
    #[default]
    Mean,
    FirstToken,
}

#[derive(Deserialize)]
struct Module {
    path: String,
    #[serde(rename = "type")]
    class: String,
}

#[derive(Default, Deserialize)]
struct Prompts {
    #[serde(default)]
    prompts: HashMap<String, String>,
    default_prompt_name: Option<String>,
}

impl Recipe {
    pub(crate) fn read(source: &mut Source) -> Result<Self> {
        if source.name == RECOMMENDED {
            return Ok(Self::default());
        }
        let prompts: Prompts = source.json(PROMPTS_FILE)?.unwrap_or_default();
        let query = prompts.first_of(&["query"]);
        let passage = prompts.first_of(&["document", "passage", "corpus"]);
        ensure!(
            query.is_some() || passage.is_some() || !is_e5(source),
            "an E5 model needs prefixes, and its files name none: use a folder of it whose {PROMPTS_FILE} has \
             {{\"prompts\": {{\"query\": \"query: \", \"passage\": \"passage: \"}}}}"
        );

        let modules: Vec<Module> = source.json("modules.json")?.unwrap_or_default();
        let file = format!("{}/config.json", pooling_folder(&modules)?);
        let settings: Option<Map<String, Value>> = source.json(&file)?;
        ensure!(settings.is_some() || modules.is_empty(), "it has no {file}");
        let skips_prefixes = settings.as_ref().is_some_and(|all| all.get("include_prompt") == Some(&false.into()));
        ensure!(
            !skips_prefixes || query.or(passage).is_none(),
            "it leaves its prefixes out of the pooling, which is not supported"
        );
        Ok(Self {
            pooling: settings.as_ref().map(Pooling::read).transpose()?.unwrap_or_default(),
            query_prefix: query.unwrap_or_default().to_owned(),
            passage_prefix: passage.unwrap_or_default().to_owned(),
        })
    }

    pub(crate) fn prefix(&self, role: Role) -> &str {
        match role {
            Role::Query => &self.query_prefix,
            Role::Passage => &self.passage_prefix,
        }
    }
}

impl Pooling {
    /// Newer files name the mode, and older ones have a switch for each.
    fn read(settings: &Map<String, Value>) -> Result<Self> {
        let modes: Vec<&str> = match settings.get("pooling_mode") {
            Some(Value::String(mode)) => vec![mode],
            Some(Value::Array(modes)) => modes.iter().filter_map(Value::as_str).collect(),
            _ => {
                let switched_on = settings.iter().filter(|(_, value)| **value == true);
                switched_on.filter_map(|(key, _)| key.strip_prefix("pooling_mode_")).collect()
            }
        };
        match modes[..] {
            ["mean" | "mean_tokens" | "mean_sqrt_len_tokens"] => Ok(Self::Mean),
            ["cls" | "cls_token"] => Ok(Self::FirstToken),
            _ => bail!("it pools by {modes:?}, and only the mean or the CLS token is supported"),
        }
    }
}

impl Prompts {
    fn first_of(&self, names: &[&str]) -> Option<&str> {
        let names = names.iter().copied().chain(self.default_prompt_name.as_deref());
        names.filter_map(|name| self.prompts.get(name)).map(String::as_str).find(|prompt| !prompt.is_empty())
    }
}

fn pooling_folder(modules: &[Module]) -> Result<&str> {
    let mut folder = POOLING_FOLDER;
    for module in modules {
        match module.class.rsplit('.').next().unwrap_or_default() {
            "Transformer" | "Normalize" => {}
            "Pooling" => folder = &module.path,
            other => bail!("it has a {other} module, which is not supported"),
        }
    }
    // The name becomes part of a path in the cache.
    let is_plain = !folder.is_empty() && folder.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    ensure!(is_plain, "its modules.json puts the pooling in {folder:?}, which is not a plain folder name");
    Ok(folder)
}

/// The E5 family is trained with prefixes that only its model cards mention.
fn is_e5(source: &Source) -> bool {
    let name = source.name.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or_default();
    name.split(['-', '_']).any(|word| word.eq_ignore_ascii_case("e5"))
        || source.card().is_some_and(|card| card.contains("\"query: \"") && card.contains("\"passage: \""))
}
