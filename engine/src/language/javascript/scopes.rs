//! The variables of one file: where each is declared, assigned and used.

use rustc_hash::FxHashMap;

use super::binding::Binding;
use crate::project::Project;
use crate::syntax::javascript::nodes::{FUNCTIONS, is_written, string_value};
use crate::syntax::{Node, NodeId, Tree};

#[derive(Debug, Default)]
pub struct Variable {
    /// The names that declare it. A `var` or a function may be declared twice.
    pub declarations: Vec<NodeId>,
    pub writes: Vec<NodeId>,
    /// Every mention but the declarations, writes included.
    pub uses: Vec<NodeId>,
}

type Names = FxHashMap<Box<str>, usize>;

#[derive(Default)]
pub struct Scopes {
    variables: Vec<Variable>,
    values: FxHashMap<NodeId, Names>,
    /// Interfaces and type aliases, which hide no value.
    types: FxHashMap<NodeId, Names>,
    mentions: FxHashMap<NodeId, usize>,
    globals: FxHashMap<Box<str>, Vec<NodeId>>,
    has_with: bool,
}

const BLOCKS: &[&str] = &["program", "statement_block", "for_statement", "for_in_statement", "switch_body"];

fn is_name(node: Node) -> bool {
    matches!(
        node.kind(),
        "identifier" | "type_identifier" | "shorthand_property_identifier" | "shorthand_property_identifier_pattern"
    )
}

/// Whether a name is that of something in another module or namespace, and so of no variable here.
fn is_foreign(name: Node) -> bool {
    name.parent().is_some_and(|parent| match parent.kind() {
        "import_specifier" => name.field_name() == "name" && parent.field("alias").is_some(),
        "export_specifier" => {
            name.field_name() == "alias"
                || parent.ancestor(&["export_statement"]).is_some_and(|export| export.field("source").is_some())
        }
        "namespace_export" => true,
        "nested_type_identifier" => name.field_name() == "name",
        "jsx_opening_element" | "jsx_closing_element" | "jsx_self_closing_element" => {
            name.text().starts_with(char::is_lowercase)
        }
        _ => false,
    })
}

