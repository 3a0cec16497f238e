//! The code that the device calls for samples. It never locks, allocates, frees or logs.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};

use cpal::{FromSample, Sample};
use rtrb::{Consumer, Producer, RingBuffer};

use crate::Frame;

/// An instant change of gain is heard as a click.
const RAMP_S: f32 = 0.01;
/// A feed is not begun with less than this in it, or it would stutter at once.
const HEAD_START_S: f32 = 0.25;
/// Feeds that may wait for the callback, or to be freed.
const FEEDS_IN_FLIGHT: usize = 8;

/// One unbroken stretch of sound. A seek replaces the whole feed, so no ring is ever emptied.
pub(crate) struct Feed {
    pub frames: Consumer<Frame>,
    pub played: Arc<AtomicU64>,
    /// False at the start of a track, whose attack must not be softened.
    pub fades_in: bool,
}

#[derive(Default)]
pub(crate) struct Signals {
    pub is_playing: AtomicBool,
    /// The bits of an `f32`.
    pub gain: AtomicU32,
    pub calls: AtomicU64,
    pub dropouts: AtomicU32,
    /// The driver has reported an error, and has not asked for samples since.
    pub is_failing: AtomicBool,
}

/// The other threads' end of a callback.
pub(crate) struct Remote {
    pub signals: Arc<Signals>,
    pub rate: u32,
    feeds: Producer<Feed>,
    spent: Consumer<Feed>,
}

impl Remote {
    /// Frees the feeds that the callback is done with.
    pub fn collect(&mut self) {
        while self.spent.pop().is_ok() {}
    }

    pub fn has_room(&self) -> bool {
        !self.feeds.is_full()
    }

    pub fn switch_to(&mut self, feed: Feed) {
        // Callers check `has_room`, and nobody else pushes.
        let _ = self.feeds.push(feed);
    }
}

pub(crate) struct Callback {
    signals: Arc<Signals>,
    channels: usize,
    feed: Option<Feed>,
    feeds: Consumer<Feed>,
    spent: Producer<Feed>,
    gain: f32,
    gain_step: f32,
    head_start: usize,
    is_flowing: bool,
}

impl Callback {
    pub fn new(rate: u32, channels: usize) -> (Self, Remote) {
        let signals = Arc::new(Signals::default());
        let (send_feeds, feeds) = RingBuffer::new(FEEDS_IN_FLIGHT);
        let (spent, receive_spent) = RingBuffer::new(FEEDS_IN_FLIGHT);
        let callback = Self {
            signals: signals.clone(),
            channels,
            feed: None,
            feeds,
            spent,
            gain: 0.0,
            gain_step: 1.0 / (RAMP_S * rate as f32),
            head_start: (HEAD_START_S * rate as f32) as usize,
            is_flowing: false,
        };
        (callback, Remote { signals, rate, feeds: send_feeds, spent: receive_spent })
    }

    pub fn fill<S: Sample + FromSample<f32>>(&mut self, buffer: &mut [S]) {
        self.signals.calls.fetch_add(1, Relaxed);
        self.signals.is_failing.store(false, Relaxed);
        buffer.fill(S::EQUILIBRIUM);
        let mut slots = buffer.chunks_exact_mut(self.channels);
        if !self.feeds.is_empty() {
            self.play(&mut slots, false);
            self.take_newest_feed();
        }
        self.play(&mut slots, self.signals.is_playing.load(Relaxed) && self.feeds.is_empty());
    }

    fn take_newest_feed(&mut self) {
        while !self.is_flowing
            && !self.spent.is_full()
            && let Ok(feed) = self.feeds.pop()
        {
            if let Some(old) = self.feed.replace(feed) {
                let _ = self.spent.push(old);
            }
        }
    }

    /// Plays on, or fades to silence and stops there.
    fn play<'a, S>(&mut self, slots: &mut impl Iterator<Item = &'a mut [S]>, go_on: bool)
    where
        S: Sample + FromSample<f32> + 'a,
    {
        let Some(feed) = &mut self.feed else { return };
        let target = if go_on { f32::from_bits(self.signals.gain.load(Relaxed)) } else { 0.0 };
        if !self.is_flowing {
            if !go_on || (feed.frames.slots() < self.head_start && !feed.frames.is_abandoned()) {
                return;
            }
            self.gain = if feed.fades_in { 0.0 } else { target };
            (self.is_flowing, feed.fades_in) = (true, true);
        }
        let mut played = 0;
        for slot in slots {
            let Ok([left, right]) = feed.frames.pop() else {
                // The mixer lets go of its end of the ring when it has finished.
                self.signals.dropouts.fetch_add((!feed.frames.is_abandoned()).into(), Relaxed);
                self.is_flowing = false;
                break;
            };
            played += 1;
            self.gain = target.clamp(self.gain - self.gain_step, self.gain + self.gain_step);
            match slot {
                [mono] => *mono = S::from_sample((left + right) / 2.0 * self.gain),
                [first, second, ..] => {
                    *first = S::from_sample(left * self.gain);
                    *second = S::from_sample(right * self.gain);
                }
                [] => {}
            }
            if !go_on && self.gain == 0.0 {
                self.is_flowing = false;
                break;
            }
        }
        feed.played.fetch_add(played, Relaxed);
    }
}
