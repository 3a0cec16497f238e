//! The chat model: its connection, its key, and its work in the background.

use std::time::Instant;

use segue_agent::{Host, LlmSettings, explain_failure};
use segue_domain::{ConversationId, JobKind, JobState, Locale, UndoId};
use segue_llm::{Chat, ChatError, Endpoint, Provider};
use serde::Serialize;
use specta::Type;
use tokio::sync::Mutex;

use crate::{Error, ErrorCode, KeySource, Result, Segue, keys::Key};

/// Turns are summarised once this many are unsummarised, and the last few are left as they are.
const SUMMARISE_FROM: usize = 10;
const KEPT_TURNS: usize = 4;
const TURNS_AT_ONCE: usize = 20;

/// Made when it is first needed, and again when the settings or the key change.
#[derive(Default)]
pub(crate) struct Connection(Mutex<Option<Host>>);

#[derive(Debug, Clone, Serialize, Type)]
pub struct ChatStatus {
    pub providers: Vec<ProviderChoice>,
    pub key: KeySource,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct ProviderChoice {
    pub id: String,
    pub name: String,
    pub base_url: String,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct ChatTest {
    pub model: String,
    pub ms: u32,
}

pub(crate) fn check(settings: &LlmSettings) -> Result<(), String> {
    if settings.provider != "none" && Provider::named(&settings.provider).is_none() {
        let ids: Vec<_> = Provider::all().iter().map(|provider| provider.id.as_str()).collect();
        return Err(format!("it must be none, or one of {}", ids.join(", ")));
    }
    match settings.base_url.trim() {
        "" => Ok(()),
        address => Endpoint::parse(address).map(drop).map_err(|error| error.to_string()),
    }
}

impl Segue {
    pub async fn chat_status(&self) -> ChatStatus {
        let choice = |Provider { id, name, base_url, .. }: &Provider| ProviderChoice {
            id: id.clone(),
            name: name.clone(),
            base_url: base_url.clone(),
        };
        let key = match Provider::named(&self.settings().llm.provider) {
            Some(provider) => key_for(provider).read().await.0,
            None => KeySource::None,
        };
        ChatStatus { providers: Provider::all().iter().map(choice).collect(), key }
    }

    /// Keeps the chosen provider's key in the system keychain. A blank one forgets it.
    pub async fn set_chat_key(&self, key: &str) -> Result<()> {
        key_for(Provider::named(&self.settings().llm.provider).ok_or_else(no_provider)?)
            .keep(key)
            .await?;
        *self.0.chat.0.lock().await = None;
        Ok(())
    }

    pub async fn test_chat(&self, locale: Locale) -> Result<ChatTest> {
        let (host, started) = (self.required_host(locale).await?, Instant::now());
        host.greet().await.map_err(failure(locale))?;
        Ok(ChatTest { model: host.settings.model, ms: started.elapsed().as_millis() as u32 })
    }

    pub async fn chat_models(&self) -> Result<Vec<String>> {
        let host = self.required_host(Locale::En).await?;
        host.chat.models(host.deadline()).await.map_err(failure(Locale::En))
    }

    pub async fn can_undo(&self, change: UndoId) -> Result<bool> {
        Ok(self.library().can_undo(change).await?)
    }

    pub async fn undo(&self, change: UndoId) -> Result<()> {
        Ok(self.library().undo(change).await?)
    }

    pub async fn unlabelled_lyrics(&self) -> Result<u32> {
        Ok(self.library().unlabelled_lyrics().await?)
    }

    /// Starts [`Self::label_lyrics`] in the background, or stops it in any process.
    pub async fn set_labelling(&self, on: bool) -> Result<()> {
        if !on {
            return self.pause_jobs(JobKind::Label, true).await;
        }
        self.required_host(Locale::En).await?;
        self.in_background("labelling", |segue| async move { segue.label_lyrics().await });
        Ok(())
    }

    /// Sends each unlabelled song's lyrics to the model, and returns how many were labelled. Each is
    /// kept as it comes, so another run goes on from there.
    pub async fn label_lyrics(&self) -> Result<u32> {
        let (host, library) = (self.required_host(Locale::En).await?, self.library());
        self.pause_jobs(JobKind::Label, false).await?;
        let (job, total) =
            (library.start_job(JobKind::Label).await?, library.unlabelled_lyrics().await?);
        let (mut after, mut done) = (0, 0);
        while job.progress(done, Some(total), None).await? == JobState::Running
            && let Some((track, key, lyrics)) = library.next_unlabelled(after).await?
        {
            after = track;
            match host.label(&lyrics).await {
                Ok(labels) => {
                    (_, done) = (library.store_lyric_labels(&key, &labels).await?, done + 1)
                }
                // One song's bad reply, which the next run tries again.
                Err(ChatError::Malformed(_) | ChatError::Empty) => {}
                Err(error) => {
                    let error = failure(Locale::En)(error);
                    job.fail(&error.message).await?;
                    return Err(error);
                }
            }
        }
        job.finish().await?;
        Ok(done)
    }

    /// `None` while no provider is chosen.
    pub(crate) async fn host(&self) -> Option<Result<Host, ChatError>> {
        let settings = self.settings().llm;
        let (provider, mut known) =
            (Provider::named(&settings.provider)?, self.0.chat.0.lock().await);
        if let Some(host) = known.as_ref().filter(|host| host.settings == settings) {
            return Some(Ok(host.clone()));
        }
        let (source, key) = key_for(provider).read().await;
        let is_locked = source == KeySource::Locked;
        if is_locked && provider.needs_key {
            return Some(Err(ChatError::KeychainLocked));
        }
        let endpoint = Endpoint::new(provider, &settings.base_url, key);
        let host = endpoint.map(|endpoint| Host { chat: Chat::new(endpoint), settings });
        // One that went without its key is not kept, so that the key counts once it can be read.
        *known = host.clone().ok().filter(|_| !is_locked);
        Some(host)
    }

    /// The summary of a conversation, and the requests and replies since.
    pub(crate) async fn transcript(
        &self,
        conversation: ConversationId,
    ) -> Result<(u32, Option<String>, Vec<(String, String)>)> {
        let (covered, summary) = self.library().summary(conversation).await?.unzip();
        let turns = self.turns(conversation).await?.into_iter().skip(covered.unwrap_or(0) as usize);
        Ok((
            covered.unwrap_or(0),
            summary,
            turns.map(|turn| (turn.request, turn.answer.reply)).collect(),
        ))
    }

    pub(crate) fn summarise_later(&self, host: Host, conversation: ConversationId) {
        self.in_background("summarising", move |segue| async move {
            segue.summarise(&host, conversation).await
        });
    }

    async fn summarise(&self, host: &Host, conversation: ConversationId) -> Result<()> {
        let state = self.library().profile_state(self.profile()).await?;
        let (covered, earlier, turns) = self.transcript(conversation).await?;
        if turns.len() < SUMMARISE_FROM || state.paused {
            return Ok(());
        }
        let old = &turns[..TURNS_AT_ONCE.min(turns.len() - KEPT_TURNS)];
        let summary = host.summarise(earlier.as_deref(), old).await.map_err(failure(Locale::En))?;
        Ok(self
            .library()
            .set_summary(conversation, state.edition, covered + old.len() as u32, &summary)
            .await?)
    }

    async fn required_host(&self, locale: Locale) -> Result<Host> {
        self.host().await.ok_or_else(no_provider)?.map_err(failure(locale))
    }
}

fn key_for(provider: &'static Provider) -> Key {
    Key { account: &provider.id, variable: "SEGUE_LLM_API_KEY" }
}

fn no_provider() -> Error {
    Error::invalid("no chat provider is chosen; set llm.provider first")
}

fn failure(locale: Locale) -> impl Fn(ChatError) -> Error {
    move |error| Error::new(ErrorCode::ChatFailed, explain_failure(&error, locale))
}
