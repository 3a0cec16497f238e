//! `segue chat` and `segue undo`.

use clap::Subcommand;
use segue_app::{Error, Result, Segue};
use segue_domain::{Locale, UndoId};
use serde_json::json;

use crate::{output::Report, progress::following};

#[derive(Subcommand)]
pub enum Chat {
    /// Read the provider's key from standard input, and keep it in the system keychain
    Key,
    /// Check that the model answers
    Test,
    /// List the provider's models
    Models,
    /// Send each song's lyrics to the model once, and keep its labels
    LabelLyrics,
}

impl Chat {
    pub async fn run(self, segue: &Segue) -> Result<Report> {
        Ok(match self {
            Self::Key => {
                segue.set_chat_key(&read_key()?).await?;
                Report::new(json!({ "key": segue.chat_status().await.key }), |_| "Done".into())
            }
            Self::Test => Report::new(segue.test_chat(Locale::En).await?, |test| {
                format!("The model answered in {} ms", test.ms)
            }),
            Self::Models => {
                let models = segue.chat_models().await?;
                Report::new(json!({ "models": models }), move |_| models.join("\n"))
            }
            Self::LabelLyrics => {
                let labelled = following(segue, segue.label_lyrics()).await?;
                Report::new(json!({ "labelled": labelled }), move |_| {
                    format!("Labelled {labelled} songs")
                })
            }
        })
    }
}

pub fn read_key() -> Result<String> {
    Ok(std::io::stdin().lines().next().transpose().map_err(Error::invalid)?.unwrap_or_default())
}

pub async fn undo(segue: &Segue, change: u32) -> Result<Report> {
    segue.undo(UndoId(change)).await?;
    Ok(Report::new(json!({ "undone": change }), |_| "Undone".into()))
}
