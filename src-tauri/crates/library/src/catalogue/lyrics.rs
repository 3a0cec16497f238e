//! Lyrics, and their full-text index.

use std::collections::{BTreeMap, HashMap};

use segue_domain::{LyricLine, Lyrics, TrackId, fold};
use sqlx::types::Json;

use crate::{Library, Result, store::Writing};

const EXCERPT_CHARS: usize = 400;
/// A shorter beginning of a word is in nearly every song.
const SHORTEST_PREFIX: usize = 3;

type Lines = Json<Vec<LyricLine>>;

impl Library {
    pub async fn lyrics(&self, track: TrackId) -> Result<Option<Lyrics>> {
        let lines = sqlx::query_scalar("SELECT lines FROM lyrics WHERE track_id = ?");
        let lines: Option<Lines> = lines.bind(track.0).fetch_optional(&self.readers).await?;
        Ok(lines.map(|Json(lines)| Lyrics { lines }))
    }

    /// The tracks whose lyrics have these words in this order. The last may be unfinished.
    pub(crate) async fn tracks_singing(&self, typed: &str) -> Result<Vec<u32>> {
        let phrase = tokens(typed);
        let last = phrase.rsplit(' ').next().unwrap_or_default();
        let short = |text: &str| text.is_ascii() && text.len() < SHORTEST_PREFIX;
        if short(&phrase) {
            return Ok(Vec::new());
        }
        // Folding leaves no quotation mark, so nothing typed can end the string and become syntax.
        let query = format!("\"{phrase}\"{}", if short(last) { "" } else { " *" });
        let found = "SELECT json_group_array(rowid) FROM lyrics_search WHERE lyrics_search MATCH ?";
        let Json(tracks) = sqlx::query_scalar(found).bind(query).fetch_one(&self.readers).await?;
        Ok(tracks)
    }
}

/// Sets each track's lyrics; with none, fetched ones stand in. Those that have not changed keep
/// their vectors.
pub(crate) async fn write(writing: &mut Writing, tracks: &[(u32, Option<&Lyrics>)]) -> Result<()> {
    let known: Vec<(bool, u32, Lines)> = sqlx::query_as(
        "SELECT FALSE, track_id, lines FROM lyrics WHERE track_id IN (SELECT value FROM json_each(?1))
         UNION ALL
         SELECT TRUE, track_id, lines FROM fetched_lyrics WHERE track_id IN (SELECT value FROM json_each(?1))",
    )
    .bind(Json(tracks.iter().map(|(id, _)| id).collect::<Vec<_>>()))
    .fetch_all(writing.db())
    .await?;
    let (mut stale, mut fetched) = (HashMap::new(), HashMap::new());
    for (is_fetched, id, lines) in known {
        if is_fetched { &mut fetched } else { &mut stale }.insert(id, lines);
    }
    let mut new = BTreeMap::new();
    for (id, lyrics) in tracks {
        let own = lyrics.map(|lyrics| &lyrics.lines).into_iter();
        match own.chain(fetched.get(id).map(|lines| &lines.0)).find(|lines| !lines.is_empty()) {
            Some(lines) if stale.get(id).is_some_and(|old| old.0 == *lines) => {
                drop(stale.remove(id))
            }
            Some(lines) => drop(new.insert(*id, lines)),
            None => {}
        }
    }
    let clear = "DELETE FROM lyrics WHERE track_id IN (SELECT value FROM json_each(?1));
        DELETE FROM lyrics_search WHERE rowid IN (SELECT value FROM json_each(?1));
        DELETE FROM lyrics_vectors WHERE track_id IN (SELECT value FROM json_each(?1))";
    writing.for_all(clear, &stale.into_keys().collect::<Vec<_>>()).await?;

    let rows = new.into_iter().map(|(id, lines)| {
        let text = plain(lines);
        (id, text.chars().take(EXCERPT_CHARS).collect::<String>(), lines, tokens(&text))
    });
    let insert = "INSERT INTO lyrics (track_id, excerpt, lines)
        SELECT value->>0, value->>1, value->>2 FROM jsonb_each(?1);
        INSERT INTO lyrics_search (rowid, words) SELECT value->>0, value->>3 FROM jsonb_each(?1)";
    writing.for_all(insert, &rows.collect::<Vec<_>>()).await
}

/// The words without their times, a line to a line.
pub(crate) fn plain(lines: &[LyricLine]) -> String {
    let lines = lines.iter().map(|line| line.text.as_str()).filter(|line| !line.is_empty());
    lines.collect::<Vec<_>>().join("\n")
}

/// Folded words. Scripts that are written without spaces get a token for each character, so that a
/// phrase query finds any part of a word.
fn tokens(text: &str) -> String {
    let folded = fold::words(text);
    if folded.is_ascii() {
        return folded;
    }
    let mut spaced = String::with_capacity(folded.len() * 2);
    for c in folded.chars() {
        let thai_or_kana = matches!(c, '\u{e00}'..='\u{eff}' | '\u{3040}'..='\u{30ff}');
        if fold::is_han(c) || thai_or_kana {
            spaced.extend([' ', c, ' ']);
        } else {
            spaced.push(c);
        }
    }
    spaced.trim().to_owned()
}
