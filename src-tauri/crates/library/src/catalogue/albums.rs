//! Which album a track is on: the same title in the same folder, unless album artists differ.
//! The compilation flag plays no part, since it is often set on one disc only.

use std::{collections::HashMap, path::Path};

use segue_domain::fold;
use sqlx::types::Json;

use super::{Tags, artists::Artists, describe::Source};
use crate::{
    Result,
    store::{Writing, paths},
};

const DISC_WORDS: [&str; 6] = ["cd", "disc", "disk", "disque", "碟", "光盘"];
const NOBODY: [&str; 5] = ["variousartists", "various", "va", "群星", "合辑"];

/// A folder and a folded title.
type Place = (String, String);

/// The album artist, unless it only says that there are many.
pub(super) fn artist_of(tags: &Tags) -> Option<&str> {
    tags.album_artist.as_deref().filter(|name| !NOBODY.contains(&fold::identity(name).as_str()))
}

/// Each track's album, made if it is new.
pub(super) async fn of(
    writing: &mut Writing,
    tracks: &[Source<'_>],
    artists: &Artists<'_>,
) -> Result<Vec<Option<u32>>> {
    let mut places = HashMap::new();
    for written in tracks.iter().filter_map(as_written) {
        places.entry(written).or_insert_with(|| place(written));
    }
    let mut albums = known_in(writing, places.values().collect()).await?;
    let mut last_id = writing.last_id("albums").await?;
    let (mut ids, mut changed) = (Vec::with_capacity(tracks.len()), Vec::new());
    for track in tracks {
        let place = as_written(track).and_then(|written| places.get(&written));
        ids.push(place.map(|place| {
            let artist = artist_of(&track.tags).and_then(|name| artists.id(name));
            let here = albums.entry(place.clone()).or_default();
            if let Some((id, _)) = here.iter().find(|(_, by)| artist.is_none() || *by == artist) {
                return *id;
            }
            // Where only some of an album's tracks name its artist, it takes that artist.
            let unclaimed = here.iter().position(|(_, by)| by.is_none());
            let id = unclaimed.map(|at| here.remove(at).0).unwrap_or_else(|| {
                last_id += 1;
                last_id
            });
            here.push((id, artist));
            changed.push((id, &place.0, &place.1, artist));
            id
        }));
    }
    let upsert = "INSERT INTO albums (id, path, identity, artist_id)
        SELECT value->>0, value->>1, value->>2, value->>3 FROM jsonb_each(?1) WHERE TRUE
        ON CONFLICT (id) DO UPDATE SET artist_id = excluded.artist_id";
    writing.for_all(upsert, &changed).await?;
    Ok(ids)
}

/// The albums at these places, each as its id and its artist.
async fn known_in(
    writing: &mut Writing,
    places: Vec<&Place>,
) -> Result<HashMap<Place, Vec<(u32, Option<u32>)>>> {
    let rows: Vec<(String, String, u32, Option<u32>)> = sqlx::query_as(
        "SELECT path, identity, id, artist_id FROM albums
         WHERE (path, identity) IN (SELECT value->>0, value->>1 FROM jsonb_each(?)) ORDER BY id",
    )
    .bind(Json(places))
    .fetch_all(writing.db())
    .await?;
    let mut albums: HashMap<_, Vec<_>> = HashMap::new();
    for (folder, identity, id, artist) in rows {
        albums.entry((folder, identity)).or_default().push((id, artist));
    }
    Ok(albums)
}

fn as_written<'a>(track: &'a Source) -> Option<(&'a Path, &'a str)> {
    Some((track.path.parent()?, track.tags.album.as_deref()?))
}

fn place((folder, title): (&Path, &str)) -> Place {
    let name = fold::words(&folder.file_name().unwrap_or_default().to_string_lossy());
    let folder = match (before_disc(&name), folder.parent()) {
        (Some(_), Some(parent)) => parent,
        _ => folder,
    };
    let words = fold::words(title);
    let title = before_disc(&words).filter(|title| !title.is_empty()).unwrap_or(title);
    (paths::encode(folder), fold::identity(title))
}

/// What comes before a disc's number in folded words: `the wall` in `the wall cd 2`.
fn before_disc(words: &str) -> Option<&str> {
    let numbered = |rest: &str| {
        let number = rest.split_whitespace().next().unwrap_or_default();
        (1..=2).contains(&number.len()) && number.bytes().all(|digit| digit.is_ascii_digit())
    };
    let mut marks = DISC_WORDS.iter().flat_map(|word| words.match_indices(word));
    marks.find_map(|(at, word)| {
        let (before, rest) = (&words[..at], &words[at + word.len()..]);
        let starts_a_word = !before.ends_with(|c: char| c.is_ascii_alphanumeric());
        (starts_a_word && numbered(rest)).then(|| before.trim_end())
    })
}
