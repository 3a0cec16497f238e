//! The append-only log of what a listener did. An entry names a track, and counts for its recording.

use segue_domain::{Change, ProfileId, Signal, SignalKind, Timestamp, Track, TrackId};
use serde::Serialize;
use specta::Type;
use sqlx::types::Json;

use super::playlists;
use crate::{Library, Result, store::columns::from_word};

/// An imported count stands for this many plays at most, which is already a clear favourite.
const MOST_PLAYS_AT_ONCE: usize = 10;

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct HistoryEntry {
    /// Its place in the log, to ask for the page after it.
    pub no: u32,
    pub at: Timestamp,
    /// A play, a repeat or a skip.
    pub kind: SignalKind,
    pub track: Track,
}

/// One profile's log, as far as it has been read.
#[derive(Debug, Default)]
pub struct SignalLog {
    /// In the order that they were logged. One on a track that has left the library is given to
    /// another track of its recording, if there is one. An imported play of unknown date is at 0.
    pub signals: Vec<Signal>,
    last: u32,
    rows: u32,
}

impl Library {
    /// A [`SignalKind::Save`] also adds its track to the default collection.
    pub async fn record(&self, profile: ProfileId, signals: &[Signal]) -> Result<()> {
        if signals.is_empty() {
            return Ok(());
        }
        let mut writing = self.write().await?;
        writing.require("profile", [profile.0]).await?;
        writing.require("track", signals.iter().map(|signal| signal.track.0)).await?;
        let rows: Vec<_> = signals.iter().map(|s| (profile, s.track, s.kind, s.at)).collect();
        let append = "INSERT INTO signals (profile_id, track_id, kind, at)
            SELECT value->>0, value->>1, value->>2, value->>3 FROM jsonb_each(?1)";
        writing.for_all(append, &rows).await?;
        let saved = signals.iter().filter(|signal| signal.kind == SignalKind::Save);
        let saved: Vec<_> = saved.map(|signal| signal.track).collect();
        playlists::save(&mut writing, profile, &saved).await?;
        // Nothing that follows the log depends on what was only shown.
        if signals.iter().any(|signal| signal.kind != SignalKind::Shown) {
            writing.log(Change::Taste(profile));
        }
        writing.commit().await
    }

    /// Brings `read` up to date. Only new entries are fetched, unless earlier ones have gone.
    pub async fn catch_up(&self, profile: ProfileId, read: &mut SignalLog) -> Result<()> {
        let kept =
            sqlx::query_scalar("SELECT count(*) FROM signals WHERE profile_id = ? AND id <= ?");
        let kept: u32 = kept.bind(profile.0).bind(read.last).fetch_one(&self.readers).await?;
        if kept != read.rows {
            *read = SignalLog::default();
        }
        let rows = sqlx::query_scalar(
            "SELECT json_group_array(json_array(id, coalesce(stand_in, track_id), kind, at, times) ORDER BY id)
             FROM signals CROSS JOIN stand_ins USING (track_id) WHERE profile_id = ? AND id > ?",
        );
        let Json(rows): Json<Vec<(u32, _, _, _, usize)>> =
            rows.bind(profile.0).bind(read.last).fetch_one(&self.readers).await?;
        for (no, track, kind, at, times) in rows {
            (read.last, read.rows) = (no, read.rows + 1);
            read.signals.extend(std::iter::repeat_n(
                Signal { track, kind, at },
                times.min(MOST_PLAYS_AT_ONCE),
            ));
        }
        Ok(())
    }

    /// What was played or skipped in Segue, latest first, from just before the entry `before`.
    pub async fn history(
        &self,
        profile: ProfileId,
        before: Option<u32>,
        limit: u32,
    ) -> Result<Vec<HistoryEntry>> {
        let rows: Vec<(u32, i64, String, u32)> = sqlx::query_as(
            "SELECT id, at, kind, coalesce(stand_in, track_id)
             FROM signals CROSS JOIN stand_ins USING (track_id)
             WHERE profile_id = ? AND id < ? AND kind IN ('play', 'repeat', 'skip') AND NOT imported
             ORDER BY id DESC LIMIT ?",
        )
        .bind(profile.0)
        .bind(before.unwrap_or(u32::MAX))
        .bind(limit)
        .fetch_all(&self.readers)
        .await?;
        let ids: Vec<_> = rows.iter().map(|row| TrackId(row.3)).collect();
        let entries = rows.into_iter().zip(self.tracks(profile, &ids).await?);
        let entries = entries.map(|((no, at, kind, _), track)| {
            Ok(HistoryEntry { no, at: Timestamp(at), kind: from_word(kind)?, track })
        });
        entries.collect()
    }
}
