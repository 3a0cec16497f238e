//! The listener's changes to the catalogue. None of them touches a file, and a rescan undoes none.

use std::path::Path;

use segue_domain::TrackId;
use sqlx::types::Json;

use super::{Edit, describe};
use crate::{
    Error, Library, Result,
    store::{columns::name, paths},
};

/// Artists on a track, or labels of one facet.
const MOST_NAMES: usize = 200;

impl Library {
    /// Lays `edit` over whatever was edited before, on every track.
    pub async fn edit_tracks(&self, tracks: &[TrackId], edit: &Edit) -> Result<()> {
        let edit = tidy(edit)?;
        let ids: Vec<_> = tracks.iter().map(|track| track.0).collect();
        let mut writing = self.write().await?;
        writing.require("track", ids.iter().copied()).await?;
        let earlier: Vec<(u32, Option<Json<Edit>>)> = sqlx::query_as(
            "SELECT id, edit FROM tracks WHERE id IN (SELECT value FROM json_each(?))",
        )
        .bind(Json(&ids))
        .fetch_all(writing.db())
        .await?;
        let amended = earlier.into_iter().map(|(id, earlier)| {
            let mut amended = earlier.unwrap_or_default().0;
            amended.amend(&edit);
            (id, (amended != Edit::default()).then_some(amended))
        });
        let update =
            "UPDATE tracks SET edit = value->>1 FROM jsonb_each(?1) WHERE tracks.id = value->>0";
        writing.for_all(update, &amended.collect::<Vec<_>>()).await?;
        describe::again(&mut writing, &ids).await?;
        writing.commit().await
    }

    /// Goes back to what the files say.
    pub async fn revert_edits(&self, tracks: &[TrackId]) -> Result<()> {
        let ids: Vec<_> = tracks.iter().map(|track| track.0).collect();
        let mut writing = self.write().await?;
        writing.require("track", ids.iter().copied()).await?;
        let revert = "UPDATE tracks SET edit = NULL WHERE id IN (SELECT value FROM json_each(?1))";
        writing.for_all(revert, &ids).await?;
        describe::again(&mut writing, &ids).await?;
        writing.commit().await
    }

    /// Takes tracks out of the library until [`Library::bring_back`].
    pub async fn remove_tracks(&self, tracks: &[TrackId]) -> Result<()> {
        self.set_removed(tracks, true).await
    }

    pub async fn bring_back(&self, tracks: &[TrackId]) -> Result<()> {
        self.set_removed(tracks, false).await
    }

    /// [`Library::bring_back`] for the file at `path`. Returns its tracks.
    pub async fn bring_back_at(&self, path: &Path) -> Result<Vec<TrackId>> {
        let removed = sqlx::query_scalar(
            "SELECT t.id FROM files f JOIN tracks t ON t.file_id = f.id WHERE f.path = ? AND f.presence = 'present'",
        );
        let removed = removed.bind(paths::encode(path)).fetch_all(&self.readers).await?;
        self.bring_back(&removed.into_iter().map(TrackId).collect::<Vec<_>>()).await?;
        self.tracks_at(path).await
    }

    async fn set_removed(&self, tracks: &[TrackId], removed: bool) -> Result<()> {
        let mut writing = self.write().await?;
        writing.require("track", tracks.iter().map(|track| track.0)).await?;
        let set = "UPDATE tracks SET removed = ? WHERE id IN (SELECT value FROM json_each(?))";
        sqlx::query(set).bind(removed).bind(Json(tracks)).execute(writing.db()).await?;
        writing.log_tracks(tracks.iter().map(|track| track.0));
        writing.commit().await
    }
}

pub(super) fn tidy(edit: &Edit) -> Result<Edit> {
    let album = edit.album.as_deref().map(|album| match album.trim() {
        "" => Ok(""),
        album => name("title", album),
    });
    let labels = edit.labels.iter().map(|(facet, labels)| Ok((*facet, names("label", labels)?)));
    if edit.year.is_some_and(|year| year > 9999) {
        return Err(Error::Refused("a year has at most four digits".into()));
    }
    Ok(Edit {
        title: edit.title.as_deref().map(|title| name("title", title)).transpose()?.map(Into::into),
        artists: edit.artists.as_deref().map(|artists| names("name", artists)).transpose()?,
        album: album.transpose()?.map(Into::into),
        year: edit.year,
        labels: labels.collect::<Result<_>>()?,
    })
}

/// Trimmed, without blanks or repeats.
fn names(what: &str, typed: &[String]) -> Result<Vec<String>> {
    if typed.len() > MOST_NAMES {
        return Err(Error::Refused(format!("a field can hold at most {MOST_NAMES} {what}s")));
    }
    let mut names = Vec::new();
    for typed in typed.iter().filter(|typed| !typed.trim().is_empty()) {
        let name = name(what, typed)?.to_owned();
        if !names.contains(&name) {
            names.push(name);
        }
    }
    Ok(names)
}
