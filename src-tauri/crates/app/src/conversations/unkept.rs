//! The turns of a paused memory. They are held only in this process, so that an answer can be shown
//! and followed up, and go when it ends or memory is resumed.

use std::{
    collections::VecDeque,
    sync::{Mutex, MutexGuard, PoisonError},
};

use segue_domain::{ConversationId, ProfileId, TurnId};
use segue_library::{Thread, Turn};

/// The numbers of conversations and turns that were never stored begin here, far beyond any that is.
const FIRST_ID: u32 = 1 << 31;
const MOST_TURNS: usize = 200;

#[derive(Default)]
pub(crate) struct Unkept(Mutex<Held>);

#[derive(Default)]
struct Held {
    /// Only a process that stays can be asked again.
    is_allowed: bool,
    /// How many turns have been held, which numbers them and their conversations.
    count: u32,
    /// Oldest first.
    turns: VecDeque<HeldTurn>,
}

struct HeldTurn {
    profile: ProfileId,
    conversation: ConversationId,
    name: Option<String>,
    turn: Turn,
}

impl Unkept {
    /// Whether the number is of a conversation that was never stored.
    pub fn gave(id: ConversationId) -> bool {
        id.0 >= FIRST_ID
    }

    pub fn allow(&self) {
        self.held().is_allowed = true;
    }

    pub fn find(&self, profile: ProfileId, thread: &Thread) -> Option<ConversationId> {
        let is_meant = |held: &&HeldTurn| match thread {
            Thread::New => false,
            Thread::Named(name) => held.name.as_deref() == Some(name.trim()),
            Thread::Known(id) => held.conversation == *id,
        };
        let held = self.held();
        Some(held.turns.iter().filter(|held| held.profile == profile).find(is_meant)?.conversation)
    }

    /// `stored` is the conversation that the thread had before the pause. Returns the one it has now.
    pub fn add(
        &self,
        profile: ProfileId,
        thread: &Thread,
        stored: Option<ConversationId>,
        mut turn: Turn,
    ) -> Option<ConversationId> {
        let known = stored.or_else(|| self.find(profile, thread));
        let mut held = self.held();
        if !held.is_allowed {
            return stored;
        }
        held.count += 1;
        let number = FIRST_ID.saturating_add(held.count);
        let conversation = known.unwrap_or(ConversationId(number));
        turn.id = TurnId(number);
        let name = if let Thread::Named(name) = thread { Some(name.trim().into()) } else { None };
        turn.answer.conversation = Some(conversation);
        if held.turns.len() == MOST_TURNS {
            held.turns.pop_front();
        }
        held.turns.push_back(HeldTurn { profile, conversation, name, turn });
        Some(conversation)
    }

    pub fn turns(&self, profile: ProfileId, conversation: ConversationId) -> Vec<Turn> {
        let held = self.held();
        let own = held
            .turns
            .iter()
            .filter(|held| held.profile == profile && held.conversation == conversation);
        own.map(|held| held.turn.clone()).collect()
    }

    pub fn clear(&self, profile: ProfileId) {
        self.held().turns.retain(|held| held.profile != profile);
    }

    fn held(&self) -> MutexGuard<'_, Held> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
