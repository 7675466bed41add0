//! Settles a file's imports at the end of a phase.
//!
//! Rules write symbols by their full names. Here each is shortened and imported unless its simple name means
//! something else, and the released imports that nothing uses any more are removed.

mod layout;
mod usage;

use std::ops::Range;

use super::Resolver;
use super::model::{qualified, qualifier, simple_name};
use super::resolve::{Namespace, Sight};
use super::source::{Import, shapes};
use crate::base::Refusal;
use crate::edit::Edit;
use crate::language::ImportRequest;
use crate::syntax::Node;
use usage::Usage;

const NAMESPACES: [Namespace; 3] = [Namespace::Type, Namespace::Field, Namespace::Method];

struct Existing<'t> {
    node: Node<'t>,
    import: Import,
    fate: Fate,
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Kept,
    /// Only Javadoc uses it, so it gives way to a symbol of the same name.
    Documented,
    Removed,
}

struct Settlement<'a> {
    java: Resolver<'a>,
    root: Node<'a>,
    usage: Usage<'a>,
    existing: Vec<Existing<'a>>,
    added: Vec<Import>,
    /// The simple names that symbols were shortened to, with their full names.
    taken: Vec<(Namespace, &'a str)>,
}

/// The full name, unless a variable hides its package while the class's simple name is taken too.
pub(super) fn spell(java: Resolver, site: Node, symbol: &str) -> Result<String, Refusal> {
    let domain = symbol.split('.').next().unwrap_or(symbol);
    if matches!(java.variable_in_scope(domain, site), Ok(Some(_))) && !shapes::is_type(site) {
        let class = if java.names_class(symbol, site) { symbol } else { qualifier(symbol) };
        let name = simple_name(class);
        let is_taken = java.class_in_scope(name, site).map_or(true, |found| found.is_some_and(|it| it.name() != class));
        if is_taken || java.sight(class, Namespace::Type, site) == Sight::Other {
            let reason = format!("`{name}` means something else here, and the variable `{domain}` hides `{class}`");
            return Err(Refusal::new("name-clash", reason));
        }
    }
    Ok(symbol.to_owned())
}

pub(super) fn settle<'a>(java: Resolver<'a>, root: Node<'a>, request: &ImportRequest<'a>) -> Vec<Edit> {
    let sites: Vec<_> =
        request.wanted.iter().filter_map(|(range, symbol)| Some((site_of(root, range, symbol)?, *symbol))).collect();
    let existing =
        shapes::imports(root).filter_map(|node| Some(Existing { node, import: Import::of(node)?, fate: Fate::Kept }));
    let usage = Usage::of(root, sites.iter().map(|(site, _)| *site));
    let mut settlement =
        Settlement { java, root, usage, existing: existing.collect(), added: Vec::new(), taken: Vec::new() };
    settlement.release(&request.released);

    let mut edits = Vec::new();
    for (range, symbol) in &request.wanted {
        let dropped =
            site_of(root, range, symbol).map_or(0, |site| symbol.len() - settlement.shortest(symbol, site).len());
        edits.extend((dropped > 0).then(|| Edit::text(root.file(), range.clone(), &symbol[dropped..])));
    }
    edits.extend(layout::edits(root, &settlement.existing, &settlement.added));
    edits
}

/// The node of a symbol that still stands as it was spelled, and not in an import.
fn site_of<'t>(root: Node<'t>, range: &Range<usize>, symbol: &str) -> Option<Node<'t>> {
    let site = root.tree().covering(range.clone());
    let is_code = site.start() == range.start && site.ancestor(&["import_declaration"]).is_none();
    (is_code && root.tree().text().get(range.clone()) == Some(symbol)).then_some(site)
}

impl<'a> Settlement<'a> {
    fn release(&mut self, released: &[&str]) {
        for index in 0..self.existing.len() {
            let import = &self.existing[index].import;
            if released.iter().any(|name| self.is_released_by(import, name)) && !self.is_used(import, &self.usage.code)
            {
                let is_documented = self.is_used(import, &self.usage.documented);
                self.existing[index].fate = if is_documented { Fate::Documented } else { Fate::Removed };
            }
        }
    }

    /// `name` is a simple name, a full name, or a wildcard's.
    fn is_released_by(&self, import: &Import, name: &str) -> bool {
        let supplies = |namespace| self.java.supplies(import, name, namespace, self.root) == Ok(true);
        match (import.is_wildcard, name.contains('.')) {
            (false, false) => import.names(name),
            (false, true) => *import.name == *name,
            (true, false) => NAMESPACES.into_iter().any(supplies),
            (true, true) => *import.name == *name || *import.name == *qualifier(name),
        }
    }

    fn is_used(&self, import: &Import, uses: &usage::Uses) -> bool {
        uses.iter().any(|(&(namespace, name), sites)| {
            let supplied = self.java.supplies(import, name, namespace, self.root);
            let is_needed_at = |site: &Node| match supplied {
                Ok(supplied) => supplied && !self.is_shadowed(import, name, namespace, *site),
                // A wildcard that is not at hand is needed by a name that nothing else explains.
                Err(_) => !self.is_explained(name, namespace, *site),
            };
            sites.iter().any(is_needed_at)
        })
    }

