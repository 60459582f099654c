//! The words around figures. English ones count on every page, another language's on its own.

use super::text::is_one_of;
use super::{Locale, Unit};
use crate::core::units::CURRENCIES;

pub struct Vocabulary {
    /// Those that CLDR lacks, for a language other than English.
    pub scales: &'static [(&'static str, i32)],
    /// Longer phrases first.
    pub units: &'static [(&'static str, Unit)],
    /// Those for `per` that CLDR lacks, for a language other than English.
    pub per: &'static [&'static str],
    pub hedges: &'static [&'static str],
    /// The twelve in order, and then any short forms.
    pub months: &'static [&'static str],
    /// Words after which four digits are a year.
    pub before_year: &'static [&'static str],
    /// Words after which a number names a thing and measures nothing.
    pub labels: &'static [&'static str],
}

/// The page's own vocabulary, if it has one, and then the English one.
#[inline]
pub fn of(locale: Locale) -> impl Iterator<Item = &'static Vocabulary> {
    let own = (!locale.is_english()).then(|| own(&locale)).flatten();
    std::iter::successors(own.or(Some(&ENGLISH)), |it| {
        (!std::ptr::eq(*it, &ENGLISH)).then_some(&ENGLISH)
    })
}

fn own(locale: &Locale) -> Option<&'static Vocabulary> {
    let found = OTHERS.iter().find(|(tag, _)| *tag == locale.language());
    found.map(|(_, words)| words)
}

/// In lower case, and counted from 0. Nothing in a language that has no vocabulary.
pub fn month_name(locale: Locale, month: usize) -> Option<&'static str> {
    let is_known = locale.is_english() || of(locale).count() > 1;
    Some(of(locale).next().filter(|_| is_known)?.months[month])
}

/// Whether an English word may stand before a number that names a thing.
pub fn is_label_word(word: &str) -> bool {
    is_one_of(word, ENGLISH.labels) || is_one_of(word, LOOSE_LABELS)
}

pub fn is_ordinal_ending(letters: &str) -> bool {
    is_one_of(letters, ORDINAL_ENDINGS)
}

/// Without a currency these may be metres, bytes or tonnes. Their letter case matters.
#[rustfmt::skip]
pub const MONEY_SCALES: &[(&str, i32)] = &[
    ("k", 3), ("K", 3), ("grand", 3), ("m", 6), ("M", 6), ("MM", 6), ("mil", 6), ("Cr", 7),
    ("cr", 7), ("b", 9), ("B", 9), ("bil", 9), ("tn", 12), ("T", 12),
];

/// ISO codes that are likelier to be a word or a name, as in `TOP10` and `AMD64`.
#[rustfmt::skip]
const NOT_CURRENCIES: &[&str] = &[
    "ALL", "AMD", "BOB", "COP", "CUP", "CVE", "MAD", "MOP", "PHP", "SHP", "SLE", "SOS", "TOP",
];

/// Whether letters that touch the digits of an amount are its currency, and make it no name.
pub fn is_currency_code(word: &str) -> bool {
    let is_iso = || CURRENCIES.binary_search(&word).is_ok() && !NOT_CURRENCIES.contains(&word);
    matches!(word, "RMB" | "Rs" | "Rp" | "kr")
        || (word.len() == 3 && word.ends_with(char::is_uppercase) && is_iso())
}

/// After one of these, a label word is an ordinary noun: "each year 20 are sold".
#[rustfmt::skip]
pub const DETERMINERS: &[&str] = &[
    "the", "a", "an", "each", "every", "per", "this", "that", "one", "last", "next", "first",
    "second", "third", "same", "for", "our", "these", "those", "following", "final", "previous",
    "which", "any", "either", "worst", "best", "base", "bottom", "top",
];

/// Phrases in which a label word labels nothing, whatever its letter case.
#[rustfmt::skip]
pub const IDIOMS: &[&str] = &[
    "zum beispiel", "zum teil", "par exemple", "en partie", "por ejemplo", "en parte",
    "per esempio", "ad esempio", "in parte", "por exemplo", "em parte", "in part",
];

