//! A page with what its exercises need: their keys, and the pieces of each variant.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::html::{self, Content};
use super::interactive::Sheet;
use super::keys::{ANSWER_DIGITS, Keys, SLIP_DIGITS};
use super::{Surroundings, strings};
use crate::check::{Checked, Checks};
use crate::core::Number;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::document::Document;
use crate::exercises::{Excerpts, Key, variants};
use crate::figure::Style;

pub fn content(
    document: &Document,
    checked: &Checked,
    checks: Checks,
    around: &Surroundings,
) -> (Content, Vec<Diagnostic>) {
    let (mut content, mut faults) = html::content(document, checked, around);
    let Some(sheet) = content.sheet.take() else {
        return (content, faults);
    };
    let known_faults = faults.len();
    let mut keys = Keys::new(around, document.locale);
    let mut each: Vec<Vec<Json>> = sheet.keys().map(|(_, key)| vec![keys.key(key)]).collect();
    let readings: Vec<Json> = sheet.keys().map(|(_, key)| keys.reading(key)).collect();
    let mut numbers = BTreeMap::<_, Vec<usize>>::new();
    for (number, (scope, _)) in sheet.keys().enumerate() {
        numbers.entry(scope).or_default().push(number);
    }
    let (excerpts, mut scopes) = (Excerpts::new(document, &sheet.ties), Vec::new());
    let checks = Checks {
        locale: document.locale,
        ..checks
    };
    // A variant would only repeat the faults of the page.
    let is_sound = checks
        .examples
        .diagnostics()
        .iter()
        .chain(&checked.diagnostics)
        .all(|it| it.severity != Severity::Error);
    for (scope, directive) in document
        .scopes
        .iter()
        .enumerate()
        .filter_map(|(at, it)| Some((at, it.vary.clone()?)))
    {
        let (first, numbers) = (
            sheet.pieces_of(scope),
            numbers.remove(&Some(scope)).unwrap_or_default(),
        );
        let mut others: Vec<Vec<Option<String>>> = Vec::new();
        let take = |document: &Document, checked: &Checked, checks: Checks, scope: usize| {
            let around = Surroundings {
                examples: checks.examples,
                ..*around
            };
            let (content, faults) = html::content(document, checked, &around);
            let sheet = content.sheet.unwrap_or_default();
            let own: Vec<_> = sheet.keys().filter(|it| it.0 == Some(scope)).collect();
            let pieces = sheet.pieces_of(scope);
            if (pieces.len(), own.len()) != (first.len(), numbers.len()) {
                return Err("the page would change its shape");
            }
            if faults.len() > known_faults {
                return Err("its math could not be set");
            }
            let changed = |(new, old): (&String, &String)| {
                (new != old).then(|| html::polished(new.clone(), &around))
            };
            others.push(pieces.iter().zip(first).map(changed).collect());
            for (number, (_, key)) in numbers.iter().zip(own) {
                each[*number].push(keys.key(key));
            }
            Ok(())
        };
        if let Some(Err(reason)) =
            is_sound.then(|| variants(&excerpts.of(Some(scope)), checks, take))
        {
            let message = format!("this scope cannot vary: {reason}");
            let fault =
                Diagnostic::error(Code::BadDirective, document.source.span(directive), message);
            faults.push(fault.help(
                "inputs are drawn from `min` to `max` by `step`, and must keep each `assert` true",
            ));
        }
        scopes.push(json!({"scope": scope, "blanks": numbers, "variants": others}));
    }
    let is_spoken = |key: &&str| {
        key.starts_with("answer_")
            || matches!(
                *key,
                "check_answer" | "another_one" | "slip_unit" | "slip_hundred"
            )
    };
    let spoken = strings::FOR_EXERCISES
        .iter()
        .map(|it| it.0)
        .filter(is_spoken);
    let style = Style {
        places: 1,
        ..Style::plain(document.locale)
    };
    let sample = style.write(&Number::decimal(12_345, -1), around.rounding);
    let pers = document
        .locale
        .unit_names()
        .into_iter()
        .flat_map(|it| it.pers());
    let data = json!({
        "words": spoken.map(|key| (key, around.word(key).replace("{sample}", &sample))).collect::<BTreeMap<_, _>>(),
        "decimal": style.decimal,
        "pers": pers.chain(["per", "an", "a"]).collect::<Vec<_>>(),
        "rounding": around.rounding,
        "digits": [ANSWER_DIGITS, SLIP_DIGITS],
        "messages": keys.messages,
        "tables": keys.tables,
        "readings": readings,
        "keys": each,
        "scopes": scopes,
    });
    let data = data.to_string().replace('<', "\\u003c");
    content.html += &format!("<script type=\"application/json\" data-exercises>{data}</script>\n");
    for style in ["assets/blocks.css", "assets/exercise/style.css"] {
        if !content.needs.styles.contains(&style) {
            content.needs.styles.push(style);
        }
    }
    content
        .needs
        .scripts
        .push("assets/exercise/start.js".into());
    (content, faults)
}

impl Sheet {
    /// In the page's order, each with its scope.
    pub(super) fn keys(&self) -> impl Iterator<Item = (Option<usize>, &Key)> {
        (self.order.iter()).map(|(at, _)| (self.blanks[*at].scope, &self.blanks[*at].key))
    }

    fn pieces_of(&self, scope: usize) -> &[String] {
        self.pieces.get(&scope).map_or(&[], |it| it)
    }
}
