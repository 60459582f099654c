//! Functions as data: the built-in ones of `library.toml`, and an author's own.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::lexer::{canonical, is_name};
use super::limits::MAX_PARAMETERS;
use super::primitives::{PRIMITIVES, Primitive};
use super::{Expr, Fault, Formula, FormulaError, Name, Node};

#[derive(Debug, Clone)]
pub struct Function {
    pub name: String,
    pub parameters: Vec<Parameter>,
    /// How many of the last parameters may be left out.
    pub optional: usize,
    /// Whether any number of further arguments may follow.
    pub variadic: bool,
    pub body: Body,
    /// Whether the result is shown as a percentage; nothing leaves that to the arithmetic.
    pub percent: Option<bool>,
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

    /// Which parameter a name in the body stands for.
    pub fn position_of(&self, name: &Name) -> Option<usize> {
        let mut parameters = self.parameters.iter();
        parameters.position(|it| name.example.is_none() && *it.name == *name.name)
    }

    fn accepts(&self, count: usize) -> Result<(), FormulaError> {
        let (least, most) = (self.parameters.len() - self.optional, self.parameters.len());
        if count >= least && (count <= most || self.variadic) {
            return Ok(());
        }
        let wanted = match (least, most) {
            _ if self.variadic => "a list or several arguments".into(),
            (1, 1) => "1 argument".into(),
            _ if least == most => format!("{most} arguments"),
            _ => format!("{least} or {most} arguments"),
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

/// A set of functions. The built-in ones stand behind every set.
#[derive(Debug, Clone, Default)]
pub struct Functions {
    own: Vec<Function>,
    positions: FxHashMap<String, usize>,
}

static LIBRARY: LazyLock<Functions> = LazyLock::new(|| {
    let library: Library =
        toml::from_str(include_str!("library.toml")).expect("a test reads the library");
    library
        .function
        .into_iter()
        .map(Listed::into_function)
        .collect()
});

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
            .or_else(|| LIBRARY.get_own(name.trim_start_matches("::")))
    }

    pub fn get_own(&self, name: &str) -> Option<&Function> {
        self.positions.get(name).map(|at| &self.own[*at])
    }

    /// This set's own functions, and then the built-in ones that those do not shadow.
    pub fn iter(&self) -> impl Iterator<Item = &Function> {
        let visible = |function: &&Function| !self.positions.contains_key(&function.name);
        self.own.iter().chain(LIBRARY.own.iter().filter(visible))
    }

    /// The function that a call names, if it takes so many arguments.
    pub fn find(&self, name: &str, arguments: usize) -> Result<&Function, FormulaError> {
        let Some(function) = self.get(name) else {
            let error =
                FormulaError::new(Fault::UnknownName, format!("there is no function `{name}`"));
            let lower = name.to_lowercase();
            return Err(
                match OTHER_NAMES.iter().find(|(other, _)| *other == lower) {
                    Some((_, ours)) => error.help(format!("did you mean `{ours}`?")),
                    None => error.suggest(name, self.iter().map(|it| it.name.as_str())),
                },
            );
        };
        function.accepts(arguments).map(|()| function)
    }

    /// Finds the first wrong call or name, in branches that would not be evaluated too.
    pub fn check(
        &self,
        expr: &Expr,
        know: &mut dyn FnMut(&Name) -> Result<(), FormulaError>,
    ) -> Result<(), FormulaError> {
        match &expr.node {
            Node::Name(name) => know(name),
            Node::Call(name, arguments, _) => self.find(name, arguments.len()).map(drop),
            _ => Ok(()),
        }
        .map_err(|error| error.at(&expr.range))?;
        expr.children()
            .try_for_each(|child| self.check(child, know))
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
const OTHER_NAMES: [(&str, &str); 9] = [
    ("average", "mean"),
    ("avg", "mean"),
    ("len", "count"),
    ("length", "count"),
    ("log", "ln"),
    ("stdev", "volatility"),
    ("std", "volatility"),
    ("cumsum", "running_sum"),
    ("cagr", "annualize"),
];

#[derive(Deserialize)]
struct Library {
    function: Vec<Listed>,
}

/// One table of `library.toml`, which explains the keys.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Listed {
    signature: String,
    group: String,
    about: String,
    example: String,
    formula: Option<String>,
    lists: Vec<String>,
    optional: usize,
    variadic: bool,
    percent: Option<bool>,
    signed: bool,
    units: Option<UnitRule>,
    counts_in: FxHashMap<String, String>,
}

impl Listed {
    fn into_function(self) -> Function {
        let mut function = Function::declare(&self.signature).expect("a test reads the library");
        let primitive = PRIMITIVES.iter().find(|(name, _)| *name == function.name);
        let body = match (self.formula, primitive) {
            (Some(text), _) => {
                Body::Formula(Formula::parse(&text).expect("a test reads the library"))
            }
            (None, Some((_, primitive))) => Body::Primitive(*primitive),
            (None, None) => Body::Choice,
        };
        if !self.variadic && !matches!(body, Body::Choice) {
            for parameter in &mut function.parameters {
                let is_list = self.lists.contains(&parameter.name);
                parameter.shape = if is_list { Shape::List } else { Shape::One };
                parameter.unit = self.counts_in.get(&parameter.name).cloned();
            }
        }
        Function {
            optional: self.optional,
            variadic: self.variadic,
            body,
            percent: self.percent,
            signed: self.signed,
            units: self.units,
            built_in: true,
            group: self.group,
            about: self.about,
            example: self.example,
            ..function
        }
    }
}
