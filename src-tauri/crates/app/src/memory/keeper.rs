//! Writes to the record what is added to a profile's memory, or changed in its graph.

use async_trait::async_trait;
use segue_agent::Reader;
use segue_domain::ProfileId;
use segue_library::{Message, NodeEdit, Said, Source};
use segue_memory::{Actor, Keeper, NodeChange, Turn, split_speaker};

use super::{readings, stores::Stores};
use crate::Result;

pub(super) struct RecordKeeper {
    pub stores: Stores,
    pub profile: ProfileId,
}

#[async_trait]
impl Keeper for RecordKeeper {
    async fn record(&self, turns: Vec<Turn>) -> Result<bool, String> {
        let keep = async {
            let read =
                |reader: &Reader| Vec::from_iter(turns.into_iter().map(|turn| said(reader, turn)));
            let said = self.stores.read(read).await?;
            Result::<_>::Ok(self.stores.library.keep(self.profile, &said).await?.is_some())
        };
        keep.await.map_err(|error| error.message)
    }

    async fn change_nodes(&self, actor: Actor, changes: Vec<NodeChange>) -> Result<(), String> {
        let edit = async {
            let read = move |reader: &Reader| edits(reader, actor, changes);
            let edits = self.stores.read(read).await?;
            Result::<_>::Ok(self.stores.library.edit_nodes(self.profile, &edits).await?)
        };
        edit.await.map_err(|error| error.message)
    }

    async fn set_paused(&self, paused: bool) -> Result<(), String> {
        self.stores
            .library
            .set_paused(self.profile, paused)
            .await
            .map_err(|error| error.to_string())
    }
}

impl Stores {
    /// Does some blocking work with a reader that knows the library's names.
    pub(super) async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Reader) -> T + Send + 'static,
    ) -> Result<T> {
        self.segue.index().refresh().await?;
        let reader = self.segue.agent().reader().clone();
        Ok(tokio::task::spawn_blocking(move || work(&reader)).await?)
    }
}

pub(super) fn message_of(turn: Turn) -> Message {
    let Turn { id: uid, content: text, timestamp: at, session, by_assistant } = turn;
    Message { uid, source: Source::Added, text, at, session, by_assistant }
}

fn said(reader: &Reader, turn: Turn) -> Said {
    let statements = match turn.by_assistant {
        true => Vec::new(),
        false => reader.statements(split_speaker(&turn.content).1),
    };
    Said { message: message_of(turn), statements, node: None }
}

fn edits(reader: &Reader, actor: Actor, mut changes: Vec<NodeChange>) -> Vec<NodeEdit> {
    // An imported file may list its nodes in any order.
    changes.sort_by_key(|change| change.after.as_ref().map(|node| node.affirmed()));
    changes.into_iter().filter_map(|change| edit(reader, actor, change)).collect()
}

fn edit(reader: &Reader, actor: Actor, change: NodeChange) -> Option<NodeEdit> {
    let NodeChange { before, after } = change;
    let Some(node) = after else { return Some(NodeEdit::Removed { node: before?.id }) };
    let was_active = before.as_ref().is_some_and(|before| before.is_active());
    let is_reworded = before.as_ref().is_some_and(|before| before.content != node.content);
    if !node.is_active() && !is_reworded {
        let at = node.until.unwrap_or_else(|| node.affirmed());
        return was_active.then_some(NodeEdit::Ended { node: node.id, at });
    }
    if was_active && !is_reworded {
        return None;
    }
    let statements = if node.is_active() { readings::of_node(reader, &node) } else { Vec::new() };
    if statements.is_empty() {
        return before.map(|before| NodeEdit::Removed { node: before.id });
    }
    let mut message = Message::new(Source::Note, &node.content);
    // A model reads a message late, and what it finds there must not outrank what was said since.
    if let Some(turn) = node.sources().last().filter(|_| actor == Actor::Model) {
        message.uid = turn.into();
    }
    Some(NodeEdit::Stated(Said { message, statements, node: Some(node.id) }))
}
