//! What should be playing, and where it has got to. Touches no file, device or clock.

use segue_domain::Timestamp;

use crate::mixer::Mark;
use crate::queue::Removed;
use crate::{Ending, EntryId, Item, PlayState, PlayerEvent, Queue, Repeat, SleepTimer, Status};

/// Past this, "previous" means the start of this track.
const RESTART_AFTER_S: f64 = 3.0;
const RUNNING_LOW: usize = 2;
/// What unmuting gives when the volume was turned down to nothing by hand.
const USUAL_VOLUME: f32 = 0.5;

/// What a removal did, so that it can be taken back.
#[derive(Debug, Clone)]
pub struct Removal<T> {
    removed: Removed<T>,
    interrupted: Option<Interrupted>,
}

/// The current entry at the moment that it was removed.
#[derive(Debug, Clone, Copy)]
struct Interrupted {
    entry: EntryId,
    state: PlayState,
    position_s: f64,
    /// The entry that became current in its place.
    successor: Option<EntryId>,
}

pub(crate) struct Transport<T> {
    pub queue: Queue<T>,
    pub state: PlayState,
    pub position_s: f64,
    duration_s: Option<f64>,
    /// `None` until the current entry has begun to sound.
    heard_s: Option<f64>,
    /// Counts the breaks in the sound, each of which needs a new take.
    pub jumps: u64,
    pub volume: f32,
    volume_before_mute: f32,
    pub sleep: Option<SleepTimer>,
    /// The share of the volume that the sleep timer leaves.
    fade: f32,
    pub crossfade_s: f32,
    pub device: Option<String>,
    pub output_problem: Option<String>,
    pub dropouts: u32,
    pub is_closing: bool,
    told: Option<Status<T>>,
    sink: Box<dyn Fn(PlayerEvent<T>) + Send>,
}

impl<T: Item> Transport<T> {
    pub fn new(sink: Box<dyn Fn(PlayerEvent<T>) + Send>) -> Self {
        Self {
            queue: Queue::default(),
            state: PlayState::Stopped,
            position_s: 0.0,
            duration_s: None,
            heard_s: None,
            jumps: 0,
            volume: 1.0,
            volume_before_mute: USUAL_VOLUME,
            sleep: None,
            fade: 1.0,
            crossfade_s: 0.0,
            device: None,
            output_problem: None,
            dropouts: 0,
            is_closing: false,
            told: None,
            sink,
        }
    }

    pub fn status(&self) -> Status<T> {
        Status {
            state: self.state,
            current: self.queue.current().cloned(),
            position_s: self.position_s,
            duration_s: self.duration_s.map(|duration_s| duration_s.max(self.position_s)),
            volume: self.volume,
            shuffle: self.queue.is_shuffled(),
            repeat: self.queue.repeat(),
            sleep: self.sleep,
            output_problem: self.output_problem.clone(),
            dropouts: self.dropouts,
        }
    }

    /// Sends the status, unless only the position has changed and by less than `slack_s`.
    pub fn tell(&mut self, slack_s: f64) {
        let status = self.status();
        let is_known = self.told.as_ref().is_some_and(|told| {
            (told.position_s - status.position_s).abs() <= slack_s
                && Status { position_s: status.position_s, ..told.clone() } == status
        });
        if !is_known {
            self.told = Some(status.clone());
            (self.sink)(PlayerEvent::Status(status));
        }
    }

    pub fn current(&self) -> Option<EntryId> {
        self.queue.current().map(|entry| entry.id)
    }

    pub fn wants_sound(&self) -> bool {
        matches!(self.state, PlayState::Playing | PlayState::Reconnecting)
    }

    /// The volume as it should sound now.
    pub fn level(&self) -> f32 {
        self.volume * self.fade
    }

    pub fn set_muted(&mut self, muted: bool) {
        if muted && self.volume > 0.0 {
            self.volume_before_mute = std::mem::take(&mut self.volume);
        } else if !muted && self.volume == 0.0 {
            self.volume = self.volume_before_mute;
        }
    }

    /// Moves the sleep timer's fade on, and pauses once its time has come.
    pub fn heed_clock(&mut self, now: Timestamp) {
        if self.sleep.take_if(|timer| timer.has_run_out(now)).is_some() {
            self.pause();
        }
        let track_left_s = self.duration_s.map(|duration_s| duration_s - self.position_s);
        self.fade = self.sleep.map_or(1.0, |timer| timer.fade(now, track_left_s));
    }

    /// What sounds when `entry` finishes.
    pub fn following(&self, entry: EntryId) -> Option<EntryId> {
        self.queue.following(entry).filter(|_| self.sleep != Some(SleepTimer::EndOfTrack))
    }

    pub fn play(&mut self) {
        let Some(current) = self.current() else { return };
        if self.state == PlayState::Stopped {
            self.go_to(self.queue.next(current).unwrap_or(self.queue.entries()[0].id));
        }
        if !self.wants_sound() {
            self.state = PlayState::Playing;
        }
    }

    pub fn pause(&mut self) {
        if self.wants_sound() {
            self.state = PlayState::Paused;
        }
    }

    pub fn seek(&mut self, position_s: f64) {
        if self.current().is_some() && position_s.is_finite() {
            self.position_s = position_s.min(self.duration_s.unwrap_or(f64::MAX)).max(0.0);
            self.jumps += 1;
            if self.state == PlayState::Stopped {
                self.state = PlayState::Paused;
            }
        }
    }

    pub fn next(&mut self) {
        self.end(Ending::Skipped);
        match self.current().and_then(|current| self.queue.next(current)) {
            Some(next) => self.go_to(next),
            None => self.stop(),
        }
    }

