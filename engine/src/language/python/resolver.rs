//! What a name or an attribute refers to, across the project.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::scopes::{Binding, BindingKind, Scopes, Variable};
use super::{Class, modules, standard};
use crate::base::{Answer, FileId};
use crate::project::{File, Project};
use crate::syntax::Node;

/// How many imports and aliases are followed for one question. It also ends cycles.
const MAX_STEPS: usize = 200;

/// One thing that an expression may refer to.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Target<'p> {
    /// A module outside the project, or a member of one, by its full name. Builtins are `builtins.len`.
    External(String),
    /// The same, if the module of a star import has such a member.
    Starred(String),
    Module(FileId),
    /// A function, class, variable or parameter of the project.
    Binding(Binding<'p>),
    /// An attribute of a value, or any other expression.
    Value,
}

/// Answers questions about names. It is only a view of the project, so it costs nothing to make.
#[derive(Clone, Copy)]
pub struct Resolver<'p> {
    project: &'p Project,
}

impl<'p> Resolver<'p> {
    pub fn new(project: &'p Project) -> Self {
        Self { project }
    }

    pub fn project(self) -> &'p Project {
        self.project
    }

    /// Those of the file that holds `node`.
    pub fn scopes(self, node: Node) -> Option<&'p Scopes> {
        (node.file() != FileId::NONE).then(|| Scopes::of(self.project.file(node.file())))?
    }

    pub fn variable(self, identifier: Node) -> Option<Variable<'p>> {
        self.scopes(identifier)?.variable(identifier)
    }

    /// Whether an identifier is the builtin of its own name, not hidden by a binding or a star import.
    pub fn is_builtin(self, identifier: Node) -> bool {
        self.scopes(identifier).is_some_and(|scopes| {
            let is_own = |target: &Target| matches!(target, Target::External(name) if name.strip_prefix("builtins.") == Some(identifier.text()));
            scopes.is_free(identifier)
                && (scopes.star_imports().next().is_none() || self.targets(identifier).iter().all(is_own))
        })
    }

    /// All that a name or a chain of attributes may be, through imports, re-exports and aliases such as `a = b.c`.
    /// There are several where the name is bound more than once, as in `try: import a` and `except: import b as a`.
    pub fn targets(self, node: Node) -> Vec<Target<'p>> {
        let Some(scopes) = self.scopes(node) else { return vec![Target::Value] };
        Search::new(self).expression(scopes.own(node))
    }

    /// The full dotted name of a module, or of what a module or a class defines, if it can only be one thing.
    pub fn full_name(self, node: Node) -> Option<String> {
        match &self.targets(node)[..] {
            [only] => self.name_of(only),
            _ => None,
        }
    }

    /// Whether `node` is the thing of this full name. It is unknown if only some of its bindings are.
    pub fn resolves(self, node: Node, name: &str) -> Answer {
        let targets = self.targets(node);
        let is_it = |target: &Target<'p>| self.name_of(target).is_some_and(|found| found == name);
        let rivals = targets.iter().filter(|target| !is_it(target) && !matches!(target, Target::Starred(_)));
        match (targets.iter().any(is_it), rivals.count()) {
            (false, _) => Answer::No,
            (true, 0) => Answer::Yes,
            (true, _) => Answer::Unknown(format!("`{}` is `{name}` on only some paths", node.text())),
        }
    }

    pub fn name_of(self, target: &Target<'p>) -> Option<String> {
        match target {
            Target::External(name) | Target::Starred(name) => Some(name.clone()),
            Target::Module(file) => Some(modules::name_of(self.project, self.project.file(*file))),
            Target::Binding(binding) => {
                let mut parts = vec![binding.name.text()];
                let mut scope = self.variable(binding.name)?.scope();
                while let Some(outer) = scope.parent() {
                    let class = Some(scope.node()).filter(|node| node.kind() == "class_definition")?;
                    parts.push(class.field("name")?.text());
                    scope = outer;
                }
                let module = modules::name_of(self.project, self.project.file(binding.name.file()));
                Some(parts.into_iter().rev().fold(module, |name, part| format!("{name}.{part}")))
            }
            Target::Value => None,
        }
    }

    /// What `owner.name` may be.
    pub fn member(self, owner: &Target<'p>, name: &str) -> Vec<Target<'p>> {
        Search::new(self).member(owner, name)
    }

    /// What a binding gives its name: for an import or an alias what that leads to, else the binding itself.
    pub fn follow(self, binding: Binding<'p>) -> Vec<Target<'p>> {
        Search::new(self).binding(binding)
    }

    /// The module that a `dotted_name` or `relative_import` of an import statement means.
    pub fn module(self, name: Node) -> Target<'p> {
        self.module_prefix(name, usize::MAX)
    }

    /// Whether Python 2 finds the module of this `dotted_name` beside the file, which Python 3 does not.
    pub fn is_implicit_relative(self, name: Node) -> bool {
        let first = name.named_child(0).filter(|_| name.kind() == "dotted_name");
        first.is_some_and(|first| self.sibling(name, first.text()).is_some())
    }

    fn sibling(self, site: Node, name: &str) -> Option<&'p File> {
        let file = self.project.file(site.file());
        let is_implicit = file.is_old_dialect() && !self.scopes(site)?.has_future("absolute_import");
        is_implicit.then(|| modules::sibling(self.project, file, name))?
    }

    /// The module of the first `length` parts of a name. Every use of an imported name asks, so answers are kept.
    fn module_prefix(self, name: Node, length: usize) -> Target<'p> {
        struct Known(Vec<Mutex<FxHashMap<String, Result<FileId, String>>>>);
        let known = self.project.memo(|| Known(self.project.files().map(|_| Mutex::default()).collect()));
        let known = || known.0[name.file().index()].lock().unwrap_or_else(PoisonError::into_inner);
        let key = name.named_child(0).filter(|_| length == 1).unwrap_or(name).text();
        let kept = known().get(key).cloned();
        let found = kept.unwrap_or_else(|| {
            let found = self.find_module(name, length);
            known().insert(key.to_owned(), found.clone());
            found
        });
        found.map_or_else(Target::External, Target::Module)
    }

    /// The project's file, or else the full name.
    fn find_module(self, name: Node, length: usize) -> Result<FileId, String> {
        let file = self.project.file(name.file());
        let dotted = if name.kind() == "relative_import" { name.child_of_kind("dotted_name") } else { Some(name) };
        let parts: Vec<_> = dotted.into_iter().flat_map(Node::named_children).take(length).map(Node::text).collect();
        let first = match (name.child_of_kind("import_prefix"), parts.first()) {
            (Some(dots), first) => {
                let folder = modules::relative_folder(file, dots.text().matches('.').count());
                modules::in_folder(self.project, folder, first.copied())
            }
            (None, Some(first)) => self.sibling(name, first).or_else(|| modules::top_level(self.project, file, first)),
            (None, None) => None,
        };
        let step = |package: &'p File, part: &&str| modules::submodule(self.project, package, part);
        match (first.and_then(|first| parts.iter().skip(1).try_fold(first, step)), &parts[..]) {
            (Some(found), _) => Ok(found.id()),
            _ if name.kind() == "relative_import" => Err(name.text().to_owned()),
            (None, ["__builtin__" | "exceptions"]) => Err("builtins".to_owned()),
            (None, _) => Err(parts.join(".")),
        }
    }
}

