//! The length of the period that a date stands for.

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Frequency {
    Day,
    Week,
    Month,
    Quarter,
    Half,
    Year,
}

/// The name in a setting; the letters that mark it in a date, as in `2024-Q1`; and its words, in
/// lower case and without accents.
#[rustfmt::skip]
const WORDS: [(Frequency, &str, &[&str], &[&str]); 6] = [
    (Frequency::Day, "day", &[], &["tag", "jour", "dia", "giorno", "dag", "день", "日"]),
    (Frequency::Week, "week", &["w", "kw"], &["woche", "semaine", "semana", "settimana", "vecka", "неделя"]),
    (Frequency::Month, "month", &["m"], &["monat", "mois", "mes", "mese", "maand", "manad", "miesiac", "месяц", "月"]),
    (Frequency::Quarter, "quarter", &["q", "t", "k"], &["qtr", "quartal", "quart", "trimestre", "trim", "kwartaal", "kvartal", "квартал"]),
    (Frequency::Half, "half", &["h", "s"], &["halbjahr", "semester", "semestre"]),
    (Frequency::Year, "year", &["a"], &["annual", "jahr", "annee", "ano", "anno", "jaar", "rok", "год", "年"]),
];

impl Frequency {
    pub fn all() -> impl Iterator<Item = Self> {
        WORDS.iter().map(|row| row.0)
    }

    pub fn name(self) -> &'static str {
        WORDS[self as usize].1
    }

    pub(super) fn of_word(word: &str) -> Option<Self> {
        Self::all().find(|it| it.name() == word || WORDS[*it as usize].3.contains(&word))
    }

    pub(super) fn of_mark(mark: &str) -> Option<Self> {
        Self::all().find(|it| WORDS[*it as usize].2.contains(&mark))
    }

    /// What makes a bare number one of these periods.
    pub(super) fn mark(self) -> &'static str {
        WORDS[self as usize].2.first().unwrap_or(&"")
    }
}
