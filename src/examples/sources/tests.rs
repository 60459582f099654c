use proptest::prelude::*;

use crate::examples::Examples;
use crate::source::Files;

/// The series as `date=value` pairs, or the error as `file:line message; help`.
fn read(csv: impl AsRef<[u8]>, settings: &str) -> String {
    let mut files = Files::default();
    files.insert("a.csv", csv);
    files.insert(
        "examples.toml",
        format!("[a]\nx = {{ csv = 'a.csv', {settings} }}"),
    );
    let examples = Examples::load(&files, Default::default(), None);
    if let [error] = examples.diagnostics() {
        let (path, line) = (&error.span.source.path, error.span.start().line);
        return format!("{path}:{line} {}; {}", error.message, error.help.join("; "));
    }
    let value = examples.resolve("a.x", &[]).result.unwrap();
    let list = value.as_list().unwrap();
    let pairs = list.items.iter().enumerate().map(|(at, item)| {
        let day = list.dates.as_ref().map(|dates| format!("{}=", dates[at]));
        format!("{}{}", day.unwrap_or_default(), item.as_number().unwrap())
    });
    pairs.collect::<Vec<_>>().join(" ")
}

const CLOSE: &str = "column = 'close'";
const CLEAN: &str = "2024-01-31=4000.5 2024-02-01=4400";

#[test]
fn every_layout_gives_the_same_series() {
    for csv in [
        "Date,Close\n2024-01-31,4000.5\n2024-02-01,4400",
        "\u{FEFF}Date,Close\r\n2024-02-01,4400\r\n\r\n2024-01-31,4000.50\r\n",
        "Close\n\nDatum;Close;\n31.01.2024;4.000,50 €;\n01.02.2024;4.400 €;\n;;\n",
        "sep=;\nDate;Close\n31/01/2024;4 000,5\n01/02/2024;4\u{202F}400\n",
        "Date\tClose\n31.1.24\tCHF 4’000.50\n1.2.24\tCHF 4'400.-\n",
        "Date, Close, Volume\n02/01/2024, \"$4,400.00\", 1\n01/31/2024, \"$4,000.50\", 2\n",
        "\"Date\",\"Close\",\"Vol.\"\n\"Feb 01, 2024\",\"4,400\",\"1.2M\"\n\"Jan 31, 2024\",\"4,000.5\",\"\"\n",
        "Price,Close\nTicker,7203.T\nDate,\n2024-01-31 00:00:00-05:00,4000.5\n2024-02-01T16:00:00Z,4.4E3\n",
        "Close,USD\nExported by hand\nDay,Close\n2024/1/31,4000.5\n2024/2/1,4400\nSource: a bank, on 2024-03-01, page 1\n",
        "Date,Close\n2024-01-29,.\n2024-01-30,null\n2024-01-31,4000.5\n2024-02-01,4400\n2024-02-02,N/A\n",
        "<TICKER>,<DATE>,<CLOSE>\nX,20240131,4000.5\nX,20240201,4400\n",
        "Date,Close\n,USD\n31-Jan-24,4000.5\n# a note\n1-Feb-24,4400\nTotal,8400.5\n",
        "Fecha;Close\n31 de enero de 2024;4000,5\njeudi 1er févr. 2024;4400\n",
        "日付,Close\n2024年1月31日,４０００．５\n2024年2月1日,4400\n",
        "timestamp|close\n1706659200|4000.5\n1706745600000|4400\n",
        "Close,Date\n4000.5,45322\nClose,Date\n4400,45323\n",
        "Date,Note,Close\n2024-01-31,\"two\nlines\",4000.5\n2024-02-01,a; b,4400\n",
    ] {
        assert_eq!(read(csv, CLOSE), CLEAN, "{csv}");
    }
}

#[test]
fn encodings_and_accents_do_not_matter() {
    let csv = "Date;Clôture\n31/01/2024;4000,5\n01/02/2024;4400\n";
    let utf16: Vec<u8> = format!("\u{FEFF}{csv}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [utf16, encoding_rs::WINDOWS_1252.encode(csv).0.into()] {
        assert_eq!(read(bytes, "column = 'CLO\u{302}TURE'"), CLEAN);
    }
}

