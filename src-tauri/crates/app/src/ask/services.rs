//! Gives a turn the player, the record, the chat model and the web.

use async_trait::async_trait;
use segue_agent::{Agent, Background, Errand, Host, Outcome, Selector, TurnServices, Words};
use segue_domain::{Answer, ConversationId, Plan};
use segue_llm::ChatError;

use super::{Asking, Emit};
use crate::{Error, Result, Segue};

pub(super) struct Services<'a> {
    pub segue: &'a Segue,
    pub selector: &'a Selector,
    pub asking: &'a Asking,
    pub emit: Emit<'a>,
}

#[async_trait]
impl TurnServices for Services<'_> {
    type Error = Error;

    fn agent(&self) -> &Agent {
        self.segue.agent()
    }

    fn is_dry_run(&self) -> bool {
        self.asking.dry_run
    }

    async fn cancelled(&self) {
        self.asking.cancelled.cancelled().await;
    }

    async fn run_commands(&self, outcome: &mut Outcome) -> Result<()> {
        self.segue.run_commands(outcome, self.asking, self.emit).await
    }

    async fn play(&self, answer: &Answer) -> Result<bool> {
        let asking = self.asking;
        if !asking.acts || asking.dry_run || asking.cancelled.is_cancelled() {
            return Ok(false);
        }
        self.segue.carry_out(answer.plan.action, answer.journey, &answer.tracks).await
    }

    fn queue_edition(&self) -> u32 {
        self.segue.queue_edition()
    }

    async fn chat_model(&self) -> Option<Result<Host, ChatError>> {
        self.segue.host().await
    }

    async fn background(&self, text: &str, plan: &Plan) -> Result<Background> {
        let (_, summary, history) = match self.segue.find_thread(&self.asking.thread).await? {
            Some(conversation) => self.segue.transcript(conversation).await?,
            None => Default::default(),
        };
        let (recalled_ids, recalled) =
            self.segue.recalled(self.selector.profile(), text, plan).await;
        Ok(Background { summary, history, recalled, recalled_ids })
    }

    async fn run_errand(
        &self,
        errand: Errand,
        answer: &mut Answer,
        may_download: bool,
    ) -> Result<()> {
        self.segue.run_errand(errand, answer, self.asking, may_download, self.emit).await
    }

    async fn keep(&self, words: Words<'_>, outcome: Outcome) -> Result<Answer> {
        self.segue.keep_turn(self.selector, words, outcome, self.asking).await
    }

    fn summarise_later(&self, host: Host, conversation: ConversationId) {
        self.segue.summarise_later(host, conversation);
    }
}
