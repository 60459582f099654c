//! What a page sends to the browser once its HTML is written.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value as Json, json};

use super::model::{Model, fraction};
use super::{Interactive, axes, chart, digits, look, plain, spread, strings};
use crate::core::{PI, limits};

/// Paths from the site's root that a page must load.
#[derive(Debug, Default)]
pub struct Needs {
    pub styles: Vec<&'static str>,
    pub scripts: Vec<String>,
    pub has_math: bool,
}

impl Interactive<'_> {
    pub fn finish(self, out: &mut String) -> Needs {
        let (mut models, mut scripts) = (Vec::new(), BTreeSet::new());
        for (model, needed) in self.models.into_values().map(Model::finish) {
            models.push(model);
            scripts.extend(needed);
        }
        let mut needs = Needs {
            has_math: self.has_math,
            ..Needs::default()
        };
        if self.is_styled || !models.is_empty() {
            needs.styles.push("assets/blocks.css");
        }
        if !models.is_empty() {
            let page = self.page;
            let words: BTreeMap<_, _> = strings::FOR_BLOCKS
                .iter()
                .map(|(key, _)| (*key, page.word(key)))
                .collect();
            let mut data = json!({"rounding": page.rounding, "separator": page.separator(), "words": words, "limits": limits(), "models": models});
            if scripts.contains("angles") || scripts.contains("chance") {
                data["pi"] = fraction(&PI).into();
            }
            let data = data.to_string().replace('<', "\\u003c");
            *out += &format!("<script type=\"application/json\" data-live>{data}</script>\n");
            // Each optional script adds itself to a table, which the last one reads.
            needs.scripts = scripts
                .into_iter()
                .chain(["start"])
                .map(|name| format!("assets/live/{name}.js"))
                .collect();
        }
        needs
            .scripts
            .extend(self.has_working.then(|| "assets/working.js".into()));
        needs
    }
}

/// The scripts hold no limit of their own, so they stop, round and abridge where the build does.
fn limits() -> Json {
    json!({
        "steps": limits::MAX_STEPS,
        "total_steps": limits::MAX_PROJECT_STEPS,
        "steps_for_copy": limits::STEPS_FOR_COPY,
        "steps_for_element": limits::STEPS_FOR_ELEMENT,
        "steps_for_logarithm": limits::STEPS_FOR_LOGARITHM,
        "steps_for_power": limits::STEPS_FOR_POWER,
        "depth": limits::MAX_DEPTH,
        "items": limits::MAX_ITEMS,
        "digits": limits::MAX_DIGITS,
        "magnitude_bits": limits::MAX_MAGNITUDE_BITS,
        "denominator_bits": limits::MAX_DENOMINATOR_BITS,
        "running_bits": limits::MAX_RUNNING_BITS,
        "irrational_digits": limits::IRRATIONAL_DIGITS,
        "long_digits": limits::LONG_DIGITS,
        "sure_bits": limits::SURE_BITS,
        "short_fraction_bits": limits::SHORT_FRACTION_BITS,
        "rough_bits": limits::ROUGH_BITS,
        "plain_fraction_bits": limits::PLAIN_FRACTION_BITS,
        "angle_digits": limits::MAX_ANGLE_DIGITS,
        "solve_parts": limits::SOLVE_PARTS,
        "known_bits": limits::KNOWN_BITS,
        "halvings": limits::MOST_HALVINGS,
        "more_places": digits::MORE_PLACES,
        "items_shown": look::MOST_ITEMS,
        "items_in_working": plain::MOST_ITEMS,
        "named_marks": axes::MOST_NAMED,
        "points": chart::MOST_POINTS,
        "stretches": chart::STRETCHES,
        "dots": chart::MOST_DOTS,
        "large_dots": spread::MOST_LARGE_DOTS,
        "valued_bars": chart::MOST_VALUED_BARS,
        "end_label": chart::WIDEST_END_LABEL,
    })
}
