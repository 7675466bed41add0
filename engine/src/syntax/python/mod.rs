//! The syntax of Python 2 and 3.

mod coding;
pub mod lines;
mod members;
pub(crate) mod precedence;
mod validity;

use super::{Fit, Grammar, Lang, Language, Member, Node};
use crate::source::{Charset, Unreadable};

pub const PYTHON: Lang = &Python;

struct Python;

impl Language for Python {
    fn names(&self) -> &'static [&'static str] {
        &["python", "py"]
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["py", "py3", "pyi", "pyw", "wsgi"]
    }

    fn interpreters(&self) -> &'static [&'static str] {
        &["python", "pypy", "jython"]
    }

    fn grammar(&self) -> &'static Grammar {
        static GRAMMAR: Grammar = Grammar::new(|| tree_sitter_python::LANGUAGE.into());
        &GRAMMAR
    }

    fn charset(&self, bytes: &[u8]) -> Result<Charset, Unreadable> {
        coding::declared(bytes).map_or(Ok(Charset::Utf8), Charset::named)
    }

    fn forbids(&self, node: Node) -> bool {
        node.kind() == "block" && node.named_child(0).is_none()
    }

    fn objection(&self, node: Node) -> Option<&'static str> {
        validity::objection(node)
    }

    fn pattern_sigil(&self) -> char {
        'µ'
    }

    fn members(&self, text: &str) -> Option<Vec<Member>> {
        members::find(text)
    }

    fn container_kinds(&self) -> &'static [&'static str] {
        &["module", "class_definition", "decorated_definition", "block", "comment"]
    }

    fn compound_kinds(&self) -> Vec<&'static str> {
        members::COMPOUND_STATEMENTS.iter().flat_map(|(_, kinds)| *kinds).copied().collect()
    }

    fn token_of(&self, kind: &str) -> Option<&'static str> {
        Some(match kind {
            "print_statement" => "print",
            "exec_statement" => "exec",
            "import_statement" | "import_from_statement" | "future_import_statement" => "import",
            "raise_statement" => "raise",
            "return_statement" => "return",
            "assert_statement" => "assert",
            "delete_statement" => "del",
            "global_statement" => "global",
            "nonlocal_statement" => "nonlocal",
            "if_statement" | "conditional_expression" => "if",
            "for_statement" | "for_in_clause" | "list_comprehension" | "generator_expression" => "for",
            "while_statement" => "while",
            "try_statement" => "try",
            "except_clause" => "except",
            "finally_clause" => "finally",
            "with_statement" => "with",
            "function_definition" => "def",
            "class_definition" => "class",
            "decorator" => "@",
            "lambda" => "lambda",
            "yield" => "yield",
            "await" => "await",
            "expression_list" => ",",
            _ => return None,
        })
    }

    fn expression_context(&self) -> (&'static str, &'static str) {
        ("x = ", "")
    }

    fn is_expression(&self, node: Node) -> bool {
        precedence::of(node).is_some()
    }

    fn is_primary(&self, node: Node) -> bool {
        precedence::of(node) == Some(precedence::PRIMARY)
    }

    fn has_effect(&self, node: Node) -> bool {
        matches!(node.kind(), "call" | "await" | "yield" | "named_expression")
    }

    fn fit(&self, slot: Node, filler: Node) -> Fit {
        precedence::fit(slot, filler)
    }

    fn needs_brackets(&self, site: Node, replacement: &str) -> bool {
        lines::logical(replacement).is_some_and(|lines| lines.len() > 1) && !precedence::is_bracketed(site)
    }

    fn placeholder_for(&self, statement: Node) -> Option<&'static str> {
        let block = statement.parent().filter(|parent| parent.kind() == "block")?;
        block.named_children().eq([statement]).then_some("pass")
    }
}
