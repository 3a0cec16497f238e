//! The memory tools that only read.

use schemars::JsonSchema;
use segue_app::{
    Access, MOST_MEMORIES, Tool, Toolbox,
    memories::{Hit, Question},
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Archive, Outcome, refused};

pub fn tools(toolbox: Toolbox<Archive>) -> Toolbox<Archive> {
    toolbox
        .with::<QueryMemory>()
        .with::<QueryKnowledge>()
        .with::<TemporalLookup>()
        .with::<InspectGraph>()
        .with::<GetStats>()
        .with::<ReviewGraph>()
        .with::<ReviewSources>()
}

fn count(asked: Option<usize>, usual: usize) -> usize {
    asked.unwrap_or(usual).min(MOST_MEMORIES)
}

#[derive(Deserialize, JsonSchema)]
struct QueryMemory {
    query: String,
    /// The most memories to use; 20 by default.
    rerank_k: Option<usize>,
}

impl Tool<Archive> for QueryMemory {
    const NAME: &str = "dba_query_memory";
    const DESCRIPTION: &str = "Recalls what bears on a query, and tells it as a story.";
    const ACCESS: Access = Access::Read;
    type Output = Value;

    async fn call(self, archive: &Archive) -> Outcome {
        let question = Question::new(&self.query, count(self.rerank_k, 20));
        let found = archive.segue.search_memory(&archive.space, question).await.map_err(refused)?;
        Ok(json!({
            "stories": Vec::from_iter(Some(found.story).filter(|story| !story.is_empty())),
            "story_used": found.story_used,
            "story_degraded": found.story_degraded,
            "total_matched": found.matched,
            "returned": found.memories.len(),
            "memories": found.memories,
            "query": self.query,
            "purpose": found.purposes,
            "method": "story_rank",
        }))
    }
}

#[derive(Deserialize, JsonSchema)]
struct QueryKnowledge {
    query: String,
    /// 8 by default.
    top_k: Option<usize>,
}

impl Tool<Archive> for QueryKnowledge {
    const NAME: &str = "dba_query_knowledge";
    const DESCRIPTION: &str = "Searches the notes by keyword.";
    const ACCESS: Access = Access::Read;
    type Output = Value;

    async fn call(self, archive: &Archive) -> Outcome {
        let found =
            archive.space.search_notes(&self.query, count(self.top_k, 8)).await.map_err(refused)?;
        let note = |Hit { id, content, score, .. }| json!({ "node_id": id, "text": content, "score": score });
        Ok(json!({ "notes": Value::from_iter(found.into_iter().map(note)) }))
    }
}

#[derive(Deserialize, JsonSchema)]
struct TemporalLookup {
    query: String,
    /// How many matches to start from.
    k_seed: Option<usize>,
    /// For each time.
    max_facts: Option<usize>,
    max_anchors: Option<usize>,
}

impl Tool<Archive> for TemporalLookup {
    const NAME: &str = "dba_temporal_lookup";
    const DESCRIPTION: &str =
        "Finds what happened at a time, such as last spring, or when something happened.";
    const ACCESS: Access = Access::Read;
    type Output = Value;

    async fn call(self, archive: &Archive) -> Outcome {
        let (seeds, anchors, facts) =
            (count(self.k_seed, 10), count(self.max_anchors, 10), count(self.max_facts, 10));
        let found =
            archive.space.timeline(&self.query, seeds, anchors, facts).await.map_err(refused)?;
        Ok(
            json!({ "count": found.matches.len(), "matches": found.matches, "match_type": found.match_type }),
        )
    }
}

#[derive(Deserialize, JsonSchema)]
struct InspectGraph {
    node_id: String,
}

impl Tool<Archive> for InspectGraph {
    const NAME: &str = "dba_inspect_graph";
    const DESCRIPTION: &str = "Shows a node, its edges and its neighbours.";
    const ACCESS: Access = Access::Read;
    type Output = Value;

    async fn call(self, archive: &Archive) -> Outcome {
        let (nodes, edges, truncated) =
            archive.space.around(&self.node_id, MOST_MEMORIES).await.map_err(refused)?;
        Ok(json!({ "nodes": nodes, "edges": edges, "truncated": truncated }))
    }
}

#[derive(Deserialize, JsonSchema)]
struct GetStats {}

impl Tool<Archive> for GetStats {
    const NAME: &str = "dba_get_stats";
    const DESCRIPTION: &str = "Counts the nodes, edges and notes.";
    const ACCESS: Access = Access::Read;
    type Output = Value;

    async fn call(self, archive: &Archive) -> Outcome {
        Ok(json!(archive.space.stats().await.map_err(refused)?))
    }
}

#[derive(Deserialize, JsonSchema)]
struct ReviewGraph {
    /// The least cosine of a pair; 0.85 by default.
    threshold: Option<f32>,
    max_pairs: Option<usize>,
    include_isolated: Option<bool>,
}

impl Tool<Archive> for ReviewGraph {
    const NAME: &str = "dba_review_graph";
    const DESCRIPTION: &str = "Lists likely duplicates, and nodes with no edge.";
    const ACCESS: Access = Access::Read;
    type Output = Value;

    async fn call(self, archive: &Archive) -> Outcome {
        let mut review = archive
            .space
            .review(self.threshold.unwrap_or(0.85), count(self.max_pairs, 20))
            .await
            .map_err(refused)?;
        review.isolated_nodes.retain(|_| self.include_isolated != Some(false));
        Ok(json!(review))
    }
}

#[derive(Deserialize, JsonSchema)]
struct ReviewSources {
    /// A day, as 2026-03-14.
    batch_id: Option<String>,
    max_batches: Option<usize>,
}

impl Tool<Archive> for ReviewSources {
    const NAME: &str = "dba_review_sources";
    const DESCRIPTION: &str = "Checks nodes against the words that they came from.";
    const ACCESS: Access = Access::Read;
    type Output = Value;

    async fn call(self, archive: &Archive) -> Outcome {
        let mut batches = archive.space.check_sources().await.map_err(refused)?;
        batches.retain(|batch| self.batch_id.as_ref().is_none_or(|id| *id == batch.batch_id));
        batches.truncate(count(self.max_batches, 10));
        Ok(json!({ "batches": batches }))
    }
}
