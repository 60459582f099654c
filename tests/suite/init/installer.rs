//! `scripts/install`, which the workflow that `init` writes runs, on a release in a local folder.
#![cfg(target_os = "linux")]

use std::process::Command;

use crate::support::Project;

/// The exit status for a release whose binary is this script, after `spoil` has run in its folder;
/// and whether the binary was installed.
fn install(binary: &str, spoil: &str) -> (i32, bool) {
    let name = format!("addsup-{}-unknown-linux-gnu", std::env::consts::ARCH);
    let release = Project::empty().with(&format!("{name}/addsup"), format!("#!/bin/sh\n{binary}"));
    let steps = format!(
        "chmod +x {name}/addsup; tar -czf {name}.tar.gz {name}; sha256sum *.gz > SHA256SUMS; {spoil}
         bash \"$0/scripts/install\" \"file://$PWD\" bin"
    );
    let mut shell = Command::new("bash");
    shell.args(["-ec", &steps, env!("CARGO_MANIFEST_DIR")]);
    let status = shell.current_dir(release.root()).output().unwrap().status;
    (status.code().unwrap(), release.path("bin/addsup").exists())
}

#[test]
fn installs_only_a_binary_that_has_its_checksum_and_runs() {
    assert_eq!(install("true", ""), (0, true));
    assert_eq!(install("true", "echo >> $(ls *.gz)"), (1, false));
    assert_eq!(install("true", ": > SHA256SUMS"), (1, false));
    assert_eq!(install("true", "rm *.gz"), (3, false));
    assert_eq!(install("false", ""), (3, false));
}
