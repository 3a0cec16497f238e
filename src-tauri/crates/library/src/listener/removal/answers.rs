//! Takes out of other turns what they drew from a removed message: the parts of a plan that they
//! inherited or remembered, and what a chat model wrote after reading it.

use std::collections::{BTreeMap, BTreeSet};

use segue_domain::{Answer, Origin, Part, ProfileId};
use sqlx::types::Json;

use crate::{Result, listener::ranking::Ranking, store::Writing};

#[derive(Default)]
pub(super) struct Cleansed {
    /// The messages whose plans held the removed words: those removed, and those that followed them up.
    pub sources: Vec<u32>,
    /// For each of them, the names that Segue offered for a collection of its tracks.
    pub offered_names: BTreeMap<u32, Vec<String>>,
    /// How many turns stay, and have changed.
    pub changed: u32,
}

#[derive(Clone, sqlx::FromRow)]
struct StoredTurn {
    conversation_id: u32,
    message_id: u32,
    text: String,
    is_aside: bool,
    answer: Json<Answer>,
    ranking: Option<Json<Ranking>>,
    /// A chat model was given one of the removed memories, or may have been.
    was_told: bool,
}

/// `removed` are the messages whose turns go, and `memories` the ids of all that goes from memory.
pub(super) async fn cleanse(
    writing: &mut Writing,
    profile: ProfileId,
    removed: &[u32],
    memories: &BTreeSet<String>,
) -> Result<Cleansed> {
    let mut turns = turns_concerned(writing, profile, removed, memories).await?;
    let mut cleansed = Cleansed { sources: removed.to_vec(), ..Cleansed::default() };
    let mut changed = Vec::new();
    for conversation in turns.chunk_by_mut(|a, b| a.conversation_id == b.conversation_id) {
        // What the removed turns so far asked for; `None` before the first of them.
        let mut asked: Option<Vec<Part>> = None;
        let mut titles = Vec::new();
        for turn in conversation {
            let title = turn.answer.title.clone();
            let before = (turn.text.clone(), turn.answer.0.clone());
            let offered =
                vec![turn.text.clone(), turn.answer.plan.labels(), turn.answer.title.clone()];
            if removed.contains(&turn.message_id) {
                asked.get_or_insert_default().extend(turn.own_parts().cloned());
                cleansed.offered_names.insert(turn.message_id, offered);
                titles.push(title);
                continue;
            }
            if asked.as_mut().is_some_and(|asked| turn.drop_inherited(asked)) {
                cleansed.sources.push(turn.message_id);
                cleansed.offered_names.insert(turn.message_id, offered);
                titles.push(title);
            }
            turn.drop_saved_names(&titles);
            if turn.drop_remembered(memories) || turn.was_told || asked.is_some() {
                turn.drop_model_words();
            }
            if (&turn.text, &turn.answer.0) != (&before.0, &before.1) {
                changed.push((
                    turn.message_id,
                    turn.conversation_id,
                    &turn.text,
                    &turn.answer,
                    &turn.ranking,
                ));
            }
        }
    }
    let update = "UPDATE turns SET answer = value->3, ranking = nullif(value->4, 'null')
            FROM json_each(?1) WHERE message_id = value->>0;
        UPDATE messages SET text = value->>2 FROM json_each(?1) WHERE messages.id = value->>0;
        DELETE FROM conversation_summaries WHERE conversation_id IN (SELECT value->>1 FROM json_each(?1))";
    writing.for_all(update, &changed).await?;
    Ok(Cleansed { changed: changed.len() as u32, ..cleansed })
}

/// By conversation, and in the order of each.
async fn turns_concerned(
    writing: &mut Writing,
    profile: ProfileId,
    removed: &[u32],
    memories: &BTreeSet<String>,
) -> Result<Vec<StoredTurn>> {
    let turns = sqlx::query_as(
        "WITH removed AS (SELECT conversation_id, at FROM messages WHERE id IN (SELECT value FROM json_each(?2))),
             memories AS (SELECT value AS memory FROM json_each(?3))
         SELECT t.conversation_id, message_id, text, source = 'aside' AS is_aside, answer, ranking, iif(
             told IS NULL,
             coalesce(answer->>'markdown' AND t.at >= (SELECT min(at) FROM removed), FALSE),
             EXISTS (SELECT 1 FROM json_each(told) WHERE value IN memories)) AS was_told
         FROM turns t JOIN messages m ON m.id = message_id
         WHERE profile_id = ?1 AND (
             was_told
             OR t.conversation_id IN (SELECT conversation_id FROM removed)
             OR EXISTS (SELECT 1 FROM json_each(answer, '$.plan.remembered') WHERE value->>'memory' IN memories))
         ORDER BY t.conversation_id, t.id",
    );
    Ok(turns
        .bind(profile.0)
        .bind(Json(removed))
        .bind(Json(memories))
        .fetch_all(writing.db())
        .await?)
}

