//! A chat model's part in a turn. The offline answer is already out, and stands if the model fails.

mod context;
mod draft;
mod speaking;
mod upkeep;
mod vetting;

use std::{sync::LazyLock, time::Duration};

use segue_domain::{Answer, Intent, Locale, Phrasebook, TurnEvent, TurnStep, phrasebook, resource};
use segue_language::{Conversation, Decision};
use segue_llm::{Chat, ChatError, Request};
use serde::{Deserialize, Serialize};
use serde_json::json;
use specta::Type;
use tokio::time::Instant;

use self::{context::Context, draft::Draft};
use crate::{Agent, Background, Outcome, Turn, journey::JourneyError, turn::story};

pub(crate) static PHRASES: LazyLock<Phrasebook> = phrasebook!("host");

/// Below this confidence, `auto` asks the model to plan.
const SURE: f32 = 0.85;
const PLAN_TOKENS: u32 = 700;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct LlmSettings {
    /// `none`, `custom`, or an id of `resources/providers.toml`.
    pub provider: String,
    /// Empty for the provider's own.
    pub base_url: String,
    pub model: String,
    /// Each of these is empty for `model`.
    pub planning_model: String,
    pub explaining_model: String,
    pub upkeep_model: String,
    pub planner: Planning,
    /// For all that the model does in one turn.
    pub timeout_s: f64,
    pub context_tokens: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum Planning {
    Auto,
    Always,
    Never,
}

impl Default for LlmSettings {
    fn default() -> Self {
        let [base_url, model, planning_model, explaining_model, upkeep_model] = Default::default();
        let (provider, planner) = ("none".into(), Planning::Auto);
        Self {
            provider,
            base_url,
            model,
            planning_model,
            explaining_model,
            upkeep_model,
            planner,
            timeout_s: 45.0,
            context_tokens: 3000,
        }
    }
}

/// Clones share connections, and what has been learnt of the model.
#[derive(Debug, Clone)]
pub struct Host {
    pub chat: Chat,
    pub settings: LlmSettings,
}

impl Host {
    pub fn deadline(&self) -> Instant {
        Instant::now() + Duration::from_secs_f64(self.settings.timeout_s)
    }

    fn request(
        &self,
        role: &str,
        context: &Context,
        prompt: &str,
        max_tokens: u32,
        deadline: Instant,
    ) -> Request {
        let model = if role.is_empty() { &self.settings.model } else { role }.to_owned();
        Request {
            model,
            messages: context.messages(prompt, self.settings.context_tokens as usize),
            max_tokens,
            deadline,
        }
    }
}

/// One turn's dealings with the model.
pub(crate) struct Hosting<'a> {
    pub host: &'a Host,
    pub agent: &'a Agent,
    pub turn: &'a Turn<'a>,
    pub text: &'a str,
    pub conversation: &'a Conversation,
    pub background: &'a Background,
    /// Its tools store nothing.
    pub dry_run: bool,
}

enum Fault {
    Chat(ChatError),
    /// The id of a phrase.
    Unusable(&'static str),
    Own(JourneyError),
}

impl From<ChatError> for Fault {
    fn from(error: ChatError) -> Self {
        Self::Chat(error)
    }
}

fn own(error: impl Into<JourneyError>) -> Fault {
    Fault::Own(error.into())
}

/// The cause, in the listener's language. It never holds the key.
pub fn explain_failure(error: &ChatError, locale: Locale) -> String {
    let (id, detail) = error.parts();
    PHRASES.say(locale, id, &[("detail", detail.into())])
}

impl Hosting<'_> {
    /// Improves on the offline outcome. Only a fault of Segue's own is an error.
    ///
    /// Once `cancelled` ends, the model is left, and the plan and the tracks in sight stand.
    pub async fn improve(
        &self,
        mut outcome: Outcome,
        cancelled: impl Future<Output = ()>,
    ) -> Result<Outcome, JourneyError> {
        let locale = outcome.answer.plan.locale;
        let attempted = tokio::select! {
            biased;
            () = cancelled => Ok(()),
            attempted = self.attempt(&mut outcome) => attempted,
        };
        let cause = match attempted {
            Ok(()) => return Ok(outcome),
            Err(Fault::Own(error)) => return Err(error),
            Err(Fault::Chat(error)) => explain_failure(&error, locale),
            Err(Fault::Unusable(id)) => PHRASES.say(locale, id, &[]),
        };
        // The cause is not logged: a provider may repeat the listener's words in it.
        tracing::warn!("the chat model was not used");
        let text = PHRASES.say(locale, "fell-back", &[("cause", cause.into())]);
        self.emit(TurnEvent::Reply { markdown: false });
        self.emit(TurnEvent::Text { text: outcome.answer.reply.clone() });
        self.emit(TurnEvent::Notice { text: text.clone() });
        outcome.answer.notices.push(text);
        Ok(outcome)
    }

