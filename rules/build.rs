//! Embeds every rule file, so that a new one needs no registering. Each key of a rule becomes JSON, which a run reads
//! many times as fast as YAML, and only if it needs that key.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use serde_json::{Map, Value};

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

/// The file's documents as Rust, each a list of its keys with their values.
fn documents(file: &Path) -> io::Result<String> {
    // As the engine reads a user's rules: `on` and `no` are text.
    let mut options = serde_saphyr::Options::default();
    options.strict_booleans = true;
    let documents: Vec<Map<String, Value>> =
        serde_saphyr::from_multiple_with_options(&fs::read_to_string(file)?, options)
            .unwrap_or_else(|error| panic!("{} is not valid YAML: {error}", file.display()));
    let fields = |document: &Map<_, _>| {
        document.iter().map(|(key, value)| format!("({key:?}, {:?}),", value.to_string())).collect::<String>()
    };
    Ok(documents.iter().map(|document| format!("&[{}],", fields(document))).collect())
}

fn write(name: &str, entries: &str) -> io::Result<()> {
    let output = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")).join(name);
    let list = format!("&[\n{entries}]");
    if fs::read_to_string(&output).is_ok_and(|present| present == list) { Ok(()) } else { fs::write(output, list) }
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=.");
    let mut files = Vec::new();
    collect(Path::new("."), &mut files)?;
    files.sort();
    let (mut manifests, mut rules) = (String::new(), String::new());
    for file in files {
        let path = file.to_string_lossy()[2..].replace('\\', "/");
        match path.strip_suffix("/pack.yml") {
            Some(pack) => manifests += &format!("({pack:?}, {:?}),\n", fs::read_to_string(&file)?),
            None => rules += &format!("({path:?}, &[{}]),\n", documents(&file)?),
        }
    }
    write("manifests.rs", &manifests)?;
    write("rule_files.rs", &rules)
}
