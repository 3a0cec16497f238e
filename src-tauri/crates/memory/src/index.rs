//! One space in memory, ready to be searched. It follows the database by revision.

use std::collections::HashMap;

use segue_domain::Timestamp;

use crate::{
    Edge, Node, Options,
    graph::Item,
    words::{split_speaker, terms},
};

/// BM25's usual constants.
const SATURATION: f32 = 1.2;
const LENGTH_SHARE: f32 = 0.6;
/// Turns further apart than this, in milliseconds, are not one exchange.
const PAUSE: u64 = 30 * 60 * 1000;

#[derive(Default)]
pub(crate) struct Index {
    pub revision: i64,
    pub encoder: String,
    pub options: Options,
    /// In the order that they came.
    pub docs: Vec<Doc>,
    pub edges: Vec<Edge>,
    /// Folded.
    pub speakers: Vec<String>,
    places: HashMap<String, usize>,
    edge_places: HashMap<String, usize>,
    postings: HashMap<String, Vec<(u32, f32)>>,
    total_length: f32,
    last_turn: Option<usize>,
    /// The nodes that each turn gave rise to.
    derived: HashMap<String, Vec<usize>>,
}

pub(crate) struct Doc {
    pub item: Item,
    pub vector: Option<Vector>,
    pub speaker: Option<usize>,
    /// The adjacent turns of the same exchange.
    pub before: Option<usize>,
    pub after: Option<usize>,
    pub asks: bool,
    /// Places in `edges`.
    pub edges: Vec<usize>,
    length: f32,
}

/// A byte for each number: a quarter of the memory, and cosines within 0.003.
#[derive(Clone)]
pub(crate) struct Vector {
    values: Box<[i8]>,
    scale: f32,
}

impl Vector {
    pub fn of(values: &[f32]) -> Self {
        let peak = values.iter().fold(f32::MIN_POSITIVE, |peak, value| value.abs().max(peak));
        Self::new(values.iter().map(|value| (value / peak * 127.0).round() as i8).collect())
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self::new(bytemuck::cast_slice(bytes).into())
    }

    fn new(values: Box<[i8]>) -> Self {
        Self { scale: (product(&values, &values).max(1) as f32).sqrt().recip(), values }
    }

    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.values)
    }

    pub fn cosine(&self, other: &Self) -> f32 {
        product(&self.values, &other.values) as f32 * self.scale * other.scale
    }
}

fn product(a: &[i8], b: &[i8]) -> i32 {
    a.iter().zip(b).fold(0, |sum: i32, (&a, &b)| {
        sum.wrapping_add(i32::from(i16::from(a).wrapping_mul(b.into())))
    })
}

impl Doc {
    pub fn cosine(&self, to: Option<&Vector>) -> f32 {
        self.vector.as_ref().zip(to).map_or(0.0, |(own, other)| own.cosine(other))
    }

    pub fn active(&self) -> Option<&Node> {
        self.item.node().filter(|node| node.is_active())
    }

    /// What the encoder reads.
    pub fn gist(&self) -> String {
        match &self.item {
            Item::Turn(turn) => turn.content.clone(),
            Item::Node(node) => format!("{} {}", node.detail("title"), node.content).trim().into(),
        }
    }
}

