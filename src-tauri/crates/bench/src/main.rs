//! The measurements behind `docs/performance.md` and `docs/quality.md`. Run through `scripts/bench`.

mod measures;
mod search;
mod synthetic;

use clap::Parser;

#[derive(Parser)]
#[command(name = "segue-bench")]
enum Bench {
    /// Search as you type, and the browsing views, at each size of library
    Search(search::Search),
    /// Make a synthetic library in a new data folder
    Synthesise(synthetic::Synthesise),
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    match Bench::parse() {
        Bench::Search(bench) => bench.run().await,
        Bench::Synthesise(bench) => bench.run().await,
    }
}
