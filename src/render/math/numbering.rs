//! The numbers of a page's equations, and the labels that `\eqref` finds them by.

use rustc_hash::{FxHashMap, FxHashSet};

use super::fault::Fault;
use super::tokens::Place;
use super::tree::{Item, Rest, Shape, spelling};
use crate::render::routes::composed;

#[derive(Default)]
pub(super) struct Numbering {
    pub count: usize,
    /// Each label's number or tag, if it has one.
    pub labels: FxHashMap<String, Option<String>>,
    /// The labels that the page refers to. Their equations get a number in any environment.
    cited: FxHashSet<String>,
}

/// What one line of an equation says of its number.
#[derive(Default)]
pub(super) struct Marks<'i, 'a> {
    /// With whether it is starred, and so has no brackets.
    pub tag: Option<(&'i [Item<'a>], bool)>,
    pub labels: Vec<(String, Place)>,
    pub is_unnumbered: bool,
}

/// The environments that number their own lines, unless they are starred.
pub(super) fn is_numbered(environment: &str) -> bool {
    let names = [
        "equation", "align", "alignat", "flalign", "eqnarray", "gather", "multline",
    ];
    names.contains(&environment.trim_end_matches('*'))
}

pub(super) fn label(items: &[Item]) -> String {
    composed(&spelling(items)).into_owned()
}

impl<'i, 'a> Marks<'i, 'a> {
    pub fn of(line: &'i [Item<'a>]) -> Result<Self, Fault> {
        let mut marks = Self::default();
        marks.gather(line)?;
        Ok(marks)
    }

    fn gather(&mut self, items: &'i [Item<'a>]) -> Result<(), Fault> {
        let mut rest = Rest(items);
        while let Some(Item { shape, place }) = rest.next() {
            match shape {
                Shape::Command("tag") if self.tag.is_some() => {
                    return Err(Fault::unreadable(*place, "this equation has a tag already")
                        .help("to tag each line, use `align` or `gather`"));
                }
                Shape::Command("tag") => {
                    let is_bare = rest.take_char('*');
                    self.tag = Some((rest.argument(*place)?, is_bare));
                }
                Shape::Command("label") => {
                    self.labels.push((label(rest.argument(*place)?), *place))
                }
                Shape::Command("nonumber" | "notag") => self.is_unnumbered = true,
                Shape::Environment(name, _) if is_numbered(name) => {}
                Shape::Group(inner) | Shape::Fenced(inner) | Shape::Environment(_, inner) => {
                    self.gather(inner)?
                }
                _ => {}
            }
        }
        Ok(())
    }
}

impl Numbering {
    pub fn new<'t>(formulas: impl Iterator<Item = &'t str>) -> Self {
        let calls = formulas.flat_map(|tex| tex.split("ref{").skip(1));
        let cited = calls.filter_map(|it| Some(composed(it.split_once('}')?.0.trim()).into()));
        Self {
            cited: cited.collect(),
            ..Self::default()
        }
    }

    /// The line's tag or number, if it gets either. `tag` is the text of its own.
    pub fn assign(
        &mut self,
        marks: &Marks,
        tag: Option<String>,
        by_default: bool,
    ) -> Result<Option<String>, Fault> {
        let is_cited = marks.labels.iter().any(|it| self.cited.contains(&it.0));
        let number = tag.or_else(|| {
            ((by_default || is_cited) && !marks.is_unnumbered).then(|| {
                self.count += 1;
                self.count.to_string()
            })
        });
        for (label, place) in &marks.labels {
            if self.labels.insert(label.clone(), number.clone()).is_some() && is_cited {
                let message = format!("two equations of this page have the label `{label}`");
                return Err(Fault::new(*place, message));
            }
        }
        Ok(number)
    }
}
