//! Which bindings of a variable can reach a use, judged from how the blocks nest.

use super::{Binding, BindingKind, Variable};
use crate::syntax::{Node, NodeId};

/// How many bindings round a use are looked at, so that each use does not cost them all.
const MAX_FOLLOWED: usize = 64;

pub(super) fn is_loop(node: Node) -> bool {
    matches!(node.kind(), "for_statement" | "while_statement" | "list_comprehension")
}

/// The statement, clause or definition that makes the binding.
fn maker(binding: Binding) -> Node {
    let kinds: &[&str] = match binding.kind {
        BindingKind::Assignment => &["assignment", "named_expression"],
        BindingKind::Augmented => &["augmented_assignment"],
        BindingKind::Import => &["import_statement", "import_from_statement"],
        BindingKind::Loop => &["for_statement"],
        BindingKind::Comprehension => &["for_in_clause"],
        BindingKind::With => &["with_statement"],
        BindingKind::Except => &["except_clause"],
        BindingKind::Pattern => &["case_clause"],
        BindingKind::Parameter => &["parameters", "lambda_parameters"],
        BindingKind::Function | BindingKind::Class => &["function_definition", "class_definition"],
    };
    binding.name.ancestor(kinds).unwrap_or(binding.name)
}

/// The offset from which the name has its new value.
pub(super) fn takes_effect(binding: Binding) -> usize {
    match binding.kind {
        BindingKind::Loop => maker(binding).field("right").map_or(binding.name.end(), Node::end),
        BindingKind::With | BindingKind::Except | BindingKind::Pattern => binding.name.end(),
        _ => maker(binding).end(),
    }
}

/// What the binding has certainly been made in, from where it takes effect.
fn region(binding: Binding) -> Option<Node> {
    let maker = maker(binding);
    match binding.kind {
        BindingKind::Loop => maker.field("body"),
        BindingKind::Except | BindingKind::Pattern => Some(maker),
        BindingKind::Comprehension | BindingKind::Parameter => maker.parent(),
        _ if maker.kind() == "named_expression" => None,
        _ => maker.ancestor(&["block", "module"]),
    }
}

/// Whether the end of a block is never reached.
pub(crate) fn leaves(block: Node) -> bool {
    let last = block.named_children().last().map_or("", Node::kind);
    matches!(last, "return_statement" | "raise_statement" | "continue_statement" | "break_statement")
}

/// Whether control cannot go forward from `from` to `to`, other than round a loop.
fn is_cut_off(from: Node, to: Node) -> bool {
    let mut inner = from;
    for outer in from.ancestors() {
        if outer.contains(to) {
            return outer.kind() == "if_statement" && inner.field_name() != "condition";
        }
        let ends = |last: Node| matches!(last.kind(), "return_statement" | "raise_statement");
        let is_branch = outer.parent().is_some_and(|owner| owner.kind() != "try_statement");
        if outer.kind() == "block" && is_branch && outer.named_children().last().is_some_and(ends) {
            return outer.ancestor(&["try_statement"]).is_none_or(|guard| !guard.contains(to));
        }
        inner = outer;
    }
    false
}

/// Whether every way through a statement binds a name or leaves.
fn always_binds(statement: Node, bindings: &[Binding]) -> bool {
    let block_binds = |block: Node| {
        leaves(block)
            || bindings.iter().any(|&binding| {
                block.contains(binding.name) && binding.kind != BindingKind::Loop && region(binding) == Some(block)
            })
            || block.named_children().any(|inner| always_binds(inner, bindings))
    };
    let branches = statement.named_children().filter(|part| match part.kind() {
        "else_clause" => statement.kind() == "if_statement",
        kind => matches!(kind, "block" | "elif_clause" | "except_clause"),
    });
    matches!(statement.kind(), "if_statement" | "try_statement")
        && bindings.iter().any(|binding| statement.contains(binding.name))
        && branches
            .take(MAX_FOLLOWED + 1)
            .enumerate()
            .all(|(index, part)| index < MAX_FOLLOWED && block_binds(part.child_of_kind("block").unwrap_or(part)))
        && (statement.kind() == "try_statement" || statement.child_of_kind("else_clause").is_some())
}

