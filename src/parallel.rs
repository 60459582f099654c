//! Work on every core. The library's scheduler is compiled anew for each closure that it is given,
//! so it gets only one type of them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

/// What `work` makes of each item, in order.
pub fn map<Item: Send, Done: Send>(
    items: impl IntoIterator<Item = Item>,
    work: impl Fn(Item) -> Done + Sync,
) -> Vec<Done> {
    let slot = |item| Mutex::new((Some(item), None));
    let slots: Vec<_> = items.into_iter().map(slot).collect();
    for_each_below(slots.len(), &|at| {
        let mut slot = slots[at].lock().unwrap_or_else(PoisonError::into_inner);
        slot.1 = slot.0.take().map(&work);
    });
    let done = slots.into_iter().filter_map(|it| it.into_inner().ok()?.1);
    done.collect()
}

/// All that `work` gives for each item, in order.
pub fn flat_map<Item: Send, Each: IntoIterator + Send>(
    items: impl IntoIterator<Item = Item>,
    work: impl Fn(Item) -> Each + Sync,
) -> Vec<Each::Item> {
    map(items, work).into_iter().flatten().collect()
}

/// Starts no more work once some has failed.
pub fn try_map<Item: Send, Done: Send, Error: Send>(
    items: impl IntoIterator<Item = Item>,
    work: impl Fn(Item) -> Result<Done, Error> + Sync,
) -> Result<Vec<Done>, Error> {
    let has_failed = AtomicBool::new(false);
    let attempt = |item| work(item).inspect_err(|_| has_failed.store(true, Ordering::Relaxed));
    let outcomes = flat_map(items, |item| {
        (!has_failed.load(Ordering::Relaxed)).then(|| attempt(item))
    });
    outcomes.into_iter().collect()
}

/// `second` may go to another thread, while this one does `first`.
pub fn join<First, Second: Send + Default>(
    first: impl FnOnce() -> First,
    second: impl FnOnce() -> Second + Send,
) -> (First, Second) {
    let mut other = Second::default();
    let own = rayon::in_place_scope(|scope| {
        scope.spawn(|_| other = second());
        first()
    });
    (own, other)
}

fn for_each_below(count: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().for_each(work);
}

#[cfg(test)]
mod tests {
    #[test]
    fn results_keep_the_order_of_their_items() {
        let squares: Vec<usize> = (0..1_000).map(|it| it * it).collect();
        assert_eq!(super::map(0..1_000, |it: usize| it * it), squares);
        assert_eq!(super::join(|| "first", || "second"), ("first", "second"));
    }

    #[test]
    fn a_failure_stops_the_work() {
        let started = std::sync::Mutex::new(0);
        let fail = |_| {
            *started.lock().unwrap() += 1;
            Err::<(), _>("full")
        };
        assert_eq!(super::try_map(0..10_000, fail), Err("full"));
        assert!(*started.lock().unwrap() <= rayon::current_num_threads());
    }
}
