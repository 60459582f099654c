//! Evaluating a pin's formula among the examples in scope.

use std::ops::Range;
use std::sync::Arc;

use super::chunks::code_of;
use super::{Entry, Example, Examples, names, units};
use crate::core::limits::MAX_STEPS;
use crate::core::{
    Evaluator, Expr, Fault, Formula, FormulaError, Measure, Name, Node, Value, canonical, is_name,
};
use crate::diagnostic::{Code, Related};

#[derive(Debug, Clone)]
pub struct Resolution {
    pub result: Result<Value, ResolveError>,
    /// Whether prose must equal the value: a typed input, or an index, list or negation of some.
    pub exact: bool,
    /// Whether it is a change, whose sign the words around its figure must fit.
    pub signed: bool,
    pub unit: Measure,
    /// With its conversions written in. Nothing where it is a name, or has an error.
    pub formula: Option<Formula>,
    /// The example and the position in its entries, where the formula is a name, perhaps negated
    /// or indexed.
    pub entry: Option<(Arc<Example>, usize)>,
    /// The examples that it read, that of `entry` aside.
    others: Vec<Arc<Example>>,
}

#[derive(Debug, Clone)]
pub enum ResolveError {
    /// The cause is in an examples file, and has its diagnostic there.
    AlreadyReported,
    Invalid {
        code: Code,
        message: String,
        help: Option<String>,
        /// Bytes of the formula.
        range: Range<usize>,
        /// Where the values that do not fit get their units.
        related: Vec<Related>,
    },
}

impl Resolution {
    /// To how many digits prose may round it with no hedge.
    pub fn significant(&self) -> Option<u8> {
        (self.entry.as_ref()).and_then(|(example, at)| example.entries[*at].significant)
    }

    /// The examples that the formula read, even if it then failed.
    pub fn examples(&self) -> impl Iterator<Item = &Arc<Example>> {
        self.entry
            .iter()
            .map(|(example, _)| example)
            .chain(&self.others)
    }
}

impl From<FormulaError> for ResolveError {
    fn from(error: FormulaError) -> Self {
        let FormulaError {
            kind,
            message,
            help,
            range,
        } = error;
        match kind {
            Fault::Upstream => Self::AlreadyReported,
            _ => Self::Invalid {
                code: code_of(kind),
                message,
                help,
                range,
                related: Vec::new(),
            },
        }
    }
}

type Found<'a> = (&'a Arc<Example>, usize);

/// The names that one formula can see.
struct Scope<'a> {
    examples: &'a Examples,
    members: &'a [Arc<Example>],
    formula: &'a str,
}

impl Examples {
    pub fn resolve(&self, formula: &str, scope: &[Arc<Example>]) -> Resolution {
        self.resolve_on_page(formula, scope, &mut 0)
    }

    /// The formulas of one page share an allowance. `steps` is how much of it they have used.
    pub fn resolve_on_page(
        &self,
        formula: &str,
        scope: &[Arc<Example>],
        steps: &mut u64,
    ) -> Resolution {
        let scope = Scope {
            examples: self,
            members: scope,
            formula,
        };
        if let Some((example, at)) = scope.plain_name() {
            let entry = &example.entries[at];
            return Resolution {
                result: entry.value.clone().ok_or(ResolveError::AlreadyReported),
                exact: entry.exact,
                signed: entry.signed,
                unit: entry.unit.clone(),
                formula: None,
                entry: Some((Arc::clone(example), at)),
                others: Vec::new(),
            };
        }
        match Formula::parse(formula) {
            Ok(formula) => scope.resolve(&formula, steps),
            Err(error) => Resolution {
                result: Err(error.into()),
                exact: false,
                signed: false,
                unit: Measure::default(),
                formula: None,
                entry: None,
                others: Vec::new(),
            },
        }
    }

    /// One line with the numbers put in: `100 / 80 − 1 = 25%`. A bare name shows the working of
    /// its own formula. Nothing for an input, or where there is no value.
    pub fn working(&self, formula: &str, scope: &[Arc<Example>]) -> Option<String> {
        let resolution = self.resolve(formula, scope);
        let (formula, members) = match (&resolution.formula, &resolution.entry) {
            (Some(formula), _) => (formula, scope),
            (None, Some((example, at))) => (
                example.entries[*at].formula.as_ref()?,
                std::slice::from_ref(example),
            ),
            (None, None) => return None,
        };
        let scope = Scope {
            examples: self,
            members,
            formula: formula.text(),
        };
        let unit_of = |name: &Name| {
            scope
                .entry(name)
                .map(|it| it.unit.clone())
                .unwrap_or_default()
        };
        let result = resolution.result.as_ref().ok()?;
        scope
            .run(formula.root(), |it, expr| {
                it.working(expr, &unit_of, result, &resolution.unit)
            })
            .ok()
    }

    /// A formula with its conversions written in, and its unit.
    pub fn formula(&self, text: &str, members: &[Arc<Example>]) -> Option<(Formula, Measure)> {
        let scope = Scope {
            examples: self,
            members,
            formula: text,
        };
        scope.checked(&Formula::parse(text).ok()?).ok()
    }
}

