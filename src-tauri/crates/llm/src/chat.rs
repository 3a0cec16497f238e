//! The client: one request, with its retries and its steps down to what the model accepts.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError},
};

use reqwest::{Method, RequestBuilder, Response};
use schemars::JsonSchema;
use serde::{Deserialize, de::DeserializeOwned};
use tokio::time::{Instant, timeout_at};

use crate::{
    ChatError, Delta, Endpoint, Reply, Request,
    dialect::{Dialect, Extras},
    retry, schema,
    stream::{self, Reader},
    thinking::Answer,
};

/// Clones share connections, and what has been learnt of each model.
#[derive(Debug, Clone)]
pub struct Chat {
    pub(crate) endpoint: Endpoint,
    habits: Arc<Mutex<HashMap<String, Habits>>>,
}

/// Learnt from a model's replies, so that only its first request pays for finding out.
#[derive(Debug, Clone, Copy)]
struct Habits {
    dialect: Dialect,
    /// Its text begins as reasoning, with no tag to say so.
    thinks_first: bool,
}

impl Chat {
    pub fn new(endpoint: Endpoint) -> Self {
        Self { endpoint, habits: Arc::default() }
    }

    /// Streams a reply in words.
    pub async fn say(
        &self,
        request: &Request,
        mut emit: impl FnMut(Delta<'_>) + Send,
    ) -> Result<Reply, ChatError> {
        self.complete(request, Extras::default(), &mut emit).await
    }

    /// A reply in the shape of `T`, and the tokens that it took.
    pub async fn fill<T: DeserializeOwned + JsonSchema>(
        &self,
        request: &Request,
    ) -> Result<(T, Option<u32>), ChatError> {
        let schema = schema::strict::<T>();
        let extras = Extras { schema: Some(&schema), ..Extras::default() };
        let reply = self.complete(request, extras, &mut |_| {}).await?;
        // Without a JSON mode, models put a code fence or a sentence around it.
        let json = &reply.text[reply.text.find('{').unwrap_or(0)..];
        let value = T::deserialize(&mut serde_json::Deserializer::from_str(json));
        Ok((value.map_err(|why| ChatError::from_json(&self.endpoint, &why))?, reply.tokens))
    }

    /// The names of the provider's models, sorted.
    pub async fn models(&self, deadline: Instant) -> Result<Vec<String>, ChatError> {
        #[derive(Deserialize)]
        struct List {
            data: Option<Vec<Model>>,
        }
        #[derive(Deserialize)]
        struct Model {
            id: String,
        }
        let list: List =
            self.fetch(|| self.endpoint.request(Method::GET, "models"), deadline).await?;
        let mut names: Vec<_> = list.data.into_iter().flatten().map(|model| model.id).collect();
        names.sort();
        Ok(names)
    }

    /// A vector for each text, in order.
    pub async fn embed(
        &self,
        model: &str,
        texts: &[String],
        deadline: Instant,
    ) -> Result<Vec<Vec<f32>>, ChatError> {
        #[derive(Deserialize)]
        struct List {
            data: Vec<Embedding>,
        }
        #[derive(Deserialize)]
        struct Embedding {
            #[serde(default)]
            index: usize,
            embedding: Vec<f32>,
        }
        let body =
            serde_json::json!({ "model": model, "input": texts, "encoding_format": "float" });
        let List { mut data } = self
            .fetch(|| self.endpoint.request(Method::POST, "embeddings").json(&body), deadline)
            .await?;
        data.sort_by_key(|one| one.index);
        Ok(data.into_iter().map(|one| one.embedding).collect())
    }

    async fn fetch<T: DeserializeOwned>(
        &self,
        request: impl Fn() -> RequestBuilder,
        deadline: Instant,
    ) -> Result<T, ChatError> {
        let fetch = async { stream::whole(self.send(request, deadline).await?).await };
        let body = timeout_at(deadline, fetch).await.map_err(|_| ChatError::TimedOut)??;
        serde_json::from_str(&body).map_err(|why| ChatError::from_json(&self.endpoint, &why))
    }

    pub(crate) async fn complete(
        &self,
        request: &Request,
        extras: Extras<'_>,
        emit: &mut (dyn FnMut(Delta<'_>) + Send),
    ) -> Result<Reply, ChatError> {
        if request.model.is_empty() && self.endpoint.provider.needs_key {
            return Err(ChatError::NoModel);
        }
        let exchange = async {
            let mut habits = self.habits_of(&request.model);
            let response = self.negotiate(request, extras, &mut habits.dialect).await?;
            // A grammar for JSON or for a tool call leaves no room to think first.
            let holds = habits.thinks_first && extras.schema.is_none() && extras.tools.is_empty();
            let answer = if holds { Answer::after_thinking() } else { Answer::default() };
            let mut reader = Reader::new(&self.endpoint, answer, emit);
            reader.read(response).await?;
            habits.thinks_first |= reader.answer.opened_unseen;
            let reply = reader.finish();
            habits.thinks_first &= reply.is_ok();
            self.lock_habits().insert(request.model.clone(), habits);
            reply
        };
        timeout_at(request.deadline, exchange).await.map_err(|_| ChatError::TimedOut)?
    }

    /// Steps `dialect` down until the server takes the request.
    async fn negotiate(
        &self,
        request: &Request,
        extras: Extras<'_>,
        dialect: &mut Dialect,
    ) -> Result<Response, ChatError> {
        let provider = self.endpoint.provider;
        loop {
            let body = dialect.body(provider, request, extras);
            let post = || self.endpoint.request(Method::POST, "chat/completions").json(&body);
            match self.send(post, request.deadline).await {
                Err(ChatError::Refused(complaint)) => {
                    let plainer = dialect.plainer(provider, extras, &complaint);
                    *dialect = plainer.ok_or(ChatError::Refused(complaint))?;
                }
                outcome => return outcome,
            }
        }
    }

    async fn send(
        &self,
        request: impl Fn() -> RequestBuilder,
        deadline: Instant,
    ) -> Result<Response, ChatError> {
        let mut retries = 0;
        loop {
            let response = request().send().await.map_err(|why| self.endpoint.unreachable(&why))?;
            let status = response.status();
            if status.is_success() {
                return Ok(response);
            }
            let headers = response.headers().clone();
            let body = stream::whole(response).await.unwrap_or_default();
            let error = ChatError::from_status(&self.endpoint, status.as_u16(), &body);
            // Waiting out the deadline would only turn the real cause into a timeout.
            let wait = retry::wait(&error, &headers, retries);
            let wait = wait.filter(|wait| Instant::now() + *wait * 2 < deadline).ok_or(error)?;
            tokio::time::sleep(wait).await;
            retries += 1;
        }
    }

    fn habits_of(&self, model: &str) -> Habits {
        let fresh =
            Habits { dialect: Dialect::richest(self.endpoint.provider), thinks_first: false };
        self.lock_habits().get(model).copied().unwrap_or(fresh)
    }

    fn lock_habits(&self) -> std::sync::MutexGuard<'_, HashMap<String, Habits>> {
        self.habits.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
