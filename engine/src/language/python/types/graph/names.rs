//! What flows into names and into the targets of assignments.

use std::sync::Arc;

use super::expressions::part_at;
use super::{Edge, Inflow, narrowing};
use crate::language::python::types::index::{Mention, is_stored};
use crate::language::python::types::infer::Inference;
use crate::language::python::types::path::{Part, Path};
use crate::language::python::types::{Kinds, Object, Place, Type, call_on, last_name, library, receiver};
use crate::language::python::{Binding, BindingKind, Only, Target, assigned_value};
use crate::syntax::Node;

impl<'p> Inference<'p, '_> {
    pub(super) fn identifier(&mut self, name: Node<'p>, flow: &mut Inflow) {
        let binding = self.resolver.variable(name).and_then(|variable| variable.binding_at(name));
        let Some(binding) = binding else { return self.name(name, flow) };
        match (binding.kind, binding.definition()) {
            (BindingKind::Class, Some(class)) => flow.make(Object::Class(class.into())),
            (BindingKind::Function, Some(function)) => flow.make(Object::Function(function.into())),
            (BindingKind::Parameter, _) => self.parameter(name, flow),
            (BindingKind::Import, _) => {
                let targets = self.resolver.follow(binding);
                self.add_targets(targets.into_iter().filter(|target| *target != Target::Binding(binding)), flow);
            }
            (BindingKind::Except, _) => self.caught(name, flow),
            _ => self.target(name, flow),
        }
    }

    /// The name of an `except` clause.
    fn caught(&mut self, name: Node<'p>, flow: &mut Inflow) {
        let clause = name.ancestor(&["except_clause"]);
        let classes = clause.and_then(|clause| clause.named_child(0)).into_iter().flat_map(Node::descendants);
        let mut classes = classes.filter_map(|class| library::function(&self.resolver.full_name(class)?)?.class);
        // A process that was run for text puts text into its exception.
        let guarded = clause.and_then(Node::parent).and_then(|guard| guard.field("body")).map_or("", Node::text);
        let is_text = guarded.contains("universal_newlines");
        let of_process = guarded.contains("check_output").then_some("subprocess.CalledProcessError");
        flow.make(Type { library_class: classes.next().or(of_process).filter(|_| !is_text), ..Kinds::UNKNOWN.into() });
    }

    /// A name that is read.
    pub(super) fn name(&mut self, name: Node<'p>, flow: &mut Inflow) {
        let Some(variable) = self.resolver.variable(name) else {
            return match name.text() {
                "True" | "False" => flow.make(Kinds::INT),
                "__name__" | "__file__" => flow.make(Kinds::NATIVE),
                _ => self.add_targets(self.resolver.targets(name), flow),
            };
        };
        let tests = narrowing::tests(variable, name);
        let (reaching, is_all) = variable.reaching_nearby(name);
        if !is_all {
            flow.make_unknown();
        }
        for binding in self.live(reaching) {
            flow.copy_filtered(binding.name, narrowing::filter(self.resolver, &tests, binding, name));
        }
    }

    /// Without those that Python 3 does not run, unless that leaves none.
    pub(super) fn live(&self, mut bindings: Vec<Binding<'p>>) -> Vec<Binding<'p>> {
        let is_dead =
            |binding: &Binding<'p>| matches!(self.resolver.only_on(binding.name), Some(Only::Python2 | Only::Neither));
        if (2..=4).contains(&bindings.len()) && !bindings.iter().all(is_dead) {
            bindings.retain(|binding| !is_dead(binding));
        }
        bindings
    }

    pub(super) fn add_targets(&mut self, targets: impl IntoIterator<Item = Target<'p>>, flow: &mut Inflow) {
        let mut bindings = Vec::new();
        for target in targets {
            match target {
                Target::Binding(binding) => bindings.push(binding),
                Target::External(name) | Target::Starred(name) => match library::value(&name) {
                    Some(value) => flow.made.extend(value.made.iter().map(|&(at, kinds)| (at, kinds.into()))),
                    None => flow.make_unknown(),
                },
                Target::Module(_) | Target::Value => flow.make_unknown(),
            }
        }
        self.live(bindings).into_iter().for_each(|binding| flow.copy(binding.name));
        if flow.made.is_empty() && flow.edges.is_empty() {
            flow.make_unknown();
        }
    }

    /// What a name or an attribute gets from the statement that assigns to it.
    pub(super) fn target(&mut self, node: Node<'p>, flow: &mut Inflow) {
        let (mut target, mut path) = (node, Some(Path::WHOLE));
        while let Some(group) =
            target.parent().filter(|outer| outer.kind().ends_with("pattern") || outer.kind() == "pattern_list")
        {
            if group.kind() == "list_splat_pattern" || group.child_of_kind("list_splat_pattern").is_some() {
                return flow.make_unknown();
            }
            if group.kind() == "list_pattern" || group.child_of_kind(",").is_some() {
                let position = group.named_children().take_while(|each| *each != target).count();
                path = path.and_then(|path| Path::from(Part::nth(position)).then(path));
            }
            target = group;
        }
        let (Some(owner), Some(path)) = (target.parent(), path) else { return flow.make_unknown() };
        let source = match owner.kind() {
            "assignment" => assigned_value(target).map(|value| (value, path)),
            "named_expression" => owner.field("value").map(|value| (value, path)),
            "augmented_assignment" => Some((owner, path)),
            "for_in_clause" if owner.fields("right").filter(|each| each.is_named()).count() > 1 => None,
            "for_statement" | "for_in_clause" => owner.field("right").zip(Path::from(Part::EACH).then(path)),
            "as_pattern_target" if owner.ancestors().nth(1).is_some_and(|item| item.kind() == "with_item") => {
                // Files give themselves. What `__enter__` of the project gives is not followed.
                let manager = owner.previous_named_sibling();
                manager.filter(|&manager| !self.type_of(manager).may_be(Kinds::OBJECT)).map(|manager| (manager, path))
            }
            _ => None,
        };
        match source {
            Some((from, within)) => flow.link(Path::WHOLE, from, within),
            None => flow.make_unknown(),
        }
    }

    /// What is put into the container that a binding or an attribute holds, by `x.append(v)` or `x[k] = v`.
    pub(in super::super) fn stores(&mut self, place: Place) -> Arc<[Edge]> {
        let holder = self.node(place);
        let variable =
            Some(holder).filter(|node| node.kind() == "identifier").and_then(|name| self.resolver.variable(name));
        let variable = variable.filter(|variable| variable.binding_at(holder).is_some());
        if variable.is_none() && !(holder.kind() == "attribute" && is_stored(holder)) {
            return Arc::default();
        }
        if let Some(known) = self.session.stores.get(&place) {
            return known.clone();
        }
        let mut edges = Vec::new();
        let is_table = assigned_value(holder).is_some_and(|value| {
            value.kind() == "dictionary"
                || last_name(value).to_ascii_lowercase().ends_with("dict")
                || last_name(value) == "Counter"
        });
        let uses = variable.into_iter().flat_map(|variable| variable.uses_after(holder));
        uses.for_each(|each| add_stores(each, is_table, &mut edges));
        if let Some(class) = holder
            .ancestor(&["class_definition"])
            .filter(|_| variable.is_none_or(|each| each.scope().node().kind() == "class_definition"))
        {
            let reads =
                self.index().inside(Mention::Read, last_name(holder), class).iter().map(|&read| self.node(read));
            reads.filter(|read| read.kind() == "attribute").for_each(|read| add_stores(read, is_table, &mut edges));
        }
        self.session.stores.entry(place).or_insert(edges.into()).clone()
    }
}

