//! `segue memory`.

use std::path::PathBuf;

use clap::{Args, Subcommand, value_parser};
use segue_app::{
    Error, Exchanged, MOST_MEMORIES, Result, Segue,
    memories::{Actor, Change, Message, Node, Question, Space, SpaceKey, SpaceKind},
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::json;

use crate::output::{Report, table, word};

#[derive(Args)]
pub struct Memory {
    #[command(flatten)]
    space: Choice,
    #[command(subcommand)]
    task: Task,
}

#[derive(Args)]
pub struct Choice {
    /// A named space, in place of the profile's own memory
    #[arg(long, global = true, value_name = "NAME")]
    space: Option<String>,
    /// The space of another program's user
    #[arg(long, global = true, value_name = "ID", conflicts_with = "space")]
    user: Option<String>,
}

#[derive(Subcommand)]
enum Task {
    /// List what is remembered
    List { filter: Option<String> },
    /// List every message that is kept, the latest first
    Messages { filter: Option<String> },
    /// Recall what bears on some words
    Search {
        #[arg(required = true, value_name = "TEXT")]
        words: Vec<String>,
        #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..))]
        limit: u32,
    },
    /// Look up by time: "last spring", "上周"
    When { text: String },
    /// Remember some words, as if they had been said
    Add { text: String },
    /// Add a node to the graph
    Create { role: String, content: String },
    /// Reword a node, change its role, or say whether it has ended
    Edit {
        id: String,
        content: Option<String>,
        #[arg(long)]
        role: Option<String>,
        #[arg(long, value_name = "true|false")]
        ended: Option<bool>,
    },
    /// Join two nodes
    Link { from: String, relation: String, to: String },
    /// Remove the edges between two nodes
    Unlink { from: String, to: String },
    /// Give one node's edges to another, and remove it
    Merge { id: String, into: String },
    /// Remove a memory or a message for good, with all that came of it
    Forget {
        id: String,
        /// Only say what would go
        #[arg(long)]
        dry_run: bool,
    },
    /// Stop keeping what is said
    Pause,
    /// Keep what is said again
    Resume,
    /// Describe the listener
    Portrait,
    /// Count the nodes, edges and turns
    Stats,
    /// List the changes, the latest first
    Log,
    /// Take back a change of the log
    Undo { operation: u32 },
    /// List likely duplicates, and nodes with no edge
    Review,
    /// Show the recall parameters, set one, or give one with no value its default
    Params { name: Option<String>, value: Option<f64> },
    /// Have the chat model read the waiting turns now
    Upkeep,
    /// Add a YAML file's graph
    Import { file: PathBuf },
    /// Write a YAML file, or a web page if the name ends in .html
    Export { file: PathBuf },
    /// List the named spaces, and those of other programs' users
    Spaces,
    /// Make an empty space
    NewSpace { name: String },
    /// Delete the space that --space or --user names
    DeleteSpace,
    /// Make a space that holds a sample graph
    Sample {
        #[arg(default_value = "sample")]
        name: String,
    },
    /// Read the embedding service's key from standard input, and keep it in the system keychain
    Key,
}

impl Choice {
    pub fn key(self) -> Option<SpaceKey> {
        let named =
            self.space.map(|name| SpaceKey { kind: SpaceKind::Named, name: name.trim().into() });
        named.or(self.user.map(|name| SpaceKey { kind: SpaceKind::User, name }))
    }
}

impl Memory {
    pub async fn run(self, segue: &Segue) -> Result<Report> {
        let space = &segue.memory(self.space.key()).await?;
        Ok(match self.task {
            Task::List { filter } => {
                let nodes = space.listed(&filter.unwrap_or_default(), usize::MAX).await?;
                Report::new(json!({ "memories": nodes }), move |_| node_table(&nodes))
            }
            Task::Messages { filter } => {
                let all = segue.messages(space, &filter.unwrap_or_default(), usize::MAX).await?;
                let value = json!({ "messages": all });
                let rows = all.into_iter().map(|message| [message.id, message.content]);
                Report::new(value, |_| table(["Id", "Message"], rows))
            }
            Task::Search { words, limit } => {
                let found = segue
                    .search_memory(space, Question::new(&words.join(" "), limit as usize))
                    .await?;
                Report::new(found, |found| {
                    let rows = found.memories.iter().map(|hit| {
                        [hit.id.clone(), format!("{:.2}", hit.score), hit.content.clone()]
                    });
                    let told = [
                        found.story.clone(),
                        table(["Id", "Score", "Memory"], rows),
                        found.notices.join("\n"),
                    ];
                    if found.memories.is_empty() {
                        "Nothing comes to mind".into()
                    } else {
                        told.join("\n\n")
                    }
                })
            }
            Task::When { text } => Report::new(
                space.timeline(&text, 10, MOST_MEMORIES, MOST_MEMORIES).await?,
                |timeline| {
                    let facts = timeline.matches.iter().flat_map(|at| {
                        at.facts.iter().map(|hit| [at.time_anchor.clone(), hit.content.clone()])
                    });
                    table(["When", "Memory"], facts)
                },
            ),
            Task::Add { text } => {
                let kept = space
                    .record("", None, vec![Message { content: text, ..Message::default() }])
                    .await?;
                Report::new(json!({ "kept": kept }), move |_| {
                    if kept { "Done" } else { "Nothing was kept: memory is paused" }.into()
                })
            }
            Task::Create { role, content } => {
                change(space, Change::Create { content, role: named(&role)? }).await?
            }
            Task::Edit { id, content, role, ended } => {
                change(
                    space,
                    Change::Update {
                        id,
                        content,
                        role: role.as_deref().map(named).transpose()?,
                        deprecated: ended,
                    },
                )
                .await?
            }
            Task::Link { from, relation, to } => {
                change(space, Change::Join { from, to, relation: named(&relation)? }).await?
            }
            Task::Unlink { from, to } => {
                change(space, Change::Part { from, to, relation: None }).await?
            }
            Task::Merge { id, into } => change(space, Change::Merge { id, into }).await?,
            Task::Forget { id, dry_run } => {
                let losses = segue.forget(space, &id, dry_run).await?;
                let value = json!({ "forgotten": id, "removed": losses });
                Report::new(value, move |_| super::conversations::describe(&losses, dry_run))
            }
            task @ (Task::Pause | Task::Resume) => {
                let paused = matches!(task, Task::Pause);
                done(space.configure(|options| options.paused = paused).await?)
            }
            Task::Portrait => {
                let portrait = segue.portrait(segue.locale()).await?;
                Report::new(json!({ "portrait": portrait }), move |_| portrait.join("\n"))
            }
            Task::Stats => pretty(space.stats().await?),
            Task::Log => {
                let log = space.operations().await?;
                Report::new(json!({ "operations": log }), move |_| {
                    table(
                        ["Id", "By", "About"],
                        log.iter().map(|one| {
                            [one.id.to_string(), word(one.actor), one.summary.about.join("; ")]
                        }),
                    )
                })
            }
            Task::Undo { operation } => {
                space.undo(operation).await.map(|()| done(json!({ "undone": operation })))?
            }
            Task::Review => Report::new(space.review(0.85, MOST_MEMORIES).await?, |review| {
                let twins = review
                    .duplicate_candidates
                    .iter()
                    .flat_map(|pair| [pair.a.clone(), pair.b.clone()]);
                format!(
                    "Alike, in pairs\n{}\n\nWith no edge\n{}",
                    node_table(&Vec::from_iter(twins)),
                    node_table(&review.isolated_nodes)
                )
            }),
            Task::Params { name: None, .. } => pretty(space.options().await?.params()?),
            Task::Params { name: Some(name), value } => done(space.set_param(name, value).await?),
            Task::Upkeep => done(json!({ "turns": segue.tend_memory(space).await? })),
            Task::Import { file } => counted("Imported", segue.import_memory(space, &file).await?),
            Task::Export { file } => counted("Exported", segue.export_memory(space, &file).await?),
            Task::Spaces => {
                let spaces = segue.memory_spaces().await?;
                Report::new(json!({ "spaces": spaces }), move |_| {
                    table(
                        ["Kind", "Name", "Memories"],
                        spaces
                            .into_iter()
                            .map(|it| [word(it.key.kind), it.key.name, it.memories.to_string()]),
                    )
                })
            }
            Task::NewSpace { name } => done(segue.create_space(&name).await?),
            Task::DeleteSpace if space.key().kind == SpaceKind::Profile => {
                return Err(Error::invalid("name the space with --space or --user"));
            }
            Task::DeleteSpace => {
                segue.delete_space(space).await.map(|()| done(space.key().clone()))?
            }
            Task::Sample { name } => done(segue.sample_memory(&name).await?),
            Task::Key => {
                segue.set_embedding_key(&super::chat::read_key()?).await?;
                done(json!({ "key": segue.embedding_key().await }))
            }
        })
    }
}

async fn change(space: &Space, change: Change) -> Result<Report> {
    let (id, operation) = space.change(Actor::Listener, change).await?;
    Ok(Report::new(json!({ "id": id, "operation": operation }), |_| id.unwrap_or("Done".into())))
}

/// A role or a relation.
fn named<T: DeserializeOwned>(name: &str) -> Result<T> {
    serde_json::from_value(name.into()).map_err(Error::invalid)
}

fn node_table(nodes: &[Node]) -> String {
    let state = |node: &Node| if node.deprecated { "ended".into() } else { word(node.role) };
    table(
        ["Id", "Kind", "Memory"],
        nodes.iter().map(|node| [node.id.clone(), state(node), node.content.clone()]),
    )
}

fn counted(verb: &'static str, counts: Exchanged) -> Report {
    Report::new(counts, move |Exchanged { nodes, edges, turns }| {
        format!("{verb} {nodes} nodes, {edges} edges and {turns} turns")
    })
}

fn pretty(value: impl Serialize + 'static) -> Report {
    Report::new(value, |value| serde_json::to_string_pretty(value).unwrap_or_default())
}

fn done(value: impl Serialize + 'static) -> Report {
    Report::new(value, |_| "Done".into())
}
