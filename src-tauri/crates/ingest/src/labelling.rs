//! Learns the library's own genres and moods by ear, and labels the tracks that have none.

use std::collections::HashSet;

use segue_domain::{Concepts, Label, LabelSource, TrackId, Trait};
use segue_graph::{Graph, GraphError};
use segue_library::Library;
use segue_recommend::Probes;

use crate::Index;

const PAGE: usize = 2000;

#[derive(Debug, thiserror::Error)]
pub enum LabellingError {
    #[error(transparent)]
    Library(#[from] segue_library::Error),
    #[error(transparent)]
    Graph(#[from] GraphError),
    #[error(transparent)]
    Crashed(#[from] tokio::task::JoinError),
}

/// Replaces every inferred label. The same library always gives the same labels.
pub async fn infer_labels(library: &Library, index: &Index) -> Result<(), LabellingError> {
    index.refresh().await?;
    let graph = index.graph();
    let (labelled, concepts) = (graph.labelling().await?, graph.concepts().clone());
    let blanket = graph.census().await?.blanket.clone();
    let lessons = graph.candidates(Probes::syllabus(&labelled, &blanket)).await?;
    let fit = move || Probes::fit(&lessons, &blanket, &concepts);
    let probes = tokio::task::spawn_blocking(fit).await?;

    let is_due = |traits: &[Trait]| {
        probes.can_add_to(traits)
            || traits.iter().any(|one| one.is_inferred() && Probes::teaches(one.facet))
    };
    let due: HashSet<TrackId> =
        labelled.iter().filter(|(_, traits)| is_due(traits)).map(|(track, _)| *track).collect();
    for tracks in Vec::from_iter(due).chunks(PAGE) {
        let tracks = graph.candidates(tracks.into()).await?;
        let labels = tracks.iter().map(|track| {
            let guessed = probes.guess(track).into_iter();
            (track.id, guessed.map(|guess| label(guess, graph.concepts())).collect())
        });
        library.set_inferred_labels(&labels.collect::<Vec<_>>()).await?;
    }
    Ok(())
}

/// Named as a tag would name it, so that it is read back as the same concept.
fn label(Trait { concept, facet, confidence, .. }: Trait, concepts: &Concepts) -> Label {
    let name = concepts.get(&concept).map_or(concept.own_name(), |known| &known.en).to_owned();
    // Rounded, so that a slightly different fit does not rewrite the whole library.
    Label {
        facet,
        name,
        source: LabelSource::Inferred,
        confidence: (confidence * 50.0).round() / 50.0,
    }
}
