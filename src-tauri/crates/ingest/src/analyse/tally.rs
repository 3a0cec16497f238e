use std::time::{Duration, Instant};

/// Progress over the whole library, though a scan adds to it and other processes take their share.
pub struct Tally {
    pub done: u32,
    pub total: u32,
    pub started: Instant,
    counted: Instant,
}

impl Tally {
    /// Counting scans the catalogue.
    const COUNT_EVERY: Duration = Duration::from_secs(5);

    pub fn new(total: u32) -> Self {
        Self { done: 0, total, started: Instant::now(), counted: Instant::now() }
    }

    pub fn is_stale(&self) -> bool {
        self.done >= self.total || self.counted.elapsed() > Self::COUNT_EVERY
    }

    pub fn recount(&mut self, left: u32) {
        self.done = self.done.max(self.total.saturating_sub(left));
        (self.total, self.counted) = (self.done + left, Instant::now());
    }

    pub fn seconds_left(&self) -> Option<u32> {
        let to_come = f64::from(self.total.saturating_sub(self.done)) / f64::from(self.done);
        (self.done > 0).then(|| (self.started.elapsed().as_secs_f64() * to_come).ceil() as u32)
    }
}
