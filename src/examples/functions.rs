//! The author's `[functions]`: reading them, and refusing any that would never return.

use std::ops::Range;

use rustc_hash::FxHashMap;
use toml::de::{DeTable, DeValue};

use super::chunks::{Chunk, defined_twice};
use super::order::{Step, dependency_order};
use super::reader::{Checked, Reader, Toml};
use crate::core::{Body, Expr, Fault, FormulaError, Function, Functions, Name, Node};
use crate::diagnostic::{Code, Diagnostic};
use crate::order::Order;
use crate::source::Span;

/// More functions than this would make tracing what each one reads slow.
const MAX_FUNCTIONS: usize = 2_000;

#[derive(Debug)]
pub struct Declared {
    function: Function,
    chunk: Chunk,
    signature: Range<usize>,
    body: Range<usize>,
}

/// An author's functions, checked.
#[derive(Debug, Default)]
pub struct Defined {
    pub functions: Functions,
    /// The `example.name`s that each function reads, through its calls too.
    reads: FxHashMap<String, Vec<Name>>,
    /// Every signature and body, to tell whether anything has changed.
    pub fingerprint: String,
    /// Where each function's signature stands.
    pub spans: FxHashMap<String, Span>,
}

impl Reader<'_> {
    pub fn functions(
        &mut self,
        table: &DeTable,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<Declared> {
        let mut declared = Vec::new();
        for (key, toml) in table {
            let mut function = match Function::declare(key.get_ref()) {
                Ok(function) => function,
                Err(error) => {
                    diagnostics.push(self.chunk.locate(error, key.get_ref(), &key.span()));
                    continue;
                }
            };
            let body = self.body(&mut function, toml).unwrap_or_else(|diagnostic| {
                diagnostics.push(*diagnostic);
                toml.span()
            });
            let (chunk, signature) = (self.chunk.clone(), key.span());
            declared.push(Declared {
                function,
                chunk,
                signature,
                body,
            });
        }
        declared
    }

    /// `"formula"`, or `{ value = "formula", about = "…" }`.
    fn body(&mut self, function: &mut Function, toml: &Toml) -> Checked<Range<usize>> {
        let mut body = toml;
        if let DeValue::Table(keys) = toml.get_ref() {
            for (key, toml) in keys {
                match &**key.get_ref() {
                    "value" => body = toml,
                    "about" => function.about = self.string(toml, "`about`")?.into(),
                    _ => {
                        let message = "a function has only the keys `value` and `about`";
                        return Err(self.error(Code::BadFile, key.span(), message).into());
                    }
                }
            }
        }
        let text = self.string(body, "a function's formula")?;
        let is_parameter = |name: &str| function.parameters.iter().any(|it| it.name == name);
        function.body = Body::Formula(
            self.formula(text, body.span())?
                .with_constants(&is_parameter),
        );
        Ok(body.span())
    }
}

impl Declared {
    fn report(&mut self, error: FormulaError) -> Diagnostic {
        let body = std::mem::replace(&mut self.function.body, Body::Broken);
        let text = if let Body::Formula(formula) = &body {
            formula.text()
        } else {
            ""
        };
        self.chunk.locate(error, text, &self.body)
    }

    fn check(&self, functions: &Functions) -> Result<(), FormulaError> {
        let (function, Some(formula)) = (&self.function, self.function.formula()) else {
            return Ok(());
        };
        functions.check(formula.root(), &mut |name| {
            if name.example.is_some() || function.position_of(name).is_some() {
                return Ok(());
            }
            let message = format!("`{name}` is not a parameter of `{}`", function.signature());
            Err(FormulaError::new(Fault::UnknownName, message)
                .help("pass it as an argument, or name it with its example: `example.value`")
                .suggest(
                    &name.name,
                    function.parameters.iter().map(|it| it.name.as_str()),
                ))
        })
    }
}

impl Defined {
    pub fn new(all: Vec<Declared>, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut declared: Vec<Declared> = Vec::new();
        let mut positions: FxHashMap<String, usize> = FxHashMap::default();
        for next in all {
            let (name, span) = (&next.function.name, next.chunk.span(&next.signature));
            if let Some(first) = positions.get(name).map(|at| &declared[*at]) {
                diagnostics.push(defined_twice(
                    name,
                    span,
                    first.chunk.span(&first.signature),
                ));
            } else if declared.len() == MAX_FUNCTIONS {
                let message = format!("a project has at most {MAX_FUNCTIONS} functions");
                diagnostics.push(Diagnostic::error(Code::BadFormula, span, message));
                break;
            } else {
                positions.insert(name.clone(), declared.len());
                declared.push(next);
            }
        }
        let unchecked: Functions = declared.iter().map(|it| it.function.clone()).collect();
        let callees = |at: usize, callees: &mut Vec<usize>| {
            let body = unchecked.iter().nth(at).and_then(Function::formula);
            body.inspect(|body| {
                body.root().walk(&mut |expr| {
                    if let Node::Call(name, ..) = &expr.node {
                        callees.extend(positions.get(&**name));
                    }
                })
            });
        };
        let mut defined = Self::default();
        for step in dependency_order(declared.len(), callees) {
            let (at, error) = match step {
                Step::Ready(at) => (at, declared[at].check(&unchecked).err()),
                Step::Cycle(members, length) => {
                    (members[0], Some(recursion(&members, length, &declared)))
                }
            };
            let next = &mut declared[at];
            if next.function.formula().is_some() {
                diagnostics.extend(error.map(|error| next.report(error)));
            }
            defined.record(&next.function);
            let span = next.chunk.span(&next.signature);
            defined.spans.insert(next.function.name.clone(), span);
        }
        defined.functions = declared.into_iter().map(|it| it.function).collect();
        defined
    }

    fn record(&mut self, function: &Function) {
        let body = function.formula();
        let text = body.map(|body| body.text());
        self.fingerprint += &format!("{}={text:?};", function.signature());
        let mut reads = Vec::new();
        if let Some(body) = body {
            self.each_name(body.root(), &mut |name| {
                reads.extend(name.example.is_some().then(|| name.clone()))
            });
        }
        reads.order();
        reads.dedup();
        if !reads.is_empty() {
            self.reads.insert(function.name.clone(), reads);
        }
    }

    /// Visits the names in a formula, and those that the functions it calls read.
    pub fn each_name(&self, expr: &Expr, visit: &mut dyn FnMut(&Name)) {
        expr.walk(&mut |expr| match &expr.node {
            Node::Name(name) => visit(name),
            Node::Call(name, ..) => self
                .reads
                .get(&**name)
                .into_iter()
                .flatten()
                .for_each(&mut *visit),
            _ => {}
        });
    }
}

fn recursion(members: &[usize], length: usize, declared: &[Declared]) -> FormulaError {
    let name = |at: usize| declared[at].function.name.clone();
    let mut message = format!("`{}` calls itself", name(members[0]));
    if length > 1 {
        message += &format!(": {}", super::order::describe(members, length, name));
    }
    FormulaError::syntax(message)
        .help("to repeat a step, use `scan`, or `[… for k in range(1, n)]`")
}
