//! The one fold of a listener's log: what stands now for each recording. Lists, rows, ranking, the
//! graph and the player all read it from here.
//!
//! The constants are SQL for the profile `?1` and the recording of the track `t`.

use std::collections::HashSet;

use segue_domain::{ListenerFacts, Opinion, ProfileId, Standing, Timestamp, TrackId};
use sqlx::{AssertSqlSafe, types::Json};

use crate::{Library, Result};

/// SQL for `$value` over the recording's entries of `$kinds`, each of which is called `s`.
macro_rules! over_entries {
    ($value:literal, $kinds:literal $(, $order:literal)?) => {
        concat!(
            "(SELECT ", $value, "
              FROM tracks c CROSS JOIN signals s INDEXED BY signals_by_track ON s.track_id = c.id
              WHERE c.recording_id = t.recording_id AND s.profile_id = ?1
                AND s.kind IN (", $kinds, ") ", $($order,)? ")"
        )
    };
}

/// SQL for `$value` of the last like, dislike or clear.
macro_rules! of_verdict {
    ($value:literal) => {
        over_entries!($value, "'like', 'dislike', 'clear'", "ORDER BY s.id DESC LIMIT 1")
    };
}

/// The verdict that stands: `like`, `dislike`, `clear` or null.
pub(crate) const VERDICT: &str = of_verdict!("s.kind");
const VERDICT_ENTRY: &str = of_verdict!("s.id");
const LIKED_AT: &str = of_verdict!("iif(s.kind = 'like', s.at, NULL)");
const DISLIKED_AT: &str = of_verdict!("iif(s.kind = 'dislike', s.at, NULL)");
/// A rest lasts two hours, unless it is cleared.
const RESTS_UNTIL: &str = over_entries!(
    "iif(s.kind = 'later', s.at + 2 * 3600 * 1000, NULL)",
    "'later', 'clear'",
    "ORDER BY s.id DESC LIMIT 1"
);
pub(crate) const PLAYS: &str = over_entries!("coalesce(sum(s.times), 0)", "'play', 'repeat'");
/// Null where there is no play with a date.
pub(crate) const LAST_PLAYED: &str = over_entries!("nullif(max(s.at), 0)", "'play', 'repeat'");
const SKIPS: &str = over_entries!("count(*)", "'skip'");
/// Whether it is in the default collection, however it got there. The log only dates a save.
pub(crate) const IS_SAVED: &str = "t.recording_id IN (
    SELECT c.recording_id FROM playlists p CROSS JOIN playlist_entries e ON e.playlist_id = p.id
    CROSS JOIN tracks c ON c.id = e.track_id WHERE p.profile_id = ?1 AND p.is_default)";
const LAST_SAVED: &str = over_entries!("coalesce(max(s.at), 0)", "'save'");

/// A track, its verdict, whether it is saved, and its plays and skips.
type Totals = (TrackId, Option<String>, u8, u64, u32);

/// SQL for the stand-ins of the recordings whose verdict is this one, the latest first.
pub(crate) fn judged(verdict: &'static str) -> String {
    format!(
        "SELECT json_group_array(stand_in ORDER BY v.id DESC)
         FROM signals v CROSS JOIN tracks t ON t.id = v.track_id CROSS JOIN stand_ins USING (track_id)
         WHERE v.profile_id = ?1 AND v.kind = '{verdict}' AND v.id = {VERDICT_ENTRY}
           AND stand_in IS NOT NULL"
    )
}

/// SQL for each recording that is saved or has an entry of these kinds, with one of its tracks.
fn touched(kinds: &str) -> String {
    format!(
        "(SELECT c.recording_id, min(c.id) AS track_id FROM (
              SELECT track_id FROM signals WHERE profile_id = ?1 AND kind IN ({kinds})
              UNION SELECT track_id FROM playlists p JOIN playlist_entries ON playlist_id = p.id
              WHERE profile_id = ?1 AND is_default
          ) CROSS JOIN tracks c ON c.id = track_id GROUP BY c.recording_id)"
    )
}

impl Library {
    /// The tracks that should not play unasked: every copy of what is disliked, or rests at `now`.
    pub async fn unwelcome(&self, profile: ProfileId, now: Timestamp) -> Result<HashSet<TrackId>> {
        let sql = format!(
            "SELECT json_group_array(t.id) FROM tracks t
             WHERE t.recording_id IN (
                 SELECT c.recording_id FROM signals s CROSS JOIN tracks c ON c.id = s.track_id
                 WHERE s.profile_id = ?1 AND s.kind IN ('dislike', 'later'))
               AND ({VERDICT} = 'dislike' OR {RESTS_UNTIL} > ?2)"
        );
        let tracks = sqlx::query_scalar(AssertSqlSafe(sql)).bind(profile.0).bind(now.0);
        let Json(tracks) = tracks.fetch_one(&self.readers).await?;
        Ok(tracks)
    }

    /// One opinion for each recording that was ever judged or rested, or that is saved.
    pub(super) async fn opinions(&self, profile: ProfileId) -> Result<Vec<Opinion>> {
        let touched = touched("'like', 'dislike', 'later'");
        let sql = format!(
            "SELECT json_group_array(json_object(
                 'track', coalesce(stand_in, t.id), 'liked_at', {LIKED_AT}, 'disliked_at', {DISLIKED_AT},
                 'saved_at', iif({IS_SAVED}, {LAST_SAVED}, NULL), 'rests_until', {RESTS_UNTIL}))
             FROM {touched} one CROSS JOIN tracks t ON t.id = one.track_id
             CROSS JOIN stand_ins USING (track_id)"
        );
        let opinions = sqlx::query_scalar(AssertSqlSafe(sql)).bind(profile.0);
        let Json(opinions) = opinions.fetch_one(&self.readers).await?;
        Ok(opinions)
    }

    /// Every profile. What was done to one track holds for each copy of its recording.
    pub async fn listeners(&self) -> Result<Vec<ListenerFacts>> {
        let touched = touched("'like', 'dislike', 'play', 'repeat', 'skip'");
        let sql = format!(
            "SELECT json_group_array(json_array(t.id, {VERDICT}, {IS_SAVED}, {PLAYS}, {SKIPS}))
             FROM {touched} CROSS JOIN listed_tracks t USING (recording_id)"
        );
        let mut listeners = Vec::new();
        for profile in self.profiles().await? {
            let rows = sqlx::query_scalar(AssertSqlSafe(&*sql));
            let Json(rows): Json<Vec<Totals>> =
                rows.bind(profile.id.0).fetch_one(&self.readers).await?;
            let standings =
                rows.into_iter().map(|(track, verdict, saved, plays, skips)| Standing {
                    track,
                    liked: verdict.as_deref() == Some("like"),
                    disliked: verdict.as_deref() == Some("dislike"),
                    saved: saved == 1,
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
