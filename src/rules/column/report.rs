//! The words of a column's fault: the relation that was found, and its working in the row.

use super::doubts::Failure;
use super::grid::Value;
use super::relation::{At, Op, Operand, Reading};
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::written::rewritten;
use crate::rules::{Grade, slips};

/// A longer sum is not spelled out.
const LONGEST_WORKING: usize = 8;

pub fn of(&Failure { grid, found, row }: &Failure) -> Option<(Diagnostic, Grade)> {
    let (prose, target) = (grid.prose, &grid.columns[found.relation.target]);
    let stated = &target.value(row)?.amount;
    let value = found.relation.result(grid, row, Reading::Exact)?.low;
    let quote = |cell: &Value| {
        let text = &prose.texts[cell.amount.passage];
        text.quote(0..text.as_str().len())
    };
    let name = |Operand { column, at }: Operand| {
        let name = grid.columns[column].name();
        match at {
            At::Own => name,
            At::Above => format!("the {name} above"),
            At::Below => format!("the {name} below"),
            At::Row(row) => format!("the {name} of {}", grid.row_name(row)),
            At::Whole => format!("the total of {name}"),
        }
    };
    let figure = |operand: Operand| {
        let column = &grid.columns[operand.column];
        match (
            operand.cell(grid, row),
            &column.whole,
            column.values().next(),
        ) {
            (Some(cell), ..) => quote(cell),
            (None, Some((whole, _)), Some(first)) if operand.at == At::Whole => {
                rewritten(&first.amount.figure, whole, prose.rounding).0
            }
            _ => "0".into(),
        }
    };
    // Where a column has no signs, the working is put so that it has none.
    let mut relation = found.relation.clone();
    let exact = |at: usize| relation.operands[at].cell(grid, row).map(|it| &it.exact);
    match (relation.op, exact(0) < exact(1)) {
        (Op::Difference, true) if !target.has_signs => relation = relation.reversed(),
        (Op::Change, false) if !target.has_signs => relation.op = Op::Fall,
        _ => {}
    }
    let (formula, working) = match &relation.operands[..] {
        all @ [first, .., last] if all.len() > LONGEST_WORKING => (
            format!("{} + … + {}", name(*first), name(*last)),
            format!("the sum of {} columns", all.len()),
        ),
        _ => (relation.written(name), relation.written(figure)),
    };
    let text = &prose.texts[stated.passage];
    let mut like = stated.figure.clone();
    like.style.plus |= target.values().any(|it| it.amount.figure.style.plus);
    let (expected, _) = rewritten(&like, &value, prose.rounding);
    let (written, unit) = (
        text.quote(stated.figure.range.clone()),
        text.as_str()[stated.figure.range.end..].trim_end(),
    );
    let message = format!(
        "{} is {formula} in {} other rows, so here it should be {expected}{unit}, not {written}{unit}",
        target.name(),
        found.holds.len(),
    );
    let is_reversed =
        !relation.op.is_additive() && relation.reversed().holds(grid, row, Reading::Exact);
    let slip = is_reversed.then(|| "this takes the two figures the other way round".into());
    let span = prose.span(stated.passage, stated.figure.range.clone());
    let diagnostic = Diagnostic::error(Code::WrongColumn, span, message)
        .label(format!("{working} = {expected}{unit}"))
        .maybe_help(slip.or_else(|| slips::digit_slip(&stated.figure, &value, prose.rounding)))
        .found(written)
        .expected(expected);
    let grade = slips::grade(&stated.figure, &value, prose.rounding);
    Some((
        diagnostic,
        if found.is_stated {
            grade
        } else {
            grade.inferred()
        },
    ))
}
