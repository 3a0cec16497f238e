//! The plain facts of every track, in memory, for filters, orders and counts over the whole library.
//!
//! SQLite would read every track's tags to scan these few columns. This copy follows the change log.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    ops::Range,
    path::MAIN_SEPARATOR,
    sync::Arc,
};

use segue_domain::{
    AlbumId, ArtistId, Change, ChangeNo, Key, ProfileId, RecordingId, Timestamp, TrackId,
};
use sqlx::{AssertSqlSafe, types::Json};

use crate::{Library, Result};

const PAGE: usize = 5000;

/// Every track that the record has had, as far as the change log has been read.
#[derive(Debug, Default, Clone)]
pub struct Inventory {
    seen: Option<ChangeNo>,
    tracks: BTreeMap<TrackId, InventoryTrack>,
    /// One copy of each text that many tracks share.
    texts: HashSet<Arc<str>>,
}

/// One track of an [`Inventory`].
#[derive(Debug, Clone, PartialEq)]
pub struct InventoryTrack {
    pub id: TrackId,
    pub recording: RecordingId,
    /// Whether it is in the library.
    pub is_listed: bool,
    /// Whether it is in the library, and its file is there.
    pub is_playable: bool,
    pub artists: Vec<(ArtistId, Arc<str>)>,
    pub album: Option<(AlbumId, Arc<str>)>,
    /// The file's own or the listener's, as written.
    pub genres: Vec<Arc<str>>,
    /// The path of the folder that holds the file.
    pub folder: Arc<str>,
    pub format: Arc<str>,
    pub added_at: Timestamp,
    pub year: Option<u16>,
    pub duration_s: Option<f64>,
    pub bpm: Option<f32>,
    pub key: Option<Key>,
}

/// How often a recording was played in some time, and when last. An unknown date is 0.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct PlayCount {
    pub times: u32,
    pub last: Timestamp,
}

#[derive(serde::Deserialize)]
struct Row {
    id: TrackId,
    recording: RecordingId,
    listed: u8,
    present: u8,
    artists: Vec<(ArtistId, String)>,
    album_id: Option<AlbumId>,
    album: Option<String>,
    genres: Option<Vec<String>>,
    path: String,
    format: String,
    added_at: Timestamp,
    year: Option<u16>,
    duration_s: Option<f64>,
    bpm: Option<f32>,
    key: Option<String>,
}

impl Inventory {
    /// The tracks of the library, by id.
    pub fn listed(&self) -> impl Iterator<Item = &InventoryTrack> {
        self.tracks.values().filter(|track| track.is_listed)
    }

    /// The tracks that can be played now, by id.
    pub fn playable(&self) -> impl Iterator<Item = &InventoryTrack> {
        self.tracks.values().filter(|track| track.is_playable)
    }

    pub fn get(&self, track: TrackId) -> Option<&InventoryTrack> {
        self.tracks.get(&track)
    }

    fn put(&mut self, row: Row) {
        let folder = row.path.rsplit_once(MAIN_SEPARATOR).map_or("", |(folder, _)| folder);
        let track = InventoryTrack {
            id: row.id,
            recording: row.recording,
            is_listed: row.listed == 1,
            is_playable: row.listed == 1 && row.present == 1,
            artists: row.artists.iter().map(|(id, name)| (*id, self.shared(name))).collect(),
            album: row.album_id.zip(row.album.map(|name| self.shared(&name))),
            genres: row.genres.iter().flatten().map(|name| self.shared(name)).collect(),
            folder: self.shared(folder),
            format: self.shared(&row.format),
            added_at: row.added_at,
            year: row.year,
            duration_s: row.duration_s,
            bpm: row.bpm,
            key: row.key.and_then(|key| key.parse().ok()),
        };
        self.tracks.insert(row.id, track);
    }

