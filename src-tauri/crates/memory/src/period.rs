//! The stretch of time that some words name: "last spring", "8 May 2023", "上周".

use std::{ops::Range, sync::LazyLock};

use jiff::{Span, civil::Date, tz::TimeZone};
use regex::{Captures, Regex};
use segue_domain::{Timestamp, fold};
use serde::Deserialize;

use crate::words::{compile, written};

static CALENDAR: LazyLock<Calendar> = LazyLock::new(Calendar::read);

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Period {
    pub span: Range<Timestamp>,
    /// No year was given, so the same days of other years may be meant.
    pub is_yearly: bool,
    /// The text without it.
    pub rest: String,
}

struct Calendar {
    dates: Vec<Regex>,
    spans: Vec<(Regex, Unit, i64)>,
    months: Vec<Regex>,
    seasons: Vec<Regex>,
    numbers: Vec<Regex>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Unit {
    Day,
    Week,
    Month,
    Year,
}

impl Period {
    pub fn named_in(text: &str, now: Timestamp) -> Option<Self> {
        let (text, today) = (fold::simplified(&text.trim().to_lowercase()), date_of(now));
        let dated = CALENDAR.dates.iter().filter_map(|pattern| pattern.captures(&text));
        let dated = dated.filter_map(|found| {
            let is_yearly =
                ["year", "last_year", "before"].iter().all(|name| found.name(name).is_none());
            Some((CALENDAR.days(&found, today)?, is_yearly, found.get(0)?.range()))
        });
        let counted = CALENDAR.spans.iter().filter_map(|(pattern, unit, back)| {
            let found = pattern.captures(&text)?;
            let count =
                found.name("n").or(found.name("m")).and_then(|n| CALENDAR.number(n.as_str()));
            Some((
                unit.before(today, count.map_or(*back, i64::from))?,
                false,
                found.get(0)?.range(),
            ))
        });
        let (days, is_yearly, place) = dated.chain(counted).next()?;
        let rest = [&text[..place.start], &text[place.end..]].join(" ");
        Some(Self { span: midnight(days.start)?..midnight(days.end)?, is_yearly, rest })
    }
}

impl Calendar {
    fn read() -> Self {
        #[derive(Deserialize)]
        struct Written {
            months: Vec<String>,
            seasons: Vec<String>,
            numbers: Vec<String>,
            dates: Vec<String>,
            spans: Vec<Counted>,
        }
        #[derive(Deserialize)]
        struct Counted {
            unit: Unit,
            #[serde(default)]
            back: i64,
            pattern: String,
        }
        let Written { months, seasons, numbers, dates, spans } = written();
        let filled = |pattern: &str| {
            let named = pattern
                .replace("{month}", &months.join("|"))
                .replace("{season}", &seasons.join("|"));
            compile(&named.replace("{n}", &format!(r"\d{{1,3}}|{}", numbers.join("|"))))
        };
        let whole =
            |names: &[String]| names.iter().map(|name| compile(&format!("^(?:{name})$"))).collect();
        Self {
            dates: dates.iter().map(|pattern| filled(pattern)).collect(),
            spans: spans.iter().map(|span| (filled(&span.pattern), span.unit, span.back)).collect(),
            months: whole(&months),
            seasons: whole(&seasons),
            numbers: whole(&numbers),
        }
    }

    fn number(&self, word: &str) -> Option<i16> {
        word.parse().ok().or_else(|| place(&self.numbers, word))
    }

    fn days(&self, found: &Captures, today: Date) -> Option<Range<Date>> {
        let word = |name| found.name(name).map(|word| word.as_str());
        let (month, months) = match word("month") {
            None => (1, 12),
            Some(name) => match place(&self.seasons, name) {
                Some(season) => (3 * season, 3),
                None => (place(&self.months, name).or_else(|| self.number(name))?, 1),
            },
        };
        let day = word("day").and_then(|day| day.parse().ok());
        let in_year = |year| {
            let start = Date::new(year, month.try_into().ok()?, day.unwrap_or(1)).ok()?;
            let length =
                if day.is_some() { Span::new().days(1) } else { Span::new().months(months) };
            Some(start..start.checked_add(length).ok()?)
        };
        match word("year")
            .and_then(|year| year.parse().ok())
            .or(word("last_year").map(|_| today.year() - 1))
        {
            Some(year) => in_year(year),
            // "Last spring" is over; "in spring" may be going on.
            None => (0..5)
                .filter_map(|back| in_year(today.year() - back))
                .find(|days| today >= if word("before").is_some() { days.end } else { days.start }),
        }
    }
}

impl Unit {
    fn before(self, today: Date, count: i64) -> Option<Range<Date>> {
        let since_monday = Span::new().days(today.weekday().to_monday_zero_offset());
        let (start, length) = match self {
            Self::Day => (today, Span::new().days(1)),
            Self::Week => (today.checked_sub(since_monday).ok()?, Span::new().weeks(1)),
            Self::Month => (today.first_of_month(), Span::new().months(1)),
            Self::Year => (today.first_of_year(), Span::new().years(1)),
        };
        let start = start.checked_sub(length.checked_mul(count).ok()?).ok()?;
        Some(start..start.checked_add(length).ok()?)
    }
}

fn place(names: &[Regex], word: &str) -> Option<i16> {
    (1..).zip(names).find_map(|(place, name)| name.is_match(word).then_some(place))
}

fn midnight(date: Date) -> Option<Timestamp> {
    Some(Timestamp(date.to_zoned(TimeZone::system()).ok()?.timestamp().as_millisecond()))
}

/// In the listener's time zone.
pub(crate) fn date_of(at: Timestamp) -> Date {
    TimeZone::system()
        .to_datetime(jiff::Timestamp::from_millisecond(at.0).unwrap_or_default())
        .date()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_name_days_in_both_languages() {
        let wednesday = midnight(jiff::civil::date(2026, 4, 15)).unwrap();
        for (text, first, after) in [
            ("what did I play last spring?", "2025-03-01", "2025-06-01"),
            ("this spring", "2026-03-01", "2026-06-01"),
            ("last winter", "2025-12-01", "2026-03-01"),
            ("我上週说了什么", "2026-04-06", "2026-04-13"),
            ("去年夏天", "2025-06-01", "2025-09-01"),
            ("十一月", "2025-11-01", "2025-12-01"),
            ("2023年5月8日", "2023-05-08", "2023-05-09"),
            ("on 8 May, 2023", "2023-05-08", "2023-05-09"),
            ("October 13, 2023", "2023-10-13", "2023-10-14"),
            ("in July 2023", "2023-07-01", "2023-08-01"),
            ("three days ago", "2026-04-12", "2026-04-13"),
            ("两个月前", "2026-02-01", "2026-03-01"),
            ("in 2022", "2022-01-01", "2023-01-01"),
        ] {
            let Period { span, .. } = Period::named_in(text, wednesday).expect(text);
            assert_eq!(
                [span.start, span.end].map(|at| date_of(at).to_string()),
                [first, after],
                "{text}"
            );
        }
        for text in ["you may like a march", "room 2023"] {
            assert_eq!(Period::named_in(text, wednesday), None, "{text}");
        }
    }
}
