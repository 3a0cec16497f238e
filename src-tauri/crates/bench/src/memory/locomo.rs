//! LoCoMo (Maharana et al., 2024). Memory is given only each message's text, order and time.

use std::{collections::HashMap, path::PathBuf};

use anyhow::{Context, Result};
use jiff::{civil::DateTime, tz::TimeZone};
use segue_app::{
    Segue,
    memories::{Message, Method, Question, Space},
};
use segue_domain::Timestamp;
use serde::Deserialize;
use serde_json::Value;

use crate::measures::mean;

const METHODS: [Method; 3] = [Method::Keyword, Method::Vector, Method::Fused];

#[derive(clap::Args)]
pub struct Locomo {
    /// The data set's JSON file
    file: PathBuf,
    /// Recall parameters to try, such as `answer=0.5`
    #[arg(long, value_delimiter = ',')]
    set: Vec<String>,
}

#[derive(Deserialize)]
struct Sample {
    conversation: HashMap<String, Value>,
    qa: Vec<Asked>,
}

#[derive(Deserialize)]
struct Asked {
    question: String,
    evidence: Vec<String>,
    category: u8,
}

#[derive(Deserialize)]
struct Line {
    speaker: String,
    dia_id: String,
    text: String,
}

impl Locomo {
    pub async fn run(self, segue: &Segue) -> Result<()> {
        let samples: Vec<Sample> = serde_json::from_slice(&std::fs::read(&self.file)?)?;
        // Each question's conversation, category, and share by method.
        let mut results = Vec::new();
        for (number, Sample { conversation, qa }) in (1..).zip(&samples) {
            let space = segue.memory(Some(segue.create_space(&number.to_string()).await?)).await?;
            for (name, value) in self.set.iter().filter_map(|pair| pair.split_once('=')) {
                space.set_param(name.into(), Some(value.parse()?)).await?;
            }
            let ids = fill(&space, conversation).await?;
            for asked in qa.iter().filter(|asked| asked.category <= 4 && !asked.evidence.is_empty())
            {
                let mut shares = Vec::new();
                for method in METHODS {
                    let found = space
                        .recall(&Question { method, ..Question::new(&asked.question, 10) })
                        .await?
                        .memories;
                    let is_found =
                        |line: &String| found.iter().any(|hit| ids.get(&hit.id) == Some(line));
                    shares.push(mean(asked.evidence.iter().map(|line| f64::from(is_found(line)))));
                }
                results.push((number, asked.category, shares));
            }
        }
        let row = |name: String, keep: &dyn Fn(usize, u8) -> bool| {
            let kept = Vec::from_iter(
                results.iter().filter(|(number, category, _)| keep(*number, *category)),
            );
            let [keyword, vector, fused] =
                [0, 1, 2].map(|method| mean(kept.iter().map(|result| result.2[method])));
            println!("| {name} | {} | {keyword:.3} | {vector:.3} | {fused:.3} |", kept.len());
        };
        println!("| | Questions | Keyword | Vector | Segue |\n|---|---|---|---|---|");
        (1..=samples.len())
            .for_each(|one| row(format!("Conversation {one}"), &|number, _| number == one));
        (1..=4).for_each(|one| row(format!("Category {one}"), &|_, category| category == one));
        row("All".into(), &|_, _| true);
        Ok(())
    }
}

/// Returns the data set's name for each turn.
async fn fill(
    space: &Space,
    conversation: &HashMap<String, Value>,
) -> Result<HashMap<String, String>> {
    let mut names = Vec::new();
    for session in
        (1..).map(|n| format!("session_{n}")).take_while(|name| conversation.contains_key(name))
    {
        let written = conversation[&format!("{session}_date_time")]
            .as_str()
            .context("a session has no date")?;
        let at = DateTime::strptime("%I:%M %p on %d %B, %Y", written)?.to_zoned(TimeZone::UTC)?;
        let timestamp = Some(Timestamp(at.timestamp().as_millisecond()));
        let lines = Vec::<Line>::deserialize(&conversation[&session])?;
        let message = |line: &Line| Message {
            content: format!("{}: {}", line.speaker, line.text),
            by_assistant: false,
            timestamp,
        };
        space.record(&session, None, lines.iter().map(message).collect()).await?;
        names.extend(lines.into_iter().map(|line| line.dia_id));
    }
    space.embed_missing(usize::MAX).await?;
    Ok(space.contents().await?.turns.into_iter().map(|turn| turn.id).zip(names).collect())
}
