//! Java, and its [`Resolver`].

mod imports;
mod library;
mod mask;
mod members;
mod model;
mod navigation;
mod precedence;
mod resolve;
mod source;
mod validity;

pub use model::{
    Availability, Class, ClassKind, Definition, Local, Meaning, Member, MemberKind, Modifiers, Name, Primitive,
    Release, Resolved, Type, Unknown, Variable, Wildcard,
};
pub use resolve::Resolver;
pub use source::tokens::Tokens;

use super::{Answer, Fit, ImportRequest, Lang, Language};
use crate::fix::{Edit, Refusal};
use crate::navigation::Navigation;
use crate::project::Project;
use crate::source::{Charset, Unreadable};
use crate::syntax::{Grammar, Node, Tree};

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

    fn resolves_from_whole_trees(&self) -> bool {
        false
    }

    fn questions(&self) -> &'static [&'static str] {
        resolve::QUESTIONS
    }

    fn ask(&self, project: &Project, node: Node, question: &str, argument: &str) -> Answer {
        Resolver::new(project).ask(node, question, argument).into()
    }

    fn full_name(&self, project: &Project, node: Node) -> Option<String> {
        match Resolver::new(project).meaning(node).ok()? {
            Meaning::Type(named) => Some(named.class()?.name().to_owned()),
            Meaning::Member(member) => Some(member.full_name()),
            Meaning::Package(_) | Meaning::Local(_) => None,
        }
    }

    fn describe(&self, project: &Project, node: Node) -> Option<String> {
        let resolver = Resolver::new(project);
        let name =
            resolver.target(node).map(|member| member.to_string()).ok().or_else(|| self.full_name(project, node));
        let facts = [
            name.map(|name| format!("is {name}")),
            resolver.type_of(node).ok().map(|found| format!("has the type {found}")),
        ];
        facts.into_iter().flatten().reduce(|name, found| format!("{name}, and {found}"))
    }

    fn navigation(&self) -> Option<&'static dyn Navigation> {
        Some(&navigation::JavaNavigation)
    }

    fn spell(&self, project: &Project, site: Node, symbol: &str) -> Result<String, Refusal> {
        imports::spell(Resolver::new(project), site, symbol)
    }

    fn spell_in_import(&self, slot: Node, symbol: &str) -> Option<String> {
        // Only the start of the name can be written in full.
        slot.parent().is_none_or(|name| name.field("name") != Some(slot)).then(|| symbol.to_owned())
    }

    fn settle_imports(&self, project: &Project, tree: &Tree, request: &ImportRequest) -> Vec<Edit> {
        imports::settle(Resolver::new(project), tree.root(), request)
    }

    fn placeholder_for(&self, statement: Node) -> Option<&'static str> {
        let parent = statement.parent()?.kind();
        let alone =
            matches!(statement.field_name(), "consequence" | "alternative" | "body") && parent.ends_with("_statement");
        (alone || matches!(parent, "labeled_statement" | "switch_rule")).then_some("{}")
    }
}
