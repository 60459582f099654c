//! Values picked by name from JSON, TOML and YAML files, and from source code.

use crate::support::Project;

const SCOPE: &str = "<!-- example: a -->\n\nText.\n";

/// The value that `source` gives, or else where and why it is refused.
fn read(source: &str, name: &str, text: &str) -> String {
    let project = Project::new(&format!("[a]\nx = {{ {source} }}\n"), SCOPE).with(name, text);
    let report = project.json(&["check"]);
    match report["diagnostics"].get(0) {
        Some(it) => {
            assert_eq!(it["code"], "bad-data", "{it}");
            format!("{}:{} {}", it["file"], it["line"], it["message"]).replace('"', "")
        }
        None => {
            let values = project.json(&["values"]);
            let value = &values["examples"]["a"]["x"];
            format!("{} {}", value["type"], value["value"]).replace('"', "")
        }
    }
}

#[track_caller]
fn assert_reads(kind: &str, cases: &[(&str, &str, &str)]) {
    for (text, keys, expected) in cases {
        let found = read(&format!("{kind} = 'f', {keys}"), "f", text);
        assert!(found.starts_with(expected), "{text} with {keys}: {found}");
    }
}

#[test]
fn json_is_picked_by_name_with_its_digits_as_written() {
    let runs = r#"{"runs": [{"name": "b", "mean": 1.6}, {"name": "a", "mean": 0.12345678901234567890123}]}"#;
    let sizes = r#"{"z": 1, "a": 2, "m": 3}"#;
    assert_reads(
        "json",
        &[
            (
                runs,
                r#"path = "$.runs[?@.name == 'a'].mean""#,
                "number 0.12345678901234567890123",
            ),
            (runs, "each = '$.runs[?@.mean > 1].name'", "list [b]"),
            (runs, "each = '$.runs[::-1].name'", "list [a,b]"),
            (
                "[{\"a\": 1},\n{\"b\": 2}]",
                "each = '$[*].a'",
                "f:2 this item has no `.a`",
            ),
            (
                "[{\"a\": 1},\n{\"b\": 2}]",
                "each = '$[?@.a].a'",
                "list [1]",
            ),
            (
                "{\"e\u{301}\": [{\"a\": \"e\u{301}\", \"b\": 2}]}",
                r#"path = "$.é[?@.a == 'é'].b""#,
                "number 2",
            ),
            (
                r#"{"a": 1.234}"#,
                "path = '$.a', decimal = ','",
                "number 1.234",
            ),
            (
                r#"["$5", "€5"]"#,
                "path = '$'",
                "f:1 this is of another kind",
            ),
            (sizes, "each = '$.*'", "list [1,2,3]"),
            (sizes, r#"each = "$['m','z']""#, "list [3,1]"),
            ("[1e400, 2]", "path = '$[1]'", "number 2"),
            (
                "\u{feff}{\r\n\t\"a\": [1, 2]\r\n}",
                "path = '$.a'",
                "list [1,2]",
            ),
            (r#"{"a": "12.5%"}"#, "path = '$.a'", "number 0.125"),
            (r#"{"a": "500m"}"#, "path = '$.a'", "text 500m"),
            (r#"{"a": "02134"}"#, "path = '$.a'", "text 02134"),
            (r#"{"a": "1.20"}"#, "path = '$.a', text = true", "text 1.20"),
            (
                r#"{"a": "1.234,5"}"#,
                "path = '$.a', decimal = ','",
                "number 1234.5",
            ),
        ],
    );
}

#[test]
fn doubt_about_a_json_value_is_an_error_at_its_line() {
    let deep = "[".repeat(5_000) + &"]".repeat(5_000);
    let nested = format!("path = '${}'", "[?@".repeat(40) + &"]".repeat(40));
    assert_reads(
        "json",
        &[
            (
                "{\"a\": 1}",
                "path = '$.b'",
                "examples.toml:2 `$.b` picks nothing",
            ),
            (
                "{\"a\": 1}",
                "each = '$.b[*]'",
                "examples.toml:2 `$.b[*]` picks nothing",
            ),
            (
                "{\"a\": 1}",
                "path = 'a'",
                "examples.toml:2 this is no JSONPath",
            ),
            ("[1,\n2]", "path = '$[*]'", "f:2 `$[*]` picks 2 values"),
            (
                "{\"a\": 1,\n\"a\": 2}",
                "path = '$.a'",
                "f:2 the key `a` comes twice",
            ),
            ("[1,\nnull]", "each = '$[*]'", "f:2 this has no value"),
            (
                "[1,\n\"n/a\"]",
                "each = '$[*]'",
                "f:2 this is of another kind",
            ),
            (
                "{\"a\":\n{\"b\": 1}}",
                "path = '$.a'",
                "f:2 this is a table",
            ),
            (
                "{\"a\": 1,\n\"é\": NaN}",
                "path = '$.a'",
                "f:2 this is not valid JSON",
            ),
            ("", "path = '$.a'", "f:1 this is not valid JSON"),
            (&deep, "path = '$'", "f:1 this file nests more than"),
            ("[]", &nested, "examples.toml:2 a path has at most"),
        ],
    );
}

#[test]
fn toml_and_yaml_are_read_alike() {
    assert_reads(
        "toml",
        &[
            (
                "[a]\nb = 1_000.000_000_000_000_000_1",
                "path = '$.a.b'",
                "number 1000.0000000000000001",
            ),
            (
                "[[a]]\nb = 0x10\n[[a]]\nb = 2",
                "each = '$.a[*].b'",
                "list [16,2]",
            ),
            ("a = 2026-03-10", "path = '$.a'", "text 2026-03-10"),
            ("\na = inf", "path = '$.a'", "f:2 `inf` is not a number"),
            ("a = 1\na = 2", "path = '$.a'", "f:2 this is not valid TOML"),
        ],
    );
    let merged = "base: &b\n  x: 1\n  y: 2\nown:\n  <<: *b\n  y: 3\n";
    let two = "kind: Service\nport: 80\n---\nkind: Job\nport: 81\nruns: 3\n";
    let doubling = (1..40).map(|at| format!("a{at}: &a{at} [*a{0}, *a{0}]\n", at - 1));
    let doubling = "a0: &a0 1\n".to_owned() + &doubling.collect::<String>();
    assert_reads(
        "yaml",
        &[
            (
                "é: ü\na: 0.10000000000000000001 # note",
                "path = '$.a'",
                "number 0.10000000000000000001",
            ),
            (merged, r#"each = "$.own['x','y']""#, "list [1,3]"),
            (two, "path = '$.runs'", "number 3"),
            (two, r#"path = "$[?@.kind == 'Job'].port""#, "number 81"),
            (two, "path = '$.port'", "f:5 `$.port` picks 2 values"),
            ("2024: 7", r#"path = "$['2024']""#, "number 7"),
            ("a: 010", "path = '$.a'", "f:1 `010` may be octal"),
            ("a: 1.2.3", "path = '$.a'", "text 1.2.3"),
            ("a: 1\nb: [", "path = '$.a'", "f:2 this is not valid YAML"),
            ("a: &a [*a]", "path = '$.a'", "f:1 this"),
        ],
    );
    assert!(read("yaml = 'f', path = '$.a0'", "f", &doubling).contains("holds more than"));
}

#[test]
fn a_constant_is_read_whole_or_not_at_all() {
    let (digits, all) = (r"pattern = 'N = (\d+)'", "pattern = 'N = (.+);'");
    assert_reads(
        "file",
        &[
            ("N = 5 # retries", digits, "number 5"),
            ("N = 1_000u32;", all, "number 1000"),
            ("N = 0xff;", all, "number 255"),
            ("N = 64 << 20;", all, "number 67108864"),
            ("N = 5 * 60;", all, "number 300"),
            ("N = 1,500;", all, "number 1500"),
            ("N = 64 << 20;", r"pattern = 'N = (\d+) << 20'", "number 64"),
            (
                "OLD_N = 4\r\nN = 5\r\n",
                r"pattern = '^N = (\d+)$'",
                "number 5",
            ),
            (
                "N = 1.95;",
                "pattern = 'N = (.+);', text = true",
                "text 1.95",
            ),
            ("N = 1_000", digits, "f:1 `1` is only a part"),
            ("N = 5k", digits, "f:1 `5` is only a part"),
            ("N = 5\n  * 60", digits, "f:1 `5` is only a part"),
            (
                "N = 0.25",
                r"pattern = 'N = .*(\d+)'",
                "f:1 `5` is only a part",
            ),
            ("N = 2.5", digits, "f:1 `2` is only a part"),
            ("N = 64 * 1024", digits, "f:1 `64` is only a part"),
            ("N = -5;", r"pattern = '(\d+);'", "f:1 `5` is only a part"),
            ("N = 0644;", all, "f:1 `0644` may be octal"),
            ("N = 10k;", all, "f:1 `10k` is not a number"),
            (
                "N = 5\nOLD_N = 4",
                digits,
                "f:2 the pattern matches more than once",
            ),
            (
                "M = 5",
                digits,
                "examples.toml:2 this pattern matches nothing",
            ),
            (
                "N = 5",
                r"pattern = '(N) = (\d)'",
                "examples.toml:2 exactly one group",
            ),
            (
                "N = 5",
                "pattern = '(N'",
                "examples.toml:2 this pattern cannot be used",
            ),
            (
                &"a".repeat(5_000),
                "pattern = '(a+)+b'",
                "examples.toml:2 this pattern matches nothing",
            ),
        ],
    );
}

#[test]
fn hidden_files_and_those_outside_are_not_read() {
    for path in [".env", "a/.secret/env", "a/../.env"] {
        let found = read(&format!("file = '{path}', pattern = '.+'"), path, "1");
        assert!(found.ends_with("hidden files are not read"), "{found}");
    }
    assert!(read("json = '../f', path = '$'", "f", "1").ends_with("outside the project"));
}

#[cfg(unix)]
#[test]
fn a_symlink_does_not_uncover_a_hidden_file() {
    let project =
        Project::new("[a]\nx = { file = 'f', pattern = '.+' }\n", SCOPE).with(".env", "1");
    std::os::unix::fs::symlink(".env", project.path("f")).unwrap();
    assert_eq!(project.faults(&["check"]), ["bad-data@examples.toml:2"]);
}

#[test]
fn a_stale_figure_shows_the_lines_that_its_value_came_from() {
    let examples = "[a]\nours = { json = 'r.json', path = '$.ours' }\n\
        gzip = { csv = 'r.csv', column = 'mean', row = { name = 'gzip' } }\nratio = 'gzip / ours'\n";
    let project = Project::new(examples, "It is [6.7×](=a.ratio) faster.\n")
        .with("r.json", "{\n\n\"ours\": 0.5}")
        .with("r.csv", "name,mean\nxz,9\ngzip,1.6\n");
    let run = project.run(&["check"]);
    let said = run.stdout + &run.stderr;
    assert!(
        said.contains("r.json:3") && said.contains("r.csv:3"),
        "{said}"
    );
}

#[test]
fn a_row_that_differs_only_in_case_is_not_dropped_on_a_guess() {
    let text = "age,place,n\nold,N,1\nOld,N,2\nyoung,N,4\nold,S,8\n";
    let sum = |conditions: &str| {
        let examples = format!(
            "[a]\nx = {{ csv = 'f', column = 'n', where = {{ {conditions} }} }}\ny = 'sum(x)'\n"
        );
        let project = Project::new(&examples, SCOPE).with("f", text);
        match project.faults(&["check"]).pop() {
            Some(fault) => fault,
            None => project.json(&["values"])["examples"]["a"]["y"]["value"]
                .to_string()
                .replace('"', ""),
        }
    };
    assert_eq!(sum("age = 'old'"), "bad-data@f:3");
    assert_eq!(sum("age = 'Old', place = 'S'"), "bad-data@f:5");
    assert_eq!(sum("age = ['old', 'Old']"), "11");
    assert_eq!(sum("age = ['old']"), "9");
    assert_eq!(sum("age = 'OLD'"), "11");
    assert_eq!(sum("age = 'old', place = 'S'"), "8");
    assert_eq!(sum("age = ['old', 'odl']"), "bad-data@examples.toml:2");
    let spaced = "place,n\nNew York,1\nNew  York,2\n";
    let source = "csv = 'f', column = 'n', where = { place = 'New York' }";
    assert!(read(source, "f", spaced).starts_with("f:3 this row has"));
}

#[test]
fn a_filter_does_not_overlook_a_position_from_the_end() {
    let file = r#"{"r": [1, 2, 3]}"#;
    let refusal = "examples.toml:2 a filter cannot count a position";
    assert_reads(
        "json",
        &[
            (file, "each = '$.r[?@ != $.r[-1]]'", refusal),
            (file, "each = '$.r[?@ != value($.r[-1:])]'", "list [1,2]"),
            (file, "each = '$.r[-1]'", "list [3]"),
        ],
    );
}

#[test]
fn a_path_that_multiplies_its_work_is_refused() {
    let long = format!(r#"{{"few": [1, 2], "r": [{}1]}}"#, "0,".repeat(11_000));
    let listings = format!("each = '${}'", "[0,0]".repeat(10));
    let slow = "examples.toml:2 this filter searches from `$` again";
    assert_reads(
        "json",
        &[
            ("[]", &listings, "examples.toml:2 the listings of a path"),
            (&long, "each = '$.r[?count($.r[*]) > 1]'", slow),
            (&long, "each = '$.r[?$.r[?@ == 1]]'", slow),
            (&long, "each = '$.r[?$..few]'", slow),
            (&long, "each = '$.r[?@ == $.r[11000]]'", "list [1]"),
            (
                &long,
                "each = '$.few[?@ == value($.r[?@ > 0])]'",
                "list [1]",
            ),
            (&long, r#"each = "$.r[?@ == 1 || @ == '$[*]']""#, "list [1]"),
        ],
    );
}

#[test]
fn each_row_that_was_not_picked_is_listed() {
    let source = "[a]\nx = { csv = 'f', column = 'v', row = { k = 'e' } }\n";
    let text = "k,v\na,1\n\nb,2\n\"c\nd\",3\nd,4\ne,5\nf,6\ng,7\n";
    let values = Project::new(source, SCOPE)
        .with("f", text)
        .json(&["values"]);
    let rows = values["examples"]["a"]["x"]["left_out"].as_array().unwrap();
    let rows: Vec<_> = rows.iter().map(|it| it["text"].as_str().unwrap()).collect();
    assert_eq!(rows, ["a,1", "b,2", "\"c\nd\",3", "d,4", "f,6", "g,7"]);
}
