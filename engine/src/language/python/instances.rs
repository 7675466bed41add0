//! Whether a value is an instance of a library's class. The library's source is not at hand, so the project's own code
//! must show it, or a test that failed on that very value.

use std::sync::LazyLock;

use regex::Regex;

use super::{Class, Resolver};
use crate::base::{Answer, regex};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::language::last_part;
use crate::syntax::Node;

static NAMES_MEMBER: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"'([\w.]+)' object has no attribute '(\w+)'|(\w+)\.(\w+)\(\) (?:got an unexpected|got multiple|takes|missing) ",
    )
});

/// The simple names of the class and of the member that Python's error is about.
pub fn member_at_fault(diagnostic: &Diagnostic) -> Option<(&str, &str)> {
    let (_, [class, member]) = NAMES_MEMBER.captures(&diagnostic.message)?.extract();
    Some((last_part(class), member))
}

impl Resolver<'_> {
    /// Whether `value` is known to be an instance of the class with this full name.
    pub fn is_instance(self, value: Node, class: &str) -> bool {
        if value.text() == "self" || value.field("function").is_some_and(|function| function.text() == "super") {
            let own = value.ancestor(&["class_definition"]).and_then(|definition| Class::new(self, definition));
            return own.is_some_and(|own| own.inherits(class) == Answer::Yes);
        }
        let is_class = |name: Option<Node>| name.is_some_and(|name| self.resolves(name, class) == Answer::Yes);
        let is_bound_to_one = |name: Node| {
            name.parent().is_some_and(|binding| {
                let assigned = binding.field("right").filter(|_| binding.kind() == "assignment");
                is_class(assigned.and_then(|it| it.field("function")))
                    || is_class(binding.field("type").and_then(|annotation| annotation.named_child(0)))
            })
        };
        is_class(value.field("function"))
            || self.variable(value).is_some_and(|it| it.bindings().all(|each| is_bound_to_one(each.name)))
            || self.has_failed_as(value, class).is_some()
    }

    /// A failure shows the class of one receiver, and so of those in the same function that are written alike.
    fn has_failed_as(self, value: Node, class: &str) -> Option<()> {
        let Diagnostics(causes) = self.project().supplied()?;
        let member = value.parent().filter(|_| value.field_name() == "object")?.field("attribute")?.text();
        // An edit may have moved the line that the failure names.
        let file = Some(self.project().file(value.file())).filter(|file| file.history().is_none())?;
        let (text, scope) = (value.tree().text(), value.ancestor(&["function_definition", "module"])?);
        let is_its_own = |cause: &&Diagnostic| {
            cause.path.as_deref() == Some(file.path()) && member_at_fault(cause) == Some((last_part(class), member))
        };
        let shows_it = |line: usize| {
            let uses = scope.descendants().filter(|it| it.field("attribute").is_some_and(|name| name.text() == member));
            let on_line =
                uses.filter(|it| (text.position(it.start()).line..=text.position(it.end()).line).contains(&line));
            let receivers: Vec<_> = on_line.filter_map(|it| it.field("object")).collect();
            let function = |node: Node| node.ancestor(&["function_definition", "module"]).map(Node::id);
            !receivers.is_empty()
                && receivers.iter().all(|it| it.text() == value.text() && function(*it) == function(value))
        };
        causes.iter().filter(is_its_own).filter_map(|cause| cause.line).any(shows_it).then_some(())
    }
}
