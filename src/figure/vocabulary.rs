//! The words around figures. English ones count on every page, another language's on its own.

use super::text::is_one_of;
use super::{Locale, Unit};

pub struct Vocabulary {
    pub scales: &'static [(&'static str, i32)],
    /// Longer phrases first.
    pub units: &'static [(&'static str, Unit)],
    pub hedges: &'static [&'static str],
    pub months: &'static [&'static str],
    /// Words after which four digits are a year.
    pub before_year: &'static [&'static str],
    /// Words after which a number names a thing and measures nothing.
    pub labels: &'static [&'static str],
}

/// The page's own vocabulary, if it has one, and then the English one.
pub fn of(locale: Locale) -> impl Iterator<Item = &'static Vocabulary> {
    let own = match locale.is_english() {
        true => None,
        false => OTHERS.iter().find(|(tag, _)| *tag == locale.language()),
    };
    own.map(|(_, words)| words).into_iter().chain([&ENGLISH])
}

/// Whether an English word may stand before a number that names a thing.
pub fn is_label_word(word: &str) -> bool {
    is_one_of(word, ENGLISH.labels) || is_one_of(word, LOOSE_LABELS)
}

pub fn is_ordinal_ending(letters: &str) -> bool {
    is_one_of(letters, ORDINAL_ENDINGS)
}

/// Scales that touch the digits; their letter case matters.
#[rustfmt::skip]
pub const ATTACHED_SCALES: &[(&str, i32)] = &[
    ("mn", 6), ("bn", 9), ("k", 3), ("K", 3), ("M", 6), ("万", 4), ("萬", 4), ("億", 8), ("亿", 8),
];

/// Without a currency sign these would be metres, bytes or tonnes.
#[rustfmt::skip]
pub const MONEY_SCALES: &[(&str, i32)] = &[
    ("MM", 6), ("Bn", 9), ("tn", 12), ("m", 6), ("B", 9), ("b", 9), ("T", 12),
];

/// Letters that may touch the digits of an amount without making them a name.
#[rustfmt::skip]
pub const CURRENCY_CODES: &[&str] = &[
    "USD", "EUR", "GBP", "JPY", "CAD", "AUD", "NZD", "CHF", "CNY", "RMB", "INR", "HKD", "SGD",
    "SEK", "NOK", "DKK", "BRL", "MXN", "ZAR", "KRW", "Rs", "Rp", "kr",
];

/// After one of these, a label word is an ordinary noun: "each year 20 are sold".
#[rustfmt::skip]
pub const DETERMINERS: &[&str] = &[
    "the", "a", "an", "each", "every", "per", "this", "that", "one", "last", "next", "first",
    "second", "third", "same", "for", "our", "these", "those", "following", "final", "previous",
    "which", "any", "either", "worst", "best", "base", "bottom", "top",
];

/// With a capital, these label a small number. `Level 95` may still be a measure.
#[rustfmt::skip]
pub const LOOSE_LABELS: &[&str] = &[
    "round", "level", "experiment", "type", "tier", "group", "trial", "unit", "model", "plan",
    "panel", "class", "grade", "test", "study", "activity", "solution", "hint", "game",
    "night",
];

pub const ORDINAL_ENDINGS: &[&str] = &["st", "nd", "rd", "th", "er", "re", "ère", "ème", "º", "ª"];

#[rustfmt::skip]
pub const SHORT_LABELS: &[&str] = &[
    "fig", "figs", "eq", "eqs", "eqn", "ch", "chs", "sec", "vol", "abb", "nr",
];

pub const CLOCK_WORDS: &[&str] = &["am", "pm", "a.m.", "p.m.", "o'clock", "o’clock"];

#[rustfmt::skip]
pub const ENGLISH: Vocabulary = Vocabulary {
    scales: &[
        ("thousand", 3), ("million", 6), ("billion", 9), ("trillion", 12), ("thousands", 3), ("millions", 6),
        ("billions", 9), ("lakh", 5), ("lakhs", 5), ("crore", 7), ("crores", 7), ("bn", 9), ("mn", 6),
    ],
    units: &[
        ("% points", Unit::Points), ("%", Unit::Percent), ("％", Unit::Percent),
        ("‰", Unit::PerMille), ("percentage points", Unit::Points),
        ("percentage point", Unit::Points), ("percent", Unit::Percent), ("per cent", Unit::Percent),
        ("pct", Unit::Percent), ("pp", Unit::Points), ("basis points", Unit::BasisPoints),
        ("basis point", Unit::BasisPoints), ("bps", Unit::BasisPoints), ("bp", Unit::BasisPoints),
    ],
    hedges: &["about", "around", "roughly", "approximately", "approx", "circa"],
    months: &[
        "january", "february", "march", "april", "may", "june", "july", "august", "september",
        "october", "november", "december", "jan", "feb", "mar", "apr", "jun", "jul", "aug", "sep",
        "sept", "oct", "nov", "dec",
    ],
    before_year: &["in", "since", "until"],
    labels: &[
        "step", "figure", "fig", "table", "chart", "chapter", "section", "part", "lesson", "page",
        "example", "exercise", "equation", "eq", "note", "item", "question", "problem", "appendix",
        "day", "week", "month", "year", "quarter", "period", "phase", "stage", "version", "rule",
        "case", "option", "scenario", "method", "row", "column", "line", "listing", "exhibit",
        "module", "theorem", "lemma", "definition", "task", "slide", "footnote",
    ],
};

