//! Keeps a figure and its percent sign on one line.

use super::markup::{Change, Piece, pieces};
use crate::figure::text::is_digit;
use crate::order::Order;

const SIGNS: [char; 3] = ['%', '‰', '٪'];

fn is_breaking(c: char) -> bool {
    matches!(c, ' ' | '\n' | '\u{2009}')
}

pub(super) fn bind(html: &str) -> Vec<Change> {
    // The last byte of each sign.
    let ends = memchr::memchr3_iter(b'%', 0xB0, 0xAA, html.as_bytes());
    let is_loose = |before: &str| {
        before.ends_with(is_breaking) || before.ends_with("</math>") || before.ends_with("</span>")
    };
    let mut before = ends.filter_map(|end| html.get(..=end)?.strip_suffix(SIGNS));
    if !before.any(is_loose) {
        return Vec::new();
    }
    let (mut changes, mut follows_figure, mut solid) = (Vec::new(), false, None);
    let mut spans = Vec::new();
    for (piece, range) in pieces(html) {
        let text = &html[range.clone()];
        let just_closed = std::mem::take(&mut solid);
        match piece {
            Piece::Text => {
                let sign = text.trim_start_matches(is_breaking);
                // A line may break after a formula or a field, whatever follows it.
                if let Some((start, first)) = just_closed.zip(sign.chars().next())
                    && SIGNS.contains(&first)
                {
                    let end = range.end - sign.len() + first.len_utf8();
                    changes.push((start..start, "<span style=\"white-space:nowrap\">".into()));
                    changes.push((end..end, "</span>".into()));
                }
                for (at, _) in text.match_indices(SIGNS) {
                    let figure = text[..at].trim_end_matches(is_breaking);
                    if figure.len() < at
                        && (just_closed.is_none() || !figure.is_empty())
                        && figure.chars().last().map_or(follows_figure, is_digit)
                    {
                        let is_thin = text[..at].ends_with('\u{2009}');
                        let space = if is_thin { '\u{202F}' } else { '\u{A0}' };
                        changes.push((range.start + figure.len()..range.start + at, space.into()));
                    }
                }
                follows_figure = text.ends_with(is_digit);
            }
            Piece::Verbatim("math") => (follows_figure, solid) = (false, Some(range.start)),
            Piece::Open("span") => spans.push(range.start),
            // A script may turn a marked figure into a field.
            Piece::Close("span") => {
                let is_marked = |start: &usize| html[*start..range.start].contains("data-mark");
                solid = spans.pop().filter(is_marked);
            }
            other => follows_figure &= other.is_inline(),
        }
    }
    changes.order_by_key(|(range, _)| range.start);
    changes
}