#[test]
fn signs_scales_and_periods_are_read() {
    for (csv, series) in [
        (
            "Close\n(1.5)\n−2\n3-\n-$4\n1.2M\n.5",
            "-1.5 -2 -3 -4 1200000 0.5",
        ),
        ("Close\n1,5\n1.000,25", "1.5 1000.25"),
        (
            "Name;Close\na;1,5 %\nb;0\nc;-2%\nTotal;-0,5%",
            "0.015 0 -0.02",
        ),
        ("Day,Close\n1,\"1,00,000\"\n2,\"2,000\"", "100000 2000"),
        ("Close\n12 kg\n13 kg", "12 13"),
        ("Year,Close\n2024,2\n2023,1", "2023-01-01=1 2024-01-01=2"),
        (
            "Date,Close\n1871.09,1\n1871.1,2",
            "1871-09-01=1 1871-10-01=2",
        ),
        (
            "When,Close\nQ2 2024,2\n2024-Q1,1",
            "2024-01-01=1 2024-04-01=2",
        ),
        (
            "Month,Close\nDec-23,1\nJan-24,2",
            "2023-12-01=1 2024-01-01=2",
        ),
        (
            "Datum;Close\n01.02.2024;1\n01.03.2024;2",
            "2024-02-01=1 2024-03-01=2",
        ),
        ("Date;Open;Close\n2024-01-01;1,5;1,250", "2024-01-01=1.25"),
    ] {
        assert_eq!(read(csv, CLOSE), series, "{csv}");
    }
}

#[test]
fn what_is_ambiguous_names_its_line_and_the_setting_that_settles_it() {
    for (csv, line, setting, series) in [
        (
            "Date,Close\n01/02/2024,1\n02/01/2024,2",
            2,
            "date_format = \"%d/%m/%Y\"",
            "2024-01-02=2 2024-02-01=1",
        ),
        (
            "Date,Close\n24-01-30,1\n24-01-31,2",
            2,
            "date_format = \"%y-%m-%d\"",
            "2024-01-30=1 2024-01-31=2",
        ),
        (
            "Date,Close\n2024-01-01,1\n2024-01-01,2",
            3,
            "duplicates = \"first\"",
            "2024-01-01=1",
        ),
        (
            "Date;Close\n2024-01-01;4.000\n2024-01-02;4.400",
            2,
            "decimal = \",\"",
            "2024-01-01=4000 2024-01-02=4400",
        ),
        (
            "Paid,Due,Close\n2024-01-01,2024-02-01,1",
            1,
            "date = \"Paid\"",
            "2024-01-01=1",
        ),
        ("Date,Close\nweek 1,1\nweek 2,2", 2, "date = false", "1 2"),
    ] {
        let error = read(csv, CLOSE);
        assert!(
            error.starts_with(&format!("a.csv:{line} ")) && error.contains(setting),
            "{error}"
        );
        assert_eq!(read(csv, &format!("{CLOSE}, {setting}")), series);
    }
    let twice = "Date,Close,Close\n2024-01-01,1,2";
    assert!(read(twice, CLOSE).contains("`column = 3`"));
    assert_eq!(read(twice, "column = 3"), "2024-01-01=2");
}

#[test]
fn a_bad_row_is_an_error_and_never_left_out() {
    for row in [
        "2024-01-02,1O",
        "2024-01-02,#DIV/0!",
        "2024-01-02,inf",
        "2024-01-02,5%",
        "2024-01-02,\"1,5\"",
        "2024-01-02,1,234.5",
        "2024-01-02,0.77 Dividend",
        "2024-01-02,1-2",
        "2024-01-02,€1",
        "2024-02-30,1",
        ",1",
        "soon,1",
        "2024-01-02,\"1",
        "1/31/60,1",
    ] {
        let error = read(
            format!("Date,Close\n2024-01-01,$1.5\n{row}\n2024-01-03,$2.5\n"),
            CLOSE,
        );
        assert!(error.starts_with("a.csv:3 "), "{row}: {error}");
    }
    assert!(read("Date,Close\n2024-01-01,1\nToday,2", CLOSE).starts_with("a.csv:3 "));
    assert!(read("Date,Close\n13/01/2024,1\n01/14/2024,2", CLOSE).starts_with("a.csv:3 "));
    assert!(read("Date,Close\n2024-01-01,abc\n2024-01-02,2", CLOSE).starts_with("a.csv:2 "));
}

