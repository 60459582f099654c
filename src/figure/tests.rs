use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::core::Number;
use crate::core::Rounding::HalfUp;

fn values(reader: Reader, text: &str) -> String {
    let figures = reader.figures(text);
    figures
        .iter()
        .map(|f| f.value.to_string())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn reads_figures_as_people_write_them() {
    for (text, expected) in [
        ("4,400 and $84.00, or 84 €.", "4400 84 84"),
        ("−10%, +5.0%, .75 and 10 percent", "-0.1 0.05 0.75 0.1"),
        (
            "1.2 million, $3.5bn, 5m, $5m, 5km, 5k",
            "1200000 3500000000 5 5000000 5 5000",
        ),
        ("2 percentage points or 25 bp", "0.02 0.0025"),
        ("1/3, 1 1/2 and 2½", "1/3 1.5 2.5"),
        ("£½, $2½ and $80/100", "0.5 2.5 80 100"),
        ("1.5e3 and 1.5 × 10³ and 2 x 10^-2", "1500 1500 0.02"),
        ("250g over a 12-month spell at 3–5%", "250 12 0.03 0.05"),
        ("$5-$10, -$4, $-4, US$96, USD5", "5 10 -4 -4 96 5"),
        ("100→80→96; 4x12; 1,2,3", "100 80 96 4 12 1 2 3"),
        ("1 in 2000, and 96 in 2008", "1 2000 96"),
        (
            "Each year 20 are sold; in March 96 were; a 60:40 mix",
            "20 96 60 40",
        ),
        ("价格为９６元", "96"),
        (
            "$1–2m, USD 5m, 5 k€, 1–2m",
            "1000000 2000000 5000000 5000 1 2",
        ),
        (
            "in 1500 mL, 1800–2100 kcal, in which case 95, Level 95",
            "1500 1800 2100 95 95",
        ),
        ("In March, 2000 came; 1200/1500 stayed", "2000 0.8"),
    ] {
        assert_eq!(
            values(Reader::prose(Locale::ENGLISH), text),
            expected,
            "{text}"
        );
    }
}

#[test]
fn passes_over_what_measures_nothing() {
    for text in [
        "On 2024-03-01 at 09:30, or 3/1/2024 at 9 pm",
        "March 23, 2020, 23 March 2020, Sept. 3rd, 2021",
        "In 2008, since 1999, 2008–2009, 2008–09 and the 1990s",
        "Q4, v1.2, 1.2.3, COVID-19, the 3rd",
        "Step 2, Figure 3.1, Steps 4 and 5, on day 1, #4",
        "https://example.org/57, 2024-report.pdf, a1@example.org",
        "(1) first, (2) second, as shown[3]",
        "At 2020-03-23T09:30:00+01:00, 9.30am or 9–11 am",
        "The 3rd of March, 2020; 2008/09; 2008—2009; in 2008 dollars",
        "Equation (3), Figs. 3 and 5, pp. 3–5, Round 2, Type 1, Lesson 1024",
    ] {
        assert_eq!(values(Reader::prose(Locale::ENGLISH), text), "", "{text}");
    }
}

#[test]
fn the_language_decides_the_separators() {
    for (tag, text, expected) in [
        (
            "de",
            "4.400,5 und 33,3 % und 2 Billionen am 3. März 2024",
            "4400.5 0.333 2000000000000",
        ),
        ("fr", "4 400,5 puis 80 € 96 €", "4400.5 80 96"),
        ("en-IN", "1,00,000 or 3.5 crore", "100000 35000000"),
        ("de-CH", "4’400.5", "4400.5"),
    ] {
        assert_eq!(
            values(Reader::prose(Locale::of(tag)), text),
            expected,
            "{text}"
        );
    }
}

#[test]
fn reads_tex() {
    let text = r"\frac{4{,}400 - 4\,000}{\$2\text{ million}} = - 10\% \\[2pt]";
    assert_eq!(
        values(Reader::tex(Locale::ENGLISH), text),
        "4400 4000 2000000 -0.1"
    );
}

#[test]
fn reads_words() {
    let read = |text| read_words(text, 0).map(|figure| figure.value.to_string());
    for (text, value) in [
        ("Twelve, twenty", "12"),
        ("twenty-five percent", "0.25"),
        ("two thirds", "2/3"),
        ("a hundred and five", "105"),
        ("two million", "2000000"),
    ] {
        assert_eq!(read(text).as_deref(), Some(value));
    }
    assert_eq!(read("a cat"), None);
}

#[test]
fn a_hedge_allows_trailing_zeros_within_a_tenth() {
    let agrees = |text: &str, value: i64| {
        Reader::prose(Locale::ENGLISH).figures(text)[0].agrees(&value.into(), false, HalfUp)
    };
    assert!(agrees("about 4,000", 4049));
    assert!(!agrees("4,000", 4049));
    assert!(!agrees("about 4,100", 4049));
    assert!(!agrees("~1,000", 600));
}

#[test]
fn a_format_shows_a_style_by_example() {
    let write = |format| {
        Style::from_example(format)
            .unwrap()
            .write(&Number::decimal(12345, -1), HalfUp)
    };
    assert_eq!(write("$0,000.00"), "$1,234.50");
    assert_eq!(write("+0.0%"), "+123,450.0%");
    assert_eq!(write("0.0 kg"), "1,234.5 kg");
    assert_eq!(write("0.00e0"), "1.23e3");
}

#[rustfmt::skip]
const STYLES: [(&str, &str); 16] = [
    ("en", "4,400"), ("en", "4400.25"), ("en", "-$84.00"), ("en", "$-4.0"), ("en", "($4.00)"),
    ("en", "+5.0%"), ("en", ".75"), ("en", "1.2 million"), ("en", "$3.5bn"), ("en", "25 bp"),
    ("en", "1.50e11"), ("en", "1.5 × 10¹¹"), ("de", "4.400,5 €"), ("fr", "4 400,5 %"),
    ("en-IN", "₹1,00,000.0"), ("ja", "９６"),
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(96), cases: 3000, ..Default::default() })]

    #[test]
    fn a_written_value_reads_back_and_one_step_off_does_not(
        (tag, sample) in prop::sample::select(&STYLES[..]),
        units in -99_999_999_i64..99_999_999,
        exponent in -8..6,
        exact: bool,
    ) {
        let locale = Locale::of(tag);
        let value = Number::decimal(units, exponent);
        let style = read_one(sample, locale).unwrap().style;
        let written = style.write_agreeing(&value, exact, HalfUp).unwrap();
        let figure = read_one(&written, locale).unwrap();
        prop_assert!(figure.agrees(&value, exact, HalfUp), "{written}");
        for step in [-1, 1] {
            let off = &figure.value + &Number::decimal(step, -figure.precision);
            let off = Figure { value: off, ..figure.clone() };
            prop_assert!(!off.agrees(&value, exact, HalfUp), "{written}");
        }
    }

    #[test]
    fn any_text_is_scanned_in_order(text in r"([0-9]{1,4}|[-–.,/:$€%() ^eE×½]|in |May |Step |10)*") {
        let figures = Reader::prose(Locale::ENGLISH).figures(&text);
        prop_assert!(figures.windows(2).all(|pair| pair[0].digits.end <= pair[1].digits.start));
    }
}
