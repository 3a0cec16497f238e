//! The commands that only move the player: the order that each becomes, and its reply.

use segue_domain::{Command, Locale, Repeat, SleepTime, VolumeChange};

use super::{CommandContext, CommandReport, PHRASES};
use crate::{Error, Order, PlayState, PlayerStatus, Playing, Result, Segue};

/// How far "louder" and "softer" move the volume.
const VOLUME_STEP: f32 = 0.1;
const LONGEST_SLEEP_MINUTES: f32 = 1440.0;

impl Segue {
    pub(super) async fn control_player(
        &self,
        command: &Command,
        playing: &Playing,
        context: &CommandContext,
    ) -> Result<CommandReport> {
        let before = &playing.status;
        let order = match order_for(command, before, context.brings_music) {
            Ok(order) => order,
            Err(why_not) => return Ok(context.declined(why_not, &[])),
        };
        let after = self.order(order).await?.status;
        let track = match self.tracks(after.track.as_slice()).await?.first() {
            Some(track) => context.name_of(track),
            None => context.say("the-preview", &[]),
        };
        let minutes = match command {
            Command::Sleep { when: SleepTime::Minutes(minutes) } => f64::from(*minutes),
            _ => 0.0,
        };
        let fills = [
            ("track", track.into()),
            ("time", clock(after.position_s).into()),
            ("percent", f64::from(after.volume * 100.0).round().into()),
            ("minutes", ((minutes * 100.0).round() / 100.0).into()),
        ];
        Ok(context.done(phrase_for(command, before, &after), &fills))
    }
}

/// Refuses a value that no state of the player could take.
pub(crate) fn check(command: &Command, locale: Locale) -> Result<()> {
    let phrase = match *command {
        Command::Volume { change: VolumeChange::To(level) } if !(0.0..=1.0).contains(&level) => {
            "bad-volume"
        }
        Command::Sleep { when: SleepTime::Minutes(minutes) }
            if !(minutes > 0.0 && minutes <= LONGEST_SLEEP_MINUTES) =>
        {
            "bad-sleep"
        }
        Command::Seek { seconds, relative }
            if !seconds.is_finite() || (seconds < 0.0 && !relative) =>
        {
            "bad-seek"
        }
        _ => return Ok(()),
    };
    Err(Error::invalid(PHRASES.say(locale, phrase, &[])))
}

/// Whether a track is playing or paused, as opposed to a queue that is empty or has ended.
pub(super) fn is_loaded(status: &PlayerStatus) -> bool {
    status.entry.is_some() && status.state != PlayState::Stopped
}

/// The order that carries out a command, or the phrase that says why there is nothing to do.
fn order_for(
    command: &Command,
    status: &PlayerStatus,
    brings_music: bool,
) -> Result<Order, &'static str> {
    let is_idle = !is_loaded(status);
    let is_sounding = matches!(status.state, PlayState::Playing | PlayState::Reconnecting);
    Ok(match *command {
        Command::Pause | Command::Next | Command::Seek { .. } if is_idle => {
            return Err("nothing-playing");
        }
        Command::Resume | Command::Previous if status.entry.is_none() => return Err("empty-queue"),
        Command::Pause if !is_sounding => return Err("already-paused"),
        Command::Resume if is_sounding => return Err("already-playing"),
        Command::Pause => Order::Pause,
        Command::Resume => Order::Resume,
        Command::Next => Order::Next,
        Command::Previous => Order::Back,
        Command::Seek { seconds, relative } => {
            let from_s = if relative { status.position_s } else { 0.0 };
            let position_s = (from_s + seconds).max(0.0);
            if status.duration_s.is_some_and(|duration_s| position_s >= duration_s) {
                return Err("past-the-end");
            }
            Order::Seek { position_s }
        }
        Command::Volume { change } => match change {
            VolumeChange::Up if status.volume >= 1.0 => return Err("loudest"),
            VolumeChange::Down if status.volume <= 0.0 => return Err("already-muted"),
            VolumeChange::Up => Order::Volume { volume: stepped(status.volume, VOLUME_STEP) },
            VolumeChange::Down => Order::Volume { volume: stepped(status.volume, -VOLUME_STEP) },
            VolumeChange::To(volume) => Order::Volume { volume },
            VolumeChange::Mute => Order::Mute { on: true },
            VolumeChange::Unmute => Order::Mute { on: false },
        },
        Command::Repeat { mode } => Order::Repeat { mode },
        Command::Shuffle { on } => Order::Shuffle { on },
        Command::Sleep { when: SleepTime::Cancel } if status.sleep.is_none() => {
            return Err("no-timer");
        }
        Command::Sleep { when: SleepTime::EndOfTrack } if is_idle && !brings_music => {
            return Err("nothing-playing");
        }
        Command::Sleep { when } => Order::Sleep { when },
        Command::Rate { .. } | Command::Save { .. } => Order::Status,
    })
}

/// The phrase for what a command did, judged by the player's state on each side of it.
fn phrase_for(command: &Command, before: &PlayerStatus, after: &PlayerStatus) -> &'static str {
    match command {
        Command::Pause => "paused",
        Command::Resume => "resumed",
        Command::Next if after.state == PlayState::Stopped => "queue-ended",
        Command::Next => "next",
        Command::Previous if after.entry == before.entry => "restarted",
        Command::Previous => "previous",
        Command::Seek { .. } => "sought",
        Command::Volume { .. } if after.volume == 0.0 => "muted",
        Command::Volume { .. } => "volume",
        Command::Repeat { mode: Repeat::Off } => "repeat-off",
        Command::Repeat { mode: Repeat::One } => "repeat-one",
        Command::Repeat { mode: Repeat::All } => "repeat-all",
        Command::Shuffle { on: true } => "shuffle-on",
        Command::Shuffle { on: false } => "shuffle-off",
        Command::Sleep { when: SleepTime::Minutes(_) } => "sleep-minutes",
        Command::Sleep { when: SleepTime::EndOfTrack } => "sleep-track",
        Command::Sleep { when: SleepTime::Cancel } => "sleep-cancelled",
        Command::Rate { .. } | Command::Save { .. } => "nothing-playing",
    }
}

