//! Holding a page's figures against its examples: those in pins, and those in scopes. Where one is
//! stale, this also plans what `fix` may write.

mod blanks;
mod calendar;
mod checker;
mod claim;
mod column;
mod equations;
mod explain;
mod extent;
mod fit;
mod former;
mod guard;
mod naming;
mod number;
mod pin_text;
mod pinned;
mod plan;
mod rewrite;
mod rows;
mod scope;
mod stale;
mod stray_pins;
mod symbols;
mod units;
mod unpinned;

pub use checker::{Checker, Outcome, Seen};
pub use claim::{Claim, Stated, Statement};
pub use fit::contradiction;
pub use naming::counts_something_else;
pub use plan::{Left, Mend, Plan};
pub use scope::Scope;

impl Checker<'_> {
    pub fn run(mut self) -> Outcome {
        self.read_headers();
        self.check_pins();
        self.check_blanks();
        self.check_stray_pins();
        self.outcome.accounted.sort();
        self.index_stale_pins();
        self.mend_pins();
        self.check_figures();
        self.mend_totals();
        self.outcome
    }
}
