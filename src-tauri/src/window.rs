//! The main window, and what it remembers of itself.

use std::{path::Path, sync::Arc};

use segue_app::{Error, ErrorCode, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tauri::{
    AppHandle, Manager, Theme, WebviewUrl, WebviewWindowBuilder, Window, WindowEvent, Wry,
    plugin::TauriPlugin, window::Color,
};
use tauri_plugin_store::{Store, StoreExt};
use tauri_plugin_window_state::StateFlags;

use crate::desktop;

pub const MAIN: &str = "main";
const STATE_KEY: &str = "state";
/// `--page` in `tokens.css`, shown until the page has been drawn.
const DARK_PAGE: Color = Color(0x17, 0x16, 0x15, 0xff);

/// Theme, layout and the last view. The web view gives it its shape.
#[derive(Default, Serialize, Deserialize, specta::Type)]
pub struct WindowState(#[specta(type = specta_typescript::Unknown)] Value);

impl WindowState {
    fn theme(&self) -> Option<Theme> {
        match self.0["theme"].as_str() {
            Some("light") => Some(Theme::Light),
            Some("dark") => Some(Theme::Dark),
            _ => None,
        }
    }
}

/// Keeps the window's size and position.
pub fn geometry(data_dir: &Path) -> TauriPlugin<Wry> {
    tauri_plugin_window_state::Builder::new()
        .with_filename(data_dir.join("geometry.json").to_string_lossy())
        .with_state_flags(StateFlags::SIZE | StateFlags::POSITION | StateFlags::MAXIMIZED)
        .with_filter(|label| label == MAIN)
        .build()
}

pub fn create(app: &AppHandle) -> tauri::Result<()> {
    let window = builder(app, MAIN, "index.html")
        .inner_size(1280.0, 800.0)
        .min_inner_size(880.0, 560.0)
        .prevent_overflow()
        .build()?;
    if window.theme()? == Theme::Dark {
        window.set_background_color(Some(DARK_PAGE))?;
    }
    Ok(())
}

/// What every window of Segue's has in common.
pub fn builder<'a>(
    app: &'a AppHandle,
    label: &str,
    page: &str,
) -> WebviewWindowBuilder<'a, Wry, AppHandle> {
    WebviewWindowBuilder::new(app, label, WebviewUrl::App(page.into()))
        .title("Segue")
        .theme(state(app).theme())
        .data_directory(crate::segue(app).data_dir().join("webview"))
        // A link that is dropped on the page must not replace it.
        .on_navigation(|url| url.scheme() == "tauri" || url.domain() == Some("tauri.localhost"))
}

pub fn show(app: &AppHandle) {
    let Some(window) = app.get_webview_window(MAIN) else { return };
    if let Err(error) = window.show().and(window.unminimize()).and(window.set_focus()) {
        tracing::warn!(%error, "cannot show the window");
    }
}

pub fn on_event(window: &Window, event: &WindowEvent) {
    let WindowEvent::CloseRequested { api, .. } = event else { return };
    if window.label() != MAIN {
        return;
    }
    let app = window.app_handle();
    api.prevent_close();
    let stays = crate::segue(app).settings().desktop.close_to_tray && desktop::has_tray(app);
    if !stays || window.hide().is_err() {
        app.exit(0);
    }
}

fn store(app: &AppHandle) -> Result<Arc<Store<Wry>>> {
    app.store(crate::segue(app).data_dir().join("window.json")).map_err(failed)
}

/// Nothing in it is precious, so a file that cannot be read counts as none.
pub fn state(app: &AppHandle) -> WindowState {
    WindowState(store(app).ok().and_then(|store| store.get(STATE_KEY)).unwrap_or_default())
}

pub fn save(app: &AppHandle, next: WindowState) -> Result<()> {
    if next.theme() != state(app).theme() {
        app.set_theme(next.theme());
    }
    store(app)?.set(STATE_KEY, next.0);
    Ok(())
}

pub fn failed(error: impl ToString) -> Error {
    Error::new(ErrorCode::Internal, error)
}
