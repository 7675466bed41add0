//! Python, 2 and 3.

mod classes;
mod coding;
mod imports;
pub mod lines;
mod members;
pub mod modules;
mod navigation;
mod precedence;
mod questions;
mod resolver;
mod scopes;
pub mod standard;
pub mod types;
mod validity;
mod versions;

pub use classes::{Base, Class};
pub use imports::is_imported_elsewhere;
pub use resolver::{Resolver, Target};
pub use scopes::{Binding, BindingKind, Scope, ScopeKind, Scopes, Variable, assigned_value};
pub use versions::Only;

use super::{Answer, Fit, ImportRequest, Lang, Language, Member};
use crate::fix::{Edit, Refusal};
use crate::navigation::Navigation;
use crate::project::Project;
use crate::source::{Charset, Unreadable};
use crate::syntax::{Grammar, Node, Tree};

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

    fn questions(&self) -> &'static [&'static str] {
        questions::ALL
    }

    fn ask(&self, project: &Project, node: Node, question: &str, argument: &str) -> Answer {
        questions::ask(Resolver::new(project), node, question, argument)
    }

    fn full_name(&self, project: &Project, node: Node) -> Option<String> {
        Resolver::new(project).full_name(node)
    }

    fn navigation(&self) -> Option<&'static dyn Navigation> {
        Some(&navigation::PythonNavigation)
    }

    fn spell(&self, project: &Project, site: Node, symbol: &str) -> Result<String, Refusal> {
        imports::spell(project, site, symbol)
    }

    fn spell_in_import(&self, slot: Node, symbol: &str) -> Option<String> {
        imports::spell_in_import(slot, symbol)
    }

    fn may_change_imports(&self, text: &str, request: &ImportRequest) -> bool {
        imports::may_change(text, request)
    }

    fn settle_imports(&self, project: &Project, tree: &Tree, request: &ImportRequest) -> Vec<Edit> {
        imports::settle(project, tree, request)
    }
}
