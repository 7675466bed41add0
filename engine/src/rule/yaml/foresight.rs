//! Tells from a rule's YAML, without compiling it, that some files cannot trigger it. When in doubt, they can.

use std::sync::OnceLock;

use serde_json::{Map, Value};

use super::analysis::Analysis;
use super::conditions::Condition;
use super::operations::{MemberName, plain_key};
use crate::build::Build;
use crate::matching::Literals;
use crate::project::{File, Project};
use crate::syntax::{JAVA, Lang, language};

pub(super) struct Foresight {
    fields: Map<String, Value>,
    /// From the rule's `files`.
    paths: Option<PathParts>,
    kind: Kind,
}

enum Kind {
    /// With what its `where` asks for, and then what its `rule` does, which takes longer to work out.
    Pattern(Vec<Lang>, [OnceLock<Literals>; 2]),
    Text(OnceLock<Literals>),
    Build,
    Operations(Wanted),
}

/// What a rule's operations look for.
#[derive(Default, Debug, PartialEq)]
struct Wanted {
    /// A Java file must hold one of these, as [`plain_key`] spells them.
    words: Vec<String>,
    /// The files that it moves or deletes, or beside which it creates one.
    paths: PathParts,
}

/// A path that fits one of some globs holds all texts of one of these lists.
#[derive(Default, Debug, PartialEq)]
struct PathParts(Vec<Vec<String>>);

impl PathParts {
    fn occur_in(&self, paths: &str) -> bool {
        self.0.iter().any(|parts| parts.iter().all(|part| paths.contains(part)))
    }

    fn occur_in_project(&self, project: &Project) -> bool {
        struct AllPaths(String);
        let join = || AllPaths(project.files().flat_map(|file| [file.path(), "\n"]).collect());
        !self.0.is_empty() && self.occur_in(&project.memo(join).0)
    }
}

impl Foresight {
    /// `None` for a kind of rule of which nothing can be foreseen.
    pub fn new(fields: &Map<String, Value>) -> Option<Self> {
        let stated = fields.get("language");
        let kind = match (fields.get("operations"), stated.and_then(Value::as_str)) {
            (Some(_), _) if stated.is_some_and(|name| name != JAVA.name()) => return None,
            (Some(list), _) => Kind::Operations(wanted_by(list)?),
            (None, Some("text")) => Kind::Text(OnceLock::new()),
            (None, Some("build")) => Kind::Build,
            (None, _) => {
                let names = stated?.as_array().map_or(std::slice::from_ref(stated?), Vec::as_slice);
                let languages = names.iter().map(|name| language::named(name.as_str()?));
                Kind::Pattern(languages.collect::<Option<_>>()?, Default::default())
            }
        };
        let paths = fields.get("files").and_then(Value::as_array).and_then(|globs| {
            let parts = globs.iter().map(|glob| parts_of(glob.as_str()?));
            Some(PathParts(parts.collect::<Option<Vec<_>>>()?.concat()))
        });
        let is_read = |(key, _): &(&String, _)| ["rule", "utils", "constraints", "where", "require"].contains(&&***key);
        let fields = fields.iter().filter(is_read).map(|(key, value)| (key.clone(), value.clone())).collect();
        Some(Self { fields, paths, kind })
    }

    pub fn may_trigger(&self, project: &Project, few: Option<&[&File]>) -> bool {
        match (&self.kind, few) {
            (Kind::Build, _) => self.fields.contains_key("require") || !Build::of(project).modules().is_empty(),
            // A file may be created beside one that is not selected.
            (Kind::Operations(Wanted { paths, .. }), _) if paths.occur_in_project(project) => true,
            (_, Some(files)) => files.iter().any(|file| self.may_match(file)),
            (_, None) => self.paths.as_ref().is_none_or(|paths| paths.occur_in_project(project)),
        }
    }

    fn may_match(&self, file: &File) -> bool {
        if self.paths.as_ref().is_some_and(|paths| !paths.occur_in(file.path())) {
            return false;
        }
        // The rule must be there to report a file that cannot be read.
        let holds = |literals: &Literals| file.text().ok().is_none_or(|text| literals.may_occur_in(text));
        match &self.kind {
            Kind::Pattern(languages, [asked, matched]) => {
                let analysis = Analysis { language: languages[0], document: &self.fields, is_rough: true };
                file.language().is_some_and(|own| languages.contains(&own))
                    && holds(asked.get_or_init(|| analysis.asked(&self.conditions(languages[0]))))
                    && holds(matched.get_or_init(|| analysis.literals(&self.fields["rule"], 0)))
            }
            Kind::Text(literals) => holds(
                literals
                    .get_or_init(|| self.fields["rule"]["regex"].as_str().map(Literals::of_regex).unwrap_or_default()),
            ),
            Kind::Operations(Wanted { words, .. }) if file.language() == Some(JAVA) => {
                file.text().ok().is_none_or(|text| {
                    struct Plain(String);
                    let Plain(text) = file.memo(|| Plain(plain_key(text)));
                    words.iter().any(|word| text.contains(word))
                })
            }
            Kind::Operations(_) | Kind::Build => true,
        }
    }

