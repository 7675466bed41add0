//! What the library and the interpreter do differently under the same name.

mod attribute_tests;
mod class_bodies;
mod code_in_strings;
mod config_parser;
mod constructors;
mod expected_reprs;
mod file_positions;
mod json_encoding;
mod mapped_files;
mod nested_managers;
mod processes;
mod system_names;

use std::sync::Arc;

use portwright_engine::language::python::Target;
use portwright_engine::language::python::types::call_of;
use portwright_engine::{Node, Rule};

use super::rule::View;

pub(super) fn rules() -> Vec<Arc<dyn Rule>> {
    vec![
        attribute_tests::rule(),
        class_bodies::rule(),
        code_in_strings::rule(),
        config_parser::rule(),
        constructors::rule(),
        expected_reprs::rule(),
        file_positions::rule(),
        json_encoding::rule(),
        mapped_files::rule(),
        nested_managers::rule(),
        processes::rule(),
        system_names::rule(),
    ]
}

/// The `a.name` or `name` that ends in an identifier, if it is a member of this module of the library.
fn member_of<'p>(module: &str, name: Node<'p>, view: View<'_, 'p>) -> Option<Node<'p>> {
    let member = name.parent().filter(|_| name.field_name() == "attribute").unwrap_or(name);
    let is_member = |target: &Target| matches!(target, Target::External(full) | Target::Starred(full) if full.split('.').next() == Some(module));
    view.resolver.targets(member).iter().any(is_member).then_some(member)
}

fn call_into<'p>(module: &str, name: Node<'p>, view: View<'_, 'p>) -> Option<Node<'p>> {
    call_of(member_of(module, name, view)?)
}
