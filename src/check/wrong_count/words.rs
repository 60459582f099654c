//! The words that announce a list, in lower case.

/// Nouns that name the items of a list, whatever stands before them.
#[rustfmt::skip]
pub const ITEMS: &[&str] = &[
    "steps", "things", "ways", "reasons", "options", "rules", "tips", "points", "items", "parts",
    "stages", "phases", "kinds", "types", "categories", "approaches", "principles", "questions",
    "examples", "cases", "choices", "benefits", "advantages", "drawbacks", "problems", "goals",
    "ideas", "lessons", "factors", "conditions", "requirements", "alternatives", "mistakes",
    "ingredients", "tasks", "methods", "modes", "strategies", "differences", "caveats", "flavors",
    "flavours", "takeaways", "criteria", "possibilities", "components", "features",
    "forms", "situations", "purposes", "variants", "changes", "issues", "techniques", "concepts",
    "areas", "scenarios", "limitations", "solutions", "habits", "facts", "sections", "topics",
];

pub const KINDS: &[&str] = &["kinds", "types", "sorts", "forms", "categories", "modes"];

/// Directly before a count, these point at the list.
pub const POINTERS: &[&str] = &["following", "these"];

/// Directly before a count, these say that what is counted will be listed.
#[rustfmt::skip]
pub const INTRODUCERS: &[&str] = &[
    "are", "were", "has", "have", "had", "contains", "includes", "include", "offers", "provides",
    "supports", "defines", "exposes", "comprises", "involves", "need", "needs", "requires",
    "accepts", "receives", "takes", "exports", "introduces", "covers", "into",
];

/// Nouns that measure, so that the list is about something else.
#[rustfmt::skip]
pub const MEASURES: &[&str] = &[
    "seconds", "minutes", "hours", "days", "weeks", "months", "years", "times", "bits", "bytes",
    "spaces", "characters", "digits", "lines", "dollars", "levels", "dimensions", "pairs", "groups",
    "sets",
];

/// Shortly before a count, these make it a limit, a part, or a choice among the items.
#[rustfmt::skip]
pub const LIMITS: &[&str] = &[
    "least", "most", "than", "to", "or", "about", "around", "roughly", "over", "under", "first",
    "last", "any", "every", "other", "another", "between", "top", "choose", "pick", "select", "and",
    "nearly", "almost", "for", "both",
];

/// Anywhere in the sentence, these say that the list may hold more, less, or something else.
#[rustfmt::skip]
pub const LOOSENERS: &[&str] = &[
    "including", "example", "instance", "such", "like", "among", "some", "each", "plus", "but", "if",
    "when", "except", "e", "eg", "notably", "however", "per", "compare", "comparing", "difference",
    "between", "respectively", "where", "because", "so", "differ", "common",
];

/// These cannot stand between a count and its noun, nor after it in a plain announcement.
#[rustfmt::skip]
pub const CLAUSE_WORDS: &[&str] = &[
    "of", "and", "or", "is", "was", "has", "as", "its", "this", "more", "with", "which", "does",
];
