//! Putting definitions in an order where each follows what it needs. It keeps its own stack,
//! since a chain of 10,000 values is real use.

/// A longer cycle is named by its first members.
const MOST_NAMED: usize = 6;

#[derive(Debug, PartialEq, Eq)]
pub enum Step {
    /// All that this one needs has come before it, unless that is part of a cycle.
    Ready(usize),
    /// The first members of a cycle, each needing the next, and its length. It comes before any of
    /// its members is ready, and no two share a member.
    Cycle(Vec<usize>, usize),
}

#[derive(Clone, Copy)]
enum State {
    Unseen,
    /// On the path, at this depth.
    Open(usize),
    Done,
}

/// Orders `0..count`; `needs` adds to a list what one of them needs.
pub fn dependency_order(count: usize, needs: impl Fn(usize, &mut Vec<usize>)) -> Vec<Step> {
    let mut steps = Vec::with_capacity(count);
    let mut states = vec![State::Unseen; count];
    let mut waiting: Vec<usize> = (0..count).rev().collect();
    // Each open node, and where its own needs start in `waiting`.
    let mut path: Vec<(usize, usize)> = Vec::new();
    // The depths of each reported cycle's first and last members that are still on the path.
    let mut reported: Vec<(usize, usize)> = Vec::new();
    loop {
        if let Some((node, _)) = path.pop_if(|(_, start)| *start == waiting.len()) {
            states[node] = State::Done;
            steps.push(Step::Ready(node));
            reported.pop_if(|(first, _)| *first == path.len());
            if let Some((_, last)) = reported.last_mut() {
                *last = (*last).min(path.len() - 1);
            }
            continue;
        }
        let Some(node) = waiting.pop() else {
            return steps;
        };
        match states[node] {
            State::Unseen => {
                states[node] = State::Open(path.len());
                path.push((node, waiting.len()));
                needs(node, &mut waiting);
            }
            State::Open(depth) if reported.last().is_none_or(|(_, last)| *last < depth) => {
                let members = path[depth..].iter().take(MOST_NAMED).map(|(node, _)| *node);
                steps.push(Step::Cycle(members.collect(), path.len() - depth));
                reported.push((depth, path.len() - 1));
            }
            State::Open(_) | State::Done => {}
        }
    }
}

/// `a → b → a`.
pub fn describe(members: &[usize], length: usize, name: impl Fn(usize) -> String) -> String {
    let mut names: Vec<String> = members.iter().copied().map(&name).collect();
    names.extend((length > members.len()).then(|| "…".into()));
    names.push(name(members[0]));
    names.join(" → ")
}
