//! Reads the words that name a fact of the library: a period, a play count, a format or a key.
//! Each function takes words that are already known to be about that fact.

mod periods;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, sync::LazyLock};

use regex::Regex;
use segue_domain::{Bounds, FileFormat, Key, Mode, Order, Period, resource};
use serde::Deserialize;

use self::periods::Periods;
use crate::{
    patterns::{Any, Wording, compile, either},
    story::clock,
};

static WORDS: LazyLock<FactWords> =
    LazyLock::new(|| toml::from_str(resource!("facts.toml")).expect("facts.toml is valid"));

/// A number of plays, or two: "five times", "3 to 5 plays".
static COUNT: LazyLock<Regex> = LazyLock::new(|| {
    let number = clock().numeral();
    let range = either(&WORDS.plays.range);
    let times = either(&WORDS.plays.times);
    compile(&format!(
        r"(?<low>{number})(?: ?{range} ?(?<high>{number}))?[+多]? ?(?<times>{times})?"
    ))
});

static KEY: LazyLock<Regex> = LazyLock::new(|| {
    let words = &WORDS.keys;
    compile(&format!(
        r"(?:(?<sharp_before>{})|(?<flat_before>{}))? ?\b(?<letter>[a-g])(?:(?<sharp>{})|(?<flat>{}))?(?:[ -]?(?<major>{})|[ -]?(?<minor>{}|m\b)|(?:[^a-z0-9]|$))",
        either(&words.sharp_before),
        either(&words.flat_before),
        either(&words.sharp),
        either(&words.flat),
        either(&words.major),
        either(&words.minor),
    ))
});

/// The contents of `resources/facts.toml`.
#[derive(Deserialize)]
struct FactWords {
    periods: Periods,
    plays: PlayWords,
    formats: BTreeMap<FileFormat, Any>,
    keys: KeyWords,
    orders: OrderWords,
}

#[derive(Deserialize)]
struct OrderWords {
    longest: Any,
    shortest: Any,
    fastest: Any,
    slowest: Any,
    newest: Any,
    oldest: Any,
}

#[derive(Deserialize)]
struct PlayWords {
    negation: Any,
    once: Any,
    twice: Any,
    thrice: Any,
    times: Vec<String>,
    range: Vec<String>,
    at_most: Any,
    at_least: Any,
    more_than: Any,
    fewer_than: Any,
    vague: Vec<VagueCount>,
}

#[derive(Deserialize)]
struct VagueCount {
    words: Any,
    bounds: Bounds,
}

#[derive(Deserialize)]
struct KeyWords {
    sharp: Vec<String>,
    flat: Vec<String>,
    sharp_before: Vec<String>,
    flat_before: Vec<String>,
    major: Vec<String>,
    minor: Vec<String>,
    around: Any,
}

/// The period in "added last week", "heard in a while" or "最近三天".
pub fn period(words: &str) -> Option<Period> {
    WORDS.periods.read(&Wording::new(words))
}

/// The order in "longest", "the short ones" or "从快到慢".
pub fn order(words: &str) -> Option<Order> {
    let text = Wording::new(words);
    let known = &WORDS.orders;
    let orders = [
        (&known.longest, Order::Longest),
        (&known.shortest, Order::Shortest),
        (&known.fastest, Order::Fastest),
        (&known.slowest, Order::Slowest),
        (&known.newest, Order::Newest),
        (&known.oldest, Order::Oldest),
    ];
    let found = orders
        .into_iter()
        .filter_map(|(words, order)| Some((words.places(&text).first()?.start, order)));
    found.min_by_key(|(start, _)| *start).map(|(_, order)| order)
}

/// Whether a clause says that something has not been played.
pub fn denies_playing(clause: &str) -> bool {
    WORDS.plays.negation.is_in(&Wording::new(clause))
}

/// The play count in "more than five times", "only once", "never played" or "超过十次".
pub fn play_count(words: &str) -> Option<Bounds> {
    let text = Wording::new(words);
    let known = &WORDS.plays;
    let vague = known.vague.iter().find(|vague| vague.words.is_in(&text));
    let vague = vague.map(|vague| vague.bounds);
    let Some((count, high)) = stated_count(&text) else { return vague };
    let bounds = if known.at_most.is_in(&text) {
        Bounds::at_most(high.unwrap_or(count))
    } else if known.at_least.is_in(&text) {
        Bounds::at_least(count)
    } else if known.more_than.is_in(&text) {
        Bounds::at_least(count + 1.0)
    } else if known.fewer_than.is_in(&text) {
        Bounds::at_most((count - 1.0).max(0.0))
    } else {
        // "Not even once" and "once or twice" hold a number that is not the count.
        let high = high.unwrap_or(count);
        vague.unwrap_or(Bounds::between(count.min(high), count.max(high)))
    };
    Some(bounds)
}

/// The number of plays that the words state, and the end of its range if it has one.
fn stated_count(text: &Wording) -> Option<(f32, Option<f32>)> {
    let known = &WORDS.plays;
    let in_one_word = [(&known.once, 1.0), (&known.twice, 2.0), (&known.thrice, 3.0)];
    if let Some((_, count)) = in_one_word.into_iter().find(|(word, _)| word.is_in(text)) {
        return Some((count, None));
    }
    let found =
        COUNT.captures_iter(text.folded()).min_by_key(|found| found.name("times").is_none())?;
    let value = |name: &str| Some(clock().value(found.name(name)?.as_str()) as f32);
    Some((value("low")?, value("high")))
}

/// The format in "flac", "lossless files" or "无损". One format wins over its family.
pub fn format(words: &str) -> Option<FileFormat> {
    let text = Wording::new(words);
    let named = WORDS.formats.iter().filter(|(_, names)| names.is_in(&text));
    named.map(|(format, _)| *format).min_by_key(|format| format.stored_names().len())
}

/// The key in "A minor", "f sharp", "Bbm" or "降E大调". With no mode stated, it is major.
pub fn key(words: &str) -> Option<Key> {
    const SEMITONES: [u8; 7] = [9, 11, 0, 2, 4, 5, 7];
    let text = Wording::new(words.trim());
    let text = text.without(WORDS.keys.around.places(&text));
    let found = KEY.captures(text.folded())?;
    let has = |name: &str| found.name(name).is_some();
    let letter = found.name("letter")?.as_str().bytes().next()?.to_ascii_lowercase();
    let natural = *SEMITONES.get(usize::from(letter.checked_sub(b'a')?))?;
    let raised = u8::from(has("sharp") || has("sharp_before"));
    let lowered = u8::from(has("flat") || has("flat_before"));
    let mode = if has("minor") { Mode::Minor } else { Mode::Major };
    Some(Key::new(natural + 12 + raised - lowered, mode))
}

/// The mode in "a minor key" or "大调", for words in which [`key`] finds no key.
pub fn mode(words: &str) -> Option<Mode> {
    static MODES: LazyLock<[(Any, Mode); 2]> = LazyLock::new(|| {
        [(&WORDS.keys.major, Mode::Major), (&WORDS.keys.minor, Mode::Minor)]
            .map(|(names, mode)| (Any::from(names.clone()), mode))
    });
    let text = Wording::new(words);
    MODES.iter().find(|(names, _)| names.is_in(&text)).map(|(_, mode)| *mode)
}
