//! Java's names where they are text: in strings, comments and data files.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::moves::{Moves, last_part};
use super::{Found, files};
use crate::edit::Edit;
use crate::project::File;
use crate::rule::Context;

/// Each name with dots, or with the slashes of a class file, and where it starts. An escape such as `\n` before it is
/// no part of it.
pub fn names(text: &str) -> impl Iterator<Item = (usize, &str)> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| crate::base::regex(r"(?:\\[nrt])?[\w$]+(?:[./][\w$]+)*"));
    NAME.find_iter(text).map(|found| {
        let start = found.start() + if found.as_str().starts_with('\\') { 2 } else { 0 };
        (start, &text[start..found.end()])
    })
}

const DATA: [&str; 15] = [
    "xml",
    "properties",
    "yml",
    "yaml",
    "json",
    "factories",
    "imports",
    "jsp",
    "jspx",
    "tld",
    "xhtml",
    "mf",
    "bnd",
    "gradle",
    "kts",
];
/// We do not read these, so only a full name is followed in them.
const OTHER_SOURCES: [&str; 3] = ["kt", "groovy", "scala"];
const SERVICES: &str = "META-INF/services";

fn has_extension(file: &File, known: &[&str]) -> bool {
    file.name().rsplit_once('.').is_some_and(|(_, own)| known.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

pub fn can_name_classes(file: &File) -> bool {
    file.folder().ends_with(SERVICES) || has_extension(file, &DATA) || has_extension(file, &OTHER_SOURCES)
}

/// A list of services is named after their interface, which its text need not hold.
pub fn check_file_name(moves: &Moves, file: &File, context: &mut Context) {
    if file.folder().ends_with(SERVICES)
        && !file.is_removed()
        && let Some(new) = moves.apply(file.name())
        && let Ok(text) = file.text()
    {
        let outcome = files::beside(file, &new).and_then(|path| files::moved(file, text, path));
        files::report(file, text, outcome, context);
    }
}

pub fn check(moves: &Moves, file: &File, text: &str, within: Range<usize>, found: &mut Found) {
    for (at, name) in names(&text[within.clone()]) {
        let is_path = name.contains('/');
        // A descriptor has an `L` before the class.
        let skipped = usize::from(is_path && name.starts_with('L'));
        let (start, dotted) = (within.start + at + skipped, name[skipped..].replace('/', "."));
        let Some(moved) = moves.find(&dotted) else { continue };
        let (before, after) = (&text[..start], &text[within.start + at + name.len()..]);
        let names_class = dotted.split('.').any(|part| part.starts_with(char::is_uppercase));
        // A package's name is also that of a Maven group, a jar or a folder of resources.
        let is_artifact = before.ends_with("<groupId>")
            || after.starts_with('-')
            || after.strip_prefix(':').is_some_and(|rest| rest.starts_with(char::is_alphabetic))
            || has_extension(file, &["gradle", "kts"]) && !before.ends_with("import ");
        if before.ends_with(['-', '.']) || !dotted.contains('.') || !names_class && (is_path || is_artifact) {
            continue;
        }
        let range = start..start + moved.from.len();
        let is_renamed = names_class
            && last_part(moved.from).starts_with(char::is_uppercase)
            && last_part(moved.from) != last_part(moved.to);
        if is_renamed && before.ends_with("import ") && file.language() != Some(crate::syntax::JAVA) {
            found.leave(
                range,
                "other-language",
                format!("the class is now {}; rename its uses in this file", moved.to),
            );
        } else {
            let new = if is_path { moved.to.replace('.', "/") } else { moved.to.to_owned() };
            found.edit(range.clone(), Edit::text(file.id(), range, new));
        }
    }
}
