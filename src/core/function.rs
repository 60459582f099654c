//! A function as data: a built-in one, or an author's own.

use serde::Deserialize;

use super::lexer::{canonical, is_name};
use super::limits::MAX_PARAMETERS;
use super::primitives::Primitive;
use super::{Expr, Fault, Formula, FormulaError, Name};

#[derive(Debug, Clone)]
pub struct Function {
    pub name: String,
    pub parameters: Vec<Parameter>,
    /// How many of the last parameters may be left out.
    pub optional: usize,
    /// What stands for those, where the body is a formula.
    pub defaults: Vec<Expr>,
    /// Whether any number of further arguments may follow.
    pub variadic: bool,
    pub body: Body,
    /// Whether the result is shown as a percentage; nothing leaves that to the arithmetic.
    pub percent: Option<bool>,
    /// Whether it is shown as one where its first argument is.
    pub keeps_percent: bool,
    /// Whether its steps carry more digits than its result.
    pub guarded: bool,
    /// Whether a reader knows it by its name, so that its formula would explain nothing.
    pub familiar: bool,
    /// The unit of its result.
    pub gives: Option<String>,
    /// Whether the result is a change, whose sign says which way something went.
    pub signed: bool,
    /// What it does with units, where no body shows that.
    pub units: Option<UnitRule>,
    /// A built-in's body calls built-ins only, whatever the author has shadowed.
    pub built_in: bool,
    #[cfg_attr(not(test), expect(dead_code, reason = "for docs/functions.md"))]
    pub group: String,
    pub about: String,
    /// A call and what [`super::show`] gives for it, joined by ` = ` or ` ≈ `.
    #[cfg_attr(not(test), expect(dead_code, reason = "for docs/functions.md"))]
    pub example: String,
}

#[derive(Debug, Clone)]
pub struct Parameter {
    pub name: String,
    pub shape: Shape,
    /// The unit that it counts in. An argument with a unit is converted to a bare number of it.
    pub unit: Option<String>,
}

/// What a built-in function does with the units of its arguments.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum UnitRule {
    /// The result has the unit of the first.
    First,
    /// The same, for a sum.
    Total,
    /// All are brought to one unit, which the result has.
    Common,
    /// The first may have any unit, and the result has none.
    Dropped,
    Root,
    Product,
    Magnitude,
    /// It gives no value, and so suits any unit.
    Any,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    /// Given a list, the function is called once for each element.
    One,
    List,
    /// Passed as it is.
    Any,
}

#[derive(Debug, Clone)]
pub enum Body {
    Formula(Formula),
    Primitive(Primitive),
    /// `if`, which evaluates only what it needs.
    Choice,
    /// These two take a formula as an argument.
    Scan,
    Solve,
    /// An author's function with an error that has been reported.
    Broken,
}

impl Function {
    /// An author's function from its `name(a, b)`, with no body yet.
    pub fn declare(signature: &str) -> Result<Self, FormulaError> {
        let unreadable = || {
            FormulaError::syntax(format!("`{signature}` is not a name with parameters"))
                .help("write a function as `\"after_fee(amount, fee)\" = \"amount * (1 - fee)\"`")
        };
        let signature = canonical(signature);
        let (name, rest) = signature.split_once('(').ok_or_else(unreadable)?;
        let list = rest
            .trim_end()
            .strip_suffix(')')
            .ok_or_else(unreadable)?
            .trim();
        let names: Vec<&str> = list.split_terminator(',').map(str::trim).collect();
        if !is_name(name.trim()) || !names.iter().all(|name| is_name(name)) {
            return Err(unreadable());
        }
        if names.len() > MAX_PARAMETERS {
            let message = format!("a function has at most {MAX_PARAMETERS} parameters");
            return Err(FormulaError::new(Fault::Limit, message));
        }
        if let Some(at) = (0..names.len()).find(|at| names[..*at].contains(&names[*at])) {
            return Err(FormulaError::syntax(format!(
                "two parameters are named `{}`",
                names[at]
            )));
        }
        let parameter = |name: &str| Parameter {
            name: name.into(),
            shape: Shape::Any,
            unit: None,
        };
        Ok(Self {
            name: name.trim().into(),
            parameters: names.into_iter().map(parameter).collect(),
            optional: 0,
            defaults: Vec::new(),
            keeps_percent: false,
            guarded: false,
            familiar: false,
            gives: None,
            variadic: false,
            body: Body::Broken,
            percent: None,
            signed: false,
            units: None,
            built_in: false,
            group: String::new(),
            about: String::new(),
            example: String::new(),
        })
    }

    pub fn signature(&self) -> String {
        let names: Vec<&str> = self.parameters.iter().map(|it| it.name.as_str()).collect();
        let more = if self.variadic { ", …" } else { "" };
        format!("{}({}{more})", self.name, names.join(", "))
    }

    pub fn formula(&self) -> Option<&Formula> {
        match &self.body {
            Body::Formula(formula) => Some(formula),
            _ => None,
        }
    }

    /// A call's arguments, and then the defaults of those that it leaves out.
    pub fn with_defaults<'a>(
        &'a self,
        given: &'a [Expr],
    ) -> impl Iterator<Item = &'a Expr> + Clone {
        let missing = self.parameters.len().saturating_sub(given.len());
        given
            .iter()
            .chain(&self.defaults[self.defaults.len().saturating_sub(missing)..])
    }

    /// Whether it is only a step of other built-in functions.
    pub fn is_internal(&self) -> bool {
        self.built_in && self.name.starts_with('_')
    }

    /// Which argument is a `… -> …`, and how one looks.
    pub(super) fn lambda(&self) -> Option<(usize, &'static [&'static str])> {
        match self.body {
            Body::Scan => Some((2, &["state", "item"])),
            Body::Solve => Some((0, &["x"])),
            _ => None,
        }
    }

    /// Which parameter a name in the body stands for.
    pub fn position_of(&self, name: &Name) -> Option<usize> {
        let mut parameters = self.parameters.iter();
        parameters.position(|it| name.example.is_none() && *it.name == *name.name)
    }

    pub(super) fn accepts(&self, count: usize) -> Result<(), FormulaError> {
        let (least, most) = (self.parameters.len() - self.optional, self.parameters.len());
        if count >= least && (count <= most || self.variadic) {
            return Ok(());
        }
        let wanted = match (least, most) {
            _ if self.variadic => "a list or several arguments".into(),
            (1, 1) => "1 argument".into(),
            _ if least == most => format!("{most} arguments"),
            _ if least + 1 == most => format!("{least} or {most} arguments"),
            _ => format!("{least} to {most} arguments"),
        };
        let error = FormulaError::mistyped(format!(
            "`{}` takes {wanted}, not {count}",
            self.signature()
        ));
        Err(match &self.parameters[..] {
            [only] if only.shape == Shape::List && count > 1 => error.help(format!(
                "a list has square brackets: `{}([1, 2, 3])`",
                self.name
            )),
            _ if count > most => error.help(super::lexer::NO_SEPARATORS),
            _ => error,
        })
    }
}