#[test]
fn a_wrong_setting_is_reported_where_it_stands() {
    let csv = "Title\nDate,Open,Close\n2024-01-01,1,2";
    assert_eq!(
        read(csv, "column = 'Clsoe'"),
        "examples.toml:2 the file has no column `Clsoe`; did you mean `Close`?"
    );
    assert!(read(csv, "label = 'x'").ends_with("its columns are `Date`, `Open`, `Close`"));
    assert!(read("", CLOSE).starts_with("examples.toml:2 the file has no rows"));
    assert!(read("Date,Close\n", CLOSE).starts_with("examples.toml:2 the file has no rows"));
}

proptest! {
    #![proptest_config(crate::core::seeded())]

    #[test]
    fn any_file_gives_a_series_or_one_error(
        csv in r#"(Date[,;]Close\n)?([,;\t\n" =.:/%()é€－-]|[0-9]{1,4}|Jan|Q|e|2024-01-0[1-9]|Close){0,40}"#,
        settings in "|column = 'close'|column = 2|column = 'close', date_format = '%d/%m/%y'",
    ) {
        prop_assert!(!read(csv, &settings).is_empty());
    }
}

#[test]
fn downloads_from_statistics_offices_are_ordinary_files() {
    for (csv, settings, series) in [
        ("10\n20\nNA\n30\n", "", "10 20 30"),
        ("Name,Close\nA,10\n# B,999\nC,12\n", CLOSE, "10 12"),
        (
            "Date,Close\n2024-01-02,1.2 Million\n",
            CLOSE,
            "2024-01-02=1200000",
        ),
        (
            "Year,Value\n2026,14.2 e\n2027,15.5\n2028,:\n",
            "",
            "2026-01-01=14.2 2027-01-01=15.5",
        ),
        (
            "id,year,period,value\nX,2028,M01,5.2\nX,2028,M02,5.6\n",
            "column = 'value'",
            "2028-01-01=5.2 2028-02-01=5.6",
        ),
        (
            "Title,Jam\nUnit,Index\nRelease date,14-03-2031\n2027,101.5\n2028,104\n",
            "column = 2",
            "2027-01-01=101.5 2028-01-01=104",
        ),
        (
            "Place,Year,Close\nN,2023,1\nS,2023,2\nN,2024,3\n",
            "where = { Place = 'N' }",
            "2023-01-01=1 2024-01-01=3",
        ),
        (
            "Place,Code,2023,2024\nN,a,1,2\nS,b,3,4\n",
            "row = { Place = 'S' }",
            "2023-01-01=3 2024-01-01=4",
        ),
    ] {
        assert_eq!(read(csv, settings), series, "{csv}");
    }
}

#[test]
fn a_row_in_doubt_is_refused_and_the_advice_settles_it() {
    for (csv, line, advice, series) in [
        (
            "Date,Open,Close,Volume\n2024-01-02,10,11,5000\n2024-01-03,12,13\n",
            3,
            "ragged = true",
            "2024-01-02=11 2024-01-03=13",
        ),
        (
            "Name,Rating,Close\nA,Good,5\nB,Poor,25\nC,Average,60\n",
            4,
            "keep = [\"Average\"]",
            "5 25 60",
        ),
        (
            "Region,Close\nEast,10\nEast,20\nEast Total,30\nWest,5\n",
            4,
            "skip = [\"East Total\"]",
            "10 20 5",
        ),
        (
            "Fiscal Year,Close\n2024,120\n2023,110\n",
            1,
            "date = \"Fiscal Year\"",
            "2023-01-01=110 2024-01-01=120",
        ),
        (
            "Date,Close\n2027,101\n2028,104\n2028 JAN,103\n",
            4,
            "frequency = \"year\"",
            "2027-01-01=101 2028-01-01=104",
        ),
    ] {
        let error = read(csv, CLOSE);
        assert!(
            error.starts_with(&format!("a.csv:{line} ")) && error.contains(advice),
            "{error}"
        );
        assert_eq!(read(csv, &format!("{CLOSE}, {advice}")), series);
    }
    let several = "Year,Place,Close\n2023,N,1\n2023,S,2\n2024,N,3\n2024,S,4\n";
    assert!(read(several, "column = 'Close', duplicates = 'last'").contains("`where"));
}
