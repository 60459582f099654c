//! Reasons not to call an equation wrong although its sides differ. Each is another reading under
//! which it holds, or a veto on its own words. They are tried only on a failure.

mod context;
mod conversion;
mod phrases;
mod shapes;
mod systems;

use super::expr::Reading;
use super::failure::Failure;
use crate::rules::Reason;

type Doubt = (Reason, fn(&Failure) -> bool);

#[rustfmt::skip]
const DOUBTS: &[Doubt] = &[
    ("ambiguous-notation", |it| it.left.ambiguous || it.right.ambiguous || it.is_factorial()),
    ("rough-step", |it| it.is_rough_step()),
    ("definition", |it| it.is_definition() || it.gives_a_width()),
    ("range-or-score", |it| it.is_range_or_score() || it.lists_scores() || it.is_split() || it.is_idiom()),
    ("references", |it| it.has_references()),
    ("share-of-a-whole", |it| it.is_share()),
    ("words-operate", |it| it.words_operate() || it.is_operated_on()),
    ("assignment", |it| it.assigns_a_name()),
    ("rounded-on-purpose", |it| it.is_rounded_on_purpose()),
    ("sign-in-words", |it| it.has_direction()),
    ("other-base", |it| it.is_bare() && it.holds_in_another_base()),
    ("modular", |it| it.is_bare() && it.is_modular()),
    ("machine-arithmetic", |it| it.is_bare() && it.holds_in_a_machine()),
    ("own-operator", |it| it.has_own_operator()),
    ("other-separators", |it| it.holds_under(Reading::OtherSeparators)),
    ("read-in-part", |it| it.goes_on() || it.earlier_number_explains()),
    ("label", |it| it.starts_with_label()),
    ("currencies", |it| it.mixes_currencies()),
    ("conversion", |it| it.lacks_a_unit()),
    ("algebra", |it| it.may_be_algebra()),
    ("unlike-things", |it| it.is_recipe() || it.unpacks()),
];

/// The doubts that are left where every operand has a known unit.
#[rustfmt::skip]
const DESPITE_UNITS: &[Reason] = &["ambiguous-notation", "words-operate", "rounded-on-purpose", "sign-in-words", "read-in-part"];

/// The doubts that are about the words before an `=`, which a formula in brackets has none of.
const OF_A_RELATION: &[Reason] = &["definition", "assignment", "rough-step"];

pub fn find(failure: &Failure) -> Option<Reason> {
    let is_bracketed = !failure.tokens.kind(failure.left.next).is_relation();
    if let Some(reason) = is_bracketed.then(|| failure.why_no_working()).flatten() {
        return Some(reason);
    }
    let is_measured = failure.in_units.as_ref().is_some_and(|it| it.1);
    let mut doubts = DOUBTS
        .iter()
        .filter(|it| !is_measured || DESPITE_UNITS.contains(&it.0))
        .filter(|it| !is_bracketed || !OF_A_RELATION.contains(&it.0));
    Some(doubts.find(|(_, applies)| applies(failure))?.0)
}
