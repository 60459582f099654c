//! Numbers as people write them: finding them in text, reading them, judging whether they agree
//! with a value, and writing a value back in the same style.

mod affixes;
mod agree;
mod cldr;
mod dates;
mod format;
mod interval;
mod locale;
mod mixed;
mod model;
mod not_figures;
mod numeral;
pub mod ordinals;
mod place;
mod quantity;
mod read;
mod reader;
mod scales;
mod scan;
mod spelling;
mod style;
pub mod text;
mod unit_names;
pub mod units;
mod vocabulary;
mod words;

pub use dates::{are_years, likely_year};
pub use interval::Interval;
pub use locale::Locale;
pub use mixed::write_parts;
pub use model::Figure;
pub use numeral::{NotFigure, Numeral};
pub use quantity::OtherKind;
pub use read::{ELLIPSES, read_one};
pub use reader::Reader;
pub use spelling::SMALL_NUMBERS;
pub use style::{Form, Style, Unit};
pub use vocabulary::{ENGLISH, is_currency_code, is_label_word, is_ordinal_ending, month_name};
pub use words::{number_names, read_words};

#[cfg(test)]
mod tests;
