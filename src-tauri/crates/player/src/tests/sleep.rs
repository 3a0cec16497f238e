//! The sleep timer and muting, against a clock that the test holds.

use segue_domain::Timestamp;

use crate::transport::Transport;
use crate::{PlayState, SleepTimer};

fn playing() -> Transport<char> {
    let mut transport = Transport::new(Box::new(drop));
    transport.edit(|queue| queue.append(vec!['a', 'b']));
    transport.play();
    transport.volume = 0.8;
    transport
}

#[test]
fn a_timer_fades_the_sound_and_pauses_with_the_volume_as_it_was() {
    let mut transport = playing();
    transport.sleep = Some(SleepTimer::Time { at: Timestamp(60_000) });
    for (now_ms, level, state) in [
        (0, 0.8, PlayState::Playing),
        (40_000, 0.8, PlayState::Playing),
        (50_000, 0.4, PlayState::Playing),
        (55_000, 0.2, PlayState::Playing),
        (60_000, 0.8, PlayState::Paused),
    ] {
        transport.heed_clock(Timestamp(now_ms));
        assert_eq!((transport.level(), transport.state), (level, state), "at {now_ms} ms");
        assert_eq!(transport.status().volume, 0.8);
    }
    assert_eq!(transport.status().sleep, None);
}

#[test]
fn cancelling_a_timer_in_its_fade_brings_the_sound_back() {
    let mut transport = playing();
    transport.sleep = Some(SleepTimer::Time { at: Timestamp(5_000) });
    transport.heed_clock(Timestamp(0));
    transport.sleep = None;
    transport.heed_clock(Timestamp(6_000));
    assert_eq!((transport.level(), transport.state), (0.8, PlayState::Playing));
}

#[test]
fn the_end_of_a_track_fades_once_its_length_is_known() {
    let fade = |left_s| SleepTimer::EndOfTrack.fade(Timestamp(0), left_s);
    assert_eq!([None, Some(90.0), Some(2.5), Some(-0.1)].map(fade), [1.0, 1.0, 0.5, 0.0]);
}

#[test]
fn unmuting_finds_the_level_from_before_however_often_it_was_muted() {
    let mut transport = playing();
    transport.set_muted(true);
    transport.set_muted(true);
    assert_eq!(transport.volume, 0.0);
    transport.set_muted(false);
    assert_eq!(transport.volume, 0.8);
    transport.volume = 0.3;
    transport.set_muted(false);
    assert_eq!(transport.volume, 0.3);
}
