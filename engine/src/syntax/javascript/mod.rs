//! The syntax of JavaScript, TypeScript and TSX, whose grammars share their node kinds.

mod mask;
pub mod nodes;
pub(crate) mod precedence;
mod validity;

use super::{Fit, Grammar, Lang, Language, Node};
use crate::source::{Charset, Unreadable};

pub const JAVASCRIPT: Lang = &Script {
    names: &["javascript", "js", "jsx"],
    extensions: &["js", "mjs", "cjs", "jsx"],
    interpreters: &["node", "nodejs"],
    grammar: &JAVASCRIPT_GRAMMAR,
};
pub const TYPESCRIPT: Lang = &Script {
    names: &["typescript", "ts"],
    extensions: &["ts", "mts", "cts"],
    interpreters: &[],
    grammar: &TYPESCRIPT_GRAMMAR,
};
pub const TSX: Lang = &Script { names: &["tsx"], extensions: &["tsx"], interpreters: &[], grammar: &TSX_GRAMMAR };

pub const LANGUAGES: [Lang; 3] = [JAVASCRIPT, TYPESCRIPT, TSX];

static JAVASCRIPT_GRAMMAR: Grammar = Grammar::new(|| tree_sitter_javascript::LANGUAGE.into());
static TYPESCRIPT_GRAMMAR: Grammar = Grammar::new(|| tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into());
static TSX_GRAMMAR: Grammar = Grammar::new(|| tree_sitter_typescript::LANGUAGE_TSX.into());

struct Script {
    names: &'static [&'static str],
    extensions: &'static [&'static str],
    interpreters: &'static [&'static str],
    grammar: &'static Grammar,
}

impl Language for Script {
    fn names(&self) -> &'static [&'static str] {
        self.names
    }

    fn extensions(&self) -> &'static [&'static str] {
        self.extensions
    }

    fn interpreters(&self) -> &'static [&'static str] {
        self.interpreters
    }

    fn grammar(&self) -> &'static Grammar {
        self.grammar
    }

    fn charset(&self, bytes: &[u8]) -> Result<Charset, Unreadable> {
        Ok(Charset::loose_utf8(bytes))
    }

    fn mask(&self, text: &str) -> Option<String> {
        mask::mask(text)
    }

    fn objection(&self, node: Node) -> Option<&'static str> {
        validity::objection(node)
    }

    fn token_of(&self, kind: &str) -> Option<&'static str> {
        Some(match kind {
            "import_statement" => "import",
            "export_statement" => "export",
            "new_expression" => "new",
            "await_expression" => "await",
            "throw_statement" => "throw",
            "try_statement" => "try",
            "catch_clause" => "catch",
            "switch_statement" => "switch",
            "with_statement" => "with",
            "debugger_statement" => "debugger",
            "variable_declaration" => "var",
            "class_declaration" => "class",
            "arrow_function" => "=>",
            _ => return None,
        })
    }

    fn expression_context(&self) -> (&'static str, &'static str) {
        ("x = (", "\n);")
    }

    fn is_expression(&self, node: Node) -> bool {
        precedence::of(node).is_some()
    }

    fn is_primary(&self, node: Node) -> bool {
        matches!(node.kind(), "identifier" | "this" | "string" | "parenthesized_expression")
    }

    fn has_effect(&self, node: Node) -> bool {
        matches!(
            node.kind(),
            "call_expression"
                | "new_expression"
                | "assignment_expression"
                | "augmented_assignment_expression"
                | "update_expression"
                | "await_expression"
                | "yield_expression"
        )
    }

    fn fit(&self, slot: Node, filler: Node) -> Fit {
        precedence::fit(slot, filler)
    }

    fn would_be_misread(&self, site: Node, filler: Node) -> bool {
        precedence::would_be_misread(site, filler)
    }

    fn continues_previous(&self, site: Node, replacement: &str) -> bool {
        precedence::continues_previous(site, replacement)
    }

    fn placeholder_for(&self, statement: Node) -> Option<&'static str> {
        let parent = statement.parent()?.kind();
        let alone = matches!(statement.field_name(), "consequence" | "body") && parent.ends_with("_statement");
        (alone || parent == "else_clause").then_some("{}")
    }
}
