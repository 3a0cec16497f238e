//! Gives the tracks of files that were read their ids and recordings, and writes them.

use std::collections::HashMap;

use segue_domain::{Span, TrackId};
use sqlx::types::Json;

use super::{
    ScannedTrack,
    apply::Placed,
    describe::{self, Source},
    lyrics,
    same_song::{self, Former, in_ms},
};
use crate::{
    Result,
    store::{Writing, columns::now},
};

/// A stretch of audio, whichever file holds it: a hash, and a span in milliseconds.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Audio(String, (i64, Option<i64>));

impl Audio {
    fn new(hash: &str, span: Span) -> Self {
        Self(hash.to_owned(), in_ms(span))
    }
}

struct Entry<'a> {
    id: u32,
    part: u32,
    recording: u32,
    file: &'a Placed<'a>,
    track: &'a ScannedTrack,
    former: Option<&'a Former>,
    same_audio: bool,
}

/// The recordings that these files' audio already belongs to. Ask before their rows are rewritten.
pub(super) async fn recordings_of(
    writing: &mut Writing,
    files: &[Placed<'_>],
) -> Result<HashMap<Audio, u32>> {
    let rows: Vec<(String, f64, Option<f64>, u32)> = sqlx::query_as(
        "SELECT DISTINCT f.hash, t.start_s, t.end_s, t.recording_id
         FROM files f JOIN tracks t ON t.file_id = f.id
         WHERE f.hash IN (SELECT value FROM json_each(?)) AND NOT t.retired",
    )
    .bind(Json(files.iter().map(|file| &file.hash).collect::<Vec<_>>()))
    .fetch_all(writing.db())
    .await?;
    let recordings = rows.into_iter().map(|(hash, start_s, end_s, recording)| {
        (Audio::new(&hash, Span { start_s, end_s }), recording)
    });
    Ok(recordings.collect())
}

/// Returns each file's tracks.
pub(super) async fn write(
    writing: &mut Writing,
    files: &[Placed<'_>],
    recordings: HashMap<Audio, u32>,
) -> Result<Vec<Vec<TrackId>>> {
    let reread = files.iter().filter(|file| file.has_same_audio.is_some()).map(|file| file.id);
    let reread: Vec<_> = reread.collect();
    let formers = Former::of_files(writing.db(), &reread).await?;
    let entries = identify(writing, files, &formers, recordings).await?;

    // Those that the file still has are brought back as they are written. Until then each
    // gives up its place in the cue sheet, which another may take.
    let former_ids: Vec<_> = formers.iter().map(|former| former.id).collect();
    let retire = "UPDATE tracks SET retired = TRUE, part = iif(part = 0, 0, -id)
        WHERE id IN (SELECT value FROM json_each(?1))";
    writing.for_all(retire, &former_ids).await?;
    describe::unlink_artists(writing, &former_ids).await?;
    write_rows(writing, &entries).await?;
    forget_analysis(writing, &entries).await?;
    let texts: Vec<_> =
        entries.iter().map(|entry| (entry.id, entry.track.lyrics.as_ref())).collect();
    lyrics::write(writing, &texts).await?;

    writing.log_tracks(former_ids);
    writing.log_tracks(entries.iter().filter(|entry| entry.former.is_none()).map(|entry| entry.id));
    let mut ids = entries.iter().map(|entry| TrackId(entry.id));
    Ok(files.iter().map(|placed| ids.by_ref().take(placed.file.tracks.len()).collect()).collect())
}

async fn identify<'a>(
    writing: &mut Writing,
    files: &'a [Placed<'a>],
    formers: &'a [Former],
    mut recordings: HashMap<Audio, u32>,
) -> Result<Vec<Entry<'a>>> {
    let formers: HashMap<_, _> = (formers.chunk_by(|a, b| a.file_id == b.file_id))
        .map(|of_file| (of_file[0].file_id, of_file))
        .collect();
    let mut last_track = writing.last_id("tracks").await?;
    let last_recording = writing.last_id("recordings").await?;
    let (mut entries, mut new_tracks, mut new_recordings) =
        (Vec::new(), HashMap::new(), Vec::new());
    for file in files {
        let tracks = &file.file.tracks;
        let has_same_audio = file.has_same_audio == Some(true);
        let own_formers = formers.get(&file.id).copied().unwrap_or_default();
        let paired = same_song::pair(own_formers, tracks, has_same_audio);
        let first_part = u32::from(!same_song::is_whole(tracks));
        for ((part, track), former) in (first_part..).zip(tracks).zip(paired) {
            let audio = Audio::new(&file.hash, track.span);
            let unchanged =
                former.filter(|former| has_same_audio && in_ms(former.span()) == in_ms(track.span));
            let recording = match unchanged {
                Some(former) => former.recording_id,
                None => *recordings.entry(audio).or_insert_with(|| {
                    new_recordings.push(last_recording + new_recordings.len() as u32 + 1);
                    last_recording + new_recordings.len() as u32
                }),
            };
            let id = former.map(|former| former.id).unwrap_or_else(|| {
                *new_tracks.entry((file.id, part)).or_insert_with(|| {
                    last_track += 1;
                    last_track
                })
            });
            let same_audio = unchanged.is_some();
            entries.push(Entry { id, part, recording, file, track, former, same_audio });
        }
    }
    let insert = "INSERT INTO recordings (id) SELECT value FROM json_each(?1)";
    writing.for_all(insert, &new_recordings).await?;
    Ok(entries)
}

