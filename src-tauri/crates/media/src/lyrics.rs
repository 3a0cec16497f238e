//! Lyrics, plain or LRC, from a tag or from a file beside the audio.

use std::{path::Path, sync::LazyLock};

use regex::Regex;
use segue_domain::{LyricLine, Lyrics, Span};

use crate::{
    Encoding, Unreadable,
    fields::{Key, Values},
    limits,
    text::{lines, read_text},
};

/// The time of one word, inside a line.
static WORD_STAMP: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[<\[][0-9]+:[0-9]+(?:[.:,][0-9]+)?[>\]]").expect("the pattern is valid")
});

const HEADINGS: [&str; 16] = [
    "ti", "ar", "al", "au", "by", "re", "ve", "id", "la", "lr", "length", "offset", "tool", "hash",
    "total", "encoding",
];

/// An `.lrc` or `.txt` file; `None` if it holds no words.
pub fn read_lyrics(path: &Path, encoding: Option<Encoding>) -> Result<Option<Lyrics>, Unreadable> {
    parse(&read_text(path, "the text of the lyrics", limits::LYRICS_BYTES, encoding)?)
}

pub(crate) fn embedded(values: &Values) -> Result<Option<Lyrics>, Unreadable> {
    let mut texts = values.all(Key::SyncedLyrics).chain(values.all(Key::Lyrics));
    texts.try_fold(None, |best, text| Ok(better(best, parse(text)?)))
}

/// `first`, unless only `second` is timed.
pub(crate) fn better(first: Option<Lyrics>, second: Option<Lyrics>) -> Option<Lyrics> {
    let is_timed = |lyrics: &Option<Lyrics>| {
        lyrics.iter().flat_map(|lyrics| &lyrics.lines).any(|line| line.at_s.is_some())
    };
    if is_timed(&second) && !is_timed(&first) { second } else { first.or(second) }
}

/// The lines of a whole album that fall in one track, timed from its start.
pub(crate) fn within(lyrics: &Lyrics, span: Span) -> Option<Lyrics> {
    let span = span.start_s..span.end_s.unwrap_or(f64::INFINITY);
    let lines = lyrics.lines.iter().filter_map(|line| {
        let at_s = line.at_s.filter(|at_s| span.contains(at_s))?;
        Some(LyricLine { at_s: Some(to_milliseconds(at_s - span.start)), text: line.text.clone() })
    });
    non_empty(lines.collect())
}

pub(crate) fn too_large() -> Unreadable {
    Unreadable::TooLarge { what: "the text of the lyrics", limit: limits::LYRICS_BYTES }
}

/// LRC or plain text; `None` if it holds no words.
pub fn parse(text: &str) -> Result<Option<Lyrics>, Unreadable> {
    let (mut timed, mut plain) = (Vec::new(), Vec::<&str>::new());
    let (mut offset_s, mut times, mut size) = (0.0, Vec::new(), 0);
    for line in lines(text) {
        let (stamps, words, is_heading) = read_line(line, &mut offset_s);
        if is_heading || line.is_empty() {
            // A blank line parts verses, and ends a translation's claim on the last time.
            times.clear();
            plain.extend(plain.last().is_some_and(|last| !last.is_empty()).then_some(""));
        }
        if !stamps.is_empty() {
            times = stamps;
        }
        let spoken = WORD_STAMP.replace_all(words, "");
        let spoken =
            spoken.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        if spoken.is_empty() {
            continue;
        }
        // Repeated stamps multiply a line, so the limit is on what they add up to.
        size += spoken.len() * times.len();
        if size as u64 > limits::LYRICS_BYTES || plain.len().max(timed.len()) > limits::LYRIC_LINES
        {
            return Err(too_large());
        }
        plain.push(words);
        timed.extend(times.iter().map(|&at_s| (at_s, spoken.clone())));
    }
    if timed.is_empty() {
        plain.pop_if(|last| last.is_empty());
        let line = |text: &str| LyricLine { at_s: None, text: text.to_owned() };
        return Ok(non_empty(plain.into_iter().map(line).collect()));
    }
    // Stable, so that a translation stays after its original.
    timed.sort_by(|a, b| a.0.total_cmp(&b.0));
    let line = |(at_s, text): (f64, String)| LyricLine {
        at_s: Some(to_milliseconds((at_s - offset_s).max(0.0))),
        text,
    };
    Ok(non_empty(timed.into_iter().map(line).collect()))
}

