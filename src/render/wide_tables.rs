//! Notes on a wide table or formula the width that it needs, so that print can set it to fit.

use super::markup::{Change, Piece, pieces};
use crate::scan::Needle;

/// In em. What is narrower fits on paper as it is.
const WIDEST_PLAIN: usize = 40;

/// For an element that needs so many em. It has no quotes, which could end a script's string.
pub(super) fn attribute(least: usize) -> Option<String> {
    (least > WIDEST_PLAIN).then(|| format!(" style=--least:{least}"))
}

pub(super) fn measure(html: &str) -> Vec<Change> {
    static OPEN: Needle = Needle::new("<table");
    static CLOSE: Needle = Needle::new("</table>");
    let (mut changes, mut from) = (Vec::new(), 0);
    while let Some(start) = OPEN.find(&html[from..]).map(|at| from + at) {
        from = CLOSE
            .find(&html[start..])
            .map_or(html.len(), |at| start + at);
        let table = &html[start..from];
        let tag = &table[..table.find('>').unwrap_or(0)];
        if may_be_wide(table)
            && (tag == "<table" || tag.starts_with("<table ") && !tag.contains("style"))
            && let Some(attribute) = attribute(least_width(table))
        {
            let end = start + "<table".len();
            changes.push((end..end, attribute));
        }
    }
    changes
}

/// Whether it would be too wide if each column had as much text as the fullest cell.
fn may_be_wide(table: &str) -> bool {
    let (mut columns, mut column, mut length, mut longest) = (0, 0, 0, 1);
    for piece in table.as_bytes().split(|byte| *byte == b'<') {
        match piece {
            [b't', b'r', ..] => column = 0,
            [b't', b'd' | b'h', b' ' | b'>', ..] => (column, length) = (column + 1, 0),
            _ => {}
        }
        let text = piece.iter().rev().take_while(|byte| **byte != b'>');
        // A tag may stand within a word, so all of a cell's text counts.
        (columns, length) = (columns.max(column), length + text.count());
        longest = longest.max(length);
    }
    attribute(columns * longest * 2 / 3 + columns).is_some()
}

/// The longest word of each column and its padding, for a font with wide digits.
fn least_width(table: &str) -> usize {
    let (mut columns, mut column, mut word) = (Vec::<usize>::new(), 0, 0);
    for (piece, range) in pieces(table) {
        let text = &table[range];
        let mut count = |text: &str| {
            for c in text.chars() {
                // Scripts that have no spaces break anywhere.
                let breaks =
                    c.is_ascii_whitespace() || matches!(c, '\u{E00}'..='\u{EFF}' | '\u{2E80}'..);
                word = if breaks { 0 } else { word + 1 };
                if let Some(longest) = columns.get_mut(usize::wrapping_sub(column, 1)) {
                    *longest = word.max(*longest);
                }
            }
        };
        match piece {
            Piece::Text => count(text),
            Piece::Verbatim(_) => {
                (text.split('<').filter_map(|it| it.split_once('>'))).for_each(|it| count(it.1))
            }
            Piece::Open("tr") => column = 0,
            Piece::Open("td" | "th") => {
                (column, word) = (column + 1, 0);
                columns.resize(columns.len().max(column), 1);
            }
            Piece::Open("br") => word = 0,
            _ => {}
        }
    }
    columns.iter().sum::<usize>() * 2 / 3 + columns.len()
}
