//! Work on every core. The library's scheduler is compiled anew for each closure that it is given,
//! so it gets only one type of them.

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
}
