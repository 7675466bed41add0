//! An `except` clause, in the syntax of either version.

use portwright_engine::Node;

#[derive(Clone, Copy)]
pub(super) struct Handler<'t> {
    /// What it catches.
    pub classes: Node<'t>,
    /// What it gives the exception to.
    pub target: Option<Node<'t>>,
    pub block: Node<'t>,
}

impl<'t> Handler<'t> {
    /// `None` for a bare `except:`, and for any other node.
    pub fn of(clause: Node<'t>) -> Option<Self> {
        let block = clause.child_of_kind("block").filter(|_| clause.kind() == "except_clause")?;
        let first = clause.named_child(0).filter(|&first| first != block)?;
        let (classes, target) = match first.kind() {
            "as_pattern" => {
                (first.named_child(0)?, first.field("alias").map(|alias| alias.named_child(0).unwrap_or(alias)))
            }
            _ => (first, first.next_named_sibling().filter(|&next| next != block)),
        };
        Some(Self { classes, target, block })
    }

    /// The expression of each class that it catches.
    pub fn caught(self) -> Vec<Node<'t>> {
        let classes = super::writing::ungrouped(self.classes);
        if classes.kind() == "tuple" { classes.named_children().collect() } else { vec![classes] }
    }
}

/// Whether `node` is in the body of a `try`, in its own function, that names one of these errors.
/// An empty name stands for a bare `except:`.
pub(super) fn is_guarded(node: Node, errors: &[&str]) -> bool {
    let outer = node.ancestors().take_while(|outer| !matches!(outer.kind(), "function_definition" | "lambda"));
    let tries = outer
        .filter(|outer| outer.kind() == "block")
        .filter_map(Node::parent)
        .filter(|owner| owner.kind() == "try_statement");
    tries.flat_map(Node::children).filter(|clause| clause.kind() == "except_clause").any(|clause| {
        match Handler::of(clause) {
            Some(handler) => handler.caught().iter().any(|class| errors.contains(&class.text())),
            None => errors.contains(&""),
        }
    })
}