/// The times that lead a line, its words, and whether it was a heading such as `[ar:Name]`.
fn read_line<'a>(mut line: &'a str, offset_s: &mut f64) -> (Vec<f64>, &'a str, bool) {
    let (mut stamps, mut is_heading) = (Vec::new(), false);
    while let Some((inside, rest)) = line.strip_prefix('[').and_then(|line| line.split_once(']')) {
        let (name, value) = inside.split_once(':').unwrap_or_default();
        let name = name.trim().to_ascii_lowercase();
        if let Some(at_s) = seconds(inside) {
            stamps.push(at_s);
        } else if HEADINGS.contains(&name.as_str()) && stamps.is_empty() {
            is_heading = true;
            if let ("offset", Ok(milliseconds)) = (name.as_str(), value.trim().parse::<i32>()) {
                *offset_s = f64::from(milliseconds) / 1000.0;
            }
        } else {
            break;
        }
        line = rest.trim_start();
    }
    let is_heading = is_heading && stamps.is_empty();
    (stamps, if is_heading { "" } else { line }, is_heading)
}

/// From `mm:ss`, `mm:ss.xx`, `mm:ss:xx` or `h:mm:ss.xx`.
fn seconds(stamp: &str) -> Option<f64> {
    let parts: Vec<&str> = stamp.split([':', '.', ',']).map(str::trim).take(5).collect();
    let number = |digits: &str| digits.parse::<u32>().ok().map(f64::from);
    let (hours, minutes, seconds, fraction) = match *parts.as_slice() {
        [minutes, seconds] if stamp.contains(':') => ("0", minutes, seconds, "0"),
        [minutes, seconds, fraction] => ("0", minutes, seconds, fraction),
        [hours, minutes, seconds, fraction] => (hours, minutes, seconds, fraction),
        _ => return None,
    };
    let fraction = number(fraction)? / 10f64.powi(fraction.len() as i32);
    Some(number(hours)? * 3600.0 + number(minutes)? * 60.0 + number(seconds)? + fraction)
}

fn to_milliseconds(seconds: f64) -> f64 {
    (seconds * 1000.0).round() / 1000.0
}

fn non_empty(lines: Vec<LyricLine>) -> Option<Lyrics> {
    (!lines.is_empty()).then_some(Lyrics { lines })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Vec<String> {
        let show = |line: LyricLine| match line.at_s {
            Some(at_s) => format!("{at_s} {}", line.text),
            None => line.text,
        };
        parse(text).unwrap().unwrap().lines.into_iter().map(show).collect()
    }

    #[test]
    fn repeated_stamps_are_written_out_in_order() {
        assert_eq!(
            read("[ti:Ebb]\r[00:01.5][01:00] la\r[00:30:25]da"),
            ["1.5 la", "30.25 da", "60 la"]
        );
    }

    #[test]
    fn a_positive_offset_brings_lines_forward() {
        assert_eq!(read("[00:00.20]a\n[00:02.000]b\n[offset:+500]"), ["0 a", "1.5 b"]);
        assert_eq!(read("[offset:-250]\n[1:00:02.00]b"), ["3602.25 b"]);
    }

    #[test]
    fn a_translation_follows_its_original() {
        let paired = ["1 sea", "1 海", "2 sky", "2 天"];
        assert_eq!(read("[00:01]sea\n[00:02]sky\n[00:01]海\n[00:02]天"), paired);
        assert_eq!(read("[00:01]sea\n海\n[00:02]sky\n天"), paired);
    }

    #[test]
    fn word_stamps_are_dropped() {
        assert_eq!(read("[00:01.00]<00:01.00> low <00:01.50> sun[00:02.00]"), ["1 low sun"]);
    }

    #[test]
    fn plain_lyrics_keep_their_verses_and_brackets() {
        assert_eq!(read("\n[Verse 1: Mira]\nla\n\n\nda\n\n"), ["[Verse 1: Mira]", "la", "", "da"]);
    }

    #[test]
    fn stamps_cannot_multiply_a_line_past_the_limit() {
        let text = "[0:1]".repeat(10_000) + &"la".repeat(10_000);
        assert!(matches!(parse(&text), Err(Unreadable::TooLarge { .. })));
    }
}