async fn write_rows(writing: &mut Writing, entries: &[Entry<'_>]) -> Result<()> {
    let sources = entries.iter().map(|entry| {
        let edit = entry.former.and_then(|former| former.edit.as_deref());
        Source::new(entry.id, &entry.file.file.path, &entry.track.tags, edit)
    });
    let sources: Vec<_> = sources.collect();
    let described = describe::all(writing, &sources).await?;
    let added_at = now();
    let rows = entries.iter().zip(&described).map(|(entry, described)| {
        let ScannedTrack { span, duration_s, tags, .. } = entry.track;
        let place = (entry.file.id, entry.part, entry.recording, span.start_s, span.end_s);
        (place, (duration_s, added_at, tags.disc_no, tags.track_no), described, tags)
    });
    let upsert = "INSERT INTO tracks (
            file_id, part, recording_id, start_s, end_s, stated_s, added_at, disc_no, track_no,
            id, title, credit, artists, album, album_id, year, labels, search_text, tags)
        SELECT value->>'$[0][0]', value->>'$[0][1]', value->>'$[0][2]', value->>'$[0][3]',
            value->>'$[0][4]', value->>'$[1][0]', value->>'$[1][1]', value->>'$[1][2]',
            value->>'$[1][3]', value->>'$[2][0]', value->>'$[2][1]', value->>'$[2][2]',
            value->>'$[2][3]', value->>'$[2][4]', value->>'$[2][5]', value->>'$[2][6]',
            value->>'$[2][7]', value->>'$[2][8]', value->>3
        FROM jsonb_each(?1) WHERE TRUE
        ON CONFLICT (id) DO UPDATE SET
            part = excluded.part,
            recording_id = excluded.recording_id, start_s = excluded.start_s, end_s = excluded.end_s,
            stated_s = excluded.stated_s, disc_no = excluded.disc_no, track_no = excluded.track_no,
            title = excluded.title, credit = excluded.credit, artists = excluded.artists,
            album = excluded.album, album_id = excluded.album_id, year = excluded.year,
            labels = excluded.labels, search_text = excluded.search_text, tags = excluded.tags,
            retired = FALSE";
    writing.for_all(upsert, &rows.collect::<Vec<_>>()).await?;
    describe::link_artists(writing, &described).await
}

/// What was heard in a track no longer holds once its audio has changed.
async fn forget_analysis(writing: &mut Writing, entries: &[Entry<'_>]) -> Result<()> {
    let changed = entries.iter().filter(|entry| entry.former.is_some() && !entry.same_audio);
    let changed: Vec<_> = changed.map(|entry| entry.id).collect();
    let forget = "UPDATE tracks SET decoded_s = NULL WHERE id IN (SELECT value FROM json_each(?1));
        DELETE FROM descriptors WHERE track_id IN (SELECT value FROM json_each(?1));
        DELETE FROM fingerprints WHERE track_id IN (SELECT value FROM json_each(?1));
        DELETE FROM embeddings WHERE track_id IN (SELECT value FROM json_each(?1));
        DELETE FROM analysis_failures WHERE track_id IN (SELECT value FROM json_each(?1));
        DELETE FROM measured_loudness WHERE track_id IN (SELECT value FROM json_each(?1));
        DELETE FROM heard_languages WHERE track_id IN (SELECT value FROM json_each(?1));
        DELETE FROM inferred_labels WHERE track_id IN (SELECT value FROM json_each(?1))";
    writing.for_all(forget, &changed).await
}
