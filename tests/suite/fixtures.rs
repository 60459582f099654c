//! Examples that several topics share.

pub const EVEN: &str = r#"
[even]
start = 100
low = 80
gain = "20%"
drop = "percent_change(start, low)"
added = "low * gain"
after = "grow(low, gain)"
net = "percent_change(start, after)"
recovery = "recovery_gain(start, low)"
side = 'if(net < 0, "below", "above")'
assert = ["after < start"]

[bakery]
loaves = 1200
weight = 0.75
dozen = 12
year = 2019
third = "1/3"
flour = "loaves * weight + 49"
sales = "$2.4 million"
band = ["3%", "5%"]
batches = [40, 55, 35]
days = ["Mon", "Tue", "Wed"]
"#;

pub const IN_EVEN: &str = "<!-- example: even -->\n\n";
pub const IN_BAKERY: &str = "<!-- example: bakery -->\n\n";
