use std::collections::BTreeMap;
use std::sync::Mutex;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::source::Files;

/// Each file with the texts that it may have.
#[rustfmt::skip]
const VERSIONS: [(&str, &[&str]); 8] = [
    ("examples.toml", &[
        "[a]\nx = 1\n[b]\ny = \"a.x + 1\"", "\n\n[a]\nx = 2\n[b]\ny = \"a.x + 1\"", "[b]\ny = 2", "[a]\nx = 1,",
        "[a]\nx = \"1/0\"\n[b]\ny = 2", "[functions]\n\"abs(x)\" = \"2\"\n[a]\nx = 1",
        "[a]\nx = \"s[0]\"\ns = { csv = \"a.csv\", column = \"n\" }",
    ]),
    ("a.csv", &["n\n1\n2", "n\n2\n1"]),
    ("content/one.md", &["[1](=a.x)", "# Title\n[2](=a.x)", "[1](=abs(1))", "+++\ndraft = true\n+++\n[1](=a.x)"]),
    ("content/two.md", &["<!-- example: b -->\n2", "[a](one.md#title)", "+++\nweight = 1\n+++\n[a](part/pie)"]),
    ("content/part/three.md", &["<!-- addsup: wrong -->\n[1](=a.x)", "<!-- example: a -->\n```working\nvalues = [\"x\"]\n```"]),
    ("content/part/pie", &["a file"]),
    ("addsup.toml", &["[check]\nstrict = true", "nonsense", "search = false"]),
    ("templates/page.html", &["{{ page.content }}", "{{ page.titel }}"]),
];

fn outcome(analysis: &Analysis, files: &Files) -> (String, BTreeMap<String, Body>) {
    let site = Mutex::new(BTreeMap::new());
    let keep = |path: &str, body| {
        site.lock().unwrap().insert(path.to_string(), body);
        Ok(())
    };
    let report = analysis
        .report
        .clone()
        .with(analysis.emit(files, &Timings::default(), &keep).unwrap());
    (
        crate::report::to_json(&report).to_string(),
        site.into_inner().unwrap(),
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(96), cases: 20, ..Default::default() })]

    #[test]
    fn after_any_edits_an_update_equals_a_clean_build(edits in prop::collection::vec((0..22_usize, 0..56_usize), 25)) {
        let (mut files, options) = (Files::default(), Options::default());
        let mut analysis = Analysis::run(&files, &options, &Timings::default());
        for (file, version) in edits {
            // Settings and templates redo everything, so they change least often.
            let (path, texts) = VERSIONS[if file < 20 { [0, 0, 0, 1, 2, 2, 3, 3, 4, 5][file % 10] } else { file - 14 }];
            match texts.get(version % (texts.len() + 1)) {
                Some(text) => files.insert(path, text),
                None => files.forget(path),
            }
            analysis = analysis.update(&files, &[path.to_string()]);
            let clean = Analysis::run(&files, &options, &Timings::default());
            let (updated, clean) = (outcome(&analysis, &files), outcome(&clean, &files));
            prop_assert_eq!(updated.0, clean.0);
            prop_assert!(updated.1 == clean.1, "the sites differ after a change to {path}");
        }
    }
}
