//! Where a period lies in time, by the listener's own calendar.

use std::ops::Range;

use jiff::{Span, Zoned, civil::Date, tz::TimeZone};
use segue_domain::{CalendarUnit, Period, Timestamp};

/// A period with no start, or no end.
pub(crate) const ALL_TIME: Range<Timestamp> = Timestamp(i64::MIN)..Timestamp(i64::MAX);

/// One moment, in one time zone.
#[derive(Debug, Clone)]
pub(crate) struct Calendar {
    now: Zoned,
}

impl Calendar {
    pub fn new(now: Timestamp, zone: TimeZone) -> Self {
        Self { now: moment(now).to_zoned(zone) }
    }

    /// An end that the calendar does not reach is left open.
    pub fn span(&self, period: Period) -> Range<Timestamp> {
        let new_year = |year: u16| Date::new(year.try_into().ok()?, 1, 1).ok();
        let months_since =
            |month: u8| (i64::from(self.now.month()) - i64::from(month)).rem_euclid(12);
        let (start, end) = match period {
            Period::Ago { unit, from, to } => (
                from.and_then(|from| self.first_day(unit, from.into())),
                // What ended before the calendar began holds nothing.
                self.first_day(unit, i64::from(to) - 1).or(new_year(0)),
            ),
            Period::Year { year } => (new_year(year), new_year(year.saturating_add(1))),
            Period::SinceYear { year } => (new_year(year), None),
            Period::BeforeYear { year } => (None, new_year(year)),
            Period::Month { month } => (
                self.first_day(CalendarUnit::Month, months_since(month)),
                self.first_day(CalendarUnit::Month, months_since(month) - 1),
            ),
            Period::SinceMonth { month } => {
                (self.first_day(CalendarUnit::Month, months_since(month)), None)
            }
        };
        let midnight = |day: Option<Date>| {
            let zoned = day?.to_zoned(self.now.time_zone().clone()).ok()?;
            Some(Timestamp(zoned.timestamp().as_millisecond()))
        };
        midnight(start).unwrap_or(ALL_TIME.start)..midnight(end).unwrap_or(ALL_TIME.end)
    }

    /// The period that best tells when something happened: a day lately, then a month, then a year.
    pub fn period_of(&self, at: Timestamp) -> Period {
        let day = moment(at).to_zoned(self.now.time_zone().clone()).date();
        let days = self.now.date().since(day).map_or(0, |since| since.get_days());
        match days {
            ..=45 => Period::one(CalendarUnit::Day, days.max(0).unsigned_abs()),
            46..=300 => Period::Month { month: day.month().unsigned_abs() },
            _ => Period::Year { year: day.year().unsigned_abs() },
        }
    }

    /// The first day of the unit that was `ago` before the current one.
    fn first_day(&self, unit: CalendarUnit, ago: i64) -> Option<Date> {
        let today = self.now.date();
        let since_monday = i64::from(today.weekday().to_monday_zero_offset());
        let (first, back) = match unit {
            CalendarUnit::Day => (today, Span::new().try_days(ago)),
            CalendarUnit::Week => (today, Span::new().try_days(7 * ago + since_monday)),
            CalendarUnit::Month => (today.first_of_month(), Span::new().try_months(ago)),
            CalendarUnit::Year => (today.first_of_year(), Span::new().try_years(ago)),
        };
        first.checked_sub(back.ok()?).ok()
    }
}

fn moment(at: Timestamp) -> jiff::Timestamp {
    jiff::Timestamp::from_millisecond(at.0).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn periods_begin_and_end_at_local_midnight() {
        let zone = TimeZone::fixed(jiff::tz::offset(8));
        // A Wednesday there, and still Tuesday in UTC.
        let now: jiff::Timestamp = "2026-04-15T01:00:00+08:00".parse().unwrap();
        let calendar = Calendar::new(Timestamp(now.as_millisecond()), zone.clone());
        let shown = |at: Timestamp| match at.0 {
            i64::MIN | i64::MAX => String::new(),
            _ => moment(at).to_zoned(zone.clone()).strftime("%F %H").to_string(),
        };
        let long_ago = Period::Ago { unit: CalendarUnit::Day, from: None, to: 30 };
        for (period, expected) in [
            (Period::TODAY, "2026-04-15 00..2026-04-16 00"),
            (Period::YESTERDAY, "2026-04-14 00..2026-04-15 00"),
            (Period::past_days(3), "2026-04-12 00..2026-04-16 00"),
            (Period::one(CalendarUnit::Week, 1), "2026-04-06 00..2026-04-13 00"),
            (Period::one(CalendarUnit::Month, 4), "2025-12-01 00..2026-01-01 00"),
            (Period::one(CalendarUnit::Year, 0), "2026-01-01 00..2027-01-01 00"),
            (Period::Month { month: 11 }, "2025-11-01 00..2025-12-01 00"),
            (Period::SinceYear { year: 2020 }, "2020-01-01 00.."),
            (long_ago, "..2026-03-17 00"),
            (Period::past_days(u32::MAX), "..2026-04-16 00"),
        ] {
            let span = calendar.span(period);
            assert_eq!(format!("{}..{}", shown(span.start), shown(span.end)), expected);
        }
    }
}
