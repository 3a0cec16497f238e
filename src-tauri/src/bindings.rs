//! What the web view may call and hear. `scripts/bindings` writes it out as TypeScript.

use segue_app::Event;
use serde::Serialize;
use specta_typescript::semantic::Configuration;
use tauri::{AppHandle, Wry};
use tauri_specta::{Builder, ErrorHandlingMode, Event as _};
use tokio::sync::broadcast::{Receiver, error::RecvError};

#[derive(Clone, Serialize, specta::Type, tauri_specta::Event)]
struct Announcement(Event);

pub fn all() -> Builder<Wry> {
    Builder::new()
        .commands(crate::commands::all())
        .events(tauri_specta::collect_events![Announcement])
        .typ::<segue_app::Error>()
        .error_handling(ErrorHandlingMode::Throw)
        // Timestamps and counts stay far below 2^53, and no float is ever NaN.
        .dangerously_cast_bigints_to_number()
        .semantic_types(Configuration::empty().enable_lossless_floats())
        .disable_serde_phases()
}

pub fn relay_events(app: &AppHandle) {
    let (app, mut events) = (app.clone(), crate::segue(app).subscribe());
    tauri::async_runtime::spawn(async move {
        while let Some(event) = next_event(&mut events).await {
            if let Err(error) = Announcement(event).emit(&app) {
                tracing::warn!(%error, "cannot reach the window");
            }
        }
    });
}

/// A listener that fell behind cannot know what it missed, so it is told to read everything.
pub async fn next_event(events: &mut Receiver<Event>) -> Option<Event> {
    match events.recv().await {
        Ok(event) => Some(event),
        Err(RecvError::Lagged(_)) => Some(Event::Everything),
        Err(RecvError::Closed) => None,
    }
}
