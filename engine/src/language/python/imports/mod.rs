//! Spells symbols, and writes and removes imports.
//!
//! `a.b.c` is written in full after `import a.b`, and `a.b#c` as `c` after `from a.b import c`. Either reuses what
//! the file has imported, and takes the other form if its own name is taken. `builtins.c` is plain `c`.
//! Where `c` is a module, `a.b.c` needs `import a.b.c`.

mod exports;
mod settle;
mod submodules;

pub use exports::is_imported_elsewhere;
pub(super) use settle::{may_change, settle};

use super::Resolver;
use super::scopes::{Binding, BindingKind, ScopeKind, Scopes, Variable};
use crate::base::{Answer, FileId, Refusal};
use crate::project::Project;
use crate::syntax::Node;

struct Symbol<'a> {
    /// Empty for a top-level module itself.
    module: &'a str,
    member: &'a str,
    prefers_from: bool,
    /// Whether the member is a module, which importing its package does not load.
    is_module: Answer,
}

impl<'a> Symbol<'a> {
    fn parse(project: &Project, site: Node, written: &'a str) -> Self {
        let (module, member) = written.rsplit_once(['#', '.']).unwrap_or(("", written));
        let prefers_from = written.contains('#') || module.is_empty() || module == "builtins";
        let is_module = match submodules::has(project, project.file(site.file()), module, member) {
            // Whoever writes `a.b` says that `import a` is enough.
            Answer::Unknown(_) if !prefers_from => Answer::No,
            answer => answer,
        };
        Self { module, member, prefers_from, is_module }
    }

    /// What `import` must load for the full name to work. `None` if that is not known.
    fn loaded(&self) -> Option<String> {
        match self.is_module {
            Answer::Yes => Some(self.full()),
            Answer::No => Some(self.module.to_owned()),
            Answer::Unknown(_) => None,
        }
    }

    fn full(&self) -> String {
        if self.module.is_empty() { self.member.to_owned() } else { format!("{}.{}", self.module, self.member) }
    }

    fn package(&self) -> &'a str {
        self.module.split('.').next().unwrap_or("")
    }
}

/// What an import's binding names, as it is written, and the module that its statement loads.
fn imported(binding: Binding) -> Option<(String, String)> {
    let entry = binding.name.parent().filter(|_| binding.kind == BindingKind::Import)?;
    let name = entry.field("name").unwrap_or(entry).text();
    Some(match entry.parent()?.field("module_name") {
        Some(module) => (format!("{}.{name}", module.text()), format!("{}.{name}", module.text())),
        None if entry.kind() == "aliased_import" => (name.to_owned(), name.to_owned()),
        None => (binding.name.text().to_owned(), name.to_owned()),
    })
}

/// Whether all of a variable's bindings import `name`.
fn is_import_of(variable: Variable, name: &str) -> bool {
    variable.bindings().all(|binding| imported(binding).is_some_and(|(found, _)| found == name))
}

/// Whether an import has run by the time that `site` does.
fn has_run(scopes: &Scopes, binding: Binding, site: Node) -> bool {
    let Some(block) = binding.name.ancestor(&["block", "module"]) else { return false };
    let mut outer = std::iter::successors(Some(scopes.scope_at(site)), |scope| scope.parent());
    let runs_later = block.kind() == "module" && outer.any(|scope| scope.kind() == ScopeKind::Function);
    block.contains(site) && (runs_later || binding.name.end() <= site.start())
}

/// How the imports that the file has let `symbol` be written at `site`.
fn existing(scopes: &Scopes, site: Node, symbol: &Symbol) -> Option<String> {
    let (scope, full) = (scopes.scope_at(site), symbol.full());
    let entries = scopes.imports().flat_map(|statement| statement.fields("name"));
    let names = entries.filter_map(|entry| entry.field("alias").or(entry.named_child(0)));
    let spellings = names.filter_map(|name| {
        let binding = Binding { kind: BindingKind::Import, name };
        let (target, loaded) = imported(binding)?;
        let rest = full.strip_prefix(&target).filter(|rest| rest.is_empty() || rest.starts_with('.'))?;
        let is_loaded = match symbol.is_module {
            Answer::No => rest.matches('.').count() <= 1 || loaded == symbol.module || symbol.module == "os.path",
            _ => rest.is_empty() || loaded == full,
        };
        let variable = scope.lookup(name.text()).filter(|&variable| Some(variable) == scopes.variable(name))?;
        (is_loaded && is_import_of(variable, &target) && has_run(scopes, binding, site))
            .then(|| format!("{}{rest}", name.text()))
    });
    spellings.min_by_key(String::len)
}

pub(super) fn spell(project: &Project, site: Node, name: &str) -> Result<String, Refusal> {
    let symbol = Symbol::parse(project, site, name);
    let Some(scopes) = Resolver::new(project).scopes(site) else { return Ok(symbol.full()) };
    let site = scopes.own(site);
    let is_free = |name: &str, meaning: &str| match scopes.scope_at(site).lookup(name) {
        Some(variable) => variable.scope().kind() == ScopeKind::Module && is_import_of(variable, meaning),
        None => true,
    };
    let is_plain = is_free(symbol.member, &symbol.full());
    if symbol.module == "builtins" && is_plain {
        return Ok(symbol.member.to_owned());
    }
    if let Some(text) = existing(scopes, site, &symbol) {
        return Ok(text);
    }
    // A new import must not capture the uses of a builtin that both versions have.
    let captures = || matches!(symbol.member, "open" | "compile" | "pow" | "filter" | "format" | "abs");
    // The name of an import that the site uses passes to the symbol, unless Python 2 is being ported.
    let moves = || {
        scopes.scope_at(site).lookup(symbol.member).is_some_and(|old| {
            old.scope().kind() == ScopeKind::Module
                && old.bindings().all(|binding| binding.kind == BindingKind::Import)
                && old.uses_within(site.range()).next().is_some()
                && symbol.module != "builtins"
                && !symbol.module.is_empty()
                && !project.file(site.file()).is_old_dialect()
        })
    };
    let short = ((is_plain && !captures()) || moves()).then(|| symbol.member.to_owned());
    let has_long_form = !symbol.module.is_empty() && symbol.loaded().is_some();
    let long = (has_long_form && is_free(symbol.package(), symbol.package())).then(|| symbol.full());
    let spelled = if symbol.prefers_from { short.or(long) } else { long.or(short) };
    spelled.ok_or_else(|| {
        Refusal::new("name-clash", format!("`{}` is needed, but its name means something else here", symbol.full()))
    })
}

/// A symbol can be the module of an import. In place of an imported name it would bind another one.
pub(super) fn spell_in_import(slot: Node, symbol: &str) -> Option<String> {
    let name =
        slot.parent().filter(|name| name.kind() == "dotted_name" && name.start() == slot.start()).unwrap_or(slot);
    let is_aliased = name.parent().is_some_and(|entry| entry.kind() == "aliased_import") && name.field_name() == "name";
    // A fix's own `import` has no file.
    let is_whole_import = name.ancestor(&["import_statement"]).is_some() && (is_aliased || slot.file() == FileId::NONE);
    (name.field_name() == "module_name" || is_whole_import).then(|| symbol.replace('#', "."))
}
