//! Code in files that are not of its language, which ast-grep searches too: scripts in HTML, and Starlark as Python.
//!
//! Only users' rules that ask the resolver nothing see it. A migration of Node or Python must not.

use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::File;
use crate::source::{Text, Unreadable};
use crate::syntax::{JAVASCRIPT, Lang, PYTHON, Skeleton, Tree, javascript, language};

const HTML: [&str; 3] = ["html", "htm", "xhtml"];
const STARLARK: [&str; 2] = ["bzl", "bazel"];

fn has_extension(file: &File, extensions: &[&str]) -> bool {
    Path::new(file.name()).extension().is_some_and(|own| extensions.iter().any(|it| own == *it))
}

/// Whether the file may hold code of this language.
pub(crate) fn may_hold(file: &File, language: Lang) -> bool {
    match language == PYTHON {
        true => has_extension(file, &STARLARK),
        false => javascript::LANGUAGES.contains(&language) && has_extension(file, &HTML),
    }
}

/// A tree for each piece of such code, with the offsets of the whole text.
pub(crate) fn trees(file: &File, text: &Text) -> Result<Vec<Tree>, Unreadable> {
    if has_extension(file, &STARLARK) {
        return Ok(vec![file.parse_as(PYTHON, text).whole()?]);
    }
    let scripts = if has_extension(file, &HTML) { scripts(text) } else { Vec::new() };
    let mut trees = Vec::new();
    for language in javascript::LANGUAGES.into_iter().filter(|it| scripts.iter().any(|(own, _)| own == it)) {
        let parse = file.parse_as(language, text);
        for (_, range) in scripts.iter().filter(|(own, _)| *own == language) {
            trees.push(parse.skeleton(&Skeleton { cuts: vec![0..range.start, range.end..text.len()], stubs: vec![] })?);
        }
    }
    Ok(trees)
}

/// The content of each `<script>`, with the language that its `lang` names.
fn scripts(html: &str) -> Vec<(Lang, Range<usize>)> {
    // Comments and other tags are matched only so that nothing inside them is.
    static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
        let attributes = r#"(?:[^"'>]|"[^"]*"|'[^']*')*"#;
        let script = format!(r"<script(?<attributes>\s{attributes})?>(?<code>.*?)</script");
        Regex::new(&format!("(?is)<!--.*?-->|{script}|<[a-z]{attributes}>")).expect("the pattern is fixed")
    });
    let script = |found: Captures| {
        let mut attributes = found.name("attributes").map_or("", |it| it.as_str()).split_whitespace();
        let named = attributes.find_map(|attribute| attribute.strip_prefix("lang="));
        let language = named.map_or(Some(JAVASCRIPT), |name| language::named(name.trim_matches(['"', '\''])));
        Some((language?, found.name("code")?.range()))
    };
    MARKUP.captures_iter(html).filter_map(script).collect()
}
