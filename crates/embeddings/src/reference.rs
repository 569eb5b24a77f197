//! Our tokenizer, encoder and pooling against Hugging Face's transformers, on the tiny model in `tests/reference`.
//! `make.py` there wrote the model and the expected numbers.

use std::fs;
use std::path::{Path, PathBuf};

use lessons::{Embedder, Role};
use serde::Deserialize;
use serde_json::{Value, json};
use store::Home;

use crate::Config;
use crate::bert::{Bert, Shape};
use crate::tokenizer::Tokenizer;
use crate::weights::Weights;

/// Room for the rounding of single precision. The tanh approximation of GELU is already further off.
const TOLERANCE: f32 = 1e-5;

#[derive(Deserialize)]
struct Case {
    activation: String,
    text: String,
    tokens: Vec<u32>,
    /// The last layer's vector for each token.
    states: Vec<Vec<f32>>,
    /// The text's vector under each way of pooling.
    mean: Vec<f32>,
    first: Vec<f32>,
}

fn path(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reference").join(file)
}

fn cases() -> Vec<Case> {
    let lines = fs::read_to_string(path("expected.jsonl")).unwrap();
    let cases: Vec<_> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!cases.is_empty());
    cases
}

fn config(case: &Case) -> Value {
    let mut config: Value = serde_json::from_slice(&fs::read(path("config.json")).unwrap()).unwrap();
    config["hidden_act"] = case.activation.as_str().into();
    config
}

#[track_caller]
fn assert_close(case: &Case, ours: &[f32], expected: &[f32]) {
    assert_eq!(ours.len(), expected.len());
    for (ours, expected) in ours.iter().zip(expected) {
        let Case { text, activation, .. } = case;
        assert!((ours - expected).abs() < TOLERANCE, "{text:?} with {activation}: {ours} should be {expected}");
    }
}

#[test]
fn a_text_has_the_tokens_of_the_reference() {
    let tokenizer = Tokenizer::load(&path("tokenizer.json")).unwrap();
    for case in cases() {
        let limit = config(&case)["max_position_embeddings"].as_u64().unwrap() as usize;
        assert_eq!(tokenizer.encode(&case.text, limit).unwrap(), case.tokens, "{:?}", case.text);
    }
}

#[test]
fn each_token_has_the_vector_that_the_reference_gives_it_in_a_padded_batch() {
    for case in cases() {
        let weights = Weights::open(&path("model.safetensors")).unwrap();
        let bert = Bert::load(Shape::deserialize(config(&case)).unwrap(), weights).unwrap();
        let states: Vec<_> = bert.encode(&case.tokens).unwrap().into_iter().collect();
        assert_close(&case, &states, &case.states.concat());
    }
}

#[test]
fn a_text_has_the_vector_of_the_reference_under_either_pooling() {
    let folder = tempfile::tempdir().unwrap();
    let write = |file: &str, json: Value| fs::write(folder.path().join(file), json.to_string()).unwrap();
    fs::create_dir(folder.path().join("1_Pooling")).unwrap();
    for file in ["tokenizer.json", "model.safetensors"] {
        fs::copy(path(file), folder.path().join(file)).unwrap();
    }
    let settings = Config { model: folder.path().display().to_string() };
    for case in cases() {
        write("config.json", config(&case));
        for (pooling, expected) in [("mean", &case.mean), ("cls", &case.first)] {
            write("1_Pooling/config.json", json!({ "pooling_mode": pooling }));
            let model = settings.load(&Home::new(folder.path()), |_, _| {}).unwrap();
            assert_close(&case, &model.embed(&case.text, Role::Query).unwrap(), expected);
        }
    }
}
