//! What the browser needs to recompute a part of a page: the inputs that a reader can change, the
//! formulas and functions that depend on them, and the views that show the results.
//! `live/evaluate.js` describes the format.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::{Value as Json, json};

use super::look::Look;
use super::notation::{Notation, with_names};
use super::page::{Defined, Page};
use crate::blocks::label_of;
use crate::core::{
    Body, Clause, Expr, Function, Functions, Name, Node, Number, Operator, PI, Value,
    is_hundred_percent,
};
use crate::examples::Example;
use crate::figure::Form;

/// A longer list that never changes is sent as the formula that makes it.
const LONGEST_FOLDED_LIST: usize = 64;

/// The optional scripts, and the primitives in each.
#[rustfmt::skip]
const PRIMITIVES: &[(&str, &[&str])] = &[
    ("power", &["sqrt", "ln", "exp"]),
    ("angles", &["sin", "atan"]),
    ("chance", &["_normal", "_beta_fraction"]),
    ("lists", &["count", "sum", "product", "running_sum", "running_product", "running_max", "min", "max", "gcd", "lcm", "sort", "range"]),
    ("repeat", &["scan"]),
    ("solve", &["solve"]),
    ("irr", &["irr"]),
    ("dated", &["at", "between", "monthly", "on_dates_of", "undated", "dates"]),
    ("calendar", &["add_days", "add_months", "days_between", "year"]),
];

type Key<'a> = (&'a str, usize);

