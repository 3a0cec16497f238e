//! Every error, as `{detail: {reason}}`.

use axum::{
    Json,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use segue_app::{Error, ErrorCode};
use serde::Serialize;
use specta::Type;

#[derive(Debug, Serialize, Type)]
pub struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    detail: Detail,
}

#[derive(Debug, Serialize, Type)]
struct Detail {
    reason: String,
}

impl Refusal {
    pub fn new(status: StatusCode, reason: impl ToString) -> Self {
        Self { status, detail: Detail { reason: reason.to_string() } }
    }

    pub fn bad_field(reason: impl ToString) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, reason)
    }
}

impl From<Error> for Refusal {
    fn from(Error { code, message }: Error) -> Self {
        let status = match code {
            ErrorCode::Invalid => StatusCode::UNPROCESSABLE_ENTITY,
            ErrorCode::NotFound => StatusCode::NOT_FOUND,
            ErrorCode::Busy | ErrorCode::NoOutput | ErrorCode::Inaccessible => StatusCode::CONFLICT,
            ErrorCode::DiskFull => StatusCode::INSUFFICIENT_STORAGE,
            ErrorCode::NeedsSetup => StatusCode::SERVICE_UNAVAILABLE,
            ErrorCode::ChatFailed | ErrorCode::OnlineFailed | ErrorCode::GraphFailed => {
                StatusCode::BAD_GATEWAY
            }
            ErrorCode::Damaged | ErrorCode::NeedsNewerSegue | ErrorCode::Internal => {
                StatusCode::INTERNAL_SERVER_ERROR
            }
        };
        Self::new(status, message)
    }
}

impl From<segue_app::memories::Error> for Refusal {
    fn from(error: segue_app::memories::Error) -> Self {
        Error::from(error).into()
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let mut response = (self.status, Json(&self)).into_response();
        match self.status {
            StatusCode::UNAUTHORIZED => response
                .headers_mut()
                .insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer")),
            StatusCode::TOO_MANY_REQUESTS => {
                response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from(1))
            }
            _ => None,
        };
        response
    }
}
