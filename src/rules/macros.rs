//! The rules read TeX as it is typed, so they vouch for nothing in a formula that calls a macro.

use rustc_hash::FxHashSet;

use super::Findings;
use crate::figure::text::run;
use crate::prose::Prose;

#[rustfmt::skip]
const DEFINERS: [&str; 9] = [
    "newcommand", "renewcommand", "providecommand", "def", "gdef", "edef", "xdef", "let",
    "DeclareMathOperator",
];

/// `site` names the macros of every page.
pub(super) fn unverify(prose: &Prose, site: &[String], findings: &mut Findings) {
    let mut names: FxHashSet<&str> = FxHashSet::default();
    // For each formula that calls one, its passage and its start.
    let mut callers = FxHashSet::default();
    for (index, text) in prose.texts.iter().enumerate() {
        for math in &text.passage.maths {
            let mut is_defined = false;
            for name in commands(&text.as_str()[math.range.clone()]) {
                if std::mem::replace(&mut is_defined, DEFINERS.contains(&name)) {
                    names.insert(name);
                } else if names.contains(name) || site.iter().any(|it| it == name) {
                    callers.insert((index, math.range.start));
                }
            }
        }
    }
    if callers.is_empty() {
        return;
    }
    findings.calls_macros = true;
    for ((index, range), status) in findings.verified.split_off(0) {
        let maths = &prose.texts[index].passage.maths;
        let later = &maths[maths.partition_point(|it| it.range.end <= range.start)..];
        let mut touched = later.iter().take_while(|it| it.range.start < range.end);
        match touched.any(|it| callers.contains(&(index, it.range.start))) {
            true => findings.unjudged((index, range), "macro"),
            false => findings.judged((index, range), status),
        }
    }
}

fn commands(mut tex: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (_, rest) = tex.split_once('\\')?;
        let letters = run(rest, |c| c.is_ascii_alphabetic());
        let name;
        (name, tex) = rest.split_at(rest.ceil_char_boundary(letters.max(1)));
        Some(name)
    })
}
