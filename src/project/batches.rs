//! Checking many pages: in parallel, and on each thread some at a time.

use std::sync::Arc;

use crate::check::{self, Checked, Checks};
use crate::document::Document;
use crate::parallel;
use crate::source::Source;

/// A batch ends with so many pages, or with the one that brings it to so many bytes: its documents
/// are all held at once.
const MOST_PAGES: usize = 16;
const MOST_BYTES: usize = 96 << 10;
/// So that a few long pages are still spread over the threads.
const FEWEST_BATCHES_FOR_THREAD: usize = 4;

/// What `finish` makes of each page, in order. It also gets the error of one that `open` could not read.
pub(super) fn check_all<'a, Page: Sync, Error, Done: Send>(
    pages: &[Page],
    open: impl Fn(&Page) -> Result<(Checks<'a>, Arc<Source>), Error> + Sync,
    finish: impl Fn(&Page, Result<(Document, Checked), &Error>) -> Done + Sync,
) -> Vec<Done> {
    let check_some = |mut rest: &[Page]| {
        let mut done = Vec::with_capacity(rest.len());
        while !rest.is_empty() {
            let (mut opened, mut bytes) = (Vec::with_capacity(rest.len()), 0);
            while bytes < MOST_BYTES
                && let Some(page) = rest.split_off_first()
            {
                let read = open(page);
                bytes += read.as_ref().map_or(0, |(_, source)| source.text.len());
                opened.push((page, read));
            }
            let readable = opened.iter().flat_map(|(_, read)| read);
            let readable: Vec<_> = readable.map(|(checks, source)| (*checks, source)).collect();
            let mut checked = check::together(&readable).into_iter();
            done.extend(opened.iter().filter_map(|(page, read)| match read {
                Ok(_) => Some(finish(page, Ok(checked.next()?))),
                Err(error) => Some(finish(page, Err(error))),
            }));
        }
        done
    };
    let fewest = FEWEST_BATCHES_FOR_THREAD * rayon::current_num_threads();
    let size = (pages.len() / fewest).clamp(1, MOST_PAGES);
    parallel::flat_map(pages.chunks(size), check_some)
}
