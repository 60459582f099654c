//! Holding a page's figures against its examples: those in pins, and those in scopes.

mod checker;
mod claim;
mod explain;
mod pin_text;
mod pinned;
mod scope;
mod stray_pins;
mod symbols;
mod unpinned;

pub use checker::{Checker, Outcome, Seen};
pub use claim::{Claim, Stated, Statement};
pub use scope::Scope;

impl Checker<'_> {
    pub fn run(mut self) -> Outcome {
        let passages = 0..self.prose.texts.len();
        self.check_pins();
        passages
            .clone()
            .for_each(|index| self.check_stray_pins(index));
        self.outcome.accounted.sort();
        passages.for_each(|index| self.check_figures(index));
        self.outcome
    }
}