/// The `table` of `table[key]` or of `table.setdefault(key, …)`.
pub(in super::super) fn table_of(entry: Node) -> Option<Node> {
    match entry.kind() {
        "subscript" => entry.field("value"),
        _ => receiver(entry).filter(|_| entry.kind() == "call" && last_name(entry) == "setdefault"),
    }
}

fn add_stores(holder: Node, is_table: bool, edges: &mut Vec<Edge>) {
    let entry = call_on(holder).filter(|&call| last_name(call) == "setdefault").or(holder.parent());
    let entry = entry.filter(|&entry| is_table && table_of(entry) == Some(holder));
    for (container, within) in [(Some(holder), Path::WHOLE), (entry, Part::VALUE.into())] {
        let Some(call) = container.and_then(call_on) else { continue };
        for (at, operand) in library::members(last_name(call), true).iter().flat_map(|(_, method)| &method.stores) {
            edges.extend(operand.nodes(call).filter_map(|from| Some(Edge::new(within.then(*at)?, from, operand.path))));
        }
    }
    let Some(subscript) =
        holder.parent().filter(|parent| parent.kind() == "subscript" && holder.field_name() == "value")
    else {
        return;
    };
    let Some(index) = subscript.field("subscript") else { return };
    let augmented = subscript.parent().filter(|parent| parent.kind() == "augmented_assignment" && is_stored(subscript));
    if is_table && is_stored(subscript) {
        edges.push(Edge::new(Part::KEY, index, Path::WHOLE));
    }
    match assigned_value(subscript).or(augmented) {
        Some(value) if index.kind() == "slice" => edges.push(Edge::new(Part::ELEMENT, value, Part::EACH)),
        Some(value) => edges.push(Edge::new(part_at(index, Part::VALUE), value, Path::WHOLE)),
        None => {}
    }
}
