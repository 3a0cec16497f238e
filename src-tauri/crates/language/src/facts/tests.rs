use segue_domain::{Locale, Stance};

use super::*;
use crate::chips;

#[test]
fn periods_are_read_in_both_languages() {
    for (words, expected) in [
        ("added today", "today"),
        ("played this morning", "today"),
        ("in the last two hours", "today"),
        ("played yesterday", "yesterday"),
        ("heard last night", "since yesterday"),
        ("the day before yesterday", "2 days ago"),
        ("added last week", "since last week"),
        ("in the last week", "in the past 7 days"),
        ("this past month", "in the past 30 days"),
        ("in the past 3 days", "in the past 3 days"),
        ("the last couple of weeks", "in the past 14 days"),
        ("over the last few months", "in the past 90 days"),
        ("heard in over a year", "in the past 365 days"),
        ("in half a year", "in the past 183 days"),
        ("this month", "this month"),
        ("last month", "last month"),
        ("since last month", "since last month"),
        ("before this year", "at least one year ago"),
        ("last year", "last year"),
        ("two weeks ago", "2 weeks ago"),
        ("a few days ago", "1 to 6 days ago"),
        ("more than 2 years ago", "at least 730 days ago"),
        ("in 2023", "in 2023"),
        ("since 2020", "since 2020"),
        ("before 2020", "before 2020"),
        ("back in March", "in March"),
        ("since may", "since May"),
        ("lately", "in the past 30 days"),
        ("heard in a while", "in the past 30 days"),
        ("heard in ages", "in the past 90 days"),
        ("昨天听", "yesterday"),
        ("前天加", "2 days ago"),
        ("上周加", "last week"),
        ("這個禮拜", "this week"),
        ("上个月", "last month"),
        ("最近三天", "in the past 3 days"),
        ("这几天", "in the past 3 days"),
        ("最近一个月", "in the past 30 days"),
        ("近三月", "in the past 90 days"),
        ("半年没听", "in the past 183 days"),
        ("两周前", "2 weeks ago"),
        ("一年以前", "at least 365 days ago"),
        ("今年", "this year"),
        ("去年以来", "since last year"),
        ("2024年", "in 2024"),
        ("十一月", "in November"),
        ("12月加", "in December"),
        ("最近加", "in the past 30 days"),
        ("好久没听", "in the past 90 days"),
    ] {
        let read = period(words).map(|period| chips::period(period, Locale::En));
        assert_eq!(read.as_deref(), Some(expected), "{words}");
    }
    assert_eq!(period("played"), None);
}

#[test]
fn play_counts_are_read_in_both_languages() {
    for (words, expected) in [
        ("played more than five times", "played at least 6 times"),
        ("at least 10 plays", "played at least 10 times"),
        ("20+ times", "played at least 20 times"),
        ("fewer than three times", "played at most 2 times"),
        ("no more than twice", "played at most 2 times"),
        ("between 3 and 5 times", "played 3–5 times"),
        ("only once", "played once"),
        ("more than once", "played at least 2 times"),
        ("once or twice", "played at most 2 times"),
        ("never", "never played"),
        ("not even once", "never played"),
        ("haven't heard yet", "never played"),
        ("hardly ever play", "played at most 2 times"),
        ("played a lot", "played at least 5 times"),
        ("超过十次", "played at least 11 times"),
        ("听过五遍以上", "played at least 5 times"),
        ("不到三次", "played at most 2 times"),
        ("只听过一次", "played once"),
        ("一次都没听过", "never played"),
        ("从没听过", "never played"),
    ] {
        let read = play_count(words).map(|bounds| chips::plays(bounds, Locale::En));
        assert_eq!(read.as_deref(), Some(expected), "{words}");
    }
    assert_eq!(play_count("played"), None);
}

#[test]
fn formats_are_read_by_any_of_their_names() {
    for (words, expected) in [
        ("FLAC", Some(FileFormat::Flac)),
        ("my mp3s", Some(FileFormat::Mp3)),
        (".ogg files", Some(FileFormat::Vorbis)),
        ("lossless", Some(FileFormat::Lossless)),
        ("apple lossless", Some(FileFormat::Alac)),
        ("無損", Some(FileFormat::Lossless)),
        ("flac格式", Some(FileFormat::Flac)),
        ("tape", None),
    ] {
        assert_eq!(format(words), expected, "{words}");
    }
}

#[test]
fn keys_are_read_however_they_are_spelt() {
    for (words, expected) in [
        ("A minor", "A minor"),
        ("in a minor", "A minor"),
        ("the key of G", "G major"),
        ("f sharp", "F# major"),
        ("F#m", "F# minor"),
        ("Bb", "A# major"),
        ("b minor", "B minor"),
        ("e-flat minor", "D# minor"),
        ("Cb", "B major"),
        ("C大调", "C major"),
        ("降E大調", "D# major"),
        ("升c小调", "C# minor"),
    ] {
        assert_eq!(key(words).map(String::from).as_deref(), Some(expected), "{words}");
    }
    for (words, expected) in
        [("a minor key", Mode::Minor), ("major", Mode::Major), ("小调", Mode::Minor)]
    {
        assert_eq!((key(words), mode(words)), (None, Some(expected)), "{words}");
    }
}

#[test]
fn a_chip_says_its_stance_in_chinese() {
    assert_eq!(chips::added(Period::YESTERDAY, Stance::Want, Locale::Zh), "昨天添加");
    assert_eq!(chips::played(Period::LATELY, Stance::Avoid, Locale::Zh), "最近 30 天没听过");
    assert_eq!(chips::plays(Bounds::at_least(6.0), Locale::Zh), "至少听过 6 次");
}