impl<'a> Scope<'a> {
    /// Most pins are `name` or `example.name`, and need no parsing.
    fn plain_name(&self) -> Option<Found<'a>> {
        let text = self.formula.trim();
        let (example, name) = text
            .split_once('.')
            .map_or((None, text), |(a, b)| (Some(a), b));
        (is_name(name) && example.is_none_or(is_name)).then(|| self.find(example, name).ok())?
    }

    fn find_name(&self, name: &Name) -> Result<Found<'a>, FormulaError> {
        self.find(name.example.as_deref(), &name.name)
    }

    fn find(&self, example: Option<&str>, name: &str) -> Result<Found<'a>, FormulaError> {
        let searched = match example {
            None => self.members,
            Some(other) => std::slice::from_ref(self.examples.get(other).ok_or_else(|| {
                match self.examples.unreadable {
                    true => FormulaError::upstream(),
                    false => names::unknown_example(other, self.formula, self.examples.names()),
                }
            })?),
        };
        let mut found = searched
            .iter()
            .filter_map(|it| Some((it, it.position(name)?)));
        let Some(first) = found.next() else {
            return Err(self.unknown(&canonical(name), searched, example.is_none()));
        };
        let Some((second, _)) = found.find(|(other, _)| other.name != first.0.name) else {
            return Ok(first);
        };
        let (a, b) = (&first.0.name, &second.name);
        Err(FormulaError::new(
            Fault::UnknownName,
            format!("both `{a}` and `{b}` have a value `{name}`"),
        )
        .help(format!("write `{a}.{name}` or `{b}.{name}`")))
    }

    fn unknown(&self, name: &str, searched: &[Arc<Example>], is_bare: bool) -> FormulaError {
        if is_bare
            && (self.examples.unreadable
                || names::uses_refused(self.formula, self.examples.names()))
        {
            return FormulaError::upstream();
        }
        let mut error = match searched {
            [] => FormulaError::new(
                Fault::UnknownName,
                format!("no example is in scope, so `{name}` names nothing"),
            ),
            _ => names::unknown_value(
                name,
                self.formula,
                &searched.iter().map(|it| &**it).collect::<Vec<_>>(),
            ),
        };
        if is_bare && error.help.is_none() {
            let owner = self
                .examples
                .iter()
                .take(2_000)
                .find(|it| it.get(name).is_some());
            let owner = owner
                .map(|it| it.name.as_str())
                .or(searched.is_empty().then_some("NAME"));
            error.help = owner
                .map(|it| format!("write `{it}.{name}`, or put `<!-- example: {it} -->` above it"));
        }
        error
    }

    fn run<T>(
        &self,
        expr: &Expr,
        work: impl FnOnce(&mut Evaluator, &Expr) -> Result<T, FormulaError>,
    ) -> Result<T, FormulaError> {
        let functions = self.examples.functions();
        let lookup = |name: &Name| {
            let (example, at) = self.find_name(name)?;
            example.entries[at]
                .value
                .clone()
                .ok_or_else(FormulaError::upstream)
        };
        work(
            &mut Evaluator::new(functions, self.examples.arithmetic.rounding, &lookup),
            expr,
        )
    }

    fn entry(&self, name: &Name) -> Result<&'a Entry, FormulaError> {
        self.find_name(name)
            .map(|(example, at)| &example.entries[at])
    }

    fn checked(&self, formula: &Formula) -> Result<(Formula, Measure), FormulaError> {
        let in_scope = |name: &str| self.members.iter().any(|it| it.get(name).is_some());
        (self.examples).checked(formula, &in_scope, &|name| self.entry(name))
    }

    fn explain(&self, error: FormulaError, root: &Expr) -> ResolveError {
        let names = (error.kind == Fault::Unit).then(|| units::names_within(root, &error.range));
        let mut error = ResolveError::from(error);
        if let ResolveError::Invalid { related, .. } = &mut error {
            for (example, at) in names
                .into_iter()
                .flatten()
                .filter_map(|it| self.find_name(it).ok())
            {
                let entry = &example.entries[at];
                related.push(units::definition(
                    self.examples.definition_span(example, entry),
                    entry,
                ));
            }
        }
        error
    }

    fn resolve(&self, written: &Formula, steps: &mut u64) -> Resolution {
        let checked = self.checked(written);
        let (formula, unit) = checked
            .clone()
            .map_or_else(|_| Default::default(), |(it, unit)| (Some(it), unit));
        let expr = formula.as_ref().unwrap_or(written).root();
        let result = checked.and_then(|_| {
            self.run(expr, |evaluator, expr| {
                let earlier = *steps;
                evaluator.count_steps(earlier);
                let outcome = evaluator.evaluate(expr);
                *steps = evaluator.steps_taken();
                outcome.map_err(|error| match earlier > 0 && *steps > MAX_STEPS {
                    true => error
                        .help("a page's formulas share this limit; compute it in examples.toml"),
                    false => error,
                })
            })
        });
        let mut subject = expr;
        while let Node::Negate(inner) | Node::Index(inner, _) | Node::Slice(inner, ..) =
            &subject.node
        {
            subject = inner;
        }
        let entry = match &subject.node {
            Node::Name(name) => self
                .find_name(name)
                .ok()
                .map(|(example, at)| (Arc::clone(example), at)),
            _ => None,
        };
        let mut resolution = Resolution {
            result: result.map_err(|error| self.explain(error, expr)),
            exact: false,
            signed: false,
            unit,
            formula: formula.clone(),
            entry,
            others: Vec::new(),
        };
        self.examples.defined.each_name(expr, &mut |name| {
            let read = match &name.example {
                Some(example) => self.examples.get(example),
                None => self.members.iter().find(|it| it.get(&name.name).is_some()),
            };
            let is_new =
                |read: &&Arc<Example>| !resolution.examples().any(|it| Arc::ptr_eq(it, read));
            let read = read.filter(is_new).cloned();
            resolution.others.extend(read);
        });
        let is_exact = |name: &Name| {
            self.find_name(name)
                .is_ok_and(|(it, at)| it.entries[at].exact)
        };
        resolution.exact = names::is_exact(expr, &is_exact);
        let is_signed =
            |name: &Name| (self.find_name(name)).is_ok_and(|(it, at)| it.entries[at].signed);
        resolution.signed = names::is_signed(expr, self.examples.functions(), &is_signed);
        resolution
    }
}
