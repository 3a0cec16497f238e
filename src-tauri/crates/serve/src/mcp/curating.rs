//! The memory tools that write.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use segue_app::{
    Access, Tool, Toolbox,
    memories::{Actor, Change, Message, Note, Relation, Role},
};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Archive, Outcome, refused};

const LONGEST_CONVERSATION: usize = 20_000;

pub fn tools(toolbox: Toolbox<Archive>) -> Toolbox<Archive> {
    toolbox.with::<AddConversation>().with::<AddNote>().with::<Intervene>().with::<Checkpoint>()
}

#[derive(Deserialize, JsonSchema)]
struct AddConversation {
    /// Up to 20,000 characters. Begin each turn's line with "user:" or "assistant:".
    conversation: String,
}

impl Tool<Archive> for AddConversation {
    const NAME: &str = "dba_add_conversation";
    const DESCRIPTION: &str =
        "Keeps a conversation. It can be recalled at once, and joins the graph later.";
    const ACCESS: Access = Access::Write;
    type Output = Value;

    async fn call(self, archive: &Archive) -> Outcome {
        if !(1..=LONGEST_CONVERSATION).contains(&self.conversation.trim().chars().count()) {
            return Err(refused(format!(
                "conversation must have from 1 to {LONGEST_CONVERSATION} characters"
            )));
        }
        let session = format!("{:x}", rand::random::<u64>());
        let kept = archive
            .space
            .record(&session, None, messages_in(&self.conversation))
            .await
            .map_err(refused)?;
        kept.then(|| json!({ "queued": true }))
            .ok_or_else(|| refused("the listener has paused this memory"))
    }
}

fn messages_in(conversation: &str) -> Vec<Message> {
    let mut messages = Vec::<Message>::new();
    for line in conversation.lines() {
        let labelled = line.split_once([':', '：']).and_then(|(label, words)| {
            match label.trim().to_lowercase().as_str() {
                "user" | "用户" => Some((false, words.trim_start())),
                "assistant" | "助手" => Some((true, words.trim_start())),
                _ => None,
            }
        });
        match (labelled, messages.last_mut()) {
            (None, Some(last)) => last.content.extend(["\n", line]),
            _ => {
                let (by_assistant, words) = labelled.unwrap_or((false, line));
                messages.push(Message { content: words.into(), by_assistant, timestamp: None });
            }
        }
    }
    messages
}

#[derive(Deserialize, JsonSchema)]
struct AddNote {
    #[serde(flatten)]
    note: Note,
}

impl Tool<Archive> for AddNote {
    const NAME: &str = "dba_add_note";
    const DESCRIPTION: &str = "Keeps a note, word for word.";
    const ACCESS: Access = Access::Write;
    type Output = Value;

    async fn call(self, archive: &Archive) -> Outcome {
        let (id, duplicate) = archive.space.add_note(self.note).await.map_err(refused)?;
        Ok(json!({ "note_id": id, "duplicate": duplicate }))
    }
}

#[derive(Deserialize, JsonSchema)]
struct Intervene {
    /// create_node, update_node, delete_node, create_edge, delete_edge or set_params.
    action: String,
    /// In that order: {node_type, content}; {node_id, content?, node_type?, deprecated?}; {node_id};
    /// {source, target, rel_type}; {source, target, rel_type?}; or recall parameters by name.
    params: Map<String, Value>,
}

impl Tool<Archive> for Intervene {
    const NAME: &str = "dba_intervene";
    const DESCRIPTION: &str = "Changes the graph, or how it is recalled. Roles: status, reason, action, thing, person, emotion. \
        Relations: causal, scenario, sequence, preference, social, attribute, temporal, taxonomic.";
    const ACCESS: Access = Access::Destroy;
    type Output = Value;

    async fn call(self, archive: &Archive) -> Outcome {
        let change = match Intervention::deserialize(json!({ self.action: self.params }))
            .map_err(refused)?
        {
            Intervention::CreateNode { node_type, content } => {
                Change::Create { content, role: node_type }
            }
            Intervention::UpdateNode { node_id, content, node_type, deprecated } => {
                Change::Update { id: node_id, content, role: node_type, deprecated }
            }
            Intervention::DeleteNode { node_id } => Change::Delete { id: node_id },
            Intervention::CreateEdge { source, target, rel_type } => {
                Change::Join { from: source, to: target, relation: rel_type }
            }
            Intervention::DeleteEdge { source, target, rel_type } => {
                Change::Part { from: source, to: target, relation: rel_type }
            }
            Intervention::SetParams(params) => {
                let options = archive
                    .space
                    .configure(|options| options.params.extend(params))
                    .await
                    .map_err(refused)?;
                return Ok(json!({ "success": true, "params": options.params }));
            }
        };
        let (id, operation) = archive.space.change(Actor::Tool, change).await.map_err(refused)?;
        Ok(json!({ "success": true, "node_id": id, "operation": operation }))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Intervention {
    CreateNode {
        node_type: Role,
        content: String,
    },
    UpdateNode {
        node_id: String,
        content: Option<String>,
        node_type: Option<Role>,
        deprecated: Option<bool>,
    },
    DeleteNode {
        node_id: String,
    },
    CreateEdge {
        source: String,
        target: String,
        rel_type: Relation,
    },
    DeleteEdge {
        source: String,
        target: String,
        rel_type: Option<Relation>,
    },
    SetParams(BTreeMap<String, f64>),
}

#[derive(Deserialize, JsonSchema)]
struct Checkpoint {}

impl Tool<Archive> for Checkpoint {
    const NAME: &str = "dba_checkpoint";
    const DESCRIPTION: &str = "Saves a snapshot of the memory, inside Segue's data folder.";
    const ACCESS: Access = Access::Write;
    type Output = Value;

    async fn call(self, archive: &Archive) -> Outcome {
        let path = archive.segue.snapshot_memory(&archive.space).await.map_err(refused)?;
        Ok(json!({ "success": true, "snapshot": path }))
    }
}
