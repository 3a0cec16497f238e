//! Forgetting, which cannot be undone: the words leave the file.

use std::collections::HashSet;

use segue_domain::fold;
use sqlx::types::Json;

use super::{Actor, Edit, Space, Writing, writing::Summary};
use crate::{Edge, Error, Node, Result, Turn, graph::Item, index::Index};

/// What went, so that a space's owner can remove its own copies.
#[derive(Debug, Default)]
pub struct Erased {
    pub nodes: HashSet<String>,
    /// Each turn that held the words, as it was, and what is left of it.
    pub turns: Vec<(Turn, String)>,
}

impl Space {
    /// Removes a node or a turn, its words from every turn, and all that rests on those words alone.
    pub async fn forget(&self, id: &str) -> Result<Erased> {
        let (mut writing, index) = (self.write().await?, self.index().await?);
        let item = &index.doc(id).ok_or_else(|| Error::NotFound(id.into()))?.item;
        let evidence = item.node().and_then(|node| node.evidence.as_deref());
        let passages =
            Passages::new(evidence.into_iter().flat_map(str::lines).chain([item.content()]));
        let turns = index.docs.iter().filter_map(|doc| doc.item.turn());
        let turns: Vec<_> = turns
            .filter_map(|turn| Some((turn.clone(), passages.strike(&turn.content)?)))
            .collect();
        let (nodes, edits) = passages.graph_without(&index, id);
        let (_, Summary { removed, edges, .. }) = writing.apply(&index, &edits).await?;

        let (emptied, shortened): (Vec<_>, Vec<_>) =
            turns.iter().partition(|(_, left)| left.is_empty());
        writing
            .drop_items(&Vec::from_iter(emptied.iter().map(|(turn, _)| turn.id.as_str())))
            .await?;
        let shortened = shortened
            .into_iter()
            .map(|(turn, left)| Item::Turn(Turn { content: left.clone(), ..turn.clone() }));
        writing.put_items(&Vec::from_iter(shortened), 0).await?;
        purge_log(&mut writing, &nodes, &passages).await?;
        writing.log(Actor::Forget, &Summary { removed, edges, ..Summary::default() }, None).await?;
        writing.mark_erased().await?;
        writing.commit().await?;
        drop(index);
        self.empty_journal().await?;
        Ok(Erased { nodes, turns })
    }

    /// Removes the whole space.
    pub async fn delete(&self) -> Result<()> {
        let mut writing = self.write().await?;
        sqlx::query("DELETE FROM spaces WHERE no = ?")
            .bind(writing.space)
            .execute(writing.db())
            .await?;
        writing.commit().await?;
        self.empty_journal().await
    }

    /// Old pages stay in the write-ahead log until it is cut.
    async fn empty_journal(&self) -> Result<()> {
        sqlx::query("PRAGMA wal_checkpoint(TRUNCATE)")
            .execute(&self.memory.pools().await?.writer)
            .await?;
        Ok(())
    }
}

/// The words to be forgotten.
struct Passages(Vec<regex::Regex>);

