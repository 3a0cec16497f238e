//! The measurements behind `docs/performance.md` and `docs/quality.md`. Run through `scripts/bench`.

mod catalogue;
mod emotify;
mod encoder;
mod features;
mod graph;
mod journeys;
mod listener;
mod measures;
mod memory;
mod moods;
mod quality;
mod search;
mod speed;
mod stages;
mod stock;
mod synthetic;

use clap::Parser;

#[derive(Parser)]
#[command(name = "segue-bench")]
enum Bench {
    /// Precision on Emotify, beside chance and the naive method
    Quality(emotify::Source),
    /// Each stage of ranking switched off, on Emotify with tags and a history
    Stages(stages::Stages),
    /// Whether moods are told apart on Emotify, with and without the correction for hubs
    Moods(emotify::Source),
    /// A second encoder on Emotify, at the weight that it earns and at others
    Encoder(encoder::Encoder),
    /// A simulated listener's like rate on Emotify, with and without learning
    Listener(emotify::Source),
    /// Journeys from stories: length, energy, joins and fit
    Journeys(journeys::Journeys),
    /// A warm request and a journey, in a large library
    Ask(speed::Speed),
    /// The embedded graph beside Neo4j: sync, requests and agreement
    Graph(graph::Graphs),
    /// Recall from long-term memory
    #[command(subcommand)]
    Memory(memory::Memory),
    /// Search as you type, and the browsing views, at each size of library
    Search(search::Search),
    /// Cataloguing and rescanning, beside beets and bare loops
    Catalogue(catalogue::Catalogue),
    /// Make a synthetic library in a new data folder
    Synthesise(synthetic::Synthesise),
    /// Make a library of given names in a new data folder
    Stock(stock::Stock),
    /// Write what the reader sees of each word of some messages, to train it
    Features(features::Features),
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    match Bench::parse() {
        Bench::Quality(source) => quality::run(source).await,
        Bench::Stages(bench) => bench.run().await,
        Bench::Moods(source) => moods::run(source).await,
        Bench::Encoder(bench) => bench.run().await,
        Bench::Listener(source) => listener::run(source).await,
        Bench::Journeys(bench) => bench.run().await,
        Bench::Ask(bench) => bench.run().await,
        Bench::Graph(bench) => bench.run().await,
        Bench::Memory(bench) => bench.run().await,
        Bench::Search(bench) => bench.run().await,
        Bench::Catalogue(bench) => bench.run().await,
        Bench::Synthesise(bench) => bench.run().await,
        Bench::Stock(stock) => stock.run().await,
        Bench::Features(features) => features.run(),
    }
}
