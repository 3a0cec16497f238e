//! `segue config`.

use clap::Subcommand;
use segue_app::{Result, Segue};
use serde_json::{Value, json};

use crate::output::{Report, table};

#[derive(Subcommand)]
pub enum Config {
    /// Show every setting
    List,
    /// Show one setting
    Get { key: String },
    /// Change one setting; a running Segue applies it at once
    Set {
        key: String,
        #[arg(allow_hyphen_values = true)]
        value: String,
    },
    /// Return one setting to its default
    Reset { key: String },
}

impl Config {
    pub async fn run(self, segue: &Segue) -> Result<Report> {
        let (value, key) = match self {
            Self::List => return Ok(list(segue)),
            Self::Get { key } => (segue.settings().get(&key)?, key),
            Self::Set { key, value } => (segue.set_setting(&key, &value).await?, key),
            Self::Reset { key } => (segue.reset_setting(&key).await?, key),
        };
        Ok(Report::new(json!({ "key": key, "value": value }), |entry| plain(&entry["value"])))
    }
}

fn list(segue: &Segue) -> Report {
    let entries = segue.settings().entries();
    let settings: Value = entries.iter().cloned().collect();
    let rows = entries.into_iter().map(|(key, value)| [key, plain(&value)]);
    Report::new(json!({ "settings": settings }), |_| table(["Setting", "Value"], rows))
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
