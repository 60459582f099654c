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
    "gives", "giving", "makes", "making", "leaves", "leaving", "equals", "get", "gets", "or",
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

/// After a number, these start a phrase for some other quantity: `3 times his age`.
#[rustfmt::skip]
pub const POINTING: &[&str] = &[
    "the", "his", "her", "its", "their", "my", "our", "your", "that", "this", "as", "what",
];

/// After a result, these give it a sign or make it a change: `80 − 100 = $20 loss`.
#[rustfmt::skip]
pub const DIRECTIONS: &[&str] = &[
    "less", "fewer", "lower", "below", "under", "short", "loss", "lost", "drop", "fall", "decline",
    "decrease", "reduction", "down", "deficit", "off", "discount", "owed", "debt", "cheaper",
    "smaller", "slower", "more", "higher", "above", "gain", "rise", "increase", "growth", "up",
    "larger", "faster", "return", "profit", "markup",
];

/// Near an equation, these say that it is not in ordinary arithmetic.
#[rustfmt::skip]
pub const OTHER_ARITHMETIC: &[&str] = &[
    "mod", "pmod", "bmod", "modulo", "modulus", "modular", "equiv", "congruent", "congruence",
    "binary", "hex", "hexadecimal", "octal", "ternary", "radix", "xor", "bitwise", "boolean",
    "galois", "gf", "mathbb", "overflow", "overflows", "underflow", "wraps", "wrapping-add",
    "wraparound", "saturates", "saturating", "concatenation", "concatenates", "floating-point",
    "tropical", "semiring",
];

/// After `base`, these name a number system.
#[rustfmt::skip]
pub const BASES: &[&str] = &[
    "two", "three", "four", "five", "six", "seven", "eight", "nine", "twelve", "sixteen", "sixty",
];

/// In an equation's sentence, these say that the author does not assert it.
#[rustfmt::skip]
pub const DISOWNING: &[&str] = &[
    "false", "falsely", "untrue", "wrong", "wrongly", "incorrect", "incorrectly", "mistake",
    "mistaken", "mistakenly", "erroneous", "erroneously", "typo", "misprint", "absurd", "nonsense",
    "contradiction", "impossible", "fallacy", "invalid", "claim", "claims", "claimed", "believe",
    "believes", "insists", "pretend", "slogan", "synergy", "whether", "tempting", "naively",
];

/// So do these after `not` or `n't`.
pub const TRUTH: &[&str] = &[
    "true", "correct", "right", "case", "hold", "mean", "say", "write",
];

/// In an equation's sentence, these say that its result may be rounded either way.
#[rustfmt::skip]
pub const ROUNDING: &[&str] = &[
    "round", "rounds", "rounded", "rounding", "truncate", "truncates", "truncated", "truncating",
    "truncation", "floor", "ceiling", "remainder", "nearest", "integer", "significant",
];

/// A sentence may give the scale for all its figures.
pub const SCALES: &[(&str, i32)] = &[("thousand", 3), ("million", 6), ("billion", 9)];
