//! Java, and its [`Resolver`].

mod imports;
mod library;
mod model;
mod navigation;
mod resolve;
mod source;

pub use library::table::{JdkChange, changed_names};
pub use model::{
    Availability, Class, ClassKind, Definition, Local, Meaning, Member, MemberKind, Modifiers, Name, Primitive,
    Resolved, Type, Unknown, Variable, Wildcard,
};
pub use resolve::Resolver;

use super::{ImportRequest, Navigation, Semantics};
use crate::base::{Answer, Refusal};
use crate::edit::Edit;
use crate::project::Project;
use crate::syntax::{Node, Tree};

pub(super) struct Java;

impl Semantics for Java {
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
}
