//! How long each stage of a build took, and how far it has come.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

#[derive(Debug, Default)]
pub struct Timings {
    stages: Mutex<Vec<(&'static str, Duration)>>,
    done: AtomicUsize,
    expected: AtomicUsize,
}

impl Timings {
    pub fn time<T>(&self, stage: &'static str, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.stages
            .lock()
            .into_iter()
            .for_each(|mut stages| stages.push((stage, start.elapsed())));
        result
    }

    pub fn stages(&self) -> Vec<(&'static str, Duration)> {
        self.stages
            .lock()
            .map(|stages| stages.clone())
            .unwrap_or_default()
    }

    pub(super) fn expect(&self, steps: usize) {
        self.expected.store(steps, Ordering::Relaxed);
    }

    pub(super) fn step(&self) {
        self.done.fetch_add(1, Ordering::Relaxed);
    }

    /// The steps done, and the steps in all.
    pub fn progress(&self) -> (usize, usize) {
        (
            self.done.load(Ordering::Relaxed),
            self.expected.load(Ordering::Relaxed),
        )
    }
}
