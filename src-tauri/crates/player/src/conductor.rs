//! The thread that makes the sound match the transport: it opens and watches the device, starts
//! takes, and reports what has been heard.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use crate::device::Output;
use crate::player::Shared;
use crate::take::{Heard, Take};
use crate::transport::Transport;
use crate::{Item, PlayState};

const TICK: Duration = Duration::from_millis(25);
/// Some drivers report nothing when a device goes; they just stop asking for samples. Counted in
/// ticks, so that a computer waking from sleep is not mistaken for one.
const STALL_TICKS: u32 = 80;
/// An error alone is no loss: ALSA's PulseAudio plug-in may report one as a stream starts, and then play.
const FAILING_TICKS: u32 = 12;
const RETRY_EVERY: Duration = Duration::from_millis(500);
/// Music that came back any later would startle.
const RETRY_FOR: Duration = Duration::from_secs(30);
/// An open stream keeps the sound card, and often the computer, awake.
const RELEASE_AFTER: Duration = Duration::from_secs(10);
/// How often a sleep timer is looked at while nothing plays.
const IDLE_TICK: Duration = Duration::from_secs(1);
/// Longer than a device holds samples before it plays them.
const DRAIN: Duration = Duration::from_millis(300);

pub(crate) type OpenOutput = Box<dyn FnMut(Option<&str>) -> Result<Output, String> + Send>;

pub(crate) struct Conductor<T> {
    shared: Arc<Shared<T>>,
    open: OpenOutput,
    line: Option<Line>,
    loss: Option<Loss>,
}

/// An open output, and what is being sent down it.
struct Line {
    output: Output,
    /// The choice that it was opened for, which it may not have been able to honour.
    chosen: Option<String>,
    take: Option<Take>,
    calls: u64,
    called_at: Instant,
    silent_ticks: u32,
    played_at: Instant,
}

struct Loss {
    device: String,
    at: Instant,
}

impl<T: Item> Conductor<T> {
    pub fn new(shared: Arc<Shared<T>>, open: OpenOutput) -> Self {
        Self { shared, open, line: None, loss: None }
    }

    pub fn run(mut self) {
        let shared = self.shared.clone();
        loop {
            let mut transport = shared.transport();
            transport.heed_clock(SystemTime::now().into());
            self.tend_line(&mut transport);
            transport.tell(1.0);
            if transport.is_closing {
                break;
            }
            let (wants_sound, chosen) = (transport.wants_sound(), transport.device.clone());
            let has_timer = transport.sleep.is_some();
            drop(transport);
            match (&self.line, wants_sound) {
                (Some(_), _) => thread::park_timeout(TICK),
                (None, true) => self.connect(chosen),
                (None, false) => {
                    self.loss = None;
                    if has_timer { thread::park_timeout(IDLE_TICK) } else { thread::park() }
                }
            }
        }
        if let Some(line) = self.line {
            thread::sleep(DRAIN.saturating_sub(line.played_at.elapsed()));
            line.hang_up();
        }
    }

    fn tend_line(&mut self, transport: &mut Transport<T>) {
        let Some(mut line) = self.line.take() else { return };
        line.report(transport);
        if line.is_dead() {
            tracing::warn!(device = line.output.device, "the sound output was lost");
            if transport.wants_sound() {
                transport.state = PlayState::Reconnecting;
                transport.output_problem = Some("the sound output was lost".into());
                self.loss = Some(Loss { device: line.output.device.clone(), at: Instant::now() });
            }
        } else if line.chosen == transport.device {
            line.steer(transport, &self.shared);
            if line.played_at.elapsed() < RELEASE_AFTER {
                self.line = Some(line);
                return;
            }
        }
        line.hang_up();
    }

