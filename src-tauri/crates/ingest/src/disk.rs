//! Disk work that may never return, as on a network share that has hung.
//!
//! Such a call cannot be interrupted, so it gets a thread of its own, which is given up on. A pool's
//! thread would be lost to everyone else, and would keep the process from ending.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, PoisonError, Weak,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use tokio::sync::oneshot;

/// Long enough for a sleeping disk to spin up.
pub const PATIENCE: Duration = Duration::from_secs(20);

/// Places where a call is still stuck. They are left alone until it returns.
static HUNG: Mutex<Vec<(PathBuf, Weak<Pulse>)>> = Mutex::new(Vec::new());

#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
#[error("the disk or share does not answer; check its connection")]
pub struct Stalled;

/// How long work shows that it is getting on.
#[derive(Default)]
pub struct Pulse(AtomicBool);

impl Pulse {
    pub fn beat(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Runs `work` on the disk that holds `place`, for as long as it beats at least once in `patience`.
pub async fn attend<T: Send + 'static>(
    place: &Path,
    patience: Duration,
    work: impl FnOnce(&Pulse) -> T + Send + 'static,
) -> Result<T, Stalled> {
    if with_hung(|hung| hung.iter().any(|(path, _)| place.starts_with(path))) {
        return Err(Stalled);
    }
    let pulse = Arc::new(Pulse::default());
    let watched = Arc::downgrade(&pulse);
    let (sender, mut outcome) = oneshot::channel();
    let thread = std::thread::Builder::new().name("disk".into());
    thread.spawn(move || sender.send(work(&pulse)).is_ok()).map_err(|_| Stalled)?;
    loop {
        if let Ok(outcome) = tokio::time::timeout(patience, &mut outcome).await {
            return outcome.map_err(|_| Stalled);
        }
        if watched.upgrade().is_some_and(|pulse| !pulse.0.swap(false, Ordering::Relaxed)) {
            with_hung(|hung| hung.push((place.to_owned(), watched)));
            return Err(Stalled);
        }
    }
}

fn with_hung<T>(act: impl FnOnce(&mut Vec<(PathBuf, Weak<Pulse>)>) -> T) -> T {
    let mut hung = HUNG.lock().unwrap_or_else(PoisonError::into_inner);
    hung.retain(|(_, pulse)| pulse.strong_count() > 0);
    act(&mut hung)
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[tokio::test]
    async fn a_hung_place_is_given_up_on_and_holds_up_no_other() {
        let share = Path::new("/hung-share");
        let (release, stuck) = mpsc::channel::<()>();
        let briefly = Duration::from_millis(10);
        assert_eq!(attend(share, briefly, move |_| stuck.recv().ok()).await, Err(Stalled));

        assert_eq!(attend(&share.join("album"), PATIENCE, |_| ()).await, Err(Stalled));
        assert_eq!(attend(Path::new("/local"), PATIENCE, |_| 1).await, Ok(1));
        drop(release);
        while attend(share, PATIENCE, |_| ()).await.is_err() {
            tokio::task::yield_now().await;
        }
    }
}
