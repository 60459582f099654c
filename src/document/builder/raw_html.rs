//! The part of the walk that reads raw HTML: its text, its directives and its links.

use std::ops::Range;

use super::Builder;
use crate::document::html::{self, Piece};
use crate::document::markdown::aligned;
use crate::document::{HARD_BREAK, HtmlLink, Passage, PassageKind, Spanned, directive};
use crate::figure::text::BARRIER;

impl<'a> Builder<'_, 'a> {
    pub(super) fn html_block(&mut self, lines: &[Spanned]) {
        self.flush();
        let (text, range) = aligned(self.parsed, lines);
        self.depth += 1;
        for (piece, place) in html::pieces(&text, range.start) {
            let is_content = match &piece {
                Piece::Comment(_) => false,
                Piece::Text(text) => !text.trim().is_empty(),
                _ => true,
            };
            if is_content {
                self.scopes.enter_block(self.depth);
                self.lead = None;
            }
            let breaks = match &piece {
                Piece::Open(name) | Piece::Close(name) => {
                    let name = name.as_str();
                    !(html::INLINE.contains(&name)
                        || html::CODE.contains(&name)
                        || matches!(name, "sup" | "sub" | "br"))
                }
                Piece::Comment(text) => directive::read(self.as_written(text, &place).0).is_some(),
                _ => false,
            };
            if breaks && let Some(passage) = self.open.pop() {
                self.refuse_open_spans();
                self.finish(passage);
            } else if is_content
                && self.hidden == 0
                && self.open.is_empty()
                && matches!(piece, Piece::Text(_))
            {
                self.open.push(Passage::new(PassageKind::Plain));
            }
            self.follow_table(&piece, &place);
            self.html_piece(piece, place);
        }
        self.refuse_open_spans();
        if let Some(passage) = self.open.pop() {
            self.finish(passage);
        }
        self.scopes.leave_block(self.depth);
        self.depth -= 1;
    }

    /// A comment's text and its start. MDX's comments were parsed as blank ones.
    fn as_written<'t>(&self, text: &'t str, place: &Range<usize>) -> (&'t str, usize)
    where
        'a: 't,
    {
        let written = &self.document.source.text[place.clone()];
        match written
            .strip_prefix("{/*")
            .and_then(|it| it.strip_suffix("*/}"))
        {
            Some(text) => (text, place.start + "{/*".len()),
            None => (text, place.start + "<!--".len()),
        }
    }

    pub(super) fn html_piece(&mut self, piece: Piece, place: Range<usize>) {
        let source = &self.document.source.text;
        match &piece {
            Piece::Open(name) => {
                self.in_span_tag = name == "span";
                self.open_spans
                    .extend(self.in_span_tag.then_some((place.start, None)));
            }
            Piece::Close(name) if name == "span" => self.end_span(place.end),
            _ => {}
        }
        let mark = match piece {
            Piece::Text(text) => {
                if let (Some(passage), 0) = (self.open.last_mut(), self.hidden) {
                    passage.push(&text, place);
                }
                return;
            }
            Piece::Comment(text) => {
                let (text, start) = self.as_written(&text, &place);
                return self.comment(text, start, place);
            }
            Piece::SelfClose => return,
            Piece::Attribute { name, value } => {
                return match name.as_str() {
                    "alt" | "title" | "aria-label" => {
                        _ = self.finish(Passage::plain(&value, source, place))
                    }
                    "data-is" => self.start_span_pin(&value, place),
                    "id" | "name" => self.document.html_anchors.push(value),
                    "srcset" => (self.document.html_links)
                        .extend(html::sources(&source[place.clone()], place.start)),
                    "href" | "src" | "poster" => self.document.html_links.push(HtmlLink {
                        target: value,
                        range: place,
                    }),
                    _ => {}
                };
            }
            Piece::Open(name) if self.is_pinned_element(&name, place.start) => return,
            Piece::Open(name) if html::CODE.contains(&name.as_str()) => {
                self.hidden += 1;
                BARRIER
            }
            Piece::Close(name) if html::CODE.contains(&name.as_str()) => {
                return self.hidden = self.hidden.saturating_sub(1);
            }
            Piece::Open(name) if matches!(name.as_str(), "sup" | "sub") => {
                return self.open_script(if name == "sup" { '^' } else { '_' }, place);
            }
            Piece::Close(name) if matches!(name.as_str(), "sup" | "sub") => {
                match self.script_closer.take() {
                    Some(closer) => closer,
                    None => return,
                }
            }
            Piece::Open(name) | Piece::Close(name) => match name.as_str() {
                "br" => HARD_BREAK,
                // Spans that touch are set apart by a style, as cells are.
                "span"
                    if source[place.clone()].starts_with("<span")
                        && source[..place.start].ends_with("</span>") =>
                {
                    ' '
                }
                name if html::INLINE.contains(&name) => return,
                _ => BARRIER,
            },
        };
        self.open
            .last_mut()
            .into_iter()
            .for_each(|passage| passage.push_mark(mark, place.start));
    }

    /// `10<sup>3</sup>` reads as `10^3`, `x<sup>n+1</sup>` as `x^(n+1)`, and `1<sup>st</sup>` as `1st`.
    fn open_script(&mut self, mark: char, tag: Range<usize>) {
        let rest = &self.document.source.text[tag.start..];
        let content = rest[1..].split(['>', '<']).nth(1).unwrap_or_default();
        let Some(passage) = self
            .open
            .last_mut()
            .filter(|_| !matches!(content, "st" | "nd" | "rd" | "th"))
        else {
            return;
        };
        passage.push_mark(mark, tag.start);
        if content.is_empty() || !content.chars().all(char::is_alphanumeric) {
            passage.push_mark('(', tag.start);
            self.script_closer = Some(')');
        }
    }
}
