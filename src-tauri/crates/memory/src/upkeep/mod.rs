//! Turns to graph. Rules read each turn as it comes; a chat model reads them later, in batches.

mod proposal;
pub(crate) mod rules;

use segue_domain::resource;
use serde_json::{Value, json};
use sqlx::types::Json;

use self::proposal::{Draft, shown};
use crate::{
    Actor, Error, Memory, Result, Space, SpaceKey, Turn, graph::Item, mind::listed, now,
    recall::Question,
};

/// A batch is offered to a model this often before it is left to the rules.
pub(crate) const TRIES: u8 = 3;
/// A batch is due at this many turns, or after this much silence.
const BATCH: u32 = 6;
const SILENCE_MS: i64 = 90_000;
const NODES_SHOWN: usize = 20;
const CHARS_SENT: usize = 4000;

impl Memory {
    /// The spaces that have a batch due. One also is when its conversation has ended.
    pub async fn due(&self) -> Result<Vec<SpaceKey>> {
        let due = sqlx::query_scalar(
            "SELECT key FROM items INDEXED BY items_to_tend JOIN spaces ON spaces.no = space WHERE tries > 0 GROUP BY space
             HAVING count(*) >= ? OR ? - max(body->>'$.turn.timestamp') NOT BETWEEN 0 AND ?
                 OR count(DISTINCT body->>'$.turn.session') > 1",
        );
        let due =
            due.bind(BATCH).bind(now().0).bind(SILENCE_MS).fetch_all(self.readers().await?).await?;
        Ok(due.into_iter().map(|Json(key)| key).collect())
    }
}

impl Space {
    /// Reads the waiting turns, a batch at a time, and returns how many there were. A batch's changes
    /// and its being done are one transaction, so a failure or a crash leaves it waiting.
    pub async fn tend(&self) -> Result<usize> {
        let mut read = 0;
        while let batch = self.waiting().await?
            && !batch.is_empty()
        {
            let (draft, left) = match self.propose(&batch).await {
                Ok(Some(draft)) => (Ok(draft), 0),
                Ok(None) => return Ok(read + self.pass_over().await?),
                // The reply was at fault, and not the way to the model.
                Err(Error::Refused(why)) => (Err(Error::Mind(why)), u32::from(TRIES)),
                Err(error) => return Err(error),
            };
            let (mut writing, index) = (self.write().await?, self.index().await?);
            // Something was forgotten while the model wrote.
            if batch
                .iter()
                .any(|turn| index.doc(&turn.id).and_then(|doc| doc.item.turn()) != Some(turn))
            {
                continue;
            }
            let done = "UPDATE items SET tries = min(tries - 1, value->>1) FROM json_each(?3) WHERE space = ?1 AND ?2 AND items.id = value->>0";
            writing
                .for_all(done, &Vec::from_iter(batch.iter().map(|turn| (&turn.id, left))))
                .await?;
            if let Ok(draft) = &draft {
                writing.edit(&index, Actor::Model, &draft.edits(&index)).await?;
            }
            writing.commit().await?;
            read += draft.map(|_| batch.len())?;
        }
        Ok(read)
    }

    async fn waiting(&self) -> Result<Vec<Turn>> {
        let find = sqlx::query_scalar(
            "SELECT body FROM items JOIN spaces ON spaces.no = space WHERE key = ? AND tries > 0 ORDER BY items.no LIMIT ?",
        );
        let found: Vec<Json<Item>> =
            find.bind(self.stored_key()).bind(BATCH).fetch_all(self.readers().await?).await?;
        Ok(found.iter().filter_map(|item| item.turn().cloned()).collect())
    }

    /// What was said with no chat model is not sent to one that is set up later.
    async fn pass_over(&self) -> Result<usize> {
        let mut writing = self.write().await?;
        let pass = sqlx::query("UPDATE items SET tries = 0 WHERE space = ? AND tries > 0")
            .bind(writing.space);
        let passed = pass.execute(writing.db()).await?.rows_affected();
        writing.commit().await?;
        Ok(passed as usize)
    }

    /// Triage, nodes, then edges. `None` with no chat model.
    async fn propose(&self, batch: &[Turn]) -> Result<Option<Draft>> {
        let told = |turns: &[Turn]| {
            Value::from_iter(turns.iter().enumerate().map(|(at, turn)| {
            let text = String::from_iter(turn.content.chars().take(CHARS_SENT));
            json!({ "n": at + 1, "by": if turn.by_assistant { "assistant" } else { "user" }, "text": text })
        }))
        };
        let Some(kept) = self
            .consult::<usize>(
                resource!("prompts/memory-triage.md"),
                json!({ "turns": told(batch) }),
                "keep",
            )
            .await?
        else {
            return Ok(None);
        };
        let turns = Vec::from_iter(
            (1..).zip(batch).filter(|(n, _)| kept.contains(n)).map(|(_, turn)| turn.clone()),
        );
        let mut draft = Draft::new(turns.clone());
        if turns.is_empty() {
            return Ok(Some(draft));
        }
        let text = String::from_iter(
            turns.iter().flat_map(|turn| turn.content.chars().take(300).chain([' '])),
        );
        let near = self
            .recall(&Question { only_nodes: true, ..Question::new(&text, NODES_SHOWN) })
            .await?
            .memories;
        let index = self.index().await?;
        draft.known = near.iter().filter_map(|hit| index.node(&hit.id)).cloned().collect();
        drop(index);
        let data = json!({ "turns": told(&turns), "nodes": shown(&draft.known) });
        draft.take_nodes(
            self.consult(resource!("prompts/memory-nodes.md"), data, "nodes")
                .await?
                .unwrap_or_default(),
        );
        if draft.has_changes() {
            let data = json!({ "turns": told(&turns), "nodes": shown(&draft.known) });
            draft.take_edges(
                self.consult(resource!("prompts/memory-edges.md"), data, "edges")
                    .await?
                    .unwrap_or_default(),
            );
        }
        Ok(Some(draft))
    }

    /// The list called `name` in the model's reply.
    pub(crate) async fn consult<T: serde::de::DeserializeOwned>(
        &self,
        prompt: &str,
        data: Value,
        name: &str,
    ) -> Result<Option<Vec<T>>> {
        let reply = self.mind.complete(prompt, data).await.transpose().map_err(Error::Mind)?;
        reply.map(|reply| listed(&reply, name).map_err(Error::Refused)).transpose()
    }
}
