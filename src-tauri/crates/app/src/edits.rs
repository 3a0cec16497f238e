//! A track's details, and the listener's changes to the catalogue. None of them touches a file.

use segue_domain::{ArtistId, Facet, LabelSource, Locale, TrackId};
use segue_language::Vocabulary;
use segue_library::{Edit, Exclusion, TrackDetails};

use crate::{Result, Segue, Undo};

impl Segue {
    /// Labels that Segue inferred are named in `locale`; the others stay as they were written.
    pub async fn details(&self, track: TrackId, locale: Locale) -> Result<TrackDetails> {
        let mut details = self.library().details(self.profile(), track).await?;
        for label in details.labels.iter_mut().filter(|label| label.source == LabelSource::Inferred)
        {
            let vocabulary = Vocabulary::builtin();
            let id = vocabulary.resolve(label.facet, &label.name).into_iter().next();
            if let Some(concept) = id.and_then(|id| vocabulary.get(&id)) {
                concept.name(locale).clone_into(&mut label.name);
            }
        }
        details.sounds = self.selector().await?.describe(track, locale).await?;
        Ok(details)
    }

    /// The labels of a facet that requests understand, to suggest while one is typed.
    pub fn known_labels(&self, facet: Facet, locale: Locale) -> Vec<String> {
        let concepts = Vocabulary::builtin().concepts().iter();
        let concepts = concepts.filter(|concept| concept.facet == facet);
        concepts.map(|concept| concept.name(locale).to_owned()).collect()
    }

    /// Every concept that a request or a profile can name.
    pub fn concepts(&self) -> Vec<segue_domain::Concept> {
        Vocabulary::builtin().concepts().into()
    }

    pub async fn edit_tracks(&self, tracks: &[TrackId], edit: &Edit) -> Result<Undo> {
        Ok(self.library().edit_tracks(tracks, edit).await?.into())
    }

    pub async fn revert_edits(&self, tracks: &[TrackId]) -> Result<Undo> {
        Ok(self.library().revert_edits(tracks).await?.into())
    }

    pub async fn merge_artists(&self, from: ArtistId, into: ArtistId) -> Result<Undo> {
        Ok(self.library().merge_artists(from, into).await?.into())
    }

    pub async fn unmerge_artist(&self, artist: ArtistId) -> Result<Undo> {
        Ok(self.library().unmerge_artist(artist).await?.into())
    }

    pub async fn remove_tracks(&self, tracks: &[TrackId]) -> Result<()> {
        Ok(self.library().remove_tracks(tracks).await?)
    }

    pub async fn bring_back(&self, tracks: &[TrackId]) -> Result<()> {
        Ok(self.library().bring_back(tracks).await?)
    }

    pub async fn exclusions(&self) -> Result<Vec<Exclusion>> {
        Ok(self.library().exclusions().await?)
    }

    pub async fn exclude(&self, exclusion: Exclusion) -> Result<()> {
        // The catalogue knows a folder by its real path, and a picker may give a link to it.
        let exclusion = match exclusion {
            Exclusion::Folder { path } => {
                let real = move || dunce::canonicalize(&path).unwrap_or(path);
                Exclusion::Folder { path: tokio::task::spawn_blocking(real).await? }
            }
            genre => genre,
        };
        Ok(self.library().exclude(&exclusion).await?)
    }

    pub async fn include(&self, exclusion: &Exclusion) -> Result<()> {
        Ok(self.library().include(exclusion).await?)
    }
}
