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
    /// A path that fits the rule's `files` holds one of these.
    path_parts: Option<Vec<String>>,
    kind: Kind,
}

enum Kind {
    /// With what its `where` asks for, and then what its `rule` does, which takes longer to work out.
    Pattern(Vec<Lang>, [OnceLock<Literals>; 2]),
    Text(OnceLock<Literals>),
    Build,
    /// With the words of which a Java file must hold one, as [`plain_key`] spells them.
    Operations(Vec<String>),
}

impl Foresight {
    /// `None` for a kind of rule of which nothing can be foreseen.
    pub fn new(fields: &Map<String, Value>) -> Option<Self> {
        let stated = fields.get("language");
        let kind = match (fields.get("operations"), stated.and_then(Value::as_str)) {
            (Some(_), _) if stated.is_some_and(|name| name != JAVA.name()) => return None,
            (Some(list), _) => Kind::Operations(words_of(list)?),
            (None, Some("text")) => Kind::Text(OnceLock::new()),
            (None, Some("build")) => Kind::Build,
            (None, _) => {
                let names = stated?.as_array().map_or(std::slice::from_ref(stated?), Vec::as_slice);
                let languages = names.iter().map(|name| language::named(name.as_str()?));
                Kind::Pattern(languages.collect::<Option<_>>()?, Default::default())
            }
        };
        let path_parts = fields.get("files").and_then(Value::as_array).and_then(|globs| {
            let parts = globs.iter().map(|glob| parts_of(glob.as_str()?));
            Some(parts.collect::<Option<Vec<_>>>()?.concat())
        });
        let is_read = |(key, _): &(&String, _)| ["rule", "utils", "constraints", "where", "require"].contains(&&***key);
        let fields = fields.iter().filter(is_read).map(|(key, value)| (key.clone(), value.clone())).collect();
        Some(Self { fields, path_parts, kind })
    }

    pub fn may_trigger(&self, project: &Project, files: &[&File]) -> bool {
        match self.kind {
            Kind::Build => self.fields.contains_key("require") || !Build::of(project).modules().is_empty(),
            _ => files.iter().any(|file| self.may_match(file)),
        }
    }

    fn may_match(&self, file: &File) -> bool {
        if self.path_parts.as_ref().is_some_and(|parts| !parts.iter().any(|part| file.path().contains(part))) {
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
            Kind::Operations(words) if file.language() == Some(JAVA) => file.text().ok().is_none_or(|text| {
                struct Plain(String);
                let Plain(text) = file.memo(|| Plain(plain_key(text)));
                words.iter().any(|word| text.contains(word))
            }),
            Kind::Operations(_) | Kind::Build => true,
        }
    }

    fn conditions(&self, language: Lang) -> Vec<(String, Condition)> {
        let written = self.fields.get("where").and_then(Value::as_object).into_iter().flatten();
        written.filter_map(|(name, it)| Some((name.clone(), Condition::parse(language, it).ok()?))).collect()
    }
}

/// Texts of which each path that fits `glob` holds one.
fn parts_of(glob: &str) -> Option<Vec<String>> {
    if glob.contains(['[', '\\']) {
        return None;
    }
    let Some((before, rest)) = glob.split_once('{') else {
        return Some(vec![glob.split(['*', '?', '/']).max_by_key(|part| part.len())?.to_owned()]);
    };
    let (choices, after) = rest.split_once('}').filter(|(choices, _)| !choices.contains('{'))?;
    let each = choices.split(',').map(|choice| parts_of(&format!("{before}{choice}{after}")));
    Some(each.collect::<Option<Vec<_>>>()?.concat())
}

/// A word for each row, which is empty where any file may do. `None` if an operation is not known to be for Java.
fn words_of(operations: &Value) -> Option<Vec<String>> {
    let mut words = Vec::new();
    for operation in operations.as_array()? {
        let (name, rows) = operation.as_object()?.iter().next()?;
        let word: fn(&str) -> String = match name.as_str() {
            "move-type" | "move-package" => word_of_name,
            "removed" => |row| if row.contains([' ', '(']) { word_of_member(row) } else { word_of_name(row) },
            "inline" | "rename-method" | "rename-field" => word_of_member,
            "rename-key" | "removed-key" => |key| key.split('.').next().unwrap_or(key).to_owned(),
            "rename-attribute" => |member| MemberName::parse(member).map(|it| class_of(&it)).unwrap_or_default(),
            "add-key" | "create-file" | "move-file" | "delete-file" | "change-arguments" => |_| String::new(),
            _ => return None,
        };
        match rows.get("from").or(rows.get("of")) {
            Some(one) => words.push(word(one.as_str()?)),
            None => words.extend(rows.as_object()?.keys().map(|row| word(row))),
        }
    }
    words.dedup();
    Some(words.iter().map(|word| plain_key(word)).collect())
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
    fn a_glob_gives_a_part_for_each_choice() {
        assert_eq!(parts_of("**/{.,}mise.{toml,y*ml}").unwrap(), [".mise.toml", ".mise.y", "mise.toml", "mise.y"]);
        assert_eq!(parts_of("**/[Mm]akefile"), None);
    }

    #[test]
    fn each_row_gives_a_word_that_its_uses_hold() {
        let operations = serde_json::json!([
            { "move-type": { "org.acme.A": "b.A" } },
            { "rename-key": { "from": "my-app.url", "to": "b" } },
            { "removed": { "a.B old()": "gone", "a.Gadget new()": "gone" } },
            { "delete-file": { "files": "*.java" } },
        ]);
        assert_eq!(words_of(&operations).unwrap(), ["acme", "myapp", "old", "gadget", ""]);
        assert_eq!(words_of(&serde_json::json!([{ "move-name": { "a.b": "c.d" } }])), None);
    }
}