/// Verbs that follow a label or a year, and look like plurals.
#[rustfmt::skip]
pub const VERBS: &[&str] = &[
    "shows", "lists", "gives", "says", "explains", "covers", "uses", "does", "takes", "adds",
    "holds", "contains", "describes", "compares", "makes", "needs", "follows", "starts", "ends",
    "begins", "comes", "goes", "brings", "tells", "asks", "states", "applies", "defines", "means",
    "onwards", "sets", "reads", "works", "runs", "checks", "returns", "calls", "requires",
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
pub static ENGLISH: Vocabulary = Vocabulary {
    scales: &[
        ("thousand", 3), ("million", 6), ("billion", 9), ("trillion", 12), ("thousands", 3), ("millions", 6),
        ("billions", 9), ("lakh", 5), ("lakhs", 5), ("crore", 7), ("crores", 7), ("bn", 9), ("mn", 6), ("bln", 9), ("mln", 6), ("trn", 12), ("hundred", 2),
        ("万", 4), ("萬", 4), ("億", 8), ("亿", 8),
    ],
    units: &[
        ("% points", Unit::Points), ("%", Unit::Percent), ("％", Unit::Percent),
        ("‰", Unit::PerMille),
        ("٪", Unit::Percent), ("؉", Unit::PerMille), ("‱", Unit::BasisPoints), ("p.p.", Unit::Points), ("percentage points", Unit::Points),
        ("percentage point", Unit::Points), ("percent", Unit::Percent), ("per cent", Unit::Percent),
        ("pct", Unit::Percent), ("pp", Unit::Points), ("basis points", Unit::BasisPoints),
        ("basis point", Unit::BasisPoints), ("bps", Unit::BasisPoints), ("bp", Unit::BasisPoints),
    ],
    per: &[],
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
        scales: &[("tsd", 3), ("mill", 6), ("mia", 9)],
        units: &[
            ("prozentpunkte", Unit::Points), ("prozentpunkten", Unit::Points),
            ("prozentpunkt", Unit::Points),
            ("basispunkte", Unit::BasisPoints),
        ],
        per: &["je", "im", "am", "in der"],
        hedges: &["etwa", "rund", "ungefähr", "ca"],
        months: &[
            "januar", "februar", "märz", "april", "mai", "juni", "juli", "august", "september",
            "oktober", "november", "dezember",
        ],
        before_year: &["jahr", "jahre", "seit", "bis"],
        labels: &["schritt", "abbildung", "abb", "tabelle", "kapitel", "abschnitt", "teil", "seite", "lektion", "beispiel", "aufgabe"],
    }),
    ("fr", Vocabulary {
        scales: &[("milliers", 3), ("mds", 9), ("mrd", 9)],
        units: &[
            ("points de pourcentage", Unit::Points), ("point de pourcentage", Unit::Points),
            ("points de base", Unit::BasisPoints),
        ],
        per: &["à l'"],
        hedges: &["environ", "approximativement"],
        months: &[
            "janvier", "février", "mars", "avril", "mai", "juin", "juillet", "août", "septembre",
            "octobre", "novembre", "décembre",
        ],
        before_year: &["en", "depuis"],
        labels: &["étape", "tableau", "chapitre", "partie", "leçon", "exemple", "exercice"],
    }),
    ("es", Vocabulary {
        scales: &[("mill", 6)],
        units: &[("puntos porcentuales", Unit::Points), ("punto porcentual", Unit::Points)],
        per: &["al", "a la"],
        hedges: &["aproximadamente", "unos", "unas"],
        months: &[
            "enero", "febrero", "marzo", "abril", "mayo", "junio", "julio", "agosto", "septiembre",
            "octubre", "noviembre", "diciembre",
        ],
        before_year: &["en", "desde", "hasta"],
        labels: &["paso", "figura", "tabla", "capítulo", "sección", "parte", "página", "lección", "ejemplo"],
    }),
    ("it", Vocabulary {
        scales: &[],
        units: &[("punti percentuali", Unit::Points), ("per cento", Unit::Percent)],
        per: &["al", "all'"],
        hedges: &["approssimativamente"],
        months: &[
            "gennaio", "febbraio", "marzo", "aprile", "maggio", "giugno", "luglio", "agosto",
            "settembre", "ottobre", "novembre", "dicembre",
        ],
        before_year: &["nel", "dal"],
        labels: &["passo", "figura", "tabella", "capitolo", "sezione", "parte", "pagina", "lezione", "esempio"],
    }),
    ("pt", Vocabulary {
        scales: &[("bilhão", 9), ("bilhões", 9)],
        units: &[("pontos percentuais", Unit::Points)],
        per: &["ao"],
        hedges: &["aproximadamente"],
        months: &[
            "janeiro", "fevereiro", "março", "abril", "maio", "junho", "julho", "agosto", "setembro",
            "outubro", "novembro", "dezembro",
        ],
        before_year: &["em", "desde", "até"],
        labels: &["passo", "figura", "tabela", "capítulo", "seção", "parte", "página", "lição", "exemplo"],
    }),
    ("nl", Vocabulary {
        scales: &[],
        units: &[("procentpunten", Unit::Points), ("procentpunt", Unit::Points)],
        per: &["in de"],
        hedges: &["ongeveer", "ca"],
        months: &[
            "januari", "februari", "maart", "april", "mei", "juni", "juli", "augustus", "september",
            "oktober", "november", "december",
        ],
        before_year: &["sinds"],
        labels: &["stap", "figuur", "tabel", "hoofdstuk", "deel", "pagina", "les", "voorbeeld"],
    }),
];
