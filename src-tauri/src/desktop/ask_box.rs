//! A small box that a shortcut opens over any program, to ask for music and carry on.

use tauri::{AppHandle, Manager};
use tauri_plugin_global_shortcut::{GlobalShortcutExt, ShortcutState};
use tokio::sync::Mutex;

use crate::window;

const LABEL: &str = "ask";

pub struct AskShortcut {
    /// The keys that are held from the system, or why none can be.
    held: Result<Mutex<Option<String>>, String>,
}

impl AskShortcut {
    pub fn new(app: &AppHandle) -> Self {
        let plugin = tauri_plugin_global_shortcut::Builder::new().with_handler(|app, _, key| {
            if key.state == ShortcutState::Pressed {
                // On Windows, making a window within an event handler deadlocks.
                let handle = app.clone();
                crate::attempt(app, async move { toggle(&handle).map_err(window::failed) });
            }
        });
        let started = app.plugin(plugin.build()).map_err(|error| error.to_string());
        Self { held: started.map(|()| Mutex::default()) }
    }

    /// Holds the keys that the settings name, or says why it cannot.
    pub async fn bind(&self, app: &AppHandle) -> Result<(), String> {
        let mut held = self.held.as_ref().map_err(String::clone)?.lock().await;
        let wanted = crate::segue(app).settings().desktop.ask_shortcut;
        if *held == wanted {
            return Ok(());
        }
        *held = None;
        let shortcuts = app.global_shortcut();
        shortcuts.unregister_all().map_err(|error| error.to_string())?;
        if let Some(keys) = &wanted {
            shortcuts.register(keys.as_str()).map_err(|error| error.to_string())?;
        }
        *held = wanted;
        Ok(())
    }
}

fn toggle(app: &AppHandle) -> tauri::Result<()> {
    if let Some(open) = app.get_webview_window(LABEL) {
        return open.close();
    }
    window::builder(app, LABEL, "index.html#ask")
        .title(crate::words::say(crate::segue(app).locale(), "ask"))
        .inner_size(560.0, 104.0)
        .min_inner_size(560.0, 104.0)
        .max_inner_size(560.0, 104.0)
        .center()
        .decorations(false)
        .always_on_top(true)
        .skip_taskbar(true)
        .build()?
        .set_focus()
}