struct Search<'p> {
    resolver: Resolver<'p>,
    steps: usize,
    /// The modules whose star imports are being searched.
    open: Vec<FileId>,
}

impl<'p> Search<'p> {
    fn new(resolver: Resolver<'p>) -> Self {
        Self { resolver, steps: 0, open: Vec::new() }
    }

    fn each<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        find: impl Fn(&mut Self, T) -> Vec<Target<'p>>,
    ) -> Vec<Target<'p>> {
        let mut found = Vec::new();
        for target in items.into_iter().flat_map(|item| find(self, item)) {
            if !found.contains(&target) {
                found.push(target);
            }
        }
        found
    }

    fn expression(&mut self, node: Node<'p>) -> Vec<Target<'p>> {
        match (node.kind(), node.named_child(0), node.named_child(1)) {
            ("identifier", ..) => self.name(node),
            ("parenthesized_expression", Some(inner), _) => self.expression(inner),
            ("attribute", Some(object), Some(name)) => {
                let owners = self.expression(object);
                self.each(&owners, |search, owner| search.member(owner, name.text()))
            }
            _ => vec![Target::Value],
        }
    }

    fn name(&mut self, name: Node<'p>) -> Vec<Target<'p>> {
        let Some(scopes) = self.resolver.scopes(name) else { return vec![Target::Value] };
        if let Some(variable) = scopes.variable(name) {
            let own = variable.binding_at(name).filter(|binding| binding.kind != BindingKind::Augmented);
            let mut bindings = own.map_or_else(|| variable.reaching_nearby(name).0, |own| vec![own]);
            // The same import, made many times, leads to the same place.
            let import =
                |binding: &Binding<'p>| binding.name.parent()?.parent().filter(|_| binding.kind == BindingKind::Import);
            bindings.dedup_by(|a, b| import(a).zip(import(b)).is_some_and(|(a, b)| a.text() == b.text()));
            return self.each(bindings, Self::binding);
        }
        if !scopes.is_free(name) {
            return vec![Target::Value];
        }
        let mut found = self.starred(scopes, name.text());
        if standard::is_builtin(name.text()) {
            found.retain(|target| !matches!(target, Target::Starred(name) if !hides_builtin(name)));
        }
        if found.is_empty() { vec![Target::External(format!("builtins.{}", name.text()))] } else { found }
    }

    fn starred(&mut self, scopes: &'p Scopes, name: &str) -> Vec<Target<'p>> {
        let mut possible = Vec::new();
        if self.open.contains(&scopes.tree().file()) {
            return possible;
        }
        self.open.push(scopes.tree().file());
        for module in scopes.star_imports().rev().filter_map(|statement| statement.field("module_name")) {
            let found = match self.resolver.module(module) {
                Target::External(module) => vec![Target::Starred(module + "." + name)],
                Target::Module(file) => self.exported(self.resolver.project.file(file), name),
                _ => Vec::new(),
            };
            if found.iter().any(|target| !matches!(target, Target::Starred(_))) {
                possible = found;
                break;
            }
            possible.extend(found);
        }
        self.open.pop();
        possible
    }

    fn exported(&mut self, module: &'p File, name: &str) -> Vec<Target<'p>> {
        let found = self.in_module(module, name);
        let is_public =
            |scopes: &Scopes| scopes.declared_exports().map_or(!name.starts_with('_'), |all| all.contains(&name));
        if !found.is_empty() && Scopes::of(module).is_some_and(is_public) { found } else { Vec::new() }
    }

    fn in_module(&mut self, module: &'p File, name: &str) -> Vec<Target<'p>> {
        self.steps += 1;
        let Some(scopes) = Scopes::of(module).filter(|_| self.steps < MAX_STEPS) else { return Vec::new() };
        match scopes.module().get(name) {
            Some(variable) => self.each(variable.bindings(), Self::binding),
            None => self.starred(scopes, name),
        }
    }

    fn binding(&mut self, binding: Binding<'p>) -> Vec<Target<'p>> {
        self.steps += 1;
        let is_definition = |target: &Target| match target {
            Target::Binding(other) => other.definition().is_some(),
            other => *other != Target::Value,
        };
        let found = match (binding.kind, binding.value()) {
            _ if self.steps >= MAX_STEPS => None,
            (BindingKind::Import, _) => self.import(binding.name),
            (_, Some(value)) if matches!(value.kind(), "identifier" | "attribute") => {
                Some(self.expression(value)).filter(|found| found.iter().all(is_definition))
            }
            _ => None,
        };
        found.unwrap_or_else(|| vec![Target::Binding(binding)])
    }

    fn import(&mut self, name: Node<'p>) -> Option<Vec<Target<'p>>> {
        let entry = name.parent()?;
        let imported = entry.field("name").unwrap_or(entry);
        let Some(from) = entry.parent()?.field("module_name") else {
            let length = if entry.kind() == "aliased_import" { usize::MAX } else { 1 };
            return Some(vec![self.resolver.module_prefix(imported, length)]);
        };
        let (module, project) = (self.resolver.module(from), self.resolver.project);
        // In a package's own `__init__.py`, `from . import x` is the binding that `x` would be looked up as.
        if module == Target::Module(name.file()) {
            return Some(vec![Target::Module(
                modules::submodule(project, project.file(name.file()), imported.text())?.id(),
            )]);
        }
        Some(self.member(&module, imported.text()))
    }

    fn member(&mut self, owner: &Target<'p>, name: &str) -> Vec<Target<'p>> {
        let project = self.resolver.project;
        let found = match owner {
            Target::External(owner) => vec![Target::External(format!("{owner}.{name}"))],
            Target::Starred(owner) => vec![Target::Starred(format!("{owner}.{name}"))],
            Target::Module(file) => {
                let found = self.in_module(project.file(*file), name);
                let is_certain = found.iter().any(|target| !matches!(target, Target::Starred(_)));
                match modules::submodule(project, project.file(*file), name) {
                    Some(submodule) if !is_certain => vec![Target::Module(submodule.id())],
                    _ => found,
                }
            }
            Target::Binding(binding) => {
                let class = binding.definition().and_then(|node| Class::new(self.resolver, node));
                let variable = class.and_then(|class| class.own(name));
                self.each(variable.into_iter().flat_map(Variable::bindings), Self::binding)
            }
            Target::Value => Vec::new(),
        };
        if found.is_empty() { vec![Target::Value] } else { found }
    }
}

/// Whether a star import is known to bring this member, which has a builtin's name.
fn hides_builtin(full_name: &str) -> bool {
    let Some((module, name)) = full_name.rsplit_once('.') else { return false };
    match module {
        "os" | "io" | "codecs" | "gzip" => name == "open",
        "math" | "operator" => name == "pow",
        "re" => name == "compile",
        "functools" => name == "reduce",
        "numpy" | "pylab" | "scipy" => matches!(name, "sum" | "any" | "all"),
        "builtins" | "future.builtins" | "future_builtins" => matches!(name, "map" | "filter" | "zip" | "hex" | "oct"),
        _ => false,
    }
}