    fn conditions(&self, language: Lang) -> Vec<(String, Condition)> {
        let written = self.fields.get("where").and_then(Value::as_object).into_iter().flatten();
        written.filter_map(|(name, it)| Some((name.clone(), Condition::parse(language, it).ok()?))).collect()
    }
}

/// For each choice that `glob` leaves, the texts that a path holds if it fits.
fn parts_of(glob: &str) -> Option<Vec<Vec<String>>> {
    if glob.contains(['[', '\\']) {
        return None;
    }
    let Some((before, rest)) = glob.split_once('{') else {
        return Some(vec![
            glob.split(['*', '?', '/']).filter(|part| !["", "."].contains(part)).map(str::to_owned).collect(),
        ]);
    };
    let (choices, after) = rest.split_once('}').filter(|(choices, _)| !choices.contains('{'))?;
    let each = choices.split(',').map(|choice| parts_of(&format!("{before}{choice}{after}")));
    Some(each.collect::<Option<Vec<_>>>()?.concat())
}

/// A row's word is empty where any file may do. `None` if an operation is not known to be for Java.
fn wanted_by(operations: &Value) -> Option<Wanted> {
    let (mut words, mut paths) = (Vec::new(), Vec::new());
    for operation in operations.as_array()? {
        let (name, rows) = operation.as_object()?.iter().next()?;
        let word: fn(&str) -> String = match name.as_str() {
            "move-type" | "move-package" => word_of_name,
            "removed" => |row| if row.contains([' ', '(']) { word_of_member(row) } else { word_of_name(row) },
            "inline" | "rename-method" | "rename-field" => word_of_member,
            "rename-key" | "removed-key" => |key| key.split('.').next().unwrap_or(key).to_owned(),
            "rename-attribute" => |member| MemberName::parse(member).map(|it| class_of(&it)).unwrap_or_default(),
            "replace" => word_of_pattern,
            "add-key" | "change-arguments" => |_| String::new(),
            "create-file" | "move-file" | "delete-file" => {
                paths.extend(parts_of(["beside", "from", "files"].iter().find_map(|key| rows.get(key))?.as_str()?)?);
                continue;
            }
            _ => return None,
        };
        match rows.get("from").or(rows.get("of")) {
            Some(one) => words.push(word(one.as_str()?)),
            None => words.extend(rows.as_object()?.keys().map(|row| word(row))),
        }
    }
    words.dedup();
    Some(Wanted { words: words.iter().map(|word| plain_key(word)).collect(), paths: PathParts(paths) })
}

/// The name of the first call after a dot.
fn word_of_pattern(pattern: &str) -> String {
    let names = pattern.split('.').skip(1).filter_map(|rest| Some(rest.split_once('(')?.0));
    let mut plain = names.filter(|name| name.chars().all(char::is_alphanumeric));
    plain.next().unwrap_or_default().to_owned()
}

/// The second part of a package tells more than `org` does, and the last may stand in a wildcard's place.
fn word_of_name(name: &str) -> String {
    let is_long = name.trim_end_matches(".*").matches('.').count() > 1;
    name.split('.').nth(is_long.into()).unwrap_or_default().to_owned()
}

fn word_of_member(member: &str) -> String {
    MemberName::parse(member).map(|it| if it.name == "new" { class_of(&it) } else { it.name }).unwrap_or_default()
}

fn class_of(member: &MemberName) -> String {
    member.owner.rsplit('.').next().unwrap_or_default().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_glob_gives_parts_for_each_choice() {
        let parts = parts_of("**/{.,}mise.{toml,y*ml}").unwrap();
        assert_eq!(parts, [&[".mise.toml"][..], &[".mise.y", "ml"], &["mise.toml"], &["mise.y", "ml"]]);
        assert_eq!(parts_of("**/[Mm]akefile"), None);
    }

    #[test]
    fn each_row_gives_a_word_that_its_uses_hold() {
        let operations = serde_json::json!([
            { "move-type": { "org.acme.A": "b.A" } },
            { "rename-key": { "from": "my-app.url", "to": "b" } },
            { "removed": { "a.B old()": "gone", "a.Gadget new()": "gone" } },
            { "replace": { "($A: a.b.C).first($B).second()": "$A", "new Gadget()": "null" } },
            { "delete-file": { "files": "src/*.java" } },
        ]);
        let Wanted { words, paths } = wanted_by(&operations).unwrap();
        assert_eq!(words, ["acme", "myapp", "old", "gadget", "first", ""]);
        assert_eq!(paths.0, [["src", ".java"]]);
        assert_eq!(wanted_by(&serde_json::json!([{ "move-name": { "a.b": "c.d" } }])), None);
    }
}
