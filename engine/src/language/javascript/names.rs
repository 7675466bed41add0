//! Full names: a module or `globalThis`, then the properties taken from it, with dots between.

pub(super) const GLOBAL: &str = "globalThis";

/// Other ways to the same thing, and the name that stands for all of them.
const ALIASES: &[(&str, &str)] = &[
    ("globalThis.global", GLOBAL),
    ("globalThis.globalThis", GLOBAL),
    ("globalThis.process", "process"),
    ("globalThis.console", "console"),
    ("globalThis.Buffer", "buffer.Buffer"),
    ("globalThis.URL", "url.URL"),
    ("globalThis.URLSearchParams", "url.URLSearchParams"),
    ("globalThis.module.require", "globalThis.require"),
    ("assert/strict", "assert.strict"),
    ("dns/promises", "dns.promises"),
    ("fs/promises", "fs.promises"),
    ("path/posix", "path.posix"),
    ("path/win32", "path.win32"),
    ("stream/promises", "stream.promises"),
    ("util/types", "util.types"),
];

/// Without their `node:` these would name packages.
const PREFIX_ONLY: &[&str] = &["test", "sea", "sqlite"];

fn preferred(name: String) -> String {
    ALIASES.iter().find(|(alias, _)| *alias == name).map_or(name, |(_, preferred)| (*preferred).to_owned())
}

pub(super) fn of_module(specifier: &str) -> String {
    let bare = specifier.strip_prefix("node:").filter(|bare| !PREFIX_ONLY.contains(bare));
    preferred(bare.unwrap_or(specifier).to_owned())
}

pub(super) fn of_member(owner: &str, name: &str) -> String {
    // A default import of CommonJS is the module itself.
    let is_module =
        !owner.contains('.') || ALIASES.iter().any(|(alias, preferred)| *preferred == owner && alias.contains('/'));
    if name == "default" && is_module { owner.to_owned() } else { preferred(format!("{owner}.{name}")) }
}

/// The full name of what a rule writes as `node:fs/promises#rm` or `fs.promises.rm`.
pub(super) fn normal(written: &str) -> String {
    let (module, members) = written.split_once('#').or(written.split_once('.')).unwrap_or((written, ""));
    members.split('.').filter(|name| !name.is_empty()).fold(of_module(module), |owner, name| of_member(&owner, name))
}

/// Whether `name` is `pattern`, which is normal. A last `*` stands for the rest of one part, and `**` for any parts.
pub(super) fn matches(pattern: &str, name: &str) -> bool {
    match pattern.strip_suffix('*') {
        Some(start) if start.ends_with('*') => name.starts_with(&start[..start.len() - 1]),
        Some(start) => name.strip_prefix(start).is_some_and(|rest| !rest.contains('.')),
        None => name == pattern,
    }
}

/// The global that has this full name, if one does.
pub(super) fn as_global(name: &str) -> Option<&str> {
    let alias = ALIASES.iter().rfind(|(_, preferred)| *preferred == name).map(|(alias, _)| *alias);
    name.strip_prefix("globalThis.").or_else(|| alias?.strip_prefix("globalThis."))
}

/// The word that a file must hold to take the member of this name.
pub(super) fn last_member(written: &str) -> Option<String> {
    let name = normal(written);
    let (_, member) = name.trim_end_matches(['*', '.']).rsplit_once('.')?;
    Some(member.to_owned())
}