    pub fn previous(&mut self) {
        if self.position_s < RESTART_AFTER_S { self.back() } else { self.seek(0.0) }
    }

    pub fn back(&mut self) {
        match self.queue.previous() {
            Some(previous) => {
                self.end(Ending::Stopped);
                self.go_to(previous);
            }
            None => self.seek(0.0),
        }
    }

    pub fn jump_to(&mut self, entry: EntryId) {
        if self.queue.get(entry).is_some() {
            self.end(if self.current() == Some(entry) { Ending::Stopped } else { Ending::Skipped });
            self.go_to(entry);
            self.play();
        }
    }

    /// For an edit that ends the current entry. The new one waits, unless music was playing.
    pub fn start_over<R>(&mut self, ending: Ending, edit: impl FnOnce(&mut Queue<T>) -> R) -> R {
        self.end(ending);
        let result = edit(&mut self.queue);
        match self.current() {
            Some(current) => self.go_to(current),
            None => self.stop(),
        }
        self.queue_changed();
        result
    }

    /// For an edit that leaves the current entry alone.
    pub fn edit<R>(&mut self, edit: impl FnOnce(&mut Queue<T>) -> R) -> R {
        let was_empty = self.current().is_none();
        let result = edit(&mut self.queue);
        if was_empty && let Some(first) = self.current() {
            self.go_to(first);
        }
        self.queue_changed();
        result
    }

    /// `ending` is for the current entry, if that is among them.
    pub fn remove(&mut self, ids: &[EntryId], ending: Ending) -> Removal<T> {
        let Some(entry) = self.current().filter(|current| ids.contains(current)) else {
            return Removal { removed: self.edit(|queue| queue.remove(ids)), interrupted: None };
        };
        let state = self.state;
        let position_s = self.position_s;
        let upcoming: Vec<_> = self.queue.upcoming().iter().map(|entry| entry.id).collect();
        let removed = self.start_over(ending, |queue| queue.remove(ids));
        if !self.current().is_some_and(|current| upcoming.contains(&current)) {
            self.stop();
        }
        let interrupted = Interrupted { entry, state, position_s, successor: self.current() };
        Removal { removed, interrupted: (state != PlayState::Stopped).then_some(interrupted) }
    }

    /// An entry that was cut short goes on, unless the music has moved past its successor.
    pub fn put_back(&mut self, Removal { removed, interrupted }: Removal<T>) -> bool {
        let interrupted = interrupted.filter(|was| was.successor == self.current());
        let is_back = self.edit(|queue| queue.put_back(removed));
        if let Some(was) = interrupted.filter(|_| is_back) {
            let had_run_out = self.state == PlayState::Stopped || was.successor.is_none();
            self.end(Ending::Stopped);
            self.go_to(was.entry);
            self.seek(was.position_s);
            if had_run_out && was.state != PlayState::Paused {
                self.play();
            }
        }
        is_back
    }

    pub fn hear(&mut self, seconds: f64) {
        self.position_s += seconds;
        self.heard_s = self.heard_s.map(|heard_s| heard_s + seconds);
    }

    /// Whether the queue, as it is now, still leads where the mixer went.
    pub fn agrees_with(&self, mark: &Mark) -> bool {
        mark.after.is_none_or(|(entry, asked)| self.following(entry) == asked)
            && mark.start.is_none_or(|start| self.queue.get(start.entry).is_some())
    }

    pub fn pass(&mut self, mark: Mark) {
        let has_failed = |id| mark.failures.iter().any(|&(failed, _)| Some(failed) == id);
        if has_failed(self.current()) {
            self.end(Ending::Stopped);
        } else if mark.after.is_some() {
            self.end(Ending::Finished);
        }
        for (id, reason) in mark.failures {
            if let Some(entry) = self.queue.get(id).cloned() {
                (self.sink)(PlayerEvent::Unplayable { entry, reason });
            }
            self.queue.go_to(id);
        }
        let Some(start) = mark.start else { return self.fall_silent() };
        self.queue.go_to(start.entry);
        (self.position_s, self.duration_s) = (start.from_s, start.duration_s);
        if self.heard_s.is_none()
            && let Some(entry) = self.queue.current()
        {
            // An entry that begins part of the way in was restored, and the rest heard last time.
            self.heard_s = Some(start.from_s);
            (self.sink)(PlayerEvent::Started(entry.clone()));
            self.warn_if_low();
        }
    }

    pub fn end(&mut self, ending: Ending) {
        if let Some((heard_s, entry)) = self.heard_s.take().zip(self.queue.current().cloned()) {
            (self.sink)(PlayerEvent::Ended { entry, ending, heard_s, position_s: self.position_s });
        }
    }

    fn go_to(&mut self, entry: EntryId) {
        self.queue.go_to(entry);
        self.duration_s = None;
        self.seek(0.0);
    }

    /// Nothing follows the entry that ended. If that is the sleep timer's doing, the next one waits.
    fn fall_silent(&mut self) {
        let timer = self.sleep.take_if(|timer| *timer == SleepTimer::EndOfTrack);
        match timer.and_then(|_| self.queue.following(self.current()?)) {
            Some(next) => {
                self.pause();
                self.go_to(next);
            }
            None => self.stop(),
        }
    }

    fn stop(&mut self) {
        (self.state, self.position_s) = (PlayState::Stopped, 0.0);
        self.jumps += 1;
    }

    fn queue_changed(&self) {
        (self.sink)(PlayerEvent::QueueChanged);
        if self.heard_s.is_some() {
            self.warn_if_low();
        }
    }

    fn warn_if_low(&self) {
        if self.queue.upcoming().len() <= RUNNING_LOW && self.queue.repeat() == Repeat::Off {
            (self.sink)(PlayerEvent::RunningLow);
        }
    }
}
