//! Times `addsup check` on long series, on functions and on many examples: `cargo bench --bench series`.
//! Each time is the whole command, reading its files included, and the median of five runs.

#[path = "build/results.rs"]
mod results;

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use results::{record, rounded};
use serde_json::json;

const ROWS: [usize; 2] = [25_000, 250_000];
const FORMULAS: [&str; 7] = [
    "count(stock)",
    "max_drawdown(stock)",
    "compound(returns(stock))",
    // Unlike plain returns, these do not cancel from one day to the next.
    "compound(returns(stock) - 0.01%)",
    "volatility(returns(stock))",
    "beta(returns(stock), returns(market))",
    "volatility(ln(1 + returns(stock)))",
];
const ITEMS: [usize; 2] = [5_000, 50_000];
/// Of numbers from 0 to 5.
const FUNCTIONS: [&str; 5] = [
    "ln(xs)",
    "sin(xs)",
    "normal_cdf(-xs)",
    "[x^2 for x in xs if x > 1]",
    "scan(xs, 100, (owed, x) -> round(owed * 0.99, 2) + x)",
];
const TABLES: usize = 10_000;

/// Two random walks with six decimals, as a download has them. The dates are daily, so the longer
/// file has to start in the Middle Ages.
fn prices(rows: usize) -> String {
    let mut seed = 1_u64;
    let mut step = || {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as i64 % 2_000_001 - 1_000_000
    };
    let (mut stock, mut market) = (100_000_000_i64, 100_000_000_i64);
    let mut csv = String::from("Date,Stock,Market\n");
    for day in jiff::civil::date(1300, 1, 1)
        .series(jiff::Span::new().days(1))
        .take(rows)
    {
        let shared = step();
        stock += shared + step() / 2 + (100_000_000 - stock) / 200;
        market += shared + (100_000_000 - market) / 200;
        let [stock, market] =
            [stock, market].map(|it| format!("{}.{:06}", it / 1_000_000, it % 1_000_000));
        writeln!(csv, "{day},{stock},{market}").unwrap();
    }
    csv
}

fn check(project: &Path, examples: &str) -> Duration {
    fs::write(project.join("examples.toml"), examples).unwrap();
    let mut times = [(); 5].map(|()| {
        let start = Instant::now();
        let mut command = Command::new(env!("CARGO_BIN_EXE_addsup"));
        let run = command
            .args(["check", "--format", "short"])
            .current_dir(project)
            .output()
            .unwrap();
        assert!(run.status.success(), "{run:?}");
        start.elapsed()
    });
    times.sort();
    times[2]
}

fn main() {
    let project = tempfile::tempdir().unwrap();
    let project = project.path();
    fs::create_dir(project.join("content")).unwrap();
    fs::write(
        project.join("content/page.md"),
        "<!-- example: a -->\n\nText.\n",
    )
    .unwrap();
    for rows in ROWS {
        fs::write(project.join(format!("{rows}.csv")), prices(rows)).unwrap();
    }
    println!(
        "| Formula | {} rows | {} rows | Ratio |\n| --- | ---: | ---: | ---: |",
        ROWS[0], ROWS[1]
    );
    let formulas = FORMULAS.map(|formula| {
        let [short, long] = ROWS.map(|rows| {
            let columns = ["stock", "market"]
                .into_iter()
                .filter(|it| formula.contains(it));
            let inputs: String = columns
                .map(|it| format!("{it} = {{ csv = '{rows}.csv', column = '{it}' }}\n"))
                .collect();
            check(project, &format!("[a]\n{inputs}result = '{formula}'\n")).as_secs_f64()
        });
        println!(
            "| `{formula}` | {short:.2} s | {long:.2} s | {:.1} |",
            long / short
        );
        json!({"formula": formula, "short": rounded(short), "long": rounded(long)})
    });

    let functions = FUNCTIONS.map(|formula| {
        let [short, long] = ITEMS.map(|count| {
            let xs = format!("xs = 'range(1, {count}) * 5 / {count}'");
            check(project, &format!("[a]\n{xs}\nresult = '{formula}'\n")).as_secs_f64()
        });
        println!(
            "| `{formula}` | {short:.3} s | {long:.3} s | {:.1} |",
            long / short
        );
        json!({"formula": formula, "short": rounded(short), "long": rounded(long)})
    });
    record("functions", json!({"items": ITEMS, "formulas": functions}));

    // Each example but the last is used by the next, so that none is reported as unused.
    let table = |n: usize| {
        let (name, start) = (
            if n == TABLES {
                "a".into()
            } else {
                format!("e{n}")
            },
            100 + n,
        );
        let low = if n == 1 {
            "80".into()
        } else {
            format!("'e{}.low + 1'", n - 1)
        };
        format!(
            "[{name}]\nstart = {start}\nlow = {low}\ngain = '20%'\nafter = 'grow(low, gain)'\nnet = 'percent_change(start, after)'\n"
        )
    };
    let time = check(project, &(1..=TABLES).map(table).collect::<String>());
    println!(
        "\nA chain of {TABLES} examples: {:.2} s",
        time.as_secs_f64()
    );
    let chain = json!({"examples": TABLES, "seconds": rounded(time.as_secs_f64())});
    record(
        "series",
        json!({"rows": ROWS, "formulas": formulas, "chain": chain}),
    );
}