/// Where a `var` at `node` is hoisted to: the body of the function or namespace round it, or the file.
fn hoisted(node: Node<'_>) -> Option<Node<'_>> {
    let is_body = |block: &Node| {
        block.parent().is_none_or(|owner| {
            block.kind() == "statement_block"
                && (FUNCTIONS.contains(&owner.kind())
                    || matches!(owner.kind(), "class_static_block" | "internal_module" | "module"))
        })
    };
    node.ancestors().find(is_body)
}

fn is_strict(node: Node) -> bool {
    node.ancestors().any(|outer| {
        let mut directives =
            outer.named_children().skip_while(|first| first.kind() == "hash_bang_line").map_while(|statement| {
                string_value(statement.named_child(0).filter(|_| statement.kind() == "expression_statement")?)
            });
        outer.kind() == "class_body"
            || directives.any(|directive| directive == "use strict")
            || (outer.parent().is_none() && crate::syntax::javascript::nodes::has_module_syntax(outer))
    })
}

/// The node whose scope `name` is declared in, if it is a declaration.
fn declaring_scope(name: Node<'_>) -> Option<Node<'_>> {
    let binding = Binding::of(name);
    if let Some((function, _)) = binding.parameter() {
        return Some(function);
    }
    let owner = binding.pattern.parent()?;
    let block = || owner.ancestor(BLOCKS);
    let scope = match (owner.kind(), binding.pattern.field_name()) {
        ("variable_declarator", "name") if owner.parent()?.kind() == "variable_declaration" => hoisted(owner),
        ("for_in_statement", "left") if owner.field("kind")?.kind() == "var" => hoisted(owner),
        ("for_in_statement", "left")
        | ("catch_clause", "parameter")
        | ("function_expression" | "generator_function" | "class", "name") => Some(owner),
        // Outside strict mode a function in a block is a `var` too.
        ("function_declaration", "name") if block() != hoisted(owner) && !is_strict(owner) => hoisted(owner),
        (
            "variable_declarator"
            | "function_declaration"
            | "generator_function_declaration"
            | "class_declaration"
            | "abstract_class_declaration"
            | "enum_declaration"
            | "internal_module"
            | "interface_declaration"
            | "type_alias_declaration",
            "name",
        )
        | ("import_clause" | "namespace_import" | "import_specifier" | "import_require_clause", _) => block(),
        ("import_alias", _) if owner.named_child(0) == Some(name) => block(),
        _ => None,
    }?;
    // `declare const process` describes a global, and makes no variable.
    let is_ambient = owner.ancestors().take(2).any(|outer| outer.kind() == "ambient_declaration");
    (!is_ambient).then_some(scope)
}

impl Scopes {
    /// Those of the file that `node` is in.
    pub fn of<'p>(project: &'p Project, node: Node) -> &'p Self {
        project.file(node.file()).memo(|| Self::build(node.tree()))
    }

    fn build(tree: &Tree) -> Self {
        let mut scopes = Self::default();
        for name in tree.root().descendants().filter(|&node| is_name(node) && !is_foreign(node)) {
            if let Some(scope) = declaring_scope(name) {
                scopes.declare(scope, name);
            }
        }
        let mut open: Vec<Node> = Vec::new();
        for node in tree.root().descendants() {
            while open.pop_if(|scope| !scope.contains(node)).is_some() {}
            scopes.has_with |= node.kind() == "with_statement";
            if !node.is_leaf() {
                let is_scope = scopes.values.contains_key(&node.id()) || scopes.types.contains_key(&node.id());
                open.extend(is_scope.then_some(node));
            } else if is_name(node) && !is_foreign(node) && !scopes.mentions.contains_key(&node.id()) {
                scopes.mention(&open, node);
            }
        }
        scopes
    }

    fn declare(&mut self, mut scope: Node, name: Node) {
        let owner = name.parent().map_or("", Node::kind);
        let is_type = matches!(owner, "interface_declaration" | "type_alias_declaration");
        let table = if is_type { &mut self.types } else { &mut self.values };
        // A `var` of a parameter's name is that parameter.
        if let Some(function) = scope.parent().filter(|function| FUNCTIONS.contains(&function.kind()))
            && table.get(&function.id()).is_some_and(|names| names.contains_key(name.text()))
            && function.field("name").is_none_or(|own| own.text() != name.text())
        {
            scope = function;
        }
        let index = *table.entry(scope.id()).or_default().entry(name.text().into()).or_insert(self.variables.len());
        if index == self.variables.len() {
            self.variables.push(Variable::default());
        }
        self.variables[index].declarations.push(name.id());
        self.mentions.insert(name.id(), index);
    }

    fn mention(&mut self, open: &[Node], name: Node) {
        let find = |table: &FxHashMap<NodeId, Names>| {
            open.iter().rev().find_map(|scope| table.get(&scope.id())?.get(name.text()).copied())
        };
        let may_be_type =
            name.kind() == "type_identifier" || name.parent().is_some_and(|parent| parent.kind() == "export_specifier");
        let Some(index) = find(&self.values).or_else(|| find(&self.types).filter(|_| may_be_type)) else {
            return self.globals.entry(name.text().into()).or_default().push(name.id());
        };
        self.mentions.insert(name.id(), index);
        let variable = &mut self.variables[index];
        variable.uses.push(name.id());
        variable.writes.extend((is_written(name) || name.kind().ends_with("_pattern")).then(|| name.id()));
    }

    /// The variable that a name declares or mentions; `None` for a global.
    pub fn variable(&self, name: Node) -> Option<&Variable> {
        self.mentions.get(&name.id()).map(|&index| &self.variables[index])
    }

    /// What `name` would mean at `site`.
    pub fn lookup(&self, site: Node, name: &str) -> Option<&Variable> {
        let mut scopes = std::iter::once(site).chain(site.ancestors());
        scopes.find_map(|scope| self.values.get(&scope.id())?.get(name)).map(|&index| &self.variables[index])
    }

    /// Each variable that holds a value, with the node of its scope.
    pub(super) fn values(&self) -> impl Iterator<Item = (NodeId, &Variable)> {
        self.values.iter().flat_map(move |(&scope, names)| names.values().map(move |&it| (scope, &self.variables[it])))
    }

    pub fn variables(&self) -> &[Variable] {
        &self.variables
    }

    /// The mentions of a name that nothing in the file declares.
    pub fn global_uses(&self, name: &str) -> &[NodeId] {
        self.globals.get(name).map_or(&[], Vec::as_slice)
    }

    /// Whether the object of a `with` statement may supply `name`.
    pub fn is_under_with(&self, name: Node) -> bool {
        let mut outwards = std::iter::once(name).chain(name.ancestors());
        self.has_with
            && outwards.any(|inner| {
                inner.field_name() == "body" && inner.parent().is_some_and(|outer| outer.kind() == "with_statement")
            })
    }
}
