//! Changing an author's pages: `fix` and `pin`. Each plans edits for one page from its checks.

mod diff;
mod pin;
mod save;

use std::sync::Arc;

use crate::check::Checks;
use crate::pins::Plan;
use crate::source::{Edit, Source};

pub use diff::write_diff;
pub use pin::pin;
pub use save::save;

/// Plans the edits of one page.
pub type Planner = fn(&Arc<Source>, Checks) -> Plan;

pub fn fix(source: &Arc<Source>, checks: Checks) -> Plan {
    checks.page(source).1.plan
}

/// The page with edits made that are in order and apart.
pub fn apply(source: &Source, edits: &[Edit]) -> Arc<Source> {
    let (mut text, mut kept_from) = (String::with_capacity(source.text.len()), 0);
    for edit in edits {
        text.push_str(&source.text[kept_from..edit.range.start]);
        text.push_str(&edit.text);
        kept_from = edit.range.end;
    }
    text.push_str(&source.text[kept_from..]);
    Source::new(&source.path, text)
}

/// Where an offset of the old text lies once `edits` are made.
fn shifted(edits: &[Edit]) -> impl Fn(usize) -> usize {
    let growth = |sum: &mut isize, edit: &Edit| {
        *sum += edit.text.len() as isize - edit.range.len() as isize;
        Some((edit.range.end, *sum))
    };
    let ends: Vec<(usize, isize)> = edits.iter().scan(0, growth).collect();
    move |offset| {
        let before = &ends[..ends.partition_point(|(end, _)| *end <= offset)];
        offset.saturating_add_signed(before.last().map_or(0, |(_, growth)| *growth))
    }
}
