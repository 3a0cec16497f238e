//! The log of what a listener did. An entry names a track, and counts for its recording. No entry is
//! ever changed, and one goes only when it is undone, or is an old [`SignalKind::Shown`].

use std::ops::RangeInclusive;

use segue_domain::{
    Change, ChangeNo, Opinion, ProfileId, Signal, SignalKind, Timestamp, Track, TrackId,
};
use serde::Serialize;
use specta::Type;
use sqlx::types::Json;

use super::{EntriesChange, Reversal, playlist_entries};
use crate::{
    Library, Result,
    store::{
        Writing,
        columns::{from_word, now},
    },
};

/// An imported count stands for this many plays at most, which is already a clear favourite.
const MOST_PLAYS_AT_ONCE: usize = 10;

/// How much of what was shown is kept. Ranking halves a showing's weight each week.
const SHOWN_KEPT: ShownLimit = ShownLimit { entries: 5000, days: 56 };
/// Pruning waits until this is passed, since every reader of the log then has to start again.
const SHOWN_TOLERATED: ShownLimit = ShownLimit { entries: 6000, days: 63 };

struct ShownLimit {
    entries: u32,
    days: i64,
}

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
    /// What stands now: likes, dislikes, saves and rests.
    pub opinions: Vec<Opinion>,
    /// Differs whenever the listener has reacted to something since, or taken a reaction back.
    pub edition: Option<ChangeNo>,
    seen: Option<ChangeNo>,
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
        append(&mut writing, profile, signals).await?;
        writing.commit().await
    }

    /// As [`Self::record`], for one signal that the listener gives these tracks now.
    pub async fn rate(
        &self,
        profile: ProfileId,
        tracks: &[TrackId],
        kind: SignalKind,
    ) -> Result<Reversal> {
        let mut writing = self.write().await?;
        let (entries, saved) = append(&mut writing, profile, &given_now(tracks, kind)).await?;
        writing.commit().await?;
        Ok(Reversal::Signals { entries, saved })
    }

    /// Withdraws every opinion of these tracks: a like, a dislike, a rest and a save.
    pub async fn clear_opinions(&self, profile: ProfileId, tracks: &[TrackId]) -> Result<Reversal> {
        let mut writing = self.write().await?;
        let signals = given_now(tracks, SignalKind::Clear);
        let (entries, _) = append(&mut writing, profile, &signals).await?;
        let saved = playlist_entries::unsave(&mut writing, profile, tracks).await?;
        writing.commit().await?;
        Ok(Reversal::Signals { entries, saved })
    }

    /// Takes entries out of the log, so that what stood before them stands again, in its old order.
    pub(super) async fn retract(
        &self,
        profile: ProfileId,
        entries: RangeInclusive<u32>,
        saved: Option<EntriesChange>,
    ) -> Result<()> {
        let mut writing = self.write().await?;
        let retract =
            sqlx::query("DELETE FROM signals WHERE profile_id = ? AND id BETWEEN ? AND ?");
        let retract = retract.bind(profile.0).bind(entries.start()).bind(entries.end());
        retract.execute(writing.db()).await?;
        if let Some(saved) = saved {
            saved.reverse(&mut writing).await?;
        }
        writing.commit_as(Change::Taste(profile)).await
    }

    /// Brings `read` up to date. Only what may have changed is fetched.
    pub async fn catch_up(&self, profile: ProfileId, read: &mut SignalLog) -> Result<()> {
        let (seen, changes) = match read.seen {
            Some(seen) => self.changes_since(seen).await?,
            None => (self.last_change().await?, vec![Change::Everything]),
        };
        let bears_on_opinions = [Change::Taste(profile), Change::Playlists, Change::Everything];
        if changes.iter().any(|change| bears_on_opinions.contains(change)) {
            read.opinions = self.opinions(profile).await?;
            read.edition = Some(seen);
        }
        read.seen = Some(seen);
        self.read_new_entries(profile, read).await
    }

    /// Starts again if earlier entries have gone.
    async fn read_new_entries(&self, profile: ProfileId, read: &mut SignalLog) -> Result<()> {
        let kept =
            sqlx::query_scalar("SELECT count(*) FROM signals WHERE profile_id = ? AND id <= ?");
        let kept: u32 = kept.bind(profile.0).bind(read.last).fetch_one(&self.readers).await?;
        if kept != read.rows {
            read.signals.clear();
            read.last = 0;
            read.rows = 0;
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

fn given_now(tracks: &[TrackId], kind: SignalKind) -> Vec<Signal> {
    let at = now();
    tracks.iter().map(|&track| Signal { track, kind, at }).collect()
}

/// Returns the new entries' numbers, and what became of the default collection.
async fn append(
    writing: &mut Writing,
    profile: ProfileId,
    signals: &[Signal],
) -> Result<(RangeInclusive<u32>, Option<EntriesChange>)> {
    writing.require("profile", [profile.0]).await?;
    writing.require("track", signals.iter().map(|signal| signal.track.0)).await?;
    let first = writing.last_id("signals").await? + 1;
    let rows: Vec<_> = signals.iter().map(|s| (profile, s.track, s.kind, s.at)).collect();
    let append = "INSERT INTO signals (profile_id, track_id, kind, at)
        SELECT value->>0, value->>1, value->>2, value->>3 FROM jsonb_each(?1)";
    writing.for_all(append, &rows).await?;
    let last = writing.last_id("signals").await?;

    let saved = signals.iter().filter(|signal| signal.kind == SignalKind::Save);
    let saved: Vec<_> = saved.map(|signal| signal.track).collect();
    let saved = playlist_entries::save(writing, profile, &saved).await?;
    if let Some(shown) = signals.iter().rfind(|signal| signal.kind == SignalKind::Shown) {
        prune_shown(writing, profile, shown.at).await?;
    }
    // Nothing that follows the log depends on what was only shown.
    if signals.iter().any(|signal| signal.kind != SignalKind::Shown) {
        writing.log(Change::Taste(profile));
    }
    Ok((first..=last, saved))
}

async fn prune_shown(writing: &mut Writing, profile: ProfileId, now: Timestamp) -> Result<()> {
    let oldest = |limit: &ShownLimit| now.0 - limit.days * Timestamp::MS_PER_DAY;
    let is_due = sqlx::query_scalar::<_, bool>(
        "SELECT count(*) > ?2 OR min(at) < ?3 FROM signals INDEXED BY shown_signals
         WHERE profile_id = ?1 AND kind = 'shown'",
    );
    let is_due = is_due.bind(profile.0).bind(SHOWN_TOLERATED.entries);
    if is_due.bind(oldest(&SHOWN_TOLERATED)).fetch_one(writing.db()).await? {
        let prune = sqlx::query(
            "DELETE FROM signals WHERE profile_id = ?1 AND kind = 'shown' AND id NOT IN (
                 SELECT id FROM signals WHERE profile_id = ?1 AND kind = 'shown' AND at >= ?3
                 ORDER BY id DESC LIMIT ?2)",
        );
        let prune = prune.bind(profile.0).bind(SHOWN_KEPT.entries).bind(oldest(&SHOWN_KEPT));
        prune.execute(writing.db()).await?;
    }
    Ok(())
}
