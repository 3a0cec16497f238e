//! One contract, kept by the embedded graph and by a real Neo4j server.

mod contract;
mod fixtures;

use std::{ops::Deref, panic::AssertUnwindSafe, sync::Arc, time::Duration};

use futures::FutureExt;
use segue_domain::{EncoderId, Encoders, ListenerFacts, TrackFacts, TrackId};

use crate::{
    Embedded, Graph,
    neo4j::{Client, Distribution, Home, Neo4j},
};

pub struct Backend {
    embedded: Arc<Embedded>,
    neo4j: Option<Neo4j>,
    /// Every track that has been given, as the record would have it.
    record: std::sync::Mutex<Vec<TrackFacts>>,
}

impl Backend {
    /// Replaces all that is held.
    async fn hold(&self, tracks: &[TrackFacts]) {
        self.update(&[], &self.embedded.tracks()).await;
        self.update(tracks, &[]).await;
    }

    async fn update(&self, tracks: &[TrackFacts], removed: &[TrackId]) {
        self.embedded.update(tracks, removed);
        let Some(neo4j) = &self.neo4j else { return };
        let changed = Vec::from_iter(tracks.iter().map(|facts| facts.id).chain(removed.to_vec()));
        let affected = neo4j.affected_by(&changed).await.unwrap();
        let written = {
            let mut record = self.record.lock().unwrap();
            record.retain(|facts| !changed.contains(&facts.id));
            let kin = record.iter().filter(|facts| affected.contains(&facts.id));
            let written = Vec::from_iter(kin.chain(tracks).cloned());
            record.extend_from_slice(tracks);
            written
        };
        for batch in written.chunks(1000) {
            neo4j.put(batch).await.unwrap();
        }
        neo4j.remove(removed).await.unwrap();
        neo4j.sweep().await.unwrap();
    }

    async fn listen(&self, listeners: &[ListenerFacts]) {
        self.embedded.update_listeners(listeners);
        if let Some(neo4j) = &self.neo4j {
            neo4j.put_listeners(listeners).await.unwrap();
        }
    }
}

impl Deref for Backend {
    type Target = dyn Graph;

    fn deref(&self) -> &Self::Target {
        self.neo4j.as_ref().map_or(&*self.embedded, |neo4j| neo4j)
    }
}

async fn keeps_the_contract(embedded: Arc<Embedded>, neo4j: Option<Neo4j>) {
    let graph = &Backend { embedded, neo4j, record: Default::default() };
    contract::constraints_apply_before_the_best_are_taken(graph).await;
    contract::own_labels_decide_then_inferred_ones_then_the_ear(graph).await;
    contract::a_song_borrows_its_artists_language_and_unknown_is_no_match(graph).await;
    contract::ruling_out_a_track_rules_out_its_copies_but_not_its_namesakes(graph).await;
    contract::a_set_of_tracks_admits_those_and_not_their_copies(graph).await;
    contract::offline_tracks_are_never_recalled_and_excluded_ones_only_by_name(graph).await;
    contract::updates_replace_and_remove(graph).await;
    contract::a_genre_on_every_track_is_a_blanket(graph).await;
    contract::names_are_found_however_they_are_typed(graph).await;
    contract::links_add_up_and_vectors_give_their_products(graph).await;
    contract::other_listeners_count_by_the_likes_that_they_share(graph).await;
}

#[tokio::test]
async fn the_embedded_graph_keeps_the_contract() {
    keeps_the_contract(Arc::new(fixtures::embedded()), None).await;
}

/// Needs `segue setup --neo4j`.
#[tokio::test]
async fn neo4j_keeps_the_contract() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home(folder.path().into());
    let server = home.claim(&Distribution::fetched(), 512).await.unwrap().unwrap();
    let run = async {
        home.ready(|| server.is_running()).await.unwrap();
        let client = Client::new(&home.address().unwrap(), Duration::from_secs(120)).unwrap();
        let [acoustic, text] =
            ["ear", "eye"].map(|name| EncoderId { name: name.into(), version: 1 });
        let embedded = Arc::new(fixtures::embedded());
        let neo4j = Neo4j::new(
            client,
            embedded.clone(),
            1,
            Encoders { acoustic, text, tag_names: Vec::new() },
        );
        neo4j.prepare().await.unwrap();
        neo4j.finish_indexes().await.unwrap();
        keeps_the_contract(embedded, Some(neo4j)).await;
    };
    let outcome = AssertUnwindSafe(run).catch_unwind().await;
    server.stop().await;
    outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
}
