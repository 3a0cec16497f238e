//! Requests in words, and the conversations that they belong to.

use std::time::SystemTime;

use segue_agent::{Errand, Hosting, Outcome, SelectError, Selector, Turn, explain_failure};
use segue_domain::{Answer, Descriptors, Intent, Locale, Plan, RankedTrack, TrackId, TurnEvent};
use segue_language::Context;
use segue_library::Conversation;
use tokio_util::sync::CancellationToken;

use crate::{Error, ErrorCode, Result, Segue, Thread, conversations::Words};

const LONGEST_REQUEST: usize = 2000;
const MOST_PARTS: usize = 200;

#[derive(Debug, Default, Clone)]
pub struct Asking {
    pub thread: Thread,
    /// The turn of `thread` to go on from. `None` is its last.
    pub refines: Option<TurnId>,
    pub limit: Option<usize>,
    /// `None` takes a random one.
    pub seed: Option<u64>,
    /// Records and plays nothing.
    pub dry_run: bool,
    /// "Play" and "add" act on the queue.
    pub acts: bool,
    /// Cancelled by a newer turn. This one then ends with what it has, and plays nothing more.
    pub cancelled: CancellationToken,
}

pub(crate) type Emit<'a> = &'a (dyn Fn(TurnEvent) + Sync);

impl Segue {
    pub async fn ask(&self, text: &str, asking: Asking, emit: Emit<'_>) -> Result<Answer> {
        let text = checked_request(text)?;
        self.begin_turn(&asking);
        let (mut navigator, context) = tokio::try_join!(self.navigator(), self.context(&asking))?;
        navigator.selector.hear_request(text);
        let turn = Turn { navigator: &navigator, seed: asking.seed(), limit: asking.limit, emit };
        let (previous, playing) = (context.plan.clone(), context.playing);
        let mut outcome = turn.answer(text, context).await?;
        self.run_commands(&mut outcome, &asking, emit).await?;
        // Read offline, so that nothing a model writes can start a download.
        let may_download = outcome.answer.intent == Intent::AcquireMusic;
        let is_settled = outcome.answer.intent == Intent::Control
            || matches!(
                Errand::of(text, &outcome.answer, None),
                Some(Errand::Fetch(_) | Errand::Pick(_))
            );
        // Music does not wait for prose or a keychain, and a better plan never replaces what is playing.
        let has_acted = !is_settled
            && outcome.itinerary.is_none()
            && outcome.answer.plan.confidence > 0.0
            && self.act(&outcome.answer, &asking).await?;
        let asking = Asking { acts: asking.acts && !has_acted, ..asking };
        let queue = self.queue_edition();
        let host = if is_settled { None } else { self.host().await };
        let host = match host {
            Some(Ok(host)) => host,
            unusable => {
                let locale = outcome.answer.plan.locale;
                outcome.answer.notices.extend(
                    unusable.and_then(Result::err).map(|error| explain_failure(&error, locale)),
                );
                return self
                    .conclude(
                        &navigator.selector,
                        Words::Said(text),
                        outcome,
                        &asking,
                        may_download,
                        emit,
                    )
                    .await;
            }
        };
        let (_, summary, history) = match self.find_thread(&asking.thread).await? {
            Some(conversation) => self.transcript(conversation).await?,
            None => Default::default(),
        };
        let (agent, dry_run) = (self.agent(), asking.dry_run);
        let (told, recalled) = self.recalled(navigator.profile, text, &outcome.answer.plan).await;
        let hosting = Hosting {
            host: &host,
            agent,
            turn: &turn,
            text,
            previous,
            playing,
            summary,
            history,
            recalled,
            dry_run,
        };
        let answer = self
            .conclude(
                &navigator.selector,
                Words::Said(text),
                Outcome { told, ..hosting.improve(outcome).await? },
                &asking,
                may_download,
                emit,
            )
            .await?;
        if let Some(conversation) = answer.conversation.filter(|_| !dry_run) {
            self.summarise_later(host, conversation);
        }
        Ok(answer)
    }

    /// Answers a plan that the listener edited.
    pub async fn ask_plan(&self, mut plan: Plan, asking: Asking, emit: Emit<'_>) -> Result<Answer> {
        if plan.parts.len() > MOST_PARTS {
            return Err(Error::invalid(format!("a plan can have at most {MOST_PARTS} parts")));
        }
        self.begin_turn(&asking);
        // Without its story, a journey is a list of what it still asks for.
        if matches!(plan.intent, Intent::Journey | Intent::Information) {
            plan.intent = Intent::HybridSearch;
        }
        let text = plan.parts.iter().map(|part| part.label.as_str()).collect::<Vec<_>>().join(", ");
        let text = if text.is_empty() { "…".into() } else { text };
        let navigator = self.navigator().await?;
        let turn = Turn { navigator: &navigator, seed: asking.seed(), limit: asking.limit, emit };
        self.conclude(
            &navigator.selector,
            Words::Chips(&text),
            turn.serve(&text, plan, Vec::new()).await?,
            &asking,
            false,
            emit,
        )
        .await
    }

