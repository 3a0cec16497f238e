//! The whole player against a device that asks for samples only when the test says so.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, mpsc};
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::*;
use crate::callback::{Callback, Signals};
use crate::device::Output;
use crate::{Ending, PlayState, Player, PlayerEvent, Repeat};

const RATE: u32 = 8000;

#[derive(Default)]
struct Socket {
    plugged_in: Option<&'static str>,
    stream: Option<(Callback, Arc<Signals>)>,
    opened: u32,
}

/// An item is a letter. Each lasts a second and `l` a minute; `x` is missing, and `h` hangs.
struct Rig {
    player: Player<char>,
    socket: Arc<Mutex<Socket>>,
    events: mpsc::Receiver<PlayerEvent<char>>,
    heard: Vec<f32>,
    _unhang: mpsc::Sender<()>,
}

fn level(letter: char) -> f32 {
    (letter as u8 - b'a' + 1) as f32 / 32.0
}

/// `l` rises steadily, so that a sample tells its own time.
fn time_in_l(sample: f32) -> f64 {
    f64::from(sample - 0.5) * 200.0
}

impl Rig {
    fn new() -> Self {
        let shelf = Shelf::new();
        let (_unhang, hang) = mpsc::channel();
        let hang = Mutex::new(hang);
        let rising: Vec<_> = (0..60 * RATE).map(|n| 0.5 + n as f32 / RATE as f32 / 200.0).collect();
        let long = shelf.item("l", RATE, &rising);
        let short = ['a', 'b', 'c'].map(|c| shelf.item(&c.to_string(), RATE, &[level(c); 8000]));
        let resolve = move |letter: &char| match letter {
            'x' => Ok(shelf.missing()),
            'l' => Ok(long.clone()),
            'h' => Err(hang.lock().unwrap().recv().unwrap_err().to_string()),
            _ => Ok(short[*letter as usize - 'a' as usize].clone()),
        };
        let socket =
            Arc::new(Mutex::new(Socket { plugged_in: Some("phones"), ..Socket::default() }));
        let plug = socket.clone();
        let open = move |chosen: Option<&str>| {
            let mut socket = plug.lock().unwrap();
            let device =
                chosen.or(socket.plugged_in).ok_or("no sound output was found")?.to_owned();
            let (callback, remote) = Callback::new(RATE, 1);
            socket.stream = Some((callback, remote.signals.clone()));
            socket.opened += 1;
            Ok(Output { device, remote, _stream: Box::new(()) })
        };
        let (send, events) = mpsc::channel();
        let on_event = move |event| drop(send.send(event));
        let player = Player::with_output(Box::new(open), Box::new(resolve), Box::new(on_event));
        Self { player, socket, events, heard: Vec::new(), _unhang }
    }

    fn playing(letters: &str) -> Self {
        let rig = Self::new();
        rig.player.replace(letters.chars().collect(), 0);
        rig
    }

