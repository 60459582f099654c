//! Errors as a person sees them.

use crate::support::Project;

const EXAMPLES: &str = r#"[even]
start = 100
low = 80
after = "grow(low, 20%)"
net = "percent_change(start, after)"
recovery = "recovery_gain(start, low)"
scaled = "(after - start) / start * 100"
share = "2/3"
"#;

macro_rules! shown {
    ($($name:ident: $page:literal,)*) => {$(
        #[test]
        fn $name() {
            let run = Project::new(EXAMPLES, concat!("<!-- example: even -->\n", $page)).run(&["check"]);
            assert_eq!(run.status, 1);
            insta::assert_snapshot!(run.stdout + &run.stderr);
        }
    )*};
}

shown! {
    wrong_base: "Getting back takes a [20% gain](=recovery).",
    lost_sign: "It ends [4%](=net) away.",
    wrong_direction: "It ends [4% above](=net) the start.",
    factor_of_100: "That is [−4%](=scaled).",
    swapped_digits: "It stands at 69.",
    rounded_the_wrong_way: "A share of [0.66](=share).",
    another_value: "It stands at [80](=after).",
    misspelt_name: "It stands at [96](=aftr).",
    spaces_in_a_pin: "It adds [16](=after - low).",
    misspelt_anchor: "## Back to even\n\nSee [above](#back-to-evn).",
}
