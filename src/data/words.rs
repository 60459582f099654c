//! The words of data files, in lower case and without accents.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Text as it is compared: in lower case, without accents, and with single spaces.
pub fn folded(text: &str) -> String {
    let letters = text.nfkd().filter(|c| !is_combining_mark(*c)).nfc();
    let lower: String = letters.flat_map(char::to_lowercase).collect();
    let words = lower.split(|c: char| c.is_whitespace() || c == '_');
    words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

/// Cells that say "no value".
#[rustfmt::skip]
pub const MISSING: &[&str] = &[
    "", ".", "..", "...", "-", "--", "---", "–", "—", "null", "nil", "none", "nan", "na", "n/a",
    "n.a.", "<na>", "#n/a", "#n/a n/a", "#na", "nd", "n/d", "n.d.", "#n/d", "#nv", "#n/b", "k.a.",
    "\\n",
];

/// Headers of a column that must hold dates.
#[rustfmt::skip]
pub const DATE_HEADERS: &[&str] = &[
    "date", "dates", "datetime", "timestamp", "datum", "fecha", "dato", "tarih", "tanggal",
    "paivamaara", "pvm", "stichtag", "handelstag", "дата", "ημερομηνια", "日付", "日期", "年月日",
    "날짜", "일자",
];

/// Headers of a column that holds dates if its cells can be read so.
#[rustfmt::skip]
pub const PERIOD_HEADERS: &[&str] = &[
    "data", "time", "day", "week", "month", "quarter", "year", "period", "zeit", "tag", "monat",
    "jahr", "jour", "mois", "annee", "periode", "dia", "mes", "ano", "giorno", "mese", "anno",
    "dag", "maand", "jaar", "rok", "год", "年",
];

/// The labels of a last row that sums up the others.
#[rustfmt::skip]
pub const SUMMARIES: &[&str] = &[
    "total", "totals", "subtotal", "grand total", "sum", "average", "mean", "summe", "gesamt", "mittelwert",
    "somme", "moyenne", "totale", "totaal", "suma", "summa", "razem", "итого", "合計", "合计",
];

/// The first words of a row about a dated series, above or below it, that may hold a number.
#[rustfmt::skip]
pub const NOTES: &[&str] = &[
    "ticker", "symbol", "code", "unit", "units", "multiplier", "decimals", "dezimalstellen", "min",
    "max", "minimum", "maximum", "highest", "lowest", "median", "count", "rows",
];

/// The names of each month. Any start of one, from three letters, stands for it.
#[rustfmt::skip]
pub const MONTHS: [&[&str]; 12] = [
    &["january", "januari", "janner", "janvier", "janeiro", "enero", "gennaio", "stycznia", "styczen", "ocak", "января", "январь"],
    &["february", "februari", "fevrier", "fevereiro", "febrero", "febbraio", "lutego", "luty", "subat", "февраля", "февраль"],
    &["march", "marz", "maerz", "mrz", "mars", "marzo", "marco", "maart", "mrt", "marts", "marca", "marzec", "марта"],
    &["april", "avril", "abril", "aprile", "kwietnia", "kwiecien", "nisan", "апреля", "апрель"],
    &["may", "mai", "mayo", "maio", "maggio", "mei", "maja", "mayıs", "мая", "маи"],
    &["june", "juni", "juin", "junio", "junho", "giugno", "czerwca", "czerwiec", "haziran", "июня", "июнь"],
    &["july", "juli", "juillet", "julio", "julho", "luglio", "lipca", "lipiec", "temmuz", "июля", "июль"],
    &["august", "augusti", "augustus", "aout", "agosto", "sierpnia", "sierpien", "agustos", "августа"],
    &["september", "septembre", "septiembre", "setembro", "settembre", "wrzesnia", "wrzesien", "eylul", "сентября", "сентябрь"],
    &["october", "oktober", "octobre", "octubre", "outubro", "ottobre", "pazdziernika", "ekim", "октября", "октябрь"],
    &["november", "novembre", "noviembre", "novembro", "listopada", "kasım", "ноября", "ноябрь"],
    &["december", "dezember", "decembre", "diciembre", "dezembro", "dicembre", "desember", "grudnia", "grudzien", "aralık", "декабря", "декабрь"],
];

/// Any start of one, from two letters, stands for it.
#[rustfmt::skip]
pub const WEEKDAYS: &[&str] = &[
    "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday",
    "montag", "dienstag", "mittwoch", "donnerstag", "freitag", "samstag", "sonntag",
    "lundi", "mardi", "mercredi", "jeudi", "vendredi", "samedi", "dimanche",
    "lunes", "martes", "miercoles", "jueves", "viernes", "sabado", "domingo",
];

/// What else may stand in a date.
#[rustfmt::skip]
pub const DATE_FILLERS: &[&str] = &[
    "st", "nd", "rd", "th", "er", "of", "de", "del", "at", "t", "m", "r", "г", "年", "月", "日",
    "년", "월", "일",
];

/// What multiplies a number, as a power of ten. Letter case matters: `m` may be metres.
#[rustfmt::skip]
pub const SCALES: &[(&str, i32)] = &[
    ("%", -2), ("‰", -3), ("bp", -4), ("bps", -4), ("k", 3), ("K", 3), ("thousand", 3), ("M", 6),
    ("mn", 6), ("Mio", 6), ("million", 6), ("B", 9), ("bn", 9), ("Mrd", 9), ("billion", 9),
    ("T", 12), ("trillion", 12),
];

/// Currencies that are written with letters, in their own case.
#[rustfmt::skip]
pub const CURRENCIES: &[&str] = &[
    "USD", "EUR", "GBP", "JPY", "CHF", "CAD", "AUD", "NZD", "CNY", "HKD", "SGD", "INR", "SEK",
    "NOK", "DKK", "PLN", "CZK", "HUF", "BRL", "MXN", "ZAR", "KRW", "TRY", "RUB", "kr", "Fr", "zł",
    "Kč", "Ft", "Rs", "Rp", "TL", "円", "元",
];
