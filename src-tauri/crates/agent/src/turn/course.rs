//! The course of a turn: when music starts, when a chat model is asked, and when the turn is stored.

use async_trait::async_trait;
use segue_domain::{Answer, ConversationId, Intent, Plan, TurnEvent};
use segue_language::{Conversation, Decision};
use segue_llm::ChatError;

use super::{Outcome, Turn, story};
use crate::{Agent, Errand, Host, explain_failure, host::Hosting, journey::JourneyError};

/// What a turn needs from the program that it runs in.
#[async_trait]
pub trait TurnServices: Sync {
    type Error: From<JourneyError> + Send;

    fn agent(&self) -> &Agent;

    /// Whether the turn is to store and play nothing.
    fn is_dry_run(&self) -> bool;

    /// Ends when a newer turn cancels this one.
    async fn cancelled(&self);

    /// Takes the outcome's commands, carries them out, and adds what came of them to its answer.
    async fn run_commands(&self, outcome: &mut Outcome) -> Result<(), Self::Error>;

    /// Plays or queues the answer if its plan says to, and returns whether it did.
    async fn play(&self, answer: &Answer) -> Result<bool, Self::Error>;

    /// A number that changes whenever the whole queue is replaced.
    fn queue_edition(&self) -> u32;

    /// `None` if no chat model is set up.
    async fn chat_model(&self) -> Option<Result<Host, ChatError>>;

    async fn background(&self, text: &str, plan: &Plan) -> Result<Background, Self::Error>;

    async fn run_errand(
        &self,
        errand: Errand,
        answer: &mut Answer,
        may_download: bool,
    ) -> Result<(), Self::Error>;

    /// Stores the turn, and returns its answer with the ids that it was given.
    async fn keep(&self, words: Words<'_>, outcome: Outcome) -> Result<Answer, Self::Error>;

    fn summarise_later(&self, host: Host, conversation: ConversationId);
}

/// What a chat model is told of the listener, beside the message.
#[derive(Debug, Default)]
pub struct Background {
    pub summary: Option<String>,
    /// Requests and replies since the summary.
    pub history: Vec<(String, String)>,
    /// The memories that bear on the request.
    pub recalled: Vec<String>,
    /// The ids of those memories.
    pub recalled_ids: Vec<String>,
}

/// What a turn is kept under. Only the listener's own words are remembered.
#[derive(Clone, Copy)]
pub enum Words<'a> {
    Said(&'a str),
    /// The name of a plan that the listener edited, or chose with a button.
    Chips(&'a str),
}

impl<'a> Words<'a> {
    pub fn text(self) -> &'a str {
        let (Self::Said(text) | Self::Chips(text)) = self;
        text
    }
}

/// What the end of a turn is still allowed to do.
#[derive(Clone, Copy)]
struct Rights {
    play: bool,
    download: bool,
}

impl Turn<'_> {
    /// Runs the whole turn of a message.
    pub async fn run<S: TurnServices>(
        &self,
        text: &str,
        conversation: &Conversation,
        services: &S,
    ) -> Result<Answer, S::Error> {
        let mut outcome = self.answer(text, conversation).await?;
        services.run_commands(&mut outcome).await?;
        // Only the offline reading allows a download, so that nothing a model writes can start one.
        let mut rights =
            Rights { play: true, download: outcome.answer.intent == Intent::AcquireMusic };
        if is_settled(text, &outcome.answer) {
            return self.conclude(Words::Said(text), outcome, rights, services).await;
        }
        // Music does not wait for prose or a keychain, and a better plan never replaces what plays.
        if outcome.itinerary.is_none() && outcome.answer.plan.confidence > 0.0 {
            rights.play = !services.play(&outcome.answer).await?;
        }
        let queue = services.queue_edition();
        let host = match services.chat_model().await {
            Some(Ok(host)) => host,
            Some(Err(error)) => {
                let notice = explain_failure(&error, outcome.answer.plan.locale);
                outcome.answer.notices.push(notice);
                return self.conclude(Words::Said(text), outcome, rights, services).await;
            }
            None => return self.conclude(Words::Said(text), outcome, rights, services).await,
        };
        let background = services.background(text, &outcome.answer.plan).await?;
        let hosting = Hosting {
            host: &host,
            agent: services.agent(),
            turn: self,
            text,
            conversation,
            background: &background,
            dry_run: services.is_dry_run(),
        };
        let mut outcome = hosting.improve(outcome, services.cancelled()).await?;
        outcome.told = background.recalled_ids;
        services.run_commands(&mut outcome).await?;
        // Nor does it replace what the listener chose while the model was thinking.
        rights.play &= queue == services.queue_edition();
        let answer = self.conclude(Words::Said(text), outcome, rights, services).await?;
        if let Some(conversation) = answer.conversation.filter(|_| !services.is_dry_run()) {
            services.summarise_later(host, conversation);
        }
        Ok(answer)
    }

    /// Runs the whole turn of a plan that the listener edited, or chose with a button.
    pub async fn run_plan<S: TurnServices>(
        &self,
        mut plan: Plan,
        services: &S,
    ) -> Result<Answer, S::Error> {
        // Without its story, a journey is a list of what it still asks for.
        if matches!(plan.intent, Intent::Journey | Intent::Information) {
            plan.intent = Intent::HybridSearch;
        }
        // These were said of words that this turn does not have.
        plan.unread.clear();
        let name = super::name_of(&plan);
        let decision = Decision { plan, ..Decision::default() };
        let outcome = self.serve(story(&name), decision, Vec::new()).await?;
        let rights = Rights { play: true, download: false };
        self.conclude(Words::Chips(&name), outcome, rights, services).await
    }

    async fn conclude<S: TurnServices>(
        &self,
        words: Words<'_>,
        mut outcome: Outcome,
        mut rights: Rights,
        services: &S,
    ) -> Result<Answer, S::Error> {
        // Music does not wait for the web. A journey plays once it has been stored.
        if rights.play && outcome.itinerary.is_none() {
            rights.play = !services.play(&outcome.answer).await?;
        }
        if let Some(errand) = Errand::of(words.text(), &outcome.answer, self.limit) {
            services.run_errand(errand, &mut outcome.answer, rights.download).await?;
        }
        let answer = services.keep(words, outcome).await?;
        if rights.play {
            services.play(&answer).await?;
        }
        (self.emit)(TurnEvent::Done { answer: Box::new(answer.clone()) });
        Ok(answer)
    }
}

/// Whether a chat model could add nothing: the message is a command, or names a download exactly.
fn is_settled(text: &str, answer: &Answer) -> bool {
    let errand = Errand::of(text, answer, None);
    answer.intent == Intent::Control || matches!(errand, Some(Errand::Fetch(_) | Errand::Pick(_)))
}
