//! Conversations, kept so that they can be reopened and followed up.

use std::collections::HashMap;

use segue_domain::{
    Answer, Change, ConversationId, Itinerary, MessageId, ProfileId, Timestamp, TrackId, TurnId,
};
use serde::Serialize;
use specta::Type;
use sqlx::types::Json;

use super::{Said, messages, ranking::Ranking, statements::RecordEdit};
use crate::{
    Error, Library, Result,
    store::{
        Writing,
        columns::{self, now},
    },
};

/// The title of the conversation `c`: its name, or else the start of its first request.
pub(super) const TITLE: &str = "coalesce(c.name, (
    SELECT substr(text, 1, 120) FROM turns t CROSS JOIN messages m ON m.id = message_id
    WHERE t.conversation_id = c.id ORDER BY t.id LIMIT 1), '')";

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Conversation {
    pub id: ConversationId,
    /// What a script calls it.
    pub name: Option<String>,
    pub title: String,
    pub turns: u32,
    pub updated_at: Timestamp,
}

/// A request and its answer. The tracks are those that were given, as the library has them now.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Turn {
    pub id: TurnId,
    pub request: String,
    pub answer: Answer,
    pub at: Timestamp,
}

/// The conversation that a turn belongs to.
#[derive(Debug, Default, Clone)]
pub enum Thread {
    #[default]
    New,
    /// It is made if it is new.
    Named(String),
    Known(ConversationId),
}

/// All that one turn stores, beside its answer.
pub struct NewTurn<'a> {
    pub thread: &'a Thread,
    pub said: Said,
    pub itinerary: Option<&'a Itinerary>,
    /// The ids of the memories that a chat model was told.
    pub told: &'a [String],
}

/// The columns of a [`TurnRow`], from the turn `t` and its message `m`.
const TURN_ROWS: &str = "SELECT t.id, m.id, text, answer, ranking, t.at
    FROM turns t CROSS JOIN messages m ON m.id = message_id";

type TurnRow = (u32, u32, String, Json<Answer>, Option<Json<Ranking>>, i64);

impl Library {
    /// The latest first.
    pub async fn conversations(&self, profile: ProfileId) -> Result<Vec<Conversation>> {
        let rows = sqlx::query_as(sqlx::AssertSqlSafe(format!(
            "SELECT id, name, {TITLE}, (SELECT count(*) FROM turns WHERE conversation_id = c.id), updated_at
             FROM conversations c WHERE profile_id = ? ORDER BY updated_at DESC, id DESC"
        )));
        let rows = rows.bind(profile.0).fetch_all(&self.readers).await?.into_iter();
        let conversations = rows.map(|(id, name, title, turns, updated_at)| Conversation {
            id: ConversationId(id),
            name,
            title,
            turns,
            updated_at: Timestamp(updated_at),
        });
        Ok(conversations.collect())
    }

    /// The profile's own conversation that a thread names, if it has been stored.
    pub async fn find_conversation(
        &self,
        profile: ProfileId,
        thread: &Thread,
    ) -> Result<Option<ConversationId>> {
        find(&mut *self.readers.acquire().await?, profile, thread).await
    }

    /// Stores a turn in one transaction: its message, its statements, its journey and its answer,
    /// which gains their ids. While memory is paused it stores nothing, and returns false.
    pub async fn keep_turn(
        &self,
        profile: ProfileId,
        turn: NewTurn<'_>,
        answer: &mut Answer,
    ) -> Result<bool> {
        let mut writing = self.write().await?;
        if messages::is_paused(&mut writing, profile).await? {
            return Ok(false);
        }
        let conversation = continued(&mut writing, profile, turn.thread).await?;
        let mut edit = RecordEdit::new(&mut writing, profile);
        let message = edit.add(&turn.said, Some(conversation)).await?;
        edit.finish().await?;
        answer.conversation = Some(conversation);
        answer.message = Some(message);
        if let Some(itinerary) = turn.itinerary {
            answer.journey = Some(super::journeys::insert(&mut writing, profile, itinerary).await?);
        }
        let add = sqlx::query(
            "INSERT INTO turns (conversation_id, message_id, at, answer, ranking, told) VALUES (?1, ?2, ?3, ?4, ?5, ?6);
             UPDATE conversations SET updated_at = ?3 WHERE id = ?1",
        );
        let add = add
            .bind(conversation.0)
            .bind(message.0)
            .bind(turn.said.message.at.0)
            .bind(Json(Answer { tracks: Vec::new(), ..answer.clone() }))
            .bind(Json(Ranking::of(&answer.tracks)))
            .bind(Json(turn.told));
        add.execute(writing.db()).await?;
        claim_what_was_made(&mut writing, message, answer).await?;
        writing.commit_as(Change::Conversations).await?;
        Ok(true)
    }

    /// The last `count` turns, oldest first. Another profile's conversation has none.
    pub async fn last_turns(
        &self,
        profile: ProfileId,
        id: ConversationId,
        count: u32,
    ) -> Result<Vec<Turn>> {
        self.turns_until(profile, id, None, count).await
    }

    /// The last `count` turns up to and with the turn `last`, oldest first.
    pub async fn turns_until(
        &self,
        profile: ProfileId,
        id: ConversationId,
        last: Option<TurnId>,
        count: u32,
    ) -> Result<Vec<Turn>> {
        let rows = sqlx::query_as(sqlx::AssertSqlSafe(format!(
            "{TURN_ROWS} WHERE t.conversation_id = ? AND profile_id = ? AND t.id <= coalesce(?, t.id)
             ORDER BY t.id DESC LIMIT ?"
        )));
        let rows = rows.bind(id.0).bind(profile.0).bind(last.map(|turn| turn.0)).bind(count);
        self.turns_from(profile, rows.fetch_all(&self.readers).await?).await
    }

