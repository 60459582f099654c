//! A table's cells as amounts, and its rows by their names, for the rules that read tables.

use crate::core::Number;
use crate::document::Table;
use crate::figure::text::{BARRIER, is_minus};
use crate::figure::{Figure, Form, Numeral, units};
use crate::prose::{Kind, Prose, Tag, Text};

/// Before a figure, these make it a factor or give its direction.
const MARKS: [char; 5] = ['×', '↑', '↓', '▲', '▼'];

/// A cell that holds one figure.
pub struct Amount {
    pub passage: usize,
    pub figure: Figure,
    /// The words after the figure, without a plural ending.
    pub unit: String,
}

pub enum Cell {
    Amount(Box<Amount>),
    /// Empty, or a dash.
    Nothing,
    Text,
}

impl Cell {
    pub fn read(prose: &Prose, passage: usize) -> Self {
        let text = prose.texts[passage].as_str();
        let [Numeral::Figure(figure)] = &prose.texts[passage].numerals[..] else {
            let is_blank = text
                .chars()
                .all(|c| c.is_whitespace() || is_minus(c) || c == '—');
            return if is_blank { Self::Nothing } else { Self::Text };
        };
        let figure = figure.clone().negated_by_parentheses(text);
        let is_padding = |c: char| c.is_whitespace() || c == BARRIER;
        let before = text[..figure.range.start].trim_matches(is_padding);
        let unit = text[figure.range.end..].trim_matches(is_padding);
        let is_hedge = figure.hedged && !before.contains(' ');
        let is_fraction = figure.style.form == Form::Fraction { mixed: false };
        let is_unit = unit.chars().all(char::is_alphabetic)
            || unit
                .strip_prefix(['×', 'x'])
                .is_some_and(|rest| rest.trim().chars().all(char::is_alphabetic))
            || text
                .get(figure.end()..)
                .is_some_and(|rest| rest.trim().is_empty());
        let is_marked = before.chars().count() == 1 && before.contains(MARKS) && unit.is_empty();
        let unit = if is_marked { before } else { unit };
        if !(before.is_empty() || is_hedge || is_marked) || is_fraction || !is_unit {
            return Self::Text;
        }
        let unit = unit
            .strip_suffix('s')
            .filter(|stem| stem.len() > 1)
            .unwrap_or(unit)
            .into();
        Self::Amount(Box::new(Amount {
            passage,
            figure,
            unit,
        }))
    }
}

impl Amount {
    /// A speed, a factor or a change is no part of a sum.
    pub fn may_be_added(&self) -> bool {
        !self.unit.contains(MARKS) && !self.unit.contains(['/', ' '])
    }

    /// How far rounding may have moved it.
    pub fn margin(&self) -> Number {
        &self.figure.interval().high - &self.figure.value
    }

    /// A rate or a measure may have been rounded too.
    pub fn is_rounded(&self) -> bool {
        self.figure.looks_rounded() || self.figure.is_rate() || (1..=3).contains(&self.unit.len())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Label {
    Row,
    /// `Total`
    Total,
    /// `Total assets`, which may be a quantity of its own.
    Named,
}

fn label(name: &Text) -> Label {
    let tokens = name.tokens();
    let aside = (0..tokens.len()).find(|at| tokens.kind(*at) == Kind::Open('('));
    let aside = aside.unwrap_or(tokens.len());
    let words = |within: std::ops::Range<usize>| within.filter(|at| tokens.is_word(*at));
    let is_plain = |at| tokens.has(at, Tag::Total) || tokens.has(at, Tag::PlainTotal);
    if !tokens.mentions(0..aside, Tag::Total) {
        Label::Row
    } else if words(0..aside).all(is_plain) && words(aside..tokens.len()).count() < 2 {
        Label::Total
    } else {
        Label::Named
    }
}

fn says_rounded(text: &Text) -> bool {
    let is_symbol = |word: &str| word.len() <= 3 && units::is_known(word) && word != "in";
    let tokens = text.tokens();
    // As a header, `Cup`, `Pts` or `L` is a name.
    let is_name = tokens.len() == 1
        && text
            .as_str()
            .char_indices()
            .all(|(at, c)| c.is_uppercase() == (at == 0));
    let is_measure = |at| {
        is_symbol(tokens.spelling(at))
            && !units::is_everyday(&units::measures(tokens.spelling(at))[0])
    };
    text.mentions(Tag::Rounded) || (!is_name && (0..tokens.len()).any(is_measure))
}

pub struct Layout<'a> {
    pub table: &'a Table,
    /// For each row, the passage that names it.
    pub names: Vec<usize>,
    pub labels: Vec<Label>,
    /// The passages straight before and after it.
    pub beside: Vec<&'a Text<'a>>,
    /// Whether these, or its first header, say that it is rounded.
    says_rounded: std::cell::OnceCell<bool>,
}

impl<'a> Layout<'a> {
    pub fn of(prose: &'a Prose<'a>, table: &'a Table) -> Self {
        // A row's name is its first cell with a letter, perhaps after a column of numbers.
        let name = |row: &Vec<usize>| {
            let has_letter =
                |cell: &&usize| prose.texts[**cell].as_str().contains(char::is_alphabetic);
            *row.iter().take(2).find(has_letter).unwrap_or(&row[0])
        };
        let names: Vec<_> = table.rows.iter().map(name).collect();
        let cells = || table.header.iter().chain(table.rows.iter().flatten());
        let before = cells().min().and_then(|first| first.checked_sub(1));
        let beside = before.into_iter().chain(cells().max().map(|last| last + 1));
        Self {
            table,
            labels: names.iter().map(|it| label(&prose.texts[*it])).collect(),
            names,
            beside: beside.filter_map(|at| prose.texts.get(at)).collect(),
            says_rounded: Default::default(),
        }
    }

    /// Whether the words say that even the whole numbers of a column are rounded.
    pub fn is_rounded(&self, prose: &Prose, column: usize) -> bool {
        let [first, header] = [0, column].map(|at| &prose.texts[self.table.header[at]]);
        let of_table = || self.beside.iter().copied().chain([first]).any(says_rounded);
        *self.says_rounded.get_or_init(of_table)
            || header.as_str().contains(['%', '('])
            || says_rounded(header)
    }
}
