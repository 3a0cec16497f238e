//! What holds for any input to the parsers in this crate.

use proptest::{prelude::*, test_runner::RngSeed};

use crate::{CueSheet, history, lyrics, playlist};

/// Lines made of a format's own words, in any order, with noise among them.
fn soup(words: &'static str) -> impl Strategy<Value = String> {
    prop::collection::vec(prop_oneof![4 => words, 1 => "\\PC{0,5}", 2 => "(\n|\r\n| )"], 0..60)
        .prop_map(|parts| parts.concat())
}

/// The start of each container that has a reader here.
const OPENINGS: [&[u8]; 9] = [
    b"ID3\x03\0\0\0\0\x01\x7fTIT2",
    b"ID3\x04\0\x80\0\0\x01\x7fAPIC",
    b"fLaC\0\0\0\x22",
    b"OggS\0\x02",
    b"RIFF\xff\x01\0\0WAVEfmt ",
    b"FORM\0\0\x01\xffAIFFCOMM",
    b"\0\0\0\x10ftypM4A \0\0\0\0\0\0\x01\0moov",
    b"\x30\x26\xb2\x75\x8e\x66\xcf\x11\xa6\xd9\0\xaa\0\x62\xce\x6c",
    b"\xff\xfb\x90\0APETAGEX",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_cue_sheets_tracks_are_in_order_and_inside_the_audio(
        text in soup(r#"(\nFILE "a.wav" WAVE\n|\nTRACK 0[0-9] AUDIO\n|\nINDEX 0[01] [0-9]{1,2}:[0-9]{2}:[0-9]{2}\n|TITLE |"|REM )"#),
    ) {
        let file = CueSheet::parse(&text).ok().and_then(CueSheet::into_only_file);
        let mut end = 0.0;
        for (span, _) in file.iter().flat_map(|file| file.cuts(Some(3000.0))) {
            prop_assert!(end <= span.start_s && span.start_s < span.end_s.unwrap_or(3000.0));
            end = span.end_s.unwrap_or(3000.0);
        }
    }

    #[test]
    fn timed_lyrics_are_in_order(text in soup(r"(\[[0-9]{1,3}:[0-9]{2}(\.[0-9]{1,3})?\]|\[offset:-?[0-9]{1,5}\]|<00:01.00>|\[|\]|la)")) {
        let lines = lyrics::parse(&text).ok().flatten().unwrap_or_default().lines;
        let times: Vec<_> = lines.iter().filter_map(|line| line.at_s).collect();
        prop_assert!(times.is_sorted() && times.iter().all(|at| at.is_finite() && *at >= 0.0));
    }

    #[test]
    fn a_playlist_has_no_more_entries_than_lines(text in soup(r"(#EXTM3U|#EXTINF:1,|file:///|C:\\|%2|%zz|\.\./|a\.mp3)")) {
        let entries = playlist::parse(&text, "a.m3u").map_or(0, |list| list.entries.len());
        prop_assert!(entries <= text.split(['\n', '\r']).count());
    }

    #[test]
    fn a_table_is_read_or_refused_with_a_cause(rows in soup(r#"(,|;|"|[0-9]{1,4}|-|★|2024-13-45|=A1)"#)) {
        if let Err(refusal) = history::parse(&format!("Title,Artist,Rating,Plays\n{rows}")) {
            prop_assert!(refusal.to_string().len() > 10);
        }
    }

    #[test]
    fn a_broken_container_is_read_or_refused_with_a_cause(
        opening in prop::sample::select(&OPENINGS[..]),
        rest in prop::collection::vec(prop_oneof![Just(0), Just(0xff), any::<u8>()], 0..600),
    ) {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, [opening, &rest].concat()).unwrap();
        if let Err(refusal) = crate::read(file.path(), None) {
            prop_assert!(refusal.to_string().len() > 10);
        }
    }
}
