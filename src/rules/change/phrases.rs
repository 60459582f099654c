//! A sentence as levels and changes. Every figure belongs to exactly one phrase.
//!
//! ```text
//! level    = [marker] quantity [restated]         from $5 million, or 8% of sales,
//! change   = direction [[subject] (by | of)] size  rose by 5%; a fall in sales of $3
//!          | size direction                        a 5% rise; 5% higher
//!          | (or | by | is | "(") size                  after a level; with a sign, anywhere
//!          | direction | factor                    doubled; 3× faster
//! size     = quantity [(or | "(") quantity]        $3, or 5%
//! quantity = [bound] figure [unit]
//! ```

use std::ops::Range;

use super::factor::Shape;
use super::sentence::{Kind, Sentence};
use super::statement::Quantity;
use crate::figure::{Figure, Unit};
use crate::prose::{Bound, Limit, Tag, Word};

const LONGEST_UNIT: usize = 5;
const LONGEST_SUBJECT: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    From,
    To,
    Versus,
    /// A second level after `and`.
    And,
    /// `was $5`
    Stated,
}

#[derive(Debug)]
pub struct Level {
    pub role: Role,
    pub quantity: Quantity,
    /// The token of its figure.
    pub at: usize,
    /// Whether a second figure of its kind follows, as an amount per share does.
    pub restated: bool,
}

#[derive(Debug, Default)]
pub struct Change {
    /// The word that names it, and its token.
    pub word: Option<(Word, usize)>,
    pub sizes: Vec<Quantity>,
}

#[derive(Debug)]
pub enum Part {
    Level(Box<Level>),
    Change(Change),
}

#[derive(Debug)]
pub struct Phrase {
    pub part: Part,
    pub tokens: Range<usize>,
}

impl Phrase {
    pub fn level(&self) -> Option<&Level> {
        match &self.part {
            Part::Level(level) => Some(level),
            Part::Change(_) => None,
        }
    }

    pub fn change(&self) -> Option<&Change> {
        match &self.part {
            Part::Change(change) => Some(change),
            Part::Level(_) => None,
        }
    }
}

pub fn read(sentence: &Sentence) -> Vec<Phrase> {
    let mut reader = Reader {
        sentence,
        phrases: Vec::new(),
    };
    let mut at = 0;
    while at < sentence.tokens.len() {
        let phrase = reader.named_change(at).or_else(|| {
            reader.figure_after_bound(at)?;
            (reader.factor(at).or_else(|| reader.sized_change(at))).or_else(|| reader.level(at))
        });
        at = phrase.as_ref().map_or(at + 1, |phrase| phrase.tokens.end);
        reader.phrases.extend(phrase);
    }
    reader.phrases
}

pub struct Reader<'a> {
    pub(super) sentence: &'a Sentence<'a>,
    pub(super) phrases: Vec<Phrase>,
}

fn change(word: Option<(Word, usize)>, sizes: Vec<Quantity>, tokens: Range<usize>) -> Phrase {
    let part = Part::Change(Change { word, sizes });
    Phrase { part, tokens }
}

