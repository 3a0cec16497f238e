//! Recall with no chat model: on conversations, on a graph, and in a large space.

mod locomo;

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::Result;
use rand::{SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use segue_app::{
    Segue,
    memories::{Contents, Edge, Method, Node, Question, Relation, Space, Turn},
};
use segue_domain::Timestamp;

use crate::{
    measures::{mean, peak_memory_mb, timed},
    speed::report,
};

#[derive(clap::Subcommand)]
pub enum Memory {
    /// The share of LoCoMo's evidence turns in the top ten
    Locomo(locomo::Locomo),
    /// PAR beside vector search, on the sample graph
    Graph,
    /// The time of a recall
    Speed {
        #[arg(long, default_value_t = 50_000)]
        memories: usize,
        /// Also write the space to this YAML file
        #[arg(long)]
        export: Option<PathBuf>,
    },
}

/// By kind, each question with the ids that answer it.
type Questions = BTreeMap<String, Vec<(String, Vec<String>)>>;

impl Memory {
    pub async fn run(self) -> Result<()> {
        let folder = tempfile::tempdir()?;
        let segue = Segue::open(folder.path(), None).await?;
        let questions = toml::from_str(include_str!("questions.toml"))?;
        match self {
            Self::Locomo(bench) => bench.run(&segue).await,
            Self::Graph => {
                on_graph(
                    &segue.memory(Some(segue.sample_memory("sample").await?)).await?,
                    &questions,
                )
                .await
            }
            Self::Speed { memories, export } => {
                let space = segue.memory(Some(segue.create_space("speed").await?)).await?;
                space.import(synthetic(memories)?).await?;
                if let Some(file) = export {
                    segue.export_memory(&space, &file).await?;
                }
                speed(&space, &questions).await
            }
        }
    }
}

/// Each method returns as many nodes as PAR did, up to a limit.
async fn on_graph(space: &Space, questions: &Questions) -> Result<()> {
    println!(
        "| Questions | At most | Mean size | PAR | Vector | Fused |\n|---|---|---|---|---|---|"
    );
    for ((kind, questions), limit) in questions.iter().flat_map(|kind| [(kind, 5), (kind, 10)]) {
        let (mut sizes, mut shares) = (Vec::new(), [const { Vec::new() }; 3]);
        for (text, wanted) in questions {
            let mut size = limit;
            for (method, shares) in
                [Method::Association, Method::Vector, Method::Fused].into_iter().zip(&mut shares)
            {
                let found =
                    space.recall(&Question { method, ..Question::new(text, size) }).await?.memories;
                if method == Method::Association {
                    size = found.len();
                }
                shares.push(
                    found.iter().filter(|hit| wanted.contains(&hit.id)).count() as f64
                        / wanted.len() as f64,
                );
            }
            sizes.push(size as f64);
        }
        let [par, vector, fused] = shares.map(mean);
        println!(
            "| {} {kind} | {limit} | {:.1} | {par:.2} | {vector:.2} | {fused:.2} |",
            questions.len(),
            mean(sizes)
        );
    }
    Ok(())
}

async fn speed(space: &Space, questions: &Questions) -> Result<()> {
    println!("embedding: {:.0} s", timed(space.embed_missing(usize::MAX)).await?.1 / 1000.0);
    let mut times = Vec::new();
    for (text, _) in questions.values().flatten().cycle().take(200) {
        let question =
            Question { purposes: vec!["choosing music".into()], ..Question::new(text, 10) };
        times.push(timed(space.recall(&question)).await?.1);
    }
    report("recall", &times);
    println!("peak memory: {:.0} MB", peak_memory_mb().unwrap_or(f64::NAN));
    Ok(())
}

/// Half turns and half nodes, each two of the sample's sentences. Each node has an edge or two.
fn synthetic(count: usize) -> Result<Contents> {
    let (sample, mut random) = (Contents::sample()?.nodes, ChaCha8Rng::seed_from_u64(1));
    let mut contents = Contents::default();
    for at in 0..count {
        let pair = Vec::from_iter(sample.choose_multiple(&mut random, 2));
        let content = format!("{}. {}", pair[0].content, pair[1].content);
        if at % 2 == 0 {
            let (id, session) = (format!("turn:{at}"), (at / 40).to_string());
            let timestamp = Timestamp(1_600_000_000_000 + at as i64 * 3_600_000);
            contents.turns.push(Turn {
                id,
                content,
                timestamp,
                session,
                by_assistant: at % 4 == 0,
            });
            continue;
        }
        let node = Node::new(pair[0].role, &content);
        for relation in &[Relation::Causal, Relation::Scenario][..1 + at / 2 % 2] {
            let other = contents.nodes.choose(&mut random);
            contents
                .edges
                .extend(other.map(|other| Edge::new(&node.id, *relation, &other.id, None)));
        }
        contents.nodes.push(node);
    }
    Ok(contents)
}
