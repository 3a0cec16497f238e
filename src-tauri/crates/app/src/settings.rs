//! The listener's settings: one typed struct, addressed by dotted keys.

use std::path::Path;

use segue_domain::Locale;
use segue_library::Library;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use specta::Type;

use crate::{Error, Event, PlaybackSettings, Result, Segue};

/// Only values that the listener set are stored, each under its own key, so a release can improve
/// a default and two processes can change two settings at once.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Settings {
    /// The window's and the tray's; `None` follows the system. Answers follow the request.
    pub language: Option<Locale>,
    pub analysis: crate::AnalysisSettings,
    pub api: crate::ApiSettings,
    pub desktop: crate::DesktopSettings,
    pub graph: crate::GraphSettings,
    pub library: LibrarySettings,
    pub llm: segue_agent::LlmSettings,
    pub memory: crate::MemorySettings,
    pub online: crate::OnlineSettings,
    pub playback: PlaybackSettings,
    pub ranking: segue_recommend::Tuning,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct LibrarySettings {
    /// How often every folder is scanned, for network shares, which announce no changes.
    pub rescan_minutes: u32,
    /// Where accepted music goes; `None` for `music` in the data folder.
    pub managed_folder: Option<String>,
}

impl Default for LibrarySettings {
    fn default() -> Self {
        Self { rescan_minutes: 30, managed_folder: None }
    }
}

impl Settings {
    pub fn locale(&self) -> Locale {
        self.language.unwrap_or_else(system_locale)
    }

    /// Why these values cannot be used, beyond what their types rule out.
    fn check(&self) -> Result<(), String> {
        self.api.check()?;
        self.desktop.check()?;
        self.graph.check()?;
        self.ranking.check()?;
        crate::chat::check(&self.llm)?;
        self.memory.check()?;
        self.online.check()?;
        if self
            .library
            .managed_folder
            .as_ref()
            .is_some_and(|folder| !Path::new(folder).is_absolute())
        {
            return Err("it must be a full path".into());
        }
        within(self.online.timeout_s, 0.1, 300.0)?;
        within(self.llm.timeout_s, 0.1, 3600.0)?;
        within(self.llm.context_tokens, 500, 200_000)?;
        within(self.playback.crossfade_s, 0.0, segue_player::LONGEST_CROSSFADE_S)?;
        within(self.library.rescan_minutes, 1, 10_080)
    }

    /// Every key, with its value.
    pub fn entries(&self) -> Vec<(String, Value)> {
        fn leaves(key: String, value: Value) -> Vec<(String, Value)> {
            let Value::Object(fields) = value else { return vec![(key, value)] };
            let prefix = if key.is_empty() { key } else { key + "." };
            let nested = fields.into_iter();
            nested.flat_map(|(name, field)| leaves(format!("{prefix}{name}"), field)).collect()
        }
        // Through text, or 0.45 as an `f32` would read 0.44999998807907104.
        let tree = serde_json::to_string(self).and_then(|text| serde_json::from_str(&text));
        leaves(String::new(), tree.unwrap_or_default())
    }

    pub fn get(&self, key: &str) -> Result<Value> {
        let entry = self.entries().into_iter().find(|(name, _)| name == key);
        entry.map(|(_, value)| value).ok_or_else(|| {
            Error::invalid(format!("there is no setting \"{key}\"; `segue config list` names them"))
        })
    }

    fn with(&self, key: &str, value: &Value) -> Result<Self> {
        self.get(key)?;
        let mut tree = serde_json::json!(self);
        *key.split('.').fold(&mut tree, |node, name| &mut node[name]) = value.clone();
        let refuse = |why: String| Error::invalid(format!("{key} cannot be {value}: {why}"));
        let changed: Self = serde_json::from_value(tree).map_err(|why| refuse(why.to_string()))?;
        changed.check().map_err(refuse)?;
        Ok(changed)
    }

    /// What `text` means for this key: `3` is a number for a length, and a name for a device.
    fn read(&self, key: &str, text: &str) -> Value {
        let plain = Value::from(text);
        match serde_json::from_str(text) {
            Ok(typed @ (Value::Null | Value::String(_))) => typed,
            Ok(typed) if self.with(key, &plain).is_err() => typed,
            _ => plain,
        }
    }
}

pub(crate) fn within<T: PartialOrd + std::fmt::Display>(
    value: T,
    min: T,
    max: T,
) -> Result<(), String> {
    if min <= value && value <= max {
        Ok(())
    } else {
        Err(format!("it must be from {min} to {max}"))
    }
}

pub(crate) async fn load(library: &Library) -> Result<Settings> {
    let mut settings = Settings::default();
    for (key, value) in library.settings().await? {
        match settings.with(&key, &value) {
            Ok(changed) => settings = changed,
            Err(error) => tracing::warn!(%error, "ignoring a stored setting"),
        }
    }
    Ok(settings)
}

pub fn system_locale() -> Locale {
    let is_chinese = sys_locale::get_locale().is_some_and(|name| name.starts_with("zh"));
    if is_chinese { Locale::Zh } else { Locale::En }
}

impl Segue {
    pub fn settings(&self) -> Settings {
        self.0.settings.borrow().clone()
    }

    pub fn watch_settings(&self) -> tokio::sync::watch::Receiver<Settings> {
        self.0.settings.subscribe()
    }

    /// The language of the window and the tray.
    pub fn locale(&self) -> Locale {
        self.settings().locale()
    }

    /// Sets one key from text, as typed or as JSON, and applies it at once. Returns the value.
    pub async fn set_setting(&self, key: &str, text: &str) -> Result<Value> {
        let settings = self.settings();
        let value = settings.read(key, text);
        settings.with(key, &value)?;
        self.library().set_setting(key, &value).await?;
        self.reload_settings().await?;
        Ok(value)
    }

    /// Returns one key to its default, which it returns.
    pub async fn reset_setting(&self, key: &str) -> Result<Value> {
        let default = Settings::default().get(key)?;
        self.library().remove_setting(key).await?;
        self.reload_settings().await?;
        Ok(default)
    }

    pub(crate) async fn reload_settings(&self) -> Result<()> {
        let stored = load(self.library()).await?;
        if stored != self.settings() {
            self.0.settings.send_replace(stored);
            self.announce(Event::Settings);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(key: &str, text: &str) -> Result<Settings> {
        let settings = Settings::default();
        settings.with(key, &settings.read(key, text))
    }

    #[test]
    fn text_takes_the_type_of_its_key() {
        assert_eq!(set("library.rescan_minutes", "5").unwrap().library.rescan_minutes, 5);
        assert_eq!(set("language", "zh").unwrap().language, Some(Locale::Zh));
        assert_eq!(set("language", "\"zh\"").unwrap().language, Some(Locale::Zh));
        assert_eq!(set("language", "null").unwrap().language, None);
    }

    #[test]
    fn a_refusal_names_the_key_and_the_cause() {
        for (key, text, cause) in [
            ("library.rescan_minutes", "0", "from 1 to"),
            ("library.rescan_minutes", "soon", "invalid type"),
            ("language", "fr", "`en` or `zh`"),
            ("library", "{}", "no setting"),
            ("colour", "red", "no setting"),
        ] {
            let message = set(key, text).unwrap_err().message;
            assert!(message.contains(key) && message.contains(cause), "{message}");
        }
    }
}
