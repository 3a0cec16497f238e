//! What Segue says, in the listener's language.

use fluent_bundle::{FluentArgs, FluentResource, concurrent::FluentBundle};
use serde::{Deserialize, Serialize};
use specta::Type;

pub use fluent_bundle::FluentValue as Fill;

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum Locale {
    #[default]
    En,
    Zh,
}

/// Fluent messages in both languages, from `resources/phrases/NAME.{en,zh}.ftl`.
pub struct Phrasebook {
    en: FluentBundle<FluentResource>,
    zh: FluentBundle<FluentResource>,
}

/// A lazily parsed [`Phrasebook`] for a `static`, compiled in from `resources/phrases`.
#[macro_export]
macro_rules! phrasebook {
    ($name:literal) => {
        std::sync::LazyLock::new(|| {
            $crate::Phrasebook::new(
                $crate::resource!("phrases/", $name, ".en.ftl"),
                $crate::resource!("phrases/", $name, ".zh.ftl"),
            )
        })
    };
}

/// The text of a file in `resources/`, compiled into a core crate.
#[macro_export]
macro_rules! resource {
    ($($path:literal),+) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../resources/", $($path),+))
    };
}

impl Phrasebook {
    /// # Panics
    /// If either text is not valid Fluent. Both are compiled in, so any test finds that.
    pub fn new(en: &str, zh: &str) -> Self {
        Self { en: bundle("en", en), zh: bundle("zh", zh) }
    }

    /// The message `id` with its blanks filled. Fills are inserted as they are, never parsed.
    pub fn say(&self, locale: Locale, id: &str, fills: &[(&str, Fill<'_>)]) -> String {
        let bundle = match locale {
            Locale::En => &self.en,
            Locale::Zh => &self.zh,
        };
        let pattern = bundle.get_message(id).and_then(|message| message.value());
        debug_assert!(pattern.is_some(), "no {locale:?} phrase for {id}");
        let Some(pattern) = pattern else { return id.to_owned() };
        let fills: FluentArgs = fills.iter().cloned().collect();
        let mut errors = Vec::new();
        let text = bundle.format_pattern(pattern, Some(&fills), &mut errors).into_owned();
        debug_assert!(errors.is_empty(), "phrase {id}: {errors:?}");
        text
    }
}

fn bundle(language: &str, source: &str) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new_concurrent(language.parse().into_iter().collect());
    // Direction marks around each fill would end up in JSON and on terminals.
    bundle.set_use_isolating(false);
    let resource = FluentResource::try_new(source.to_owned()).expect("phrases are valid Fluent");
    bundle.add_resource(resource).expect("phrase ids are unique");
    bundle
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plurals_follow_the_language_and_fills_stay_text() {
        let book = Phrasebook::new(
            "found = { $n ->\n [one] One track\n *[other] { $n } tracks\n } by { $who }",
            "found = { $who }的 { $n } 首歌",
        );
        let fills = [("n", 1.into()), ("who", "{ $n }".into())];
        assert_eq!(book.say(Locale::En, "found", &fills), "One track by { $n }");
        assert_eq!(book.say(Locale::Zh, "found", &fills), "{ $n }的 1 首歌");
    }
}