#[rustfmt::skip]
static OTHERS: [(&str, Vocabulary); 6] = [
    ("de", Vocabulary {
        scales: &[
            ("tausend", 3), ("million", 6), ("millionen", 6), ("mio", 6), ("milliarde", 9),
            ("milliarden", 9), ("mrd", 9), ("billion", 12), ("billionen", 12),
        ],
        units: &[
            ("prozentpunkte", Unit::Points), ("prozentpunkten", Unit::Points),
            ("prozentpunkt", Unit::Points), ("prozent", Unit::Percent),
            ("basispunkte", Unit::BasisPoints),
        ],
        hedges: &["etwa", "rund", "ungefähr", "ca"],
        months: &["januar", "februar", "märz", "mai", "juni", "juli", "oktober", "dezember"],
        before_year: &["jahr", "jahre", "seit", "bis"],
        labels: &["schritt", "abbildung", "abb", "tabelle", "kapitel", "abschnitt", "teil", "seite", "lektion", "beispiel", "aufgabe"],
    }),
    ("fr", Vocabulary {
        scales: &[("mille", 3), ("milliard", 9), ("milliards", 9), ("billion", 12), ("billions", 12)],
        units: &[
            ("points de pourcentage", Unit::Points), ("point de pourcentage", Unit::Points),
            ("points de base", Unit::BasisPoints), ("pour cent", Unit::Percent),
        ],
        hedges: &["environ", "approximativement"],
        months: &[
            "janvier", "février", "mars", "avril", "mai", "juin", "juillet", "août", "septembre",
            "octobre", "novembre", "décembre",
        ],
        before_year: &["en", "depuis"],
        labels: &["étape", "tableau", "chapitre", "partie", "leçon", "exemple", "exercice"],
    }),
    ("es", Vocabulary {
        scales: &[("mil millones", 9), ("mil", 3), ("millón", 6), ("millones", 6), ("billón", 12), ("billones", 12)],
        units: &[("puntos porcentuales", Unit::Points), ("punto porcentual", Unit::Points), ("por ciento", Unit::Percent)],
        hedges: &["aproximadamente", "unos", "unas"],
        months: &[
            "enero", "febrero", "marzo", "abril", "mayo", "junio", "julio", "agosto", "septiembre",
            "octubre", "noviembre", "diciembre",
        ],
        before_year: &["en", "desde", "hasta"],
        labels: &["paso", "figura", "tabla", "capítulo", "sección", "parte", "página", "lección", "ejemplo"],
    }),
    ("it", Vocabulary {
        scales: &[("mila", 3), ("milione", 6), ("milioni", 6), ("miliardo", 9), ("miliardi", 9)],
        units: &[("punti percentuali", Unit::Points), ("per cento", Unit::Percent)],
        hedges: &["approssimativamente"],
        months: &[
            "gennaio", "febbraio", "marzo", "aprile", "maggio", "giugno", "luglio", "agosto",
            "settembre", "ottobre", "novembre", "dicembre",
        ],
        before_year: &["nel", "dal"],
        labels: &["passo", "figura", "tabella", "capitolo", "sezione", "parte", "pagina", "lezione", "esempio"],
    }),
    ("pt", Vocabulary {
        scales: &[("mil milhões", 9), ("mil", 3), ("milhão", 6), ("milhões", 6), ("bilhão", 9), ("bilhões", 9)],
        units: &[("pontos percentuais", Unit::Points), ("por cento", Unit::Percent)],
        hedges: &["aproximadamente"],
        months: &[
            "janeiro", "fevereiro", "março", "abril", "maio", "junho", "julho", "agosto", "setembro",
            "outubro", "novembro", "dezembro",
        ],
        before_year: &["em", "desde", "até"],
        labels: &["passo", "figura", "tabela", "capítulo", "seção", "parte", "página", "lição", "exemplo"],
    }),
    ("nl", Vocabulary {
        scales: &[("duizend", 3), ("miljoen", 6), ("miljard", 9), ("biljoen", 12)],
        units: &[("procentpunten", Unit::Points), ("procentpunt", Unit::Points), ("procent", Unit::Percent)],
        hedges: &["ongeveer", "ca"],
        months: &["januari", "februari", "maart", "mei", "juni", "juli", "augustus", "oktober"],
        before_year: &["sinds"],
        labels: &["stap", "figuur", "tabel", "hoofdstuk", "deel", "pagina", "les", "voorbeeld"],
    }),
];
