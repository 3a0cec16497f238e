//! A model that is loaded when it is needed, and unloaded when it has not been for a while.

use std::{
    sync::{Arc, Mutex, PoisonError, Weak},
    thread,
    time::{Duration, Instant},
};

const IDLE: Duration = Duration::from_secs(10 * 60);

type Slot<T> = Mutex<Option<(T, Instant)>>;

/// Clones share the model.
pub(crate) struct Resting<T> {
    slot: Arc<Slot<T>>,
    idle: Duration,
}

impl<T> Default for Resting<T> {
    fn default() -> Self {
        Self { slot: Arc::default(), idle: IDLE }
    }
}

impl<T> Clone for Resting<T> {
    fn clone(&self) -> Self {
        Self { slot: self.slot.clone(), idle: self.idle }
    }
}

impl<T: Send + 'static> Resting<T> {
    pub(crate) fn with<R, E>(
        &self,
        load: impl FnOnce() -> Result<T, E>,
        work: impl FnOnce(&mut T) -> Result<R, E>,
    ) -> Result<R, E> {
        let mut slot = self.slot.lock().unwrap_or_else(PoisonError::into_inner);
        let (model, used) = match &mut *slot {
            Some(loaded) => loaded,
            empty => {
                let loaded = empty.insert((load()?, Instant::now()));
                let (slot, idle) = (Arc::downgrade(&self.slot), self.idle);
                thread::spawn(move || unload_when_idle(&slot, idle));
                loaded
            }
        };
        *used = Instant::now();
        work(model)
    }
}

fn unload_when_idle<T>(slot: &Weak<Slot<T>>, idle: Duration) {
    let left = || {
        let slot = slot.upgrade()?;
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        slot.take_if(|(_, used)| used.elapsed() >= idle);
        slot.as_ref().map(|(_, used)| idle.saturating_sub(used.elapsed()))
    };
    while let Some(left) = left() {
        thread::sleep(left);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{self, RecvTimeoutError};

    use super::*;

    #[test]
    fn a_model_is_loaded_once_while_in_use() {
        let resting = Resting::default();
        let get = |loads| resting.with(|| Ok::<_, ()>(loads), |model| Ok(*model));
        assert_eq!((get(1), get(2)), (Ok(1), Ok(1)));
    }

    #[test]
    fn an_idle_model_is_dropped_and_comes_back() {
        let resting = Resting { idle: Duration::from_millis(5), ..Resting::default() };
        for _ in 0..2 {
            let (model, watcher) = mpsc::channel();
            resting.with(|| Ok(model), |model| model.send(())).unwrap();
            let next = || watcher.recv_timeout(Duration::from_secs(60));
            assert_eq!((next(), next()), (Ok(()), Err(RecvTimeoutError::Disconnected)));
        }
    }
}
