//! Segue's semantic layer over films: the same Neo4j client, name matching and tool loop, and no music.

mod cinema;
mod evaluate;
mod load;
mod tools;

use std::{env, path::PathBuf, time::Duration};

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};
use segue_graph::neo4j::{Address, Client};
use segue_llm::{Chat, Endpoint, Message, Provider, Request, Secret, Tool};
use serde_json::{Value, json};

use crate::{
    cinema::Cinema,
    load::Catalogue,
    tools::{Information, Recommend, Remember},
};

const PATIENCE: Duration = Duration::from_secs(120);
const BRIEF: &str =
    "You recommend films. Take every fact and film from your tools, and answer briefly.";

#[derive(Parser)]
#[command(name = "films", about = "A film guide on Neo4j. The password is NEO4J_PASSWORD")]
struct Films {
    #[arg(long, global = true, env = "NEO4J_URI", default_value = "bolt://localhost:7687")]
    uri: String,
    #[arg(long, global = true, env = "NEO4J_USER", default_value = "neo4j")]
    user: String,
    /// Whose taste to use: a MovieLens user id, or any name
    #[arg(long, global = true, default_value = "me")]
    viewer: String,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Load a folder's movies.csv and ratings.csv
    Load { folder: PathBuf },
    /// Load a folder, and measure recommendations on ratings that are held back meanwhile
    Evaluate { folder: PathBuf },
    #[command(about = Information::DESCRIPTION)]
    Information(Information),
    #[command(about = Recommend::DESCRIPTION)]
    Recommend(Recommend),
    #[command(about = Remember::DESCRIPTION)]
    Remember(Remember),
    /// Let a chat model use those three. Its key is LLM_API_KEY
    Ask {
        text: String,
        #[arg(long)]
        base_url: String,
        #[arg(long, default_value = "")]
        model: String,
    },
}

#[tokio::main]
async fn main() -> Result<()> {
    let Films { uri, user, viewer, command } = Films::parse();
    let password = env::var("NEO4J_PASSWORD").unwrap_or_default();
    let address = Address { uri, user, password, database: None, authority: None };
    let cinema = Cinema { client: Client::new(&address, PATIENCE)?, viewer };
    let answer = match command {
        Command::Load { folder } => Catalogue::read(&folder)?.store(&cinema.client).await?,
        Command::Evaluate { folder } => evaluate::run(cinema, Catalogue::read(&folder)?).await?,
        Command::Information(tool) => tool.call(&cinema).await?,
        Command::Recommend(tool) => tool.call(&cinema).await?,
        Command::Remember(tool) => tool.call(&cinema).await?,
        Command::Ask { text, base_url, model } => ask(&cinema, text, &base_url, model).await?,
    };
    println!("{answer:#}");
    Ok(())
}

async fn ask(cinema: &Cinema, text: String, base_url: &str, model: String) -> Result<Value> {
    let provider = Provider::named("custom").context("there is no custom provider")?;
    let key = env::var("LLM_API_KEY").ok().and_then(|key| Secret::new(&key));
    let request = Request {
        model,
        messages: vec![Message::system(BRIEF), Message::user(text)],
        max_tokens: 600,
        deadline: tokio::time::Instant::now() + PATIENCE,
    };
    let chat = Chat::new(Endpoint::new(provider, base_url, key)?);
    let reply = chat.converse(request, &tools::toolbox(), cinema, |_| {}).await?;
    Ok(json!({ "reply": reply.text }))
}