    /// Whether a use of a name that `import` supplies surely means something nearer.
    fn is_shadowed(&self, import: &Import, name: &str, namespace: Namespace, site: Node) -> bool {
        let is_named = |other: &Existing| !other.import.is_static && other.import.names(name);
        let is_own = || match namespace {
            Namespace::Type => false,
            Namespace::Field => self
                .java
                .meaning(site)
                .is_ok_and(|it| it.definition().is_some_and(|it| it.file == site.file()) && import.is_wildcard),
            Namespace::Method => self
                .java
                .enclosing_class(site)
                .is_some_and(|it| self.java.methods(&it, name).is_ok_and(|it| !it.is_empty())),
        };
        import.is_wildcard && namespace == Namespace::Type && self.existing.iter().any(is_named) || is_own()
    }

    fn is_explained(&self, name: &str, namespace: Namespace, site: Node) -> bool {
        let is_named = self.existing.iter().any(|other| other.import.names(name));
        is_named
            || match namespace {
                Namespace::Type if site.is_comment() => {
                    self.java.class_in_scope(name, site).is_ok_and(|it| it.is_some())
                }
                Namespace::Method => {
                    self.java.methods_in_scope(name, site).is_ok_and(|it| !it.is_empty())
                        || self.java.meaning(site).is_ok()
                }
                _ => self.java.meaning(site).is_ok(),
            }
    }

    /// The shortest end of `symbol` that means it at `site`, with the import that this needs.
    fn shortest(&mut self, symbol: &'a str, site: Node) -> &'a str {
        let is_called = site.kind() == "method_invocation"
            && site.field("name").is_some_and(|it| it.end() == site.start() + symbol.len());
        let mut namespace = match () {
            () if is_called => Namespace::Method,
            () if shapes::is_type(site) || self.java.names_class(symbol, site) => Namespace::Type,
            () => Namespace::Field,
        };
        let mut prefix = symbol;
        while prefix.contains('.') {
            let has_class = self.java.names_class(qualifier(prefix), site);
            if (namespace == Namespace::Type || has_class) && self.bring_into_scope(prefix, namespace, site) {
                return &symbol[qualifier(prefix).len() + 1..];
            }
            if !has_class {
                break;
            }
            (prefix, namespace) = (qualifier(prefix), Namespace::Type);
        }
        symbol
    }

    /// Makes the simple name of `symbol` mean it at `site`, if that changes the meaning of nothing else.
    fn bring_into_scope(&mut self, symbol: &'a str, namespace: Namespace, site: Node) -> bool {
        let name = simple_name(symbol);
        let sight = self.java.sight(symbol, namespace, site);
        let taken = self.taken.iter().find(|(space, full)| *space == namespace && simple_name(full) == name);
        match (sight, taken) {
            (Sight::Other, _) => return false,
            (_, Some((_, full))) => return *full == symbol,
            _ => {}
        }
        let is_own = |import: &Import| *import.name == *if import.is_wildcard { qualifier(symbol) } else { symbol };
        let supplies = |import: &Import| self.java.supplies(import, name, namespace, site);
        let is_in_use = self.usage.code.contains_key(&(namespace, name));
        let others = || self.existing.iter().filter(|it| it.fate != Fate::Removed && !is_own(&it.import));
        let is_rival = |it: &&Existing| supplies(&it.import).unwrap_or(is_in_use);
        let rivals: Vec<_> = others().filter(is_rival).collect();
        let own = self
            .existing
            .iter()
            .enumerate()
            .filter(|(_, it)| is_own(&it.import))
            .min_by_key(|(_, it)| it.import.is_wildcard);
        let is_named = own.is_some_and(|(_, it)| !it.import.is_wildcard);
        let is_implied = sight == Sight::Same || symbol == qualified("java.lang", name);
        let hides_built_in = namespace == Namespace::Type
            && !is_implied
            && self.java.class_named(&qualified("java.lang", name), site).is_ok();

        // An import by name shadows a wildcard's class or field, but is merged with its methods.
        let blocks = |rival: &&Existing| match (rival.import.is_wildcard, namespace) {
            (_, Namespace::Method) => rival.fate == Fate::Kept,
            (false, _) => rival.fate == Fate::Kept,
            (true, _) => {
                is_in_use
                    && !is_named
                    && sight != Sight::Same
                    && supplies(&rival.import).unwrap_or(own.is_none() && !is_implied)
            }
        };
        if rivals.iter().any(blocks) || hides_built_in && is_in_use && !is_named {
            return false;
        }
        let is_contested =
            hides_built_in || rivals.iter().any(|it| it.import.is_wildcard && supplies(&it.import) == Ok(true));
        let yielding: Vec<_> = rivals
            .iter()
            .filter(|it| it.fate == Fate::Documented && !it.import.is_wildcard)
            .map(|it| it.node)
            .collect();
        match own.map(|(index, _)| index) {
            Some(index) if is_named || !is_contested => self.existing[index].fate = Fate::Kept,
            _ if sight == Sight::Same || is_implied && !is_contested => {}
            _ => self.added.push(Import {
                name: symbol.into(),
                is_static: namespace != Namespace::Type,
                is_wildcard: false,
            }),
        }
        self.existing.iter_mut().filter(|it| yielding.contains(&it.node)).for_each(|it| it.fate = Fate::Removed);
        if sight == Sight::Free {
            self.taken.push((namespace, symbol));
        }
        true
    }
}
