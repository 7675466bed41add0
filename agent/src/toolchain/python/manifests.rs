//! The requirements that only Poetry, Pipenv and uv would read, as lines for pip.

use toml::{Table, Value};

/// Of dependency groups, those that tests are run with.
const TEST_GROUPS: [&str; 4] = ["dev", "test", "tests", "testing"];

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Declared {
    pub required: Vec<String>,
    /// For developers, or of an extra.
    pub optional: Vec<String>,
}

pub fn table(text: Option<String>) -> Value {
    Value::Table(text.and_then(|text| text.parse().ok()).unwrap_or_default())
}

/// The value at a path of keys with dots between them.
pub fn at<'v>(value: &'v Value, path: &str) -> Option<&'v Value> {
    path.split('.').try_fold(value, |value, key| value.get(key))
}

pub fn text_at<'v>(value: &'v Value, path: &str) -> Option<&'v str> {
    at(value, path)?.as_str()
}

pub fn list_at<'v>(value: &'v Value, path: &str) -> &'v [Value] {
    at(value, path).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

impl Declared {
    /// `is_locked` tells the packages whose source a lock file gives.
    pub fn read(read: impl Fn(&str) -> Option<String>, is_locked: impl Fn(&str) -> bool) -> Self {
        let (project, pipfile) = (table(read("pyproject.toml")), table(read("Pipfile")));
        let mut declared = Self::default();
        let groups = at(&project, "tool.poetry.group").and_then(Value::as_table).into_iter().flat_map(Table::values);
        let groups = groups.filter(|group| !is_optional(group)).map(|group| (group.get("dependencies"), true));
        let tables = [
            (at(&project, "tool.poetry.dependencies"), false),
            (at(&project, "tool.poetry.dev-dependencies"), true),
            (pipfile.get("packages"), false),
            (pipfile.get("dev-packages"), true),
        ];
        for (table, is_for_developers) in tables.into_iter().chain(groups) {
            for (name, entry) in table.and_then(Value::as_table).into_iter().flatten().filter(|it| it.0 != "python") {
                for entry in entry.as_array().map_or(std::slice::from_ref(entry), Vec::as_slice) {
                    let is_required = !is_for_developers && !is_optional(entry);
                    let list = if is_required { &mut declared.required } else { &mut declared.optional };
                    list.extend(requirement(name, entry, is_locked(name)));
                }
            }
        }
        let mut groups = TEST_GROUPS.to_vec();
        groups.extend(list_at(&project, "tool.uv.default-groups").iter().filter_map(Value::as_str));
        let mut entries = list_at(&project, "tool.uv.dev-dependencies").iter().collect::<Vec<_>>();
        let mut next = 0;
        while let Some(group) = groups.get(next) {
            let listed = project.get("dependency-groups").and_then(|all| all.get(group)?.as_array());
            entries.extend(listed.into_iter().flatten());
            let included = listed.into_iter().flatten().filter_map(|entry| text_at(entry, "include-group"));
            groups.extend(Vec::from_iter(included.filter(|group| !groups.contains(group))));
            next += 1;
        }
        declared.optional.extend(entries.into_iter().filter_map(Value::as_str).map(str::to_owned));
        let sources = list_at(&project, "tool.poetry.source").iter().chain(list_at(&pipfile, "source"));
        for url in sources.filter_map(|source| text_at(source, "url")).filter(|url| !url.contains("://pypi.")) {
            declared.required.push(format!("--extra-index-url {url}"));
            declared.optional.push(format!("--extra-index-url {url}"));
        }
        declared
    }
}

fn is_optional(entry: &Value) -> bool {
    entry.get("optional").and_then(Value::as_bool) == Some(true)
}

