use jiff::{civil::date, tz::TimeZone};
use segue_domain::Timestamp;

use crate::{
    Leaning::*,
    Statement,
    period::{Period, date_of},
};

#[test]
fn lasting_statements_are_read_with_their_situations() {
    let cases = [
        ("I can't write with vocals on", Against, "vocals", Some("write")),
        ("I’m over jazz now.", Against, "jazz", None),
        ("Honestly, I really love bossa nova!", For, "bossa nova", None),
        ("When I run, I like drum and bass", For, "drum and bass", Some("i run")),
        ("no vocals when I study", Against, "vocals", Some("i study")),
        ("I hate metal, play something calm", Against, "metal", None),
        ("I don't mind country any more", Neither, "country", None),
        ("我不喜欢重金属", Against, "重金属", None),
        ("我很喜歡爵士樂", For, "爵士乐", None),
        ("写东西的时候不能听人声", Against, "人声", Some("写东西")),
        ("我跑步的时候喜欢听电子乐", For, "电子乐", Some("跑步")),
        ("爵士我听腻了", Against, "爵士", None),
    ];
    for (text, leaning, about, situation) in cases {
        let read = Statement::all_in(text);
        let read = Vec::from_iter(
            read.iter().map(|it| (it.leaning, it.about.as_str(), it.situation.as_deref())),
        );
        assert_eq!(read, [(leaning, about, situation)], "{text}");
    }
}

#[test]
fn requests_questions_and_other_peoples_tastes_are_not_statements() {
    for text in [
        "no rock tonight",
        "no rock",
        "I don't like jazz today",
        "do I like jazz?",
        "I like this one",
        "I'd like some jazz",
        "my sister loves opera",
        "今晚不要摇滚",
        "不要摇滚",
        "我喜欢这首",
        "我妈妈喜欢京剧",
        "我喜欢爵士吗",
    ] {
        assert_eq!(Statement::all_in(text), [], "{text}");
    }
}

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