    async fn attempt(&self, outcome: &mut Outcome) -> Result<(), Fault> {
        let (deadline, plan) = (self.host.deadline(), &outcome.answer.plan);
        let context = self.context(plan.locale);
        let is_unsure =
            plan.confidence < SURE || !plan.missing.is_empty() || plan.intent == Intent::Journey;
        let plans = self.host.settings.planner == Planning::Always
            || self.host.settings.planner == Planning::Auto && is_unsure;
        let is_errand =
            plans && !outcome.keeps_tracks && self.replan(outcome, &context, deadline).await?;
        match outcome.answer.intent {
            _ if is_errand => self.converse(outcome, context, deadline).await,
            Intent::GeneralChat | Intent::Information => {
                self.converse(outcome, context, deadline).await
            }
            _ if outcome.answer.tracks.is_empty() => Ok(()),
            _ => self.introduce(&mut outcome.answer, context, deadline).await,
        }
    }

    /// Answers again from the model's plan, unless it says that this is work for its tools.
    async fn replan(
        &self,
        outcome: &mut Outcome,
        context: &Context,
        deadline: Instant,
    ) -> Result<bool, Fault> {
        let (started, mut context) = (Instant::now(), context.clone());
        let in_sight = self.conversation.lists.last();
        let chips =
            in_sight.iter().flat_map(|list| &list.plan.parts).map(|part| part.label.as_str());
        context.facts.insert("previous_plan".into(), json!(chips.collect::<Vec<_>>()));
        let request = self.host.request(
            &self.host.settings.planning_model,
            &context,
            resource!("prompts/plan.md"),
            PLAN_TOKENS,
            deadline,
        );
        let (draft, tokens) = self.host.chat.fill::<Draft>(&request).await?;
        self.record(
            &mut outcome.answer,
            TurnStep { output: json!(draft).to_string(), tokens, ..step("plan", started) },
        );
        if draft.is_errand() {
            return Ok(true);
        }
        let reader = self.agent.reader().clone();
        let offline = outcome.answer.plan.clone();
        let conversation = self.conversation.clone();
        let outline = draft.outline().unwrap_or_else(|| story(self.text));
        let text = self.text.to_owned();
        let merge = move || draft.merge(&text, offline, &conversation, &reader);
        let plan = tokio::task::spawn_blocking(merge)
            .await
            .map_err(own)?
            .ok_or(Fault::Unusable("unheard"))?;
        self.emit(TurnEvent::Reply { markdown: false });
        let decision = Decision { plan, ..Decision::default() };
        let served = self.turn.serve(outline, decision, Vec::new()).await.map_err(own)?;
        *outcome = Outcome {
            answer: Answer { steps: std::mem::take(&mut outcome.answer.steps), ..served.answer },
            statements: std::mem::take(&mut outcome.statements),
            ..served
        };
        Ok(false)
    }

    fn context(&self, locale: Locale) -> Context {
        let language = if locale == Locale::Zh { "Chinese" } else { "English" };
        let facts = [
            ("language", json!(language)),
            ("playing", json!(self.conversation.playing.as_ref().map(crate::tools::brief))),
        ];
        Context {
            message: self.text.into(),
            facts: facts.into_iter().map(|(name, value)| (name.into(), value)).collect(),
            memory: [
                self.turn.navigator.selector.portrait(locale),
                self.background.recalled.clone(),
            ]
            .concat(),
            summary: self.background.summary.clone(),
            history: self.background.history.clone(),
            results: Vec::new(),
        }
    }

    fn record(&self, answer: &mut Answer, step: TurnStep) {
        self.emit(TurnEvent::Step { step: step.clone() });
        answer.steps.push(step);
    }

    fn emit(&self, event: TurnEvent) {
        (self.turn.emit)(event);
    }
}

fn step(name: &str, started: Instant) -> TurnStep {
    TurnStep { name: name.into(), ms: started.elapsed().as_millis() as u32, ..TurnStep::default() }
}
