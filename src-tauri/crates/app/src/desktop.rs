//! What the desktop app asks beyond its views.

use serde::{Deserialize, Serialize};
use specta::Type;

const MOST_QUICK_PLAYS: usize = 20;
const LONGEST_QUICK_PLAY: usize = 200;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct DesktopSettings {
    /// Where there is no tray, closing the window quits regardless.
    pub close_to_tray: bool,
    /// The tray's requests. `None` gives the usual four, in the window's language.
    pub quick_play: Option<Vec<String>>,
    /// The keys that open the ask box over any program.
    pub ask_shortcut: Option<String>,
}

impl Default for DesktopSettings {
    fn default() -> Self {
        let ask_shortcut = Some("CommandOrControl+Alt+K".into());
        Self { close_to_tray: true, quick_play: None, ask_shortcut }
    }
}

impl DesktopSettings {
    pub(crate) fn check(&self) -> Result<(), String> {
        let requests = self.quick_play.as_deref().unwrap_or_default();
        let fits = |text: &String| (1..=LONGEST_QUICK_PLAY).contains(&text.trim().chars().count());
        if requests.len() <= MOST_QUICK_PLAYS && requests.iter().all(fits) {
            return Ok(());
        }
        Err(format!(
            "it takes up to {MOST_QUICK_PLAYS} requests, of 1 to {LONGEST_QUICK_PLAY} characters"
        ))
    }
}
