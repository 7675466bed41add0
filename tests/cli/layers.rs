//! Holds the imports of each crate to the order of the code map in `docs/architecture.md`.

use std::collections::BTreeSet;

use portwright_agent::text::regex;

use crate::common::{checkout, contents};

const CRATES: [(&str, &str); 5] =
    [("engine/src", "lib"), ("rules", "lib"), ("agent/src", "lib"), ("corpus/src", "lib"), ("cli", "main")];

/// The top-level modules that the map names in this folder, in its order.
fn mapped(folder: &str) -> Vec<String> {
    let page = std::fs::read_to_string(checkout("docs/architecture.md")).unwrap();
    let section = page.split(&format!("### `{folder}`\n")).nth(1).expect(folder).split("\n#").next().unwrap();
    let first_cells = section.lines().filter_map(|line| line.split('|').nth(1));
    first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).map(str::to_owned).collect()
}

/// The first name of each path that starts at the crate's root.
fn imported(code: &str) -> BTreeSet<String> {
    let code = regex(r"(?m)^\s*//.*").replace_all(code, "");
    let (path, inner) = (regex(r"\bcrate::(\{[^;]*\};|\w+)"), regex(r"::(\{[^{}]*\}|\w+)"));
    let lists: Vec<_> = path.captures_iter(&code).map(|found| inner.replace_all(&found[1], "").into_owned()).collect();
    let names = lists.iter().flat_map(|list| list.split(|letter: char| !letter.is_alphanumeric() && letter != '_'));
    names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

#[test]
fn imports_are_read_in_every_form() {
    let code = "use crate::{a::{b, c}, D};\n/// [`crate::e`]\nfn f() { crate::g::h() }";
    assert_eq!(Vec::from_iter(imported(code)), ["D", "a", "g"]);
}

#[test]
fn each_module_is_mapped_and_imports_only_those_before_it() {
    let mut faults = BTreeSet::new();
    for (folder, root) in CRATES {
        let order = mapped(folder);
        let top = std::fs::read_to_string(checkout(&format!("{folder}/{root}.rs"))).unwrap();
        let declaration = regex(r"(?m)^(?:pub )?mod (\w+);");
        let modules: BTreeSet<_> = declaration.captures_iter(&top).map(|found| found[1].to_owned()).collect();
        assert_eq!(BTreeSet::from_iter(order.clone()), modules, "the map of {folder}");
        let exporter =
            |name: &str| Some(regex(&format!(r"pub use (\w+)::[^;]*\b{name}\b")).captures(&top)?[1].to_owned());
        let rank = |module: &str| order.iter().position(|known| known == module);
        for (path, code) in contents(&checkout(folder)) {
            let own = path.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
            if path.extension().is_none_or(|extension| extension != "rs") || rank(own).is_none() {
                continue;
            }
            for name in imported(std::str::from_utf8(&code).unwrap()) {
                let module = if modules.contains(&name) { Some(name) } else { exporter(&name) };
                if let Some(later) = module.filter(|module| rank(module) > rank(own)) {
                    faults.insert(format!("{folder}/{} imports {later}", path.display()));
                }
            }
        }
    }
    assert_eq!(faults, BTreeSet::new());
}
