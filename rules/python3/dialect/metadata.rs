//! What a package's metadata says of its version.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use portwright_engine::Project;
use regex::Regex;

use super::Version;

const FILES: &[&str] =
    &["setup.py", "setup.cfg", "pyproject.toml", "tox.ini", "Pipfile", "app.yaml", "runtime.txt", ".python-version"];

/// The version of each folder that has metadata. A package that declares both is on 3.
pub(super) struct Declared(BTreeMap<String, Version>);

impl Declared {
    pub fn of(project: &Project) -> Self {
        let mut texts = BTreeMap::<_, String>::new();
        for file in project.files().filter(|file| FILES.contains(&file.name())) {
            let Ok(source) = file.read() else { continue };
            let text = texts.entry(file.folder().to_owned()).or_default();
            if file.name() == ".python-version" {
                text.push_str("python-");
            }
            text.extend(
                source.text.lines().filter(|line| !line.trim_start().starts_with('#')).flat_map(|line| [line, "\n"]),
            );
        }
        Self(texts.into_iter().map(|(folder, text)| (folder, version(&text))).collect())
    }

    pub fn version(&self, path: &str) -> Option<Version> {
        super::path_and_folders(path).find_map(|folder| self.0.get(folder).copied())
    }
}

fn version(metadata: &str) -> Version {
    static ON_3: LazyLock<Regex> = LazyLock::new(|| {
        let declarations = [
            r"Programming Language :: Python :: 3",
            r#"(?:python_requires|requires-python|^python|^python_version)["']?\s*[=:]\s*["']?\s*(?:[>~=]=|[>^~])?\s*3"#,
            r#"(?:python_requires|requires-python)[^\n]*!=\s*3\.0"#,
            r"^env_?list\s*=[^=\[]*\bpy(?:py)?(?:\{[^}]*\b)?3",
            r#"^runtime:\s*["']?python3"#,
            r"^python-3",
        ];
        Regex::new(&format!("(?m){}", declarations.join("|"))).expect("the pattern is fixed")
    });
    // Such a package is on 3 only once it is built.
    let is_translated = metadata.contains("2to3");
    if ON_3.is_match(metadata) && !is_translated { Version::Three } else { Version::Two }
}
