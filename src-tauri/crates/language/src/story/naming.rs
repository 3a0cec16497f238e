//! A journey's title: the listener's own where they gave one, or else one from its stages' parts.

use segue_domain::{Locale, Part};

use super::{
    cues::{CUES, Level},
    scenes::Script,
    shortened,
};
use crate::{
    patterns::Wording,
    title::{capitalised, journey_title, themes},
};

/// What one stage is about.
pub(super) struct Subject {
    /// Nouns for it, the most telling first.
    themes: Vec<String>,
    /// It is only a place in a set, such as a warm-up.
    is_level: bool,
}

impl Subject {
    pub fn new(parts: &[Part], level: Option<&Level>, locale: Locale) -> Self {
        let mut themes = themes(parts, locale);
        let is_level = themes.is_empty();
        themes.extend(level.map(|level| level.name[usize::from(locale == Locale::Zh)].clone()));
        Self { themes, is_level }
    }

    /// Its most telling theme that `other` lacks.
    fn beside<'a>(&'a self, other: &Self) -> Option<&'a str> {
        self.themes.iter().find(|theme| !other.themes.contains(theme)).map(String::as_str)
    }
}

/// The heading before a colon, or a whole story that is just "from X to Y", if it needs no cutting.
pub(super) fn own_title(text: &str, script: &Script) -> Option<String> {
    let whole = Wording::new(text).trimmed();
    let opens_arc = CUES.arc.from.places(&whole).first().is_some_and(|from| from.start == 0);
    let is_one_phrase =
        CUES.words.clause.places(&whole).is_empty() && CUES.time.times(&whole).is_empty();
    let arc = Some(&whole).filter(|_| script.gradual && opens_arc && is_one_phrase);
    let words = script.heading.as_ref().or(arc)?.written();
    (shortened(words) == words).then(|| capitalised(words))
}

/// `rules` are the parts that hold for every stage.
pub(super) fn title(stages: &[Subject], rules: &[Part], locale: Locale) -> String {
    let named: Vec<&Subject> = stages.iter().filter(|stage| !stage.themes.is_empty()).collect();
    let throughout = themes(rules, locale);
    let main = named.iter().find(|stage| !stage.is_level).map(|stage| &stage.themes[0]);
    let ends = match named[..] {
        // A run between a warm-up and a cool-down is a run.
        [first, .., last] if first.is_level && last.is_level && main.is_some() => None,
        [first, .., last] => first.beside(last).zip(last.beside(first)),
        _ => None,
    };
    let only = main.or(throughout.first()).or(named.first().map(|stage| &stage.themes[0]));
    match ends {
        Some((first, last)) => journey_title(&[first, last], locale),
        None => journey_title(&Vec::from_iter(only.map(String::as_str)), locale),
    }
}