    /// Those of the profile's last `count` turns whose answer lists `track`, oldest first.
    pub async fn turns_listing(
        &self,
        profile: ProfileId,
        track: TrackId,
        count: u32,
    ) -> Result<Vec<Turn>> {
        let rows = sqlx::query_as(sqlx::AssertSqlSafe(format!(
            "{TURN_ROWS} WHERE profile_id = ? ORDER BY t.id DESC LIMIT ?"
        )));
        let mut rows: Vec<TurnRow> =
            rows.bind(profile.0).bind(count).fetch_all(&self.readers).await?;
        rows.retain(|(_, _, _, Json(answer), ranking, _)| match ranking {
            Some(ranking) => ranking.ids().any(|id| id == track),
            None => answer.tracks.iter().any(|ranked| ranked.track.id == track),
        });
        self.turns_from(profile, rows).await
    }

    /// Takes rows with the newest first, and returns turns with the oldest first.
    async fn turns_from(&self, profile: ProfileId, rows: Vec<TurnRow>) -> Result<Vec<Turn>> {
        let rankings = rows.iter().filter_map(|row| row.4.as_ref());
        let ids: Vec<_> = rankings.flat_map(|ranking| ranking.ids()).collect();
        let tracks = self.tracks(profile, &ids).await?.into_iter();
        let tracks: HashMap<_, _> = tracks.map(|track| (track.id, track)).collect();
        let turn = |(id, message, request, Json(mut answer), ranking, at): TurnRow| {
            if let Some(Json(ranking)) = ranking {
                answer.tracks = ranking.tracks(&tracks);
            }
            answer.message = Some(MessageId(message));
            Turn { id: TurnId(id), request, answer, at: Timestamp(at) }
        };
        Ok(rows.into_iter().rev().map(turn).collect())
    }

    /// How many of its first turns have been summarised, and the summary.
    pub async fn summary(&self, id: ConversationId) -> Result<Option<(u32, String)>> {
        let find = sqlx::query_as(
            "SELECT turns, summary FROM conversation_summaries WHERE conversation_id = ?",
        );
        Ok(find.bind(id.0).fetch_optional(&self.readers).await?)
    }

    /// `edition` is the profile's as it was before the turns were read. If it has changed, some of
    /// them may have been removed since, and the summary is not kept.
    pub async fn set_summary(
        &self,
        id: ConversationId,
        edition: i64,
        turns: u32,
        summary: &str,
    ) -> Result<()> {
        let mut writing = self.write().await?;
        let set = sqlx::query(
            "REPLACE INTO conversation_summaries SELECT c.id, ?, ?
             FROM conversations c JOIN profiles p ON p.id = profile_id WHERE c.id = ? AND edition = ?",
        );
        set.bind(turns).bind(summary).bind(id.0).bind(edition).execute(writing.db()).await?;
        writing.commit().await
    }
}

async fn find(
    db: &mut sqlx::SqliteConnection,
    profile: ProfileId,
    thread: &Thread,
) -> Result<Option<ConversationId>> {
    let find = match thread {
        Thread::New => return Ok(None),
        Thread::Named(name) => {
            sqlx::query_scalar("SELECT id FROM conversations WHERE name = ? AND profile_id = ?")
                .bind(name.trim())
        }
        Thread::Known(id) => {
            sqlx::query_scalar("SELECT id FROM conversations WHERE id = ? AND profile_id = ?")
                .bind(id.0)
        }
    };
    Ok(find.bind(profile.0).fetch_optional(db).await?.map(ConversationId))
}

async fn continued(
    writing: &mut Writing,
    profile: ProfileId,
    thread: &Thread,
) -> Result<ConversationId> {
    let name = match (find(writing.db(), profile, thread).await?, thread) {
        (Some(id), _) => return Ok(id),
        (None, Thread::Known(id)) => {
            return Err(Error::NotFound { what: "conversation", id: id.0 });
        }
        (None, Thread::Named(name)) => Some(columns::name("conversation's name", name)?),
        (None, Thread::New) => None,
    };
    let begin = sqlx::query_scalar(
        "INSERT INTO conversations (profile_id, name, updated_at) VALUES (?, ?, ?) RETURNING id",
    );
    let begin = begin.bind(profile.0).bind(name).bind(now().0);
    Ok(ConversationId(begin.fetch_one(writing.db()).await?))
}

/// Names the message as the source of the turn's journey, and of all that its tools stored.
async fn claim_what_was_made(
    writing: &mut Writing,
    message: MessageId,
    answer: &Answer,
) -> Result<()> {
    let changes: Vec<_> = answer.steps.iter().filter_map(|step| step.undo).collect();
    if changes.is_empty() && answer.journey.is_none() {
        return Ok(());
    }
    let made = |what: &str| {
        format!(
            "(SELECT reversal->>'{what}' FROM undo WHERE id IN (SELECT value FROM json_each(?2)))"
        )
    };
    let claim = sqlx::query(sqlx::AssertSqlSafe(format!(
        "UPDATE journeys SET message_id = ?1 WHERE message_id IS NULL AND (id = ?3 OR id IN {});
         UPDATE playlists SET message_id = ?1 WHERE message_id IS NULL AND id IN {};
         UPDATE messages SET within = ?1 WHERE id IN {}",
        made("journey"),
        made("playlist"),
        made("message"),
    )));
    let claim = claim.bind(message.0).bind(Json(changes)).bind(answer.journey.map(|id| id.0));
    claim.execute(writing.db()).await?;
    Ok(())
}
