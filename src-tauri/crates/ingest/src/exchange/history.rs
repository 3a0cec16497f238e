//! Ratings and play counts from an iTunes library or a table, and out to a table.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    path::Path,
};

use segue_domain::{ProfileId, Span, Track, TrackId, fold};
use segue_library::{ImportedHistory, Library};
use segue_media::{
    Location,
    history::{self, Row},
};
use serde::Serialize;
use specta::Type;

use super::{Result, finder::Finder, read};

#[derive(Debug, Default, Clone, PartialEq, Serialize, Type)]
pub struct HistoryImport {
    /// Tracks that the file has a rating or plays for.
    pub tracks: u32,
    pub rated: u32,
    pub plays: u32,
    /// Rows with history that name nothing in the library.
    pub unresolved: Vec<String>,
    /// Values that were left out, each with its line.
    pub notices: Vec<String>,
}

/// Importing one file twice changes nothing.
pub async fn import_history(
    library: &Library,
    profile: ProfileId,
    path: &Path,
    encoding: Option<&str>,
) -> Result<HistoryImport> {
    let (history, folder) = read(library, path, encoding, history::read).await?;
    let finder = Finder::load(library, profile).await?;
    let mut report = HistoryImport { notices: history.notices, ..HistoryImport::default() };
    let (mut entries, mut listed) = (BTreeMap::new(), HashSet::new());
    for row in history.rows.iter().filter(|row| row.rating.is_some() || row.plays > 0) {
        let Some(track) = find(&finder, row, &folder).map(|track| track.id) else {
            let name = name_of(row);
            report.unresolved.extend(listed.insert(name.clone()).then_some(name));
            continue;
        };
        let blank = ImportedHistory { track, rating: None, plays: 0, last_played: None };
        // A log has a row for each play.
        let entry = entries.entry(track).or_insert(blank);
        entry.rating = row.rating.or(entry.rating);
        entry.plays = entry.plays.saturating_add(row.plays);
        entry.last_played = entry.last_played.max(row.last_played);
    }
    let entries: Vec<_> = entries.into_values().collect();
    library.import_history(profile, &entries).await?;
    report.tracks = entries.len() as u32;
    report.rated = entries.iter().filter(|entry| entry.rating.is_some()).count() as u32;
    report.plays = entries.iter().fold(0, |plays, entry| entry.plays.saturating_add(plays));
    Ok(report)
}

fn find<'a>(finder: &'a Finder, row: &Row, folder: &Path) -> Option<&'a Track> {
    let location = Location::parse(&row.location);
    let in_file = location.map(|at| finder.at(&at, folder, row.start_s)).unwrap_or_default();
    let is_titled = |track: &&Track| fold::identity(&track.title) == fold::identity(&row.title);
    let by_path = in_file.iter().copied().find(|track| in_file.len() == 1 || is_titled(track));
    by_path.or_else(|| finder.named(&row.title, &row.artist, &row.album))
}

fn name_of(row: &Row) -> String {
    match (row.artist.as_str(), row.title.as_str()) {
        (_, "") => row.location.clone(),
        ("", title) => title.to_owned(),
        (artist, title) => format!("{artist} - {title}"),
    }
}

/// Writes every track that was rated or played as CSV, and returns how many there are.
pub async fn export_history(library: &Library, profile: ProfileId) -> Result<Vec<Row>> {
    let entries = library.export_history(profile).await?;
    let ids: Vec<TrackId> = entries.iter().map(|entry| entry.track).collect();
    let tracks = library.tracks(profile, &ids).await?;
    let mut tracks: HashMap<_, _> = tracks.into_iter().map(|track| (track.id, track)).collect();
    let parts =
        library.playables(&ids).await?.into_iter().filter(|one| one.span != Span::default());
    let starts: HashMap<_, _> = parts.map(|part| (part.track, part.span.start_s)).collect();
    let rows = entries.into_iter().filter_map(|entry| {
        let track = tracks.remove(&entry.track)?;
        Some(Row {
            location: track.path.to_string_lossy().into_owned(),
            start_s: starts.get(&track.id).copied(),
            title: track.title,
            artist: track.credit.unwrap_or_default(),
            album: track.album.unwrap_or_default(),
            rating: entry.rating,
            plays: entry.plays,
            last_played: entry.last_played,
        })
    });
    Ok(rows.collect())
}
