//! The `playback.*` settings.

use segue_player::{Item, Player};
use serde::{Deserialize, Serialize};
use specta::Type;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct PlaybackSettings {
    pub levelling: Levelling,
    /// 0 plays without a gap.
    pub crossfade_s: f32,
    /// An output device's id; `None` follows the system.
    pub device: Option<String>,
    /// The DJ goes on when the queue runs low. The window alone heeds it.
    pub endless: bool,
}

impl Default for PlaybackSettings {
    fn default() -> Self {
        Self { levelling: Levelling::Auto, crossfade_s: 0.0, device: None, endless: true }
    }
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum Levelling {
    /// By album for tracks that were queued as one, and otherwise by track.
    #[default]
    Auto,
    Track,
    /// Keeps the differences between an album's tracks.
    Album,
    Off,
}

impl PlaybackSettings {
    pub(super) fn apply<T: Item>(&self, player: &Player<T>) {
        player.set_crossfade_s(self.crossfade_s);
        player.set_device(self.device.clone());
    }
}
