//! The words that bear on how an equation is read.

use super::expr::Op;

pub const OPERATOR_WORDS: &[(&[&str], Op)] = &[
    (&["plus"], Op::Add),
    (&["minus"], Op::Subtract),
    (&["times"], Op::Multiply),
    (&["multiplied", "by"], Op::Multiply),
    (&["divided", "by"], Op::Divide),
];

/// May stand between a relation and its result.
pub const HEDGES: &[&str] = &["about", "around", "roughly", "approximately"];

/// These start a new clause, so they are never part of a unit.
#[rustfmt::skip]
pub const CLAUSE_WORDS: &[&str] = &[
    "so", "because", "since", "then", "thus", "hence", "therefore", "if", "but", "while", "when",
    "where", "which", "is", "are", "was", "were", "be", "has", "have", "had", "means", "meaning",
    "gives", "giving", "makes", "making", "leaving", "equals", "get", "gets", "or",
];

/// Straight before a side, these do something to it: `twice 3 + 4 = 10`.
#[rustfmt::skip]
pub const OPERATING_BEFORE: &[&str] = &[
    "twice", "thrice", "half", "double", "triple", "times", "plus", "minus", "negative", "less",
    "sqrt", "root", "log", "ln", "lg", "exp", "sin", "cos", "tan", "abs", "floor", "ceil",
    "ceiling", "round", "max", "min", "gcd", "lcm", "choose", "div", "not", "never", "pi",
];

/// So do these with `of` after them: `half of 10 + 2 = 7`.
#[rustfmt::skip]
pub const OPERATING_OF: &[&str] = &[
    "half", "third", "thirds", "quarter", "quarters", "fourth", "fourths", "fifth", "fifths",
    "tenth", "tenths", "root", "square", "cube", "power", "log", "logarithm", "reciprocal",
    "inverse", "factorial", "floor", "ceiling", "percent", "out", "instead", "digit", "digits",
];

/// Straight after a number, these change its value: `3 squared`, `4 hundred`, `2 pi`.
#[rustfmt::skip]
pub const OPERATING_AFTER: &[&str] = &[
    "squared", "cubed", "factorial", "pi", "tens", "hundred", "hundreds", "thousands", "grand",
    "mil", "mio", "bil", "half", "halves", "third", "thirds", "fourth", "fourths", "fifth",
    "fifths", "sixths", "eighths", "tenth", "tenths", "hundredths", "thousandths", "sqrt", "log",
    "ln", "sin", "cos", "tan", "choose", "raised", "repeating", "recurring", "am", "pm", "o'clock",
    "o’clock", "plus", "minus", "multiplied", "divided", "db", "bc", "bce", "ad",
];

/// So do these anywhere among the words of an operand.
pub const OPERATING_WITHIN: &[&str] = &["than", "plus", "minus", "twice"];

/// After a number, these start a phrase for some other quantity: `3 times his age`.
#[rustfmt::skip]
pub const POINTING: &[&str] = &[
    "the", "his", "her", "its", "their", "my", "our", "your", "this", "as", "what",
];

/// After a result, these give it a sign or make it a change: `80 − 100 = $20 loss`.
#[rustfmt::skip]
pub const DIRECTIONS: &[&str] = &[
    "less", "fewer", "lower", "below", "under", "short", "loss", "lost", "drop", "fall", "decline",
    "decrease", "reduction", "down", "deficit", "off", "discount", "owed", "debt", "cheaper",
    "smaller", "slower", "more", "higher", "above", "gain", "rise", "increase", "growth", "up",
    "larger", "faster", "return", "profit", "markup",
];

/// These join a number to the side after it, which may then be only part of the working.
pub const ADDING_LINKS: &[&str] = &["and", "than", "to", "from", "with", "by", "the"];
pub const MULTIPLYING_LINKS: &[&str] = &[
    "of", "at", "for", "per", "in", "on", "over", "each", "every",
];

/// May stand between a plus or a minus and its operand: `50 − the 12 that burst`.
pub const DETERMINERS: &[&str] = &["the", "his", "her", "its", "their", "another"];

