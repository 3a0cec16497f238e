//! What a chat model read in lyrics.

use segue_domain::{Label, LyricLine};
use sqlx::types::Json;

use crate::{Library, Result, catalogue::lyrics};

impl Library {
    /// Copies of one song count once.
    pub async fn unlabelled_lyrics(&self) -> Result<u32> {
        let count = "SELECT count(DISTINCT excerpt) FROM lyrics CROSS JOIN listed_tracks t ON t.id = track_id
            WHERE excerpt NOT IN (SELECT excerpt FROM lyrics_labels)";
        Ok(sqlx::query_scalar(count).fetch_one(&self.readers).await?)
    }

    /// The first such song after the track numbered `after`: its number, its key and its words.
    pub async fn next_unlabelled(&self, after: u32) -> Result<Option<(u32, String, String)>> {
        let next = sqlx::query_as(
            "SELECT track_id, excerpt, lines FROM lyrics CROSS JOIN listed_tracks t ON t.id = track_id
             WHERE track_id > ? AND excerpt NOT IN (SELECT excerpt FROM lyrics_labels) ORDER BY track_id LIMIT 1",
        );
        let next: Option<(_, _, Json<Vec<LyricLine>>)> =
            next.bind(after).fetch_optional(&self.readers).await?;
        Ok(next.map(|(track, key, lines)| (track, key, lyrics::plain(&lines))))
    }

    pub async fn store_lyric_labels(&self, key: &str, labels: &[Label]) -> Result<()> {
        let mut writing = self.write().await?;
        let store = sqlx::query("REPLACE INTO lyrics_labels (excerpt, labels) VALUES (?, ?)");
        store.bind(key).bind(Json(labels)).execute(writing.db()).await?;
        let sung = sqlx::query_scalar("SELECT track_id FROM lyrics WHERE excerpt = ?").bind(key);
        let sung: Vec<u32> = sung.fetch_all(writing.db()).await?;
        writing.log_tracks(sung);
        writing.commit().await
    }
}
