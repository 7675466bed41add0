//! Moves the modules and names of JavaScript and TypeScript, and reports those that are removed.

use rustc_hash::FxHashMap;

use super::templates::Templates;
use super::{Found, REMOVED, shape};
use crate::edit::Edit;
use crate::language::javascript::Resolver;
use crate::project::File;
use crate::rule::Context;
use crate::syntax::Node;
use crate::syntax::javascript::LANGUAGES;
use crate::syntax::javascript::nodes::{callee, member_of, string_value};

/// Members of `jest` and `vi` whose first argument is a module.
const MOCKERS: [&str; 9] =
    ["mock", "doMock", "unmock", "doUnmock", "dontMock", "requireActual", "requireMock", "importActual", "importMock"];

enum Fate {
    Moved(String),
    Removed(String),
}

#[derive(Default)]
pub struct Operations {
    /// These find the uses of names. The rest of this file looks at imports and exports.
    pub templates: Templates,
    modules: FxHashMap<String, Fate>,
    /// By `module#name`.
    names: FxHashMap<String, Fate>,
}

/// Whether `text` is `module#name` or `globalThis.name`.
pub fn is_symbol(text: &str) -> bool {
    let parts = text.split_once('#').or(text.strip_prefix("globalThis.").map(|name| ("globalThis", name)));
    parts.is_some_and(|(module, name)| is_module(module) && super::written::is_dotted(name))
}

pub fn is_module(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|letter| letter.is_alphanumeric() || "@/-_.:~".contains(letter))
}

fn without_scheme(specifier: &str) -> &str {
    specifier.strip_prefix("node:").unwrap_or(specifier)
}

impl Operations {
    pub fn move_module(&mut self, from: &str, to: String) {
        self.modules.insert(without_scheme(from).to_owned(), Fate::Moved(to));
    }

    pub fn move_name(&mut self, from: String, to: String) -> Result<(), String> {
        if let Some(other) = [&from, &to].into_iter().find(|name| !is_symbol(name)) {
            return Err(format!("`{other}` is neither module#name nor globalThis.name"));
        }
        self.names.insert(without_scheme(&from).to_owned(), Fate::Moved(to.clone()));
        self.templates.move_name(from, to);
        Ok(())
    }

    pub fn remove(&mut self, name: String, reason: String) -> Result<(), String> {
        let key = without_scheme(&name).to_owned();
        if is_symbol(&name) {
            self.names.insert(key, Fate::Removed(reason.clone()));
            self.templates.remove(name, reason);
        } else if is_module(&name) {
            self.modules.insert(key, Fate::Removed(reason));
        } else {
            return Err(format!("`{name}` is no module, module#name or globalThis.name"));
        }
        Ok(())
    }

    /// A file that an operation concerns holds one of these.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.modules.keys().map(|module| shape::word_of(module)).chain(self.templates.words())
    }

    pub fn reads(&self, file: &File) -> bool {
        file.language().is_some_and(|language| LANGUAGES.contains(&language)) && self.words().next().is_some()
    }

    pub fn check(&self, file: &File, text: &str, context: &Context, found: &mut Found) {
        self.templates.check(file, text, context, found);
        let Ok(tree) = file.tree() else { return };
        let resolver = Resolver::new(context.project());
        for node in tree.root().descendants() {
            match node.kind() {
                "string" | "template_string" => self.check_module(node, &resolver, found),
                "import_specifier" | "export_specifier" => self.check_specifier(node, &resolver, found),
                _ => {}
            }
        }
    }

    fn check_module<'p>(&self, string: Node<'p>, resolver: &Resolver<'p>, found: &mut Found) {
        let Some(written) = string_value(string) else { return };
        let specifier = without_scheme(written);
        let mut ends = [specifier.len()].into_iter().chain(specifier.rmatch_indices('/').map(|(at, _)| at));
        let Some((old, fate)) = ends.find_map(|end| self.modules.get_key_value(&specifier[..end])) else { return };
        let call = string.parent().filter(|list| list.named_child(0) == Some(string)).and_then(Node::parent);
        let loads = |function: Node<'p>| {
            function.kind() == "import"
                || member_of(function)
                    .is_some_and(|(it, name)| ["jest", "vi"].contains(&it.text()) && MOCKERS.contains(&name))
                || resolver.full_name(function).is_some_and(|name| name.starts_with("globalThis.require"))
        };
        let is_declared = string.parent().is_some_and(|outer| outer.kind() == "module");
        if string.field_name() != "source" && !is_declared && !call.and_then(callee).is_some_and(loads) {
            return;
        }
        match fate {
            Fate::Removed(reason) => found.leave(string.range(), REMOVED, reason),
            // `a/v2/x` is already where the move from `a` to `a/v2` leads.
            Fate::Moved(new) if format!("{written}/").starts_with(&format!("{new}/")) && new.len() > old.len() => {}
            Fate::Moved(new) => {
                let start = string.start() + 1;
                let range = start..start + written.len() - (specifier.len() - old.len());
                found.edit(range.clone(), Edit::text(string.file(), range, new));
            }
        }
    }

    fn check_specifier<'p>(&self, specifier: Node<'p>, resolver: &Resolver<'p>, found: &mut Found) {
        let Some(name) = specifier.field("name") else { return };
        let source = specifier.ancestor(&["import_statement", "export_statement"]).and_then(|it| it.field("source"));
        let key = match source.and_then(string_value) {
            Some(module) => format!("{}#{}", without_scheme(module), name.text()),
            None => resolver.full_name(name).unwrap_or_default().replacen('.', "#", 1),
        };
        let local = specifier.field("alias").unwrap_or(name);
        match self.names.get(&key) {
            Some(Fate::Removed(reason)) => found.leave(specifier.range(), REMOVED, reason),
            Some(Fate::Moved(new)) if specifier.kind() == "export_specifier" => {
                found.leave(specifier.range(), "exported-name", format!("`{}` is now {new}; export that", name.text()));
            }
            // An import with uses goes when they have moved.
            Some(Fate::Moved(new)) if resolver.scopes(local).variable(local).is_some_and(|it| it.uses.is_empty()) => {
                found.leave(
                    specifier.range(),
                    "unused-import",
                    format!("`{}` is now {new}, and is not used; delete it", name.text()),
                );
            }
            _ => {}
        }
    }
}
