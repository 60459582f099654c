//! A style from an example of it, as a `format` gives one.

use super::{Form, Locale, Reader, Style};

impl Style {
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
                .then_some(figure.style)
                .or_else(|| Some(reader.whole(format)?.style));
        }
        let [figure] = <[_; 1]>::try_from(reader.figures(&digits)).ok()?;
        let mut style = figure.style;
        style.prefix = format!("{}{}", &format[..figure.range.start], style.prefix).into();
        style.suffix = format!("{}{}", style.suffix, &format[figure.range.end..]).into();
        Some(style)
    }
}
