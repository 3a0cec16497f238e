//! What the shell says outside the web view.

use std::sync::LazyLock;

use segue_app::Settings;
use segue_domain::{Locale, Phrasebook};

static PHRASES: LazyLock<Phrasebook> = LazyLock::new(|| {
    Phrasebook::new(
        include_str!("../../resources/phrases/desktop.en.ftl"),
        include_str!("../../resources/phrases/desktop.zh.ftl"),
    )
});

pub fn say(locale: Locale, id: &str) -> String {
    PHRASES.say(locale, id, &[])
}

pub fn locale(settings: &Settings) -> Locale {
    settings.language.unwrap_or_else(system_locale)
}

pub fn system_locale() -> Locale {
    let chinese = sys_locale::get_locale().is_some_and(|tag| tag.starts_with("zh"));
    if chinese { Locale::Zh } else { Locale::En }
}
