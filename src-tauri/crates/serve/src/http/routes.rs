//! A route is declared once. Its types read the request, and describe it in the OpenAPI document.

use std::time::Duration;

use axum::{
    Json, RequestPartsExt, Router,
    body::Body,
    extract::{Query, RawPathParams, Request, State},
    http::{HeaderMap, Method, StatusCode},
    response::IntoResponse,
    routing::{MethodFilter, get, on},
};
use futures::StreamExt;
use segue_app::Segue;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};
use specta::Type;

use super::{
    Refusal,
    openapi::{self, Operation, Payload, Schema},
};

pub const LARGEST_BODY: usize = 8 << 20;
/// A client that is cut off while it sends never reads why, so this much is read and thrown away.
const LARGEST_DRAINED: usize = 8 * LARGEST_BODY;
const BODY_ARRIVES_WITHIN: Duration = Duration::from_secs(30);

pub type Result<T> = std::result::Result<T, Refusal>;

pub struct Call<In> {
    pub segue: Segue,
    /// The `{id}` of the path, if it has one.
    pub id: u32,
    pub headers: HeaderMap,
    /// From the query of a `GET` or a `DELETE`, and otherwise from the body.
    pub input: In,
}

#[derive(Serialize, Deserialize, Type)]
pub struct Nothing {}

pub trait Reply: IntoResponse {
    /// By media type.
    fn payloads() -> Vec<Payload>;
}

impl<T: Serialize + Type> Reply for Json<T> {
    fn payloads() -> Vec<Payload> {
        vec![("application/json", Some(Schema::of::<T>()))]
    }
}

pub struct Routes {
    router: Router<Segue>,
    operations: Vec<Operation>,
}

impl Routes {
    pub fn new() -> Self {
        Self { router: Router::new(), operations: Vec::new() }
    }

    /// `route` reads `GET /api/tracks/{id}`.
    pub fn add<In, Out, Work>(
        mut self,
        route: &'static str,
        summary: &'static str,
        handler: fn(Call<In>) -> Work,
    ) -> Self
    where
        In: DeserializeOwned + Type + Send + 'static,
        Out: Reply + 'static,
        Work: Future<Output = Result<Out>> + Send + 'static,
    {
        let (method, path) = route.split_once(' ').expect("a route has a method and a path");
        let method: Method = method.parse().expect("a route's method is valid");
        let has_body = !matches!(method, Method::GET | Method::DELETE);
        let respond = move |State(segue): State<Segue>, request: Request| async move {
            let (mut parts, body) = request.into_parts();
            let id = path_id(parts.extract::<RawPathParams>().await.ok())?;
            let input: In = match has_body {
                true => serde_path_to_error::deserialize(object(body).await?)
                    .map_err(Refusal::bad_field)?,
                false => Query::<In>::try_from_uri(&parts.uri).map_err(Refusal::bad_field)?.0,
            };
            handler(Call { segue, id, headers: parts.headers, input }).await
        };
        let filter = MethodFilter::try_from(method.clone()).expect("a route's method is valid");
        self.router = self.router.route(path, on(filter, respond));
        self.operations.push(Operation {
            method,
            path,
            summary,
            has_body,
            input: Schema::of::<In>(),
            output: Out::payloads(),
        });
        self
    }

    pub fn with_document(self) -> Router<Segue> {
        let operations = std::sync::Arc::new(self.operations);
        self.router
            .route("/openapi.json", get(async move || openapi::document(&operations).map(Json)))
    }
}

fn path_id(parameters: Option<RawPathParams>) -> Result<u32> {
    let id =
        parameters.and_then(|all| all.iter().next().map_or(Some(0), |(_, id)| id.parse().ok()));
    id.ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "an id is a whole number"))
}

/// The parser refuses JSON that nests more than 128 deep.
async fn object(body: Body) -> Result<Value> {
    let late = |_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "the body did not arrive in time");
    let bytes = tokio::time::timeout(BODY_ARRIVES_WITHIN, bytes_of(body)).await.map_err(late)??;
    let fields = serde_json::from_slice::<Map<_, _>>(
        bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes),
    );
    fields.map(Value::Object).map_err(|why| {
        Refusal::new(StatusCode::BAD_REQUEST, format!("the body must be a JSON object: {why}"))
    })
}

async fn bytes_of(body: Body) -> Result<Vec<u8>> {
    let (mut chunks, mut bytes, mut size) = (body.into_data_stream(), Vec::new(), 0);
    while size <= LARGEST_DRAINED
        && let Some(chunk) = chunks.next().await
    {
        let chunk = chunk.map_err(|cause| Refusal::new(StatusCode::BAD_REQUEST, cause))?;
        size += chunk.len();
        if size <= LARGEST_BODY {
            bytes.extend_from_slice(&chunk);
        }
    }
    let too_large = || {
        Refusal::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("a body can have at most {} MB", LARGEST_BODY >> 20),
        )
    };
    (size <= LARGEST_BODY).then_some(bytes).ok_or_else(too_large)
}