    fn shared(&mut self, text: &str) -> Arc<str> {
        if let Some(known) = self.texts.get(text) {
            return known.clone();
        }
        let text = Arc::<str>::from(text);
        self.texts.insert(text.clone());
        text
    }
}

impl Library {
    /// Brings `inventory` up to date. Only the tracks that have changed are read again.
    pub async fn refresh_inventory(&self, inventory: &mut Arc<Inventory>) -> Result<()> {
        let (now, changes) = match inventory.seen {
            Some(seen) => self.changes_since(seen).await?,
            None => (self.last_change().await?, vec![Change::Everything]),
        };
        if inventory.seen == Some(now) {
            return Ok(());
        }
        if changes.contains(&Change::Everything) {
            *inventory = Arc::default();
        }
        let inventory = Arc::make_mut(inventory);
        if inventory.seen.is_none() {
            loop {
                let last = inventory.tracks.last_key_value().map_or(0, |(id, _)| id.0);
                let rows = self.inventory_rows("t.id > ? ORDER BY t.id", last.into()).await?;
                if rows.is_empty() {
                    break;
                }
                rows.into_iter().for_each(|row| inventory.put(row));
            }
        }
        let changed = changes.iter().filter_map(|change| match change {
            Change::Track(track) => Some(track.0),
            _ => None,
        });
        for tracks in changed.collect::<Vec<_>>().chunks(PAGE) {
            let filter = "t.id IN (SELECT value FROM json_each(?))";
            let rows = self.inventory_rows(filter, tracks.into()).await?;
            rows.into_iter().for_each(|row| inventory.put(row));
        }
        inventory.seen = Some(now);
        Ok(())
    }

    /// The plays of each recording that was played in that time.
    pub async fn play_counts(
        &self,
        profile: ProfileId,
        inventory: &Inventory,
        during: Range<Timestamp>,
    ) -> Result<HashMap<RecordingId, PlayCount>> {
        let rows = sqlx::query_scalar(
            "SELECT json_group_array(json_array(track_id, times, last)) FROM (
                 SELECT track_id, sum(times) AS times, max(at) AS last FROM signals
                 WHERE profile_id = ? AND kind IN ('play', 'repeat') AND at >= ? AND at < ?
                 GROUP BY track_id)",
        );
        let rows = rows.bind(profile.0).bind(during.start.0).bind(during.end.0);
        let Json(rows): Json<Vec<(TrackId, u64, Timestamp)>> =
            rows.fetch_one(&self.readers).await?;
        let mut counts = HashMap::<RecordingId, PlayCount>::new();
        for (track, times, last) in rows {
            let Some(track) = inventory.get(track) else { continue };
            let count = counts.entry(track.recording).or_default();
            count.times = count.times.saturating_add(times.try_into().unwrap_or(u32::MAX));
            count.last = count.last.max(last);
        }
        Ok(counts)
    }

    async fn inventory_rows(&self, filter: &str, argument: serde_json::Value) -> Result<Vec<Row>> {
        // Each array holds the fields of a `Row`, in order.
        let sql = format!(
            "SELECT json_group_array(json(entry)) FROM (
                 SELECT json_array(
                     t.id, t.recording_id,
                     NOT t.removed AND NOT t.retired AND f.presence NOT IN ('detached', 'displaced'),
                     f.presence = 'present',
                     json(t.artists), t.album_id, t.album, t.labels->'$.genre', f.path, f.format,
                     t.added_at, t.year, coalesce(t.decoded_s, t.stated_s), d.bpm, d.key) AS entry
                 FROM tracks t CROSS JOIN files f ON f.id = t.file_id
                 LEFT JOIN descriptors d ON d.track_id = t.id
                 WHERE {filter} LIMIT {PAGE})"
        );
        let rows = sqlx::query_scalar(AssertSqlSafe(sql)).bind(argument.to_string());
        let Json(rows) = rows.fetch_one(&self.readers).await?;
        Ok(rows)
    }
}
