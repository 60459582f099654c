//! What the cursor stands on, and which examples a name there may come from.

use std::ops::Range;
use std::sync::Arc;

use super::view::View;
use crate::check::Checked;
use crate::document::{Document, Fence};
use crate::examples::{Example, Examples};
use crate::figure::text::is_letter;
use crate::rules::Status;

pub type InScope = Vec<Arc<Example>>;

pub enum Subject {
    Example(Arc<Example>),
    Function(String),
    /// A pin's formula or a name; several, for an unpinned figure that fits several values.
    Formulas(Vec<String>, InScope),
    /// A figure that no value stands behind.
    Figure(Status),
}

/// A subject and its bytes in the file.
pub type Found = (Subject, Range<usize>);

pub fn subject(view: &View, offset: usize) -> Option<Found> {
    if view.is_examples_file() {
        return name_at(view, offset, enclosing_example(view, offset));
    }
    view.inspect(|document, checked| {
        let mut names = document.scopes.iter().flat_map(|scope| &scope.names);
        if let Some((name, range)) = names.find(|(_, range)| touches(range, offset)) {
            let example = view.analysis.examples.get(name)?;
            return Some((Subject::Example(Arc::clone(example)), range.clone()));
        }
        if fence_at(document, offset).is_some() {
            return name_at(view, offset, scope_at(view, document, checked, offset));
        }
        pin_at(view, document, checked, offset)
            .or_else(|| figure_at(view, document, checked, offset))
    })?
}

fn touches(range: &Range<usize>, offset: usize) -> bool {
    range.start <= offset && offset <= range.end
}

fn members(checked: &Checked, scope: Option<usize>) -> InScope {
    scope.map_or_else(Vec::new, |scope| checked.scopes[scope].examples.clone())
}

pub fn fence_at<'a>(document: &'a Document, offset: usize) -> Option<&'a Fence> {
    document.fences.iter().find(|it| touches(&it.range, offset))
}

pub fn scope_at(view: &View, document: &Document, checked: &Checked, offset: usize) -> InScope {
    if let Some(fence) = fence_at(document, offset) {
        // By lines, since the body is seldom TOML while it is being typed.
        let own = fence.body.lines().find_map(|line| {
            let value = line.trim().strip_prefix("example")?.trim_start();
            let name = value.strip_prefix('=')?.split(['"', '\'']).nth(1)?;
            view.analysis.examples.get(name)
        });
        return own.map_or_else(|| members(checked, fence.scope), |it| vec![Arc::clone(it)]);
    }
    let starts = (document.passages.iter()).map(|it| (it.source_range(0..0).start, it.scope));
    let last = starts.filter(|(start, _)| *start <= offset).max();
    members(checked, last.and_then(|(_, scope)| scope))
}

/// In an examples file: the example of the nearest header above, if that is an example's.
pub fn enclosing_example(view: &View, offset: usize) -> InScope {
    let source = &view.buffer.source;
    let above = &source.text[..source.line_range(source.line_of(offset)).end];
    let header = above.lines().rev().find_map(|line| {
        let name = line.strip_prefix('[')?.split([']', '.']).next()?;
        Some(name.trim_matches([' ', '"', '\'']))
    });
    let example = header.and_then(|name| view.analysis.examples.get(name));
    example.cloned().into_iter().collect()
}

fn pin_at(view: &View, document: &Document, checked: &Checked, offset: usize) -> Option<Found> {
    let pins = || {
        let passages = document.passages.iter();
        passages.flat_map(|passage| passage.pins.iter().map(|pin| (pin, passage.scope)))
    };
    if let Some((pin, scope)) = pins().find(|(pin, _)| pin.source.contains(&offset)) {
        let scope = members(checked, scope);
        let written = &view.text()[pin.source.clone()];
        let target = written
            .rfind(pin.formula.as_str())
            .map(|at| at..at + pin.formula.len());
        let is_in_formula = target.is_some_and(|it| touches(&it, offset - pin.source.start));
        let whole = match pin.formula.trim() {
            "literal" => Subject::Figure(Status::Literal),
            formula => Subject::Formulas(vec![formula.into()], scope.clone()),
        };
        let name = is_in_formula.then(|| name_at(view, offset, scope));
        return name.flatten().or(Some((whole, pin.source.clone())));
    }
    // The cells of a pinned column lie outside their pin.
    checked.claims.iter().find_map(|claim| {
        let range = document.passages[claim.passage].source_range(claim.range());
        let item = claim.item.filter(|_| touches(&range, offset))?;
        let (pin, scope) = pins().find(|(pin, _)| pin.id == claim.pin)?;
        let cell = match pin.formula.trim() {
            name if name.chars().all(is_in_name) => format!("{name}[{item}]"),
            formula => format!("({formula})[{item}]"),
        };
        Some((
            Subject::Formulas(vec![cell], members(checked, scope)),
            range,
        ))
    })
}

fn figure_at(view: &View, document: &Document, checked: &Checked, offset: usize) -> Option<Found> {
    checked.figures.iter().find_map(|seen| {
        let passage = checked.passage(document, seen.passage);
        let range = passage.source_range(seen.figure.range.clone());
        if !touches(&range, offset) {
            return None;
        } else if passage.exemption.is_some() {
            return Some((Subject::Figure(Status::Skipped), range));
        }
        let scope = passage.scope.map(|scope| &checked.scopes[scope]);
        let rounding = view.analysis.settings.check.rounding;
        let names = scope.into_iter().flat_map(|scope| {
            let fitting = scope.fitting(&seen.figure, rounding);
            fitting.map(|candidate| scope.name_of(&candidate))
        });
        let subject = match names.collect::<Vec<_>>() {
            names if names.is_empty() => Subject::Figure(seen.status),
            names => Subject::Formulas(names, members(checked, passage.scope)),
        };
        Some((subject, range))
    })
}

/// Whether a character may be part of `name` or `example.name`.
pub fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || is_letter(letter) || letter == '_' || letter == '.'
}

/// The value, example or function that the word at `offset` names.
fn name_at(view: &View, offset: usize, scope: InScope) -> Option<Found> {
    let (text, examples): (_, &Examples) = (view.text(), &view.analysis.examples);
    let start = text[..offset].trim_end_matches(is_in_name).len();
    let after = text[offset..].trim_start_matches(is_in_name);
    let range = start..text.len() - after.len();
    let word = &text[range.clone()];
    if after.starts_with('(') {
        let function = examples.functions().get(word)?;
        return Some((Subject::Function(function.name.clone()), range));
    }
    let first = word.split('.').next()?;
    let is_value = examples.resolve(word, &scope).entry.is_some();
    if is_value && (first == word || offset > start + first.len()) {
        return Some((Subject::Formulas(vec![word.into()], scope), range));
    }
    let example = Arc::clone(examples.get(first)?);
    Some((Subject::Example(example), start..start + first.len()))
}