    fn connect(&mut self, chosen: Option<String>) {
        if self.loss.is_some() {
            thread::park_timeout(RETRY_EVERY);
        }
        let opened = (self.open)(chosen.as_deref());
        let mut transport = self.shared.transport();
        match opened {
            Ok(output) => {
                transport.output_problem = None;
                // Headphones that were pulled out must not be replaced by the room's speakers.
                if self.loss.take().is_some_and(|loss| loss.device != output.device) {
                    transport.pause();
                } else if transport.wants_sound() {
                    transport.state = PlayState::Playing;
                }
                self.line = Some(Line::new(output, chosen));
            }
            Err(_) if self.loss.as_ref().is_some_and(|loss| loss.at.elapsed() < RETRY_FOR) => {}
            Err(problem) => {
                transport.output_problem = Some(problem);
                transport.pause();
            }
        }
    }
}

impl Line {
    fn new(output: Output, chosen: Option<String>) -> Self {
        let now = Instant::now();
        Self {
            output,
            chosen,
            take: None,
            calls: 0,
            called_at: now,
            silent_ticks: 0,
            played_at: now,
        }
    }

    /// Tells the transport what has been heard since the last tick.
    fn report<T: Item>(&mut self, transport: &mut Transport<T>) {
        transport.dropouts += self.output.remote.signals.dropouts.swap(0, Relaxed);
        self.output.remote.collect();
        let Some(take) = self.take.as_mut().filter(|take| take.jump == transport.jumps) else {
            return;
        };
        while take.jump == transport.jumps {
            // An edit can overtake the mixer, which runs a few seconds ahead.
            if !take.pending().all(|mark| transport.agrees_with(mark)) {
                transport.jumps += 1;
                break;
            }
            match take.next_heard() {
                Some(Heard::Seconds(seconds)) => transport.hear(seconds),
                Some(Heard::Mark(mark)) if transport.agrees_with(&mark) => transport.pass(mark),
                Some(Heard::Mark(_)) => transport.jumps += 1,
                None => break,
            }
        }
    }

    /// Makes the callback do what the transport asks.
    fn steer<T: Item>(&mut self, transport: &mut Transport<T>, shared: &Arc<Shared<T>>) {
        let remote = &mut self.output.remote;
        self.take.take_if(|take| take.jump != transport.jumps);
        if self.take.is_none()
            && transport.wants_sound()
            && remote.has_room()
            && let Some(entry) = transport.current()
        {
            let place = (entry, transport.position_s);
            match Take::start(shared.clone(), place, remote.rate, transport.jumps) {
                Ok((take, feed)) => {
                    remote.switch_to(feed);
                    self.take = Some(take);
                }
                Err(error) => {
                    transport.output_problem = Some(format!("playback cannot start: {error}"));
                    transport.pause();
                }
            }
        }
        // Left alone in a pause, or the end of a fade would be heard as a burst at full volume.
        if transport.wants_sound() {
            // The cube is close to how loudness is heard, and still reaches zero.
            remote.signals.gain.store(transport.level().powi(3).to_bits(), Relaxed);
        }
        let is_playing = transport.wants_sound() && self.take.is_some();
        if remote.signals.is_playing.swap(is_playing, Relaxed) || transport.wants_sound() {
            self.played_at = Instant::now();
        }
    }

    fn is_dead(&mut self) -> bool {
        let signals = &self.output.remote.signals;
        let calls = signals.calls.load(Relaxed);
        if std::mem::replace(&mut self.calls, calls) == calls {
            self.silent_ticks += 1;
        } else {
            (self.silent_ticks, self.called_at) = (0, Instant::now());
        }
        let patience = if signals.is_failing.load(Relaxed) { FAILING_TICKS } else { STALL_TICKS };
        // Controls wake the conductor early, so ticks alone can pass too quickly.
        self.silent_ticks > patience && self.called_at.elapsed() > TICK * patience
    }

    /// Closing a stream waits for its driver, which may be the very thing that hangs.
    fn hang_up(self) {
        self.output.remote.signals.is_playing.store(false, Relaxed);
        thread::spawn(move || drop(self));
    }
}
