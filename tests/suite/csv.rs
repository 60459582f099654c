//! CSV series on disk, from the file to a checked page. The layouts have their own tests in
//! `src/examples/sources`.

use crate::support::Project;

const STOCK: &str =
    "Date,Close\n2024-02-02,$121\n2024-02-01,$110\n2024-01-31,$100\n2024-01-30,$80.004\n";
const MARKET: &str =
    "Datum;Schluss\n30.01.2024;50,0\n31.01.2024;55,0\n02.02.2024;66,0\n05.02.2024;70,0\n";

fn project(page: &str) -> Project {
    let examples =
        "[a]\nstock = { csv = 'data/stock.csv' }\nmarket = { csv = 'data/market.csv' }\n";
    Project::new(examples, page)
        .with("data/stock.csv", STOCK)
        .with("data/market.csv", MARKET)
}

#[test]
fn prose_is_checked_against_the_series_and_may_round_its_cells() {
    project("").assert_pages(
        &["check"],
        "<!-- example: a -->\n\n",
        "stale-figure",
        &[
            "[$80.00](=stock[0])",
            "[21%](=change_over(monthly(stock),1))",
            "[55](<=at(market, \"2024-02-01\")>)",
            "[11](<=(stock[1:] - stock[:-1])[-1]>)",
            "[55](<=(on_dates_of(stock, market) - on_dates_of(market, stock))[-1]>)",
            "[51](<=(undated(stock) - market)[-1]>)",
        ],
        &["[$121](=stock[0])", "[$80.01](=stock[0])"],
    );
}

#[test]
fn series_with_different_dates_are_never_paired_by_position() {
    project("").assert_pages(
        &["check"],
        "<!-- example: a -->\n\n",
        "bad-formula",
        &[],
        &[
            "[1](<=sum(stock - market)>)",
            "[1](<=beta(returns(stock), returns(market))>)",
            "[1](<=sum(stock[-2:] / market[-2:])>)",
            "[1](<=sum(percent_change(stock, market))>)",
        ],
    );
}

#[test]
fn a_bad_date_is_reported_once_for_all_columns_and_their_readers() {
    let examples = "[a]\nopen = { csv = 'a.csv', column = 'Open' }\nclose = { csv = 'a.csv', column = 'Close' }\ngap = 'close - open'\n";
    let csv = "Date,Open,Close\r\n2024-01-01,1,2\r\n\r\n2024-01-32,1,2\r\n";
    let project = Project::new(examples, "[1](=a.gap[0])\n").with("a.csv", csv);
    assert_eq!(project.faults(&["check"]), ["bad-data@a.csv:4"]);
}

#[test]
fn a_file_outside_the_project_is_not_read() {
    let outside = Project::empty().with("prices.csv", STOCK);
    let folder = outside.root().file_name().unwrap().to_str().unwrap();
    let project = Project::new("", "[4](=count(a.x))\n");
    let mut paths = vec![
        format!("../{folder}/prices.csv"),
        outside.path("prices.csv").display().to_string(),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(outside.path("prices.csv"), project.path("link.csv")).unwrap();
        paths.push("link.csv".into());
    }
    for path in paths {
        project.write("examples.toml", format!("[a]\nx = {{ csv = '{path}' }}\n"));
        assert_eq!(
            project.faults(&["check"]),
            ["bad-data@examples.toml:2"],
            "{path}"
        );
    }
}

#[test]
fn values_shows_each_row_that_was_left_out() {
    let examples =
        "[e]\nx = { csv = 'a.csv', column = 'Close' }\nq = { csv = 'a.csv', column = 'Qty' }\n";
    let csv = "Prices\nName,Close,Qty\nA,10,\nB,,2\nC,30,3\n";
    let project = Project::new(examples, "[40](=sum(e.x))").with("a.csv", csv);
    let shown = project.run(&["values"]).stdout;
    assert!(
        shown.contains("left out line 1 (above the header): Prices"),
        "{shown}"
    );
    assert!(
        shown.contains("left out line 4 (no value): B,,2"),
        "{shown}"
    );
    project.write("content/page.md", "[110](=sum(e.x*e.q))");
    assert_eq!(
        project.faults(&["check"]),
        ["bad-formula@content/page.md:1"]
    );
}

#[test]
fn the_downloads_of_statistics_offices_are_read_by_name() {
    let examples = r#"[a]
bank = { csv = "bank.csv", row = { "Country Name" = "Korea, Rep." } }
europe = { csv = "europe.tsv", row = { geo = "FR", unit = "PC" } }
world = { csv = "long.csv", column = "Life", where = { Entity = "World" } }
then = { csv = "long.csv", column = "Life", where = { Year = 1950 } }
"#;
    let page = "<!-- example: a -->\n\n[26](<=at(bank, \"1962-06-01\")>), [8.0 and 7.3](=europe), \
        [46.4 and 47.1](=world), [37.2 and 46.4](=then)\n";
    let bank = "\"Data Source\",\"Indicators\",\n\n\"Country Name\",\"Code\",\"1960\",\"1961\",\"1962\",\n\
        \"Aruba\",\"ABW\",\"5\",\"6\",\"\",\n\"Korea, Rep.\",\"KOR\",\"\",\"25\",\"26\",\n";
    let europe = "freq,unit,geo\\TIME_PERIOD\t2020 \t2021 \t2022 \nA,PC,DE\t3.7 b\t3.7 \t3.2 p\n\
        A,PC,FR\t8.0 \t: \t7.3 d\nA,THS,FR\t2350 \t2365 \t2234 \n";
    let long = "Entity,Code,Year,Life\nAfrica,,1950,37.2\nAfrica,,1951,37.9\nWorld,WRL,1950,46.4\nWorld,WRL,1951,47.1\n";
    let project = Project::new(examples, page)
        .with("bank.csv", bank)
        .with("europe.tsv", europe)
        .with("long.csv", long);
    assert_eq!(project.faults(&["check"]), [""; 0]);
}
