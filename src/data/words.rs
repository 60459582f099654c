//! The words of data files, in lower case and without accents.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Text as it is compared: in lower case, without accents, and with single spaces.
pub fn folded(text: &str) -> String {
    let letters = text.nfkd().filter(|c| !is_combining_mark(*c)).nfc();
    let lower: String = match text.is_ascii() {
        true => text.to_ascii_lowercase(),
        false => letters.flat_map(char::to_lowercase).collect(),
    };
    let words = lower.split(|c: char| c.is_whitespace() || c == '_');
    words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

/// The words of folded text.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    (text.split(|c: char| !c.is_alphabetic())).filter(|word| !word.is_empty())
}

/// Whether folded text has one of these words. East Asian ones need no space around them.
pub fn mentions(text: &str, list: &[&str]) -> bool {
    let is_joined = |word: &&&str| word.starts_with(|c: char| c >= '\u{2E80}');
    words(text).any(|word| list.contains(&word))
        || (!text.is_ascii() && list.iter().filter(is_joined).any(|it| text.contains(it)))
}

/// A cell without the marks of footnotes at its end, and what stood in brackets there.
pub fn without_note(cell: &str) -> (&str, Option<&str>) {
    let is_mark = |c: char| c.is_whitespace() || "*†‡ᵖʳᵉ".contains(c);
    let cell = cell.trim_end_matches(is_mark);
    match cell
        .strip_suffix([')', ']'])
        .and_then(|it| it.rsplit_once(['(', '[']))
    {
        Some((rest, note)) => (rest.trim_end(), Some(note)),
        None => (cell, None),
    }
}

/// Cells that say "no value".
#[rustfmt::skip]
pub const MISSING: &[&str] = &[
    "", ".", "..", "...", "-", "--", "---", "–", "—", "null", "nil", "none", "nan", "na", "n/a",
    "n.a.", "<na>", "#n/a", "#n/a n/a", "#na", "nd", "n/d", "n.d.", "#n/d", "#nv", "#n/b", "k.a.",
    "\\n", ":", "…", "/", "x", "f",
];

/// Headers of a column that must hold dates.
#[rustfmt::skip]
pub const DATE_HEADERS: &[&str] = &[
    "date", "dates", "datetime", "timestamp", "datum", "fecha", "dato", "tarih", "tanggal",
    "paivamaara", "pvm", "stichtag", "handelstag", "дата", "ημερομηνια", "日付", "日期", "年月日",
    "날짜", "일자",
];

/// Headers of a column that holds dates if its cells can be read so, as the name of a frequency is.
pub const PERIOD_HEADERS: &[&str] = &["data", "time", "period", "time period", "zeit", "periode"];

/// Labels that no row of data has.
pub const NEVER_DATA: &[&str] = &[
    "subtotal",
    "sub-total",
    "sub total",
    "grand total",
    "zwischensumme",
    "sous-total",
];

/// A label with one of these may be that of a sum.
#[rustfmt::skip]
pub const TOTALS: &[&str] = &[
    "total", "totals", "subtotal", "sum", "overall", "summe", "gesamt", "insgesamt", "zusammen",
    "gesamtsumme", "zwischensumme", "ergebnis", "gesamtergebnis", "somme", "ensemble", "totaux",
    "totale", "totales", "totaal", "totalt", "suma", "summa", "soma", "somma", "razem", "ogołem",
    "celkem", "yhteensa", "osszesen", "toplam", "jumlah", "итого", "итог", "всего", "συνολο", "合計",
    "合计", "小計", "小计", "総計", "总计", "集計", "汇总", "합계", "소계", "총계",
];

/// A label with one of these may be that of an average.
#[rustfmt::skip]
pub const AVERAGES: &[&str] = &[
    "average", "avg", "mean", "median", "mittelwert", "durchschnitt", "moyenne", "promedio",
    "gemiddelde", "среднее", "平均",
];

/// Other things that a spreadsheet works out below its data.
#[rustfmt::skip]
pub const STATISTICS: &[&str] = &[
    "min", "max", "minimum", "maximum", "highest", "lowest", "count", "rows", "stdev", "sd",
];

/// The first words of a row about the data, above or below it.
#[rustfmt::skip]
pub const NOTES: &[&str] = &[
    "ticker", "symbol", "code", "unit", "units", "multiplier", "decimals", "dezimalstellen", "source",
    "sources", "note", "notes", "copyright", "einheit", "quelle", "stand", "unite", "fuente", "fonte",
    "bron",
];

/// The letters with which statistics offices qualify a number: a break, another definition,
/// estimated, provisional, revised, unreliable.
#[rustfmt::skip]
pub const FLAGS: &[&str] = &[
    "b", "d", "e", "p", "r", "u", "bd", "be", "bu", "de", "dp", "du", "ep", "eu", "pu", "bde", "bdu",
    "bep", "dep", "E", "P", "R",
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
    "st", "nd", "rd", "th", "er", "of", "de", "del", "at", "e", "p", "r", "г", "年", "月", "日",
    "년", "월", "일",
];

/// What multiplies a number, as a power of ten, besides the words that prose has for it. Letter
/// case matters: `m` may be metres.
#[rustfmt::skip]
pub const SCALES: &[(&str, i32)] = &[
    ("%", -2), ("‰", -3), ("bp", -4), ("bps", -4), ("k", 3), ("K", 3), ("Tsd", 3), ("M", 6),
    ("mln", 6), ("B", 9), ("bln", 9), ("mld", 9), ("T", 12),
];

/// Currencies that are written with letters, but with no code, in their own case; and the code.
#[rustfmt::skip]
pub const CURRENCIES: &[(&str, &str)] = &[
    ("Fr", "CHF"), ("zł", "PLN"), ("Kč", "CZK"), ("Ft", "HUF"), ("TL", "TRY"), ("円", "JPY"),
    ("元", "CNY"),
];