    pub async fn similar(
        &self,
        track: TrackId,
        limit: usize,
        locale: Locale,
    ) -> Result<Vec<RankedTrack>> {
        Ok(self.selector().await?.similar(track, limit, locale).await?)
    }

    /// Loads the graph and the text encoder, so that the first request is as quick as the rest.
    pub async fn warm_up(&self) -> Result<()> {
        let reader = self.agent().reader().clone();
        let reading = tokio::task::spawn_blocking(move || reader.warm_up());
        self.selector().await?;
        Ok(reading.await??)
    }

    /// Carries out the commands in words that belong to no conversation, and records nothing.
    /// Returns the reply if the words ask for nothing else.
    pub(crate) async fn run_commands_in(&self, text: &str) -> Result<Option<String>> {
        let text = checked_request(text)?;
        let asking = Asking::default();
        let (navigator, context) = tokio::try_join!(self.navigator(), self.context(&asking))?;
        let turn = Turn { navigator: &navigator, seed: asking.seed(), limit: None, emit: &drop };
        let mut outcome = turn.answer(text, context).await?;
        self.run_commands(&mut outcome, &asking, &drop).await?;
        Ok((outcome.answer.intent == Intent::Control).then_some(outcome.answer.reply))
    }

    /// Of words that belong to no conversation.
    pub(crate) async fn plan_alone(&self, text: &str) -> Result<Plan> {
        self.index().refresh().await?;
        let (reader, words) = (self.agent().reader().clone(), checked_request(text)?.to_owned());
        Ok(tokio::task::spawn_blocking(move || reader.plan_scene(&words)).await?)
    }

    /// Up to date with every process's writes.
    pub async fn selector(&self) -> Result<Selector> {
        self.index().refresh().await?;
        let profile = self.profile();
        // Damaged memory must not stop the music.
        if let Err(error) = self.stores().profile_state(profile).await {
            tracing::warn!(%error, "cannot read what an earlier Segue remembered");
        }
        let graph = self.graph().await;
        let now = SystemTime::now().into();
        let mut selector =
            self.agent().selector(graph, profile, self.settings().ranking, now).await?;
        selector.joint = self.joint_text().await;
        Ok(selector)
    }

    async fn context(&self, asking: &Asking) -> Result<Context> {
        let turns = self.turns_in_sight(asking).await?;
        let is_music = |answer: &Answer| {
            !matches!(
                answer.intent,
                Intent::GeneralChat
                    | Intent::Information
                    | Intent::WebSearch
                    | Intent::AcquireMusic
                    | Intent::Control
            )
        };
        let last = turns.into_iter().map(|turn| turn.answer).rfind(is_music);
        let listed =
            last.iter().flat_map(|answer| &answer.tracks).map(|RankedTrack { track, .. }| {
                (
                    track.id,
                    track.energy.map(|energy| Descriptors {
                        bpm: track.bpm,
                        key: track.key,
                        energy,
                    }),
                )
            });
        let listed = listed.collect();
        Ok(Context::new(last.map(|answer| answer.plan), listed, self.playing().await?))
    }

    async fn conclude(
        &self,
        selector: &Selector,
        words: Words<'_>,
        mut outcome: Outcome,
        asking: &Asking,
        may_download: bool,
        emit: Emit<'_>,
    ) -> Result<Answer> {
        // Music does not wait for the web. A journey plays once it has been stored.
        let has_acted = outcome.itinerary.is_none() && self.act(&outcome.answer, asking).await?;
        if let Some(errand) = Errand::of(words.text(), &outcome.answer, asking.limit) {
            self.run_errand(errand, &mut outcome.answer, asking, may_download, emit).await?;
        }
        let answer = self.keep_turn(selector, words, outcome, asking).await?;
        if !has_acted {
            self.act(&answer, asking).await?;
        }
        emit(TurnEvent::Done { answer: Box::new(answer.clone()) });
        Ok(answer)
    }

    /// Plays or queues the answer if the request said to, and returns whether it did.
    async fn act(&self, answer: &Answer, asking: &Asking) -> Result<bool> {
        Ok(asking.acts
            && !asking.dry_run
            && !asking.cancelled.is_cancelled()
            && self.carry_out(answer.plan.action, answer.journey, &answer.tracks).await?)
    }
}

impl Asking {
    fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(rand::random)
    }
}

pub(crate) fn checked_request(text: &str) -> Result<&str> {
    match text.trim() {
        "" => Err(Error::invalid("the request is empty; say what you would like to hear")),
        long if long.chars().nth(LONGEST_REQUEST).is_some() => {
            Err(Error::invalid(format!("a request can have at most {LONGEST_REQUEST} characters")))
        }
        text => Ok(text),
    }
}

impl From<SelectError> for Error {
    fn from(error: SelectError) -> Self {
        match error {
            SelectError::Library(cause) => cause.into(),
            SelectError::Unheard(why) => Self::new(ErrorCode::Busy, why),
            SelectError::Graph(_) | SelectError::Crashed(_) => {
                Self::new(ErrorCode::Internal, error)
            }
        }
    }
}
