//! A clause that commands the player, with the time or the level that it states.

use std::sync::LazyLock;

use regex::Regex;
use segue_domain::{Command, Repeat, SleepTime, VolumeChange};

use crate::{
    grammar::GRAMMAR,
    patterns::{Wording, compile},
    story::clock,
    tagger::ClauseKind,
};

/// How far "skip ahead" and "rewind" go, in seconds.
const USUAL_SEEK: f64 = 15.0;
/// How long "set a sleep timer" waits, in minutes.
const USUAL_SLEEP: f32 = 30.0;

static TIMES: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    let fill = |pattern: &String| compile(&pattern.replace("{n}", clock().numeral()));
    GRAMMAR.patterns.clock.iter().map(fill).collect()
});
static NUMBER: LazyLock<Regex> = LazyLock::new(|| compile(clock().numeral()));

/// `None` for a clause of another kind, or one that lacks its number. `mentions_track` says that the
/// clause speaks of a track, as "stop after this song" does.
pub fn command(kind: ClauseKind, words: &Wording, mentions_track: bool) -> Option<Command> {
    let seek = |seconds, relative| Command::Seek { seconds, relative };
    let volume = |change| Command::Volume { change };
    let minutes = || clock().times(words).first().map(|time| time.minutes as f32);
    let sleep = |when| Command::Sleep { when };
    Some(match kind {
        ClauseKind::Pause => minutes().map_or(Command::Pause, |n| sleep(SleepTime::Minutes(n))),
        ClauseKind::Resume => Command::Resume,
        ClauseKind::Next => seconds(words).map_or(Command::Next, |ahead| seek(ahead, true)),
        ClauseKind::Previous => seconds(words).map_or(Command::Previous, |back| seek(-back, true)),
        ClauseKind::Restart => seek(0.0, false),
        ClauseKind::Forward => seek(seconds(words).or(number(words)).unwrap_or(USUAL_SEEK), true),
        ClauseKind::Rewind => seek(-seconds(words).or(number(words)).unwrap_or(USUAL_SEEK), true),
        ClauseKind::Seek => seek(seconds(words)?, false),
        ClauseKind::Louder if GRAMMAR.patterns.loudest.is_in(words) => {
            volume(VolumeChange::To(1.0))
        }
        ClauseKind::Louder => volume(VolumeChange::Up),
        ClauseKind::Quieter => volume(VolumeChange::Down),
        ClauseKind::Volume => volume(VolumeChange::To(level(words)?)),
        ClauseKind::Mute => volume(VolumeChange::Mute),
        ClauseKind::Unmute => volume(VolumeChange::Unmute),
        ClauseKind::RepeatOne => Command::Repeat { mode: Repeat::One },
        ClauseKind::RepeatAll => Command::Repeat { mode: Repeat::All },
        ClauseKind::RepeatOff => Command::Repeat { mode: Repeat::Off },
        ClauseKind::Shuffle => Command::Shuffle { on: true },
        ClauseKind::ShuffleOff => Command::Shuffle { on: false },
        ClauseKind::Sleep => sleep(match minutes() {
            Some(minutes) => SleepTime::Minutes(minutes),
            None if mentions_track => SleepTime::EndOfTrack,
            // A bare number is minutes. "At 11:30" is a time of day, which is not read.
            None if words.folded().contains(':') => return None,
            None => SleepTime::Minutes(number(words).map_or(USUAL_SLEEP, |minutes| minutes as f32)),
        }),
        ClauseKind::SleepOff => sleep(SleepTime::Cancel),
        _ => return None,
    })
}

fn seconds(words: &Wording) -> Option<f64> {
    let stated = TIMES.iter().find_map(|pattern| pattern.captures(words.folded()));
    let Some(found) = stated else {
        return clock().times(words).first().map(|time| 60.0 * time.minutes);
    };
    let amount = |name| found.name(name).map_or(0.0, |amount| clock().value(amount.as_str()));
    Some(60.0 * amount("minutes") + amount("seconds"))
}

/// The first number that is not the 一 of 一点 or 一下.
pub fn number(words: &Wording) -> Option<f64> {
    let mut numbers = NUMBER.find_iter(words.folded()).filter(|number| number.as_str() != "一");
    numbers.next().map(|number| clock().value(number.as_str()))
}

/// From 0 to 1.
fn level(words: &Wording) -> Option<f32> {
    let patterns = &GRAMMAR.patterns;
    if patterns.loudest.is_in(words) {
        return Some(1.0);
    }
    if patterns.half.is_in(words) {
        return Some(0.5);
    }
    // 百分之三十 holds the word for a hundred.
    let number = number(&Wording::new(&words.folded().replace("百分之", "")))? as f32;
    let scale = if patterns.tenths.is_in(words) { 10.0 } else { 100.0 };
    Some((number / scale).min(1.0))
}