impl Passages {
    fn new<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        let pattern = |text: &str| {
            // "rap" is not in "grape".
            let edge = |c: Option<char>| {
                if c.is_some_and(|c| c.is_ascii_alphanumeric()) { r"(?-u:\b)" } else { "" }
            };
            let (start, end) = (edge(text.chars().next()), edge(text.chars().next_back()));
            let case = if text.len() < 1000 { "(?i)" } else { "" };
            regex::RegexBuilder::new(&format!("{case}{start}{}{end}", regex::escape(text)))
                .size_limit(usize::MAX)
                .build()
                .ok()
        };
        Self(texts.map(str::trim).filter(|text| !text.is_empty()).filter_map(pattern).collect())
    }

    /// What is left of a text that holds them; empty if that has no words.
    fn strike(&self, text: &str) -> Option<String> {
        let mut held = self.0.iter().filter(|passage| passage.is_match(text)).peekable();
        held.peek()?;
        let left =
            held.fold(text.to_owned(), |text, passage| passage.replace_all(&text, "").into_owned());
        let is_wordless = fold::words(crate::words::split_speaker(&left).1).is_empty();
        Some(if is_wordless {
            String::new()
        } else {
            left.trim_start_matches(|c: char| !c.is_alphanumeric()).trim_end().into()
        })
    }

    /// The nodes that go with `id`, and the edits that remove them and every other trace.
    fn graph_without(&self, index: &Index, id: &str) -> (HashSet<String>, Vec<Edit>) {
        let struck = |evidence: &Option<String>| self.strike(evidence.as_deref()?);
        let rests_on_it = |node: &Node| {
            node.id == id
                || node.source_ref.as_deref() == Some(id)
                || self.strike(&node.content).is_some()
                || struck(&node.evidence).is_some_and(|left| left.is_empty())
        };
        let mut gone: HashSet<_> =
            index.nodes().filter(|node| rests_on_it(node)).map(|node| node.id.clone()).collect();
        // "Jazz" stays, under their words, while other statements speak of it.
        let is_own = |edge: &Edge| {
            struck(&edge.evidence).is_some() || gone.contains(&edge.from) && gone.contains(&edge.to)
        };
        let borrowed = |node: &Node| {
            let other =
                index.edges_of(&node.id).find(|edge| !is_own(edge) && edge.evidence.is_some())?;
            let is_named = node.id == id || self.strike(&node.content).is_some();
            (!is_named).then(|| Node {
                evidence: other.evidence.clone(),
                source_ref: None,
                ..node.clone()
            })
        };
        let mut kept: Vec<_> = gone.iter().filter_map(|id| borrowed(index.node(id)?)).collect();
        let others = index.nodes().filter(|node| !gone.contains(&node.id));
        kept.extend(others.filter_map(|node| {
            Some(Node { evidence: Some(struck(&node.evidence)?), ..node.clone() })
        }));
        gone.retain(|id| kept.iter().all(|node| node.id != *id));
        let edges = index
            .edges
            .iter()
            .filter(|edge| struck(&edge.evidence).is_some())
            .cloned()
            .map(Edit::Part);
        let edits = gone
            .iter()
            .cloned()
            .map(Edit::Drop)
            .chain(kept.into_iter().map(Edit::Put))
            .chain(edges)
            .collect();
        (gone, edits)
    }
}

/// An operation's number, its summary and the edits that undo it.
type Logged = (i64, Json<Summary>, Option<Json<Vec<Edit>>>);

/// The log holds earlier wordings, which an undo would bring back.
async fn purge_log(
    writing: &mut Writing,
    nodes: &HashSet<String>,
    passages: &Passages,
) -> Result<()> {
    let all = sqlx::query_as("SELECT no, summary, undo FROM operations WHERE space = ?")
        .bind(writing.space);
    let all: Vec<Logged> = all.fetch_all(writing.db()).await?;
    let holds = |text: &String| passages.strike(text).is_some();
    let concerns = |edit: &Edit| match edit {
        Edit::Put(node) => {
            nodes.contains(&node.id) || holds(&node.content) || node.evidence.iter().any(holds)
        }
        Edit::Drop(id) => nodes.contains(id),
        Edit::Join(edge) | Edit::Part(edge) => {
            nodes.contains(&edge.from)
                || nodes.contains(&edge.to)
                || edge.evidence.iter().any(holds)
        }
    };
    let stale = all.iter().filter(|(_, summary, undo)| match undo {
        Some(undo) => undo.iter().any(concerns) || summary.about.iter().any(holds),
        // Nothing is left to say which nodes it named.
        None => !summary.about.is_empty(),
    });
    let delete = "DELETE FROM operations WHERE space = ?1 AND ?2 AND no IN (SELECT value FROM json_each(?3))";
    writing.for_all(delete, &Vec::from_iter(stale.map(|(no, ..)| no))).await
}
