//! Words of past time, as periods of the calendar.

use std::sync::LazyLock;

use regex::Regex;
use segue_domain::{CalendarUnit, Period};
use serde::Deserialize;

use super::WORDS;
use crate::{
    patterns::{Any, Wording, compile, either},
    story::clock,
};

/// What "a few" counts as.
const FEW: f64 = 3.0;
/// A century: no stated length of time goes beyond it.
const MOST_DAYS: f64 = 36_500.0;

/// A length of time: "3 days", "a few weeks", "半年".
static LENGTH: LazyLock<Regex> = LazyLock::new(|| {
    let words = &WORDS.periods;
    compile(&format!(
        "(?:(?<few>{})|(?<number>{})|{}){}*(?:(?<hours>{})|(?<days>{})|(?<weeks>{})|(?<months>{})|{})",
        either(&words.few),
        clock().numeral(),
        either(&words.one),
        either(&words.counters),
        either(&words.hours),
        either(&words.days),
        either(&words.weeks),
        either(&words.months),
        either(&words.years),
    ))
});

static YEAR: LazyLock<Regex> = LazyLock::new(|| compile(r"\b(?:19|20)[0-9]{2}\b"));

/// The `periods` table of `resources/facts.toml`.
#[derive(Deserialize)]
pub(super) struct Periods {
    hours: Vec<String>,
    days: Vec<String>,
    weeks: Vec<String>,
    months: Vec<String>,
    years: Vec<String>,
    counters: Vec<String>,
    few: Vec<String>,
    one: Vec<String>,
    ago: Any,
    beyond: Any,
    since: Any,
    before: Any,
    month_names: Vec<Any>,
    not_a_month: Any,
    named: Vec<NamedPeriod>,
    vague: Vec<NamedPeriod>,
}

#[derive(Deserialize)]
struct NamedPeriod {
    words: Any,
    period: Period,
}

impl Periods {
    pub fn read(&self, text: &Wording) -> Option<Period> {
        let first_of = |periods: &[NamedPeriod]| {
            periods.iter().find(|named| named.words.is_in(text)).map(|named| named.period)
        };
        if let Some(dated) = self.dated(text) {
            return self.opened(dated, text);
        }
        if let Some(counted) = self.counted(text) {
            return Some(counted);
        }
        match first_of(&self.named) {
            Some(named) => self.opened(named, text),
            None => first_of(&self.vague),
        }
    }

    /// A year by its number, or else a month by its name.
    fn dated(&self, text: &Wording) -> Option<Period> {
        if let Some(year) = YEAR.find(text.folded()) {
            return Some(Period::Year { year: year.as_str().parse().ok()? });
        }
        let month = self.month_names.iter().position(|names| names.is_in(text))?;
        (!self.not_a_month.is_in(text)).then_some(Period::Month { month: month as u8 + 1 })
    }

    /// "In the past 3 days", "two weeks ago", "over a year ago".
    fn counted(&self, text: &Wording) -> Option<Period> {
        let found = LENGTH.captures(text.folded())?;
        let has = |name: &str| found.name(name).is_some();
        let stated = found.name("number").map(|number| clock().value(number.as_str()));
        let count = stated.unwrap_or(if has("few") { FEW } else { 1.0 });
        let (unit, unit_days) = if has("hours") {
            (CalendarUnit::Day, 1.0 / 24.0)
        } else if has("days") {
            (CalendarUnit::Day, 1.0)
        } else if has("weeks") {
            (CalendarUnit::Week, 7.0)
        } else if has("months") {
            (CalendarUnit::Month, 30.0)
        } else {
            (CalendarUnit::Year, 365.0)
        };
        let days = (count * unit_days).round().min(MOST_DAYS) as u32;
        let units = count.min(MOST_DAYS / unit_days) as u32;
        let is_ago = self.ago.is_in(text) && !self.since.is_in(text) && !has("hours");
        Some(if !is_ago {
            Period::past_days(days)
        } else if self.beyond.is_in(text) {
            Period::Ago { unit: CalendarUnit::Day, from: None, to: days }
        } else if has("few") {
            Period::Ago { unit, from: Some(2 * units), to: 1 }
        } else if count.fract() > 0.0 {
            Period::Ago {
                unit: CalendarUnit::Day,
                from: Some(days + days / 4),
                to: days - days / 4,
            }
        } else {
            Period::one(unit, units)
        })
    }

    /// The period, with one end opened where the words say "since" or "before" it.
    fn opened(&self, period: Period, text: &Wording) -> Option<Period> {
        // "The day before yesterday" is a name, and not all that came before one.
        let names = self.named.iter().flat_map(|named| named.words.places(text));
        let longest = names.max_by_key(|place| place.len());
        let around = text.without(longest.into_iter().collect());
        Some(match (period, self.since.is_in(&around), self.before.is_in(&around)) {
            (period, false, false) => period,
            (Period::Ago { unit, from, .. }, true, _) => Period::Ago { unit, from, to: 0 },
            (Period::Ago { unit, from, .. }, ..) => Period::Ago { unit, from: None, to: from? + 1 },
            (Period::Year { year }, true, _) => Period::SinceYear { year },
            (Period::Year { year }, ..) => Period::BeforeYear { year },
            (Period::Month { month }, true, _) => Period::SinceMonth { month },
            _ => return None,
        })
    }
}
