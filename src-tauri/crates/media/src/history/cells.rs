//! Numbers and times as spreadsheets and people write them.

use jiff::{civil, tz::TimeZone};
use segue_domain::Timestamp;

/// `4`, `4.5` or `4,5`.
pub(super) fn decimal(cell: &str) -> Option<f64> {
    cell.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// A whole number, so a mark before three digits can only group thousands: `1,234` or `1.234`.
pub(super) fn count(cell: &str) -> Option<u32> {
    let groups: Vec<&str> = cell.split([',', '.', '\'', '’', ' ', '\u{a0}', '\u{202f}']).collect();
    match groups.as_slice() {
        [first, rest @ ..] if first.len() <= 3 && rest.iter().all(|group| group.len() == 3) => {
            groups.concat().parse().ok()
        }
        [whole @ .., zeros] if whole.len() > 1 && zeros.bytes().all(|digit| digit == b'0') => {
            whole.concat().parse().ok()
        }
        _ => decimal(cell)
            .filter(|count| count.fract() == 0.0 && *count >= 0.0)
            .map(|count| count as u32),
    }
}

pub(super) enum Stars {
    /// On the scale of the rest of its column.
    Bare(f64),
    /// From 0 to 1.
    Scaled(f64),
}

/// `4`, `80%`, `4/5`, `4 stars` or `★★★★☆`.
pub(super) fn stars(cell: &str) -> Option<Stars> {
    if cell.chars().all(|c| "★⭐*☆\u{fe0f} ".contains(c)) {
        return Some(Stars::Scaled(cell.matches(['★', '⭐', '*']).count() as f64 / 5.0));
    }
    let out_of = match (cell.split_once('/'), cell.strip_suffix('%')) {
        (Some((given, most)), _) => Some((given, decimal(most)?)),
        (_, Some(percent)) => Some((percent, 100.0)),
        _ => None,
    };
    match out_of {
        Some((given, most)) => Some(Stars::Scaled(decimal(given)? / most)),
        None => decimal(cell.trim_end_matches(char::is_alphabetic)).map(Stars::Bare),
    }
}

pub(super) fn is_yes(cell: &str) -> bool {
    let yes = ["1", "true", "yes", "y", "x", "wahr", "vrai", "是", "♥", "❤", "✓"];
    yes.contains(&cell.to_lowercase().as_str())
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum DateOrder {
    DayFirst,
    MonthFirst,
}

impl DateOrder {
    /// The order that this cell proves, as `31/01/2024` does.
    pub fn shown_by(cell: &str) -> Option<Self> {
        match *numbers(cell).as_slice() {
            _ if month_named(cell).is_some() => None,
            [13..=31, ..=12, _, ..] => Some(Self::DayFirst),
            [..=12, 13..=31, _, ..] => Some(Self::MonthFirst),
            _ => None,
        }
    }
}

/// A time with no zone is taken as UTC. The error says what is wrong with the cell.
pub(super) fn time(cell: &str, order: Option<DateOrder>) -> Result<Timestamp, &'static str> {
    const NOT_A_DATE: &str = "is not a date; write it as 2024-01-31";
    // Days from a spreadsheet's day zero to the Unix epoch.
    const EPOCH_DAY: f64 = 25_569.0;
    if let Ok(instant) = cell.parse::<jiff::Timestamp>() {
        return Ok(Timestamp(instant.as_millisecond()));
    }
    match decimal(cell) {
        Some(days @ EPOCH_DAY..1e5) => return Ok(Timestamp(((days - EPOCH_DAY) * 864e5) as i64)),
        Some(seconds @ 1e8..1e10) => return Ok(Timestamp((seconds * 1e3) as i64)),
        Some(milliseconds @ 1e11..1e13) => return Ok(Timestamp(milliseconds as i64)),
        _ => {}
    }
    // Only day-first countries write dates with dots.
    let order = order.or((cell.matches('.').count() == 2).then_some(DateOrder::DayFirst));
    let numbers = numbers(cell);
    let ([year, month, day], clock) = match (month_named(cell), numbers.as_slice(), order) {
        (Some(month), &[year @ 1000..=9999, day, ref clock @ ..], _)
        | (Some(month), &[day, year, ref clock @ ..], _) => ([year, month, day], clock),
        (_, &[date @ 19_000_000..=99_999_999], _) => {
            ([date / 10_000, date / 100 % 100, date % 100], &[][..])
        }
        (_, &[year @ 1000..=9999, month, day, ref clock @ ..], _)
        | (_, &[day, month, year, ref clock @ ..], Some(DateOrder::DayFirst))
        | (_, &[month, day, year, ref clock @ ..], Some(DateOrder::MonthFirst)) => {
            ([year, month, day], clock)
        }
        (_, &[day, month, year, ref clock @ ..], None) if day == month => {
            ([year, month, day], clock)
        }
        (_, [_, _, _, ..], None) => {
            return Err("could be day first or month first; write it as 2024-01-31");
        }
        _ => return Err(NOT_A_DATE),
    };
    let part = |index: usize| clock.get(index).copied().unwrap_or(0);
    let hour = match cell.to_ascii_lowercase() {
        text if text.ends_with("pm") => part(0) % 12 + 12,
        text if text.ends_with("am") => part(0) % 12,
        _ => part(0),
    };
    let year = if year < 100 { 2000 + year } else { year };
    instant(year, [month, day, hour, part(1), part(2)]).ok_or(NOT_A_DATE)
}

fn instant(year: u32, rest: [u32; 5]) -> Option<Timestamp> {
    let [month, day, hour, minute, second] = rest.map(|number| i8::try_from(number).unwrap_or(-1));
    let time =
        civil::DateTime::new(year.try_into().ok()?, month, day, hour, minute, second, 0).ok()?;
    Some(Timestamp(time.to_zoned(TimeZone::UTC).ok()?.timestamp().as_millisecond()))
}

fn numbers(cell: &str) -> Vec<u32> {
    cell.split(|c: char| !c.is_ascii_digit())
        .filter_map(|digits| digits.parse().ok())
        .take(6)
        .collect()
}

fn month_named(cell: &str) -> Option<u32> {
    let months =
        ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let cell = cell.to_ascii_lowercase();
    (1..).zip(months).find_map(|(number, name)| cell.contains(name).then_some(number))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_with_any_grouping() {
        for cell in ["1234", "1,234", "1.234", "1 234", "1'234", "1234.0", "1,234.00", "1.234E+03"]
        {
            assert_eq!(count(cell), Some(1234), "{cell}");
        }
        assert_eq!([count("-3"), count("2.5"), count("many")], [None; 3]);
    }

    #[test]
    fn one_moment_is_read_in_many_spellings() {
        for cell in [
            "2024-01-31T18:00:00Z",
            "2024-01-31 19:00:00+01:00",
            "2024/1/31 18:00",
            "2024年1月31日 18:00",
            "31.01.2024 18:00",
            "1/31/24 6:00 PM",
            "31 Jan 2024, 18:00",
            "January 31, 2024 18:00",
            "1706724000",
            "45322.75",
        ] {
            assert_eq!(
                time(cell, DateOrder::shown_by(cell)),
                Ok(Timestamp(1_706_724_000_000)),
                "{cell}"
            );
        }
    }

    #[test]
    fn an_ambiguous_date_is_not_guessed() {
        assert!(time("01/02/2024", None).is_err());
    }
}
