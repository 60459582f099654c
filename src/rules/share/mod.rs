//! `wrong-share`: a part, a whole and a percentage that do not fit: `18 of 72 (35%)`.
//!
//! The `grammar` finds them, `judge` does their arithmetic, and `doubts` says whether three numbers
//! that fail may be something else. English only.

mod doubts;
mod grammar;
mod judge;

use std::ops::Range;

use super::slips::{self, digit_slip};
use super::written::rewritten;
use super::{Findings, Status};
use crate::core::Number;
use crate::diagnostic::{Code, Diagnostic};
use crate::prose::{Prose, Text};
use doubts::Failure;
use grammar::{Order, Share};

pub fn check(prose: &Prose, findings: &mut Findings) {
    let texts = prose.texts.iter().enumerate();
    for (index, text) in texts.filter(|(_, it)| may_state_share(it)) {
        let tokens = text.tokens();
        let numbers_in = |it: Range<usize>| it.filter(|at| tokens.may_start_number(*at)).count();
        for sentence in tokens.sentences().filter(|it| numbers_in(it.clone()) >= 3) {
            let numbers = grammar::numbers(tokens, sentence);
            let shares = grammar::shares(tokens, &numbers);
            for share in &shares {
                let place = (index, tokens.bytes(share.tokens.clone()));
                let (Some(value), Some(ratio)) = (share.value(), share.ratio()) else {
                    findings.unjudged(place, "no-value");
                    continue;
                };
                if !share.holds(prose.rounding) {
                    let failure = Failure {
                        text,
                        tokens,
                        share,
                        numbers: &numbers,
                        shares: &shares,
                        ratio,
                        rounding: prose.rounding,
                    };
                    if let Some(reason) = doubts::find(&failure) {
                        findings.unjudged(place, reason);
                        continue;
                    }
                    let grade = slips::grade(share.stated(), &value, prose.rounding);
                    let fault = report(prose, index, share, &value);
                    findings.fault(fault, vec![place.clone()], grade);
                }
                findings.judged(place, Status::Equation);
            }
        }
    }
}

/// A quick test that spares most passages the reading.
fn may_state_share(text: &Text) -> bool {
    let has = |marks: &[&str]| marks.iter().any(|it| text.as_str().contains(it));
    match (text.numerals.len(), text.figures().any(|it| it.is_rate())) {
        (0 | 1, false) => false,
        (1 | 2, true) if !has(&["(", "[", ", or"]) => false,
        (_, true) => has(&["of", "Of", "/", "mong", " in "]),
        (_, false) => has(&[" of "]) && has(&["/", "alf", "third", "quarter", "fifth", "tenth"]),
    }
}

fn report(prose: &Prose, index: usize, share: &Share, value: &Number) -> Diagnostic {
    let (rounding, stated) = (prose.rounding, share.stated());
    let [part, whole, rate] = [share.part, share.whole, share.rate].map(|it| &it.figure);
    let quote = |range| prose.texts[index].quote(range);
    let [of_part, of_whole, of_rate] = [part, whole, rate].map(|it| quote(it.range.clone()));
    let (found, (expected, exact)) = (
        quote(stated.range.clone()),
        rewritten(stated, value, rounding),
    );
    let (claim, working) = match share.order {
        Order::GivesPart => (
            format!("{of_rate} of {of_whole}"),
            format!("{of_rate} × {of_whole}"),
        ),
        _ => (
            format!("{of_part} of {of_whole}"),
            format!("{of_part} / {of_whole}"),
        ),
    };
    let gives = |value: Option<Number>| value.is_some_and(|it| stated.agrees(&it, false, rounding));
    let rest = &whole.value - &part.value;
    let slip = match share.order {
        Order::GivesPart => gives(Some(&whole.value - value))
            .then(|| format!("this is what is left of {of_whole} once {of_rate} is taken")),
        _ if gives(rest.checked_div(&whole.value)) => Some("this is the share of the rest".into()),
        _ if gives(part.value.checked_div(&rest)) => Some(format!(
            "this divides by the rest, and not by all {of_whole}"
        )),
        _ => None,
    };
    let span = prose.span(index, stated.range.clone());
    Diagnostic::error(
        Code::WrongShare,
        span,
        format!("{claim} is {exact}, not {found}"),
    )
    .label(format!("{working} = {expected}"))
    .maybe_help(slip.or_else(|| digit_slip(stated, value, rounding)))
    .found(found)
    .expected(expected)
}
