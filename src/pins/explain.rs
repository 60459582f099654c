//! The words of the errors about figures and their values: what is wrong, and the likely slip.

use std::sync::Arc;

use super::checker::{Checker, Pinned};
use super::claim::{Claim, Stated, Statement, mistakes_percent};
use super::fit::contradiction;
use super::scope::Scope;
use crate::core::{Node, Number, Operator, Value, show, show_in};
use crate::diagnostic::{Code, Diagnostic};
use crate::document::Passage;
use crate::examples::{Entry, Example};
use crate::figure::text::BARRIER;
use crate::figure::{Figure, Style};
use crate::rules::slips::digit_slip;

/// How many values are searched in pairs for the two ends of a change.
const MOST_LEVELS: usize = 40;

pub(super) fn stale(checker: &Checker, pinned: &Pinned, claim: &Claim) -> Diagnostic {
    let (prose, formula) = (checker.prose, &pinned.pin.formula);
    let passage = prose.texts[claim.passage].passage;
    let found = &passage.text[claim.range()];
    let name = claim
        .item
        .map_or(formula.to_string(), |item| format!("{formula}[{item}]"));
    let own_unit = &pinned.resolution.unit;
    let stated_unit = claim.conversion.as_ref().map_or(own_unit, |it| &it.to);
    let (says, is, expected) = match (&claim.statement, &claim.value) {
        (Statement::Number(stated), Value::Number { number, .. }) => {
            let is_qualified = (stated.points_away(number)
                || stated.wording.bound.is_some()
                || (stated.wording.way.is_some() && number.is_negative()))
                && claim.item.is_none();
            let says = if is_qualified {
                &passage.text[pinned.pin.range.clone()]
            } else {
                found
            };
            let plain = Stated::bare(stated.figure.clone());
            // In the style of `20`, 25% would be a puzzling 0.3.
            let lacks_percent =
                claim.value.is_percent() && mistakes_percent(&stated.figure, &claim.value);
            let is_bound = stated.wording.bound.is_some();
            let write = |stated: &Stated| {
                stated
                    .corrected(number, claim.exact, prose.rounding)
                    .filter(|_| !is_bound && !lacks_percent)
            };
            let in_full = show_in(&claim.value, stated_unit);
            let is = write(&plain).unwrap_or_else(|| show(&claim.value));
            let expected = write(stated).filter(|_| !stated.points_away(number));
            let expected = expected.unwrap_or_else(|| is.clone());
            // Alone, "is 3" would be a strange thing to say of 2.5.
            let written = number.shift(-stated.figure.style.exponent);
            let is_coarse = stated.figure.style.places == 0
                && !written.is_integer()
                && written.abs() < 10.into();
            let unit = match stated_unit.is_bare() || is_qualified {
                true => String::new(),
                false => prose.texts[claim.passage].unit_text(&stated.figure),
            };
            let says = format!("{says}{unit}");
            let with_unit = match write(&plain) {
                Some(_) if unit.is_empty() && !stated.figure.has_currency() => {
                    stated_unit.attach(&is)
                }
                Some(_) => format!("{is}{unit}"),
                None => in_full.clone(),
            };
            match is_coarse && is != show(&claim.value) && !claim.exact {
                true => (says, format!("{in_full}, or {with_unit}"), expected),
                false => (says, with_unit, expected),
            }
        }
        (Statement::Text(range), value)
            if let Some(day) = value.as_day()
                && let Some((old, new)) = checker.respelt(claim.passage, range, day) =>
        {
            (old, new.clone(), new)
        }
        (_, Value::Text(text)) => (found.into(), show(&claim.value), text.to_string()),
        (_, other) => (found.into(), show(other), show(other)),
    };
    // Without a word that stands outside the pin, both halves could name the same figure.
    let turned = match (&claim.statement, claim.value.as_number()) {
        (Statement::Number(stated), Some(number)) if stated.points_away(number) => {
            stated.wording.way.as_ref()
        }
        _ => None,
    };
    let turned = turned
        .map(|word| (&passage.text[word.range.clone()], word.is_down()))
        .filter(|(word, _)| !says.contains(word))
        .map_or(String::new(), |(word, is_down)| {
            let sign = if is_down { "negative" } else { "positive" };
            format!(", which “{word}” makes {sign}")
        });
    let message = format!(
        "the page says {}{turned}, but `{name}` is {is}",
        says.replace(BARRIER, "")
    );
    let mut fault = Diagnostic::error(
        Code::StaleFigure,
        prose.span(claim.passage, claim.range()),
        message,
    );
    // Where the words are at fault, other digits would not mend the claim.
    let blames_words = matches!(
        (&claim.statement, claim.value.as_number()),
        (Statement::Number(stated), Some(number)) if stated.wording.bound.is_some() || stated.points_away(number)
    );
    fault = fault.label(format!(
        "{} {expected}",
        if blames_words {
            "the value is"
        } else {
            "should be"
        }
    ));
    fault = fault.found(found).expected(&expected);
    let scope = checker.scope_of(pinned.passage);
    let entry = pinned.resolution.entry.as_ref();
    fault = match entry {
        Some((example, at)) => with_definition(checker, fault, example, *at),
        None => fault.maybe_help(
            checker
                .examples
                .working(formula, scope.map_or(&[], |it| &it.examples)),
        ),
    };
    let (Statement::Number(stated), Some(number)) = (&claim.statement, claim.value.as_number())
    else {
        return fault;
    };
    let slip = match &stated.wording.way {
        Some(word) if stated.points_away(number) => Some(format!(
            "“{}” makes this figure {}, and the value is not; write “{}”, or pin the opposite value",
            &passage.text[word.range.clone()],
            if word.is_down() {
                "negative"
            } else {
                "positive"
            },
            word.opposite
        )),
        _ if stated.wording.bound.is_some() => None,
        _ => {
            let owner = entry.map(|(example, at)| (example, &example.entries[*at]));
            let slip = Slip {
                checker,
                figure: &stated.figure,
                value: &claim.value,
                exact: claim.exact,
                owner,
            };
            let by_unit =
                checker.unit_slip(&stated.figure, number, stated_unit, own_unit, &expected);
            by_unit.or_else(|| slip.by_meaning(&stated.as_written(number))).or_else(|| {
                let by_digits = digit_slip(&stated.figure, &stated.as_written(number), prose.rounding);
                let lost_sign = number.is_negative() && stated.figure.agrees(&number.abs(), false, prose.rounding);
                match (lost_sign && !stated.figure.signed, by_digits) {
                    (true, Some(slip)) => Some(format!("{slip}; write the minus, put a word such as “below” inside the pin, or pin `-{name}`")),
                    (_, by_digits) => by_digits.or_else(|| slip.other_value(scope)),
                }
            })
        }
    };
    fault.maybe_help(slip)
}

