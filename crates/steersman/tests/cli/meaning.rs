//! Recall by meaning, with a model so small that its cosines are known. It has no layers, so a text's vector is the
//! sum of its words' vectors. Those of "cat" and "kitten" are equal, and all others stand at right angles.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread;

use parking_lot::Mutex;
use serde_json::{Value, json};
use tiny_http::{Header, Response, Server};

use crate::scratch::{Output, Scratch};

const WIDTH: usize = 12;
/// Each word with its axis. A word without one adds nothing.
const WORDS: [(&str, Option<usize>); 7] = [
    ("[UNK]", None),
    ("[CLS]", Some(0)),
    ("[SEP]", None),
    ("cat", Some(1)),
    ("kitten", Some(1)),
    ("ask", Some(2)),
    ("tell", Some(3)),
];
const POOLING: &str = "1_Pooling/config.json";
const PROMPTS: &str = "config_sentence_transformers.json";

fn weights() -> Vec<u8> {
    let mut words = [[0.0_f32; WIDTH]; WORDS.len()];
    for (vector, (_, axis)) in words.iter_mut().zip(WORDS) {
        if let Some(axis) = axis {
            (vector[2 * axis], vector[2 * axis + 1]) = (1.0, -1.0);
        }
    }
    let tensors = [
        ("word_embeddings.weight", vec![WORDS.len(), WIDTH], words.concat()),
        ("position_embeddings.weight", vec![16, WIDTH], vec![0.0; 16 * WIDTH]),
        ("token_type_embeddings.weight", vec![1, WIDTH], vec![0.0; WIDTH]),
        ("LayerNorm.weight", vec![WIDTH], vec![1.0; WIDTH]),
        ("LayerNorm.bias", vec![WIDTH], vec![0.0; WIDTH]),
    ];
    let (mut header, mut data) = (json!({}), Vec::new());
    for (name, shape, values) in tensors {
        let start = data.len();
        data.extend(values.into_iter().flat_map(f32::to_le_bytes));
        header[format!("embeddings.{name}")] =
            json!({ "dtype": "F32", "shape": shape, "data_offsets": [start, data.len()] });
    }
    let header = header.to_string();
    [&(header.len() as u64).to_le_bytes(), header.as_bytes(), &data].concat()
}

