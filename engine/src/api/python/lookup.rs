//! Finds what a full name means in one release, through imports, aliases, `import *` and base classes.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::PythonIndex;
use super::model::{Class, Entry, Function, Kind, Module, Parameter, Reference, Table};
use crate::api::parent;
use crate::language::python::standard;

/// Of aliases of aliases. A longer chain is a circle.
const LONGEST_CHAIN: usize = 12;

#[derive(Clone)]
pub enum Found<'a> {
    Module(&'a str),
    Defined(Definition<'a>),
    /// The name is bound, to something with this full name that cannot be read.
    Opaque(String),
    /// Another library's, or Python's own.
    Foreign(String),
    /// It may be there.
    Unknown,
    Absent,
}

#[derive(Clone)]
pub struct Definition<'a> {
    pub module: &'a str,
    pub path: String,
    pub entry: &'a Entry,
}

impl<'a> Found<'a> {
    /// The same for all names of one thing.
    pub fn identity(&self) -> Option<&str> {
        match self {
            Self::Module(name) => Some(name),
            Self::Defined(Definition { path, .. }) | Self::Opaque(path) | Self::Foreign(path) => Some(path),
            Self::Unknown | Self::Absent => None,
        }
    }

    pub fn entry(&self) -> Option<&'a Entry> {
        if let Self::Defined(definition) = self { Some(definition.entry) } else { None }
    }

    pub fn function(&self) -> Option<&'a Function> {
        if let Kind::Function(function) = &self.entry()?.kind { Some(function) } else { None }
    }

    pub fn class(&self) -> Option<&'a Class> {
        if let Kind::Class(class) = &self.entry()?.kind { Some(class) } else { None }
    }
}

pub fn is_public(path: &str) -> bool {
    path.split('.').all(|part| !part.starts_with('_'))
}

