//! From variables and imports to their declarations.

use rustc_hash::FxHashSet;

use super::{Declaration, Search, decorators, definition_of};
use crate::base::FileId;
use crate::language::python::{Binding, BindingKind, Scopes, modules, standard};
use crate::project::File;
use crate::syntax::Node;

pub(super) const IMPORTS: &[&str] = &["import_statement", "import_from_statement", "future_import_statement"];

type Declarations<'p> = Vec<Declaration<'p>>;

impl<'p> Search<'p> {
    /// For an identifier that uses or binds a variable.
    pub(super) fn variable(&mut self, name: Node<'p>) -> Declarations<'p> {
        let Some(variable) = self.resolver.variable(name) else { return self.visible(name, name.text()) };
        let own = variable.bindings().find(|binding| binding.name == name && binding.kind != BindingKind::Augmented);
        let mut bindings = own.map_or_else(|| variable.reaching(name), |own| vec![own]);
        if bindings.iter().all(|binding| binding.kind == BindingKind::Augmented) {
            bindings = variable.bindings().collect();
        }
        self.bound(bindings)
    }

    /// What `name` would mean at `site`, whether or not it is bound by then, as in an annotation.
    pub(super) fn visible(&mut self, site: Node<'p>, name: &str) -> Declarations<'p> {
        let Some(scopes) = self.resolver.scopes(site) else { return Vec::new() };
        let found = match scopes.scope_at(site).lookup(name) {
            Some(variable) => self.bound(variable.bindings()),
            None => self.starred(scopes, name),
        };
        if found.is_empty() && standard::is_builtin(name) {
            return vec![Declaration::Outside(format!("builtins.{name}"))];
        }
        found
    }

    /// What bindings of one variable lead to, without updates and `@overload`s if there is anything else.
    pub(super) fn bound(&mut self, bindings: impl IntoIterator<Item = Binding<'p>>) -> Declarations<'p> {
        let is_secondary = |binding: &Binding| {
            binding.kind == BindingKind::Augmented
                || definition_of(binding.name).is_some_and(|found| decorators(found).any(|name| name == "overload"))
        };
        let (secondary, primary): (Vec<_>, Vec<_>) = bindings.into_iter().partition(is_secondary);
        self.each(if primary.is_empty() { secondary } else { primary }, |search, binding| match binding.kind {
            BindingKind::Import => search.guarded(binding.name, |search| search.imported(binding.name)),
            _ => vec![Declaration::Name(binding.name)],
        })
    }

    /// For any identifier of an import statement.
    pub(super) fn imported(&mut self, name: Node<'p>) -> Declarations<'p> {
        let (Some(statement), Some(entry)) = (name.ancestor(IMPORTS), name.parent()) else { return Vec::new() };
        let dotted = entry.field("name").unwrap_or(entry);
        let length = dotted.named_children().position(|part| part == name).map_or(usize::MAX, |index| index + 1);
        match statement.field("module_name") {
            Some(module) if module.contains(name) => Vec::from_iter(self.module(module, length)),
            Some(module) => match self.module(module, usize::MAX) {
                // In a package's own `__init__.py`, `from . import x` is the binding that `x` would be looked up as.
                Some(Declaration::Module(file)) if file == name.file() => {
                    Vec::from_iter(self.submodule(file, dotted.text()))
                }
                Some(module) => self.in_namespace(&module, dotted.text()),
                None => Vec::new(),
            },
            None => Vec::from_iter(self.module(dotted, length)),
        }
    }

    /// The module of the first `length` parts of a `dotted_name` or `relative_import`.
    fn module(&self, name: Node<'p>, length: usize) -> Option<Declaration<'p>> {
        let project = self.resolver.project();
        let file = project.file(name.file());
        let dotted = if name.kind() == "relative_import" { name.child_of_kind("dotted_name") } else { Some(name) };
        let parts: Vec<_> = dotted.into_iter().flat_map(Node::named_children).take(length).map(Node::text).collect();
        let (first, rest) = match name.child_of_kind("import_prefix") {
            Some(dots) => {
                let folder = modules::relative_folder(file, dots.text().matches('.').count());
                let package = modules::in_folder(project, folder, None);
                (
                    package.map_or(Declaration::Folder(folder.to_owned()), |file| Declaration::Module(file.id())),
                    &parts[..],
                )
            }
            None => (self.top_level(file, parts.first()?), &parts[1..]),
        };
        let found = rest.iter().try_fold(first, |package, part| match package {
            Declaration::Module(file) => self.submodule(file, part),
            Declaration::Folder(folder) => self.in_folder(&folder, part),
            Declaration::Outside(name) => Some(Declaration::Outside(format!("{name}.{part}"))),
            Declaration::Name(_) => None,
        });
        // A folder or a script may only share its name with an installed package.
        found.or_else(|| (name.kind() == "dotted_name").then(|| Declaration::Outside(parts.join("."))))
    }

    /// Beyond the resolver's answer: packages without `__init__.py`, and Python 2's imports of a sibling.
    fn top_level(&self, file: &'p File, name: &str) -> Declaration<'p> {
        let project = self.resolver.project();
        let found = modules::top_level(project, file, name).map(|found| Declaration::Module(found.id()));
        let guessed = || {
            let in_root = ["", "src"].into_iter().find_map(|root| self.in_folder(root, name));
            in_root.or_else(|| modules::sibling(project, file, name).map(|found| Declaration::Module(found.id())))
        };
        found
            .or_else(|| (!standard::is_module(name)).then(guessed)?)
            .unwrap_or_else(|| Declaration::Outside(name.to_owned()))
    }

    fn submodule(&self, package: FileId, name: &str) -> Option<Declaration<'p>> {
        let package = self.resolver.project().file(package);
        modules::is_package(package).then(|| self.in_folder(package.folder(), name))?
    }

    fn in_folder(&self, folder: &str, name: &str) -> Option<Declaration<'p>> {
        struct Folders(FxHashSet<String>);
        let project = self.resolver.project();
        let path = if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") };
        let stub = || project.find(&format!("{path}.pyi"));
        if let Some(file) = modules::in_folder(project, folder, Some(name)).or_else(stub) {
            return Some(Declaration::Module(file.id()));
        }
        let folders = project.memo(|| {
            let paths = project.files().map(File::path).filter(|path| path.ends_with(".py"));
            let all: FxHashSet<_> =
                paths.flat_map(|path| path.match_indices('/').map(|(end, _)| &path[..end])).collect();
            Folders(all.into_iter().map(str::to_owned).collect())
        });
        folders.0.contains(&path).then_some(Declaration::Folder(path))
    }

    /// The member `name` of a module or a package.
    pub(super) fn in_namespace(&mut self, namespace: &Declaration<'p>, name: &str) -> Declarations<'p> {
        match namespace {
            Declaration::Module(file) => {
                let found = self.in_module(self.resolver.project().file(*file), name);
                if found.is_empty() { Vec::from_iter(self.submodule(*file, name)) } else { found }
            }
            Declaration::Folder(folder) => Vec::from_iter(self.in_folder(folder, name)),
            Declaration::Outside(owner) => vec![Declaration::Outside(format!("{owner}.{name}"))],
            Declaration::Name(_) => Vec::new(),
        }
    }

    fn in_module(&mut self, module: &'p File, name: &str) -> Declarations<'p> {
        // Behind a star import are many modules, and most need not be parsed.
        let has_star = |text: &str| text.split("import").skip(1).any(|rest| rest.trim_start().starts_with('*'));
        let may_have = module.text().is_ok_and(|text| text.contains(name) || has_star(text));
        let Some(scopes) = may_have.then(|| Scopes::of(module)).flatten() else { return Vec::new() };
        match scopes.module().get(name) {
            Some(variable) => self.bound(variable.bindings()),
            None => self.starred(scopes, name),
        }
    }

    fn starred(&mut self, scopes: &'p Scopes, name: &str) -> Declarations<'p> {
        for statement in scopes.star_imports().rev() {
            let source = statement.field("module_name").and_then(|source| self.module(source, usize::MAX));
            let Some(Declaration::Module(module)) = source else { continue };
            let module = self.resolver.project().file(module);
            let found = self.guarded(statement, |search| search.in_module(module, name));
            // `__all__` may be computed, so only a list of strings without the name rules it out.
            let is_public = |scopes: &Scopes| match scopes.declared_exports() {
                Some(all) if !all.is_empty() => all.contains(&name) || scopes.star_imports().next().is_some(),
                _ => !name.starts_with('_'),
            };
            if !found.is_empty() && Scopes::of(module).is_some_and(is_public) {
                return found;
            }
        }
        Vec::new()
    }
}