fn key((example, at): Defined<'_>) -> Key<'_> {
    (&example.name, at)
}

pub struct Model<'a> {
    page: Page<'a>,
    inputs: Vec<Json>,
    /// The inputs, and then each formula after those that it reads.
    formulas: Vec<Json>,
    by_text: FxHashMap<String, usize>,
    /// Where in `formulas` a value that can change is; nothing for one that cannot.
    variables: FxHashMap<Key<'a>, Option<usize>>,
    constants: FxHashMap<Key<'a>, usize>,
    /// Each with the body that one call has for it, if that has its own.
    functions: Vec<(&'a Function, Option<Arc<Expr>>)>,
    /// The examples with values that can change, whose assertions must go on holding.
    examples: Vec<&'a Arc<Example>>,
    pub views: Vec<Json>,
    scripts: BTreeSet<&'static str>,
}

impl<'a> Model<'a> {
    pub fn new(page: Page<'a>) -> Self {
        Self {
            page,
            inputs: Vec::new(),
            formulas: Vec::new(),
            by_text: FxHashMap::default(),
            variables: FxHashMap::default(),
            constants: FxHashMap::default(),
            functions: Vec::new(),
            examples: Vec::new(),
            views: Vec::new(),
            scripts: BTreeSet::new(),
        }
    }

    /// The number of an input, added if it is new. All are added before anything is watched.
    pub fn input(&mut self, defined: Defined<'a>) -> usize {
        if let Some(Some(known)) = self.variables.get(&key(defined)) {
            return *known;
        }
        let entry = &defined.0.entries[defined.1];
        let percent = entry.value.iter().any(Value::has_percent);
        let look = Look::of_entry(&self.page, entry).for_arithmetic();
        let limit = |limit: &Option<Number>| {
            let number = limit.clone()?;
            Some(json!([
                fraction(&number),
                look.write(&self.page, &Value::Number { number, percent }).0
            ]))
        };
        let own = entry.for_readers();
        let step = own.step.as_ref().map(fraction);
        self.inputs.push(json!({"label": label_of(entry), "min": limit(&own.min), "max": limit(&own.max), "step": step}));
        self.add_variable(defined, literal(entry.value.as_ref()))
    }

    fn add_variable(&mut self, defined: Defined<'a>, formula: Json) -> usize {
        if !self
            .examples
            .iter()
            .any(|known| Arc::ptr_eq(known, defined.0))
        {
            self.examples.push(defined.0);
        }
        self.variables
            .insert(key(defined), Some(self.formulas.len()));
        self.formulas.push(formula);
        self.formulas.len() - 1
    }

    pub fn needs(&mut self, script: &'static str) {
        self.scripts.insert(script);
    }

    pub fn needs_look(&mut self, look: &Look) {
        if look.style.form != Form::Decimal {
            self.needs("forms");
        }
    }

    fn reads(&self, expr: &Expr, scope: &[Arc<Example>]) -> Vec<Defined<'a>> {
        let mut reads = Vec::new();
        self.page
            .examples
            .each_name(expr, &mut |name| reads.extend(self.page.find(name, scope)));
        reads
    }

    /// Whether a reader can change a formula's value. A chain of values may be long, so this keeps
    /// its own stack.
    pub fn varies(&mut self, expr: &Expr, scope: &[Arc<Example>]) -> bool {
        let reads = self.reads(expr, scope);
        let mut pending: Vec<_> = reads.iter().map(|read| (*read, false)).collect();
        while let Some((defined @ (example, at), is_ready)) = pending.pop() {
            if !is_ready && self.variables.contains_key(&key(defined)) {
                continue;
            }
            self.variables.insert(key(defined), None);
            let entry = &example.entries[at];
            let Some(formula) = entry.formula.as_ref().filter(|_| entry.value.is_some()) else {
                continue;
            };
            let home = std::slice::from_ref(example);
            let reads = self.reads(formula.root(), home);
            if !is_ready {
                pending.push((defined, true));
                pending.extend(reads.into_iter().map(|read| (read, false)));
            } else if self.any_varies(&reads) {
                let formula = self.export(formula.root(), home, None);
                self.add_variable(defined, formula);
            }
        }
        self.any_varies(&reads)
    }

    fn any_varies(&self, reads: &[Defined<'a>]) -> bool {
        reads
            .iter()
            .any(|read| matches!(self.variables.get(&key(*read)), Some(Some(_))))
    }

    /// The number under which the browser keeps a formula's value.
    pub fn watch(&mut self, expr: &Expr, scope: &[Arc<Example>]) -> usize {
        self.varies(expr, scope);
        if let Node::Name(name) = &expr.node {
            return self.position(name, scope);
        }
        let formula = self.export(expr, scope, None);
        *self.by_text.entry(formula.to_string()).or_insert_with(|| {
            self.formulas.push(formula);
            self.formulas.len() - 1
        })
    }

    fn position(&mut self, name: &Name, scope: &[Arc<Example>]) -> usize {
        // Only a page with errors, which is never written, has a name that names nothing.
        let Some(defined @ (example, at)) = self.page.find(name, scope) else {
            return 0;
        };
        if let Some(Some(position)) = self.variables.get(&key(defined)) {
            return *position;
        }
        *self.constants.entry(key(defined)).or_insert_with(|| {
            self.formulas
                .push(literal(example.entries[at].value.as_ref()));
            self.formulas.len() - 1
        })
    }

    /// `within` is the function whose body this is.
    fn export(&mut self, expr: &Expr, scope: &[Arc<Example>], within: Option<&Function>) -> Json {
        let is_name = matches!(expr.node, Node::Name(_));
        if within.is_none()
            && !is_name
            && !self.any_varies(&self.reads(expr, scope))
            && let Some(value) = self.page.evaluate(expr, scope)
            && value
                .as_list()
                .is_none_or(|list| list.items.len() <= LONGEST_FOLDED_LIST || list.dates.is_some())
        {
            return literal(Some(&value));
        }
        let mut node = match &expr.node {
            Node::Literal(value) => return literal(Some(value)),
            Node::Name(name) => {
                return match within.and_then(|function| function.position_of(name)) {
                    Some(position) => json!(["argument", position]),
                    None => json!(["value", self.position(name, scope)]),
                };
            }
            Node::Slice(list, from, to) => {
                self.needs("lists");
                let [list, from, to] = [Some(list), from.as_ref(), to.as_ref()]
                    .map(|it| it.map(|it| self.export(it, scope, within)));
                return json!(["slice", list, from, to]);
            }
            Node::Measured(..) => return literal(None),
            Node::Pi => return literal(Some(&PI.clone().into())),
            Node::Local(name) => return json!(["argument", name]),
            Node::Lambda(names, _) => vec!["->".into(), json!(names)],
            Node::Each(parts, clauses) => return self.each(parts, clauses, scope, within),
            Node::Converted(inner, conversion) => {
                // Dividing keeps a rate a rate.
                let divisor = Number::ONE.checked_div(&conversion.factor).map(Value::from);
                let scaled = json!([
                    "/",
                    self.export(inner, scope, within),
                    literal(divisor.as_ref())
                ]);
                return match conversion.offset.is_zero() {
                    true => scaled,
                    false => json!([
                        "+",
                        scaled,
                        literal(Some(&conversion.offset.clone().into()))
                    ]),
                };
            }
            Node::Call(name, arguments, own) => {
                let (mut node, function) = self.call(name, own.as_ref(), within);
                for argument in function.iter().flat_map(|it| it.with_defaults(arguments)) {
                    node.push(self.export(argument, scope, within));
                }
                return node.into();
            }
            Node::Binary(Operator::Multiply, a, b)
                if is_hundred_percent(a) || is_hundred_percent(b) =>
            {
                vec!["*%".into()]
            }
            Node::Binary(operator, ..) => {
                self.scripts
                    .extend((*operator == Operator::Power).then_some("power"));
                vec![operator.symbol().into()]
            }
            Node::Index(..) => {
                self.needs("lists");
                vec!["index".into()]
            }
            Node::List(_) => vec!["list".into()],
            Node::Negate(_) => vec!["negate".into()],
            Node::Not(_) => vec!["not".into()],
            Node::Percent(_) => vec!["%".into()],
        };
        node.extend(
            expr.children()
                .map(|child| self.export(child, scope, within)),
        );
        let is_own = matches!(expr.node, Node::Binary(..)) && !within.is_some_and(|it| it.built_in);
        match is_own && self.may_round(expr) {
            true => {
                self.needs("guard");
                json!(["plain", node])
            }
            false => node.into(),
        }
    }

    /// Whether some step of a formula may have an irrational result.
    fn may_round(&self, expr: &Expr) -> bool {
        let functions = self.page.examples.functions();
        let is_rough = |it: &Function| {
            it.guarded || matches!(&*it.name, "sqrt" | "ln" | "exp" | "sin" | "cos" | "atan")
        };
        expr.any(&|node| match node {
            Node::Call(name, ..) => functions.get(name).is_some_and(|it| is_rough(it) || !it.built_in),
            Node::Binary(Operator::Power, _, power) => matches!(power.node, Node::Binary(Operator::Divide, ..))
                || matches!(&power.node, Node::Literal(it) if !it.as_number().is_some_and(Number::is_integer)),
            _ => false,
        })
    }

    /// Each clause gives the items of those after it.
    fn each(
        &mut self,
        parts: &[Expr],
        clauses: &[Clause],
        scope: &[Arc<Example>],
        within: Option<&Function>,
    ) -> Json {
        self.needs("repeat");
        let mut rest = json!(["list", self.export(&parts[0], scope, within)]);
        for (at, clause) in clauses.iter().enumerate().rev() {
            let part = self.export(&parts[at + 1], scope, within);
            let later = &clauses[at + 1..];
            let is_nested = later.iter().any(|it| matches!(it, Clause::For(_)));
            rest = match clause {
                Clause::If => json!(["if", part, rest, ["list"]]),
                Clause::For(name) => {
                    let shape =
                        [!is_nested, later.is_empty()].map(|it| literal(Some(&Value::Bool(it))));
                    json!(["each", part, ["->", [name], rest], shape[0], shape[1]])
                }
            };
        }
        rest
    }

    fn call(
        &mut self,
        name: &str,
        own: Option<&Arc<Expr>>,
        within: Option<&Function>,
    ) -> (Vec<Json>, Option<&'a Function>) {
        let functions = match within {
            Some(caller) if caller.built_in => Functions::built_in(),
            _ => self.page.examples.functions(),
        };
        let found = functions.get(name);
        let Some(function) = found.filter(|it| !matches!(it.body, Body::Choice)) else {
            return (vec!["if".into()], found);
        };
        let known = self.functions.iter().position(|known| {
            std::ptr::eq(known.0, function)
                && known.1.as_ref().map(Arc::as_ptr) == own.map(Arc::as_ptr)
        });
        let number = known.unwrap_or_else(|| {
            self.functions.push((function, own.cloned()));
            self.functions.len() - 1
        });
        (vec!["call".into(), number.into()], found)
    }

    /// The model, and the optional scripts that it needs.
    pub fn finish(mut self) -> (Json, BTreeSet<&'static str>) {
        let (mut asserts, mut done) = (Vec::new(), 0);
        while let Some(example) = self.examples.get(done).copied() {
            let home = std::slice::from_ref(example);
            for test in example.asserts.iter().map(|assert| assert.formula.root()) {
                if self.varies(test, home) {
                    let (text, _) = with_names(&self.page, Notation::Line, test, home);
                    asserts.push(json!([self.watch(test, home), text]));
                }
            }
            done += 1;
        }
        let mut functions = Vec::new();
        while let Some((function, own)) = self.functions.get(functions.len()).cloned() {
            let body = function.formula().map(|body| {
                self.export(own.as_deref().unwrap_or(body.root()), &[], Some(function))
            });
            let script = PRIMITIVES
                .iter()
                .find(|(_, names)| body.is_none() && names.contains(&&*function.name));
            self.scripts.extend(script.map(|(script, _)| *script));
            let shapes: Vec<_> = function
                .parameters
                .iter()
                .map(|parameter| parameter.shape)
                .collect();
            let mut exported = json!({"name": function.name, "shapes": shapes, "percent": function.percent, "body": body});
            if function.keeps_percent {
                exported["percent"] = "first".into();
            }
            if function.guarded {
                self.needs("guard");
                exported["guarded"] = true.into();
            }
            functions.push(exported);
        }
        let model = json!({
            "inputs": self.inputs,
            "formulas": self.formulas,
            "functions": functions,
            "asserts": asserts,
            "views": self.views,
        });
        (model, self.scripts)
    }
}

pub fn fraction(number: &Number) -> String {
    let (above, below) = number.fraction();
    if number.is_integer() {
        above.to_string()
    } else {
        format!("{above}/{below}")
    }
}

fn literal(value: Option<&Value>) -> Json {
    json!(["literal", value.map(encoded)])
}

fn encoded(value: &Value) -> Json {
    let days = |days: &Option<Arc<[crate::core::Date]>>| {
        (days.as_deref()).map(|days| days.iter().map(ToString::to_string).collect::<Vec<_>>())
    };
    match value {
        Value::Number { number, percent } => {
            (fraction(number) + if *percent { "%" } else { "" }).into()
        }
        Value::Text(text) => json!({"text": text}),
        Value::Bool(truth) => (*truth).into(),
        Value::List(list) => {
            let items: Vec<_> = list.items.iter().map(encoded).collect();
            json!({"items": items, "dates": days(&list.dates), "calendar": days(&list.calendar), "gaps": list.gaps})
        }
    }
}
