//! Items that are subsections, or paragraphs under bold labels.

use super::lead::Lead;
use crate::document::{List, PassageKind};
use crate::prose::{Prose, Tag, Word};
use crate::rules::Reason;

/// The passages of a page's headings, each with its level.
pub struct Outline(Vec<(usize, u8)>);

/// The passages that name the items.
pub struct Items {
    names: Vec<usize>,
    /// The passage after the last item's own.
    end: usize,
    /// Whether nothing but items can stand where they do.
    is_closed: bool,
    /// How many headings stand under them.
    deeper: usize,
}

impl Outline {
    pub fn of(prose: &Prose) -> Self {
        let passages = prose.document.passages.iter().enumerate();
        let places = passages
            .filter(|(_, it)| it.kind == PassageKind::Heading)
            .map(|it| it.0);
        Self(
            places
                .zip(prose.document.headings.iter().map(|it| it.level))
                .collect(),
        )
    }

    /// The subsections of the section that a passage heads or is in, from there on.
    pub fn subsections(&self, prose: &Prose, from: usize) -> Option<Items> {
        let next = self.0.partition_point(|it| it.0 <= from);
        let own = next.checked_sub(1).map_or(0, |at| self.0[at].1);
        let is_heading = prose.document.passages[from].kind == PassageKind::Heading;
        let (_, level) = *self
            .0
            .get(next)
            .filter(|it| it.1 > own && (is_heading || it.0 == from + 1))?;
        let inner =
            &self.0[next..next + self.0[next..].iter().take_while(|it| it.1 >= level).count()];
        let end = self.0.get(next + inner.len());
        Some(Items {
            names: inner
                .iter()
                .filter(|it| it.1 == level)
                .map(|it| it.0)
                .collect(),
            deeper: inner.iter().filter(|it| it.1 > level).count(),
            end: end.map_or(prose.document.passages.len(), |it| it.0),
            is_closed: is_heading,
        })
    }

    /// The paragraphs with a bold label, from the one after this passage to the next heading.
    pub fn labelled(&self, prose: &Prose, from: usize) -> Option<Items> {
        let passages = &prose.document.passages;
        let next = self.0.get(self.0.partition_point(|it| it.0 <= from));
        let end = next.map_or(passages.len(), |it| it.0).min(from + REACH);
        let has_label = |at: &usize| {
            let before = &prose.document.source.text[..passages[*at].source_range(0..0).start];
            passages[*at].kind == PassageKind::Paragraph
                && ["\n**", "\n__"].iter().any(|it| before.ends_with(it))
        };
        (from + 1 < end && has_label(&(from + 1))).then_some(())?;
        let names: Vec<_> = (from + 1..end).filter(has_label).collect();
        // They follow each other directly, or each has as many paragraphs and they fill the section.
        let ends = names.iter().skip(1).chain([&end]);
        let lengths: Vec<_> = names
            .iter()
            .zip(ends)
            .map(|(name, end)| end - name)
            .collect();
        let is_closed = lengths[..names.len() - 1].iter().all(|it| *it == 1)
            || lengths.iter().all(|it| *it == lengths[0]);
        Some(Items {
            names,
            end,
            is_closed,
            deeper: 0,
        })
    }
}

/// How many passages after their count labels are looked for.
const REACH: usize = 200;

impl Items {
    /// How many there are, as near to `count` as they can be read, and what they are called. Where
    /// each only leads a list, that list's items may be what is counted.
    pub fn tally<'a>(
        &mut self,
        prose: &Prose,
        count: usize,
        list: impl Fn(usize) -> Option<&'a List>,
    ) -> (usize, &'static str) {
        let is_heading = prose.texts[self.names[0]].passage.kind == PassageKind::Heading;
        let ends = self.names.iter().skip(1).chain([&self.end]);
        let filling = |(name, end): (&usize, &usize)| {
            let items = &list(*name)?.items;
            (items.last()?.end == *end).then_some(items.len())
        };
        let listed: Option<usize> = self.names.iter().zip(ends).map(filling).sum();
        if let Some(listed) =
            listed.filter(|it| it.abs_diff(count) < self.names.len().abs_diff(count))
        {
            self.is_closed = true;
            return (listed, "listed items");
        } else if count != self.names.len() {
            self.sift(prose);
        }
        (
            self.names.len(),
            if is_heading {
                "subsections"
            } else {
                "bold labels"
            },
        )
    }

    /// Leaves out a `Summary` or a `Note`; and, where the items are numbered, all that is not.
    fn sift(&mut self, prose: &Prose) {
        let number = |name: usize| {
            let tokens = prose.texts[name].tokens();
            (0..2)
                .find_map(|at| tokens.mention(at))?
                .figure
                .value
                .to_i64()
        };
        let numbered: Vec<_> = self
            .names
            .iter()
            .copied()
            .filter(|it| number(*it).is_some())
            .collect();
        if numbered.len() > 1
            && numbered
                .iter()
                .zip(1..)
                .all(|(name, place)| number(*name) == Some(place))
        {
            (self.names, self.is_closed) = (numbered, true);
        } else {
            self.names
                .retain(|name| !prose.texts[*name].tokens().has(0, Tag::Aside));
            // `Which to choose?` and `Putting it together`, after names of another form.
            let is_talk = |name: &usize| {
                let (text, first) = (&prose.texts[*name], prose.texts[*name].tokens().spelling(0));
                text.as_str().ends_with('?')
                    || first.starts_with("Wh")
                    || (first.ends_with("ing") && text.tokens().len() > 1)
            };
            if self.names.iter().filter(|it| is_talk(it)).count() == 1 {
                self.names.pop_if(|it| is_talk(it));
            }
        }
    }

    /// Why the `length` that was tallied may not be what was counted.
    pub fn why_not_whole(
        &self,
        prose: &Prose,
        count: usize,
        length: usize,
        lead: &Lead,
    ) -> Option<Reason> {
        let document = prose.document;
        let within = self.names.first().map_or(0, |it| *it)..self.end;
        let names_several = |name: &usize| {
            let tokens = prose.texts[*name].tokens();
            let mut label =
                (0..tokens.len()).take_while(|at| !tokens.spells(*at, &[":", ".", "—"]));
            label.any(|at| {
                matches!(tokens.word(at), Word::And | Word::Or | Word::Versus)
                    || tokens.spells(at, &["&", "/", ","])
            })
        };
        // The subsections may only group what is counted.
        let first = document
            .lists
            .partition_point(|it| it.items.last().is_none_or(|it| it.end <= within.start));
        let lists = document.lists[first..]
            .iter()
            .take_while(|it| it.items.first().is_none_or(|it| it.start < within.end));
        let listed: usize = lists.map(|it| it.items.len()).sum();
        if length < 2 || (count < length && !self.is_closed) {
            Some("list-goes-on")
        } else if !lead.is_near(count, length) || [listed, self.deeper].contains(&count) {
            Some("other-quantity")
        } else {
            (count > length && length == self.names.len() && self.names.iter().any(names_several))
                .then_some("several-in-an-item")
        }
    }
}