/// `None` for the project itself.
fn requirement(name: &str, entry: &Value, is_locked: bool) -> Option<String> {
    let text = |key: &str| text_at(entry, key);
    if let Some(path) = text("path") {
        return (!path.trim_matches(['.', '/']).is_empty()).then(|| format!("./{path}"));
    }
    let extras = Vec::from_iter(list_at(entry, "extras").iter().filter_map(Value::as_str)).join(",");
    let extras = if extras.is_empty() { extras } else { format!("[{extras}]") };
    let revision = ["rev", "ref", "tag", "branch"].into_iter().find_map(text).map(|it| format!("@{it}"));
    let source = match (text("git"), text("url").or(text("file"))) {
        (Some(_), _) | (_, Some(_)) if is_locked => String::new(),
        (Some(git), _) => format!(" @ git+{}{}", git.trim_start_matches("git+"), revision.unwrap_or_default()),
        (_, Some(url)) => format!(" @ {url}"),
        _ => clauses(entry.as_str().or(text("version")).unwrap_or("*"))
            .map(|(is, version)| format!("{is}{version}"))
            .collect::<Vec<_>>()
            .join(","),
    };
    let of_python =
        clauses(text("python").unwrap_or("*")).map(|(is, version)| format!("python_full_version {is} '{version}'"));
    let of_platform = text("platform").map(|platform| format!("sys_platform == '{platform}'"));
    let of_pipenv = ["sys_platform", "os_name", "platform_system"]
        .into_iter()
        .filter_map(|key| Some(format!("{key} {}", text(key)?)));
    let markers =
        text("markers").map(|it| format!("({it})")).into_iter().chain(of_python).chain(of_platform).chain(of_pipenv);
    let markers = Vec::from_iter(markers).join(" and ");
    Some(format!("{name}{extras}{source}{}{markers}", if markers.is_empty() { "" } else { " ; " }))
}

/// A range of Poetry's as operators and versions of pip's. One with alternatives has none: the lock decides.
fn clauses(range: &str) -> impl Iterator<Item = (String, String)> {
    let pattern = crate::text::regex(r"([<>=!~^]*) *(\d[\w.*+!]*)");
    let written = pattern.captures_iter(range).filter(|_| !range.contains('|')).map(|found| found.extract().1);
    let of_clause = |[operator, version]: [&str; 2]| {
        let numbers: Vec<u64> = version.split('.').map_while(|part| part.parse().ok()).collect();
        let last = numbers.len().saturating_sub(1);
        let raised = match operator {
            "^" => numbers.iter().position(|number| *number != 0).unwrap_or(last),
            "~" => last.min(1),
            "" | "=" => return vec![("==".to_owned(), version.to_owned())],
            _ => return vec![(operator.to_owned(), version.to_owned())],
        };
        let limit =
            numbers.iter().take(raised + 1).enumerate().map(|(at, it)| (it + u64::from(at == raised)).to_string());
        let limit = (!numbers.is_empty()).then(|| ("<".to_owned(), Vec::from_iter(limit).join(".")));
        [(">=".to_owned(), version.trim_end_matches(".*").to_owned())].into_iter().chain(limit).collect()
    };
    Vec::from_iter(written.flat_map(of_clause)).into_iter()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn poetry_s_pipenv_s_and_uv_s_entries_become_lines_for_pip() {
        let project = r#"
            [tool.poetry.dependencies]
            python = "^3.8"
            a = "^0.3.1"
            b = { version = "~1.2", extras = ["x"], python = "<3.9" }
            c = { version = "2.*", optional = true }
            d = { git = "https://example.test/d.git", tag = "v1" }
            [tool.poetry.group.docs]
            optional = true
            dependencies = { sphinx = "*" }
            [dependency-groups]
            dev = ["e>1", { include-group = "lint" }]
            lint = ["f", { include-group = "dev" }]
        "#;
        let pipfile = "[packages]\ng = '>=1, <3'\nown = { path = '.' }\n[dev-packages]\nh = '*'";
        let found =
            Declared::read(|name| Some(if name == "Pipfile" { pipfile } else { project }.to_owned()), |_| false);
        let git = "d @ git+https://example.test/d.git@v1";
        assert_eq!(found.required, ["a>=0.3.1,<0.4", "b[x]>=1.2,<1.3 ; python_full_version < '3.9'", git, "g>=1,<3"]);
        assert_eq!(found.optional, ["c==2.*", "h", "e>1", "f"]);
    }
}
