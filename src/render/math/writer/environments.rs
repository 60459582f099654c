//! Environments, as the few that the converter has, with each line's number.

use super::{Writer, Written};
use crate::render::math::fault::Fault;
use crate::render::math::numbering::{Marks, Numbering, is_numbered};
use crate::render::math::plain;
use crate::render::math::tokens::Place;
use crate::render::math::tree::{Item, Rest, Shape, rows, spelling};

const MATRICES: [(&str, &str, &str); 7] = [
    ("cases", "\\{", "."),
    ("matrix", ".", "."),
    ("pmatrix", "(", ")"),
    ("bmatrix", "[", "]"),
    ("Bmatrix", "\\{", "\\}"),
    ("vmatrix", "|", "|"),
    ("Vmatrix", "\\|", "\\|"),
];

const MOST_FILLED_COLUMNS: usize = 50;

fn cells(line: &[Item]) -> usize {
    1 + line.iter().filter(|it| it.is_char('&')).count()
}

fn is_rule(item: &Item) -> bool {
    item.is_command("hline") || item.is_command("hdashline")
}

impl<'a> Writer<'_, 'a> {
    /// A whole formula. One with a tag or a label is an equation, though it does not say so.
    pub fn formula(&mut self, items: &[Item<'a>]) -> Written {
        let lines = rows(items);
        let mut marked = 0;
        for line in &lines {
            let marks = Marks::of(line)?;
            marked += usize::from(marks.tag.is_some() || !marks.labels.is_empty());
        }
        match marked {
            0 => self.lines(items),
            1 => self.environment("equation*", items, Place::default()),
            _ => self.environment("gather*", items, Place::default()),
        }
    }

    pub(super) fn environment(&mut self, name: &str, body: &[Item<'a>], place: Place) -> Written {
        let (kind, is_starred) = (name.trim_end_matches('*'), name.ends_with('*'));
        let mut body = Rest(body);
        let is_position = |it: &str| matches!(it, "t" | "c" | "b");
        if matches!(kind, "aligned" | "alignedat" | "gathered" | "array") {
            body.optional(is_position);
        }
        if kind.ends_with("at") {
            body.argument(place)?;
        }
        let columns = |body: Rest, cycle: &str| {
            let count = rows(body.0).into_iter().map(cells).max().unwrap_or(1);
            cycle.chars().cycle().take(count).collect::<String>()
        };
        let has_rules = body.0.iter().any(is_rule);
        let mut fences = None;
        let (own, columns) = match kind {
            "equation" => ("equation*", None),
            "align" | "alignat" | "flalign" | "eqnarray" => ("align*", None),
            "gather" => ("gather*", None),
            "aligned" | "split" if has_rules => ("darray", Some(columns(body, "rl"))),
            "split" | "alignedat" => ("aligned", None),
            "displaymath" | "math" => return self.group(body.0),
            "smallmatrix" => ("subarray", Some(columns(body, "c"))),
            "array" | "darray" | "subarray" => {
                let asked = Some(alignments(body.argument(place)?)).filter(|it| !it.is_empty());
                (kind, asked.or_else(|| Some(columns(body, "c"))))
            }
            _ if let Some(matrix) = MATRICES.iter().find(|it| it.0 == kind)
                && (is_starred || has_rules) =>
            {
                let asked = body.optional(|it| is_starred && matches!(it, "l" | "c" | "r"));
                fences = Some(matrix);
                (
                    "array",
                    Some(columns(body, asked.as_deref().unwrap_or("c"))),
                )
            }
            _ => (kind, None),
        };
        self.draft.blame(place);
        (fences.iter()).for_each(|it| self.draft.tex.extend(["\\left", it.1]));
        self.draft.tex.extend(["\\begin{", own, "}"]);
        (columns.iter()).for_each(|it| self.draft.tex.extend(["{", it, "}"]));
        let lines = match kind {
            "equation" => vec![body.0],
            _ => rows(body.0),
        };
        // A short line is filled out, or its number and its rule would stop short too.
        let most = lines.iter().map(|it| cells(it)).max().unwrap_or(1);
        let is_filled = most <= MOST_FILLED_COLUMNS && (has_rules || own == "align*");
        let most = if kind == "eqnarray" { 2 } else { most };
        for (index, line) in lines.iter().enumerate() {
            self.draft.push(if index > 0 { "\\\\ " } else { "" });
            self.row(line, own.starts_with("align"), kind == "eqnarray")?;
            if is_filled {
                self.draft
                    .push(&"&{}".repeat(most.saturating_sub(cells(line))));
            }
            match kind {
                "multline" if index + 1 < lines.len() => {}
                "multline" => self.number(body.0, !is_starred)?,
                _ if is_numbered(kind) => self.number(line, !is_starred)?,
                _ => {}
            }
        }
        self.draft.blame(place);
        self.draft.tex.extend(["\\end{", own, "}"]);
        (fences.iter()).for_each(|it| self.draft.tex.extend(["\\right", it.2]));
        Ok(())
    }

    /// Each cell is a group, so that nothing in it can reach into the next.
    fn row(&mut self, line: &[Item<'a>], is_aligned: bool, has_three: bool) -> Written {
        let mut line = Rest(line);
        if let Some(rule) = line.take(is_rule) {
            self.line(std::slice::from_ref(rule))?;
            while line.take(is_rule).is_some() {}
        }
        for (index, cell) in line.0.split(|it| it.is_char('&')).enumerate() {
            self.draft.push(match index {
                0 => "{",
                2 if has_three => " ",
                // A relation is spaced only after something.
                _ if is_aligned && index % 2 == 1 => "}&{{}",
                _ => "}&{",
            });
            self.lines(cell)?;
        }
        self.draft.push("}");
        Ok(())
    }

    fn number(&mut self, line: &[Item<'a>], by_default: bool) -> Written {
        let marks = Marks::of(line)?;
        let tag = marks.tag.map(|(items, _)| tag_text(items)).transpose()?;
        let text = match self.numbering.assign(&marks, tag, by_default)? {
            Some(bare) if marks.tag.is_some_and(|(_, is_bare)| is_bare) => bare,
            Some(number) => format!("({number})"),
            None if !marks.labels.is_empty() => String::new(),
            None => {
                self.draft.push("\\notag ");
                return Ok(());
            }
        };
        (self.draft).tag(&text, marks.labels.iter().map(|it| it.0.as_str()));
        Ok(())
    }
}

fn tag_text(items: &[Item]) -> Result<String, Fault> {
    let mut numbering = Numbering::default();
    let mut writer = Writer::new(&mut numbering, false);
    writer.group_in(vec!["text"], items)?;
    let draft = writer.draft;
    Ok(plain::text(&draft.to_mathml(false, &numbering)?))
}

/// An array's columns, without the widths and the spacing that the converter has no use for.
fn alignments(items: &[Item]) -> String {
    let (mut letters, mut rest) = (String::new(), Rest(items));
    while let Some(Item { shape, place }) = rest.next() {
        match shape {
            Shape::Char('*') => {
                let count = rest.argument(*place).ok().map(spelling);
                let count = count.and_then(|it| it.parse::<u8>().ok()).unwrap_or(1);
                let repeated = rest.argument(*place).map(spelling).unwrap_or_default();
                letters += &repeated.repeat(count.into());
            }
            Shape::Char('p' | 'm' | 'b') => letters.push('l'),
            Shape::Char(c) if *c != '@' => letters.push(*c),
            _ => {}
        }
    }
    letters
}
