//! A space to and from YAML, and to one HTML page.

use std::collections::{HashMap, HashSet};

use segue_domain::resource;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use serde_saphyr::Spanned;
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    Actor, Edge, Error, Node, Result, Space, Turn,
    error::refuse,
    graph::{Item, or_default},
    index::Index,
    store::Edit,
};

/// In bytes.
pub const LARGEST_FILE: u64 = 128 << 20;
const MOST_VALUES: usize = 10_000_000;
const DEEPEST: usize = 32;
/// Values that aliases may repeat, in all.
const MOST_REPEATED: usize = 200_000;

/// All that a space holds.
#[derive(Debug, Default, Clone, PartialEq, Serialize)]
pub struct Contents {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    pub turns: Vec<Turn>,
}

#[derive(Deserialize)]
struct Written {
    #[serde(deserialize_with = "or_default")]
    nodes: Vec<Spanned<Node>>,
    #[serde(default, deserialize_with = "or_default")]
    edges: Vec<Spanned<Edge>>,
    #[serde(default, deserialize_with = "or_default")]
    turns: Vec<Spanned<Value>>,
}

impl Contents {
    pub(crate) fn of(index: &Index) -> Self {
        let turns = index.docs.iter().filter_map(|doc| doc.item.turn()).cloned().collect();
        Self { nodes: index.nodes().cloned().collect(), edges: index.edges.clone(), turns }
    }

    /// A listener's life, written by a model.
    pub fn sample() -> Result<Self> {
        Self::from_yaml(resource!("memory/sample.yaml"))
    }

    /// A fault is refused with its line.
    pub fn from_yaml(text: &str) -> Result<Self> {
        let options = serde_saphyr::options! {
            with_snippet: false,
            budget: serde_saphyr::budget! {
                max_depth: DEEPEST,
                max_nodes: MOST_VALUES,
                max_events: 2 * MOST_VALUES,
                max_total_scalar_bytes: 2 * LARGEST_FILE as usize,
                enforce_alias_anchor_ratio: false,
            },
            alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: MOST_REPEATED },
        };
        let Written { nodes, edges, turns } =
            serde_saphyr::from_str_with_options(text, options).or_else(refuse)?;
        let mut ids = HashSet::new();
        for Spanned { value: node, referenced, .. } in &nodes {
            let line = referenced.line();
            node.check().or_else(|why| refuse(format!("{why} at line {line}")))?;
            if !ids.insert(node.id.clone()) {
                return refuse(format!("the id \"{}\" is used again at line {line}", node.id));
            }
        }
        for Spanned { value: edge, referenced, .. } in &edges {
            if let Some(end) = [&edge.from, &edge.to].into_iter().find(|end| !ids.contains(*end)) {
                return refuse(format!(
                    "no node has the id \"{end}\", which the edge at line {} names",
                    referenced.line()
                ));
            }
        }
        // Another program's list may have this name too.
        let is_own = |turn: &Spanned<Value>| {
            turn.value["id"].as_str().is_some_and(|id| id.starts_with("turn:"))
        };
        let turns = turns.into_iter().filter(is_own).map(|turn| {
            Turn::deserialize(turn.value)
                .or_else(|why| refuse(format!("{why} at line {}", turn.referenced.line())))
        });
        Ok(Self {
            nodes: nodes.into_iter().map(|node| node.value).collect(),
            edges: edges.into_iter().map(|edge| edge.value).collect(),
            turns: turns.collect::<Result<_>>()?,
        })
    }

    pub fn to_yaml(&self) -> Result<String> {
        let mut tree = json!(self);
        let records = ["nodes", "edges", "turns"].map(|list| tree[list].take());
        let is_set = |value: &Value| {
            !matches!(value, Value::Null | Value::Bool(false)) && *value != json!({})
        };
        let [nodes, edges, turns] = records.map(|mut list| {
            let records =
                list.as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut);
            records.for_each(|record| record.retain(|_, value| is_set(value)));
            list
        });
        #[derive(Serialize)]
        struct File {
            nodes: Value,
            edges: Value,
            turns: Value,
        }
        serde_saphyr::to_string(&File { nodes, edges, turns })
            .map_err(|why| Error::Refused(why.to_string()))
    }

    /// The graph, as a page that needs nothing else.
    pub fn to_html(&self) -> String {
        // With no `<` left, no memory can end the element that holds it.
        let data =
            json!({ "nodes": self.nodes, "edges": self.edges }).to_string().replace('<', "\\u003c");
        resource!("memory/page.html").replacen("{graph}", &data, 1)
    }
}

impl Space {
    pub async fn contents(&self) -> Result<Contents> {
        Ok(Contents::of(&*self.index().await?))
    }

    /// Adds to what is here, all or nothing. A node whose id is taken by other words gets another id.
    pub async fn import(&self, Contents { nodes, edges, turns }: Contents) -> Result<()> {
        let (mut writing, index) = (self.write().await?, self.index().await?);
        let is_taken = |node: &&Node| {
            index.doc(&node.id).is_some_and(|old| old.item.content() != node.content)
        };
        let another = |node: &Node| {
            (
                node.id.clone(),
                format!("m{:x}", xxh3_64(json!([node.id, node.content]).to_string().as_bytes())),
            )
        };
        let renamed: HashMap<_, _> = nodes.iter().filter(is_taken).map(another).collect();
        let name = |id: String| renamed.get(&id).cloned().unwrap_or(id);
        let nodes = nodes.into_iter().map(|node| Edit::Put(Node { id: name(node.id), ..node }));
        let edges = edges
            .into_iter()
            .map(|edge| Edit::Join(Edge { from: name(edge.from), to: name(edge.to), ..edge }));
        let turns = turns.into_iter().filter(|turn| index.doc(&turn.id).is_none()).map(Item::Turn);
        writing.put_items(&Vec::from_iter(turns), 0).await?;
        writing.edit(&index, Actor::Import, &Vec::from_iter(nodes.chain(edges))).await?;
        writing.commit().await
    }
}
