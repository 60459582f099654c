//! The theme's own words, in English. `[strings]` in addsup.toml replaces any of them.

/// Each key, with its text.
pub fn all() -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    DEFAULTS.iter().chain(FOR_BLOCKS).chain(FOR_EXERCISES)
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
