//! In which language a text is read, and whether it is TeX.

use super::Locale;

#[derive(Debug, Clone, Copy)]
pub struct Reader {
    pub locale: Locale,
    pub tex: bool,
    /// Whether `1/3` is one figure. Where it is not, the caller sees 1, a slash and 3.
    pub fractions: bool,
}

impl Reader {
    pub fn prose(locale: Locale) -> Self {
        Self {
            locale,
            tex: false,
            fractions: true,
        }
    }

    pub fn tex(locale: Locale) -> Self {
        Self {
            locale,
            tex: true,
            fractions: false,
        }
    }

    pub fn of(locale: Locale, is_tex: bool) -> Self {
        if is_tex {
            Self::tex(locale)
        } else {
            Self::prose(locale)
        }
    }
}