/// After these, `3:20` is a label and a number, not a time.
pub const LABELS: &[&str] = &[
    "Day", "Week", "Month", "Year", "Step", "Round", "Night", "Part",
];

/// Before a modulus, or in place of one.
#[rustfmt::skip]
pub const MODULAR: &[&str] = &[
    "mod", "pmod", "bmod", "modulo", "modulus", "modular", "congruent", "congruence", "mathbb",
];

/// Words that imply a modulus.
#[rustfmt::skip]
pub const MODULI: &[(&str, u32)] = &[
    ("clock", 12), ("midnight", 12), ("noon", 12), ("weekday", 7), ("bearing", 360),
    ("heading", 360), ("overflow", 256), ("overflows", 256), ("underflow", 256),
    ("underflows", 256), ("wrap", 256), ("wraps", 256), ("wrapping", 256), ("wraparound", 256),
    ("u8", 256), ("i8", 256), ("byte", 256), ("unsigned", 256),
];

#[rustfmt::skip]
pub const RADIXES: &[(&str, u32)] = &[
    ("ternary", 3), ("octal", 8), ("duodecimal", 12), ("hex", 16), ("hexadecimal", 16),
];

pub const DEFINING: &[&str] = &["define", "defined", "definition", "operation", "operator"];

/// Near an equation, these say that its operators have other meanings.
#[rustfmt::skip]
pub const OTHER_ALGEBRAS: &[&str] = &[
    "xor", "bitwise", "boolean", "galois", "gf", "saturates", "saturating", "saturation",
    "concatenation", "concatenates", "concatenated", "floating-point", 
    "tropical", "semiring", "nim",
];

/// In an equation's sentence, these say that the author does not assert it.
#[rustfmt::skip]
pub const DISOWNING: &[&str] = &[
    "false", "falsely", "untrue", "wrong", "wrongly", "incorrect", "incorrectly", "mistake",
    "mistaken", "mistakenly", "erroneous", "erroneously", "typo", "misprint", "absurd", "nonsense",
    "contradiction", "impossible", "fallacy", "invalid", "pretend", "slogan", "synergy",
    "tempting", "naively",
];

/// Shortly before an equation, these put it in someone else's mouth.
#[rustfmt::skip]
pub const REPORTING: &[&str] = &[
    "claim", "claims", "claimed", "believe", "believes", "believed", "insist", "insists", "think",
    "thinks", "thought", "whether", "suppose", "imagine", "deny", "denies",
];

pub const QUOTES: &[&str] = &["\"", "“", "”", "„", "'", "‘", "’", "«", "»"];
pub const CROSSES: &[&str] = &["❌", "✗", "✘"];

/// So do these after `not` or `n't`.
pub const TRUTH: &[&str] = &[
    "true", "correct", "right", "case", "hold", "mean", "say", "write",
];

/// In an equation's sentence, these say that its result may be rounded either way.
#[rustfmt::skip]
pub const ROUNDING: &[&str] = &[
    "rounded", "rounding", "truncate", "truncates", "truncated", "truncating",
    "truncation", "floor", "ceiling", "remainder", "nearest", "integer", "significant",
];

/// So do `round` and `rounds` before one of these.
pub const ROUNDING_WAYS: &[&str] = &[
    "up", "down", "off", "to", "it", "this", "that", "toward", "towards",
];

/// After `3-1`, these make it a score.
pub const SCORES: &[&str] = &[
    "win", "victory", "loss", "defeat", "draw", "lead", "record", "score",
];

/// What a power may be measured in.
pub const SIZES: &[&str] = &["bit", "bits", "byte", "bytes", "digits"];

/// These are seldom divisions.
pub const IDIOMS: &[&str] = &["24/7", "50/50", "20/20", "80/20", "9/11", "4/4"];

/// A sentence may give the scale for all its figures.
pub const SCALES: &[(&str, i32)] = &[("thousand", 3), ("million", 6), ("billion", 9)];

pub fn is_ordinal_ending(word: &str) -> bool {
    matches!(word, "st" | "nd" | "rd" | "th")
}
