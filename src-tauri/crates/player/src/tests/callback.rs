use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;

use rtrb::{Producer, RingBuffer};

use crate::Frame;
use crate::callback::{Callback, Feed, Remote};

thread_local! {
    static HEAP_CALLS: Cell<u32> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HEAP_CALLS.set(HEAP_CALLS.get().wrapping_add(1));
        // SAFETY: the caller's promises are the ones that this needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HEAP_CALLS.set(HEAP_CALLS.get().wrapping_add(1));
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn heap_calls(work: impl FnOnce()) -> u32 {
    let before = HEAP_CALLS.get();
    work();
    HEAP_CALLS.get() - before
}

const RATE: u32 = 8000;

fn playing(channels: usize) -> (Callback, Remote) {
    let (callback, remote) = Callback::new(RATE, channels);
    remote.signals.is_playing.store(true, Relaxed);
    remote.signals.gain.store(1f32.to_bits(), Relaxed);
    (callback, remote)
}

fn feed(remote: &mut Remote, frame: Frame, count: usize, fades_in: bool) -> Producer<Frame> {
    let (mut ring, frames) = RingBuffer::new(count);
    ring.push_entire_slice(&vec![frame; count]).unwrap();
    remote.switch_to(Feed { frames, played: Default::default(), fades_in });
    ring
}

#[test]
fn the_callback_never_allocates_or_frees() {
    assert_eq!(heap_calls(|| drop(std::hint::black_box(vec![1]))), 2, "the counter must work");
    let (mut callback, mut remote) = playing(2);
    let mut buffer = [0i16; 1024];
    let mut pull =
        |times| assert_eq!(heap_calls(|| (0..times).for_each(|_| callback.fill(&mut buffer))), 0);

    pull(2);
    let starving = feed(&mut remote, [0.5; 2], 5000, false);
    pull(2);
    remote.signals.is_playing.store(false, Relaxed);
    pull(2);
    remote.signals.is_playing.store(true, Relaxed);
    pull(10);
    assert_eq!(remote.signals.dropouts.load(Relaxed), 1);
    drop(starving);
    // The callback is now each ring's last owner, and there are more than it can hand back.
    for _ in 0..12 {
        drop(feed(&mut remote, [0.25; 2], 3000, true));
        pull(2);
    }
    assert!(heap_calls(|| remote.collect()) > 0);
    pull(10);
    assert_eq!(remote.signals.dropouts.load(Relaxed), 1, "the end of the music is no dropout");
}

#[test]
fn volume_pause_and_seek_never_step() {
    let (mut callback, mut remote) = playing(1);
    let mut heard = Vec::new();
    let mut pull = || {
        // Shorter than a ramp, which must therefore span calls.
        let mut buffer = [0f32; 50];
        for _ in 0..6 {
            callback.fill(&mut buffer);
            heard.extend(buffer);
        }
        buffer[49]
    };
    let _first = feed(&mut remote, [0.8; 2], 8000, true);
    assert_eq!(pull(), 0.8);
    remote.signals.gain.store(0.5f32.to_bits(), Relaxed);
    assert_eq!(pull(), 0.4);
    remote.signals.is_playing.store(false, Relaxed);
    assert_eq!(pull(), 0.0);
    remote.signals.is_playing.store(true, Relaxed);
    assert_eq!(pull(), 0.4);
    let _second = feed(&mut remote, [-0.8; 2], 8000, true);
    assert_eq!(pull(), -0.4);
    assert!(heard.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.011));
}

#[test]
fn stereo_is_mapped_to_the_channels_and_format_of_the_device() {
    let (mut callback, mut remote) = playing(6);
    let _ring = feed(&mut remote, [0.5, -0.25], 8000, false);
    let mut surround = [0u8; 6];
    callback.fill(&mut surround);
    assert_eq!(surround, [192, 96, 128, 128, 128, 128]);

    let (mut callback, mut remote) = playing(1);
    let _ring = feed(&mut remote, [0.5, -0.25], 8000, false);
    let mut mono = [0i16; 2];
    callback.fill(&mut mono);
    assert_eq!(mono, [4096; 2]);
}
