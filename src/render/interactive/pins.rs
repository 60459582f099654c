//! A pin's markup. Its working is an attribute, so that the sentence reads as its author wrote it.

use std::ops::Range;

use super::items::with_item;
use super::state::Open;
use super::subject::explain;
use super::{Interactive, escape};
use crate::pins::Claim;

impl<'a> Interactive<'a> {
    pub fn pin_start(&mut self, id: usize, in_link: bool, out: &mut String) {
        let own = self.pin(id).and_then(|(index, _, pin)| {
            let claims = self.claims.get(&(id, index))?;
            Some((&self.checked.claims[claims.clone()], pin.range.clone()))
        });
        match own {
            Some((claims, range)) => self.open(claims, range, in_link, out),
            None => self.open_pins.push(None),
        }
    }

    pub fn cell_start(&mut self, passage: usize, out: &mut String) {
        match self.cells.get(&passage) {
            Some(at) => {
                let range = 0..self.document.passages[passage].text.len();
                self.open(&self.checked.claims[*at..=*at], range, false, out);
            }
            None => self.open_pins.push(None),
        }
    }

    /// Ends the latest pin or cell.
    pub fn end(&mut self, out: &mut String) {
        let Some(open) = self.open_pins.pop().flatten() else {
            return;
        };
        let claim = &open.claims[0];
        if let Some(blank) = self.blanks.get(&(claim.pin, claim.passage)) {
            self.write_blank(&open, *blank, out);
            return;
        } else if open.part.is_some() {
            self.bring_to_life(&open, out);
        }
        out.push_str("</span>");
        self.mark_piece(
            self.document.passages[claim.passage].scope,
            "span",
            open.tag,
            out,
        );
    }

    fn open(&mut self, claims: &'a [Claim], range: Range<usize>, in_link: bool, out: &mut String) {
        let (tag, claim) = (out.len(), &claims[0]);
        let is_blank = self.blanks.contains_key(&(claim.pin, claim.passage));
        let part = (!is_blank).then(|| self.write_tag(claims, in_link, out));
        self.open_pins.push(Some(Open {
            claims,
            range,
            start: out.len(),
            tag,
            in_link,
            part: part.flatten(),
        }));
    }

    /// Gives its number among the page's parts, if it has one.
    fn write_tag(&mut self, claims: &'a [Claim], in_link: bool, out: &mut String) -> Option<usize> {
        out.push_str("<span class=\"pin\"");
        let claim = &claims[0];
        if self.shows_working
            && claims.len() == 1
            && !self.is_beside_blank(claim.passage)
            && let Some(working) = self.working_of(claim)
        {
            out.push_str(" data-working=\"");
            out.push_str(working);
            // A link takes the focus itself.
            out.push_str(if in_link { "\"" } else { "\" tabindex=\"0\"" });
            (self.is_styled, self.has_working) = (true, true);
        }
        let part = self
            .live_scope_of(claim)
            .filter(|_| claims.iter().all(|it| it.holds))
            .map(|_| {
                self.parts += 1;
                *out += &format!(" data-part=\"{}\"", self.parts);
                self.parts
            });
        out.push('>');
        part
    }

    /// Escaped, and worked out once for each formula of a scope.
    fn working_of(&mut self, claim: &'a Claim) -> Option<&str> {
        let (_, passage, pin) = self
            .pin(claim.pin)
            .filter(|_| !claim.exact || claim.conversion.is_some())?;
        let (page, scope) = (self.page, self.examples_of(passage));
        let working = self
            .workings
            .entry((
                passage.scope,
                &pin.formula,
                claim.item,
                claim.conversion.as_ref().map(|it| &it.to),
            ))
            .or_insert_with(|| {
                let (formula, unit) = page.examples.formula(&pin.formula, scope)?;
                explain(
                    &page,
                    &with_item(formula.root(), claim.item),
                    &unit,
                    scope,
                    claim,
                    |working| escape(&working.write()).into_owned(),
                )
            });
        working.as_deref()
    }
}
