//! Giving the files of diagnostics other names.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::diagnostic::Diagnostic;
use crate::source::Source;

pub struct Renamer<F> {
    name: F,
    /// Each source by its address, which holding it keeps its own, and its copy under the new name.
    copies: FxHashMap<*const Source, [Arc<Source>; 2]>,
}

impl<F: Fn(&str) -> String> Renamer<F> {
    pub fn new(name: F) -> Self {
        let copies = FxHashMap::default();
        Self { name, copies }
    }

    /// Every file that it points to but `kept` gets its new name.
    pub fn rename(&mut self, mut fault: Diagnostic, kept: Option<&Arc<Source>>) -> Diagnostic {
        let related = fault.related.iter_mut().map(|it| &mut it.span);
        for span in related.chain([&mut fault.span]) {
            let old = &span.source;
            if !kept.is_some_and(|kept| Arc::ptr_eq(kept, old)) {
                let [_, new] = self
                    .copies
                    .entry(Arc::as_ptr(old))
                    .or_insert_with(|| match (self.name)(&old.path) {
                        same if same == old.path => [Arc::clone(old), Arc::clone(old)],
                        name => [Arc::clone(old), Source::new(name, old.text.as_str())],
                    });
                span.source = Arc::clone(new);
            }
        }
        fault
    }
}