pub(super) fn with_definition(
    checker: &Checker,
    fault: Diagnostic,
    example: &Arc<Example>,
    at: usize,
) -> Diagnostic {
    let entry = &example.entries[at];
    let working = checker
        .examples
        .working(&entry.name, std::slice::from_ref(example));
    let label = working.unwrap_or_else(|| format!("`{}` is set here", entry.name));
    let mut fault = fault.related(checker.examples.definition_span(example, entry), label);
    fault
        .related
        .extend(checker.examples.data_behind(example, entry));
    fault
}

/// A wrong figure beside the value that it was probably meant for.
struct Slip<'a> {
    checker: &'a Checker<'a>,
    figure: &'a Figure,
    value: &'a Value,
    exact: bool,
    owner: Option<(&'a Arc<Example>, &'a Entry)>,
}

impl Slip<'_> {
    fn gives(&self, number: &Number) -> bool {
        self.figure
            .agrees(number, false, self.checker.prose.rounding)
    }

    /// Slips that need the value's definition to be told.
    fn by_meaning(&self, as_written: &Number) -> Option<String> {
        if self.exact && self.gives(as_written) {
            return Some(
                "an input is not rounded: write all its digits, or put “about” before it".into(),
            );
        }
        let hedged = Figure {
            hedged: true,
            ..self.figure.clone()
        };
        if hedged.agrees(as_written, false, self.checker.prose.rounding) {
            return Some(
                "trailing zeros count as digits; put “about” before a round figure".into(),
            );
        }
        let is_hundred = |node: &Node| matches!(node, Node::Literal(value) if value.as_number() == Some(&100.into()));
        let formula = self.owner.and_then(|(_, entry)| entry.formula.as_ref());
        if let Some(Node::Binary(Operator::Multiply, _, last)) =
            formula.map(|formula| &formula.root().node)
            && is_hundred(&last.node)
            && self.gives(&as_written.shift(-2))
        {
            return Some(
                "the formula ends in `* 100`, but a rate is a fraction: end it in `* 100%`".into(),
            );
        }
        self.wrong_base()
    }

    fn wrong_base(&self) -> Option<String> {
        let rate = self.value.as_number().filter(|_| self.figure.is_rate())?;
        let reversed = rate
            .checked_div(&(rate + &Number::ONE))
            .filter(|it| !self.gives(&rate.abs()) && !it.is_zero())?;
        if !self.gives(&reversed) && !self.gives(&-&reversed) {
            return None;
        }
        let entries = self.owner.map_or(&[][..], |(example, _)| &example.entries);
        let levels = || {
            entries
                .iter()
                .take(MOST_LEVELS)
                .filter_map(|entry| entry.value.as_ref())
                .filter(|it| !it.is_percent())
        };
        let ends = levels().find_map(|from| {
            let to = from.as_number()? * &(rate + &Number::ONE);
            Some((from, levels().find(|level| level.as_number() == Some(&to))?))
        });
        let written = self
            .figure
            .style
            .write(&self.figure.value, self.checker.prose.rounding);
        Some(match ends {
            Some((from, to)) => format!(
                "{written} is the change measured from {}; this one starts from {}",
                show(to),
                show(from)
            ),
            None => format!(
                "{written} is the change measured from the wrong base: divide by the earlier value"
            ),
        })
    }

    fn other_value(&self, scope: Option<&Scope>) -> Option<String> {
        let own = self
            .owner
            .map(|(example, _)| Scope::of(Arc::clone(example)));
        let scope = scope.or(own.as_ref())?;
        let other = scope
            .fitting(self.figure, self.checker.prose.rounding)
            .next()?;
        Some(format!(
            "this is the figure of `{}`: is the pin on the right value?",
            scope.name_of(&other)
        ))
    }
}

