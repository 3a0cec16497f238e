//! The tracks' names and sort keys, in memory. It is loaded on first use and follows the change log.
//!
//! A full-text index cannot find part of a word or put 100,000 hits in order between two keystrokes.
//! A scan of a few megabytes can.

use std::{
    cmp::Ordering,
    collections::{BTreeSet, HashMap},
    ops::Range,
};

use segue_domain::{Change, ChangeNo, Key, Mode};
use sqlx::{AssertSqlSafe, types::Json};

use super::{
    Sort, SortKey,
    matching::{self, Hit, Search},
};
use crate::{Library, Result};

const PAGE: u32 = 5000;

#[derive(Default)]
pub(crate) struct Index {
    seen: Option<ChangeNo>,
    /// By track id.
    entries: Vec<Option<Entry>>,
    /// Every listed track, in the last order that was asked for.
    sorted: Option<(Sort, Vec<u32>)>,
}

#[derive(PartialEq)]
struct Entry {
    text: Box<str>,
    /// The length of `text` without its pinyin.
    written: u32,
    /// Of the title, the artists and the album, within `text`.
    keys: [Range<u32>; 3],
    listed: bool,
    place: Place,
    measures: Measures,
}

/// Album, disc and track number.
type Place = (Option<u32>, Option<u16>, Option<u16>);
/// Year, when added, duration, tempo, energy, key and genre.
type Measures =
    (Option<u16>, i64, Option<f32>, Option<f32>, Option<f32>, Option<Key>, Option<Box<str>>);

/// What a track is sorted by. Two tracks always give the same variant.
#[derive(PartialEq, PartialOrd)]
enum Value<'a> {
    Text(&'a str),
    Number(f64),
}

impl Index {
    pub(super) async fn refresh(&mut self, library: &Library) -> Result<()> {
        let (now, changes) = match self.seen {
            Some(seen) => library.changes_since(seen).await?,
            None => (library.last_change().await?, vec![Change::Everything]),
        };
        if changes.contains(&Change::Everything) {
            *self = Self::default();
            let mut after = 0;
            let page = "t.id > ? ORDER BY t.id";
            while let Some(last) = self.load(library, page, &after.into()).await? {
                after = last;
            }
        }
        let tracks = changes.iter().filter_map(|change| match change {
            Change::Track(track) => Some(track.0),
            _ => None,
        });
        for tracks in tracks.collect::<Vec<_>>().chunks(PAGE as usize) {
            self.load(library, "t.id IN (SELECT value FROM json_each(?))", &tracks.into()).await?;
        }
        self.seen = Some(now);
        Ok(())
    }

