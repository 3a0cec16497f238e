//! Ratings and play counts, to and from other players.

use std::collections::BTreeMap;

use segue_domain::{Change, ProfileId, SignalKind, Timestamp, TrackId};
use sqlx::{AssertSqlSafe, types::Json};

use super::standings::{LAST_PLAYED, PLAYS, VERDICT};
use crate::{
    Library, Result,
    store::{
        Writing,
        columns::{now, word},
    },
};

/// Four stars of five, with room for how players round.
const LIKED_FROM: f32 = 0.75;
/// One star.
const DISLIKED_UP_TO: f32 = 0.25;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ImportedHistory {
    pub track: TrackId,
    /// From 0 to 1, a fifth for each star; `None` or 0 when unrated.
    pub rating: Option<f32>,
    pub plays: u32,
    pub last_played: Option<Timestamp>,
}

/// What the log already says of a track's recording.
#[derive(sqlx::FromRow)]
struct Standing {
    recording_id: u32,
    verdict: Option<String>,
    judged_here: bool,
    plays: i64,
}

impl Library {
    /// Raises each recording's play count to at least the one given, and turns high and low ratings
    /// into likes and dislikes unless the listener has judged the recording in Segue. So importing
    /// again, or importing Segue's own export, changes nothing.
    pub async fn import_history(
        &self,
        profile: ProfileId,
        history: &[ImportedHistory],
    ) -> Result<()> {
        let mut writing = self.write().await?;
        Self::add_history(&mut writing, profile, history).await?;
        writing.commit().await
    }

    pub(crate) async fn add_history(
        writing: &mut Writing,
        profile: ProfileId,
        history: &[ImportedHistory],
    ) -> Result<()> {
        if history.is_empty() {
            return Ok(());
        }
        writing.require("profile", [profile.0]).await?;
        writing.require("track", history.iter().map(|entry| entry.track.0)).await?;
        let sql = format!(
            "SELECT t.recording_id, {VERDICT} AS verdict, {PLAYS} AS plays, EXISTS (
                 SELECT 1 FROM tracks c CROSS JOIN signals s INDEXED BY signals_by_track ON s.track_id = c.id
                 WHERE c.recording_id = t.recording_id AND s.profile_id = ?1 AND NOT s.imported
                   AND s.kind IN ('like', 'dislike', 'clear')) AS judged_here
             FROM json_each(?2) wanted CROSS JOIN tracks t ON t.id = wanted.value ORDER BY wanted.key"
        );
        let tracks: Vec<_> = history.iter().map(|entry| entry.track).collect();
        let standings = sqlx::query_as(AssertSqlSafe(sql)).bind(profile.0).bind(Json(tracks));
        let standings = standings.fetch_all(writing.db()).await?;

        let signals = news(history, standings).into_iter();
        let signals: Vec<_> =
            signals.map(|(track, kind, at, times)| (profile, track, kind, at, times)).collect();
        let append = "INSERT INTO signals (profile_id, track_id, kind, at, times, imported)
            SELECT value->>0, value->>1, value->>2, value->>3, value->>4, TRUE FROM jsonb_each(?1)";
        writing.for_all(append, &signals).await?;
        let ratings =
            history.iter().filter_map(|entry| Some((profile, entry.track, entry.stars()?)));
        let keep = "REPLACE INTO imported_ratings (profile_id, track_id, rating)
            SELECT value->>0, value->>1, value->>2 FROM jsonb_each(?1)";
        writing.for_all(keep, &ratings.collect::<Vec<_>>()).await?;
        if !signals.is_empty() {
            writing.log(Change::Taste(profile));
        }
        Ok(())
    }

    /// Every listed track that was rated or played. A like is five stars and a dislike one, unless
    /// an imported rating says the same more finely.
    pub async fn export_history(&self, profile: ProfileId) -> Result<Vec<ImportedHistory>> {
        let sql = format!(
            "SELECT t.id, {VERDICT}, {PLAYS},
                 (SELECT max(r.rating) FROM tracks c CROSS JOIN imported_ratings r
                  ON r.profile_id = ?1 AND r.track_id = c.id WHERE c.recording_id = t.recording_id),
                 {LAST_PLAYED}
             FROM listed_tracks t ORDER BY t.path, t.part"
        );
        type Row = (u32, Option<String>, i64, Option<f32>, Option<i64>);
        let rows: Vec<Row> =
            sqlx::query_as(AssertSqlSafe(sql)).bind(profile.0).fetch_all(&self.readers).await?;
        let history = rows.into_iter().map(|(track, verdict, plays, imported, last_played)| {
            let (kind, plain) = match verdict.as_deref() {
                Some("like") => (SignalKind::Like, Some(1.0)),
                Some("dislike") => (SignalKind::Dislike, Some(0.2)),
                _ => (SignalKind::Clear, None),
            };
            ImportedHistory {
                track: TrackId(track),
                rating: imported.filter(|&rating| verdict_of(rating) == kind).or(plain),
                plays: plays.try_into().unwrap_or(u32::MAX),
                last_played: last_played.map(Timestamp),
            }
        });
        Ok(history.filter(|entry| entry.rating.is_some() || entry.plays > 0).collect())
    }
}

impl ImportedHistory {
    fn stars(&self) -> Option<f32> {
        self.rating.filter(|rating| *rating > 0.0).map(|rating| rating.min(1.0))
    }
}

fn verdict_of(rating: f32) -> SignalKind {
    match rating {
        LIKED_FROM.. => SignalKind::Like,
        ..=DISLIKED_UP_TO => SignalKind::Dislike,
        _ => SignalKind::Clear,
    }
}

/// The entries that the log lacks. Among copies of a recording, the highest rating and count win.
fn news(
    history: &[ImportedHistory],
    standings: Vec<Standing>,
) -> Vec<(TrackId, SignalKind, Timestamp, i64)> {
    let mut recordings = BTreeMap::new();
    for (entry, standing) in history.iter().zip(standings) {
        let (best, _) = recordings.entry(standing.recording_id).or_insert((*entry, standing));
        best.rating = best.stars().into_iter().chain(entry.stars()).reduce(f32::max);
        best.plays = best.plays.max(entry.plays);
        best.last_played = best.last_played.max(entry.last_played);
    }
    let mut news = Vec::new();
    for (entry, standing) in recordings.into_values() {
        let unheard = i64::from(entry.plays) - standing.plays;
        if unheard > 0 {
            news.push((
                entry.track,
                SignalKind::Play,
                entry.last_played.unwrap_or_default(),
                unheard,
            ));
        }
        let logged = standing.verdict.unwrap_or_else(|| word(SignalKind::Clear));
        let verdict = entry.rating.map(verdict_of).filter(|kind| word(kind) != logged);
        if let Some(kind) = verdict.filter(|_| !standing.judged_here) {
            news.push((entry.track, kind, now(), 1));
        }
    }
    news
}
