//! Finds a tree's scopes and variables in one walk.

use rustc_hash::FxHashMap;

use super::{Binding, BindingKind, NONE, ScopeData, ScopeKind, Scopes, VariableData, flow};
use crate::syntax::{Node, NodeId, Tree};

enum Role {
    Use,
    Binds(BindingKind),
    Global,
    Nonlocal,
    /// An attribute's name, a keyword, or part of a module's name.
    Label,
}

pub(super) fn scopes(tree: &Tree, is_python2: bool) -> Scopes {
    let module = ScopeData { kind: ScopeKind::Module, node: tree.root().id(), parent: NONE, names: Default::default() };
    let scopes = Scopes {
        tree: tree.clone(),
        scopes: vec![module],
        variables: Vec::new(),
        scope_of: vec![0; tree.node_count()],
        variable_of: vec![NONE; tree.node_count()],
        free: Vec::new(),
        imports: Vec::new(),
        star_imports: Vec::new(),
        futures: Vec::new(),
    };
    let mut builder =
        Builder { all: scopes, is_python2, bindings: Vec::new(), uses: Vec::new(), declared: FxHashMap::default() };
    tree.root().descendants().filter(|node| node.is_named()).for_each(|node| builder.visit(node));
    builder.finish()
}

struct Builder<'t> {
    all: Scopes,
    is_python2: bool,
    bindings: Vec<(u32, Binding<'t>)>,
    uses: Vec<Node<'t>>,
    /// For a scope and a name: whether it is declared `global` rather than `nonlocal`.
    declared: FxHashMap<(u32, &'t str), bool>,
}

impl<'t> Builder<'t> {
    fn visit(&mut self, node: Node<'t>) {
        match node.kind() {
            "identifier" => self.identifier(node),
            "function_definition" | "lambda" => self.open(ScopeKind::Function, node, node.field("body")),
            "class_definition" => self.open(ScopeKind::Class, node, node.field("body")),
            "list_comprehension" if self.is_python2 => {}
            "list_comprehension" | "set_comprehension" | "dictionary_comprehension" | "generator_expression" => {
                let outer = self.scope_of(node);
                self.open(ScopeKind::Comprehension, node, node.named_children());
                let first = node.child_of_kind("for_in_clause");
                first.into_iter().flat_map(|clause| clause.fields("right")).for_each(|part| self.place(part, outer));
            }
            "import_statement" | "import_from_statement" => self.all.imports.push(node.id()),
            "wildcard_import" => self.all.star_imports.extend(node.parent().map(Node::id)),
            "future_import_statement" => {
                let features = node.fields("name").map(|name| name.field("name").unwrap_or(name).text().into());
                self.all.futures.extend(features);
                self.all.imports.push(node.id());
            }
            _ => {}
        }
    }

    fn scope_of(&self, node: Node) -> u32 {
        self.all.scope_of[node.id().index()]
    }

    fn place(&mut self, node: Node, scope: u32) {
        let last = node.descendants().next_back().unwrap_or(node);
        self.all.scope_of[node.id().index()..=last.id().index()].fill(scope);
    }

    fn open(&mut self, kind: ScopeKind, node: Node<'t>, inside: impl IntoIterator<Item = Node<'t>>) {
        let index = self.all.scopes.len() as u32;
        self.all.scopes.push(ScopeData {
            kind,
            node: node.id(),
            parent: self.scope_of(node),
            names: Default::default(),
        });
        inside.into_iter().for_each(|part| self.place(part, index));
    }

    fn identifier(&mut self, name: Node<'t>) {
        let mut scope = self.scope_of(name);
        match role(name) {
            Role::Label => {}
            Role::Use => self.uses.push(name),
            role @ (Role::Global | Role::Nonlocal) => {
                self.declared.insert((scope, name.text()), matches!(role, Role::Global));
                self.uses.push(name);
            }
            Role::Binds(kind) => {
                match kind {
                    BindingKind::Parameter => {
                        let function = name.ancestor(&["function_definition", "lambda"]).map(Node::id);
                        let index = self.all.scopes.iter().rposition(|scope| Some(scope.node) == function);
                        scope = index.map_or(scope, |index| index as u32);
                        self.place(name, scope);
                    }
                    BindingKind::Augmented => self.uses.push(name),
                    // `:=` binds outside its comprehension.
                    BindingKind::Assignment => {
                        while self.all.scopes[scope as usize].kind == ScopeKind::Comprehension {
                            scope = self.all.scopes[scope as usize].parent;
                        }
                    }
                    _ => {}
                }
                self.bindings.push((scope, Binding { kind, name }));
            }
        }
    }

    fn finish(mut self) -> Scopes {
        let mut nonlocals = Vec::new();
        for (scope, binding) in std::mem::take(&mut self.bindings) {
            match self.declared.get(&(scope, binding.name.text())) {
                Some(true) => self.bind(0, binding),
                Some(false) => nonlocals.push((scope, binding)),
                None => self.bind(scope, binding),
            }
        }
        for (scope, binding) in nonlocals {
            let owner = self.find(scope, binding.name).map(|index| self.all.variables[index as usize].scope);
            self.bind(owner.unwrap_or(scope), binding);
        }
        for name in std::mem::take(&mut self.uses) {
            match self.find(self.scope_of(name), name) {
                Some(index) => {
                    self.all.variables[index as usize].uses.push(name.id());
                    self.all.variable_of[name.id().index()] = index;
                }
                None => self.all.free.push(name.id()),
            }
        }
        let Scopes { variables, scopes, scope_of, .. } = &mut self.all;
        for variable in variables {
            variable.bindings.sort_unstable_by_key(|&(_, name)| name);
            let is_elsewhere = |name: &NodeId| scope_of[name.index()] != variable.scope;
            let runs_later = |name: &NodeId| {
                let outer =
                    std::iter::successors(Some(scope_of[name.index()]), |&scope| Some(scopes[scope as usize].parent));
                let mut inner = outer.take_while(|&scope| scope != variable.scope && scope != NONE);
                inner.any(|scope| scopes[scope as usize].kind == ScopeKind::Function)
            };
            variable.is_shared = variable.bindings.len() > 1
                && (variable.bindings.iter().any(|(_, name)| is_elsewhere(name))
                    || variable.uses.iter().any(runs_later));
        }
        self.all
    }

    fn bind(&mut self, scope: u32, Binding { kind, name }: Binding) {
        let names = &mut self.all.scopes[scope as usize].names;
        let index = names.get(name.text()).copied().unwrap_or_else(|| {
            let index = self.all.variables.len() as u32;
            names.insert(name.text().into(), index);
            self.all.variables.push(VariableData { scope, bindings: Vec::new(), uses: Vec::new(), is_shared: false });
            index
        });
        let bindings = &mut self.all.variables[index as usize].bindings;
        bindings.insert(bindings.partition_point(|&(_, other)| other < name.id()), (kind, name.id()));
        self.all.variable_of[name.id().index()] = index;
    }

    fn find(&self, start: u32, name: Node<'t>) -> Option<u32> {
        let mut index = start;
        while let Some(scope) = self.all.scopes.get(index as usize) {
            if index != 0 && !self.declared.is_empty() && self.declared.get(&(index, name.text())) == Some(&true) {
                return self.all.scopes[0].names.get(name.text()).copied();
            }
            let is_visible = |variable: &u32| match scope.kind {
                ScopeKind::Module | ScopeKind::Class if index == start => self.is_bound_before(*variable, name),
                kind => kind != ScopeKind::Class,
            };
            if let Some(variable) = scope.names.get(name.text()).copied().filter(is_visible) {
                return Some(variable);
            }
            index = scope.parent;
        }
        None
    }

    /// In a module or a class, a name that is not yet bound is looked up further out.
    fn is_bound_before(&self, variable: u32, name: Node<'t>) -> bool {
        let variable = &self.all.variables[variable as usize];
        variable.bindings.iter().any(|&(kind, id): &(BindingKind, NodeId)| {
            let binding = Binding { kind, name: name.tree().node(id) };
            flow::takes_effect(binding) <= name.start()
                || self.scope_of(binding.name) != variable.scope
                || name.ancestors().any(|outer| flow::is_loop(outer) && outer.contains(binding.name))
        })
    }
}

fn role(name: Node) -> Role {
    let (mut target, mut is_nested) = (name, false);
    while let Some(parent) = target.parent() {
        let kind = match (parent.kind(), target.field_name()) {
            ("attribute", "attribute") | ("keyword_argument", "name") => return Role::Label,
            ("dotted_name", _) => return dotted_role(name, parent),
            ("keyword_pattern", _) if !is_nested => return Role::Label,
            ("global_statement", _) => return Role::Global,
            ("nonlocal_statement", _) => return Role::Nonlocal,
            (
                "pattern_list"
                | "tuple_pattern"
                | "list_pattern"
                | "list_splat_pattern"
                | "dictionary_splat_pattern"
                | "tuple"
                | "list"
                | "parenthesized_expression",
                _,
            ) => {
                (target, is_nested) = (parent, true);
                continue;
            }
            ("assignment", "left") | ("named_expression", "name") => BindingKind::Assignment,
            ("augmented_assignment", "left") => BindingKind::Augmented,
            ("parameters" | "lambda_parameters" | "typed_parameter", _)
            | ("default_parameter" | "typed_default_parameter", "name") => BindingKind::Parameter,
            ("function_definition", "name") => BindingKind::Function,
            ("class_definition", "name") => BindingKind::Class,
            ("aliased_import", _) => BindingKind::Import,
            ("for_statement", "left") => BindingKind::Loop,
            ("for_in_clause", "left") => BindingKind::Comprehension,
            ("as_pattern_target", _) => match parent.ancestor(&["except_clause", "with_item"]).map(Node::kind) {
                Some("except_clause") => BindingKind::Except,
                _ => BindingKind::With,
            },
            ("except_clause", _) if target.previous_named_sibling().is_some() => BindingKind::Except,
            ("splat_pattern", _) => BindingKind::Pattern,
            ("as_pattern", _) if parent.parent().is_some_and(|outer| outer.kind() == "case_pattern") => {
                BindingKind::Pattern
            }
            _ => break,
        };
        return Role::Binds(kind);
    }
    Role::Use
}

fn dotted_role(name: Node, dotted: Node) -> Role {
    if name.start() != dotted.start() {
        return Role::Label;
    }
    match dotted.parent().map_or("", Node::kind) {
        "import_statement" | "import_from_statement" if dotted.field_name() == "name" => {
            Role::Binds(BindingKind::Import)
        }
        "case_pattern" | "keyword_pattern" if name.end() == dotted.end() => Role::Binds(BindingKind::Pattern),
        "import_from_statement" | "future_import_statement" | "aliased_import" | "relative_import" => Role::Label,
        _ => Role::Use,
    }
}