pub(super) fn names(scope: &Scope) -> String {
    let names: Vec<_> = scope
        .examples
        .iter()
        .map(|it| format!("`{}`", it.name))
        .collect();
    names.join(" or ")
}

pub(super) fn unmatched(
    checker: &Checker,
    index: usize,
    figure: &Figure,
    scope: &Scope,
    is_operand: bool,
) -> Diagnostic {
    let (prose, rounding) = (checker.prose, checker.prose.rounding);
    let found = &prose.texts[index].as_str()[figure.range.clone()];
    let unit = if scope.has_units() {
        prose.texts[index].unit_text(figure)
    } else {
        String::new()
    };
    let message = format!("{found}{unit} agrees with no value of {}", names(scope));
    let mut fault = Diagnostic::error(
        Code::UnmatchedFigure,
        prose.span(index, figure.range.clone()),
        message,
    )
    .found(found);
    let text = &prose.texts[index];
    let contradicted = (scope.fitting(figure, rounding))
        .find_map(|it| Some((it, contradiction(text, figure, &it)?)));
    let bare = Figure {
        unit: None,
        style: Style {
            prefix: "".into(),
            ..figure.style.copy()
        }
        .into(),
        ..figure.clone()
    };
    let unlike = scope.fitting(&bare, rounding).find(|it| !it.unit.is_bare());
    if let Some((candidate, why)) =
        contradicted.or(unlike.map(|it| (it, format!("that is in {}", it.unit))))
    {
        return fault.label(format!(
            "it has the digits of `{}`, but {why}",
            scope.name_of(&candidate)
        ));
    }
    let nearest = scope.nearest(figure, rounding);
    let slip = nearest.iter().find_map(|it| {
        let slip = Slip {
            checker,
            figure,
            value: &it.value(),
            exact: it.exact,
            owner: Some((it.example, it.entry()?)),
        };
        let (number, _) = it.as_given_by(figure, rounding)?;
        Some((
            it,
            slip.by_meaning(&number)
                .or_else(|| digit_slip(figure, &number, rounding))?,
        ))
    });
    if let Some(likeliest) = slip.as_ref().map(|(it, _)| *it).or(nearest.first()) {
        let (number, exact) = (likeliest.as_given_by(figure, rounding))
            .unwrap_or((likeliest.number.clone(), likeliest.exact));
        let style = match likeliest.percent == figure.is_rate() {
            true => figure.style.copy(),
            false => Style::fitting(&number, likeliest.percent, prose.document.locale),
        };
        fault.expected = style.write_agreeing(&number, exact, rounding);
        let others = nearest.iter().filter(|it| !std::ptr::eq(*it, likeliest));
        let listed: Vec<_> = std::iter::once(likeliest)
            .chain(others)
            .take(3)
            .map(|it| format!("`{}` is {}", scope.name_of(it), it.shown()))
            .collect();
        fault = fault.label(format!("nearest: {}", listed.join(", ")));
        if let Some(at) = likeliest.example.position(&likeliest.name) {
            fault = with_definition(checker, fault, likeliest.example, at);
        }
    }
    fault.help(match slip {
        Some((it, slip)) => format!("if this is `{}`, {slip}", scope.name_of(it)),
        None if is_operand => {
            "an equation starts from the example's values, the numbers in its formulas, 0, 1, 100, or 1 ± one of its rates".into()
        }
        None => format!(
            "correct it, add it to the example, or write `{}` if it is no result",
            pin(text.passage, figure, "literal")
        ),
    })
}

