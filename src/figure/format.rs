//! A style from an example of it, as a `format` gives one; and the unit that a style writes.

use compact_str::{CompactString, format_compact};

use super::{Form, Locale, Reader, Style};
use crate::core::Measure;

impl Style {
    /// The unit that it writes. Where units are not checked, this is all that an input has.
    pub fn measure(&self) -> Measure {
        let sample = format!("{}1{}", self.prefix, self.suffix);
        let has_marks = !(self.prefix.is_empty() && self.suffix.is_empty());
        let figures = has_marks.then(|| Reader::prose(Locale::ENGLISH).figures(&sample));
        let first = figures.and_then(|it| it.first()?.measure());
        first.unwrap_or_default()
    }

    /// The same style with as much of a unit as it lacks; and the suffix for exactly 1, where that
    /// is another.
    pub fn in_unit(mut self, unit: &Measure, locale: Locale) -> (Self, Option<CompactString>) {
        if unit.is_bare() {
            return (self, None);
        }
        let translate = |name: &str, is_one| locale.unit_names()?.translate(name, is_one);
        let [(before, after), (_, after_one)] =
            [false, true].map(|is_one| unit.affixes(is_one, &translate));
        let is_plain = self.suffix.is_empty() && (self.prefix.is_empty() || self.prefix == before);
        let own = if is_plain {
            Measure::default()
        } else {
            self.measure()
        };
        let is_whole = !own.is_bare() && unit.is_same(&own);
        // The page's language has its own word for days, and 1 has a word of its own.
        if is_whole && (after == after_one || self.exponent != 0 || self.form != Form::Decimal) {
            return (self, None);
        } else if is_whole {
            self.suffix = "".into();
        }
        if self.prefix.is_empty() && own.currency().is_none() {
            self.prefix = before.into();
        }
        let one = (after != after_one && self.exponent == 0)
            .then(|| format_compact!("{}{after_one}", self.suffix));
        self.suffix += &after;
        (self, one)
    }

    /// The style of a `format` such as `+0.0%`, `$0,000.00` or `0.0 kg`.
    pub fn from_example(format: &str) -> Option<Self> {
        let digits = format.replace(['0', '#'], "1");
        let reader = Reader::prose(Locale::ENGLISH);
        // `%.2f` and `.1%` are other languages' codes, and would be misread as examples.
        let is_code = format.split_once('.').is_some_and(|(before, after)| {
            let counts_places = after.starts_with(|c| matches!(c, '1'..='9'));
            (counts_places && !before.ends_with(char::is_numeric)) || after.get(1..) == Some("f")
        });
        if is_code {
            return None;
        }
        if let Some(figure) = reader.whole(&digits) {
            return (!matches!(figure.style.form, Form::Scientific { .. }))
                .then(|| figure.style.copy())
                .or_else(|| Some(reader.whole(format)?.style.copy()));
        }
        let [figure] = <[_; 1]>::try_from(reader.figures(&digits)).ok()?;
        let mut style = figure.style.copy();
        style.prefix = format!("{}{}", &format[..figure.range.start], style.prefix).into();
        style.suffix = format!("{}{}", style.suffix, &format[figure.range.end..]).into();
        Some(style)
    }
}