/// Rounded to a whole percent, so that ten steps down from full reach silence exactly.
fn stepped(volume: f32, step: f32) -> f32 {
    (((volume + step) * 100.0).round() / 100.0).clamp(0.0, 1.0)
}

/// `3:07`.
fn clock(seconds: f64) -> String {
    let whole = seconds as u64;
    format!("{}:{:02}", whole / 60, whole % 60)
}

#[cfg(test)]
mod tests {
    use PlayState::{Paused, Playing, Stopped};

    use super::*;
    use crate::EntryId;

    /// Half a minute into a track of 100 seconds, at half volume.
    fn status(state: PlayState) -> PlayerStatus {
        PlayerStatus {
            state,
            entry: Some(EntryId(1)),
            track: None,
            staged: None,
            position_s: 30.0,
            duration_s: Some(100.0),
            volume: 0.5,
            shuffle: false,
            repeat: Repeat::Off,
            sleep: None,
            output_problem: None,
            dropouts: 0,
        }
    }

    fn seek(seconds: f64, relative: bool) -> Command {
        Command::Seek { seconds, relative }
    }

    fn volume(change: VolumeChange) -> Command {
        Command::Volume { change }
    }

    fn sleep(when: SleepTime) -> Command {
        Command::Sleep { when }
    }

    #[test]
    fn a_command_becomes_an_order_or_the_reason_why_not() {
        let empty = PlayerStatus { entry: None, ..status(Stopped) };
        let at = |volume| PlayerStatus { volume, ..status(Playing) };
        let timer = SleepTime::Minutes(30.0);
        for (command, status, expected) in [
            (Command::Pause, status(Playing), Ok(Order::Pause)),
            (Command::Pause, status(Paused), Err("already-paused")),
            (Command::Pause, status(Stopped), Err("nothing-playing")),
            (Command::Resume, status(Stopped), Ok(Order::Resume)),
            (Command::Resume, status(Playing), Err("already-playing")),
            (Command::Resume, empty.clone(), Err("empty-queue")),
            (Command::Next, status(Paused), Ok(Order::Next)),
            (Command::Next, empty.clone(), Err("nothing-playing")),
            (Command::Previous, status(Playing), Ok(Order::Back)),
            (seek(90.0, false), status(Playing), Ok(Order::Seek { position_s: 90.0 })),
            (seek(15.0, true), status(Playing), Ok(Order::Seek { position_s: 45.0 })),
            (seek(-60.0, true), status(Playing), Ok(Order::Seek { position_s: 0.0 })),
            (seek(90.0, true), status(Playing), Err("past-the-end")),
            (volume(VolumeChange::Up), at(0.5), Ok(Order::Volume { volume: 0.6 })),
            (volume(VolumeChange::Up), at(0.95), Ok(Order::Volume { volume: 1.0 })),
            (volume(VolumeChange::Up), at(1.0), Err("loudest")),
            (volume(VolumeChange::Down), at(0.1), Ok(Order::Volume { volume: 0.0 })),
            (volume(VolumeChange::Down), at(0.0), Err("already-muted")),
            (sleep(timer), empty.clone(), Ok(Order::Sleep { when: timer })),
            (sleep(SleepTime::EndOfTrack), empty.clone(), Err("nothing-playing")),
            (sleep(SleepTime::Cancel), status(Playing), Err("no-timer")),
        ] {
            assert_eq!(order_for(&command, &status, false), expected, "{command:?}");
            for locale in [Locale::En, Locale::Zh] {
                let phrase = expected.as_ref().err();
                assert!(phrase.is_none_or(|id| PHRASES.say(locale, id, &[]) != *id));
            }
        }
        let when = SleepTime::EndOfTrack;
        assert_eq!(order_for(&sleep(when), &empty, true), Ok(Order::Sleep { when }));
    }

    #[test]
    fn the_reply_follows_what_happened() {
        let before = status(Playing);
        let moved = PlayerStatus { entry: Some(EntryId(2)), ..status(Playing) };
        let silent = PlayerStatus { volume: 0.0, ..status(Playing) };
        for (command, after, expected) in [
            (Command::Next, &moved, "next"),
            (Command::Next, &status(Stopped), "queue-ended"),
            (Command::Previous, &moved, "previous"),
            (Command::Previous, &before, "restarted"),
            (volume(VolumeChange::Down), &silent, "muted"),
        ] {
            assert_eq!(phrase_for(&command, &before, after), expected);
        }
    }

    #[test]
    fn values_out_of_range_are_refused() {
        for (command, is_fine) in [
            (volume(VolumeChange::To(1.0)), true),
            (volume(VolumeChange::To(1.5)), false),
            (volume(VolumeChange::To(f32::NAN)), false),
            (sleep(SleepTime::Minutes(1440.0)), true),
            (sleep(SleepTime::Minutes(1441.0)), false),
            (sleep(SleepTime::Minutes(0.0)), false),
            (seek(-5.0, true), true),
            (seek(-5.0, false), false),
            (seek(f64::INFINITY, true), false),
        ] {
            assert_eq!(check(&command, Locale::Zh).is_ok(), is_fine, "{command:?}");
        }
    }
}
