//! Reading the built-in functions from the files of `library/`. The first explains their keys.

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::function::UnitRule;
use super::primitives::PRIMITIVES;
use super::{Body, Formula, Function, Shape};

/// In the order of the reference.
const FILES: [&str; 7] = [
    include_str!("library/basics.toml"),
    include_str!("library/numbers.toml"),
    include_str!("library/returns.toml"),
    include_str!("library/money.toml"),
    include_str!("library/statistics.toml"),
    include_str!("library/chance.toml"),
    include_str!("library/dates.toml"),
];

const TESTED: &str = "a test reads the library";

pub fn read() -> impl Iterator<Item = Function> {
    let files = FILES.map(|text| toml::from_str::<File>(text).expect(TESTED));
    let listed = files.into_iter().flat_map(|file| file.function);
    listed.map(Listed::into_function)
}

#[derive(Deserialize)]
struct File {
    function: Vec<Listed>,
}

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
    defaults: Vec<String>,
    variadic: bool,
    percent: Option<bool>,
    keeps_percent: bool,
    guarded: bool,
    familiar: bool,
    signed: bool,
    units: Option<UnitRule>,
    counts_in: FxHashMap<String, String>,
    gives: Option<String>,
}

impl Listed {
    fn into_function(self) -> Function {
        let parse = |text: &str| {
            Formula::parse(text)
                .expect(TESTED)
                .with_constants(&|_| false)
        };
        let mut function = Function::declare(&self.signature).expect(TESTED);
        let body = match (&self.formula, &*function.name) {
            (Some(text), _) => Body::Formula(parse(text)),
            (_, "if") => Body::Choice,
            (_, "scan") => Body::Scan,
            (_, "solve") => Body::Solve,
            (_, name) => {
                Body::Primitive(PRIMITIVES.iter().find(|it| it.0 == name).expect(TESTED).1)
            }
        };
        if !self.variadic && matches!(body, Body::Formula(_) | Body::Primitive(_)) {
            for parameter in &mut function.parameters {
                let is_list = self.lists.contains(&parameter.name);
                parameter.shape = if is_list { Shape::List } else { Shape::One };
                parameter.unit = self.counts_in.get(&parameter.name).cloned();
            }
        }
        Function {
            optional: self.optional + self.defaults.len(),
            defaults: (self.defaults.iter().map(|it| parse(it).root().clone())).collect(),
            variadic: self.variadic,
            body,
            percent: self.percent,
            keeps_percent: self.keeps_percent,
            guarded: self.guarded,
            familiar: self.familiar,
            signed: self.signed,
            units: self.units,
            gives: self.gives,
            built_in: true,
            group: self.group,
            about: self.about,
            example: self.example,
            ..function
        }
    }
}
