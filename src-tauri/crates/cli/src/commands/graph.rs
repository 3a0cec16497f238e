//! `segue graph`.

use clap::Subcommand;
use segue_app::{Centre, Error, GraphStatus, Neighbour, Result, Segue, Spot};
use segue_domain::{ArtistId, EntityKind, Locale, TrackId};
use serde_json::json;

use super::chat::read_key;
use crate::{
    output::{Report, table, word},
    progress::following,
    track_table::track_table,
};

#[derive(Subcommand)]
pub enum Graph {
    /// Say which graph is in use, and how far behind it is
    Status,
    /// Bring Neo4j up to date
    Sync,
    /// Keep Neo4j running and up to date, until Ctrl-C
    Serve,
    /// Analyse what is unheard, compare every song, and make missing indexes
    Repair,
    /// Remove this library's nodes from Neo4j, and write them again
    Rebuild,
    /// Remove this library's nodes from Neo4j, and go back to the embedded graph
    Leave,
    /// Print the managed server's address, user and password
    Login,
    /// Read a remote server's password from standard input, and keep it in the system keychain
    Password,
    /// Find artists and tracks by name
    Find {
        name: String,
        #[arg(long, default_value_t = 10)]
        limit: usize,
    },
    /// List what lies around the artist or track of this name
    Explore { name: String },
    /// List what other listeners who share your likes also like
    AlsoLiked {
        #[arg(long, default_value_t = 20)]
        limit: usize,
    },
}

impl Graph {
    pub async fn run(self, segue: &Segue) -> Result<Report> {
        if matches!(self, Self::Find { .. } | Self::Explore { .. } | Self::AlsoLiked { .. }) {
            segue.check_folders().await?;
            segue.wake_graph().await;
        }
        Ok(match self {
            Self::Status => report(segue.graph_status().await?),
            Self::Sync => report(following(segue, segue.sync_graph()).await?),
            Self::Repair => report(following(segue, segue.repair_graph()).await?),
            Self::Rebuild => report(following(segue, segue.rebuild_graph()).await?),
            Self::Leave => report(segue.leave_graph().await?),
            Self::Serve => {
                let status = following(segue, segue.sync_graph()).await?;
                let uri = status
                    .uri
                    .ok_or_else(|| Error::invalid("set graph.mode to managed or remote first"))?;
                segue.start().await?;
                eprintln!("Neo4j is up to date at {uri}. Ctrl-C stops.");
                std::future::pending().await
            }
            Self::Login => Report::new(segue.graph_login()?, |login| {
                format!("{}\nuser {}\npassword {}", login.uri, login.user, login.password)
            }),
            Self::Password => {
                segue.set_graph_password(&read_key()?).await?;
                Report::new(json!({ "key": segue.graph_password().await }), |_| "Done".into())
            }
            Self::Find { name, limit } => {
                let found = segue.look_up(&name, limit).await?;
                Report::new(json!({ "entities": found }), |_| {
                    table(
                        ["Kind", "Id", "Name"],
                        found.into_iter().map(|it| [word(it.kind), it.id.to_string(), it.name]),
                    )
                })
            }
            Self::Explore { name } => explore(segue, &name).await?,
            Self::AlsoLiked { limit } => {
                let tracks = segue.also_liked(limit).await?;
                Report::new(json!({ "tracks": tracks }), move |_| track_table(&tracks))
            }
        })
    }
}

fn report(status: GraphStatus) -> Report {
    Report::new(status, |GraphStatus { backend, state, tracks, pending, uri, cause, .. }| {
        let summary = format!("{backend}: {}, {tracks} tracks, {pending} pending", word(state));
        Vec::from_iter([&summary].into_iter().chain(uri).chain(cause).cloned()).join("\n")
    })
}

async fn explore(segue: &Segue, name: &str) -> Result<Report> {
    let found = segue.look_up(name, 1).await?.pop();
    let found =
        found.ok_or_else(|| Error::invalid(format!("no artist or track is called \"{name}\"")))?;
    let centre = match found.kind {
        EntityKind::Artist => Centre::Artist(ArtistId(found.id)),
        _ => Centre::Track(TrackId(found.id)),
    };
    Ok(Report::new(segue.explore(centre, Locale::En).await?, move |around| {
        let rows = around.neighbours.iter().map(|Neighbour { bond, spot }| {
            let (Spot::Track { name, .. }
            | Spot::Artist { name, .. }
            | Spot::Album { name, .. }
            | Spot::Tag { name, .. }) = spot;
            [word(bond), name.clone()]
        });
        [around.notices.clone(), vec![table([&found.name, ""], rows)]].concat().join("\n")
    }))
}