/// How a figure would be pinned, in prose or in math.
fn pin(passage: &Passage, figure: &Figure, formula: &str) -> String {
    let found = &passage.text[figure.range.clone()];
    match passage.math_at(figure.digits.start) {
        Some(_) => format!("\\pin{{{formula}}}{{{found}}}"),
        None => passage.pin_form.write(found, formula),
    }
}

pub(super) fn unpinned(
    checker: &Checker,
    index: usize,
    figure: &Figure,
    has_no_room: bool,
) -> Diagnostic {
    let prose = checker.prose;
    let (passage, scope) = (prose.texts[index].passage, checker.scope_of(index));
    let found = &passage.text[figure.range.clone()];
    let why = match scope {
        Some(scope) if scope.live => "the reader can change this scope's inputs",
        Some(scope) if scope.varies => "this scope's inputs vary",
        _ => "`strict` is on",
    };
    let span = prose.span(index, figure.range.clone());
    let mut fault = Diagnostic::error(
        Code::UnpinnedFigure,
        span.clone(),
        format!("{found} needs a pin, since {why}"),
    )
    .found(found);
    let fitting = |scope: &Scope| {
        scope
            .fitting(figure, prose.rounding)
            .take(4)
            .map(|it| scope.formula_for(figure, &it))
            .collect()
    };
    let formulas: Vec<String> = scope.map(fitting).unwrap_or_default();
    if let ([formula], false) = (&formulas[..], has_no_room) {
        fault.edit = passage.wrap(&prose.document.source.text, figure.range.clone(), formula);
    }
    let pins: Vec<_> = formulas
        .iter()
        .map(|formula| format!("`{}`", pin(passage, figure, formula)))
        .collect();
    let [named, literal] = ["example.name", "literal"].map(|it| pin(passage, figure, it));
    fault.help(match (has_no_room, scope) {
        (true, None) if passage.math_at(figure.digits.start).is_some() => {
            format!("write `{named}`, or `{literal}` if it is no result")
        }
        (true, None) => {
            "no pin can go here, so put it in the scope of an example that has this value".into()
        }
        (true, Some(scope)) if scope.varies && passage.math_at(figure.digits.start).is_some() => {
            let named = pin(passage, figure, "name");
            format!("write `{named}`, or `{literal}` if it never changes")
        }
        (true, Some(_)) => {
            "no pin can go here, so move it into the prose, or use a `working` block".into()
        }
        _ if pins.is_empty() => {
            format!("write `{named}`, or `{literal}` if it is no result")
        }
        _ => format!(
            "write {}, or `{literal}` if it is no result",
            pins.join(" or ")
        ),
    })
}