/// A home with a lesson about a cat, whose `model` is configured, and the model's files in `home/<folder>`.
fn home_with(model: &str, folder: &str) -> Scratch {
    let scratch = Scratch::new();
    let config = json!({
        "model_type": "bert", "vocab_size": WORDS.len(), "hidden_size": WIDTH, "intermediate_size": WIDTH,
        "num_hidden_layers": 0, "num_attention_heads": 1, "max_position_embeddings": 16, "type_vocab_size": 1,
        "hidden_act": "gelu", "layer_norm_eps": 1e-12,
    });
    let vocabulary: Value = WORDS.iter().enumerate().map(|(id, (word, _))| (*word, id)).collect();
    let special = |id: usize| {
        json!({
            "id": id, "content": WORDS[id].0, "special": true,
            "single_word": false, "lstrip": false, "rstrip": false, "normalized": false,
        })
    };
    let tokenizer = json!({
        "added_tokens": [special(0), special(1), special(2)],
        "pre_tokenizer": { "type": "BertPreTokenizer" },
        "post_processor": { "type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2] },
        "model": {
            "unk_token": "[UNK]", "continuing_subword_prefix": "##", "max_input_chars_per_word": 100,
            "vocab": vocabulary,
        },
    });
    scratch.write(&format!("home/{folder}/config.json"), config.to_string());
    scratch.write(&format!("home/{folder}/tokenizer.json"), tokenizer.to_string());
    scratch.write(&format!("home/{folder}/model.safetensors"), weights());
    scratch.write("home/steersman/lessons/patterns/mem_pet.md", "cat");
    scratch.write("home/steersman/config.yaml", format!("embeddings:\n  model: {model}\n"));
    scratch
}

#[track_caller]
fn assert_cosine(scratch: &Scratch, query: &str, expected: f64) {
    let found = scratch.json(&["search", query]);
    let cosine = found["hits"][0]["meaning"].as_f64().unwrap_or_default();
    assert!((cosine - expected).abs() < 0.01, "wanted {expected} for {query:?}: {found}");
}

#[test]
fn a_model_is_pooled_as_its_files_say() {
    let scratch = home_with("tiny", "tiny");
    assert_cosine(&scratch, "kitten", 1.0);
    assert_cosine(&scratch, "ask", 0.5);
    // With no layers, the first token is the same whatever follows it.
    for settings in
        [r#"{"pooling_mode_cls_token": true, "pooling_mode_mean_tokens": false}"#, r#"{"pooling_mode": "cls"}"#]
    {
        scratch.write(&format!("home/tiny/{POOLING}"), settings);
        assert_cosine(&scratch, "ask", 1.0);
    }
}

#[test]
fn each_side_gets_its_prefix_and_vectors_made_without_it_are_not_used() {
    let scratch = home_with("tiny", "tiny");
    assert_cosine(&scratch, "kitten", 1.0);
    scratch.write(&format!("home/tiny/{PROMPTS}"), r#"{"prompts": {"query": "ask ", "document": "tell "}}"#);
    assert_cosine(&scratch, "kitten", 2.0 / 3.0);
    assert_cosine(&scratch, "kitten tell", 0.75_f64.sqrt());
}

#[test]
fn a_text_is_cut_to_the_positions_that_the_model_has() {
    assert_cosine(&home_with("tiny", "tiny"), &format!("kitten {} ask", "and ".repeat(30)), 1.0);
}

#[test]
fn a_letter_that_leads_to_the_last_entry_of_the_character_map_is_read() {
    let scratch = home_with("tiny", "tiny");
    // A map of 256 entries that changes nothing, in which "k" leads to the last.
    let map = format!("AAQAAABQAgAA{}", "AAAA".repeat(340));
    let mut tokenizer: Value = serde_json::from_str(&scratch.read("home/tiny/tokenizer.json")).unwrap();
    tokenizer["normalizer"] = json!({ "type": "Precompiled", "precompiled_charsmap": map });
    scratch.write("home/tiny/tokenizer.json", tokenizer.to_string());
    assert_cosine(&scratch, "kitten", 1.0);
}

#[test]
fn a_model_that_cannot_be_used_as_meant_is_refused_by_name() {
    let weights = weights();
    let cases: [(&str, &[u8], &str); 6] = [
        (POOLING, br#"{"pooling_mode_max_tokens": true}"#, "max_tokens"),
        ("modules.json", br#"[{"path": "2_Dense", "type": "sentence_transformers.models.Dense"}]"#, "Dense module"),
        ("modules.json", br#"[{"path": "../up", "type": "sentence_transformers.models.Pooling"}]"#, "plain folder"),
        ("README.md", br#"Begin each text with "query: " or "passage: "."#, "needs prefixes"),
        ("model.safetensors", &weights[..weights.len() - 1], "cut short"),
        ("model.safetensors", b"version https://git-lfs.github.com/spec/v1", "not in the safetensors format"),
    ];
    for (file, content, cause) in cases {
        let scratch = home_with("tiny", "tiny");
        scratch.write(&format!("home/tiny/{file}"), content);
        let output = scratch.run(&["index"]);
        assert!(output.code != 0 && output.err.contains("model tiny") && output.err.contains(cause), "{}", output.err);
    }
}

#[test]
fn an_e5_model_is_refused_until_its_prefixes_are_named() {
    let scratch = home_with("tiny-e5-v2", "tiny-e5-v2");
    assert!(scratch.run(&["index"]).err.contains("needs prefixes"));
    scratch.write(&format!("home/tiny-e5-v2/{PROMPTS}"), r#"{"prompts": {"query": "ask ", "passage": "tell "}}"#);
    assert_cosine(&scratch, "kitten", 2.0 / 3.0);
}

/// A hub on loopback that serves a folder, and notes what it is asked for.
struct Hub {
    url: String,
    asked: Arc<Mutex<Vec<String>>>,
}

impl Hub {
    fn serve(folder: PathBuf) -> Self {
        let server = Server::http("127.0.0.1:0").unwrap();
        let hub = Self { url: format!("http://{}", server.server_addr()), asked: Arc::default() };
        let asked = hub.asked.clone();
        thread::spawn(move || {
            for request in server.incoming_requests() {
                asked.lock().push(request.url().to_owned());
                let response = match std::fs::read(folder.join(request.url().splitn(6, '/').last().unwrap())) {
                    Ok(bytes) => Response::from_data(bytes),
                    Err(_) => Response::from_data([]).with_status_code(404),
                };
                request.respond(response.with_header(Header::from_bytes("x-repo-commit", "abc").unwrap())).unwrap();
            }
        });
        hub
    }

    fn index(&self, scratch: &Scratch, offline: &str) -> Output {
        let mut command = scratch.command("app", &["index"]);
        command.env_remove("HF_HOME").env_remove("HF_HUB_CACHE").env("NO_PROXY", "127.0.0.1");
        command.env("HOME", scratch.path("user")).env("XDG_CACHE_HOME", scratch.path("xdg"));
        Output::of(command.env("HF_ENDPOINT", &self.url).env("HF_HUB_OFFLINE", offline), b"")
    }
}

#[test]
fn a_model_is_downloaded_once_into_the_xdg_cache_and_never_when_offline() {
    let scratch = home_with("acme/tiny", "served");
    scratch.write(&format!("home/served/{POOLING}"), r#"{"pooling_mode": "mean"}"#);
    let hub = Hub::serve(scratch.path("home/served"));
    assert!(hub.index(&scratch, "True").err.contains("HF_HUB_OFFLINE is set"));
    assert!(hub.asked.lock().is_empty());

    hub.index(&scratch, "0").says(0, "Lessons indexed");
    assert!(scratch.path("xdg/huggingface/hub/models--acme--tiny/snapshots/abc").join(POOLING).is_file());
    assert!(hub.asked.lock().drain(..).any(|url| url == "/acme/tiny/resolve/abc/model.safetensors"));

    for offline in ["", "1"] {
        hub.index(&scratch, offline).says(0, "Lessons indexed");
    }
    assert!(hub.asked.lock().is_empty());
}
