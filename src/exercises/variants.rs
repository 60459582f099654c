//! A scope with other inputs. Each variant is the author's own text with other figures, and has
//! passed the same checks as the page.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::blank::{Blank, blanks, pins_of_claims};
use super::excerpt::{Excerpt, contents};
use super::fairness::is_fair;
use super::inputs::Inputs;
use super::key::Why;
use super::resolver::Resolver;
use super::restate::Restated;
use crate::check::{Checked, Checks};
use crate::core::Value;
use crate::document::{Document, Passage, Pin};
use crate::edit;
use crate::examples::{Examples, Lock, Redraw};
use crate::order::Order;
use crate::prose::Text;
use crate::source::Edit;

const MOST_VARIANTS: usize = 7;
/// Most draws may break an assertion, which costs little to find.
const MOST_DRAWS: usize = 1_000;
const MOST_CHECKED: usize = 60;

/// The excerpt as its author wrote it.
struct First<'a> {
    document: &'a Document<'a>,
    checked: &'a Checked,
    checks: Checks<'a>,
    scope: usize,
    /// The scope's claims, each with its pin's text, the pin, and its value.
    claims: Vec<(usize, Range<usize>, &'a Pin, Value)>,
    texts: Vec<Text<'a>>,
    blanks: Vec<Blank>,
    /// If not, its author means the reader to compute from other figures.
    is_fair: bool,
}

/// Hands each variant to `take`, with its checks and the index of the scope in it. Where there is
/// none, this gives the reason.
pub fn variants(
    excerpt: &Excerpt,
    checks: Checks,
    mut take: impl FnMut(&Document, &Checked, Checks, usize) -> Result<(), &'static str>,
) -> Result<(), String> {
    let lock = Lock::default();
    let checks = Checks {
        lock: &lock,
        ..checks
    };
    let (document, checked) = checks.page(&excerpt.source);
    let scope = excerpt
        .scope(&document)
        .ok_or("its scope cannot be cut out of the page")?;
    let first = First::new(&document, &checked, checks, scope);
    let members = &checked.scopes[scope].examples;
    let shown = first.given();
    let shown = shown.filter_map(|it| {
        Some(
            checks
                .examples
                .formula(&it.2.formula, members)?
                .0
                .root()
                .clone(),
        )
    });
    let shown: Vec<_> = shown.collect();
    let has_block = document.fences.iter().any(|it| it.scope == Some(scope));
    let mut inputs = Inputs::new(checks.examples, members, (!has_block).then_some(&shown));
    if inputs.is_empty() {
        return Err(
            "no figure in sight depends on an input that has `min` and `max`, or `choices`".into(),
        );
    }
    let redraw = Redraw::new(checks.examples, &checked.reads, members);
    let mut questions = FxHashSet::from_iter([first.question(checks.examples, has_block)]);
    let (mut reasons, mut drawn) = (BTreeMap::<String, usize>::new(), Vec::new());
    let (mut found, mut tried) = (0, 0);
    for _ in 0..MOST_DRAWS {
        let draws = inputs.draw();
        if drawn.contains(&draws) {
            continue;
        }
        let (examples, fault) = redraw.with(&draws);
        let outcome = fault.map_or(Ok(()), Err).and_then(|()| {
            let question = first.question(&examples, has_block);
            if questions.contains(&question) {
                return Err("the question would read the same".into());
            }
            let source = edit::apply(&excerpt.source, &first.edits(&examples)?);
            let checks = Checks {
                examples: &examples,
                ..checks
            };
            let (document, checked) = checks.page(&source);
            tried += 1;
            first.accepts(&document, &checked, &examples)?;
            take(&document, &checked, checks, scope)?;
            questions.insert(question);
            Ok(())
        });
        match outcome {
            Ok(()) => found += 1,
            Err(reason) => *reasons.entry(reason).or_default() += 1,
        }
        drawn.push(draws);
        if found == MOST_VARIANTS || tried == MOST_CHECKED {
            break;
        }
    }
    match reasons.into_iter().max_by_key(|it| it.1) {
        Some((reason, _)) if found == 0 => Err(format!(
            "every draw was dropped, most often because {reason}"
        )),
        _ => Ok(()),
    }
}

impl<'a> First<'a> {
    fn new(
        document: &'a Document<'a>,
        checked: &'a Checked,
        checks: Checks<'a>,
        scope: usize,
    ) -> Self {
        let read = |passage| Text::read(passage, document.locale, &checks.settings.ignore);
        let mut first = Self {
            document,
            checked,
            checks,
            scope,
            claims: Vec::new(),
            texts: document.passages.iter().map(read).collect(),
            blanks: Vec::new(),
            is_fair: true,
        };
        first.blanks = first.blanks_of(document, checked, checks.examples);
        first.is_fair = is_fair(document, checked, checks, scope, &first.blanks);
        let own = pins_of_claims(document, checked).filter(|it| it.1.scope == Some(scope));
        let mut resolver = first.resolver(checks.examples);
        let own = own.filter_map(|(at, _, pin, within)| {
            Some((
                at,
                within,
                pin,
                resolver.value(&pin.formula, checked.claims[at].item)?,
            ))
        });
        first.claims = own.collect();
        first
    }

