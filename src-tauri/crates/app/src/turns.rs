//! How turns stand to each other: a newer one cancels the older, and each goes on from the one in sight.

use std::sync::{Mutex, PoisonError};

use segue_library::Turn;
use tokio_util::sync::CancellationToken;

use crate::{Asking, Result, Segue};

/// A follow-up reaches back past this many commands and remarks.
const TURNS_IN_SIGHT: u32 = 20;

/// Cancels this process's latest turn that may play.
#[derive(Default)]
pub(crate) struct LatestTurn(Mutex<CancellationToken>);

impl Segue {
    /// Ends the turn under way. It stops waiting for the chat model and the web, keeps the answer
    /// that it has so far, and plays nothing more.
    pub fn cancel_turn(&self) {
        self.replace_latest_turn(CancellationToken::new());
    }

    /// A turn that may play cancels the last such turn. Others only answer, and run side by side.
    pub(crate) fn begin_turn(&self, asking: &Asking) {
        if asking.acts && !asking.dry_run {
            self.replace_latest_turn(asking.cancelled.clone());
        }
    }

    /// The conversation's last turns, oldest first, ending with the one that `asking` refines.
    pub(crate) async fn turns_in_sight(&self, asking: &Asking) -> Result<Vec<Turn>> {
        let Some(conversation) = self.find_thread(&asking.thread).await? else {
            return Ok(Vec::new());
        };
        self.turns_of(conversation, asking.refines, TURNS_IN_SIGHT).await
    }

    fn replace_latest_turn(&self, next: CancellationToken) {
        let mut latest = self.0.latest_turn.0.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::replace(&mut *latest, next).cancel();
    }
}
