//! `segue conversations`.

use clap::Subcommand;
use segue_app::{Losses, Result, Segue};
use serde_json::json;

use crate::output::{Report, printable, table};

#[derive(Subcommand)]
pub enum Conversations {
    /// List the conversations, the latest first
    List,
    /// Remove a conversation for good, with all that was remembered from it
    Delete {
        #[arg(value_name = "NAME_OR_ID")]
        conversation: String,
        /// Only say what would go
        #[arg(long)]
        dry_run: bool,
    },
}

impl Conversations {
    pub async fn run(self, segue: &Segue) -> Result<Report> {
        let Self::Delete { conversation, dry_run } = self else {
            let all = segue.conversations().await?;
            let value = json!({ "conversations": all });
            let rows = all.into_iter().map(|one| {
                [one.id.to_string(), one.name.unwrap_or_default(), one.turns.to_string(), one.title]
            });
            return Ok(Report::new(value, |_| table(["Id", "Name", "Turns", "Title"], rows)));
        };
        let id = segue.conversation_called(&conversation).await?;
        let losses = segue.delete_conversation(id, dry_run).await?;
        let left = segue.conversations().await?;
        let value = json!({ "deleted": id, "removed": losses, "conversations": left });
        Ok(Report::new(value, move |_| describe(&losses, dry_run)))
    }
}

/// What a removal took, or would take, a line for each thing.
pub fn describe(losses: &Losses, dry_run: bool) -> String {
    let shortened = Vec::from_iter(losses.shortened.iter().map(|(whole, _)| whole.clone()));
    let kinds = [
        ("the memory", &losses.memories),
        ("the message", &losses.messages),
        ("a sentence of", &shortened),
        ("the conversation", &losses.conversations),
        ("the words of the journey", &losses.journeys),
        ("the words of the collection", &losses.collections),
    ];
    let mut lines = vec![if dry_run { "This would remove" } else { "Removed" }.to_owned()];
    for (kind, all) in kinds {
        lines.extend(all.iter().map(|words| format!("  {kind} “{}”", printable(words))));
    }
    if losses.answers > 0 {
        lines.push(format!("  what other answers took from it: {}", losses.answers));
    }
    lines.join("\n")
}
