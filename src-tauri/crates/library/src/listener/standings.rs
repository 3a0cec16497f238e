//! What each listener's log comes to, track by track, for the graph.

use segue_domain::{ListenerFacts, Standing, TrackId};
use sqlx::types::Json;

use crate::{Library, Result};

/// A track, the last verdict on it, and its saves, plays and skips.
type Totals = (TrackId, Option<String>, u32, u64, u32);

impl Library {
    /// Every profile. What was done to one track holds for each copy of its recording.
    pub async fn listeners(&self) -> Result<Vec<ListenerFacts>> {
        let mut listeners = Vec::new();
        for profile in self.profiles().await? {
            let rows = sqlx::query_scalar(
                "WITH done AS (
                     SELECT id, track_id, kind, times FROM signals
                     WHERE profile_id = ?1 AND kind NOT IN ('shown', 'later', 'save')
                     UNION ALL
                     SELECT 0, track_id, 'save', 1 FROM playlists p JOIN playlist_entries ON playlist_id = p.id
                     WHERE profile_id = ?1 AND is_default),
                 totals AS (
                     SELECT recording_id,
                         max(d.id) FILTER (WHERE kind IN ('like', 'dislike', 'clear')) AS verdict,
                         count(*) FILTER (WHERE kind = 'save') AS saves,
                         coalesce(sum(times) FILTER (WHERE kind IN ('play', 'repeat')), 0) AS plays,
                         count(*) FILTER (WHERE kind = 'skip') AS skips
                     FROM done d CROSS JOIN tracks t ON t.id = d.track_id GROUP BY recording_id)
                 SELECT json_group_array(json_array(
                     t.id, (SELECT kind FROM signals WHERE id = verdict), saves, plays, skips))
                 FROM totals CROSS JOIN listed_tracks t USING (recording_id)",
            );
            let Json(rows): Json<Vec<Totals>> =
                rows.bind(profile.id.0).fetch_one(&self.readers).await?;
            let standings =
                rows.into_iter().map(|(track, verdict, saves, plays, skips)| Standing {
                    track,
                    liked: verdict.as_deref() == Some("like"),
                    disliked: verdict.as_deref() == Some("dislike"),
                    saved: saves > 0,
                    plays: plays.try_into().unwrap_or(u32::MAX),
                    skips,
                });
            listeners.push(ListenerFacts {
                standings: standings.collect(),
                preferences: self.preferences(profile.id).await?,
                id: profile.id,
                name: profile.name,
            });
        }
        Ok(listeners)
    }
}
