//! The library at a glance.

use segue_domain::{ProfileId, Timestamp, Track, TrackId};
use serde::Serialize;
use specta::Type;
use sqlx::AssertSqlSafe;

use crate::{
    Library, Result,
    listener::standings::{IS_SAVED, PLAYS, VERDICT},
};

const SHELF: u32 = 24;
/// How long a track has to rest before it is worth rediscovering.
const FORGOTTEN_AFTER_DAYS: i64 = 30;

#[derive(Debug, Default, Clone, Copy, PartialEq, Serialize, Type, sqlx::FromRow)]
pub struct Counts {
    pub tracks: u32,
    pub available: u32,
    pub analysed: u32,
    pub albums: u32,
    pub artists: u32,
    pub problems: u32,
    pub duration_s: f64,
}

/// Only tracks that can be played now, and none that is disliked.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Type)]
pub struct Home {
    pub recently_played: Vec<Track>,
    /// One track of each album.
    pub recently_added: Vec<Track>,
    /// Liked, saved or once played, and not heard for a month. It changes from day to day.
    pub rediscover: Vec<Track>,
}

impl Library {
    pub async fn counts(&self) -> Result<Counts> {
        let counts = sqlx::query_as(
            "SELECT count(*) AS tracks, count(*) FILTER (WHERE available) AS available,
                 count(d.track_id) AS analysed, count(DISTINCT album_id) AS albums,
                 total(duration_s) AS duration_s,
                 (SELECT count(*) FROM artists a WHERE EXISTS (
                     SELECT 1 FROM artist_tracks CROSS JOIN listed_tracks t ON t.id = track_id
                     WHERE artist_id = a.id)) AS artists,
                 (SELECT count(*) FROM problems) + (
                     SELECT count(DISTINCT track_id)
                     FROM analysis_failures CROSS JOIN listed_tracks ON id = track_id
                     WHERE available) AS problems
             FROM listed_tracks t LEFT JOIN descriptors d ON d.track_id = t.id",
        );
        Ok(counts.fetch_one(&self.readers).await?)
    }

    pub async fn home(&self, profile: ProfileId, now: Timestamp) -> Result<Home> {
        let played = last_heard("'play', 'repeat'") + " WHERE heard_at > 0 ORDER BY 2 DESC";
        let added = "SELECT min(id) AS id FROM listed_tracks WHERE available
            GROUP BY coalesce(album_id, -id) ORDER BY max(id) DESC";
        // Multiplying by a number that the day gives, modulo a prime, shuffles the ids.
        let day = Timestamp::MS_PER_DAY;
        let forgotten = last_heard("'play', 'repeat', 'like', 'save'")
            + &format!(
                " WHERE heard_at < ?2 - {FORGOTTEN_AFTER_DAYS} * {day}
                  ORDER BY track_id * (?2 / {day} * 7919 % 1000003) % 1000003"
            );
        let is_known = format!("({VERDICT} = 'like' OR {PLAYS} > 0 OR {IS_SAVED})");
        Ok(Home {
            recently_played: self.shelf(profile, now, &played, "TRUE").await?,
            recently_added: self.shelf(profile, now, added, "TRUE").await?,
            rediscover: self.shelf(profile, now, &forgotten, &is_known).await?,
        })
    }

    /// The first of the `ordered` tracks that meet `condition`. Both are SQL.
    async fn shelf(
        &self,
        profile: ProfileId,
        now: Timestamp,
        ordered: &str,
        condition: &str,
    ) -> Result<Vec<Track>> {
        let sql = format!(
            "WITH candidates AS MATERIALIZED ({ordered})
             SELECT t.id FROM candidates CROSS JOIN listed_tracks t ON t.id = candidates.id
             WHERE t.available AND {VERDICT} IS NOT 'dislike' AND {condition} LIMIT {SHELF}"
        );
        let ids = sqlx::query_scalar(AssertSqlSafe(sql)).bind(profile.0).bind(now.0);
        let ids: Vec<_> = ids.fetch_all(&self.readers).await?.into_iter().map(TrackId).collect();
        self.tracks(profile, &ids).await
    }
}

/// SQL for each recording that profile `?1` gave one of these signals, and when it last did.
fn last_heard(kinds: &str) -> String {
    format!(
        "SELECT stand_in AS id, heard_at FROM (
             SELECT s.track_id, max(s.at) AS heard_at
             FROM signals s CROSS JOIN tracks c ON c.id = s.track_id
             WHERE s.profile_id = ?1 AND s.kind IN ({kinds}) GROUP BY c.recording_id
         ) CROSS JOIN stand_ins USING (track_id)"
    )
}
