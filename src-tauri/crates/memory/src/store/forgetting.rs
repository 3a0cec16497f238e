//! Forgetting, which cannot be undone: the words leave the file.

use std::collections::{HashMap, HashSet};

use segue_domain::Erasure;
use sqlx::types::Json;

use super::{Actor, Edit, Space, Writing, writing::Summary};
use crate::{Contents, Edge, Node, Result, erasing::holds, graph::Item};

impl Space {
    /// Removes what the erasure names and all that rests on it alone, from the graph and from the log.
    pub async fn erase(&self, erasure: &Erasure) -> Result<()> {
        let mut writing = self.write().await?;
        let index = self.index().await?;
        let mut erasure = erasure.clone();
        let before = Contents::of(&index);
        let after = before.without(&mut erasure);
        let has_purged = purge_log(&mut writing, &erasure, &before, &after).await?;
        if after == before && !has_purged {
            return Ok(());
        }
        let (_, Summary { removed, edges, .. }) =
            writing.apply(&index, &edits(&before, &after)).await?;
        writing.drop_items(&Vec::from_iter(erasure.gone.iter().map(String::as_str))).await?;
        let shortened = after.turns.iter().filter(|turn| erasure.shortened.contains_key(&turn.id));
        writing.put_items(&Vec::from_iter(shortened.cloned().map(Item::Turn)), 0).await?;
        writing.log(Actor::Forget, &Summary { removed, edges, ..Summary::default() }, None).await?;
        writing.mark_erased().await?;
        writing.commit().await
    }

    /// Removes the whole space.
    pub async fn delete(&self) -> Result<()> {
        let mut writing = self.write().await?;
        sqlx::query("DELETE FROM spaces WHERE no = ?")
            .bind(writing.space)
            .execute(writing.db())
            .await?;
        writing.commit().await
    }
}

/// The edits that make one graph of the other, which is a part of it.
fn edits(before: &Contents, after: &Contents) -> Vec<Edit> {
    let nodes: HashMap<_, _> = after.nodes.iter().map(|node| (&node.id, node)).collect();
    let edges: HashMap<_, _> = after.edges.iter().map(|edge| (edge.key(), edge)).collect();
    let of_node = |old: &Node| match nodes.get(&old.id) {
        None => Some(Edit::Drop(old.id.clone())),
        Some(&new) => (new != old).then(|| Edit::Put(new.clone())),
    };
    let of_edge = |old: &Edge| match edges.get(&old.key()) {
        None => Some(Edit::Part(old.clone())),
        Some(&new) => (new != old).then(|| Edit::Join(new.clone())),
    };
    before.nodes.iter().filter_map(of_node).chain(before.edges.iter().filter_map(of_edge)).collect()
}

/// An operation's number, its summary and the edits that undo it.
type Logged = (i64, Json<Summary>, Option<Json<Vec<Edit>>>);

/// The log holds earlier wordings, which an undo would bring back. Returns whether any went.
async fn purge_log(
    writing: &mut Writing,
    erasure: &Erasure,
    before: &Contents,
    after: &Contents,
) -> Result<bool> {
    let all = sqlx::query_as("SELECT no, summary, undo FROM operations WHERE space = ?");
    let all: Vec<Logged> = all.bind(writing.space).fetch_all(writing.db()).await?;
    let logged = all.iter().flat_map(|(_, _, undo)| undo.iter().flat_map(|undo| undo.iter()));
    let logged =
        logged.filter_map(|edit| if let Edit::Put(node) = edit { Some(node) } else { None });
    let derived = logged.filter(|node| node.sources().any(|turn| erasure.reaches(turn)));
    let mut nodes: HashSet<_> = derived.map(|node| node.id.clone()).collect();
    nodes.extend(erasure.gone.iter().cloned());
    nodes.extend(edits(before, after).into_iter().filter_map(|edit| match edit {
        Edit::Put(node) => Some(node.id),
        _ => None,
    }));
    let turns = Vec::from_iter(before.turns.iter().filter(|turn| erasure.reaches(&turn.id)));
    let concerns = |edit: &Edit| match edit {
        Edit::Put(Node { id, .. }) | Edit::Drop(id) => nodes.contains(id),
        Edit::Join(edge) | Edit::Part(edge) => {
            let quotes_it = |quote: &String| turns.iter().any(|turn| holds(&turn.content, quote));
            nodes.contains(&edge.from)
                || nodes.contains(&edge.to)
                || edge.evidence.iter().any(quotes_it)
        }
    };
    let has_changed = after != before;
    let stale = all.iter().filter(|(_, summary, undo)| match undo {
        Some(undo) => undo.iter().any(concerns),
        // Nothing is left to say which nodes it named.
        None => !summary.about.is_empty() && has_changed,
    });
    let stale = Vec::from_iter(stale.map(|(no, ..)| *no));
    let delete = "DELETE FROM operations WHERE space = ?1 AND ?2 AND no IN (SELECT value FROM json_each(?3))";
    writing.for_all(delete, &stale).await?;
    Ok(!stale.is_empty())
}
