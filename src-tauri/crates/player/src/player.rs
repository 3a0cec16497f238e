//! The controls. Each returns at once: files and devices are other threads' work.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use segue_domain::QueueItem;

use crate::conductor::{Conductor, OpenOutput};
use crate::mixer::Programme;
use crate::transport::{Removal, Transport};
use crate::{Ending, EntryId, PlayerEvent, Queue, Repeat, SleepTimer, Status, device};

/// What a queue holds: the owner's own name for something playable.
pub trait Item: Clone + PartialEq + Send + 'static {}

impl<T: Clone + PartialEq + Send + 'static> Item for T {}

/// The sound system is not touched until something plays, and is let go soon after it stops.
pub struct Player<T: Item> {
    shared: Arc<Shared<T>>,
    conductor: Mutex<Option<JoinHandle<()>>>,
}

type Resolve<T> = dyn Fn(&T) -> Result<QueueItem, String> + Send + Sync;

pub(crate) struct Shared<T> {
    transport: Mutex<Transport<T>>,
    resolve: Box<Resolve<T>>,
}

impl<T> Shared<T> {
    pub fn transport(&self) -> MutexGuard<'_, Transport<T>> {
        self.transport.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T: Item> Player<T> {
    /// `resolve` finds an item's file and gain shortly before it plays, so a long queue costs
    /// little and never goes stale. It runs on the mixer's thread, and should take well under a
    /// second. `on_event` must not call back into the player.
    pub fn new(
        resolve: impl Fn(&T) -> Result<QueueItem, String> + Send + Sync + 'static,
        on_event: impl Fn(PlayerEvent<T>) + Send + 'static,
    ) -> Self {
        Self::with_output(Box::new(device::open), Box::new(resolve), Box::new(on_event))
    }

    pub(crate) fn with_output(
        open: OpenOutput,
        resolve: Box<Resolve<T>>,
        on_event: Box<dyn Fn(PlayerEvent<T>) + Send>,
    ) -> Self {
        let shared = Arc::new(Shared { transport: Mutex::new(Transport::new(on_event)), resolve });
        let conductor = Conductor::new(shared.clone(), open);
        Self { shared, conductor: Mutex::new(Some(thread::spawn(|| conductor.run()))) }
    }

    pub fn status(&self) -> Status<T> {
        self.shared.transport().status()
    }

    /// `read` must not call back into the player.
    pub fn with_queue<R>(&self, read: impl FnOnce(&Queue<T>) -> R) -> R {
        read(&self.shared.transport().queue)
    }

    /// After the end of the queue: what has been added since, or else all of it again.
    pub fn play(&self) {
        self.control(Transport::play);
    }

    pub fn pause(&self) {
        self.control(Transport::pause);
    }

    pub fn toggle(&self) {
        self.control(|t| if t.wants_sound() { t.pause() } else { t.play() });
    }

    pub fn seek(&self, position_s: f64) {
        self.control(|t| t.seek(position_s));
    }

    pub fn next(&self) {
        self.control(Transport::next);
    }

    /// The start of this entry, or in its first seconds the entry before.
    pub fn previous(&self) {
        self.control(Transport::previous);
    }

    /// The entry before, however far into this one it is. The first entry starts again.
    pub fn back(&self) {
        self.control(Transport::back);
    }

    pub fn jump_to(&self, entry: EntryId) {
        self.control(|t| t.jump_to(entry));
    }

    /// As [`Self::jump_to`], where leaving the current entry is no verdict on it.
    pub fn interrupt_with(&self, entry: EntryId) {
        self.control(|t| {
            t.end(Ending::Stopped);
            t.jump_to(entry);
        });
    }

    /// Plays `items` from the one at `start`. With shuffle on, the others follow in any order.
    pub fn replace(&self, items: Vec<T>, start: usize) {
        self.control(|t| {
            t.start_over(Ending::Skipped, |queue| queue.replace(items, start, &mut rand::rng()));
            t.play();
        });
    }

    /// Puts back a stored queue, paused at `place` if that entry is in it.
    pub fn restore(&self, stored: Queue<T>, place: Option<(EntryId, f64)>) {
        let place = place.filter(|&(entry, _)| stored.get(entry).is_some());
        self.control(|t| {
            t.pause();
            t.start_over(Ending::Stopped, |queue| {
                *queue = stored;
                place.inspect(|&(entry, _)| queue.go_to(entry));
            });
            t.seek(place.map_or(0.0, |(_, position_s)| position_s));
        });
    }

    pub fn clear(&self) {
        let empty = |queue: &mut Queue<T>| queue.replace(Vec::new(), 0, &mut rand::rng());
        self.control(|t| t.start_over(Ending::Stopped, empty));
    }

    pub fn append(&self, items: Vec<T>) -> Vec<EntryId> {
        self.edit(|queue| queue.append(items))
    }

    pub fn insert_next(&self, items: Vec<T>) -> Vec<EntryId> {
        self.edit(|queue| queue.insert_next(items))
    }

    /// Removing the current entry skips it.
    pub fn remove(&self, entries: &[EntryId]) -> Removal<T> {
        self.control(|t| t.remove(entries, Ending::Skipped))
    }

    /// As [`Self::remove`], where leaving the current entry does not count as a skip.
    pub fn withdraw(&self, entries: &[EntryId]) -> Removal<T> {
        self.control(|t| t.remove(entries, Ending::Stopped))
    }

    /// Takes a removal back. Returns false if the whole queue has been replaced since.
    pub fn put_back(&self, removal: Removal<T>) -> bool {
        self.control(|t| t.put_back(removal))
    }

    /// `None` moves them to the end.
    pub fn move_before(&self, entries: &[EntryId], before: Option<EntryId>) {
        self.edit(|queue| queue.move_before(entries, before));
    }

    pub fn set_shuffle(&self, shuffle: bool) {
        self.edit(|queue| queue.set_shuffle(shuffle, &mut rand::rng()));
    }

    pub fn set_repeat(&self, repeat: Repeat) {
        self.edit(|queue| queue.set_repeat(repeat));
    }

    /// From 0 to 1, in steps that sound even.
    pub fn set_volume(&self, volume: f32) {
        if !volume.is_nan() {
            self.control(|t| t.volume = volume.clamp(0.0, 1.0));
        }
    }

    /// Unmuting goes back to the volume from before.
    pub fn set_muted(&self, muted: bool) {
        self.control(|t| t.set_muted(muted));
    }

    /// `None` cancels it. The fade leaves the volume as it is.
    pub fn set_sleep_timer(&self, timer: Option<SleepTimer>) {
        self.control(|t| t.sleep = timer);
    }

    pub fn set_crossfade_s(&self, crossfade_s: f32) {
        self.control(|t| t.crossfade_s = crossfade_s);
    }

    /// An [`OutputDevice`](crate::OutputDevice)'s id, or `None` for the system's default.
    pub fn set_device(&self, device: Option<String>) {
        self.control(|t| t.device = device);
    }

    /// Resolves the current item again and plays on, for when its gain should change.
    pub fn refresh(&self) {
        self.control(|t| t.jumps += 1);
    }

    /// Fades out, and waits for the device to play what it has. Nothing plays after this.
    pub fn close(&self) {
        self.control(|t| {
            t.pause();
            t.end(Ending::Stopped);
            t.is_closing = true;
        });
        let conductor = self.conductor().take();
        if conductor.is_some_and(|conductor| conductor.join().is_err()) {
            tracing::error!("the player's thread had crashed");
        }
    }

    fn edit<R>(&self, edit: impl FnOnce(&mut Queue<T>) -> R) -> R {
        self.control(|t| t.edit(edit))
    }

    fn control<R>(&self, change: impl FnOnce(&mut Transport<T>) -> R) -> R {
        let mut transport = self.shared.transport();
        let result = change(&mut transport);
        transport.tell(0.0);
        drop(transport);
        if let Some(conductor) = &*self.conductor() {
            conductor.thread().unpark();
        }
        result
    }

    fn conductor(&self) -> MutexGuard<'_, Option<JoinHandle<()>>> {
        self.conductor.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T: Item> Drop for Player<T> {
    fn drop(&mut self) {
        self.close();
    }
}

impl<T: Item> Programme for Arc<Shared<T>> {
    fn following(&self, entry: EntryId) -> Option<EntryId> {
        self.transport().following(entry)
    }

    fn instead_of(&self, entry: EntryId) -> Option<EntryId> {
        self.transport().queue.next(entry)
    }

    fn item(&self, entry: EntryId) -> Result<QueueItem, String> {
        let entry = self.transport().queue.get(entry).cloned();
        (self.resolve)(&entry.ok_or("it has left the queue")?.item)
    }

    fn crossfade_s(&self) -> f32 {
        self.transport().crossfade_s
    }
}
