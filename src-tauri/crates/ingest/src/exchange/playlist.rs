//! M3U playlists to collections, and back.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use segue_domain::{PlaylistId, ProfileId, Track, TrackId};
use segue_library::Library;
use segue_media::playlist::{self, Item};
use serde::Serialize;
use specta::Type;

use super::{Result, finder::Finder, read};

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct PlaylistImport {
    /// `None` when no line resolved, and so no collection was made.
    pub id: Option<PlaylistId>,
    pub name: String,
    pub tracks: Vec<Track>,
    /// The lines that name nothing in the library, as they were written.
    pub unresolved: Vec<String>,
}

pub fn is_playlist(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("m3u") || extension.eq_ignore_ascii_case("m3u8")
}

/// The files that a playlist names and that exist on this computer.
pub async fn files_of_playlist(library: &Library, path: &Path) -> Result<Vec<PathBuf>> {
    let (list, folder) = read(library, path, None, playlist::read).await?;
    let existing = tokio::task::spawn_blocking(move || {
        let locations = list.entries.into_iter().filter_map(|entry| entry.location);
        let spellings = locations.map(|location| [location.unescaped(), location]);
        let files = spellings.filter_map(|spellings| {
            spellings.iter().rev().map(|at| at.from_folder(&folder)).find(|file| file.is_file())
        });
        files.collect()
    });
    Ok(existing.await.unwrap_or_default())
}

/// Makes a collection of the library's tracks that the playlist names. If one with that name and
/// those tracks is there already, it makes no second.
pub async fn import_playlist(
    library: &Library,
    profile: ProfileId,
    path: &Path,
    encoding: Option<&str>,
) -> Result<PlaylistImport> {
    let (list, folder) = read(library, path, encoding, playlist::read).await?;
    let finder = Finder::load(library, profile).await?;
    let (mut tracks, mut unresolved) = (Vec::new(), Vec::new());
    for entry in list.entries {
        let found = entry.location.map(|location| finder.at(&location, &folder, entry.start_s));
        match found.filter(|found| !found.is_empty()) {
            Some(found) => tracks.extend(found.into_iter().cloned()),
            None => unresolved.push(entry.line),
        }
    }
    let ids: Vec<_> = tracks.iter().map(|track| track.id).collect();
    let id = match twin(library, profile, &list.name, &ids).await? {
        None if !ids.is_empty() => Some(library.create_playlist(profile, &list.name, &ids).await?),
        twin => twin,
    };
    Ok(PlaylistImport { id, name: list.name, tracks, unresolved })
}

async fn twin(
    library: &Library,
    profile: ProfileId,
    name: &str,
    tracks: &[TrackId],
) -> Result<Option<PlaylistId>> {
    for playlist in library.playlists(profile).await? {
        if playlist.name == name && library.playlist_tracks(playlist.id).await? == tracks {
            return Ok(Some(playlist.id));
        }
    }
    Ok(None)
}

/// Writes an M3U8 with absolute paths.
pub async fn export_playlist(
    library: &Library,
    profile: ProfileId,
    name: &str,
    tracks: &[TrackId],
) -> Result<String> {
    let rows = library.tracks(profile, tracks).await?;
    let rows: HashMap<_, _> = rows.into_iter().map(|track| (track.id, track)).collect();
    let items = library.playables(tracks).await?.into_iter().filter_map(|playable| {
        let track = rows.get(&playable.track)?;
        Some(Item {
            path: playable.path,
            span: playable.span,
            title: track.title.clone(),
            artists: track.artists.clone(),
            duration_s: playable.duration_s,
        })
    });
    Ok(playlist::render(name, &items.collect::<Vec<_>>()))
}
