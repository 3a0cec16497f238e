//! One run of the mixer, on a thread of its own, from a start or a seek until the next.
//!
//! A take is never waited for. If its file is on a share that hangs, the next take simply leaves it
//! behind.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::Duration;
use std::{io, thread};

use rtrb::{Producer, RingBuffer};

use crate::callback::Feed;
use crate::mixer::{Mark, Mixer, Programme};
use crate::{EntryId, Frame};

/// How long the mixer may be kept from running, or wait for a disk, without being missed.
const RING_S: usize = 3;
const NAP: Duration = Duration::from_millis(100);

pub(crate) struct Take {
    /// The transport's count of jumps when this began; after another, it is out of date.
    pub jump: u64,
    rate: u32,
    played: Arc<AtomicU64>,
    counted: u64,
    marks: mpsc::Receiver<Mark>,
    /// Mixed, and not yet heard.
    pending: VecDeque<Mark>,
    is_over: Arc<AtomicBool>,
}

/// What has come out of the speaker, in order.
pub(crate) enum Heard {
    Seconds(f64),
    Mark(Mark),
}

impl Take {
    pub fn start(
        programme: impl Programme + Send + 'static,
        (entry, from_s): (EntryId, f64),
        rate: u32,
        jump: u64,
    ) -> io::Result<(Self, Feed)> {
        let (ring, frames) = RingBuffer::new(RING_S * rate as usize);
        let (send_marks, marks) = mpsc::channel();
        let (played, is_over, pending) = Default::default();
        let take = Self { jump, rate, played, counted: 0, marks, pending, is_over };
        let is_over = take.is_over.clone();
        thread::Builder::new().name("mixer".into()).spawn(move || {
            fill(ring, Mixer::new(programme, rate, entry, from_s), &send_marks, &is_over);
        })?;
        let feed = Feed { frames, played: take.played.clone(), fades_in: from_s > 0.0 };
        Ok((take, feed))
    }

    pub fn pending(&mut self) -> impl Iterator<Item = &Mark> {
        self.pending.extend(self.marks.try_iter());
        self.pending.iter()
    }

    pub fn next_heard(&mut self) -> Option<Heard> {
        // Read first: any mark up to this frame was sent before the frame was.
        let played = self.played.load(Relaxed);
        let next_mark = self.pending().next().map_or(u64::MAX, |mark| mark.frame);
        let reached = played.min(next_mark);
        if reached > self.counted {
            let frames = reached - std::mem::replace(&mut self.counted, reached);
            return Some(Heard::Seconds(frames as f64 / f64::from(self.rate)));
        }
        self.pending.pop_front_if(|mark| mark.frame <= played).map(Heard::Mark)
    }
}

impl Drop for Take {
    fn drop(&mut self) {
        self.is_over.store(true, Relaxed);
    }
}

fn fill(
    mut ring: Producer<Frame>,
    mut mixer: Mixer<impl Programme>,
    marks: &mpsc::Sender<Mark>,
    is_over: &AtomicBool,
) {
    let (mut block, mut has_more) = (Vec::new(), true);
    while has_more && !is_over.load(Relaxed) {
        block.clear();
        has_more = mixer.mix(&mut block);
        for mark in mixer.take_marks() {
            // Fails only when the take is over.
            let _ = marks.send(mark);
        }
        let mut rest = ring.push_partial_slice(&block).1;
        while !rest.is_empty() && !is_over.load(Relaxed) {
            thread::sleep(NAP);
            rest = ring.push_partial_slice(rest).1;
        }
    }
}
