//! The listener's changes to the catalogue. None of them touches a file, and a rescan undoes none.

use std::{collections::BTreeMap, path::Path};

use segue_domain::TrackId;
use serde::{Deserialize, Serialize};
use sqlx::types::Json;

use super::{Edit, describe};
use crate::{
    Error, Library, Result, Reversal,
    store::{columns::name, paths},
};

/// Artists on a track, or labels of one facet.
const MOST_NAMES: usize = 200;

/// One track's edit before and after a change.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct EditChange {
    before: Edit,
    after: Edit,
}

impl Library {
    /// Lays `edit` over whatever was edited before, on every track.
    pub async fn edit_tracks(&self, tracks: &[TrackId], edit: &Edit) -> Result<Reversal> {
        let later = tidy(edit)?;
        self.change_edits(tracks, |_, edit| edit.amend(&later)).await
    }

    /// Goes back to what the files say.
    pub async fn revert_edits(&self, tracks: &[TrackId]) -> Result<Reversal> {
        self.change_edits(tracks, |_, edit| *edit = Edit::default()).await
    }

    /// Puts back the fields that were changed, and leaves the others as they are now.
    pub(crate) async fn reverse_edits(&self, changes: BTreeMap<TrackId, EditChange>) -> Result<()> {
        let tracks: Vec<_> = changes.keys().copied().collect();
        let reverse = |track, edit: &mut Edit| {
            let EditChange { before, after } = &changes[&track];
            edit.reverse(before, after);
        };
        self.change_edits(&tracks, reverse).await.map(drop)
    }

    async fn change_edits(
        &self,
        tracks: &[TrackId],
        change: impl Fn(TrackId, &mut Edit),
    ) -> Result<Reversal> {
        let ids: Vec<_> = tracks.iter().map(|track| track.0).collect();
        let mut writing = self.write().await?;
        writing.require("track", ids.iter().copied()).await?;
        let earlier: Vec<(u32, Option<Json<Edit>>)> = sqlx::query_as(
            "SELECT id, edit FROM tracks WHERE id IN (SELECT value FROM json_each(?))",
        )
        .bind(Json(&ids))
        .fetch_all(writing.db())
        .await?;
        let mut changes = BTreeMap::new();
        for (id, earlier) in earlier {
            let before = earlier.unwrap_or_default().0;
            let mut after = before.clone();
            change(TrackId(id), &mut after);
            changes.insert(TrackId(id), EditChange { before, after });
        }
        let rows: Vec<_> = (changes.iter())
            .map(|(id, EditChange { after, .. })| {
                (id, (*after != Edit::default()).then_some(after))
            })
            .collect();
        let update =
            "UPDATE tracks SET edit = value->>1 FROM jsonb_each(?1) WHERE tracks.id = value->>0";
        writing.for_all(update, &rows).await?;
        describe::again(&mut writing, &ids).await?;
        writing.commit().await?;
        Ok(Reversal::Edits(changes))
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
