//! Follows values into the project's functions and out of them.

use super::binding::Binding;
use super::resolver::{Resolver, Target};
use crate::syntax::Node;
use crate::syntax::javascript::nodes::{FUNCTIONS, arguments, call_of, callee};

/// What a parameter or a call may be.
pub(super) enum Flow<'p> {
    From(Node<'p>),
    Undefined,
    Unknown,
}

impl<'p> Resolver<'p> {
    /// What the file's calls pass for the parameter `name`. Others may call a function that is exported or handed on.
    pub(super) fn passed(&self, name: Node<'p>) -> Option<Vec<Flow<'p>>> {
        let binding = Binding::of(name);
        let (function, position) = binding.parameter().filter(|_| binding.path.as_ref().is_some_and(Vec::is_empty))?;
        let declarator = function.parent().filter(|owner| owner.kind() == "variable_declarator");
        let own = declarator.or(Some(function).filter(|_| function.kind() == "function_declaration"))?.field("name")?;
        let variable = self.scopes(own).variable(own)?;
        let is_exported = own.ancestors().take(3).any(|outer| outer.kind() == "export_statement");
        let is_open =
            is_exported || variable.uses.is_empty() || (declarator.is_some() && function.field("name").is_some());
        let is_plain = |&call: &Node| arguments(call).all(|argument| argument.kind() != "spread_element");
        let passed = variable.uses.iter().map(|&id| match call_of(own.tree().node(id)).filter(is_plain) {
            Some(call) => arguments(call).nth(position).or(binding.default).map_or(Flow::Undefined, Flow::From),
            None => Flow::Unknown,
        });
        Some(passed.chain(is_open.then_some(Flow::Unknown)).collect())
    }

    /// The function of the project that `call` calls, if a call of it gives what it returns.
    pub(super) fn called(&self, call: Node<'p>) -> Option<Node<'p>> {
        let [Target::Value(function)] = self.targets(callee(call)?)[..] else { return None };
        let wraps_result = function.children().any(|child| matches!(child.kind(), "async" | "*" | "get"));
        Some(function)
            .filter(|_| call.kind() == "call_expression" && FUNCTIONS.contains(&function.kind()) && !wraps_result)
    }

    /// Like [`targets`](Self::targets), but on through parameters and the results of calls.
    pub fn origins(&self, node: Node<'p>) -> Vec<Target<'p>> {
        const MAX_FOLLOWED: usize = 100;
        let (mut pending, mut followed, mut found) = (self.targets(node), Vec::new(), Vec::new());
        while let Some(target) = pending.pop() {
            let flows = match target {
                Target::Value(value) if followed.contains(&value) => continue,
                Target::Value(value) if followed.len() < MAX_FOLLOWED => {
                    followed.push(value);
                    if value.is_leaf() { self.passed(value) } else { self.called(value).map(returned) }
                }
                _ => None,
            };
            found.extend(flows.is_none().then_some(target));
            for flow in flows.into_iter().flatten() {
                match flow {
                    Flow::From(source) => pending.extend(self.targets(source)),
                    Flow::Undefined => {}
                    Flow::Unknown => found.push(Target::Unknown),
                }
            }
        }
        found
    }
}

pub(super) fn returned(function: Node<'_>) -> Vec<Flow<'_>> {
    match function.field("body") {
        Some(body) if body.kind() == "statement_block" => {
            let own = body.descendants_where(|node| !FUNCTIONS.contains(&node.kind()));
            let returns = own.filter(|node| node.kind() == "return_statement");
            returns.map(|each| each.named_child(0).map_or(Flow::Undefined, Flow::From)).collect()
        }
        body => vec![body.map_or(Flow::Unknown, Flow::From)],
    }
}