impl Reader<'_> {
    /// The first token that no phrase has taken.
    pub(super) fn free(&self) -> usize {
        self.phrases.last().map_or(0, |phrase| phrase.tokens.end)
    }

    pub(super) fn follows_level(&self) -> bool {
        self.phrases.last().is_some_and(|p| p.level().is_some())
    }

    /// A change that starts with its direction.
    fn named_change(&self, at: usize) -> Option<Phrase> {
        let sentence = self.sentence;
        let Kind::Word(word) = sentence.kind(at) else {
            return None;
        };
        let named = Some((word, at));
        let is_change = word.is_directed() || matches!(word, Word::Change | Word::Vague);
        if !is_change || matches!(word, Word::Comparative) {
            return None;
        }
        let sized = self.size_start(at, word).and_then(|start| self.size(start));
        let stands = match word {
            Word::Outcome => sized.as_ref().is_some_and(|(sizes, _)| {
                let after_pair = self.phrases.last().and_then(Phrase::level);
                // `compared with a profit of $5` gives a level.
                let is_level = (self.free()..at)
                    .any(|at| matches!(sentence.kind(at), Kind::Word(Word::Versus | Word::From)));
                sizes.iter().any(|size| size.figure.is_rate())
                    || (after_pair.is_some_and(|level| level.role == Role::To) && !is_level)
            }),
            Word::Particle if sized.is_some() => !sentence.has(at.wrapping_sub(1), Tag::Phrasal),
            Word::Particle => matches!(
                sentence.before(at),
                Kind::Comma | Kind::Open | Kind::Word(Word::Link | Word::Go | Word::Filler)
            ),
            Word::Change => sized.is_some() || sentence.is(at + 1, Word::From),
            Word::Vague => sized.is_some(),
            _ => true,
        };
        let (sizes, end) = sized.unwrap_or((Vec::new(), at + 1));
        stands.then(|| change(named, sizes, at..end))
    }

    /// Where the size of the change named at `at` would start.
    fn size_start(&self, at: usize, word: Word) -> Option<usize> {
        let sentence = self.sentence;
        let is_noun = matches!(
            word,
            Word::Noun | Word::Outcome | Word::Change | Word::Vague
        );
        let mut named_subject = false;
        for next in at + 1..at + LONGEST_SUBJECT {
            if let Some((figure, _)) = self.peek_quantity(next) {
                // `fell by half, doubling…` and `gains doubled` name the change again.
                let own = self.figure_after_bound(next)?.0;
                if sentence
                    .factor(own)
                    .is_some_and(|it| matches!(it.shape, Shape::Verb(_)))
                {
                    return None;
                }
                let is_rate = figure.is_rate()
                    && !(sentence.factor(own).is_some() && is_noun && named_subject);
                let introduced =
                    sentence.is(next - 1, Word::By) || (is_noun && sentence.is(next - 1, Word::Of));
                let follows_preposition =
                    sentence.is(next - 1, Word::Preposition) || sentence.is(next - 1, Word::Of);
                let is_halved =
                    sentence.spells(next - 1, &["in"]) && sentence.factor(own).is_some();
                return (introduced
                    || is_halved
                    || (!follows_preposition && (is_rate || !named_subject)))
                    .then_some(next);
            }
            match sentence.kind(next) {
                Kind::Word(Word::Other | Word::Per | Word::Outcome) => named_subject = true,
                Kind::Word(Word::By) => {}
                Kind::Word(Word::Particle) if next == at + 1 => {}
                _ if sentence.is_idle(next, 0) => {}
                _ => return None,
            }
        }
        None
    }

    /// A factor that names the change by itself.
    fn factor(&self, at: usize) -> Option<Phrase> {
        let own = self.figure_after_bound(at)?.0;
        let word = match self.sentence.factor(own)?.shape {
            Shape::Verb(_) => Word::Verb,
            Shape::Comparison => Word::Comparative,
            Shape::Multiple | Shape::Fraction => return None,
        };
        let mut size = self.quantity(at)?.0;
        size.unit.clear();
        Some(change(Some((word, own)), vec![size], at..own + 1))
    }

    /// A change that starts with its size.
    fn sized_change(&self, at: usize) -> Option<Phrase> {
        let sentence = self.sentence;
        let (sizes, end) = self.size(at)?;
        let has_rate = sizes.iter().any(|size| size.figure.is_rate());
        let mut next = end + usize::from(sizes.len() > 1 && sentence.kind(end) == Kind::Comma);
        next += sentence
            .all
            .phrase(sentence.index(next), "year over year")
            .map_or(0, |_| 3);
        next +=
            usize::from(sentence.is(next, Word::Filler) && sentence.spelling(next).contains('-'));
        next += usize::from(sentence.spells(next, &["net", "total", "overall"]));
        let (role, marker) = self.marker(at);
        // In `to 30 (25% drop)`, 30 is a level.
        if role != Role::Stated
            && role != Role::And
            && marker + 1 >= at
            && !sizes[0].figure.is_rate()
        {
            return None;
        }
        if let Kind::Word(word) = sentence.kind(next) {
            let names_it = match word {
                Word::Noun | Word::Change => true,
                Word::Outcome | Word::Vague => {
                    has_rate || role == Role::Stated && self.follows_level()
                }
                Word::Comparative => true,
                _ => false,
            };
            // In `5 to 8 fall 10%` the word has a size of its own.
            if names_it
                && (self.peek_quantity(next + 1).is_none() || matches!(word, Word::Comparative))
            {
                return Some(change(Some((word, next)), sizes, at..next + 1));
            }
        }
        let introduced = matches!(
            sentence.before(at),
            Kind::Open | Kind::Word(Word::Or | Word::Link)
        );
        let level_is_rate = (self.phrases.last().and_then(Phrase::level))
            .is_some_and(|level| level.quantity.figure.is_rate());
        let first = &sizes[0].figure;
        let is_gap = matches!(first.style.unit, Unit::Points | Unit::BasisPoints);
        let is_change = sentence.before(at) == Kind::Word(Word::By)
            || (first.signed && role == Role::Stated)
            || (introduced && has_rate && (is_gap || !level_is_rate));
        (self.follows_level() && is_change && !sentence.is(end, Word::Of))
            .then(|| change(None, sizes, at..end))
    }

    fn size(&self, at: usize) -> Option<(Vec<Quantity>, usize)> {
        let sentence = self.sentence;
        let (first, end) = self.quantity(at)?;
        let mut next = end + usize::from(sentence.kind(end) == Kind::Comma);
        let bracketed = sentence.kind(next) == Kind::Open;
        next += usize::from(bracketed);
        let joined = sentence.is(next, Word::Or);
        next += usize::from(joined);
        next += usize::from(sentence.is(next, Word::By));
        let is_percent =
            |size: &Quantity| size.figure.style.unit == Unit::Percent && size.unit.is_empty();
        Some(match self.quantity(next) {
            Some((second, end))
                if (bracketed
                    || joined
                    || second.figure.signed
                    || sentence.before(at) == Kind::Open && sentence.kind(end) == Kind::Close)
                    && is_percent(&first) != is_percent(&second)
                    && !sentence.is(end, Word::Of) =>
            {
                let closed = bracketed && sentence.kind(end) == Kind::Close;
                (vec![first, second], end + usize::from(closed))
            }
            _ => (vec![first], end),
        })
    }

    /// The quantity that starts at `at`, and where it ends.
    pub(super) fn quantity(&self, at: usize) -> Option<(Quantity, usize)> {
        let (at, bound) = self.figure_after_bound(at)?;
        let (figure, end) = self.figure_and_unit(at)?;
        let quantity = Quantity {
            figure: figure.clone(),
            bound,
            unit: self.unit(at + 1..end),
            factor: self.sentence.factor(at).cloned(),
        };
        Some((quantity, end))
    }

    /// The figure of the quantity that starts at `at`, and the quantity's end.
    pub(super) fn peek_quantity(&self, at: usize) -> Option<(&Figure, usize)> {
        self.figure_and_unit(self.figure_after_bound(at)?.0)
    }

    fn figure_and_unit(&self, at: usize) -> Option<(&Figure, usize)> {
        let sentence = self.sentence;
        let Kind::Figure(figure) = sentence.kind(at) else {
            return None;
        };
        let mut end = at + 1;
        while end - at <= LONGEST_UNIT {
            let is_rate_per = sentence.spells(end, &["a", "an"])
                && (sentence.is(end + 1, Word::Period)
                    || sentence.spells(end + 1, &["hour", "share"]))
                && !sentence.has(end + 2, Tag::AfterDate);
            end += match sentence.kind(end) {
                Kind::Word(Word::Other)
                    if !sentence.narrates(end)
                        || sentence.is(end + 1, Word::Other) && !sentence.narrates(end + 1) =>
                {
                    1
                }
                Kind::Word(Word::Per) if matches!(sentence.kind(end + 1), Kind::Word(_)) => 2,
                Kind::Word(Word::Period) if end == at + 1 && figure.digits == figure.range => 1,
                _ if is_rate_per => 2,
                _ => break,
            };
        }
        Some((figure, end))
    }

    pub(super) fn figure_after_bound(&self, at: usize) -> Option<(usize, Option<Bound>)> {
        let sentence = self.sentence;
        let is_figure = |at| matches!(sentence.kind(at), Kind::Figure(_));
        let figure = (at..at + 3).find(|at| is_figure(*at))?;
        if figure == at {
            return Some((at, None));
        }
        let limit = Limit::ending(sentence.all, sentence.index(at)..sentence.index(figure));
        let bound = limit
            .filter(|it| it.tokens.start == sentence.index(at))
            .map(|it| it.bound);
        let is_hedge = figure == at + 1 && sentence.has(at, Tag::Hedge);
        (is_hedge || bound.is_some()).then_some((figure, bound))
    }

    pub(super) fn unit(&self, tokens: Range<usize>) -> String {
        let mut unit = String::new();
        // `per diluted share`
        for at in tokens
            .filter(|at| !(self.sentence.narrates(*at) && self.sentence.is(at - 1, Word::Per)))
        {
            let word = match self.sentence.kind(at) {
                Kind::Word(Word::Per | Word::Article) => "per",
                _ => self.sentence.spelling(at),
            };
            if !unit.is_empty() {
                unit.push(' ');
            }
            unit.push_str(if word.len() > 3 {
                word.trim_end_matches(['s', 'S'])
            } else {
                word
            });
        }
        if unit.contains(char::is_uppercase) {
            unit.to_lowercase()
        } else {
            unit
        }
    }
}
