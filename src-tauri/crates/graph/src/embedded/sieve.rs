//! Which tracks satisfy a set of constraints.

use std::collections::HashSet;

use segue_domain::{AlbumId, ArtistId, ConceptId, Constraints, RecordingId, Stance, Test, TrackId};

use super::store::{Row, Store};

/// Cheap facts first, so that the ear listens only to what is left.
pub fn admitted<'a>(store: &'a Store, constraints: &Constraints) -> Vec<&'a Row> {
    let Constraints { only, never, artists, not_artists, albums, not_albums, .. } = constraints;
    let only = only.as_ref().map(|tracks| Copies::of(store, tracks));
    let never = Copies::of(store, never);
    let by = |row: &Row, artists: &[ArtistId]| row.artists.iter().any(|id| artists.contains(id));
    let on = |row: &Row, albums: &[AlbumId]| row.album.is_some_and(|id| albums.contains(&id));

    let mut rows: Vec<&Row> = (store.rows.iter())
        .filter(|row| row.available && (constraints.by_name || !row.excluded))
        .filter(|row| (artists.is_empty() || by(row, artists)) && !by(row, not_artists))
        .filter(|row| (albums.is_empty() || on(row, albums)) && !on(row, not_albums))
        .filter(|row| constraints.ranges.iter().all(|r| r.admits(row.measure(r.measure))))
        .filter(|row| constraints.among.as_ref().is_none_or(|among| among.contains(&row.id)))
        .filter(|row| only.as_ref().is_none_or(|only| only.has_recording(row)))
        .filter(|row| !never.has_recording(row) && !never.has_song(row))
        .collect();
    for alternatives in &constraints.tests {
        let passed: Vec<_> = alternatives.iter().map(|test| passes(store, &rows, test)).collect();
        let mut kept = (0..).map(|at| passed.iter().any(|passed| passed[at]));
        rows.retain(|_| kept.next() == Some(true));
    }
    rows
}

/// Some tracks, with their other copies.
#[derive(Default)]
pub struct Copies {
    pub recordings: HashSet<RecordingId>,
    artists: HashSet<ArtistId>,
    pub songs: HashSet<u64>,
}

impl Copies {
    pub fn of(store: &Store, tracks: &HashSet<TrackId>) -> Self {
        let mut copies = Self::default();
        for row in tracks.iter().filter_map(|&track| store.row(track)) {
            copies.recordings.insert(row.recording);
            copies.artists.extend(row.artists.first());
            copies.songs.extend(row.song());
        }
        copies
    }

    fn has_recording(&self, row: &Row) -> bool {
        self.recordings.contains(&row.recording)
    }

    fn has_song(&self, row: &Row) -> bool {
        // The artist comes first to spare folding every title in the library.
        row.artists.first().is_some_and(|artist| self.artists.contains(artist))
            && row.song().is_some_and(|song| self.songs.contains(&song))
    }
}

fn passes(store: &Store, rows: &[&Row], test: &Test) -> Vec<bool> {
    let (is, is_not) = (table(store, &test.is), table(store, &test.is_not));
    let with_language = store.glossary.any_language(&test.is);
    let mut verdicts: Vec<Option<bool>> = (rows.iter())
        .map(|row| {
            let mut denied = false;
            for mark in store.marks(row, with_language) {
                if is[mark.concept] {
                    return Some(true);
                }
                denied |= mark.is_own() && is_not[mark.concept];
            }
            if denied { Some(false) } else { (test.sung && row.has_lyrics).then_some(true) }
        })
        .collect();

    let open = verdicts.iter_mut().zip(rows).filter(|(verdict, _)| verdict.is_none());
    if let Some(ear) = &test.ear {
        let heard: Vec<_> = open.filter_map(|(verdict, row)| Some((verdict, row.lines?))).collect();
        let readings = store.readings(heard.iter().map(|&(_, lines)| lines), ear);
        for ((verdict, _), reading) in heard.into_iter().zip(readings) {
            *verdict = Some(reading > 0.0);
        }
    } else {
        open.for_each(|(verdict, _)| *verdict = Some(false));
    }
    verdicts.into_iter().map(|verdict| verdict == Some(test.stance == Stance::Want)).collect()
}

fn table(store: &Store, concepts: &[ConceptId]) -> Vec<bool> {
    let mut table = vec![false; store.glossary.len()];
    for number in concepts.iter().filter_map(|concept| store.glossary.number(concept)) {
        table[number] = true;
    }
    table
}
