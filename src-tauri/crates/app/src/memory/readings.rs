//! What a node of a profile's memory states. These functions block.

use segue_agent::{Reader, statement_for};
use segue_domain::{Locale, Preference, Statement, Wish};
use segue_memory::Node;
use serde::Deserialize;

/// What a node keeps beside its words, so that an undo or an import brings back just what it meant.
#[derive(Deserialize)]
#[serde(untagged)]
enum Reading {
    Statements {
        statements: Vec<Statement>,
    },
    /// The form in which the first release kept an edit of the Profile page.
    Preference {
        preference: Preference,
        withdrawn: bool,
    },
}

/// The statements that the node carries, or else those that the reader finds in its words.
pub(super) fn of_node(reader: &Reader, node: &Node) -> Vec<Statement> {
    if node.is_note() || node.is_topic() {
        return Vec::new();
    }
    let statements = carried_by(node).unwrap_or_else(|| reader.statements(&node.content));
    statements.into_iter().map(|one| Statement { words: node.content.clone(), ..one }).collect()
}

fn carried_by(node: &Node) -> Option<Vec<Statement>> {
    match Reading::deserialize(node.metadata.get(Node::READING)?).ok()? {
        Reading::Preference { preference, withdrawn } => {
            Some(vec![statement_for(&preference, withdrawn, Locale::default())])
        }
        Reading::Statements { statements } => {
            // The ids of songs and albums may be another library's, and a file may have been edited.
            let is_stale = |one: &Statement| {
                one.wish.as_ref().is_some_and(Wish::names_a_piece)
                    || one.words.trim() != node.content
            };
            (!statements.iter().any(is_stale)).then_some(statements)
        }
    }
}
