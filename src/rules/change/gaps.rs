//! The words between a statement's phrases, and after them.
//!
//! Only dates, small words and the subject said again may stand there. Any other word may bring
//! in a second subject, and so is a doubt. A statement that accounts for every figure of its
//! sentence, and dates its levels, leaves no room for one: there any words may describe a level.

use std::ops::Range;

use super::phrases::{Change, Level, Phrase, Role};
use super::reading::Reading;
use super::sentence::Kind;
use crate::prose::{Tag, Word};

/// How many words may name what changed, as in `a rise in the average rate paid from …`.
const LONGEST_SUBJECT: usize = 7;

impl Reading<'_> {
    /// Whether the words between its phrases leave them in one statement.
    pub fn is_plain_between_phrases(&self, first: &Level) -> bool {
        (self.phrases.windows(2)).all(|pair| self.is_plain_between(&pair[0], &pair[1], first))
    }

    fn is_plain_between(&self, left: &Phrase, right: &Phrase, first: &Level) -> bool {
        let sentence = self.sentence;
        let mut gap = left.tokens.end..right.tokens.start;
        if let Some(level) = left.level() {
            gap.start = self.end_of_description(level, gap.clone(), right);
        }
        let is_verb = |it: &Change| matches!(it.word, Some((Word::Verb, _)));
        let opens_sentence = left.tokens.start == 0 && matches!(self.order, "FcT" | "VcT");
        if self.order == "cSV" && left.change().is_some() {
            return self.is_complete() && self.names_a_rival(gap);
        } else if opens_sentence && self.is_complete() && right.change().is_some_and(is_verb) {
            // `From $4 in 2020, the fee rose 25% to $5`
            let is_noun = |at| sentence.is(at, Word::Other) || sentence.is_idle(at, 0);
            return gap.all(|at| is_noun(at) || sentence.kind(at) == Kind::Comma);
        }
        let is_small = |at: usize| match sentence.kind(at) {
            Kind::Comma | Kind::Open | Kind::Close => true,
            Kind::Word(Word::Link | Word::Or | Word::By) => right.change().is_some(),
            // `rose 5% in 2021 compared with 2020, from 100 to 105`
            Kind::Word(Word::Versus) => {
                matches!(self.order, "cFT" | "cTF")
                    && left.change().is_some()
                    && sentence.is_idle(at + 1, 0)
            }
            Kind::Word(Word::Particle | Word::And) => {
                left.level().is_some() && right.level().is_some()
            }
            Kind::Word(Word::Need) => match left.change() {
                Some(_) => at == gap.start,
                None => self.order == "FT",
            },
            _ => sentence.is_idle(at, first.at),
        };
        match (left.change(), right.change()) {
            (Some(change), None) if self.phrases[0].change().is_some() && gap.end <= first.at => {
                let takes_holding = gap.len() == 3
                    && sentence.is(gap.start, Word::Need)
                    && sentence.has(gap.start + 2, Tag::Holding);
                takes_holding
                    || self.is_subject(change, gap.clone())
                    || (gap.clone().all(is_small) && !self.has_verb(gap))
            }
            (None, Some(change)) => gap.clone().all(is_small) && self.is_about_level(change, gap),
            _ => gap.clone().all(is_small),
        }
    }

    /// Where the words that describe a level end: `$5 of loans outstanding at the year's end`.
    fn end_of_description(&self, level: &Level, gap: Range<usize>, right: &Phrase) -> usize {
        use Word::{And, By, End, From, Go, Of, Other, Outcome, Per, Preposition, Start, To, Verb};
        let (sentence, start) = (self.sentence, gap.start);
        let is_first = self.levels().is_some_and(|it| it.0.at == level.at);
        let first = start + usize::from(sentence.spells(start, &["respectively"]));
        let opens =
            sentence.is(first, Of) || sentence.is(first, Preposition) || sentence.narrates(first);
        let is_sure = self.is_complete() && (self.is_dated() || self.order == "cSV");
        // `$5 in pretax earnings`
        let is_named = is_first && self.order.starts_with('S') && sentence.spells(start, &["in"]);
        let goes_on = |at: &usize| match sentence.kind(*at) {
            _ if !is_sure => {
                sentence.narrates(*at) || (is_named && (*at == start || sentence.is(*at, Other)))
            }
            Kind::Word(Other | Outcome | From | To | By | Per | And | End | Start) => {
                opens && !sentence.has(*at, Tag::Notional) && !sentence.has(*at, Tag::Mover)
            }
            Kind::Word(Go) => false,
            _ => sentence.is_idle(*at, 0) && !sentence.opens_clause(*at),
        };
        let end = start + gap.clone().take_while(goes_on).count();
        // With no comma, the words may be the subject of the change: `$5 in sales growth of 3%`.
        let is_verb =
            |it: &Change| matches!(it.word, Some((Verb, at)) if !sentence.is(at + 1, Other));
        let has_two = gap.clone().any(|at| sentence.is(at, And));
        match end == gap.end && is_sure && right.change().is_some_and(|it| has_two || !is_verb(it))
        {
            true => start,
            false => end,
        }
    }

    /// The words of `12× faster than the old press: 4 s against 64 s`.
    fn names_a_rival(&self, mut gap: Range<usize>) -> bool {
        let sentence = self.sentence;
        let mark = gap
            .clone()
            .find(|at| matches!(sentence.kind(*at), Kind::Comma | Kind::Open));
        let is_compared = sentence.is(gap.start, Word::Than);
        gap.all(|at| match (sentence.kind(at), mark) {
            (Kind::Word(Word::Than | Word::Other), Some(mark)) if at < mark => is_compared,
            _ => {
                Some(at) == mark
                    || sentence.is_idle(at, 0)
                    || sentence.spells(at, &["takes", "taking"])
            }
        })
    }

    /// `A 10% rise takes the tax from 5 to 7` has two subjects, but `takes it` has one.
    fn has_verb(&self, gap: Range<usize>) -> bool {
        let has = |word| gap.clone().any(|at| self.sentence.is(at, word));
        let is_run_on = has(Word::Go) && self.sentence.kind(gap.start) != Kind::Comma;
        is_run_on || (has(Word::Other) && (has(Word::Need) || has(Word::Go)))
    }

    /// Whether the words after a change name what changed: `in net sales`, `the fee`.
    fn is_subject(&self, change: &Change, gap: Range<usize>) -> bool {
        let sentence = self.sentence;
        let opens = match change.word {
            Some((Word::Noun, _)) if sentence.spells(gap.start, &["in", "of"]) => true,
            // `doubled the fee`, but not `doubled twice`.
            Some((Word::Verb, at)) if sentence.factor(at).is_some() => {
                !sentence.has_any(gap.clone(), Tag::OperatesBefore)
                    && !sentence.mentions(gap.clone(), &["every", "each", "per"])
            }
            Some((Word::Verb | Word::Noun | Word::Participle, _)) => change.sizes.is_empty(),
            _ => false,
        };
        let fits = |at: usize| match sentence.kind(at) {
            // An article that follows no preposition follows a verb.
            Kind::Word(Word::Article) => {
                at == gap.start
                    || matches!(
                        sentence.before(at),
                        Kind::Word(Word::Preposition | Word::Of)
                    )
            }
            Kind::Word(Word::Other | Word::Outcome | Word::Per | Word::And) => {
                !sentence.has(at, Tag::Mover)
            }
            Kind::Word(Word::Go) => false,
            Kind::Comma | Kind::Open => at + 1 == gap.end,
            _ => sentence.is_idle(at, 0) && !sentence.spells(at, &["will", "would", "as"]),
        };
        let words = gap.clone().filter(|at| sentence.is(*at, Word::Other));
        opens && words.count() <= LONGEST_SUBJECT && gap.clone().all(fits)
    }

    /// Whether a change after a level is said of that level, and is not a new clause.
    fn is_about_level(&self, change: &Change, gap: Range<usize>) -> bool {
        let sentence = self.sentence;
        let opens = |at| {
            matches!(
                sentence.kind(at),
                Kind::Comma
                    | Kind::Open
                    | Kind::Word(Word::Link | Word::Or | Word::By | Word::Need)
            )
        };
        let is_set_off =
            gap.clone().any(opens) || sentence.spells(gap.end.wrapping_sub(2), &["for"]);
        match change.word {
            Some((Word::Verb, _)) => {
                let has_new_subject = gap.clone().any(|at| sentence.is(at, Word::Other));
                match self.order {
                    "FcT" | "VcT" | "ScF" | "ScV" | "ScT" => !has_new_subject,
                    _ => !has_new_subject && sentence.mentions(gap, &["it", "you"]),
                }
            }
            Some((Word::Particle | Word::Participle, _)) => !gap
                .clone()
                .skip_while(|at| !opens(*at))
                .any(|at| sentence.is(at, Word::Other)),
            // `Raising the dose from 5 to 10 means a 3% gain` gives an effect.
            Some(_) if self.has_object() => {
                gap.clone()
                    .all(|at| !matches!(sentence.kind(at), Kind::Word(Word::Link | Word::Need)))
                    && is_set_off
            }
            Some(_) => is_set_off || self.order == "ScT",
            // `from 40 to 60 (30%)` may give a share.
            None => {
                let is_named =
                    |other: &Change| matches!(other.word, Some((Word::Noun | Word::Change, _)));
                change.sizes[0].figure.signed
                    || (change.sizes[0].factor.is_some() && sentence.before(gap.end) == Kind::Open)
                    || (gap.len() == 1
                        && sentence.is(gap.start, Word::Link)
                        && self.changes().any(is_named)
                        && !self.has_object())
                    || matches!(sentence.before(gap.end), Kind::Word(Word::By))
                    || (sentence.is(gap.end - 1, Word::Or)
                        && self.changes().any(|other| other.word.is_some()))
            }
        }
    }

    /// Whether the words after the statement leave it as it is.
    pub fn is_plain_after(&self, first: &Level) -> bool {
        let sentence = self.sentence;
        let last = &self.phrases[self.phrases.len() - 1];
        let next = self.after.first();
        // `from 100 to 120 and then to 150`
        let goes_on = next.is_some_and(|next| {
            let is_near = (self.end()..next.tokens.start).all(|at| {
                sentence.is_idle(at, 0)
                    || matches!(
                        sentence.kind(at),
                        Kind::Comma | Kind::Word(Word::And | Word::Or)
                    )
            });
            is_near && next.level().is_some() && last.level().is_some()
        });
        let is_list = sentence.mentions(0..sentence.tokens.len(), &["respectively"])
            && (self.before.iter().chain(self.after)).any(|phrase| {
                phrase.level().is_some_and(|level| {
                    level.role == Role::And
                        && level.quantity.figure.is_rate() == first.quantity.figure.is_rate()
                })
            });
        // `compared with $5 from a year ago`
        let is_idle = |at| {
            let tells_how = sentence.is(at, Word::From)
                || sentence.is(at, Word::Link)
                || sentence.is(at, Word::Need)
                || sentence.narrates(at);
            sentence.is_idle(at, self.end())
                || sentence.spells(at, &["that"])
                || (last.level().is_some() && tells_how)
        };
        // Once a level has its date, the sentence may go on as it likes.
        let is_date = |at: &usize| {
            matches!(sentence.kind(*at), Kind::Year(_)) || sentence.has(*at, Tag::Earlier)
        };
        let mut tail = self.tail();
        if last.level().is_some() && self.is_complete() && self.is_dated() {
            tail.end = tail.clone().find(is_date).unwrap_or(tail.end);
        }
        // `on higher volume`
        let gives_cause = |at: &usize| {
            sentence.spells(*at, &["on"])
                && sentence
                    .all
                    .get(sentence.index(at + 1))
                    .sense
                    .direction
                    .is_some()
        };
        tail.end = tail.clone().find(gives_cause).unwrap_or(tail.end);
        let is_open = last
            .level()
            .is_some_and(|level| level.role == Role::To || self.order == "cSV");
        let beyond = self.tail().end;
        let is_restricted =
            last.change().is_some() && sentence.has_any(beyond..beyond + 2, Tag::Restriction);
        !goes_on && !is_list && !is_restricted && (is_open || tail.all(is_idle))
    }
}
