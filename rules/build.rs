//! Embeds every rule file, so that a new one needs no registering.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// A rule in Rust includes these itself.
fn is_examples(path: &Path) -> bool {
    path.to_string_lossy().ends_with(".examples.yml")
}

fn collect(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() && !path.ends_with("tests") {
            collect(&path, files)?;
        } else if path.extension().is_some_and(|extension| extension == "yml") && !is_examples(&path) {
            files.push(path);
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=.");
    let mut files = Vec::new();
    collect(Path::new("."), &mut files)?;
    files.sort();
    let entries = files.iter().map(|file| {
        let name = file.to_string_lossy()[2..].replace('\\', "/");
        format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {name:?}))),\n")
    });
    let output = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")).join("rule_files.rs");
    let list = format!("&[\n{}]", entries.collect::<String>());
    if fs::read_to_string(&output).is_ok_and(|present| present == list) { Ok(()) } else { fs::write(output, list) }
}
