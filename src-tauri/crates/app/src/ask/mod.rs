//! Requests in words, and the conversations that they belong to.

mod services;

use std::time::SystemTime;

use segue_agent::{SelectError, Selector, Turn};
use segue_domain::{Answer, Intent, Locale, Plan, RankedTrack, TrackId, TurnEvent, TurnId};
use segue_language::Conversation;
use tokio_util::sync::CancellationToken;

use self::services::Services;
use crate::{Error, ErrorCode, Result, Segue, Thread};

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
        let (mut navigator, conversation) =
            tokio::try_join!(self.navigator(), self.conversation_in_sight(&asking))?;
        navigator.selector.hear_request(text);
        let turn = Turn { navigator: &navigator, seed: asking.seed(), limit: asking.limit, emit };
        let services =
            Services { segue: self, selector: &navigator.selector, asking: &asking, emit };
        turn.run(text, &conversation, &services).await
    }

    /// Answers a plan that the listener edited, or chose with a button.
    pub async fn ask_plan(&self, plan: Plan, asking: Asking, emit: Emit<'_>) -> Result<Answer> {
        if plan.parts.len() > MOST_PARTS {
            return Err(Error::invalid(format!("a plan can have at most {MOST_PARTS} parts")));
        }
        self.begin_turn(&asking);
        let navigator = self.navigator().await?;
        let turn = Turn { navigator: &navigator, seed: asking.seed(), limit: asking.limit, emit };
        let services =
            Services { segue: self, selector: &navigator.selector, asking: &asking, emit };
        turn.run_plan(plan, &services).await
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
        let (navigator, conversation) =
            tokio::try_join!(self.navigator(), self.conversation_in_sight(&asking))?;
        let turn = Turn { navigator: &navigator, seed: asking.seed(), limit: None, emit: &drop };
        let mut outcome = turn.answer(text, &conversation).await?;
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
        selector.trust = self.extra_trust().await?;
        Ok(selector)
    }

    async fn conversation_in_sight(&self, asking: &Asking) -> Result<Conversation> {
        let answers = self.turns_in_sight(asking).await?.into_iter().map(|turn| turn.answer);
        let (track, is_sounding) = self.current_track().await?;
        let playing = self.tracks(track.as_slice()).await?.pop();
        let upcoming = self.player().with_queue(|queue| queue.upcoming().first()?.item.track());
        let next = self.tracks(upcoming.as_slice()).await?.pop();
        Ok(Conversation { next, ..Conversation::new(answers, playing, is_sounding) })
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
