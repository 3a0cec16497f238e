//! A query to the memories that bear on it: direct search, fused with association.

mod association;
mod direct;
mod story;
mod timeline;

use segue_domain::{Timestamp, resource};
use serde::Serialize;
use serde_json::json;
use specta::Type;

use self::direct::Direct;
pub use self::{
    story::Story,
    timeline::{Moment, Timeline},
};
use crate::{
    Edge, Node, Result, Role, Space,
    error::check_text,
    graph::{Item, LONGEST_NODE},
    index::{Index, Vector},
    words::terms,
};

/// A search embeds this many waiting memories first; upkeep does the rest.
const EMBEDDED_AT_ONCE: usize = 200;
/// Scores are sums of standard deviations, and callers get them from 0 to 1.
const SCORE_SCALE: f32 = 5.0;

#[derive(Debug, Clone)]
pub struct Question {
    pub text: String,
    /// With none, the question is its own purpose.
    pub purposes: Vec<String>,
    pub limit: usize,
    pub method: Method,
    pub only_nodes: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Fused,
    /// Each of these is one part alone, for comparison.
    Keyword,
    Vector,
    Association,
}

#[derive(Debug, Default, Clone, Serialize, Type)]
pub struct Recalled {
    /// The best first; none when nothing is relevant.
    pub memories: Vec<Hit>,
    /// How many were relevant, before the limit.
    pub matched: u32,
    pub purposes: Vec<String>,
    /// Why only keywords were compared.
    pub notice: Option<String>,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Hit {
    pub id: String,
    pub content: String,
    pub score: f32,
    /// `None` for a turn.
    pub role: Option<Role>,
    pub timestamp: Option<Timestamp>,
    /// When it stopped holding.
    pub until: Option<Timestamp>,
    /// The steps from a direct match to it.
    pub path: Vec<Edge>,
}

impl Question {
    pub fn new(text: &str, limit: usize) -> Self {
        Self {
            text: text.into(),
            purposes: Vec::new(),
            limit,
            method: Method::Fused,
            only_nodes: false,
        }
    }
}

impl Hit {
    fn of(index: &Index, at: usize, score: f32) -> Self {
        let item = &index.docs[at].item;
        let (role, until) = (item.node().map(|node| node.role), index.until(item));
        Self {
            id: item.id().into(),
            content: item.content().into(),
            score,
            role,
            timestamp: item.timestamp(),
            until,
            path: Vec::new(),
        }
    }
}

impl Space {
    pub async fn recall(&self, question: &Question) -> Result<Recalled> {
        check_text("the query", &question.text, LONGEST_NODE)?;
        if self.index().await?.docs.is_empty() {
            return Ok(Recalled::default());
        }
        let vectors = self.vectors_for(question).await;
        let (notice, vectors) =
            (vectors.as_ref().err().map(ToString::to_string), vectors.unwrap_or_default());
        let index = self.index().await?;
        let params = index.options.params()?;
        let mut direct = Direct::search(&index, &params, question, vectors.first());
        let paths = match question.method {
            Method::Fused | Method::Association => {
                association::spread(&index, &params, &mut direct, vectors.last(), question.method)
            }
            _ => Default::default(),
        };
        let mut ranked = Vec::from_iter(
            (0..index.docs.len())
                .filter(|&at| direct.is_relevant[at] && is_offered(&index, at, question)),
        );
        let matched = ranked.len() as u32;
        best_first(&mut ranked, question.limit, |at| direct.scores[at]);
        let hit = |at: usize| Hit {
            path: paths.get(&at).cloned().unwrap_or_default(),
            ..Hit::of(&index, at, 1.0 / (1.0 + (-direct.scores[at] / SCORE_SCALE).exp()))
        };
        let memories = ranked.into_iter().map(hit).collect();
        Ok(Recalled { memories, matched, purposes: question.purposes.clone(), notice })
    }

    /// What a chat model takes to lie behind a query; none without one, or when it fails.
    pub async fn purposes(&self, query: &str) -> Vec<String> {
        let asked = self
            .consult(resource!("prompts/memory-purposes.md"), json!({ "query": query }), "purposes")
            .await;
        asked.into_iter().flatten().flatten().take(3).collect()
    }

    /// Notes, by keyword alone.
    pub async fn search_notes(&self, query: &str, limit: usize) -> Result<Vec<Hit>> {
        check_text("the query", query, LONGEST_NODE)?;
        let index = self.index().await?;
        let scores = index.keyword_scores(&terms(query));
        let is_found =
            |&at: &usize| scores[at] > 0.0 && index.docs[at].active().is_some_and(Node::is_note);
        let mut found = Vec::from_iter((0..scores.len()).filter(is_found));
        best_first(&mut found, limit, |at| scores[at]);
        Ok(found.into_iter().map(|at| Hit::of(&index, at, scores[at])).collect())
    }

    /// The query's, and then the purposes' if there are any.
    async fn vectors_for(&self, question: &Question) -> Result<Vec<Vector>> {
        if question.method == Method::Keyword {
            return Ok(Vec::new());
        }
        self.embed_missing(EMBEDDED_AT_ONCE).await?;
        let purposes = question.purposes.join("; ");
        self.embed(
            [&question.text, &purposes]
                .into_iter()
                .filter(|text| !text.is_empty())
                .map(String::as_str)
                .collect(),
        )
        .await
    }
}

fn is_offered(index: &Index, at: usize, question: &Question) -> bool {
    match &index.docs[at].item {
        Item::Turn(_) => !question.only_nodes,
        Item::Node(node) if question.only_nodes => node.is_active(),
        // A statement in the words of a turn is offered as that turn, whole.
        Item::Node(node) => node.is_active() && !node.is_topic() && !is_quotation(index, node),
    }
}

fn is_quotation(index: &Index, node: &Node) -> bool {
    let source = node.source_ref.as_ref().and_then(|id| index.doc(id)?.item.turn());
    source.is_some_and(|turn| turn.content.contains(&node.content))
}

/// Keeps the `count` best. The later of two equals comes first.
pub(crate) fn best_first(places: &mut Vec<usize>, count: usize, score: impl Fn(usize) -> f32) {
    let order = |a: &usize, b: &usize| score(*b).total_cmp(&score(*a)).then(b.cmp(a));
    if count < places.len() {
        places.select_nth_unstable_by(count, order);
        places.truncate(count);
    }
    places.sort_unstable_by(order);
}
