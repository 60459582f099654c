//! Which function a name means, and whether a formula calls each rightly.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Expr, Fault, Formula, FormulaError, Function, Name, Node};

/// A set of functions. The built-in ones stand behind every set.
#[derive(Debug, Clone, Default)]
pub struct Functions {
    own: Vec<Function>,
    positions: FxHashMap<String, usize>,
}

static LIBRARY: LazyLock<Functions> = LazyLock::new(|| super::library::read().collect());

impl Functions {
    pub fn built_in() -> &'static Self {
        &LIBRARY
    }

    /// A name for a built-in function that no author's function can take.
    pub fn unshadowed(name: &str) -> Box<str> {
        format!("::{name}").into()
    }

    pub fn get(&self, name: &str) -> Option<&Function> {
        self.get_own(name)
            .or_else(|| LIBRARY.get_own(name.strip_prefix("::").unwrap_or(name)))
    }

    pub fn get_own(&self, name: &str) -> Option<&Function> {
        self.positions.get(name).map(|at| &self.own[*at])
    }

    #[cfg(test)]
    pub fn own(&self) -> &[Function] {
        &self.own
    }

    /// This set's own functions, and then the built-in ones that those do not shadow.
    pub fn iter(&self) -> impl Iterator<Item = &Function> {
        let visible = |function: &&Function| !self.positions.contains_key(&function.name);
        let all = self.own.iter().chain(LIBRARY.own.iter().filter(visible));
        all.filter(|it| !it.is_internal())
    }

    /// The function that a call names, if it takes so many arguments.
    pub fn find(&self, name: &str, arguments: usize) -> Result<&Function, FormulaError> {
        let function = self.get(name).ok_or_else(|| self.unknown(name))?;
        function.accepts(arguments).map(|()| function)
    }

    fn unknown(&self, name: &str) -> FormulaError {
        let error = FormulaError::new(Fault::UnknownName, format!("there is no function `{name}`"));
        let lower = name.to_lowercase();
        match OTHER_NAMES.iter().find(|(other, _)| *other == lower) {
            Some((_, ours)) => error.help(format!("did you mean `{ours}`?")),
            None if Formula::is_constant(&lower) => error.help("write `pi`, with no brackets"),
            None => error.suggest(name, self.iter().map(|it| it.name.as_str())),
        }
    }

    /// Finds the first wrong call or name, in branches that would not be evaluated too.
    pub fn check(
        &self,
        expr: &Expr,
        know: &mut dyn FnMut(&Name) -> Result<(), FormulaError>,
    ) -> Result<(), FormulaError> {
        let mut lambda = None;
        match &expr.node {
            Node::Name(name) => know(name),
            Node::Call(name, ..) if self.get(name).is_some_and(Function::is_internal) => {
                Err(self.unknown(name))
            }
            Node::Call(name, arguments, _) => {
                (self.find(name, arguments.len())).map(|function| lambda = function.lambda())
            }
            Node::Lambda(..) => Err(FormulaError::mistyped(
                "a formula with `->` is only the step of `scan`, or what `solve` solves",
            )),
            _ => Ok(()),
        }
        .map_err(|error| error.at(&expr.range))?;
        (expr.children().enumerate()).try_for_each(|(at, child)| {
            match (lambda.filter(|it| it.0 == at), &child.node) {
                (None, _) => self.check(child, know),
                (Some((_, wanted)), Node::Lambda(names, body)) if names.len() == wanted.len() => {
                    self.check(body, know)
                }
                (Some((_, wanted)), _) => {
                    let message =
                        format!("expected a formula such as `({}) -> …`", wanted.join(", "));
                    Err(FormulaError::mistyped(message).at(&child.range))
                }
            }
        })
    }
}

impl FromIterator<Function> for Functions {
    fn from_iter<I: IntoIterator<Item = Function>>(functions: I) -> Self {
        let own: Vec<Function> = functions.into_iter().collect();
        let positions = own.iter().map(|it| it.name.clone()).zip(0..).collect();
        Self { own, positions }
    }
}

/// What spreadsheets and other languages call our functions.
const OTHER_NAMES: &[(&str, &str)] = &[
    ("average", "mean"),
    ("avg", "mean"),
    ("len", "count"),
    ("length", "count"),
    ("std", "stdev"),
    ("sd", "stdev"),
    ("var", "variance"),
    ("correl", "correlation"),
    ("geomean", "geometric_mean"),
    ("quantile", "percentile"),
    ("fact", "factorial"),
    ("combin", "choose"),
    ("comb", "choose"),
    ("permut", "permutations"),
    ("edate", "add_months"),
    ("cumsum", "running_sum"),
    ("cagr", "annualize"),
];
