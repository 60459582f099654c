//! Lists that run side by side: `rose 5% and 8% to 105 and 54, respectively, from 100 and 50`.
//! Such a sentence is read once for each place in its lists.

use std::ops::Range;

use super::sentence::{Kind, Sentence, Token};
use crate::prose::Word;

/// One sentence for each place, if every figure is in a list and all the lists are as long.
pub fn unzip<'a>(sentence: &Sentence<'a>) -> Option<Vec<Sentence<'a>>> {
    let length = sentence.tokens.len();
    sentence
        .mentions(0..length, &["respectively"])
        .then_some(())?;
    let (mut lists, mut at) = (Vec::new(), 0);
    while at < length {
        match sentence.kind(at) {
            Kind::Figure(_) => {
                let items = list(sentence, at)?;
                at = items.last()?.end;
                lists.push(items);
            }
            _ => at += 1,
        }
    }
    let places = lists.first()?.len();
    (lists.len() > 2 && lists.iter().all(|it| it.len() == places)).then_some(())?;
    let one = |place: usize| {
        let is_kept = |at: &usize| {
            let list = lists
                .iter()
                .find(|it| (it[0].start..it[places - 1].end).contains(at));
            list.is_none_or(|items| items[place].contains(at))
        };
        let token = |at: usize| {
            let token = sentence.tokens[at].clone();
            // Which year goes with which level is no longer said.
            let kind = if matches!(token.kind, Kind::Year(_)) {
                Kind::Date
            } else {
                token.kind
            };
            Token { kind, ..token }
        };
        // `the three and six months`
        let is_small_pair = |at: &usize| {
            sentence.is(*at, Word::And)
                && sentence.before(*at) == Kind::Word(Word::Filler)
                && sentence.is(at + 1, Word::Filler)
        };
        let kept = (0..length).filter(is_kept).filter(|at| !is_small_pair(at));
        Sentence {
            tokens: kept.map(token).collect(),
            ..*sentence
        }
    };
    Some((0..places).map(one).collect())
}

/// The items of `a, b and c`.
fn list(sentence: &Sentence, mut at: usize) -> Option<Vec<Range<usize>>> {
    let (mut items, mut is_last) = (Vec::new(), false);
    loop {
        let end = item_end(sentence, at)?;
        items.push(at..end);
        if is_last {
            return Some(items);
        }
        at = end + usize::from(sentence.kind(end) == Kind::Comma);
        is_last = sentence.is(at, Word::And);
        at += usize::from(is_last);
        (at > end).then_some(())?;
    }
}

/// An item is a figure, perhaps said again: `$5, or 10%` and `$5 (10%)`.
fn item_end(sentence: &Sentence, at: usize) -> Option<usize> {
    let is_figure = |at| matches!(sentence.kind(at), Kind::Figure(_));
    is_figure(at).then_some(())?;
    let next = at + 1 + usize::from(sentence.kind(at + 1) == Kind::Comma);
    Some(match sentence.kind(next) {
        Kind::Word(Word::Or) if is_figure(next + 1) => next + 2,
        Kind::Open if is_figure(next + 1) && sentence.kind(next + 2) == Kind::Close => next + 3,
        _ => at + 1,
    })
}
