//! Where pages have gone, so that a tab that shows one can follow when its file is renamed.

use std::collections::BTreeMap;

use crate::project::Analysis;

/// A rename may be seen as a removal, and only later as a new file.
#[derive(Clone, Default)]
pub(super) struct Moves {
    /// By its old path, the fingerprint of each page that is gone, and its new path once it has one.
    gone: BTreeMap<String, (u64, Option<String>)>,
}

impl Moves {
    pub fn after(&self, before: &Analysis, now: &Analysis) -> Self {
        let mut next = self.clone();
        let (removed, added): (Vec<_>, Vec<_>) = (
            before.pages_not_in(now).collect(),
            now.pages_not_in(before).collect(),
        );
        (next.gone).extend(
            removed
                .iter()
                .map(|(path, print)| (path.to_string(), (*print, None))),
        );
        let by_print: BTreeMap<u64, &str> =
            added.iter().map(|(path, print)| (*print, *path)).collect();
        for (print, to) in next.gone.values_mut().filter(|(_, to)| to.is_none()) {
            *to = by_print.get(print).map(|path| path.to_string());
        }
        // An editor that renames a page may rewrite its links in the same breath.
        if let ([(from, print)], [(to, _)]) = (&removed[..], &added[..]) {
            next.gone
                .insert(from.to_string(), (*print, Some(to.to_string())));
        }
        added
            .iter()
            .for_each(|(path, _)| _ = next.gone.remove(*path));
        next
    }

    pub fn destination(&self, path: &str) -> Option<&str> {
        let step = |path: &str| self.gone.get(path)?.1.as_deref();
        std::iter::successors(step(path), |it| step(it))
            .take(self.gone.len())
            .last()
    }
}
