//! JavaScript, TypeScript and TSX, whose grammars share their node kinds.

mod binding;
mod calls;
mod helpers;
mod imports;
pub mod modules;
mod names;
mod navigation;
mod questions;
mod resolver;
mod scopes;
pub mod style;
mod types;

pub use questions::is_reference;
pub use resolver::{Resolver, Target};
pub use scopes::{Scopes, Variable};

use super::{ImportRequest, Navigation, Semantics};
use crate::base::{Answer, Refusal};
use crate::edit::{Change, Edit};
use crate::project::Project;
use crate::syntax::{Node, Tree};

pub(super) struct Script;

impl Semantics for Script {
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
