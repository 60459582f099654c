//! What a name in a formula means, and what to say where it means nothing.

use super::Example;
use crate::core::{Expr, Fault, Formula, FormulaError, Functions, Measure, Name, Node, is_name};

/// Whether a formula is an input under another name: negated, indexed or listed with others.
pub fn is_exact(expr: &Expr, name_is_exact: &impl Fn(&Name) -> bool) -> bool {
    match &expr.node {
        Node::Name(name) => name_is_exact(name),
        Node::Negate(inner) | Node::Index(inner, _) | Node::Slice(inner, ..) => {
            is_exact(inner, name_is_exact)
        }
        Node::List(items) => items.iter().all(|item| is_exact(item, name_is_exact)),
        _ => false,
    }
}

/// Whether a formula comes straight from a change, and so has a sign that prose must fit. Its
/// negation is a size.
pub fn is_signed(
    expr: &Expr,
    functions: &Functions,
    name_is_signed: &dyn Fn(&Name) -> bool,
) -> bool {
    let signed = |inner| is_signed(inner, functions, name_is_signed);
    match &expr.node {
        Node::Name(name) => name_is_signed(name),
        Node::Index(inner, _) | Node::Slice(inner, ..) | Node::Converted(inner, _) => signed(inner),
        Node::List(items) => items.iter().all(signed),
        Node::Call(name, arguments, _) => functions.get(name).is_some_and(|function| {
            let picks = matches!(&**name, "round" | "at" | "between" | "min" | "max");
            match function.formula() {
                _ if function.built_in => {
                    function.signed
                        || (picks && arguments.len() <= 2 && arguments.first().is_some_and(signed))
                }
                Some(body) => {
                    matches!(body.root().node, Node::Call(..))
                        && is_signed(body.root(), functions, &|_| false)
                }
                None => false,
            }
        }),
        _ => false,
    }
}

/// Whether `formula` uses a name that has been refused, such as `net-change`. The formula's own
/// error would then have the same cause.
pub fn uses_refused<'a>(formula: &str, names: impl Iterator<Item = &'a str>) -> bool {
    names
        .take(2_000)
        .any(|name| !name.is_empty() && !is_name(name) && formula.contains(name))
}

pub fn unknown_example<'a>(
    name: &str,
    formula: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> FormulaError {
    if uses_refused(formula, known.clone()) {
        return FormulaError::upstream();
    }
    FormulaError::new(Fault::UnknownName, format!("there is no example `{name}`"))
        .suggest(name, known)
}

/// `name` is in none of the `searched` examples.
pub fn unknown_value(name: &str, formula: &str, searched: &[&Example]) -> FormulaError {
    let refused = searched.iter().flat_map(|it| &it.index().1);
    if uses_refused(formula, refused.map(String::as_str)) {
        return FormulaError::upstream();
    }
    let is_value = |name: &str| searched.iter().any(|it| it.get(name).is_some());
    let words = formula.split(|c: char| !(c.is_alphanumeric() || "_-".contains(c)));
    let mut hyphenated = words
        .map(|it| it.trim_matches('-'))
        .filter(|it| it.contains('-') && it.contains(name));
    if let Some(typed) = hyphenated.find(|it| is_value(&it.replace('-', "_"))) {
        return FormulaError::syntax(format!("the hyphen in `{typed}` would be read as a minus"))
            .help(format!("did you mean `{}`?", typed.replace('-', "_")));
    }
    let owners: Vec<&str> = searched
        .iter()
        .map(|example| example.name.as_str())
        .collect();
    let message = format!("there is no value `{name}` in `{}`", owners.join("` or `"));
    let error = FormulaError::new(Fault::UnknownName, message);
    let after_digits = name.trim_start_matches(|c: char| c.is_ascii_digit());
    if after_digits != name && (Formula::is_constant(after_digits) || is_value(after_digits)) {
        return error.help("to multiply, write `*`");
    }
    if after_digits != name && Measure::parse(after_digits).is_some() {
        return error.help("put a space between a number and its unit");
    }
    error.suggest(name, searched.iter().flat_map(|it| it.index().0.like(name)))
}
