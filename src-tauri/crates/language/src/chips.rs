//! The library's own facts in words, for chips and replies.

use std::sync::LazyLock;

use segue_domain::{
    Bounds, CalendarUnit, FileFormat, Key, Locale, Mode, Order, Period, Phrasebook, Stance,
    phrasebook,
};

static PHRASES: LazyLock<Phrasebook> = phrasebook!("facts");

/// A period as it follows a verb: `yesterday`, `in the past 3 days`.
pub fn period(period: Period, locale: Locale) -> String {
    let month_name = |month: u8| PHRASES.say(locale, "month", &[("n", month.into())]);
    let (unit, from, to) = match period {
        Period::Year { year } => return named("period-year", &year.to_string(), locale),
        Period::SinceYear { year } => return named("since-year", &year.to_string(), locale),
        Period::BeforeYear { year } => return named("before-year", &year.to_string(), locale),
        Period::Month { month } => return named("period-month", &month_name(month), locale),
        Period::SinceMonth { month } => return named("period-since", &month_name(month), locale),
        Period::Ago { unit, from, to } => (unit, from, to),
    };
    let name = match unit {
        CalendarUnit::Day => "day",
        CalendarUnit::Week => "week",
        CalendarUnit::Month => "month",
        CalendarUnit::Year => "year",
    };
    let span = |n: u32| PHRASES.say(locale, &format!("span-{name}"), &[("n", n.into())]);
    match (from, to) {
        (Some(0), _) => plain(&format!("this-{name}"), locale),
        (Some(1), 1) => plain(&format!("last-{name}"), locale),
        (Some(1), 0) => named("period-since", &plain(&format!("last-{name}"), locale), locale),
        (Some(from), 0) => named("period-past", &span(from), locale),
        (Some(from), to) if from == to => named("period-ago", &span(from), locale),
        (Some(from), to) => {
            PHRASES.say(locale, "period-between", &[("n", to.into()), ("name", span(from).into())])
        }
        (None, 0) => plain("period-ever", locale),
        (None, to) => named("period-before", &span(to), locale),
    }
}

/// A key as a listener would write it: `F# minor`, `F#小调`.
pub fn key(key: Key, locale: Locale) -> String {
    let written = key.to_string();
    let tonic = written.split(' ').next().unwrap_or_default();
    named(if key.mode() == Mode::Major { "key-major" } else { "key-minor" }, tonic, locale)
}

/// When tracks were added: `added last week`.
pub fn added(when: Period, stance: Stance, locale: Locale) -> String {
    let id = if stance == Stance::Want { "added" } else { "not-added" };
    named(id, &period(when, locale), locale)
}

pub(crate) fn played(when: Period, stance: Stance, locale: Locale) -> String {
    let id = if stance == Stance::Want { "played" } else { "not-played" };
    named(id, &period(when, locale), locale)
}

/// A play count: `never played`, `played at least 5 times`.
pub fn plays(bounds: Bounds, locale: Locale) -> String {
    let min = bounds.min.unwrap_or(0.0);
    let (id, n) = match bounds.max {
        Some(max) if max <= min => ("plays-exact", max),
        Some(max) if min > 0.0 => ("plays-between", max),
        Some(max) => ("plays-max", max),
        None => ("plays-min", min),
    };
    PHRASES.say(locale, id, &[("min", min.into()), ("n", n.into())])
}

pub(crate) fn format(format: FileFormat, locale: Locale) -> String {
    match format {
        FileFormat::Lossless => plain("lossless", locale),
        FileFormat::Lossy => plain("lossy", locale),
        FileFormat::M4a => "M4A".into(),
        one => one.stored_names()[0].into(),
    }
}

pub(crate) fn mode(mode: Mode, locale: Locale) -> String {
    plain(if mode == Mode::Major { "mode-major" } else { "mode-minor" }, locale)
}

pub(crate) fn order(by: Order, locale: Locale) -> String {
    let id = match by {
        Order::MostPlayed => "most-played",
        Order::LeastPlayed => "least-played",
        Order::RecentlyPlayed => "recently-played",
        Order::RecentlyAdded => "recently-added",
        Order::FirstAdded => "first-added",
        Order::Longest => "longest",
        Order::Shortest => "shortest",
        Order::Fastest => "fastest",
        Order::Slowest => "slowest",
        Order::Newest => "newest",
        Order::Oldest => "oldest",
    };
    plain(id, locale)
}

pub(crate) fn named(id: &str, name: &str, locale: Locale) -> String {
    PHRASES.say(locale, id, &[("name", name.into())])
}

fn plain(id: &str, locale: Locale) -> String {
    PHRASES.say(locale, id, &[])
}
