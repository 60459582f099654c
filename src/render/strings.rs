//! The theme's own words, in English. `[strings]` in addsup.toml replaces any of them.

/// Each key, with its text.
pub fn all() -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    DEFAULTS
        .iter()
        .chain(FOR_BLOCKS)
        .chain(FOR_EXERCISES)
        .chain(FOR_WORKINGS)
}

const DEFAULTS: &[(&str, &str)] = &[
    ("skip_to_content", "Skip to content"),
    ("contents", "Contents"),
    ("on_this_page", "On this page"),
    ("in_this_section", "In this section"),
    ("breadcrumb", "You are here"),
    ("more_pages", "More pages"),
    ("previous", "Previous"),
    ("next", "Next"),
    ("previous_and_next", "Previous and next page"),
    ("close", "Close"),
    ("search", "Search"),
    ("search_placeholder", "A word or a number"),
    ("search_count", "Pages found: {count}"),
    ("search_none", "Nothing found for “{query}”."),
    ("search_more", "Show more"),
    ("search_failed", "Search could not be loaded. Try again."),
    ("not_found", "Page not found"),
    ("not_found_text", "There is no page at this address."),
    ("go_home", "Go to the home page"),
    ("written_date", "{day} {month} {year}"),
    (
        "months",
        "January, February, March, April, May, June, July, August, September, October, November, December",
    ),
    ("note", "Note"),
    ("tip", "Tip"),
    ("important", "Important"),
    ("warning", "Warning"),
    ("caution", "Caution"),
    ("footnotes", "Footnotes"),
    ("back_to_text", "Back to the text"),
];

/// The words of blocks and live prose. A page whose inputs can change carries them for its script.
pub const FOR_BLOCKS: &[(&str, &str)] = &[
    ("yes", "yes"),
    ("no", "no"),
    ("date", "Date"),
    ("item", "Item"),
    ("value", "Value"),
    ("total", "Total"),
    ("count", "Count"),
    ("bin", "{from} to under {to}"),
    ("last_bin", "{from} to {to}"),
    ("chart", "Chart"),
    ("chart_data", "Show the data"),
    ("chart_points", "Show the points drawn"),
    ("reset", "Reset"),
    ("not_a_number", "{label}: enter a number."),
    ("too_low", "{label}: enter {min} or more."),
    ("too_high", "{label}: enter {max} or less."),
    ("assertion", "This example holds only where {condition}."),
    ("cannot_show", "These numbers cannot be shown here."),
    ("no_value", "No value: {reason}."),
    ("divides_by_zero", "this would divide by zero"),
    ("too_large", "the numbers are too large to work with"),
    ("no_single_rate", "no single rate fits these flows"),
    ("no_answer", "these numbers give no answer"),
];

/// The words of exercises.
#[rustfmt::skip]
pub const FOR_EXERCISES: &[(&str, &str)] = &[
    ("answer", "Answer {number}"),
    ("answers", "Answers"),
    ("show_answer", "Show the answer"),
    ("show_answers", "Show the answers"),
    ("check_answer", "Check"),
    ("another_one", "Another one"),
    ("answer_right", "Right."),
    ("answer_wrong", "Not right. Try again, or look at the answer."),
    ("answer_close", "Close: give more digits."),
    ("answer_near", "Nearly. Check your rounding."),
    ("answer_unread", "Enter one number, written like {sample}."),
    ("answer_kind", "That is not a unit of this answer."),
    ("slip_base", "That is measured from the other base. Divide by the value that the change starts from."),
    ("slip_sign", "The size is right, but the sign is not."),
    ("slip_hundred", "That is off by a factor of 100."),
    ("slip_unit", "Check the units: those digits belong to another one."),
    ("slip_early", "You may have rounded too early. Keep all the digits until the last step."),
    ("slip_other", "That is another value of this example, and not the one asked for."),
    ("slip_named", "That is another value of this example: {label}."),
];

/// The working of a built-in function that arithmetic cannot show, under `working_` and its name.
#[rustfmt::skip]
const FOR_WORKINGS: &[(&str, &str)] = &[
    ("working_round", "{1}, rounded"),
    ("working_floor", "{1}, rounded down"),
    ("working_ceil", "{1}, rounded up"),
    ("working_mod", "the remainder when {1} is divided by {2}"),
    ("working_lcm", "the least common multiple of {all}"),
    ("working_log", "the logarithm of {1} to base {2}"),
    ("working_band", "{1}, on a scale with limits at {2}"),
    ("working_count", "the number of values in {1}"),
    ("working_count_above", "how many of {1} are above {2}"),
    ("working_count_at_least", "how many of {1} are at least {2}"),
    ("working_count_below", "how many of {1} are below {2}"),
    ("working_count_at_most", "how many of {1} are at most {2}"),
    ("working_count_equal", "how many of {1} are {2}"),
    ("working_sum", "the sum of {1}"),
    ("working_product", "the product of {1}"),
    ("working_mean", "the mean of {1}"),
    ("working_median", "the median of {1}"),
    ("working_mode", "the commonest of {1}"),
    ("working_geometric_mean", "the geometric mean of {1}"),
    ("working_min", "the lowest of {all}"),
    ("working_max", "the highest of {all}"),
    ("working_stdev", "the sample standard deviation of {1}"),
    ("working_stdev_p", "the standard deviation of {1}"),
    ("working_variance", "the sample variance of {1}"),
    ("working_variance_p", "the variance of {1}"),
    ("working_volatility", "the sample standard deviation of {1}"),
    ("working_correlation", "the correlation of {1} with {2}"),
    ("working_beta", "the slope of the line that best fits {1} against {2}"),
    ("working_slope", "the slope of the line that best fits {1} against {2}"),
    ("working_max_drawdown", "the worst fall from a peak in {1}"),
    ("working_regime", "the state after {1}, turning on above {2} and off below {3}"),
    ("working_irr", "the rate at which the flows {1} break even"),
    ("working_factorial", "the product of the whole numbers up to {1}"),
    ("working_choose", "the ways to choose {2} of {1}"),
    ("working_permutations", "the ways to arrange {2} of {1}"),
    ("working_binomial_pmf", "the chance of exactly {1} in {2} tries, at {3} each"),
    ("working_binomial_cdf", "the chance of at most {1} in {2} tries, at {3} each"),
    ("working_days_between", "the days from {1} to {2}"),
];
