//! The requirements of pip, setuptools, uv, Poetry, Pipenv and tox.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use toml::de::{DeTable, DeValue};

use super::{Ecosystem, Requirement, is_own, regex, text_of};
use crate::build::Spot;
use crate::project::{File, Project};
use crate::source::Text;
use crate::syntax::Node;

pub(super) fn requirements(project: &Project) -> Vec<Requirement> {
    let locked = locked(project);
    let mut all: Vec<_> = project.files().filter(|file| is_own(file)).flat_map(of_file).flatten().collect();
    for requirement in all.iter_mut().filter(|requirement| requirement.version.is_none()) {
        requirement.version = locked.get(&requirement.name).cloned();
    }
    all
}

fn of_file(file: &File) -> Option<Vec<Requirement>> {
    let reader = || Some(Reader { file, text: file.text().ok()? });
    let is_list = [".txt", ".in", ".pip"].iter().any(|end| file.name().ends_with(end))
        && ["requirements", "constraints"].iter().any(|word| file.path().contains(word));
    Some(match file.name() {
        "pyproject.toml" | "Pipfile" => reader()?.toml()?,
        "setup.py" => reader()?.setup(file.tree().ok()?.root()),
        "setup.cfg" | "tox.ini" => reader()?.ini(),
        _ if is_list => reader().map(|reader| reader.lines(0..reader.text.len()))?,
        _ => return None,
    })
}

struct Reader<'f> {
    file: &'f File,
    text: &'f Text,
}

impl Reader<'_> {
    fn at(&self, name: &str, range: Range<usize>, has_carets: bool) -> Requirement {
        let spot = Spot { file: self.file.id(), text: self.text.clone(), range };
        Requirement::new(Ecosystem::Python, name, spot, has_carets)
    }

    /// A requirement on each line. It is read by a pattern, since an edit needs the place of the range.
    fn lines(&self, within: Range<usize>) -> Vec<Requirement> {
        static LINE: LazyLock<Regex> = LazyLock::new(|| {
            let bound = r"[ \t]*(?:===?|[~!]=|[<>]=?)[ \t]*[\w.*+!-]+";
            let range = format!(r"(?:{bound}(?:[ \t]*,{bound})*|[ \t]*@[ \t]*\S+)?");
            regex(&format!(
                r"(?mR)^[ \t]*([A-Za-z][\w.-]*)(?:\[[^\]\n]*\])?(?:[ \t]*\()?({range})\)?[ \t]*(?:$|[;#\\]|--)"
            ))
        });
        let found = LINE.captures_iter(&self.text[within.clone()]).filter_map(|found| {
            let range = found.get(2)?.range();
            Some(self.at(&found[1], within.start + range.start..within.start + range.end, false))
        });
        found.collect()
    }

    fn ini(&self) -> Vec<Requirement> {
        static SECTION: LazyLock<Regex> =
            LazyLock::new(|| regex(r"(?m)^\[(.+)\]|^([\w.-]+)[ \t]*=(.*(?:\n[ \t]+.*)*)"));
        let (mut section, mut all) = (String::new(), Vec::new());
        for found in SECTION.captures_iter(self.text) {
            match (found.get(2), found.get(3)) {
                (Some(key), Some(value)) => {
                    let is_list = ["install_requires", "tests_require", "deps"].contains(&key.as_str());
                    if is_list || section == "options.extras_require" {
                        all.extend(self.lines(value.range()));
                    }
                }
                _ => section = found[1].to_owned(),
            }
        }
        all
    }

    /// The strings of the lists that `setup` is given, or that a variable of a telling name holds.
    fn setup(&self, root: Node) -> Vec<Requirement> {
        let is_list = |holder: Node| {
            let name = holder.field("name").or(holder.field("left")).or(holder.field("key"));
            let name = name.map_or(String::new(), |name| name.text().to_lowercase());
            matches!(holder.kind(), "keyword_argument" | "assignment" | "augmented_assignment" | "pair")
                && ["require", "deps", "dependencies", "extras"].iter().any(|word| name.contains(word))
                && !name.contains("python")
        };
        let is_entry = |string: &Node| {
            let parent = string.parent().map_or("", Node::kind);
            matches!(parent, "list" | "tuple" | "set") && string.ancestors().any(is_list)
        };
        let strings = root.descendants().filter(|node| node.kind() == "string").filter(is_entry);
        strings
            .filter_map(|string| string.child_of_kind("string_content"))
            .flat_map(|it| self.lines(it.range()))
            .collect()
    }

    fn toml(&self) -> Option<Vec<Requirement>> {
        let mut all = Vec::new();
        self.table(DeTable::parse(self.text).ok()?.get_ref(), "", &mut all);
        Some(all)
    }

    fn table(&self, table: &DeTable, path: &str, all: &mut Vec<Requirement>) {
        static LIST: LazyLock<Regex> = LazyLock::new(|| {
            regex(
                r"^\.(?:project\.(?:dependencies|optional-dependencies\..+)|dependency-groups\..+|tool\.uv\.dev-dependencies)$",
            )
        });
        static BY_NAME: LazyLock<Regex> =
            LazyLock::new(|| regex(r"^\.(?:tool\.poetry\.(?:dev-|group\..+\.)?dependencies|(?:dev-)?packages)$"));
        let inside = |string: &toml::Spanned<DeValue>| {
            string.get_ref().as_str().map(|_| string.span().start + 1..string.span().end - 1)
        };
        for (key, value) in table {
            let (name, inner) = (key.get_ref(), format!("{path}.{}", key.get_ref()));
            match value.get_ref() {
                entry if BY_NAME.is_match(path) => {
                    let range = inside(entry.get("version").unwrap_or(value)).filter(|_| name != "python");
                    all.extend(range.map(|range| self.at(name, range, path.starts_with(".tool"))));
                }
                DeValue::Array(list) if LIST.is_match(&inner) => {
                    all.extend(list.iter().filter_map(inside).flat_map(|range| self.lines(range)));
                }
                DeValue::Table(table) => self.table(table, &inner, all),
                _ => {}
            }
        }
    }
}

fn locked(project: &Project) -> BTreeMap<String, String> {
    // Poetry, uv and PDM all write the version on the line after the name.
    static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
        regex(r#"(?ms)^name = "([^"]+)"\r?\n(?:(?:optional|python-versions) = [^\n]*\n)*version = "([^"]+)""#)
    });
    let locks = ["poetry.lock", "uv.lock", "pdm.lock"].into_iter().filter_map(|name| text_of(project, name));
    let entries = locks.flat_map(|lock| ENTRY.captures_iter(lock)).map(|found| found.extract::<2>().1);
    let pipenv: serde_json::Value =
        text_of(project, "Pipfile.lock").and_then(|lock| serde_json::from_str(lock).ok()).unwrap_or_default();
    let groups = ["develop", "default"].into_iter().filter_map(|group| pipenv[group].as_object()).flatten();
    let pinned =
        groups.filter_map(|(name, entry)| Some([name.as_str(), entry["version"].as_str()?.strip_prefix("==")?]));
    entries.chain(pinned).map(|[name, version]| (Ecosystem::Python.normal(name), version.to_owned())).collect()
}