impl<'s> Variable<'s> {
    /// The bindings whose value `name`, a use, may have. From another scope that is all of them.
    pub fn reaching(self, name: Node<'s>) -> Vec<Binding<'s>> {
        match self.reaching_nearby(name) {
            (bindings, true) => bindings,
            (_, false) => self.bindings().collect(),
        }
    }

    /// Like [`reaching`](Self::reaching), but among the nearest bindings only. Says whether no other can reach it.
    pub fn reaching_nearby(self, name: Node<'s>) -> (Vec<Binding<'s>>, bool) {
        let all = &self.data().bindings;
        let next = all.partition_point(|&(_, own)| own < name.id());
        let first = next.saturating_sub(MAX_FOLLOWED * 3 / 4).min(all.len().saturating_sub(MAX_FOLLOWED));
        let window = &all[first..all.len().min(first + MAX_FOLLOWED)];
        let binding = |&(kind, name): &(BindingKind, NodeId)| Binding { kind, name: self.all.tree.node(name) };
        let mut bindings: Vec<_> = window.iter().map(binding).collect();
        let is_all = window.len() == all.len();
        if bindings.len() == 1 {
            return (bindings, true);
        }
        let owns = |binding: &&Binding| {
            let is_source = |clause: Node| clause.fields("right").any(|source| source.contains(name));
            binding.kind == BindingKind::Comprehension
                && region(**binding).is_some_and(|region| region.contains(name))
                && !is_source(maker(**binding))
        };
        if let Some(own) = bindings.iter().rev().find(owns) {
            return (vec![*own], true);
        }
        let is_local = |node: Node| self.all.scope_at(node) == self.scope();
        let mut scopes = std::iter::successors(Some(self.all.scope_at(name)), |scope| scope.parent());
        let runs_here = scopes.find(|scope| *scope == self.scope() || scope.kind() == super::ScopeKind::Function);
        if runs_here != Some(self.scope()) {
            return (bindings, is_all);
        }
        let precedes = |binding: Binding| takes_effect(binding) <= name.start();
        let certain = bindings.iter().rev().find(|&&binding| {
            binding.name.start() < name.start()
                && precedes(binding)
                && is_local(binding.name)
                && region(binding).is_some_and(|region| region.contains(name))
        });
        let mut from = certain.map_or(0, |binding| binding.name.start());
        let (start, mut judged) = (from, None);
        for binding in bindings.iter().filter(|&&binding| binding.name.start() > start && precedes(binding)) {
            let statement = binding.name.ancestors().take_while(|outer| !outer.contains(name)).last();
            if std::mem::replace(&mut judged, statement) == statement {
                continue;
            }
            let statement =
                statement.filter(|statement| statement.start() > from && always_binds(*statement, &bindings));
            from = statement.map_or(from, Node::start);
        }
        let repeats = name.ancestors().filter(|outer| is_loop(*outer) && outer.start() > from).last();
        let later = all.get(first + window.len()).map(binding);
        let is_all = is_all
            || ((from > 0 || first == 0)
                && !self.data().is_shared
                && !later.zip(repeats).is_some_and(|(later, repeats)| repeats.contains(later.name)));
        let all = bindings.clone();
        bindings.retain(|&binding| {
            !is_local(binding.name)
                || repeats.is_some_and(|repeats| repeats.contains(binding.name))
                || (binding.name.start() >= from && precedes(binding) && !is_cut_off(binding.name, name))
        });
        (if bindings.is_empty() { all } else { bindings }, is_all)
    }

    /// The uses that may read the value of `binding`.
    pub fn reached_by(self, binding: Node<'s>) -> impl Iterator<Item = Node<'s>> {
        let is_only = self.bindings().len() == 1;
        self.uses_after(binding).filter(move |&name| {
            is_only || {
                let (nearby, is_all) = self.reaching_nearby(name);
                !is_all || nearby.iter().any(|each| each.name == binding)
            }
        })
    }

    /// At least the uses that `binding` reaches. Of a variable with many bindings, they end where a later one replaces it.
    pub fn uses_after(self, binding: Node<'s>) -> impl Iterator<Item = Node<'s>> {
        let all = &self.data().bindings;
        let own = self.binding_at(binding).filter(|_| all.len() > MAX_FOLLOWED && !self.data().is_shared);
        let Some(own) = own.filter(|_| binding.ancestor(&["try_statement"]).is_none()) else {
            return self.uses_within(0..usize::MAX).chain(self.uses_within(0..0));
        };
        let later = all[all.partition_point(|&(_, name)| name <= binding.id())..].iter().take(MAX_FOLLOWED);
        let mut later = later.map(|&(kind, name)| Binding { kind, name: self.all.tree.node(name) });
        let replaces = |other: Binding| {
            other.kind != BindingKind::Loop && region(other).is_some_and(|block| block.contains(own.name))
        };
        let end = later.find(|&other| replaces(other)).map_or(usize::MAX, takes_effect);
        // A loop that ends before the replacement can bring the value back to its own start.
        let repeated = binding.ancestors().filter(|outer| is_loop(*outer) && outer.end() < end).last();
        // Else the later branches of an `if` never see it.
        let branch = binding.ancestor(&["elif_clause"]).filter(|branch| repeated.is_none() && branch.end() < end);
        let skipped = branch.and_then(|branch| Some(branch.end()..branch.parent()?.end().min(end))).unwrap_or(end..end);
        self.uses_within(repeated.unwrap_or(binding).start()..skipped.start).chain(self.uses_within(skipped.end..end))
    }
}