impl Index {
    /// An item that is already here keeps its words: rewording starts the index again.
    pub fn put(&mut self, item: Item, vector: Option<Vector>) {
        if let Some(&known) = self.places.get(item.id()) {
            (self.docs[known].item, self.docs[known].vector) = (item, vector);
            return;
        }
        let at = self.docs.len();
        let (speaker, fields) = match &item {
            Item::Turn(turn) => {
                let (speaker, words) = split_speaker(&turn.content);
                (speaker, vec![(words.to_owned(), 1.0)])
            }
            Item::Node(node) => (
                node.speaker.as_deref(),
                vec![
                    (node.detail("title"), 3.0),
                    (node.detail("tags"), 2.0),
                    (node.content.clone(), 1.0),
                ],
            ),
        };
        let mut length = 0.0;
        for (term, weight) in fields
            .iter()
            .flat_map(|(text, weight)| terms(text).into_iter().map(|term| (term, *weight)))
        {
            length += weight;
            let postings = self.postings.entry(term).or_default();
            match postings.last_mut() {
                Some((doc, count)) if *doc as usize == at => *count += weight,
                _ => postings.push((at as u32, weight)),
            }
        }
        let speaker = speaker.map(|name| self.speaker(name));
        let before = item.turn().and_then(|turn| {
            let is_near = |&last: &usize| {
                self.docs[last]
                    .item
                    .timestamp()
                    .is_some_and(|then| then.0.abs_diff(turn.timestamp.0) < PAUSE)
            };
            self.last_turn.replace(at).filter(is_near)
        });
        before.into_iter().for_each(|before| self.docs[before].after = Some(at));
        self.total_length += length;
        if let Some(source) =
            item.node().filter(|node| !node.is_topic()).and_then(|node| node.source_ref.clone())
        {
            self.derived.entry(source).or_default().push(at);
        }
        self.places.insert(item.id().into(), at);
        let asks = item.content().contains(['?', '？']);
        self.docs.push(Doc {
            item,
            vector,
            speaker,
            before,
            after: None,
            asks,
            edges: Vec::new(),
            length,
        });
    }

    fn speaker(&mut self, name: &str) -> usize {
        let name = segue_domain::fold::words(name);
        self.speakers.iter().rposition(|known| *known == name).unwrap_or_else(|| {
            self.speakers.push(name);
            self.speakers.len() - 1
        })
    }

    pub fn join(&mut self, edge: Edge) {
        if let Some(&known) = self.edge_places.get(&edge.key()) {
            self.edges[known] = edge;
            return;
        }
        for end in [&edge.from, &edge.to].into_iter().filter_map(|id| self.places.get(id)) {
            self.docs[*end].edges.push(self.edges.len());
        }
        self.edge_places.insert(edge.key(), self.edges.len());
        self.edges.push(edge);
    }

    pub fn place(&self, id: &str) -> Option<usize> {
        self.places.get(id).copied()
    }

    pub fn doc(&self, id: &str) -> Option<&Doc> {
        Some(&self.docs[self.place(id)?])
    }

    pub fn node(&self, id: &str) -> Option<&Node> {
        self.doc(id)?.item.node()
    }

    pub fn edge(&self, like: &Edge) -> Option<&Edge> {
        Some(&self.edges[*self.edge_places.get(&like.key())?])
    }

    pub fn edges_of(&self, id: &str) -> impl Iterator<Item = &Edge> {
        self.doc(id).into_iter().flat_map(|doc| &doc.edges).map(|&at| &self.edges[at])
    }

    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.docs.iter().filter_map(|doc| doc.item.node())
    }

    /// When it stopped holding. A turn has, once all that was taken from it has.
    pub fn until(&self, item: &Item) -> Option<Timestamp> {
        let ends = |derived: &Vec<usize>| {
            Option::<Vec<_>>::from_iter(derived.iter().map(|&at| self.docs[at].item.node()?.until))
        };
        item.node().map_or_else(
            || ends(self.derived.get(item.id())?)?.into_iter().max(),
            |node| node.until,
        )
    }

    /// The logarithm of how much longer than usual it is.
    pub fn fullness(&self, doc: &Doc) -> f32 {
        ((1.0 + doc.length) / (1.0 + self.total_length / self.docs.len() as f32)).ln().min(1.0)
    }

    /// Each doc's BM25 score.
    pub fn keyword_scores<'a>(&self, terms: impl IntoIterator<Item = &'a String>) -> Vec<f32> {
        let (count, mut scores) = (self.docs.len() as f32, vec![0.0; self.docs.len()]);
        let usual_length = (self.total_length / count).max(1.0);
        for postings in terms.into_iter().filter_map(|term| self.postings.get(term)) {
            let rarity =
                (1.0 + (count - postings.len() as f32 + 0.5) / (postings.len() as f32 + 0.5)).ln();
            for &(doc, times) in postings {
                let length = 1.0 - LENGTH_SHARE
                    + LENGTH_SHARE * self.docs[doc as usize].length / usual_length;
                scores[doc as usize] +=
                    rarity * times * (SATURATION + 1.0) / (times + SATURATION * length);
            }
        }
        scores
    }
}
