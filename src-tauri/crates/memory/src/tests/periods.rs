use jiff::{civil::date, tz::TimeZone};
use segue_domain::Timestamp;

use crate::period::{Period, date_of};

#[test]
fn periods_are_read_in_both_languages() {
    let now = date(2025, 10, 15).at(12, 0, 0, 0).to_zoned(TimeZone::system()).unwrap();
    let cases = [
        ("what did I play last spring", "2025-03-01", "2025-06-01"),
        ("上周听了什么", "2025-10-06", "2025-10-13"),
        ("yesterday", "2025-10-14", "2025-10-15"),
        ("on 8 May, 2023", "2023-05-08", "2023-05-09"),
        ("2024年3月", "2024-03-01", "2024-04-01"),
        ("去年", "2024-01-01", "2025-01-01"),
    ];
    for (text, start, end) in cases {
        let span =
            Period::named_in(text, Timestamp(now.timestamp().as_millisecond())).expect(text).span;
        assert_eq!(
            [span.start, span.end].map(|at| date_of(at).to_string()),
            [start, end],
            "{text}"
        );
    }
}
