//! Java's syntax.

mod mask;
mod members;
pub(crate) mod precedence;
pub mod tokens;
mod validity;

use super::{Fit, Grammar, Lang, Language, Node};
use crate::source::{Charset, Unreadable};

pub const JAVA: Lang = &Java;

struct Java;

impl Language for Java {
    fn names(&self) -> &'static [&'static str] {
        &["java"]
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["java"]
    }

    fn grammar(&self) -> &'static Grammar {
        static GRAMMAR: Grammar = Grammar::new(|| tree_sitter_java::LANGUAGE.into());
        &GRAMMAR
    }

    /// Where no build declares one, javac takes the machine's. Read byte for byte, every such charset gives the same
    /// tokens, but for a backslash that may be the second half of a character.
    fn charset(&self, bytes: &[u8]) -> Result<Charset, Unreadable> {
        let charset = Charset::guess(bytes);
        let in_doubt =
            memchr::memchr_iter(b'\\', bytes).find(|&at| bytes[..at].last().is_some_and(|it| !it.is_ascii()));
        match in_doubt.filter(|_| charset != Charset::Utf8) {
            Some(at) => {
                Err(Unreadable::UndeclaredEncoding { line: memchr::memchr_iter(b'\n', &bytes[..at]).count() + 1 })
            }
            None => Ok(charset),
        }
    }

    fn takes_encoding_from_build(&self) -> bool {
        true
    }

    fn mask(&self, text: &str) -> Option<String> {
        mask::old_names(text)
    }

    fn objection(&self, node: Node) -> Option<&'static str> {
        validity::objection(node)
    }

    fn members(&self, text: &str) -> Option<Vec<super::Member>> {
        members::find(text)
    }

    fn header_kinds(&self) -> &'static [&'static str] {
        &["package_declaration", "import_declaration"]
    }

    fn container_kinds(&self) -> &'static [&'static str] {
        &[
            "program",
            "class_declaration",
            "class_body",
            "interface_declaration",
            "interface_body",
            "enum_declaration",
            "enum_body",
            "enum_body_declarations",
            "record_declaration",
            "annotation_type_declaration",
            "annotation_type_body",
        ]
    }

    fn token_of(&self, kind: &str) -> Option<&'static str> {
        Some(match kind {
            "import_declaration" => "import",
            "package_declaration" => "package",
            "if_statement" => "if",
            "for_statement" | "enhanced_for_statement" => "for",
            "while_statement" | "do_statement" => "while",
            "switch_expression" => "switch",
            "return_statement" => "return",
            "throw_statement" => "throw",
            "throws" => "throws",
            "assert_statement" => "assert",
            "synchronized_statement" => "synchronized",
            "try_statement" | "try_with_resources_statement" => "try",
            "catch_clause" => "catch",
            "finally_clause" => "finally",
            "instanceof_expression" => "instanceof",
            "object_creation_expression" | "array_creation_expression" => "new",
            "lambda_expression" => "->",
            "method_reference" => "::",
            "annotation" | "marker_annotation" => "@",
            "enum_declaration" => "enum",
            "record_declaration" => "record",
            _ => return None,
        })
    }

    fn expression_context(&self) -> (&'static str, &'static str) {
        ("x = ", "\n;")
    }

    fn is_expression(&self, node: Node) -> bool {
        precedence::of(node).is_some()
    }

    fn is_primary(&self, node: Node) -> bool {
        precedence::of(node) == Some(precedence::PRIMARY)
    }

    fn has_effect(&self, node: Node) -> bool {
        matches!(
            node.kind(),
            "method_invocation"
                | "object_creation_expression"
                | "array_creation_expression"
                | "assignment_expression"
                | "update_expression"
        )
    }

    fn fit(&self, slot: Node, filler: Node) -> Fit {
        precedence::fit(slot, filler)
    }

    fn placeholder_for(&self, statement: Node) -> Option<&'static str> {
        let parent = statement.parent()?.kind();
        let alone =
            matches!(statement.field_name(), "consequence" | "alternative" | "body") && parent.ends_with("_statement");
        (alone || matches!(parent, "labeled_statement" | "switch_rule")).then_some("{}")
    }
}
