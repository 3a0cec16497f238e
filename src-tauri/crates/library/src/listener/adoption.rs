//! Takes into the record what was said before there was one: until schema 5, statements were nodes
//! of `memory.db`, with a copy in a table of preferences.

use std::collections::{HashMap, VecDeque};

use segue_domain::{ConversationId, Preference, ProfileId};
use sqlx::types::Json;

use super::{Message, Said, Source, messages, statements::RecordEdit};
use crate::{Library, Result, store::Writing};

/// The table of preferences as schema 4 left it.
#[derive(Debug, Default)]
pub struct EarlierPreferences {
    /// In the order that they were stated.
    pub shown: Vec<Preference>,
    /// Those that memory was known to hold. Any difference is an edit that had not yet reached it.
    pub in_memory: Vec<Preference>,
}

impl Library {
    pub async fn earlier_preferences(&self, profile: ProfileId) -> Result<EarlierPreferences> {
        let shown = sqlx::query_scalar(
            "SELECT json_group_array(
                 json_object('subject', json(subject), 'value', value, 'stance', stance) ORDER BY id)
             FROM earlier_preferences WHERE profile_id = ?",
        );
        let Json(shown) = shown.bind(profile.0).fetch_one(&self.readers).await?;
        let in_memory = self.state(&earlier_key(profile)).await?.unwrap_or_default();
        Ok(EarlierPreferences { shown, in_memory })
    }

    /// Stores the messages that the profile's memory holds, and its statements, the oldest first.
    /// They come before any that the record has. Only the first call for a profile does anything.
    pub async fn adopt(
        &self,
        profile: ProfileId,
        paused: bool,
        remembered: &[Message],
        said: &[Said],
    ) -> Result<()> {
        let mut writing = self.write().await?;
        let claim = sqlx::query(
            "UPDATE profiles SET adopted = TRUE, paused = paused OR ? WHERE id = ? AND NOT adopted",
        );
        if claim.bind(paused).bind(profile.0).execute(writing.db()).await?.rows_affected() == 0 {
            return Ok(());
        }
        adopt_messages(&mut writing, profile, remembered).await?;
        let mut edit = RecordEdit::new(&mut writing, profile);
        edit.place = Some(0);
        for one in said {
            edit.add(one, None).await?;
        }
        edit.finish().await?;
        let clear = sqlx::query(
            "DELETE FROM earlier_preferences WHERE profile_id = ?1;
             DELETE FROM stored_values WHERE shelf = 'state' AND key = ?2;
             UPDATE journeys SET message_id = (
                 SELECT max(id) FROM messages WHERE profile_id = ?1 AND source = 'talk'
                 AND text = journeys.itinerary->>'$.outline.text'
                 AND id NOT IN (SELECT message_id FROM turns))
             WHERE profile_id = ?1 AND message_id IS NULL",
        );
        clear.bind(profile.0).bind(earlier_key(profile)).execute(writing.db()).await?;
        writing.commit().await
    }
}

/// A request that memory holds too takes memory's id. The rest of memory's messages become rows.
async fn adopt_messages(
    writing: &mut Writing,
    profile: ProfileId,
    remembered: &[Message],
) -> Result<()> {
    let requests = sqlx::query_as(
        "SELECT id, conversation_id, text FROM messages
         WHERE profile_id = ? AND source = 'aside' AND conversation_id NOT NULL ORDER BY id",
    );
    let requests: Vec<(u32, u32, String)> =
        requests.bind(profile.0).fetch_all(writing.db()).await?;
    let conversations: HashMap<_, _> =
        requests.iter().map(|(_, id, _)| (id.to_string(), ConversationId(*id))).collect();
    let mut unmatched = HashMap::<_, VecDeque<u32>>::new();
    for (id, conversation, text) in requests {
        unmatched.entry((conversation.to_string(), text)).or_default().push_back(id);
    }
    for message in remembered {
        let key = (message.session.clone(), message.text.clone());
        if let Some(id) = unmatched.get_mut(&key).and_then(VecDeque::pop_front) {
            let rename =
                sqlx::query("UPDATE OR IGNORE messages SET uid = ?, source = 'talk' WHERE id = ?");
            rename.bind(&message.uid).bind(id).execute(writing.db()).await?;
        } else {
            let is_request = message.session.parse::<u32>().is_ok();
            let source = if is_request { Source::Talk } else { Source::Added };
            let conversation = conversations.get(&message.session).copied();
            messages::insert(
                writing,
                profile,
                conversation,
                &Message { source, ..message.clone() },
            )
            .await?;
        }
    }
    Ok(())
}

pub(super) fn earlier_key(profile: ProfileId) -> String {
    format!("preferences:{profile}")
}
