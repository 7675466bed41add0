//! Python, 2 and 3.

mod classes;
mod imports;
mod instances;
pub mod modules;
mod navigation;
mod questions;
mod resolver;
mod scopes;
pub mod standard;
pub mod types;
mod versions;

pub use classes::{Base, Class};
pub use imports::is_imported_elsewhere;
pub use instances::member_at_fault;
pub use resolver::{Resolver, Target};
pub use scopes::{Binding, BindingKind, Scope, ScopeKind, Scopes, Variable, assigned_value};
pub use versions::{Only, aim, aim_at};

use super::{ImportRequest, Navigation, Semantics};
use crate::base::{Answer, Refusal};
use crate::edit::Edit;
use crate::project::Project;
use crate::syntax::{Node, Tree};

pub(super) struct Python;

impl Semantics for Python {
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
