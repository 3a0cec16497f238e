//! The tagger's trained network: a projection of each word, two two-way LSTM layers, and one output
//! layer. `scripts/reader/model.py` is the same network, for training.

use std::{collections::HashMap, sync::LazyLock};

use safetensors::SafeTensors;
use segue_domain::dot;
use serde::de::{DeserializeOwned, IntoDeserializer, value};

use super::{ClauseKind, Leaning, SpanKind, features::WordFeatures};

static WEIGHTS: &[u8] = include_bytes!(concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../../resources/reader/head.safetensors"
));

pub(super) static NETWORK: LazyLock<Network> = LazyLock::new(Network::read);

const LAYERS: usize = 2;

pub(super) struct Network {
    /// The labels, in the order of the outputs.
    pub clause_kinds: Vec<ClauseKind>,
    pub span_kinds: Vec<SpanKind>,
    pub leanings: Vec<Leaning>,
    states: Matrix,
    spellings: Matrix,
    flags: Linear,
    /// Each reads forwards, and backwards.
    layers: Vec<[Lstm; 2]>,
    output: Linear,
}

/// What the network makes of one word. Each list holds probabilities that sum to 1.
pub(super) struct WordOdds {
    pub clause: Vec<f32>,
    pub span: Vec<f32>,
    pub leaning: Vec<f32>,
    pub begins_clause: f32,
    pub begins_span: f32,
}

struct Matrix {
    values: Vec<f32>,
    columns: usize,
}

struct Linear {
    weights: Matrix,
    bias: Vec<f32>,
}

struct Lstm {
    input: Linear,
    hidden: Linear,
}

impl Network {
    pub fn run(&self, words: &[WordFeatures]) -> Vec<WordOdds> {
        let mut rows: Vec<_> = words.iter().map(|word| self.embed(word)).collect();
        for [forwards, backwards] in &self.layers {
            let ahead = forwards.run(rows.iter());
            let behind = backwards.run(rows.iter().rev());
            let both = ahead.into_iter().zip(behind.into_iter().rev());
            rows = both.map(|(ahead, behind)| [ahead, behind].concat()).collect();
        }
        rows.iter().map(|row| self.odds(&self.output.apply(row))).collect()
    }

    fn embed(&self, word: &WordFeatures) -> Vec<f32> {
        let flags: Vec<f32> = word.flags.iter().map(|&flag| flag.into()).collect();
        let mut projected = self.flags.apply(&flags);
        if !word.state.is_empty() {
            add(&mut projected, &self.states.times(&word.state));
        }
        projected.iter_mut().for_each(|value| *value = value.max(0.0));
        let mut spelt = vec![0.0; self.spellings.columns];
        for row in word.spellings {
            add(&mut spelt, self.spellings.row(row as usize));
        }
        [projected, spelt].concat()
    }

    fn odds(&self, scores: &[f32]) -> WordOdds {
        let (clause, rest) = scores.split_at(self.clause_kinds.len());
        let (span, rest) = rest.split_at(self.span_kinds.len());
        let (leaning, begins) = rest.split_at(self.leanings.len());
        WordOdds {
            clause: softmax(clause),
            span: softmax(span),
            leaning: softmax(leaning),
            begins_clause: sigmoid(begins[0]),
            begins_span: sigmoid(begins[1]),
        }
    }

    /// # Panics
    /// If the weights are not whole. They are compiled in, so any test finds that.
    fn read() -> Self {
        let tensors = SafeTensors::deserialize(WEIGHTS).expect("the head is a safetensors file");
        let (_, header) = SafeTensors::read_metadata(WEIGHTS).expect("the head has a header");
        let labels = header.metadata().as_ref().expect("the head lists its labels");
        let matrix = |name: &str| Matrix::read(&tensors, name);
        let linear = |weights: &str, bias: &str| Linear {
            weights: matrix(weights),
            bias: matrix(bias).values,
        };
        let lstm = |name: String| Lstm {
            input: linear(&format!("lstm.weight_ih_{name}"), &format!("lstm.bias_ih_{name}")),
            hidden: linear(&format!("lstm.weight_hh_{name}"), &format!("lstm.bias_hh_{name}")),
        };
        let layer = |number| [lstm(format!("l{number}")), lstm(format!("l{number}_reverse"))];
        Self {
            clause_kinds: named(labels, "acts"),
            span_kinds: named(labels, "parts"),
            leanings: named(labels, "stances"),
            states: matrix("states.weight"),
            spellings: matrix("spellings.weight"),
            flags: linear("flags.weight", "flags.bias"),
            layers: (0..LAYERS).map(layer).collect(),
            output: linear("output.weight", "output.bias"),
        }
    }
}

fn named<Label: DeserializeOwned>(labels: &HashMap<String, String>, list: &str) -> Vec<Label> {
    let parse = |name: &str| {
        let name: value::StrDeserializer<value::Error> = name.into_deserializer();
        Label::deserialize(name).expect("the head's labels are known")
    };
    labels[list].split(' ').map(parse).collect()
}

impl Matrix {
    /// The weights are stored as bfloat16, which is the upper half of an `f32`.
    fn read(tensors: &SafeTensors, name: &str) -> Self {
        let tensor = tensors.tensor(name).expect("the head has all its weights");
        let (halves, _) = tensor.data().as_chunks::<2>();
        Self {
            values: halves
                .iter()
                .map(|&[low, high]| f32::from_le_bytes([0, 0, low, high]))
                .collect(),
            columns: tensor.shape().last().copied().unwrap_or(1),
        }
    }

    fn row(&self, at: usize) -> &[f32] {
        &self.values[at * self.columns..][..self.columns]
    }

    fn times(&self, vector: &[f32]) -> Vec<f32> {
        self.values.chunks(self.columns).map(|row| dot(row, vector)).collect()
    }
}

impl Linear {
    fn apply(&self, input: &[f32]) -> Vec<f32> {
        let mut output = self.weights.times(input);
        add(&mut output, &self.bias);
        output
    }
}

impl Lstm {
    /// The hidden state after each input.
    fn run<'a>(&self, inputs: impl Iterator<Item = &'a Vec<f32>>) -> Vec<Vec<f32>> {
        let width = self.hidden.weights.columns;
        let mut hidden = vec![0.0; width];
        let mut cell = vec![0.0; width];
        let mut outputs = Vec::new();
        for input in inputs {
            let mut gates = self.input.apply(input);
            add(&mut gates, &self.hidden.apply(&hidden));
            for at in 0..width {
                let [admit, keep, fresh, show] = [0, 1, 2, 3].map(|gate| gates[gate * width + at]);
                cell[at] = sigmoid(keep) * cell[at] + sigmoid(admit) * fresh.tanh();
                hidden[at] = sigmoid(show) * cell[at].tanh();
            }
            outputs.push(hidden.clone());
        }
        outputs
    }
}

fn add(total: &mut [f32], other: &[f32]) {
    total.iter_mut().zip(other).for_each(|(total, value)| *total += value);
}

fn sigmoid(score: f32) -> f32 {
    1.0 / (1.0 + (-score).exp())
}

fn softmax(scores: &[f32]) -> Vec<f32> {
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    let powers: Vec<_> = scores.iter().map(|score| (score - best).exp()).collect();
    let total: f32 = powers.iter().sum();
    powers.into_iter().map(|power| power / total).collect()
}
