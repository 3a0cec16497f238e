//! Carries out commands, and says what came of each in the listener's language.

mod player;

use std::sync::LazyLock;

use segue_agent::Outcome;
use segue_domain::{
    Answer, Command, Fill, Intent, Locale, MessageId, Phrasebook, Rating, Track, TrackId,
    TurnEvent, TurnStep, UndoId, phrasebook,
};
use segue_library::Reversal;
use serde::Serialize;
use serde_json::json;
use specta::Type;

pub(crate) use self::player::check;
use crate::{Asking, Error, ErrorCode, Order, Playing, Result, Saved, Segue, ask::Emit};

pub(crate) static PHRASES: LazyLock<Phrasebook> = phrasebook!("command");

/// What came of a command. Scripts read this as JSON.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct CommandReport {
    /// False when there was nothing to do it to, and `reply` says why.
    pub done: bool,
    pub reply: String,
    pub change: Option<StoredChange>,
}

/// What a command stored, and the way back.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct StoredChange {
    pub subject: String,
    pub undo: UndoId,
}

/// What a command's words refer to, and the language to answer in.
#[derive(Debug, Default)]
pub(crate) struct CommandContext {
    pub locale: Locale,
    /// The list in sight, and what to call it.
    pub list: Vec<TrackId>,
    pub list_name: Option<String>,
    /// The message that the list answered, whose removal must reach a collection of it.
    pub list_message: Option<MessageId>,
    /// The same turn brings music, so an idle player is no reason to refuse.
    pub brings_music: bool,
}

impl Segue {
    /// Carries out a command that belongs to no turn.
    pub async fn command(&self, command: &Command) -> Result<CommandReport> {
        let context = CommandContext { locale: self.locale(), ..CommandContext::default() };
        self.run_command(command, &context).await
    }

    /// Takes the outcome's commands and carries them out, or in a dry run only reports them. What
    /// came of them is the reply when the intent is control, and otherwise goes in the notices.
    ///
    /// Call it before the turn's tracks play, while "this" is still the track that was meant.
    pub(crate) async fn run_commands(
        &self,
        outcome: &mut Outcome,
        asking: &Asking,
        emit: Emit<'_>,
    ) -> Result<()> {
        let commands = std::mem::take(&mut outcome.commands);
        if commands.is_empty() {
            return Ok(());
        }
        let answer = &mut outcome.answer;
        let is_control = answer.intent == Intent::Control;
        if is_control && answer.command.is_none() {
            answer.command = commands.first().cloned();
        }
        let context = self.command_context(answer, asking).await?;
        for command in &commands {
            let report = match asking.dry_run {
                true => context.declined("dry-run", &[("kind", kind_of(command))]),
                false => self.run_command(command, &context).await.or_else(as_reply)?,
            };
            if let Some(change) = report.change {
                let step = step_of(command, &report.reply, change);
                emit(TurnEvent::Step { step: step.clone() });
                answer.steps.push(step);
            }
            if is_control {
                let needs_space = !answer.reply.is_empty() && context.locale == Locale::En;
                let text = if needs_space { format!(" {}", report.reply) } else { report.reply };
                answer.reply.push_str(&text);
                emit(TurnEvent::Text { text });
            } else {
                emit(TurnEvent::Notice { text: report.reply.clone() });
                answer.notices.push(report.reply);
            }
        }
        Ok(())
    }

    /// A value out of range is an error. A command with nothing to act on is reported as not done.
    pub(crate) async fn run_command(
        &self,
        command: &Command,
        context: &CommandContext,
    ) -> Result<CommandReport> {
        check(command, context.locale)?;
        let playing = self.running_player().await?;
        match (command, playing) {
            (Command::Rate { rating, tracks }, playing) => {
                self.give_verdict(*rating, tracks, playing.as_ref(), context).await
            }
            (Command::Save { name }, playing) => {
                self.save_list(name.as_deref(), playing, context).await
            }
            (_, Some(playing)) => self.control_player(command, &playing, context).await,
            (_, None) => Ok(context.declined("not-running", &[])),
        }
    }

    /// The list in sight is the turn's own, or else the last one up to the turn that it refines.
    async fn command_context(&self, answer: &Answer, asking: &Asking) -> Result<CommandContext> {
        let earlier = self.turns_in_sight(asking).await?;
        let answers = earlier.iter().map(|turn| &turn.answer).chain([answer]);
        let listed = answers.rev().find(|answer| !answer.tracks.is_empty());
        let tracks = listed.iter().flat_map(|answer| &answer.tracks);
        Ok(CommandContext {
            locale: answer.plan.locale,
            list: tracks.map(|ranked| ranked.track.id).collect(),
            list_name: listed.map(|list| list.title.clone()).filter(|title| !title.is_empty()),
            list_message: listed.and_then(|list| list.message),
            brings_music: !answer.tracks.is_empty(),
        })
    }

