//! The words of tables with totals, in lower case.

pub const TOTALS: &[&str] = &["total", "totals", "sum"];

pub const SUBTOTALS: &[&str] = &["subtotal", "subtotals"];

/// These may stand beside `Total` and leave it the plain sum of its column.
#[rustfmt::skip]
pub const PLAIN: &[&str] = &[
    "grand", "sub", "in", "overall", "amount", "due", "cost", "costs", "spend", "spending", "budget",
];

/// A row with one of these may be taken away, though it has no minus.
#[rustfmt::skip]
pub const DEDUCTIONS: &[&str] = &[
    "less", "minus", "discount", "discounts", "refund", "refunds", "returns", "rebate", "credit",
    "coupon", "deduction", "deductions", "deposit", "paid", "tax", "taxes", "fee", "fees", "cost",
    "costs", "expenses", "depreciation", "withdrawals", "savings",
];

/// A row that starts with one of these is a part of another, or stands for rows left out.
#[rustfmt::skip]
pub const PART_MARKS: &[&str] = &[
    "of which", "incl", "thereof", "…", "...", "⋮", "↳", "└", "├", "→", "-", "–", "—", "•", "\u{A0}",
    "\u{2003}",
];

/// A column or a row with one of these does not add up.
#[rustfmt::skip]
pub const NOT_ADDED: &[&str] = &[
    "average", "avg", "mean", "median", "max", "maximum", "min", "minimum", "peak", "unique",
    "distinct", "cumulative", "running", "balance", "ratio", "rate", "return", "growth", "speedup",
    "deviation", "sd", "std", "stddev", "error", "id", "rank", "multiplier", "factor",
];

/// Beside a table, these say that its rows are only some of those in the total.
pub const SELECTIONS: &[&str] = &[
    "top", "largest", "biggest", "selected", "excerpt", "overlap",
];

/// In a header or beside a table, these say that whole numbers are rounded.
#[rustfmt::skip]
pub const ROUNDED: &[&str] = &[
    "rounded", "rounding", "thousand", "thousands", "million", "millions", "billion", "billions", "bn",
    "percent", "percentage", "share", "approx", "approximate", "estimated", "ms", "kb", "mb", "gb",
    "kib", "mib", "gib",
];

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
}

pub fn mentions(text: &str, list: &[&str]) -> bool {
    words(text).any(|word| crate::figure::text::is_one_of(word, list))
}
