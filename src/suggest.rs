//! "Did you mean": the known name that a misspelt one is closest to.

use crate::order::Order;

/// Comparing more candidates than this would make a run with many errors quadratic.
const MOST_CANDIDATES: usize = 2_000;
/// Candidates after so many get the full comparison only if they differ in one short stretch.
const FULLY_COMPARED: usize = 64;

/// The candidate that `typed` most likely meant, if one is close enough.
pub fn closest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let known = known.into_iter().take(MOST_CANDIDATES).enumerate();
    let known = known.filter(|(at, name)| *at < FULLY_COMPARED || differs_briefly(typed, name));
    let typed: Vec<char> = typed.to_lowercase().chars().take(100).collect();
    let allowed = (typed.len() / 3).max(1);
    known
        .map(|(_, name)| name)
        .filter(|name| name.chars().count().abs_diff(typed.len()) <= allowed)
        .map(|name| (slips_between(&typed, name), name))
        .filter(|(slips, _)| *slips <= allowed && *slips < typed.len())
        .min()
        .map(|(_, name)| name)
}

/// Many names, among which those like a misspelt one are found without a look at each. One slip
/// leaves either its start or its end as it was.
#[derive(Debug, Clone, Default)]
pub struct Index {
    by_start: Vec<Box<str>>,
    by_end: Vec<Box<str>>,
}

impl<'a> FromIterator<&'a str> for Index {
    fn from_iter<I: IntoIterator<Item = &'a str>>(names: I) -> Self {
        let mut by_start: Vec<Box<str>> = names.into_iter().map(Box::from).collect();
        let mut by_end = by_start.clone();
        by_start.order();
        by_end.order_by(|a, b| a.bytes().rev().cmp(b.bytes().rev()));
        Self { by_start, by_end }
    }
}

impl Index {
    /// All of the names, where they are few.
    pub fn like(&self, typed: &str) -> impl Iterator<Item = &str> + use<'_> {
        let count = self.by_start.len();
        let reach = if count <= FULLY_COMPARED { count } else { 8 };
        let around = |at: usize| at.saturating_sub(reach)..count.min(at + reach);
        let start = self.by_start.partition_point(|it| **it < *typed);
        let end = (self.by_end).partition_point(|it| it.bytes().rev().lt(typed.bytes().rev()));
        let others = if reach == count {
            &[][..]
        } else {
            &self.by_end[around(end)]
        };
        self.by_start[around(start)]
            .iter()
            .chain(others)
            .map(|it| &**it)
    }
}

fn differs_briefly(typed: &str, name: &str) -> bool {
    let same = |(a, b): &(u8, u8)| a.eq_ignore_ascii_case(b);
    let before = typed.bytes().zip(name.bytes()).take_while(same).count();
    let after = typed
        .bytes()
        .rev()
        .zip(name.bytes().rev())
        .take_while(same)
        .count();
    before + after + 2 >= typed.len().max(name.len())
}

/// Letters added, dropped, replaced or swapped with a neighbour; a swap is one slip, as typed.
fn slips_between(typed: &[char], name: &str) -> usize {
    let name: Vec<char> = name.to_lowercase().chars().collect();
    let mut last: Vec<usize> = (0..=name.len()).collect();
    let (mut before, mut row) = (last.clone(), last.clone());
    for (i, a) in typed.iter().enumerate() {
        row[0] = i + 1;
        for (j, b) in name.iter().enumerate() {
            let mut best = (last[j] + usize::from(a != b)).min(last[j + 1].min(row[j]) + 1);
            if i > 0 && j > 0 && *a == name[j - 1] && typed[i - 1] == *b {
                best = best.min(before[j - 1] + 1);
            }
            row[j + 1] = best;
        }
        (before, last, row) = (last, row, before);
    }
    last[name.len()]
}

#[cfg(test)]
mod tests {
    use super::closest;

    #[test]
    fn finds_swaps_and_dropped_letters_but_not_other_words() {
        let known = ["grow", "after", "example"];
        assert_eq!(closest("grwo", known), Some("grow"));
        assert_eq!(closest("aftr", known), Some("after"));
        assert_eq!(closest("Exmaple", known), Some("example"));
        assert_eq!(closest("before", known), None);
    }
}