    async fn give_verdict(
        &self,
        rating: Rating,
        named: &[TrackId],
        playing: Option<&Playing>,
        context: &CommandContext,
    ) -> Result<CommandReport> {
        let status = playing.map(|playing| &playing.status).filter(|it| player::is_loaded(it));
        let ids = match (named, status.map(|status| status.track)) {
            ([], None) => return Ok(context.declined("nothing-playing", &[])),
            ([], Some(None)) => return Ok(context.declined("preview", &[])),
            ([], Some(Some(track))) => vec![track],
            (named, _) => named.to_vec(),
        };
        let tracks = self.tracks(&ids).await?;
        let Some(first) = tracks.first().filter(|_| tracks.len() == ids.len()) else {
            return Err(Error::new(ErrorCode::NotFound, context.say("unknown-tracks", &[])));
        };
        self.rate(&ids, rating).await?;
        // The queue may be another process's, which hears nothing of this one's verdicts.
        if playing.is_some() && matches!(rating, Rating::Dislike | Rating::Later | Rating::Skip) {
            self.order(Order::Remove { tracks: ids }).await?;
        }
        let what = match tracks.len() {
            1 => context.name_of(first),
            count => context.say("tracks", &[("n", count.into())]),
        };
        let verdict = json!(rating).as_str().unwrap_or_default().to_owned();
        Ok(context.done("rated", &[("rating", verdict.into()), ("what", what.into())]))
    }

    async fn save_list(
        &self,
        name: Option<&str>,
        playing: Option<Playing>,
        context: &CommandContext,
    ) -> Result<CommandReport> {
        let (ids, phrase) = match context.list.is_empty() {
            true => (playing.map(|playing| playing.queue).unwrap_or_default(), "saved-queue"),
            false => (context.list.clone(), "saved-list"),
        };
        // Some may have left the library since they were listed.
        let ids: Vec<_> = self.tracks(&ids).await?.iter().map(|track| track.id).collect();
        if ids.is_empty() {
            return Ok(context.declined("nothing-to-save", &[]));
        }
        let given = name.map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned);
        let name =
            given.or(context.list_name.clone()).unwrap_or_else(|| context.say("default-name", &[]));
        let saved = Saved::Tracks { tracks: ids.clone() };
        let collection = self.save_answer(&name, &saved, context.list_message).await?;
        let undo = self.library().add_undo(self.profile(), &Reversal::Playlist(collection)).await?;
        let report =
            context.done(phrase, &[("n", ids.len().into()), ("name", name.as_str().into())]);
        Ok(CommandReport { change: Some(StoredChange { subject: name, undo }), ..report })
    }
}

impl CommandContext {
    fn say(&self, phrase: &str, fills: &[(&str, Fill<'_>)]) -> String {
        PHRASES.say(self.locale, phrase, fills)
    }

    fn done(&self, phrase: &str, fills: &[(&str, Fill<'_>)]) -> CommandReport {
        CommandReport { done: true, reply: self.say(phrase, fills), change: None }
    }

    fn declined(&self, phrase: &str, fills: &[(&str, Fill<'_>)]) -> CommandReport {
        CommandReport { done: false, ..self.done(phrase, fills) }
    }

    fn name_of(&self, track: &Track) -> String {
        let title = ("title", track.title.as_str().into());
        match &track.credit {
            Some(artist) => self.say("track-by", &[title, ("artist", artist.as_str().into())]),
            None => self.say("track", &[title]),
        }
    }
}

/// Within a turn, a command that cannot be carried out as it was put must not lose the rest.
fn as_reply(error: Error) -> Result<CommandReport> {
    match error.code {
        ErrorCode::Invalid | ErrorCode::NotFound => {
            Ok(CommandReport { done: false, reply: error.message, change: None })
        }
        _ => Err(error),
    }
}

fn kind_of(command: &Command) -> Fill<'static> {
    json!(command)["kind"].as_str().unwrap_or_default().to_owned().into()
}

fn step_of(command: &Command, reply: &str, change: StoredChange) -> TurnStep {
    TurnStep {
        name: "control".into(),
        input: json!(command).to_string(),
        output: reply.into(),
        subject: Some(change.subject),
        undo: Some(change.undo),
        ..TurnStep::default()
    }
}