impl PythonIndex {
    pub(super) fn find(&self, path: &str) -> Found<'_> {
        self.find_within(path, 0)
    }

    fn find_within(&self, path: &str, depth: usize) -> Found<'_> {
        let mut starts = std::iter::successors(Some(path), |it| Some(parent(it)).filter(|it| !it.is_empty()));
        match starts.find_map(|start| self.modules.get_key_value(start)) {
            Some((module, _)) => self.descend(Found::Module(module), &path[module.len()..], depth),
            None => Found::Foreign(path.to_owned()),
        }
    }

    fn descend<'a>(&'a self, start: Found<'a>, rest: &str, depth: usize) -> Found<'a> {
        rest.split('.').filter(|part| !part.is_empty()).fold(start, |found, part| match found {
            _ if depth > LONGEST_CHAIN => Found::Unknown,
            Found::Module(module) => self.attribute(module, part, depth),
            Found::Foreign(path) => Found::Foreign(format!("{path}.{part}")),
            Found::Absent => Found::Absent,
            _ if found.class().is_some() => self.member_within(&found, part, depth),
            _ => Found::Unknown,
        })
    }

    /// What a reference in `module` means.
    pub(super) fn follow<'a>(&'a self, reference: &Reference, module: &'a str) -> Found<'a> {
        self.follow_within(reference, module, 0)
    }

    fn follow_within<'a>(&'a self, reference: &Reference, module: &'a str, depth: usize) -> Found<'a> {
        match reference {
            Reference::Imported(path) => self.find_within(path, depth + 1),
            Reference::Global(name) if standard::is_builtin(name) && self.binding(module, name).is_none() => {
                let may_be_own =
                    self.modules[module].stars.iter().any(|it| self.modules.get(it).is_none_or(|it| it.is_dynamic));
                if may_be_own { Found::Unknown } else { Found::Foreign(format!("builtins.{name}")) }
            }
            Reference::Global(name) => self.descend(Found::Module(module), name, depth + 1),
            Reference::Member(_) => Found::Unknown,
        }
    }

    /// The module, and those from which it takes `name` by `import *`. `None` stands for another library's.
    fn suppliers<'a>(&'a self, module: &str, name: &str) -> Vec<Option<(&'a str, &'a Module)>> {
        let get = |name: &str| self.modules.get_key_value(name).map(|(name, module)| (name.as_str(), module));
        let (mut all, mut done) = (vec![get(module)], 0);
        while let Some(next) = all.get(done).copied() {
            for star in next.iter().flat_map(|(_, module)| module.stars.iter().rev()) {
                let exports = |(_, it): (_, &Module)| match it.tables.get("__all__") {
                    Some(listed) if listed.is_whole => listed.rows.contains_key(name),
                    _ => !name.starts_with('_'),
                };
                if get(star).is_none_or(exports) && all.iter().flatten().all(|(seen, _)| seen != star) {
                    all.push(get(star));
                }
            }
            done += 1;
        }
        all
    }

    /// The statement that binds the name, and its module.
    pub(super) fn binding(&self, module: &str, name: &str) -> Option<(&str, &Entry)> {
        self.suppliers(module, name).into_iter().flatten().find_map(|(module, it)| Some((module, it.names.get(name)?)))
    }

    fn attribute<'a>(&'a self, name_of_module: &'a str, name: &str, depth: usize) -> Found<'a> {
        if let Some((module, entry)) = self.binding(name_of_module, name) {
            let path = format!("{module}.{name}");
            let Kind::Alias(reference) = &entry.kind else { return Found::Defined(Definition { module, path, entry }) };
            return match (self.follow_within(reference, module, depth), reference) {
                (Found::Unknown | Found::Absent, Reference::Imported(full)) => Found::Opaque(full.clone()),
                (Found::Unknown | Found::Absent, Reference::Global(own)) => Found::Opaque(format!("{module}.{own}")),
                (found, _) => found,
            };
        }
        let (path, module) = (format!("{name_of_module}.{name}"), &self.modules[name_of_module]);
        if let Some((inner, _)) = self.modules.get_key_value(&path) {
            return Found::Module(inner);
        }
        if self.listed(name_of_module, &module.expired).any(|table| table.is_some_and(|it| it.rows.contains_key(name)))
        {
            return Found::Absent;
        }
        let suppliers = self.suppliers(name_of_module, name);
        // `__all__` can list a name by mistake, so it counts only where the module may have more than we read.
        let is_promised = |module: &Module| {
            (module.is_dynamic || module.names.contains_key("__getattr__") || !module.stars.is_empty())
                && module.tables.get("__all__").is_some_and(|it| it.rows.contains_key(name))
        };
        let served: Vec<_> = self.listed(name_of_module, &module.served).collect();
        if served.iter().flatten().any(|it| it.rows.contains_key(name))
            || suppliers.iter().flatten().any(|it| is_promised(it.1))
        {
            return Found::Opaque(path);
        }
        let is_open = |it: &Option<(_, &Module)>| it.is_none_or(|(_, it)| it.is_dynamic && !it.is_described);
        let is_imported_getattr = matches!(module.names.get("__getattr__"), Some(Entry { kind: Kind::Alias(_), .. }));
        let may_be_there = module.serves_any
            || is_imported_getattr
            || served.iter().any(|table| table.is_none_or(|table| !table.is_whole))
            || !module.is_described && suppliers.iter().any(is_open);
        if may_be_there { Found::Unknown } else { Found::Absent }
    }

    /// The tables that `module` has or imports under these names; `None` for one that cannot be read.
    pub(super) fn listed<'a>(
        &'a self,
        module: &'a str,
        names: &'a [String],
    ) -> impl Iterator<Item = Option<&'a Table>> {
        names.iter().map(move |name| match self.modules[module].names.get(name).map(|entry| &entry.kind) {
            Some(Kind::Alias(Reference::Imported(path))) => {
                let (module, name) = path.rsplit_once('.')?;
                self.modules.get(module)?.tables.get(name)
            }
            _ => self.modules[module].tables.get(name),
        })
    }

    /// The class and its bases, from the nearest, and whether those are all.
    pub(super) fn lineage<'a>(&'a self, class: &Found<'a>, depth: usize) -> (Vec<Found<'a>>, bool) {
        let (mut all, mut is_whole, mut done) = (vec![class.clone()], true, 0);
        while let Some(found @ Found::Defined(Definition { module, .. })) = all.get(done).cloned() {
            for base in found.class().iter().flat_map(|class| &class.bases) {
                let base = base.as_ref().map_or(Found::Unknown, |base| self.follow_within(base, module, depth + 3));
                match base.class() {
                    Some(_) if all.iter().all(|seen| seen.identity() != base.identity()) => all.push(base),
                    Some(_) => {}
                    None => {
                        is_whole &= matches!(base.identity(), Some("builtins.object" | "abc.ABC" | "typing.Generic"))
                    }
                }
            }
            done += 1;
        }
        (all, is_whole)
    }

    pub(super) fn member<'a>(&'a self, class: &Found<'a>, name: &str) -> Found<'a> {
        self.member_within(class, name, 0)
    }

    fn member_within<'a>(&'a self, class: &Found<'a>, name: &str, depth: usize) -> Found<'a> {
        let (lineage, is_whole) = self.lineage(class, depth);
        let declared = |name: &str| {
            lineage.iter().find_map(|owner| {
                let Found::Defined(Definition { module, path, .. }) = owner else { return None };
                let entry = owner.class()?.members.get(name)?;
                Some(Found::Defined(Definition { module, path: format!("{path}.{name}"), entry }))
            })
        };
        declared(name).unwrap_or(if is_whole && declared("__getattr__").is_none() {
            Found::Absent
        } else {
            Found::Unknown
        })
    }

    /// What a call of a function or of a class takes.
    pub(super) fn signature<'a>(&'a self, found: &Found<'a>) -> Option<&'a Function> {
        found.function().or_else(|| found.class().and_then(|_| self.member(found, "__init__").function()))
    }

    /// The same, with the keywords that a class's `__init__` hands to those of its bases.
    pub(super) fn whole_signature<'a>(&'a self, found: &Found<'a>) -> Option<Cow<'a, Function>> {
        let mut whole = Cow::Borrowed(self.signature(found)?);
        let lineage = if whole.passes_up { self.lineage(found, 0).0 } else { Vec::new() };
        let own = |class: &Found<'a>| match &class.class()?.members.get("__init__")?.kind {
            Kind::Function(function) => Some(function),
            _ => None,
        };
        for base in lineage.iter().filter_map(own).skip(1) {
            let whole = Some(whole.to_mut()).filter(|it| it.passes_up);
            let Some(whole) = whole else { break };
            whole.parameters.pop();
            whole.parameters.push(Parameter("*".to_owned(), None));
            whole.parameters.extend(base.parameters.iter().cloned());
            whole.remarks.extend(base.remarks.iter().cloned());
            whole.conversions.extend(base.conversions.iter().cloned());
            whole.copies.extend(base.copies.iter().cloned());
            whole.renames.extend(base.renames.iter().cloned());
            (whole.passes_up, whole.is_wrapped) = (base.passes_up, whole.is_wrapped || base.is_wrapped);
        }
        Some(whole)
    }

    /// The full names of the public modules, and of what they offer.
    pub(super) fn public_paths(&self) -> BTreeSet<String> {
        let mut paths = BTreeSet::new();
        for module in self.modules.keys().filter(|name| is_public(name)) {
            let (mut reached, mut done) = (vec![module], 0);
            while let Some(next) = reached.get(done).map(|name| &self.modules[*name]) {
                reached.extend(
                    next.stars
                        .iter()
                        .filter(|it| self.modules.contains_key(*it) && !reached.contains(it))
                        .collect::<Vec<_>>(),
                );
                let promised = next.tables.get("__all__").into_iter().flat_map(|all| all.rows.keys());
                let bound = next.names.iter().filter(|(_, entry)| !entry.is_incidental).map(|(name, _)| name);
                let is_name =
                    |name: &&String| is_public(name) && name.chars().all(|it| it.is_alphanumeric() || it == '_');
                let is_there = |name: &&String| done == 0 || self.attribute(module, name, 0).identity().is_some();
                paths.extend(
                    bound.chain(promised).filter(is_name).filter(is_there).map(|name| format!("{module}.{name}")),
                );
                done += 1;
            }
            paths.insert(module.clone());
        }
        paths
    }
}
