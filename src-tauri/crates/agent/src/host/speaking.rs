//! The model's reply: about the tracks on screen, or after using its tools.

use segue_domain::{Answer, TurnEvent, TurnStep, resource};
use segue_llm::{Delta, Progress, Reply};
use serde_json::{Value, json};
use tokio::time::Instant;

use super::{
    Context, Fault, Hosting, step,
    vetting::{Invented, Vetting},
};
use crate::{
    Outcome,
    tools::{Desk, brief},
};

const REPLY_TOKENS: u32 = 400;
const TRACKS_TOLD: usize = 12;

/// Shows a reply as it streams, for as long as it names only what it was told of.
struct Speech<'a> {
    hosting: &'a Hosting<'a>,
    vetting: Vetting,
    shown: String,
    invented: bool,
}

impl Hosting<'_> {
    pub(super) async fn introduce(
        &self,
        answer: &mut Answer,
        mut context: Context,
        deadline: Instant,
    ) -> Result<(), Fault> {
        let told = answer
            .tracks
            .iter()
            .take(TRACKS_TOLD)
            .map(|ranked| json!({ "track": brief(&ranked.track), "why": ranked.reason }));
        context.results = told.collect();
        context.facts.insert("notices".into(), json!(answer.notices));
        let (started, mut speech) = (Instant::now(), Speech::new(self, &context));
        let request = self.host.request(
            &self.host.settings.explaining_model,
            &context,
            resource!("prompts/explain.md"),
            REPLY_TOKENS,
            deadline,
        );
        let reply = self.host.chat.say(&request, |delta| speech.hear(delta)).await?;
        speech.finish(answer, &reply, started)
    }

    pub(super) async fn converse(
        &self,
        outcome: &mut Outcome,
        context: Context,
        deadline: Instant,
    ) -> Result<(), Fault> {
        let (answer, mut started) = (&mut outcome.answer, Instant::now());
        let (desk, mut speech) = (Desk::new(self, answer.plan.locale), Speech::new(self, &context));
        let request = self.host.request(
            &self.host.settings.explaining_model,
            &context,
            resource!("prompts/converse.md"),
            REPLY_TOKENS,
            deadline,
        );
        let report = |progress: Progress<'_>| match progress {
            Progress::Said(delta) => speech.hear(delta),
            Progress::Stepped(done) => {
                done.result.iter().for_each(|result| speech.allow(result));
                let (subject, undo) = desk.take_change().unzip();
                let output =
                    done.result.as_ref().map_or_else(ToString::to_string, Value::to_string);
                let (input, ms, failed) = (
                    done.arguments.to_string(),
                    done.took.as_millis() as u32,
                    done.result.is_err(),
                );
                let (tokens, cached) = (done.tokens, done.cached);
                self.record(
                    answer,
                    TurnStep {
                        name: done.tool,
                        input,
                        output,
                        ms,
                        tokens,
                        cached,
                        failed,
                        subject,
                        undo,
                    },
                );
                started = Instant::now();
            }
        };
        let reply = self.host.chat.converse(request, &self.agent.tools, &desk, report).await?;
        speech.finish(answer, &reply, started)?;
        outcome.commands.extend(desk.take_commands());
        desk.hand_over(answer);
        outcome.itinerary = None;
        self.emit(TurnEvent::Tracks { tracks: outcome.answer.tracks.clone() });
        Ok(())
    }
}

impl<'a> Speech<'a> {
    fn new(hosting: &'a Hosting<'a>, context: &Context) -> Self {
        let mut speech =
            Self { hosting, vetting: Vetting::default(), shown: String::new(), invented: false };
        speech.allow(&json!([
            "Segue",
            context.message,
            context.facts,
            context.memory,
            context.history,
            context.results
        ]));
        speech
    }

    fn allow(&mut self, told: &Value) {
        match told {
            Value::String(text) => self.vetting.allow(text),
            Value::Array(items) => items.iter().for_each(|item| self.allow(item)),
            Value::Object(fields) => fields.values().for_each(|field| self.allow(field)),
            _ => {}
        }
    }

    fn hear(&mut self, delta: Delta<'_>) {
        match delta {
            Delta::Text(piece) if !self.invented => {
                let passed = self.vetting.push(piece).map(str::to_owned);
                self.show(passed);
            }
            Delta::Text(_) => {}
            Delta::Retract => {
                self.vetting.restart();
                (self.shown, self.invented) = Default::default();
            }
        }
    }

    fn show(&mut self, passed: Result<String, Invented>) {
        self.invented |= passed.is_err();
        let Some(text) = passed.ok().filter(|text| !text.is_empty() && !self.invented) else {
            return;
        };
        if self.shown.is_empty() {
            self.hosting.emit(TurnEvent::Reply { markdown: true });
        }
        self.shown.push_str(&text);
        self.hosting.emit(TurnEvent::Text { text });
    }

    fn finish(mut self, answer: &mut Answer, reply: &Reply, started: Instant) -> Result<(), Fault> {
        let rest = self.vetting.finish().map(str::to_owned);
        self.show(rest);
        self.hosting.record(
            answer,
            TurnStep { tokens: reply.tokens, failed: self.invented, ..step("reply", started) },
        );
        if self.invented {
            return Err(Fault::Unusable("invented"));
        }
        (answer.reply, answer.markdown) = (self.shown.trim().into(), true);
        Ok(())
    }
}