    /// Reads up to a page of entries, and returns the highest id among them.
    async fn load(
        &mut self,
        library: &Library,
        filter: &str,
        argument: &serde_json::Value,
    ) -> Result<Option<u32>> {
        let sql = format!(
            "SELECT json_group_array(json(entry)) FROM (
                 SELECT json_array(
                     t.id, t.search_text, NOT t.removed AND NOT t.retired AND f.presence NOT IN ('detached', 'displaced'),
                     json_array(t.album_id, t.disc_no, t.track_no),
                     json_array(t.year, t.added_at, coalesce(t.decoded_s, t.stated_s), d.bpm, d.energy,
                                d.key, lower(t.labels->>'$.genre[0]'))) AS entry
                 FROM tracks t CROSS JOIN files f ON f.id = t.file_id
                 LEFT JOIN descriptors d ON d.track_id = t.id
                 WHERE {filter} LIMIT {PAGE})"
        );
        let rows = sqlx::query_scalar(AssertSqlSafe(sql)).bind(argument.to_string());
        type Row = (u32, Box<str>, u8, Place, Measures);
        let Json(rows): Json<Vec<Row>> = rows.fetch_one(&library.readers).await?;
        let last = rows.iter().map(|row| row.0).max();
        let slots = last.map_or(0, |last| last as usize + 1);
        self.entries.resize_with(slots.max(self.entries.len()), || None);
        let mut changed = Vec::new();
        for (id, text, listed, place, measures) in rows {
            let keys = matching::sort_keys(&text).map(|key| key.start as u32..key.end as u32);
            let written = matching::written_length(&text) as u32;
            let entry = Some(Entry { text, written, keys, listed: listed == 1, place, measures });
            if self.entries[id as usize] != entry {
                self.entries[id as usize] = entry;
                changed.push(id);
            }
        }
        self.resort(changed);
        Ok(last)
    }

    /// Puts a few changed tracks in their places, which is far less work than sorting all again.
    fn resort(&mut self, mut changed: Vec<u32>) {
        let Some((sort, mut rest)) = self.sorted.take_if(|_| !changed.is_empty()) else { return };
        changed.sort_unstable();
        rest.retain(|id| changed.binary_search(id).is_err());
        changed.retain(|&id| self.is_listed(id));
        let no_plays = HashMap::new();
        self.sort(&mut changed, sort, &no_plays);
        let (mut merged, mut rest) = (Vec::with_capacity(rest.len() + changed.len()), &rest[..]);
        for id in changed {
            let at =
                rest.partition_point(|&other| self.compare(other, id, sort, &no_plays).is_lt());
            merged.extend_from_slice(&rest[..at]);
            merged.push(id);
            rest = &rest[at..];
        }
        merged.extend_from_slice(rest);
        self.sorted = Some((sort, merged));
    }

    /// Every listed track. `plays` is read only to sort by plays.
    pub(super) fn all(&mut self, sort: Sort, plays: &HashMap<u32, u32>) -> Vec<u32> {
        if let Some((_, sorted)) = self.sorted.as_ref().filter(|(last, _)| *last == sort) {
            return sorted.clone();
        }
        let mut ids: Vec<_> =
            (0..self.entries.len() as u32).filter(|&id| self.is_listed(id)).collect();
        self.sort(&mut ids, sort, plays);
        if sort.by != SortKey::Plays {
            self.sorted = Some((sort, ids.clone()));
        }
        ids
    }

    pub(super) fn sort(&self, ids: &mut [u32], sort: Sort, plays: &HashMap<u32, u32>) {
        ids.sort_unstable_by(|&a, &b| self.compare(a, b, sort, plays));
    }

    /// How each track's names match, by track id.
    pub(super) fn hits(&self, search: &Search) -> Vec<Option<Hit>> {
        self.entries.iter().map(|entry| entry.as_ref()?.hit(search)).collect()
    }

    /// The albums on which a listed track's names match.
    pub(super) fn albums(&self, search: &Search) -> BTreeSet<u32> {
        let listed = self.entries.iter().flatten().filter(|entry| entry.listed);
        let found = listed.filter(|entry| entry.hit(search).is_some());
        found.filter_map(|entry| entry.place.0).collect()
    }

    fn entry(&self, id: u32) -> Option<&Entry> {
        self.entries.get(id as usize)?.as_ref()
    }

    fn is_listed(&self, id: u32) -> bool {
        self.entry(id).is_some_and(|entry| entry.listed)
    }

    /// What is unknown goes last either way, and ties keep an album whole and in order.
    fn compare(&self, a: u32, b: u32, sort: Sort, plays: &HashMap<u32, u32>) -> Ordering {
        let (Some(one), Some(other)) = (self.entry(a), self.entry(b)) else {
            return (self.entry(a).is_none(), a).cmp(&(self.entry(b).is_none(), b));
        };
        let first =
            match (one.value(sort.by, || plays.get(&a)), other.value(sort.by, || plays.get(&b))) {
                (Some(x), Some(y)) if sort.descending => y.partial_cmp(&x),
                (Some(x), Some(y)) => x.partial_cmp(&y),
                (x, y) => Some(x.is_none().cmp(&y.is_none())),
            };
        first.unwrap_or(Ordering::Equal).then_with(|| (one.shelf(), a).cmp(&(other.shelf(), b)))
    }
}

impl Entry {
    fn hit(&self, search: &Search) -> Option<Hit> {
        search.hit(self.text.as_bytes(), self.written as usize)
    }

    fn key(&self, line: usize) -> &str {
        let Range { start, end } = self.keys[line];
        &self.text[start as usize..end as usize]
    }

    fn shelf(&self) -> (&str, Place, &str) {
        (self.key(2), self.place, self.key(0))
    }

    fn value<'a>(&self, by: SortKey, plays: impl Fn() -> Option<&'a u32>) -> Option<Value<'_>> {
        let (year, added_at, duration_s, bpm, energy, key, genre) = &self.measures;
        let text = |line| Some(self.key(line)).filter(|key| !key.is_empty()).map(Value::Text);
        let number = match by {
            SortKey::Title => return text(0),
            SortKey::Artist => return text(1),
            SortKey::Album => return text(2),
            SortKey::Genre => return genre.as_deref().map(Value::Text),
            SortKey::Year => year.map(f64::from),
            SortKey::Added => Some(*added_at as f64),
            SortKey::Duration => duration_s.map(f64::from),
            SortKey::Bpm => bpm.map(f64::from),
            SortKey::Energy => energy.map(f64::from),
            SortKey::Key => {
                key.map(|key| (key.tonic() * 2 + u8::from(key.mode() == Mode::Minor)).into())
            }
            SortKey::Plays => Some(plays().copied().unwrap_or_default().into()),
        };
        number.map(Value::Number)
    }
}