impl StoredTurn {
    /// An edited plan is kept under its labels, and every part of it came from an earlier turn.
    fn is_edited_plan(&self) -> bool {
        self.is_aside && self.text == self.answer.plan.labels()
    }

    /// The parts that this turn's own words gave.
    fn own_parts(&self) -> impl Iterator<Item = &Part> {
        let parts = self.answer.plan.parts.iter();
        parts.filter(|part| part.origin != Origin::Inherited && !self.is_edited_plan())
    }

    /// Returns whether the turn had inherited any of `asked`. What it asks for itself leaves `asked`.
    fn drop_inherited(&mut self, asked: &mut Vec<Part>) -> bool {
        let is_same = |a: &Part, b: &Part| a.wish == b.wish || a.label == b.label;
        let said_again =
            Vec::from_iter(self.own_parts().filter(|part| part.origin == Origin::Said));
        asked.retain(|part| !said_again.iter().any(|again| is_same(part, again)));
        let was_edited_plan = self.is_edited_plan();
        let plan = &mut self.answer.plan;
        let is_inherited = |part: &mut Part| asked.iter().any(|first| is_same(first, part));
        let dropped: Vec<_> = plan.parts.extract_if(.., is_inherited).collect();
        if dropped.is_empty() {
            return false;
        }
        plan.description = None;
        plan.question = None;
        plan.missing.clear();
        if was_edited_plan {
            self.text =
                Some(plan.labels()).filter(|labels| !labels.is_empty()).unwrap_or("…".into());
        }
        self.answer.title.clear();
        self.answer.discovery = None;
        self.drop_mentions(&dropped);
        true
    }

    /// Returns whether any of `memories` had shaped the turn.
    fn drop_remembered(&mut self, memories: &BTreeSet<String>) -> bool {
        let remembered = &mut self.answer.plan.remembered;
        let dropped = remembered.extract_if(.., |one| memories.contains(&one.memory));
        let dropped: Vec<_> = dropped.map(|one| one.part).collect();
        if !dropped.is_empty() {
            self.drop_mentions(&dropped);
        }
        !dropped.is_empty()
    }

    /// Clears the texts that Segue wrote from these parts' labels, and the suggestions, which hold plans.
    fn drop_mentions(&mut self, parts: &[Part]) {
        let labels =
            Vec::from_iter(parts.iter().map(|part| &part.label).filter(|label| !label.is_empty()));
        let mentions = |text: &String| labels.iter().any(|label| text.contains(*label));
        let answer = &mut self.answer.0;
        answer.suggestions.clear();
        answer
            .plan
            .question
            .take_if(|question| question.options.iter().any(|one| one.plan.is_some()));
        answer.notices.retain(|notice| !mentions(notice));
        let whole = answer.tracks.iter_mut().map(|ranked| &mut ranked.reason);
        let by_id = self.ranking.iter_mut().flat_map(|ranking| ranking.0.reasons());
        whole
            .chain(by_id)
            .chain([&mut answer.reply])
            .filter(|text| mentions(text))
            .for_each(String::clear);
    }

    /// "Save these" names its collection after the list, and says so.
    fn drop_saved_names(&mut self, titles: &[String]) {
        let answer = &mut self.answer.0;
        for step in &mut answer.steps {
            if let Some(name) = step.subject.take_if(|subject| titles.contains(subject)) {
                step.output.clear();
                answer.notices.retain(|notice| !notice.contains(&name));
                if answer.reply.contains(&name) {
                    answer.reply.clear();
                }
            }
        }
    }

    /// A model may have quoted what it read, in any words.
    fn drop_model_words(&mut self) {
        for step in &mut self.answer.steps {
            step.input.clear();
            step.output.clear();
        }
        if self.answer.markdown {
            self.answer.reply.clear();
        }
    }
}
