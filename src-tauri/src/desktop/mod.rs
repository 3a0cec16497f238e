//! Segue outside its window: the tray and the ask box.
//! A desktop may lack either, and the window works without.

mod ask_box;
mod tray;

use segue_app::Event;
use segue_domain::Locale;
use serde::Serialize;
use tauri::{AppHandle, Manager};

pub use tray::exists as has_tray;

use crate::bindings::next_event;
use ask_box::AskShortcut;
use tray::Tray;

/// What this desktop offers.
#[derive(Serialize, specta::Type)]
pub struct Desktop {
    system_locale: Locale,
    has_tray: bool,
    /// The tray's requests: the listener's, or the usual ones in their language.
    quick_play: Vec<String>,
    /// Why the shortcut of the ask box does not work.
    shortcut_problem: Option<String>,
}

pub async fn describe(app: &AppHandle) -> Desktop {
    let settings = crate::segue(app).settings();
    Desktop {
        system_locale: segue_app::system_locale(),
        has_tray: has_tray(app),
        quick_play: tray::quick_play(&settings),
        shortcut_problem: app.state::<AskShortcut>().bind(app).await.err(),
    }
}

pub fn join(app: &AppHandle) {
    app.manage(AskShortcut::new(app));
    let tray = Tray::new(app).inspect_err(|error| tracing::warn!(%error, "no tray"));
    tauri::async_runtime::spawn(follow(app.clone(), tray.ok()));
}

/// Keeps both in step with the player and the settings.
async fn follow(app: AppHandle, mut tray: Option<Tray>) {
    let segue = crate::segue(&app);
    let mut events = segue.subscribe();
    let mut cause = Some(Event::Everything);
    while let Some(event) = cause {
        if let Some(tray) = &mut tray
            && let Err(error) = tray.update(&segue, &event).await
        {
            tracing::warn!(%error, "cannot update the tray");
        }
        if matches!(event, Event::Settings | Event::Everything) {
            // A refusal is shown beside the setting.
            let _ = app.state::<AskShortcut>().bind(&app).await;
        }
        cause = next_event(&mut events).await;
    }
}
