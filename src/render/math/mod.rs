//! TeX to MathML, refusing what would display as something other than what was checked.
//!
//! math-core does the typesetting. What KaTeX takes beyond it is lowered here: a formula's macros
//! are expanded, and its tree is written again as a draft in the TeX that math-core has.
//! katex-rs would need no lowering, but it takes three times as long to compile, and its MathML is
//! not Core, which is all that Chromium draws.

mod draft;
mod fault;
mod lint;
mod macros;
mod numbering;
mod pinned;
mod plain;
mod tokens;
mod tree;
mod writer;

use std::collections::BTreeMap;

use crate::document::without_pins;
use crate::exercises::Tie;
use crate::figure::Locale;
use fault::Fault;
use macros::Macros;
use numbering::Numbering;
use tokens::{Kind, Token};
use writer::Writer;

/// A page's formulas.
#[derive(Default)]
pub(super) struct Typeset {
    /// In order. One that only defines macros gives no MathML.
    pub formulas: Vec<Result<String, Fault>>,
    /// The ids that `\label`s give.
    pub labels: Vec<String>,
    /// Those that do not stand alone, by their positions.
    pub ties: Vec<(usize, Tie)>,
}

/// Takes each formula of a page, with whether it is displayed. They share macros and numbers.
pub(super) fn typeset<'t>(
    formulas: impl Iterator<Item = (&'t str, bool)>,
    site_macros: &BTreeMap<String, String>,
    locale: Locale,
) -> Typeset {
    let formulas = formulas.map(|(typed, display)| (without_pins(typed), typed, display));
    let formulas: Vec<_> = formulas.collect();
    let mut macros = Macros::new(site_macros);
    let mut numbering = Numbering::new(formulas.iter().map(|(tex, ..)| &**tex));
    let mut drafts = Vec::with_capacity(formulas.len());
    let (mut ties, mut are_definitions_apart) = (Vec::new(), true);
    for (at, (tex, typed, display)) in formulas.iter().enumerate() {
        // Its definitions hold even if it is refused, so that one fault gives one error.
        let tokens = macros.expand(tex, locale);
        let (count, cites) = (numbering.count, tokens.iter().flatten().any(is_reference));
        let draft = lint::percent_signs(tex).and(tokens).and_then(|tokens| {
            pinned::refuse_given_digits(typed, &tokens, &macros)?;
            let mut writer = Writer::new(&mut numbering, *display);
            writer.formula(&tree::tree(tokens)?)?;
            Ok((writer.draft, *display))
        });
        let is_unseen = draft.as_ref().is_ok_and(|it| it.0.tex.trim().is_empty());
        are_definitions_apart &= is_unseen || !macros.has_defined;
        if cites
            || numbering.count > count
            || draft.is_err()
            || (macros.has_called && !are_definitions_apart)
        {
            ties.push((at, Tie::Page));
        } else if macros.has_defined && is_unseen {
            ties.push((at, Tie::Definitions(tex.to_string())));
        } else if macros.has_called {
            ties.push((at, Tie::Macros));
        }
        drafts.push(draft);
    }
    // A reference may come before its label, so none is filled in until all are known.
    let finish = |(draft, display): (draft::Draft, bool)| match draft.tex.trim() {
        "" => Ok(String::new()),
        _ => draft.to_mathml(display, &numbering),
    };
    Typeset {
        formulas: drafts.into_iter().map(|it| it.and_then(finish)).collect(),
        labels: numbering.labels.into_keys().collect(),
        ties,
    }
}

fn is_reference(token: &Token) -> bool {
    matches!(token.kind, Kind::Command(name) | Kind::Primitive(name) if name.ends_with("ref"))
}

pub(super) fn plain_text(mathml: &str) -> String {
    plain::text(mathml)
}
