//! Who an artist is: a folded name, or the artist that the listener merged it into.

use std::collections::HashMap;

use segue_domain::{ArtistId, fold};
use serde::{Deserialize, Serialize};
use sqlx::types::Json;

use super::describe;
use crate::{Error, Library, Result, Reversal, store::Writing};

/// The artists behind a batch of names, by the name as it was written.
pub(super) struct Artists<'a>(HashMap<&'a str, Artist>);

#[derive(Clone)]
struct Artist {
    id: u32,
    /// The name to show instead, for a spelling that was merged away.
    merged_as: Option<String>,
}

impl<'a> Artists<'a> {
    /// Makes those that are new.
    pub async fn named(writing: &mut Writing, names: Vec<&'a str>) -> Result<Self> {
        let mut identities = HashMap::new();
        for &name in &names {
            identities.entry(name).or_insert_with(|| fold::identity(name));
        }
        let Json(rows): Json<Vec<(String, u32, Option<String>)>> = sqlx::query_scalar(
            "SELECT json_group_array(json_array(a.identity, coalesce(m.id, a.id), m.name))
             FROM artists a LEFT JOIN artists m ON m.id = a.merged_into
             WHERE a.identity IN (SELECT value FROM json_each(?))",
        )
        .bind(Json(identities.values().collect::<Vec<_>>()))
        .fetch_one(writing.db())
        .await?;
        let mut known: HashMap<_, _> = rows
            .into_iter()
            .map(|(identity, id, merged_as)| (identity, Artist { id, merged_as }))
            .collect();

        let last_id = writing.last_id("artists").await?;
        let (mut artists, mut new) = (HashMap::new(), Vec::new());
        for name in names {
            let Some(identity) = identities.remove(name) else { continue };
            let artist = known.entry(identity).or_insert_with_key(|identity| {
                let id = last_id + new.len() as u32 + 1;
                new.push((id, identity.clone(), name));
                Artist { id, merged_as: None }
            });
            artists.insert(name, artist.clone());
        }
        let insert = "INSERT INTO artists (id, identity, name)
            SELECT value->>0, value->>1, value->>2 FROM jsonb_each(?1)";
        writing.for_all(insert, &new).await?;
        Ok(Self(artists))
    }

    pub fn id(&self, name: &str) -> Option<u32> {
        self.0.get(name).map(|artist| artist.id)
    }

    /// Each artist once, spelt as this track spells them unless that spelling was merged away.
    pub fn credited(&self, names: &[String]) -> Vec<(u32, String)> {
        let mut credited: Vec<(u32, String)> = Vec::with_capacity(names.len());
        for name in names {
            if let Some(artist) = self.0.get(name.as_str())
                && credited.iter().all(|(id, _)| *id != artist.id)
            {
                credited.push((artist.id, artist.merged_as.as_ref().unwrap_or(name).clone()));
            }
        }
        credited
    }

    pub fn any_merged(&self, names: &[String]) -> bool {
        let mut artists = names.iter().filter_map(|name| self.0.get(name.as_str()));
        artists.any(|artist| artist.merged_as.is_some())
    }
}

/// How things stood around one artist before a merge or a separation.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FormerArtist {
    id: u32,
    /// The artist and its other spellings, each with the artist that it was merged into.
    spellings: Vec<(u32, Option<u32>)>,
    albums: Vec<u32>,
}

impl Library {
    /// Makes `from` another spelling of `into`, in files that are scanned later too.
    pub async fn merge_artists(&self, from: ArtistId, into: ArtistId) -> Result<Reversal> {
        let mut writing = self.write().await?;
        writing.require("artist", [from.0, into.0]).await?;
        let target =
            sqlx::query_scalar("SELECT coalesce(merged_into, id) FROM artists WHERE id = ?");
        let into: u32 = target.bind(into.0).fetch_one(writing.db()).await?;
        if into == from.0 {
            return Err(Error::Refused("these are already one artist; choose another".into()));
        }
        let former = FormerArtist::read(&mut writing, from).await?;
        let tracks = tracks_by(&mut writing, from.0).await?;
        sqlx::query(
            "UPDATE artists SET merged_into = ?2 WHERE id = ?1 OR merged_into = ?1;
             UPDATE albums SET artist_id = ?2 WHERE artist_id = ?1",
        )
        .bind(from.0)
        .bind(into)
        .execute(writing.db())
        .await?;
        describe::again(&mut writing, &tracks).await?;
        writing.commit().await?;
        Ok(Reversal::Artist(former))
    }

    /// Undoes every merge into this artist.
    pub async fn unmerge_artist(&self, artist: ArtistId) -> Result<Reversal> {
        let mut writing = self.write().await?;
        writing.require("artist", [artist.0]).await?;
        let former = FormerArtist::read(&mut writing, artist).await?;
        let tracks = tracks_by(&mut writing, artist.0).await?;
        let unmerge = sqlx::query("UPDATE artists SET merged_into = NULL WHERE merged_into = ?");
        unmerge.bind(artist.0).execute(writing.db()).await?;
        describe::again(&mut writing, &tracks).await?;
        writing.commit().await?;
        Ok(Reversal::Artist(former))
    }

    pub(crate) async fn restore_artist(&self, former: FormerArtist) -> Result<()> {
        let mut writing = self.write().await?;
        let now_under = sqlx::query_scalar(
            "SELECT DISTINCT coalesce(merged_into, id) FROM artists
             WHERE id IN (SELECT value->>0 FROM json_each(?))",
        );
        let now_under: Vec<u32> =
            now_under.bind(Json(&former.spellings)).fetch_all(writing.db()).await?;
        let mut tracks = Vec::new();
        for artist in now_under {
            tracks.extend(tracks_by(&mut writing, artist).await?);
        }
        tracks.sort_unstable();
        tracks.dedup();
        // The last statement keeps a later merge from leaving an artist under one that is merged.
        let restore = sqlx::query(
            "UPDATE artists SET merged_into = value->>1 FROM json_each(?1) WHERE artists.id = value->>0;
             UPDATE albums SET artist_id = ?2 WHERE id IN (SELECT value FROM json_each(?3));
             UPDATE artists SET merged_into = above.merged_into FROM artists above
             WHERE above.id = artists.merged_into AND above.merged_into IS NOT NULL",
        );
        let restore = restore.bind(Json(&former.spellings)).bind(former.id);
        restore.bind(Json(&former.albums)).execute(writing.db()).await?;
        describe::again(&mut writing, &tracks).await?;
        writing.commit().await
    }
}

impl FormerArtist {
    async fn read(writing: &mut Writing, ArtistId(id): ArtistId) -> Result<Self> {
        let spellings =
            sqlx::query_as("SELECT id, merged_into FROM artists WHERE id = ?1 OR merged_into = ?1");
        let spellings = spellings.bind(id).fetch_all(writing.db()).await?;
        let albums = sqlx::query_scalar("SELECT id FROM albums WHERE artist_id = ?");
        let albums = albums.bind(id).fetch_all(writing.db()).await?;
        Ok(Self { id, spellings, albums })
    }
}

async fn tracks_by(writing: &mut Writing, artist: u32) -> Result<Vec<u32>> {
    let tracks = sqlx::query_scalar(
        "SELECT track_id FROM artist_tracks WHERE artist_id = ?1
         UNION SELECT t.id FROM albums a JOIN tracks t ON t.album_id = a.id WHERE a.artist_id = ?1",
    );
    Ok(tracks.bind(artist).fetch_all(writing.db()).await?)
}
