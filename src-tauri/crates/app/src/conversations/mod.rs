//! The current profile's conversations, and the storing of a turn.

mod unkept;

use std::time::SystemTime;

use segue_agent::{Outcome, Selector, Words};
use segue_domain::{Answer, ConversationId, Intent, Signal, SignalKind, TurnId};
use segue_library::{Conversation, NewTurn, Said, Source, Thread, Turn};

pub(crate) use self::unkept::Unkept;
use crate::{Asking, Error, ErrorCode, Result, Segue};

impl Segue {
    /// The latest first.
    pub async fn conversations(&self) -> Result<Vec<Conversation>> {
        Ok(self.library().conversations(self.profile()).await?)
    }

    /// The conversation of this name, or else of this number.
    pub async fn conversation_called(&self, name_or_id: &str) -> Result<ConversationId> {
        let number = name_or_id.trim().parse().ok().map(|id| Thread::Known(ConversationId(id)));
        for thread in [Thread::Named(name_or_id.into())].into_iter().chain(number) {
            if let Some(id) = self.library().find_conversation(self.profile(), &thread).await? {
                return Ok(id);
            }
        }
        let message = format!(
            "there is no conversation \"{name_or_id}\"; `segue conversations list` names them"
        );
        Err(Error::new(ErrorCode::NotFound, message))
    }

    /// Oldest first. A conversation that has gone, or is another profile's, has none.
    pub async fn turns(&self, conversation: ConversationId) -> Result<Vec<Turn>> {
        self.turns_of(conversation, None, u32::MAX).await
    }

    /// `None` for a thread that has yet to begin. Fails for a number that is not this profile's.
    pub(crate) async fn find_thread(&self, thread: &Thread) -> Result<Option<ConversationId>> {
        let profile = self.profile();
        let stored = self.library().find_conversation(profile, thread).await?;
        match (stored.or_else(|| self.0.unkept.find(profile, thread)), thread) {
            (None, Thread::Known(id)) if !Unkept::gave(*id) => {
                Err(segue_library::Error::NotFound { what: "conversation", id: id.0 }.into())
            }
            (found, _) => Ok(found),
        }
    }

    /// Stores a turn for the profile that it was answered for, unless it is a dry run or memory is
    /// paused, and returns the answer with its ids.
    pub(crate) async fn keep_turn(
        &self,
        selector: &Selector,
        words: Words<'_>,
        outcome: Outcome,
        asking: &Asking,
    ) -> Result<Answer> {
        let Outcome { mut answer, itinerary, statements, told, .. } = outcome;
        let profile = selector.profile();
        let is_paused = self.library().profile_state(profile).await?.paused;
        selector.acknowledge(&statements, !is_paused, &mut answer);
        if asking.dry_run {
            answer.conversation = self.find_thread(&asking.thread).await?;
            return Ok(answer);
        }
        // "Skip" is not worth a conversation of its own.
        let is_only_a_command = answer.intent == Intent::Control && statements.is_empty();
        if is_only_a_command && matches!(asking.thread, Thread::New) {
            return Ok(answer);
        }
        let source = if matches!(words, Words::Said(_)) { Source::Talk } else { Source::Aside };
        let thread = match &asking.thread {
            Thread::Known(id) if Unkept::gave(*id) => &Thread::New,
            thread => thread,
        };
        let said = Said::new(source, words.text(), statements);
        let turn = NewTurn { thread, said, itinerary: itinerary.as_ref(), told: &told };
        let at = SystemTime::now().into();
        if is_paused || !self.library().keep_turn(profile, turn, &mut answer).await? {
            let stored = self.library().find_conversation(profile, thread).await?;
            let turn =
                Turn { id: TurnId(0), request: words.text().into(), answer: answer.clone(), at };
            answer.conversation = self.0.unkept.add(profile, &asking.thread, stored, turn);
            return Ok(answer);
        }
        let shown = answer.tracks.iter().map(|ranked| Signal {
            track: ranked.track.id,
            kind: SignalKind::Shown,
            at,
        });
        self.library().record(profile, &Vec::from_iter(shown)).await?;
        Ok(answer)
    }

    /// The last `count` turns up to and with the turn `last`, oldest first.
    pub(crate) async fn turns_of(
        &self,
        conversation: ConversationId,
        last: Option<TurnId>,
        count: u32,
    ) -> Result<Vec<Turn>> {
        let profile = self.profile();
        let mut turns = self.library().turns_until(profile, conversation, last, count).await?;
        // What was said during a pause must not shape a turn that will be stored.
        if self.library().profile_state(profile).await?.paused {
            turns.extend(self.0.unkept.turns(profile, conversation));
            turns.retain(|turn| last.is_none_or(|last| turn.id.0 <= last.0));
        } else {
            self.0.unkept.clear(profile);
        }
        let recent = turns.split_off(turns.len().saturating_sub(count as usize));
        self.with_current_journeys(recent).await
    }
}
