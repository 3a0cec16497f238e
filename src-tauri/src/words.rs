//! What the shell says outside the web view.

use std::sync::LazyLock;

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

/// Says a phrase that has one blank to fill.
pub fn say_with(locale: Locale, id: &str, blank: &'static str, value: &str) -> String {
    PHRASES.say(locale, id, &[(blank, value.into())])
}
