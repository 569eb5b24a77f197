//! BERT's encoder: token ids in, a vector for each token out.

use std::f32::consts::FRAC_1_SQRT_2;

use anyhow::{Result, ensure};
use ndarray::{Array1, Array2, ArrayViewMut1, Axis};
use serde::Deserialize;

use crate::weights::Weights;

/// Most of a multilingual model is this table, of which a text needs a few rows. So it stays on the disk.
const WORDS: &str = "embeddings.word_embeddings.weight";

/// What `config.json` says of the network.
#[derive(Deserialize)]
pub(crate) struct Shape {
    vocab_size: usize,
    hidden_size: usize,
    intermediate_size: usize,
    num_hidden_layers: usize,
    num_attention_heads: usize,
    max_position_embeddings: usize,
    type_vocab_size: usize,
    hidden_act: Activation,
    layer_norm_eps: f32,
    #[serde(rename = "position_embedding_type")]
    _positions: Option<Positions>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Activation {
    Gelu,
    Relu,
}

/// Any other kind is refused as it is read.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Positions {
    Absolute,
}

pub(crate) struct Bert {
    shape: Shape,
    weights: Weights,
    /// What is added to a word's vector at each position.
    positions: Array2<f32>,
    norm: Norm,
    layers: Vec<Layer>,
}

impl Bert {
    pub(crate) fn load(shape: Shape, weights: Weights) -> Result<Self> {
        let (width, heads) = (shape.hidden_size, shape.num_attention_heads);
        ensure!(heads > 0 && width.is_multiple_of(heads), "{heads} attention heads cannot share a width of {width}");
        // A word table that does not fit should fail now, and not at every prompt.
        weights.row(WORDS, [shape.vocab_size, width], 0)?;
        let positions =
            weights.matrix("embeddings.position_embeddings.weight", [shape.max_position_embeddings, width])?;
        let first_sentence =
            weights.row("embeddings.token_type_embeddings.weight", [shape.type_vocab_size, width], 0)?;
        let norm = Norm::load(&weights, "embeddings.LayerNorm", &shape)?;
        let layers = (0..shape.num_hidden_layers).map(|n| Layer::load(&weights, n, &shape)).collect::<Result<_>>()?;
        Ok(Self { shape, weights, positions: positions + first_sentence, norm, layers })
    }

    pub(crate) fn max_tokens(&self) -> usize {
        self.positions.nrows()
    }

    /// A row for each of `tokens`, which are at most `max_tokens`.
    pub(crate) fn encode(&self, tokens: &[u32]) -> Result<Array2<f32>> {
        let mut states = self.positions.slice_axis(Axis(0), (..tokens.len()).into()).to_owned();
        for (mut state, &token) in states.rows_mut().into_iter().zip(tokens) {
            state += &self.weights.row(WORDS, [self.shape.vocab_size, self.shape.hidden_size], token as usize)?;
        }
        Ok(self.layers.iter().fold(self.norm.apply(states), |states, layer| layer.apply(states, &self.shape)))
    }
}

struct Layer {
    query: Linear,
    key: Linear,
    value: Linear,
    merge: Linear,
    attention_norm: Norm,
    widen: Linear,
    narrow: Linear,
    output_norm: Norm,
}

impl Layer {
    fn load(weights: &Weights, number: usize, shape: &Shape) -> Result<Self> {
        let (width, wide) = (shape.hidden_size, shape.intermediate_size);
        let linear = |name: &str, size| Linear::load(weights, &format!("encoder.layer.{number}.{name}"), size);
        let norm = |name: &str| Norm::load(weights, &format!("encoder.layer.{number}.{name}"), shape);
        Ok(Self {
            query: linear("attention.self.query", [width, width])?,
            key: linear("attention.self.key", [width, width])?,
            value: linear("attention.self.value", [width, width])?,
            merge: linear("attention.output.dense", [width, width])?,
            attention_norm: norm("attention.output.LayerNorm")?,
            widen: linear("intermediate.dense", [wide, width])?,
            narrow: linear("output.dense", [width, wide])?,
            output_norm: norm("output.LayerNorm")?,
        })
    }

    fn apply(&self, states: Array2<f32>, shape: &Shape) -> Array2<f32> {
        let attended = self.merge.apply(&self.attend(&states, shape.num_attention_heads));
        let states = self.attention_norm.apply(attended + states);
        let wide = self.widen.apply(&states).mapv_into(|x| shape.hidden_act.apply(x));
        self.output_norm.apply(self.narrow.apply(&wide) + states)
    }

    /// In each head's columns, a token takes the values of all tokens, weighted by how their keys suit its query.
    fn attend(&self, states: &Array2<f32>, heads: usize) -> Array2<f32> {
        let (queries, keys, values) = (self.query.apply(states), self.key.apply(states), self.value.apply(states));
        let head_width = states.ncols() / heads;
        let mut attended = Array2::zeros(states.raw_dim());
        for (head, mut output) in attended.axis_chunks_iter_mut(Axis(1), head_width).enumerate() {
            let columns = (head * head_width..(head + 1) * head_width).into();
            let [queries, keys, values] = [&queries, &keys, &values].map(|all| all.slice_axis(Axis(1), columns));
            let mut shares = queries.dot(&keys.t()) / (head_width as f32).sqrt();
            shares.rows_mut().into_iter().for_each(softmax);
            output.assign(&shares.dot(&values));
        }
        attended
    }
}

fn softmax(mut row: ArrayViewMut1<f32>) {
    let greatest = row.fold(f32::MIN, |greatest, &x| greatest.max(x));
    row.mapv_inplace(|x| (x - greatest).exp());
    row /= row.sum();
}

impl Activation {
    fn apply(self, x: f32) -> f32 {
        match self {
            Self::Gelu => 0.5 * x * (1.0 + libm::erff(x * FRAC_1_SQRT_2)),
            Self::Relu => x.max(0.0),
        }
    }
}

struct Linear {
    /// A row for each input: the transpose of the file's matrix, which is quicker to multiply by.
    weight: Array2<f32>,
    bias: Array1<f32>,
}

impl Linear {
    fn load(weights: &Weights, name: &str, [outputs, inputs]: [usize; 2]) -> Result<Self> {
        let weight = weights.matrix(&format!("{name}.weight"), [outputs, inputs])?;
        let bias = weights.vector(&format!("{name}.bias"), outputs)?;
        Ok(Self { weight: weight.t().as_standard_layout().into_owned(), bias })
    }

    fn apply(&self, states: &Array2<f32>) -> Array2<f32> {
        states.dot(&self.weight) + &self.bias
    }
}

struct Norm {
    weight: Array1<f32>,
    bias: Array1<f32>,
    epsilon: f32,
}

impl Norm {
    fn load(weights: &Weights, name: &str, shape: &Shape) -> Result<Self> {
        let part = |part: &str| weights.vector(&format!("{name}.{part}"), shape.hidden_size);
        Ok(Self { weight: part("weight")?, bias: part("bias")?, epsilon: shape.layer_norm_eps })
    }

    fn apply(&self, mut states: Array2<f32>) -> Array2<f32> {
        let width = states.ncols() as f32;
        for mut state in states.rows_mut() {
            state -= state.sum() / width;
            state /= (state.dot(&state) / width + self.epsilon).sqrt();
        }
        states * &self.weight + &self.bias
    }
}
