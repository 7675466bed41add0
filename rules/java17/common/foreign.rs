//! Tells from the text alone that a dotted name is the project's own, which no release of Java can take away.

use portwright_engine::language::java::Resolver;
use portwright_engine::syntax::java::tokens::is_word_byte;
use portwright_engine::{File, Project};

/// A name is not followed further than this from its literal.
const LONGEST: usize = 200;

/// Whether the dotted name round `at` may be of a class from outside the project.
pub fn may_be_foreign(project: &Project, file: &File, text: &str, at: usize) -> bool {
    let is_part = |byte: &&u8| byte.is_ascii() && (is_word_byte(**byte) || **byte == b'.');
    let (before, after) = text.as_bytes().split_at(at);
    let start = at - before.iter().rev().take(LONGEST).take_while(is_part).count();
    let end = at + after.iter().take(LONGEST).take_while(is_part).count();
    let is_package_line = text[..start].strip_suffix("package ").is_some_and(|it| it.is_empty() || it.ends_with('\n'));
    !is_package_line && !Resolver::new(project).is_own(&text[start..end], file.id())
}
