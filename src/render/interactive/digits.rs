//! How many decimals a result needs, so that it does not belie what stands beside it.
//! `live/style.js` does the same.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::look::Look;
use super::model::Model;
use super::page::{Defined, Page};
use crate::core::{Expr, Number, Value};
use crate::examples::{Example, Redraw};
use crate::figure::Form;

/// A figure that so many more decimals would not mend is left as it is.
pub const MORE_PLACES: u32 = 8;

/// The words and truths that are shown in one place, each with the values that it reads.
pub struct Verdicts<'a> {
    page: Page<'a>,
    scope: Vec<Arc<Example>>,
    all: Vec<(Expr, FxHashSet<(&'a str, usize)>)>,
}

impl<'a> Verdicts<'a> {
    pub fn new(
        page: Page<'a>,
        scope: &[Arc<Example>],
        formulas: impl Iterator<Item = Expr>,
    ) -> Self {
        let with_reads = |expr: Expr| {
            let reads = page.examples.read_by(std::slice::from_ref(&expr), scope);
            (expr, reads)
        };
        Self {
            page,
            scope: scope.into(),
            all: formulas.map(with_reads).collect(),
        }
    }

    fn reading(
        &self,
        (example, at): Defined,
    ) -> impl Iterator<Item = &(Expr, FxHashSet<(&'a str, usize)>)> {
        self.all
            .iter()
            .filter(move |it| it.1.iter().any(|read| *read == (&*example.name, at)))
    }

    /// Where the browser keeps those that depend on a value.
    pub fn export(&self, defined: Option<Defined>, model: &mut Model) -> Vec<usize> {
        let own = defined.into_iter().flat_map(|it| self.reading(it));
        own.map(|it| model.watch(&it.0, &self.scope)).collect()
    }

    /// Whether each would stay as it is, if a value were only what its figure says.
    fn hold_for(&self, defined: Defined, value: Value) -> bool {
        let examples = self.page.examples;
        let reads = self.reading(defined).flat_map(|it| &it.1);
        let wanted: Vec<_> = reads.filter_map(|it| examples.get(it.0).cloned()).collect();
        if wanted.is_empty() {
            return true;
        }
        let redraw = Redraw::new(examples, &wanted, std::slice::from_ref(defined.0));
        let (other, _) = redraw.with(&[(&defined.0.name, defined.1, value)]);
        self.reading(defined).all(|(expr, _)| {
            other.run(&self.scope, |it| it.evaluate(expr)).ok()
                == self.page.evaluate(expr, &self.scope)
        })
    }

    /// A look in which a value does not read as zero, nor as a value that gets another verdict.
    pub fn enough(&self, look: &Look, value: &Value, defined: Option<Defined>) -> Look {
        let (mut look, style) = (look.clone(), look.settle(value.items()));
        let Some(number) = value.as_number().filter(|_| style.form == Form::Decimal) else {
            return look;
        };
        let agrees = |rounded: Number| {
            let shown = Value::from(rounded.clone()).with_percent(value.is_percent());
            rounded == *number
                || (!rounded.is_zero() && defined.is_none_or(|it| self.hold_for(it, shown)))
        };
        let round = |places: u32| number.round(places as i32 - style.exponent, self.page.rounding);
        let enough = (style.places..=style.places + MORE_PLACES).find(|it| agrees(round(*it)));
        look.style.places = enough
            .filter(|it| *it > style.places)
            .unwrap_or(look.style.places);
        look
    }
}