    fn wait(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed().as_secs() < 60, "{:?}", self.player.status());
            sleep(Duration::from_millis(2));
        }
    }

    fn play_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        self.wait(|rig| {
            if let Some((callback, _)) = &mut rig.socket.lock().unwrap().stream {
                let mut buffer = [0.0; 80];
                callback.fill(&mut buffer);
                rig.heard.extend(buffer.iter().filter(|&&sample| sample != 0.0));
            }
            is_done(rig)
        });
    }

    fn play_for(&mut self, seconds: f64) {
        let until = self.heard.len() + (seconds * f64::from(RATE)) as usize;
        self.play_until(|rig| rig.heard.len() >= until);
    }

    fn play_out(&mut self) {
        self.play_until(|rig| rig.player.status().state == PlayState::Stopped);
    }

    /// Waits until the transport knows of all that has been heard of `l`.
    fn settle(&mut self) -> f64 {
        let at_s = time_in_l(*self.heard.last().unwrap());
        self.wait(|rig| (rig.player.status().position_s - at_s).abs() < 0.002);
        at_s
    }

    fn lose_device(&mut self, replacement: Option<&'static str>) {
        let mut socket = self.socket.lock().unwrap();
        socket.plugged_in = replacement;
        socket.stream.take().unwrap().1.is_failing.store(true, Relaxed);
    }

    /// The letters that sounded for more than a moment, in order.
    fn letters_heard(&self) -> String {
        let runs = self.heard.chunk_by(|a, b| a == b).filter(|run| run.len() > 100);
        let mut letters: Vec<_> =
            runs.filter_map(|run| ('a'..='c').find(|&c| level(c) == run[0])).collect();
        letters.dedup();
        letters.into_iter().collect()
    }

    fn story(&self) -> String {
        let word = |event: PlayerEvent<char>| match event {
            PlayerEvent::Started(entry) => Some(entry.item.to_string()),
            PlayerEvent::Ended { ending, .. } => Some(format!("{ending:?}").to_lowercase()),
            PlayerEvent::Unplayable { entry, .. } => Some(format!("no-{}", entry.item)),
            _ => None,
        };
        self.events.try_iter().filter_map(word).collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn a_queue_plays_through_every_sample_and_past_what_is_missing() {
    let mut rig = Rig::playing("xaxxbx");
    rig.play_out();
    assert_eq!((rig.letters_heard(), rig.heard.len()), ("ab".into(), 16_000));
    assert_eq!(rig.story(), "no-x a finished no-x no-x b finished no-x");

    rig.player.append(vec!['c']);
    rig.player.play();
    rig.play_out();
    assert_eq!(rig.letters_heard(), "abc");
}

#[test]
fn a_repeating_queue_of_nothing_playable_stops() {
    let mut rig = Rig::new();
    rig.player.set_repeat(Repeat::All);
    rig.player.replace(vec!['x', 'x'], 0);
    rig.play_out();
    assert_eq!(rig.story(), "no-x no-x");
}

#[test]
fn an_edit_wins_over_what_was_mixed_ahead() {
    let mut rig = Rig::playing("ab");
    rig.play_for(0.2);
    rig.player.insert_next(vec!['c']);
    rig.play_out();
    assert_eq!(rig.letters_heard(), "acb");
    assert_eq!(rig.story(), "a finished c finished b finished");
}

#[test]
fn repeat_one_goes_round_until_it_is_switched_off() {
    let mut rig = Rig::new();
    rig.player.set_repeat(Repeat::One);
    rig.player.replace(vec!['a', 'b'], 0);
    rig.play_for(1.1);
    rig.wait(|rig| rig.events.try_iter().any(|event| matches!(event, PlayerEvent::Ended { .. })));
    rig.player.set_repeat(Repeat::Off);
    rig.play_out();
    assert_eq!(rig.story(), "a finished b finished");
}

#[test]
fn seeking_and_pausing_land_where_they_say_and_leaving_tells_what_was_heard() {
    let mut rig = Rig::playing("la");
    rig.play_for(0.5);
    rig.settle();
    rig.player.pause();
    rig.player.seek(40.0);
    rig.player.play();
    rig.play_until(|rig| time_in_l(*rig.heard.last().unwrap()) > 40.5);
    let at_s = rig.settle();
    assert_eq!(rig.player.status().duration_s, Some(60.0));

    rig.player.next();
    let left = rig.events.try_iter().find_map(|event| match event {
        PlayerEvent::Ended { ending: Ending::Skipped, heard_s, position_s, .. } => {
            Some((heard_s, position_s))
        }
        _ => None,
    });
    let (heard_s, position_s) = left.unwrap();
    assert!((heard_s - 1.0).abs() < 0.05 && (position_s - at_s).abs() < 0.01, "{left:?}");
}

#[test]
fn previous_restarts_a_track_that_is_under_way_and_else_goes_back() {
    let rig = Rig::new();
    rig.player.append(vec!['a', 'l']);
    rig.player.next();
    rig.player.seek(10.0);
    let place = || (rig.player.status().current.unwrap().item, rig.player.status().position_s);
    rig.player.previous();
    assert_eq!(place(), ('l', 0.0));
    rig.player.previous();
    assert_eq!(place(), ('a', 0.0));
    assert_eq!(
        (rig.player.status().state, rig.socket.lock().unwrap().opened),
        (PlayState::Paused, 0)
    );
}

#[test]
fn removing_what_is_playing_goes_on_or_stops() {
    let rig = Rig::playing("abc");
    let ids =
        rig.player.with_queue(|queue| queue.entries().iter().map(|e| e.id).collect::<Vec<_>>());
    rig.player.jump_to(ids[1]);
    rig.player.remove(&ids[1..2]);
    let status = rig.player.status();
    assert_eq!((status.state, status.current.unwrap().item), (PlayState::Playing, 'c'));
    rig.player.remove(&ids[2..]);
    assert_eq!(rig.player.status().state, PlayState::Stopped);
}

#[test]
fn running_low_is_announced_with_two_to_come() {
    let mut rig = Rig::playing("abca");
    rig.play_until(|rig| rig.player.status().current.unwrap().item == 'b');
    let told = rig.events.try_iter().filter_map(|event| match event {
        PlayerEvent::Started(entry) => Some(entry.item),
        PlayerEvent::RunningLow => Some('!'),
        _ => None,
    });
    assert_eq!(told.collect::<String>(), "ab!");
}

#[test]
fn a_file_that_hangs_can_be_skipped() {
    let mut rig = Rig::playing("ha");
    rig.wait(|rig| {
        rig.socket.lock().unwrap().stream.as_ref().is_some_and(|s| s.1.is_playing.load(Relaxed))
    });
    rig.player.next();
    rig.play_out();
    assert_eq!(rig.letters_heard(), "a");
}

#[test]
fn with_no_device_the_player_says_so_and_works_once_there_is_one() {
    let mut rig = Rig::new();
    rig.socket.lock().unwrap().plugged_in = None;
    rig.player.replace(vec!['a'], 0);
    rig.wait(|rig| rig.player.status().state == PlayState::Paused);
    assert_eq!(rig.player.status().output_problem.unwrap(), "no sound output was found");

    rig.socket.lock().unwrap().plugged_in = Some("phones");
    rig.player.play();
    rig.play_out();
    assert_eq!((rig.letters_heard(), rig.player.status().output_problem), ("a".into(), None));
}

#[test]
fn a_device_that_is_lost_stalls_or_is_changed_plays_on_from_the_same_place() {
    let mut rig = Rig::playing("l");
    let interruptions: [fn(&mut Rig); 3] = [
        |rig| {
            rig.lose_device(None);
            rig.wait(|rig| rig.player.status().state == PlayState::Reconnecting);
            rig.socket.lock().unwrap().plugged_in = Some("phones");
        },
        |rig| rig.socket.lock().unwrap().stream = None,
        |rig| rig.player.set_device(Some("dac".into())),
    ];
    for (interrupt, opened) in interruptions.into_iter().zip(2..) {
        rig.play_for(0.3);
        let at_s = rig.settle();
        interrupt(&mut rig);
        rig.wait(|rig| rig.socket.lock().unwrap().opened == opened);
        rig.play_for(0.1);
        assert!((rig.settle() - at_s - 0.1).abs() < 0.015);
    }
    assert_eq!(rig.story(), "l");
}

#[test]
fn an_error_that_the_device_gets_over_does_not_interrupt_the_music() {
    let mut rig = Rig::playing("l");
    rig.play_for(0.1);
    let signals = rig.socket.lock().unwrap().stream.as_ref().unwrap().1.clone();
    signals.is_failing.store(true, Relaxed);
    rig.play_for(0.3);
    rig.settle();
    assert_eq!(rig.socket.lock().unwrap().opened, 1);
    assert_eq!(rig.player.status().state, PlayState::Playing);
}

#[test]
fn another_device_in_place_of_a_lost_one_waits_to_be_told() {
    let mut rig = Rig::playing("l");
    rig.play_for(0.3);
    let at_s = rig.settle();
    rig.lose_device(Some("speakers"));
    rig.wait(|rig| rig.player.status().state == PlayState::Paused);
    assert!((rig.player.status().position_s - at_s).abs() < 0.002);
}

#[test]
fn a_timer_for_the_end_of_the_track_leaves_the_next_one_waiting() {
    let mut rig = Rig::new();
    rig.player.set_crossfade_s(0.3);
    rig.player.set_sleep_timer(Some(crate::SleepTimer::EndOfTrack));
    rig.player.replace(vec!['a', 'b'], 0);
    rig.play_until(|rig| rig.player.status().state == PlayState::Paused);
    let status = rig.player.status();
    assert_eq!((status.current.unwrap().item, status.position_s, status.sleep), ('b', 0.0, None));
    assert!(rig.heard.iter().all(|&sample| sample <= level('a')));

    rig.heard.clear();
    rig.player.play();
    rig.play_out();
    assert_eq!(rig.letters_heard(), "b");
}
