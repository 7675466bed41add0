//! Renames configuration keys. As in Spring, case, hyphens and underscores make no difference to a key.

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Found, yaml_keys};
use crate::edit::Edit;
use crate::project::File;
use crate::source::Text;
use crate::syntax::JAVA;

const KEY: &str = r"[\w-]+(?:\.[\w-]+)*";

static PROPERTY: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"(?m)^[ \t]*({KEY})")));
/// In a placeholder, after `-D` or `--`, or as all of a string or its part before `=`.
static USE: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r#"\$\{{({KEY})[\[:}}]|(?:\B-D|\B--)({KEY})=|"({KEY})["=\[]"#)));
static VARIABLE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+\b"));

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is fixed")
}

pub fn is_key(text: &str) -> bool {
    let is_part =
        |part: &str| !part.is_empty() && part.chars().all(|it| it.is_alphanumeric() || ['-', '_'].contains(&it));
    text.split('.').all(is_part)
}

/// The same for all spellings of a key.
pub fn plain(key: &str) -> String {
    key.replace(['-', '_'], "").to_lowercase()
}

#[derive(Default)]
pub struct Keys {
    /// The new key, by the plain spelling of the old.
    renamed: FxHashMap<String, String>,
    /// The reason, by the key's plain spelling.
    pub removed: FxHashMap<String, String>,
    pub added: Vec<(String, String)>,
}

fn is_properties(file: &File) -> bool {
    file.name().ends_with(".properties")
}

fn is_yaml(file: &File) -> bool {
    file.name().ends_with(".yml") || file.name().ends_with(".yaml")
}

/// The row for the longest start of `key`, and where that ends.
fn row_for<'t>(table: &'t FxHashMap<String, String>, key: &str) -> Option<(usize, &'t str)> {
    let mut ends = [key.len()].into_iter().chain(key.rmatch_indices('.').map(|(at, _)| at));
    ends.find_map(|end| Some((end, table.get(&plain(&key[..end]))?.as_str())))
}

impl Keys {
    pub fn add(&mut self, rows: Vec<(String, String)>) -> Result<(), String> {
        for (from, to) in rows {
            if self.renamed.insert(plain(&from), to.clone()).is_some_and(|other| other != to) {
                return Err(format!("`{from}` is renamed to two keys"));
            }
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.renamed.is_empty() && self.removed.is_empty() && self.added.is_empty()
    }

    pub fn reads(&self, file: &File) -> bool {
        let starts_programs = [".xml", ".env", ".sh", "Dockerfile"].iter().any(|end| file.name().ends_with(end));
        !self.is_empty() && (is_properties(file) || is_yaml(file) || file.language() == Some(JAVA) || starts_programs)
    }

    /// How much of the start of `key` is renamed, and to what.
    pub fn find(&self, key: &str) -> Option<(usize, &str)> {
        let (end, to) = row_for(&self.renamed, key).filter(|_| self.why_removed(key).is_none())?;
        let is_below = |key: &str, start: &str| format!("{}.", plain(key)).starts_with(&format!("{}.", plain(start)));
        // A key that moves below itself has moved once it is there.
        (!(is_below(key, to) && is_below(to, &key[..end]))).then_some((end, to))
    }

    fn why_removed(&self, key: &str) -> Option<&str> {
        let (end, reason) = row_for(&self.removed, key)?;
        row_for(&self.renamed, key).is_none_or(|(other, _)| other < end).then_some(reason)
    }

    /// Whether a key below this one is renamed by a row of its own.
    pub fn has_rows_below(&self, key: &str) -> bool {
        let start = plain(key) + ".";
        self.renamed.keys().chain(self.removed.keys()).any(|from| from.starts_with(&start))
    }

    pub fn may_stand_in(&self, text: &str) -> bool {
        let text = plain(text);
        self.renamed.keys().any(|key| key.split('.').all(|part| text.contains(part)))
    }

    pub fn check(&self, file: &File, text: &str, found: &mut Found) {
        let is_continued =
            |start: usize| text[..start].trim_end_matches([' ', '\t']).trim_end_matches(['\r', '\n']).ends_with('\\');
        let defined = PROPERTY.captures_iter(text).filter_map(|line| line.get(1));
        let defined: Vec<_> =
            defined.take_while(|_| is_properties(file)).filter(|key| !is_continued(key.start())).collect();
        let present: FxHashSet<_> = defined.iter().map(|key| plain(key.as_str())).collect();
        let mut set: Vec<_> = defined.iter().map(|key| (key.range(), key.as_str().to_owned())).collect();
        if is_yaml(file) {
            set.extend(yaml_keys::with_values(file));
        }
        for (range, key) in &set {
            if let Some(reason) = self.why_removed(key) {
                found.leave(range.clone(), "removed-key", format!("{key} is no longer read. {reason}"));
            }
        }
        let mut edits = Vec::new();
        let sign = if is_yaml(file) { ": " } else { "=" };
        let missing = self.added.iter().filter(|(key, _)| set.iter().all(|(_, own)| plain(own) != plain(key)));
        let lines: String =
            missing.map(|(key, value)| format!("{key}{sign}{value}{}", Text::from(text).newline(0))).collect();
        if !lines.is_empty() && (is_yaml(file) || is_properties(file)) {
            // At the top they are in the first document, which holds for every profile.
            edits.push((0..0, lines));
        }
        for key in defined {
            let Some((end, to)) = self.find(key.as_str()) else { continue };
            let new = format!("{to}{}", &key.as_str()[end..]);
            if present.contains(&plain(&new)) {
                found.leave(key.range(), "key-taken", format!("the key is now {new}, which the file sets too"));
            } else {
                edits.push((key.start()..key.start() + end, to.to_owned()));
            }
        }
        for uses in USE.captures_iter(text) {
            // A single word in quotes is seldom a key. In YAML a quoted key is renamed where it stands in the tree.
            let quoted = uses.get(3).filter(|key| key.as_str().contains('.') && !is_yaml(file));
            let Some(key) = uses.get(1).or(uses.get(2)).or(quoted) else { continue };
            edits.extend(self.find(key.as_str()).map(|(end, to)| (key.start()..key.start() + end, to.to_owned())));
        }
        if is_yaml(file) {
            edits = yaml_keys::rename(self, file, text, edits, found);
        }
        edits.into_iter().for_each(|(range, new)| found.edit(range.clone(), Edit::text(file.id(), range, new)));

        // What sets a variable is often outside the repository, and would not follow.
        for variable in VARIABLE.find_iter(text).take_while(|_| file.language() != Some(JAVA)) {
            let key = variable.as_str().replace('_', ".");
            if let Some((end, to)) = self.find(&key) {
                let new = format!("{}{}", to.replace('-', ""), &key[end..]).replace('.', "_").to_uppercase();
                found.leave(variable.range(), "variable", format!("if this variable sets the key, it is now {new}"));
            }
        }
    }
}
