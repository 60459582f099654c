//! The limits of the formula language, all far above real use. The browser gets them from here.

/// How deep brackets and operators may nest in one formula.
pub const MAX_NESTING: usize = 200;
/// How many operations may wait on each other, through function calls too.
pub const MAX_DEPTH: usize = 400;
/// The longest formula, in bytes.
pub const MAX_FORMULA_BYTES: usize = 100_000;
/// The most parameters of a function.
pub const MAX_PARAMETERS: usize = 100;
/// The longest list.
pub const MAX_ITEMS: usize = 1_000_000;
/// The most steps that one formula may take.
pub const MAX_STEPS: u64 = 50_000_000;
/// The most parts of a formula, with the bodies of its calls, whose units are checked.
pub const MAX_UNIT_STEPS: usize = 200_000;
/// A logarithm counts for so many steps, and a root, an exponential or a sine for so many.
pub const STEPS_FOR_LOGARITHM: usize = 100;
pub const STEPS_FOR_POWER: usize = 250;
/// Making an element of a list counts for so many steps.
pub const STEPS_FOR_COPY: usize = 4;
/// The most steps that all of a project's formulas may take together.
pub const MAX_PROJECT_STEPS: u64 = 250_000_000;
/// There, keeping one element of a list counts for so many steps, which bounds the memory.
pub const STEPS_FOR_ELEMENT: u64 = 25;

/// The most digits that a written number, or its power of ten, may have.
pub const MAX_DIGITS: usize = 4_000;
/// A number is too large, or too close to zero, past 2 to this power (about 10^4000).
pub const MAX_MAGNITUDE_BITS: usize = MAX_DIGITS * 3_322 / 1_000;
/// One result is rounded once its denominator has more bits than this (about 4,900 digits).
pub const MAX_DENOMINATOR_BITS: usize = 16_384;
/// A sum or a product is rounded from the step at which its denominator has more bits (about 200
/// digits).
pub const MAX_RUNNING_BITS: usize = 664;
/// The significant digits of an irrational result.
pub const IRRATIONAL_DIGITS: u32 = 40;
/// The significant digits of a rational result that has grown too long to keep.
pub const LONG_DIGITS: u32 = 60;
/// A result that was worked out to those many digits is taken for a fraction that it equals to so
/// many bits (50 digits), if both parts of that fraction together have at most so many.
pub const SURE_BITS: usize = 166;
pub const SHORT_FRACTION_BITS: usize = 120;
/// The same after an operator of the author's, on results that were rounded to 40 digits.
pub const ROUGH_BITS: usize = 126;
pub const PLAIN_FRACTION_BITS: usize = 64;
/// The largest angle, as a power of ten, whose sine the digits of π are enough for.
pub const MAX_ANGLE_DIGITS: i32 = 20;
/// `solve` looks for a change of sign in so many equal parts of its bounds.
pub const SOLVE_PARTS: i64 = 32;

/// `irr` narrows a root until this many bits of it, and of its distance from 1, are known.
pub const KNOWN_BITS: usize = 240;
/// Roots that this many halvings do not part are taken for one repeated root, and then tested.
pub const MOST_HALVINGS: usize = 128;
