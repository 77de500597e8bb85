//! What the repository shows is what the binary does.

use crate::sandbox::{Run, binary};
use std::path::Path;

fn in_project(line: &str) -> Run {
    Run::of(binary(Path::new(env!("CARGO_MANIFEST_DIR"))).args(line.split_whitespace()))
}

fn read(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).unwrap().replace("\r\n", "\n")
}

#[test]
fn console_blocks_show_real_output() {
    let pages = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs")).unwrap();
    let pages = pages.map(|page| format!("docs/{}", page.unwrap().file_name().display())).chain(["README.md".into()]);
    let mut checked = 0;
    for page in pages {
        for block in read(&page).split("```console\n$ ").skip(1) {
            let (command, output) = block.split("```").next().unwrap().split_once('\n').unwrap();
            let line = command.strip_prefix("cargo run -q -- ").or(command.strip_prefix("schemactl ")).unwrap();
            assert_eq!(in_project(line).stdout, output, "{page}: {command}");
            checked += 1;
        }
    }
    assert!(checked > 0);
}

#[test]
fn completions_are_fresh() {
    for (shell, file) in [
        ("bash", "schemactl.bash"),
        ("zsh", "_schemactl"),
        ("fish", "schemactl.fish"),
        ("powershell", "_schemactl.ps1"),
    ] {
        let fresh = in_project(&format!("completions {shell}")).stdout;
        assert!(
            fresh == read(&format!("completions/{file}")),
            "run: schemactl completions {shell} > completions/{file}"
        );
    }
}
