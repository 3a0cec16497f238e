//! The `cover:` protocol. The web view names a track, and never a path.

use segue_app::{Result, Segue};
use segue_domain::TrackId;
use tauri::{
    UriSchemeContext, UriSchemeResponder, Wry,
    http::{HeaderValue, Request, Response, StatusCode, header},
};

const SMALL_PX: u32 = 128;
const LARGE_PX: u32 = 640;

pub fn serve(from: UriSchemeContext<'_, Wry>, request: Request<Vec<u8>>, to: UriSchemeResponder) {
    let segue = crate::segue(from.app_handle());
    tauri::async_runtime::spawn(async move {
        let name = request.uri().path().trim_start_matches('/');
        let found = picture(&segue, name).await.unwrap_or_else(|error| {
            tracing::debug!(%error, name, "no cover");
            None
        });
        to.respond(response(found));
    });
}

/// `name` is such as `12-small`.
async fn picture(segue: &Segue, name: &str) -> Result<Option<Vec<u8>>> {
    let Some((Ok(id), size)) = name.split_once('-').map(|(id, size)| (id.parse(), size)) else {
        return Ok(None);
    };
    segue.cover(TrackId(id), if size == "small" { SMALL_PX } else { LARGE_PX }).await
}

fn response(jpeg: Option<Vec<u8>>) -> Response<Vec<u8>> {
    let status = if jpeg.is_some() { StatusCode::OK } else { StatusCode::NOT_FOUND };
    let mut response = Response::new(jpeg.unwrap_or_default());
    *response.status_mut() = status;
    for (name, value) in [
        (header::CONTENT_TYPE, "image/jpeg"),
        (header::CACHE_CONTROL, "max-age=300"),
        // The page reads a cover's pixels, for its tint.
        (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
