//! Requests and journeys: whole, or as events while they are made.

use std::marker::PhantomData;

use axum::{
    Json,
    http::{HeaderMap, StatusCode, header},
    response::{
        IntoResponse, Response, Sse,
        sse::{Event, KeepAlive},
    },
};
use futures::{FutureExt, StreamExt, channel::mpsc, future, stream};
use segue_app::{Asking, MOST_TRACKS, Thread};
use segue_domain::{
    Answer, ConversationId, Journey, JourneyId, JourneyRequest, JourneyStage, JourneySummary,
    Outline, TurnEvent,
};
use serde::{Deserialize, Serialize};
use serde_json::json;
use specta::Type;
use tokio::sync::Semaphore;

use super::{
    Refusal,
    openapi::{Payload, Schema},
    routes::{Call, Nothing, Reply, Result, Routes},
};

const MOST_TURNS: usize = 48;
static TURNS: Semaphore = Semaphore::const_new(MOST_TURNS);

pub fn routes(routes: Routes) -> Routes {
    routes
        .add("POST /api/ask", "Answer a request in words", ask)
        .add("POST /api/journeys", "Build a journey from a story, and save it", make_journey)
        .add("GET /api/journeys", "List the saved journeys", journeys)
        .add("GET /api/journeys/{id}", "Read a journey", journey)
        .add("DELETE /api/journeys/{id}", "Delete a journey", delete_journey)
}

#[derive(Deserialize, Type)]
struct AskRequest {
    text: String,
    #[serde(default)]
    conversation: Option<Conversation>,
    #[serde(default)]
    limit: Option<u32>,
    #[serde(default)]
    seed: Option<u64>,
    /// Records, plays and downloads nothing, and only reports a command.
    #[serde(default)]
    dry_run: Option<bool>,
    /// Lets a request that says to play or to queue do so.
    #[serde(default)]
    play: Option<bool>,
}

/// A name of the caller's choosing, or the number that an answer gave.
#[derive(Deserialize, Type)]
#[serde(untagged)]
enum Conversation {
    Named(String),
    Known(ConversationId),
}

async fn ask(
    Call { segue, headers, input, .. }: Call<AskRequest>,
) -> Result<Turn<Answer, TurnEvent>> {
    let limit = input.limit.map(|limit| limit as usize);
    if limit.is_some_and(|limit| !(1..=MOST_TRACKS).contains(&limit)) {
        return Err(Refusal::bad_field(format!("limit must be from 1 to {MOST_TRACKS}")));
    }
    let thread = match input.conversation {
        None => Thread::New,
        Some(Conversation::Named(name)) => Thread::Named(name),
        Some(Conversation::Known(id)) => Thread::Known(id),
    };
    let asking = Asking {
        thread,
        limit,
        seed: input.seed,
        dry_run: input.dry_run == Some(true),
        acts: input.play == Some(true),
        ..Asking::default()
    };
    Turn::run(&headers, |emit| async move { Ok(segue.ask(&input.text, asking, &emit).await?) })
        .await
}

#[derive(Deserialize, Type)]
struct StoryRequest {
    text: String,
    /// By default, what the story states, or else 60.
    #[serde(default)]
    minutes: Option<f64>,
    #[serde(default)]
    seed: Option<u32>,
}

#[derive(Serialize, Type)]
#[serde(tag = "event", rename_all = "snake_case")]
enum JourneyEvent {
    Stage { stage: JourneyStage },
    Done { journey: Journey },
}

async fn make_journey(
    Call { segue, headers, input, .. }: Call<StoryRequest>,
) -> Result<Turn<Journey, JourneyEvent>> {
    let (outline, seed) =
        (Outline::Story { text: input.text }, input.seed.unwrap_or_else(rand::random));
    let request = JourneyRequest { outline, minutes: input.minutes, seed, locale: segue.locale() };
    Turn::run(&headers, |emit| async move {
        let journey = segue.make_journey(&request).await?;
        journey.stages.iter().for_each(|stage| emit(JourneyEvent::Stage { stage: stage.clone() }));
        emit(JourneyEvent::Done { journey: journey.clone() });
        Ok(journey)
    })
    .await
}

#[derive(Serialize, Type)]
struct Journeys {
    journeys: Vec<JourneySummary>,
}

async fn journeys(call: Call<Nothing>) -> Result<Json<Journeys>> {
    Ok(Json(Journeys { journeys: call.segue.journeys().await? }))
}

async fn journey(call: Call<Nothing>) -> Result<Json<Journey>> {
    Ok(Json(call.segue.journey(JourneyId(call.id)).await?))
}

async fn delete_journey(call: Call<Nothing>) -> Result<Json<Nothing>> {
    call.segue.delete_journey(JourneyId(call.id)).await?;
    Ok(Json(Nothing {}))
}

/// A `Whole` as JSON, or its `Step`s as server-sent events.
struct Turn<Whole, Step>(Response, PhantomData<(Whole, Step)>);

impl<Whole: Serialize, Step: Serialize + Send + 'static> Turn<Whole, Step> {
    /// Only the connection polls the work, so a client that leaves cancels it.
    async fn run<Work>(
        headers: &HeaderMap,
        start: impl FnOnce(Box<dyn Fn(Step) + Send + Sync>) -> Work,
    ) -> Result<Self>
    where
        Work: Future<Output = Result<Whole>> + Send + 'static,
    {
        let busy = |_| {
            Refusal::new(
                StatusCode::TOO_MANY_REQUESTS,
                format!("at most {MOST_TURNS} turns run at once"),
            )
        };
        let place = TURNS.try_acquire().map_err(busy)?;
        let mut accepted =
            headers.get_all(header::ACCEPT).iter().filter_map(|value| value.to_str().ok());
        if !accepted.any(|types| types.to_ascii_lowercase().contains("text/event-stream")) {
            return Ok(Self(Json(start(Box::new(drop)).await?).into_response(), PhantomData));
        }
        let (sender, steps) = mpsc::unbounded::<Result<Step>>();
        let failures = sender.clone();
        let work = start(Box::new(move |step| drop(sender.unbounded_send(Ok(step)))));
        let work = work.map(move |outcome| {
            drop((place, outcome.map_err(|refusal| failures.unbounded_send(Err(refusal)))));
            None
        });
        let mut steps =
            stream::select(steps.map(Some), work.into_stream()).filter_map(future::ready).boxed();
        // A refusal that comes before any event is an ordinary error.
        let first = steps.next().await.transpose()?;
        let events = stream::iter(first.map(Ok)).chain(steps).map(|step| match step {
            Ok(step) => Event::default()
                .event(json!(step)["event"].as_str().unwrap_or_default())
                .json_data(&step),
            Err(refusal) => Event::default().event("error").json_data(refusal),
        });
        Ok(Self(Sse::new(events).keep_alive(KeepAlive::default()).into_response(), PhantomData))
    }
}

impl<Whole, Step> IntoResponse for Turn<Whole, Step> {
    fn into_response(self) -> Response {
        self.0
    }
}

impl<Whole: Type, Step: Type> Reply for Turn<Whole, Step> {
    fn payloads() -> Vec<Payload> {
        vec![
            ("application/json", Some(Schema::of::<Whole>())),
            ("text/event-stream", Some(Schema::of::<Step>())),
        ]
    }
}
