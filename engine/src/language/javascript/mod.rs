//! JavaScript, TypeScript and TSX, whose grammars share their node kinds.

mod binding;
mod calls;
mod helpers;
mod imports;
mod mask;
pub mod modules;
mod names;
mod navigation;
pub mod nodes;
mod precedence;
mod questions;
mod resolver;
mod scopes;
pub mod style;
mod types;
mod validity;

pub use questions::is_reference;
pub use resolver::{Resolver, Target};
pub use scopes::{Scopes, Variable};

use super::{Answer, Fit, ImportRequest, Lang, Language};
use crate::fix::{Change, Edit, Refusal};
use crate::navigation::Navigation;
use crate::project::Project;
use crate::source::{Charset, Unreadable};
use crate::syntax::{Grammar, Node, Tree};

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

    fn questions(&self) -> &'static [&'static str] {
        questions::ALL
    }

    fn ask(&self, project: &Project, node: Node, question: &str, argument: &str) -> Answer {
        questions::ask(project, node, question, argument)
    }

    fn full_name(&self, project: &Project, node: Node) -> Option<String> {
        Resolver::new(project).full_name(node)
    }

    fn word_in_file(&self, question: &str, argument: &str) -> Option<String> {
        names::last_member(argument).filter(|_| question == "resolves")
    }

    fn declare(&self, project: &Project, site: Node, helper: &str) -> Result<Change, Refusal> {
        helpers::declare(project, site, helper)
    }

    fn quote(&self, tree: &Tree) -> Option<&'static str> {
        Some(style::quote(tree))
    }

    fn navigation(&self) -> Option<&'static dyn Navigation> {
        Some(&navigation::ScriptNavigation)
    }

    fn spell(&self, project: &Project, site: Node, symbol: &str) -> Result<String, Refusal> {
        imports::spell_in(project, site, site, symbol)
    }

    fn settle_imports(&self, project: &Project, tree: &Tree, request: &ImportRequest) -> Vec<Edit> {
        imports::settle(project, tree, request)
    }
}
