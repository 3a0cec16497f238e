//! Derives what a track shows from its tags, the listener's edit and the merged artists.

use std::{borrow::Cow, path::Path};

use serde::{Serialize, Serializer};
use sqlx::types::Json;

use super::{Edit, Tags, albums, artists::Artists};
use crate::{
    Result,
    browse::search_text,
    store::{Writing, paths},
};

pub(super) struct Source<'a> {
    pub id: u32,
    pub path: &'a Path,
    /// With the edit over them.
    pub tags: Cow<'a, Tags>,
}

impl<'a> Source<'a> {
    pub fn new(id: u32, path: &'a Path, tags: &'a Tags, edit: Option<&Edit>) -> Self {
        Self {
            id,
            path,
            tags: edit.map_or(Cow::Borrowed(tags), |edit| Cow::Owned(edit.over(tags))),
        }
    }
}

pub(super) struct Described<'a> {
    source: &'a Source<'a>,
    credit: Option<String>,
    artists: Vec<(u32, String)>,
    album_id: Option<u32>,
    search_text: String,
}

/// The id, then the derived columns in the order of the table.
impl Serialize for Described<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { source: Source { id, tags, .. }, credit, artists, album_id, search_text } = self;
        let Tags { title, album, year, labels, .. } = &**tags;
        (id, title, credit, artists, album, album_id, year, labels, search_text)
            .serialize(serializer)
    }
}

/// Makes the artists and albums that are new.
pub(super) async fn all<'a>(
    writing: &mut Writing,
    sources: &'a [Source<'a>],
) -> Result<Vec<Described<'a>>> {
    let names = sources.iter().flat_map(|Source { tags, .. }| {
        tags.artists.iter().map(String::as_str).chain(albums::artist_of(tags))
    });
    let known = Artists::named(writing, names.collect()).await?;
    let album_ids = albums::of(writing, sources, &known).await?;
    let described = sources.iter().zip(album_ids).map(|(source, album_id)| {
        let artists = known.credited(&source.tags.artists);
        let names: Vec<_> = artists.iter().map(|(_, name)| name.as_str()).collect();
        let credit = match &source.tags.credit {
            Some(credit) if !known.any_merged(&source.tags.artists) => Some(credit.clone()),
            _ => (!names.is_empty()).then(|| names.join(", ")),
        };
        let search_text = search_text(&source.tags, &names);
        Described { source, credit, artists, album_id, search_text }
    });
    Ok(described.collect())
}

/// Describes stored tracks afresh, after an edit or a merge.
pub(super) async fn again(writing: &mut Writing, tracks: &[u32]) -> Result<()> {
    type Row = (u32, String, Json<Tags>, Option<Json<Edit>>);
    for tracks in tracks.chunks(1000) {
        let rows: Vec<Row> = sqlx::query_as(
            "SELECT t.id, f.path, t.tags, t.edit FROM tracks t JOIN files f ON f.id = t.file_id
             WHERE t.id IN (SELECT value FROM json_each(?))",
        )
        .bind(Json(tracks))
        .fetch_all(writing.db())
        .await?;
        let files: Vec<_> = rows.iter().map(|row| paths::decode(row.1.clone())).collect();
        let sources = rows.iter().zip(&files);
        let sources: Vec<_> = sources
            .map(|((id, _, tags, edit), path)| Source::new(*id, path, tags, edit.as_deref()))
            .collect();
        let described = all(writing, &sources).await?;
        unlink_artists(writing, tracks).await?;
        let update = "UPDATE tracks SET
                title = value->>1, credit = value->>2, artists = value->>3, album = value->>4,
                album_id = value->>5, year = value->>6, labels = value->>7, search_text = value->>8
            FROM jsonb_each(?1) WHERE tracks.id = value->>0";
        writing.for_all(update, &described).await?;
        link_artists(writing, &described).await?;
    }
    writing.log_tracks(tracks.iter().copied());
    Ok(())
}

/// Call it while the tracks still name their former artists.
pub(super) async fn unlink_artists(writing: &mut Writing, tracks: &[u32]) -> Result<()> {
    let unlink = "DELETE FROM artist_tracks WHERE (artist_id, track_id) IN (
        SELECT a.value->>0, t.id FROM tracks t, json_each(t.artists) a
        WHERE t.id IN (SELECT value FROM json_each(?1)))";
    writing.for_all(unlink, tracks).await
}

pub(super) async fn link_artists(writing: &mut Writing, tracks: &[Described<'_>]) -> Result<()> {
    let links = tracks
        .iter()
        .flat_map(|track| track.artists.iter().map(|(artist, _)| (*artist, track.source.id)));
    let links: Vec<_> = links.collect();
    let link = "INSERT OR IGNORE INTO artist_tracks (artist_id, track_id)
        SELECT value->>0, value->>1 FROM jsonb_each(?1)";
    writing.for_all(link, &links).await
}
