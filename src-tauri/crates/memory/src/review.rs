//! Looking a space over. Nothing here changes what it says.

use std::collections::BTreeMap;

use segue_domain::{Timestamp, fold};
use serde::Serialize;
use specta::Type;

use crate::{Edge, Error, Node, Result, Role, Space, Turn, period::date_of};

/// The newest nodes that are compared, each with each.
const MOST_COMPARED: usize = 5000;

#[derive(Debug, Default, Clone, Serialize, Type)]
pub struct Stats {
    pub total_nodes: u32,
    pub total_edges: u32,
    pub deprecated: u32,
    pub forgotten: u32,
    pub active: u32,
    pub notes: u32,
    pub turns: u32,
    pub node_types: BTreeMap<Role, u32>,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Review {
    /// The most alike first.
    pub duplicate_candidates: Vec<Twins>,
    pub isolated_nodes: Vec<Node>,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Twins {
    pub a: Node,
    pub b: Node,
    pub similarity: f32,
}

/// The nodes that were taken from one day's turns.
#[derive(Debug, Clone, Serialize)]
pub struct SourceCheck {
    /// The date.
    pub batch_id: String,
    pub checked: u32,
    /// Those whose evidence their turn does not hold.
    pub unsupported: Vec<Node>,
}

impl Space {
    pub async fn stats(&self) -> Result<Stats> {
        let index = self.index().await?;
        let mut stats = Stats { total_edges: index.edges.len() as u32, ..Stats::default() };
        for node in index.nodes() {
            stats.total_nodes += 1;
            stats.deprecated += u32::from(node.deprecated);
            stats.forgotten += u32::from(node.forgotten);
            stats.active += u32::from(node.is_active());
            stats.notes += u32::from(node.is_note());
            *stats.node_types.entry(node.role).or_default() += 1;
        }
        Ok(Stats { turns: index.docs.len() as u32 - stats.total_nodes, ..stats })
    }

    /// The newest `most` nodes, and the edges among them.
    pub async fn graph(&self, most: usize) -> Result<(Vec<Node>, Vec<Edge>)> {
        let index = self.index().await?;
        let nodes = Vec::from_iter(
            index.docs.iter().rev().filter_map(|doc| doc.item.node()).take(most).cloned(),
        );
        let oldest = nodes.last().and_then(|node| index.place(&node.id));
        let edges = index
            .edges
            .iter()
            .filter(|edge| index.place(&edge.from).min(index.place(&edge.to)) >= oldest);
        Ok((nodes, edges.cloned().collect()))
    }

    /// What it holds in so many words, the latest first: every node but the bare topics.
    pub async fn listed(&self, filter: &str, most: usize) -> Result<Vec<Node>> {
        let (index, wanted) = (self.index().await?, fold::words(filter));
        let is_wanted = |node: &&Node| {
            wanted.is_empty()
                || fold::words(&format!("{} {}", node.detail("title"), node.content))
                    .contains(&wanted)
        };
        let mut nodes = Vec::from_iter(
            index.nodes().filter(|node| !node.is_topic() && !node.forgotten).filter(is_wanted),
        );
        nodes.sort_by_key(|node| std::cmp::Reverse((node.is_active(), node.affirmed())));
        Ok(nodes.into_iter().take(most).cloned().collect())
    }

    /// The turns that hold the words of `filter`, the latest first.
    pub async fn turns(&self, filter: &str, most: usize) -> Result<Vec<Turn>> {
        let index = self.index().await?;
        let wanted = fold::words(filter);
        let turns = index.docs.iter().rev().filter_map(|doc| doc.item.turn());
        let found =
            turns.filter(|turn| wanted.is_empty() || fold::words(&turn.content).contains(&wanted));
        Ok(found.take(most).cloned().collect())
    }

    /// A node, up to `most` of its edges with their other ends, and whether it has more.
    pub async fn around(&self, id: &str, most: usize) -> Result<(Vec<Node>, Vec<Edge>, bool)> {
        let index = self.index().await?;
        let mut nodes = vec![index.node(id).ok_or_else(|| Error::NotFound(id.into()))?.clone()];
        let edges = Vec::from_iter(index.edges_of(id).take(most).cloned());
        for end in
            edges.iter().flat_map(|edge| [&edge.from, &edge.to]).filter_map(|end| index.node(end))
        {
            if nodes.iter().all(|known| known.id != end.id) {
                nodes.push(end.clone());
            }
        }
        Ok((nodes, edges, index.edges_of(id).nth(most).is_some()))
    }

    /// Up to `most` pairs whose cosine reaches `threshold`, and up to as many nodes with no edge.
    pub async fn review(&self, threshold: f32, most: usize) -> Result<Review> {
        self.embed_missing(MOST_COMPARED).await?;
        let index = self.index().await?;
        let docs = index.docs.iter().rev().filter_map(|doc| Some((doc, doc.active()?)));
        let docs = Vec::from_iter(docs.take(MOST_COMPARED));
        let mut pairs = Vec::new();
        for (at, (doc, a)) in docs.iter().enumerate() {
            let older =
                docs[at + 1..].iter().map(|(other, b)| (doc.cosine(other.vector.as_ref()), *a, *b));
            let alike =
                older.filter(|(cosine, a, b)| *cosine >= threshold && a.is_topic() == b.is_topic());
            pairs.extend(alike.max_by(|x, y| x.0.total_cmp(&y.0)));
        }
        pairs.sort_by(|x, y| y.0.total_cmp(&x.0));
        let twins = |(cosine, a, b): (f32, &Node, &Node)| Twins {
            a: a.clone(),
            b: b.clone(),
            similarity: cosine.min(1.0),
        };
        let isolated = docs.iter().filter(|(doc, node)| doc.edges.is_empty() && !node.is_note());
        Ok(Review {
            duplicate_candidates: pairs.into_iter().take(most).map(twins).collect(),
            isolated_nodes: isolated.take(most).map(|(_, node)| (*node).clone()).collect(),
        })
    }

    /// The latest first.
    pub async fn check_sources(&self) -> Result<Vec<SourceCheck>> {
        let (index, mut days) = (self.index().await?, BTreeMap::<_, (u32, Vec<Node>)>::new());
        for (node, source) in index.nodes().filter_map(|node| {
            Some((node, node.source_ref.as_ref().filter(|id| id.starts_with("turn:"))?))
        }) {
            let said =
                index.doc(source).map(|doc| doc.item.content().to_lowercase()).unwrap_or_default();
            let mut quoted = node.evidence.iter().flat_map(|evidence| evidence.lines());
            let (checked, unsupported) =
                days.entry(date_of(node.timestamp.unwrap_or(Timestamp(0)))).or_default();
            *checked += 1;
            unsupported.extend(
                (!quoted.any(|line| said.contains(&line.trim().to_lowercase())))
                    .then(|| node.clone()),
            );
        }
        Ok(days
            .into_iter()
            .rev()
            .map(|(day, (checked, unsupported))| SourceCheck {
                batch_id: day.to_string(),
                checked,
                unsupported,
            })
            .collect())
    }
}
