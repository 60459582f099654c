//! A progress bar, for a build that is long and a person who is watching.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::project::Timings;

/// A shorter build shows no bar, which would only flicker.
const DELAY: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(80);

pub(super) fn show<T>(timings: &Timings, quiet: bool, work: impl FnOnce() -> T) -> T {
    if quiet || !std::io::stderr().is_terminal() {
        return work();
    }
    let (working, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let goes_on = |wait| finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if goes_on(DELAY) {
                let style = ProgressStyle::with_template("checking {bar:40} {percent:>3}%");
                let bar = ProgressBar::new(1)
                    .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
                while goes_on(TICK) {
                    let (done, expected) = timings.progress();
                    bar.set_length(expected.max(1) as u64);
                    bar.set_position(done as u64);
                }
                bar.finish_and_clear();
            }
        });
        let _working = working;
        work()
    })
}
