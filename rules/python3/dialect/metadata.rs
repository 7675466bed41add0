//! What a project's metadata says of its version.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use portwright_engine::{File, Project};
use regex::Regex;

use super::Version;

const PACKAGING: &[&str] =
    &["setup.py", "setup.cfg", "pyproject.toml", "tox.ini", "Pipfile", "app.yaml", "runtime.txt", ".python-version"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Claim {
    /// Only a file's own syntax or imports overrule it. A package that declares both versions is on 3.
    Firm(Version),
    /// It counts where the code itself says nothing.
    Hint(Version),
}

/// The folders that have metadata. One whose metadata names no version hides the claims of the folders round it.
pub(super) struct Declared(BTreeMap<String, Option<Claim>>);

impl Declared {
    /// `is_disproved` is asked about a folder whose metadata, which it also gets, claims both versions.
    pub fn of(project: &Project, is_disproved: impl Fn(&str, &str) -> bool) -> Self {
        let mut texts = BTreeMap::<&str, [String; 2]>::new();
        for file in project.files() {
            let is_packaging = PACKAGING.contains(&file.name());
            let folder = if is_packaging { Some(file.folder()) } else { folder_run_by(file) };
            let Some((folder, source)) = folder.and_then(|folder| Some((folder, file.read().ok()?))) else { continue };
            let text = &mut texts.entry(folder).or_default()[usize::from(!is_packaging)];
            if file.name() == ".python-version" {
                text.push_str("python-");
            }
            text.extend(
                source.text.lines().filter(|line| !line.trim_start().starts_with('#')).flat_map(|line| [line, "\n"]),
            );
        }
        let judged = texts.into_iter().filter_map(|(folder, [packaging, runtimes])| {
            let claim = match (NAMES_2.is_match(&packaging), NAMES_3.is_match(&packaging)) {
                // Such a package is on 3 only once it is built.
                _ if packaging.contains("2to3") => Some(Claim::Firm(Version::Two)),
                (true, true) if is_disproved(folder, &packaging) => Some(Claim::Firm(Version::Two)),
                (_, true) => Some(Claim::Firm(Version::Three)),
                (true, false) => Some(Claim::Hint(Version::Two)),
                (false, false) => runtime(&runtimes).map(Claim::Hint),
            };
            (claim.is_some() || !packaging.is_empty()).then(|| (folder.to_owned(), claim))
        });
        Self(judged.collect())
    }

    pub fn claim(&self, path: &str) -> Option<Claim> {
        super::path_and_folders(path).find_map(|folder| self.0.get(folder).copied()).flatten()
    }
}

/// For a file that may name the interpreter of an image, a version manager or CI: the folder that it is about.
fn folder_run_by(file: &File) -> Option<&str> {
    let (name, folder) = (file.name(), file.folder());
    let is_known =
        matches!(name, "Containerfile" | ".tool-versions" | ".travis.yml" | ".gitlab-ci.yml" | "environment.yml")
            || name.split('.').any(|part| part == "Dockerfile");
    let of_ci = [".github/workflows", ".circleci"].iter().find_map(|ci| folder.strip_suffix(ci));
    of_ci.map(|outer| outer.trim_end_matches('/')).or(is_known.then_some(folder))
}

fn runtime(text: &str) -> Option<Version> {
    static NAMED: LazyLock<Regex> = LazyLock::new(|| {
        any_of(&[r#"\b(?:python|pypy)(?:-version|_VERSION)?[-:= ]*(?:[\s"'\[,-]*\b[23](?:\.\d+)*\b|[23]\b)+"#])
    });
    let majors = NAMED.find_iter(text).flat_map(|found| {
        found.as_str().split(|each: char| !each.is_ascii_digit() && each != '.').filter_map(|number| number.get(..1))
    });
    majors.max().and_then(|major| major.parse().ok())
}

fn any_of(patterns: &[&str]) -> Regex {
    Regex::new(&format!("(?m){}", patterns.join("|"))).expect("the patterns are fixed")
}

static NAMES_2: LazyLock<Regex> = LazyLock::new(|| {
    any_of(&[
        r":: Python :: 2|py2[4-7]|^python-2",
        r#"(?:python_requires|requires-python|^python)["']?\s*[=:][^\n]*(?:<\s*3["'.]|[=^~]=?\s*2\.7)"#,
        r#"^(?:python_version\s*=\s*["']2|runtime:\s*["']?python(?:27)?\b)"#,
    ])
});

static NAMES_3: LazyLock<Regex> = LazyLock::new(|| {
    any_of(&[
        r"Programming Language :: Python :: 3",
        r#"(?:python_requires|requires-python|^python|^python_version)["']?\s*[=:]\s*["']?\s*(?:[>~=]=|[>^~])?\s*3"#,
        r#"(?:python_requires|requires-python)[^\n]*!=\s*3\.0"#,
        r"^env_?list\s*=[^=\[]*\bpy(?:py)?(?:\{[^}]*\b)?3",
        r#"^runtime:\s*["']?python3"#,
        r"^python-3",
    ])
});