    fn blanks_of(&self, document: &Document, checked: &Checked, examples: &Examples) -> Vec<Blank> {
        let mut all = blanks(document, checked, examples, self.checks.settings.rounding);
        all.retain(|it| it.scope == Some(self.scope));
        all
    }

    fn resolver<'e>(&self, examples: &'e Examples) -> Resolver<'e> {
        Resolver::new(examples, &self.checked.scopes[self.scope].examples)
    }

    /// The claims that are not answers, nor an answer said again in a worked solution.
    fn given(&self) -> impl Iterator<Item = &(usize, Range<usize>, &'a Pin, Value)> {
        let asked = self.claims.iter().filter(|it| it.2.is_blank);
        let asked: FxHashSet<_> = asked.map(|it| it.2.formula.trim()).collect();
        (self.claims.iter()).filter(move |it| !asked.contains(it.2.formula.trim()))
    }

    /// What the reader is given. A block may show any value of the scope.
    fn question(&self, examples: &Examples, has_block: bool) -> String {
        let mut resolver = self.resolver(examples);
        let given = self
            .given()
            .filter_map(|it| resolver.value(&it.2.formula, self.checked.claims[it.0].item));
        let members = self.checked.scopes[self.scope]
            .examples
            .iter()
            .filter(|_| has_block);
        let entries = members
            .filter_map(|it| examples.get(&it.name))
            .flat_map(|it| &it.entries);
        let all = given.chain(entries.filter_map(|it| it.value.clone().filter(|_| it.is_input())));
        all.map(|it| crate::core::show(&it) + "\n").collect()
    }

    fn edits(&self, examples: &Examples) -> Result<Vec<Edit>, &'static str> {
        let mut edits = Vec::new();
        let (mut before, mut after) =
            (self.resolver(self.checks.examples), self.resolver(examples));
        for (at, within, pin, old) in &self.claims {
            let claim = &self.checked.claims[*at];
            let text = &self.texts[claim.passage];
            let restated = Restated {
                text,
                pin,
                within: within.clone(),
                claim,
                rounding: self.checks.settings.rounding,
                significant: before.resolve(&pin.formula).significant().unwrap_or(2),
            };
            let new = after
                .value(&pin.formula, claim.item)
                .ok_or("a pin would have no value")?;
            for (range, new) in restated.changes(old, &new)? {
                let edit = text.passage.edit(&self.document.source.text, range, &new);
                edits.push(edit.ok_or("markup stands within a figure that would change")?);
            }
        }
        edits.order_by_key(|edit| edit.range.start);
        edits.dedup_by(|later, earlier| later.range.start < earlier.range.end);
        Ok(edits)
    }

    fn accepts(
        &self,
        document: &Document,
        checked: &Checked,
        examples: &Examples,
    ) -> Result<(), String> {
        // Front matter is not varied, and the excerpt may hold parts of other scopes.
        let body = document.nodes.first().map_or(0, |(_, range)| range.start);
        let own: Vec<_> = contents(document)
            .filter(|it| it.0 == self.scope && it.1.end > body)
            .collect();
        let is_own = |at: usize| own.iter().any(|it| (it.1.start..=it.1.end).contains(&at));
        if let Some(fault) = checked
            .diagnostics
            .iter()
            .find(|it| is_own(it.span.range.start))
        {
            return Err(fault.message.clone());
        }
        let blanks = self.blanks_of(document, checked, examples);
        let holding = |checked: &Checked| {
            let is_own = |passage| {
                document
                    .passages
                    .get(passage)
                    .is_some_and(|it: &Passage| it.scope == Some(self.scope))
            };
            checked
                .claims
                .iter()
                .filter(|it| it.holds && is_own(it.passage))
                .count()
        };
        if blanks.len() != self.blanks.len() || holding(checked) < holding(self.checked) {
            return Err("a pin would no longer hold".into());
        }
        if self.is_fair
            && !is_fair(
                document,
                checked,
                Checks {
                    examples,
                    ..self.checks
                },
                self.scope,
                &blanks,
            )
        {
            return Err("the rounded figures in sight would lead to another answer".into());
        }
        let hides = |(new, old): (&Blank, &Blank)| {
            (new.masked.iter())
                .any(|why| matches!(why, Why::Advice(_)) || !old.masked.contains(why))
        };
        match blanks.iter().zip(&self.blanks).any(hides) {
            true => Err("a mistake would give the right answer".into()),
            false => Ok(()),
        }
    }
}
