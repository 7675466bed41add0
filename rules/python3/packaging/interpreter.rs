use std::sync::{Arc, LazyLock};

use portwright_engine::language::PYTHON;
use portwright_engine::{Context, Edit, File, Literals, Meta, Native, Rule, Safety};
use regex::Regex;

use super::{is_metadata, site};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new(
        "python-version",
        Safety::Safe,
        "Where the metadata asks for Python 2, or allows it, it asks for 3.12.",
    )
    .examples(include_str!("interpreter.examples.yml"));
    let files = |file: &File| {
        is_metadata(file) || matches!(file.name(), "tox.ini" | "Pipfile" | "runtime.txt" | ".python-version")
    };
    Native::on_files(meta.language(PYTHON), files, Literals::none(), check).shared()
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is fixed")
}

fn check(file: &File, context: &mut Context) {
    static SETTINGS: LazyLock<[(Regex, &str); 4]> = LazyLock::new(|| {
        let range = r#"(?mR)(?:python_requires|requires-python|^python)["']?[ \t]*[=:][ \t]*["']?((?:[<>=~^!]+ *)?2\b[^"'\r\n]*|< *3(?:\.0)?\b)"#;
        [
            (pattern(range), ">=3.12"),
            (pattern(r#"(?mR)^python(?:_full)?_version *= *["']?(2[.\d]*)"#), "3.12"),
            (pattern(r"(?mR)^base_?python *=\s*python(2[.\d]*)"), "3.12"),
            (pattern(r"\A(?:python-)?(2\.[.\d]+)\s*\z"), "3.12"),
        ]
    });
    static ENVIRONMENTS: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?mR)^env_?list[ \t]*=\s*([^\r\n]*(?:(?:\r\n?|\n)[ \t]+\S[^\r\n]*)*)"));
    let Ok(text) = file.text() else { return };
    let settings =
        SETTINGS.iter().flat_map(|(setting, new)| setting.captures_iter(text).map(|found| (found, (*new).to_owned())));
    let lists = ENVIRONMENTS.captures_iter(text).map(|found| {
        let new = environments(&found[1]);
        (found, new)
    });
    for (old, new) in settings.chain(lists).filter_map(|(found, new)| Some((found.get(1)?, new))) {
        if old.as_str() != new {
            context.rewrite(site(file, text, old.range()), Edit::text(file.id(), old.range(), new));
        }
    }
}

/// tox's list of environments with 3.12 in place of 2.x, each named once.
fn environments(list: &str) -> String {
    static ITEM: LazyLock<Regex> = LazyLock::new(|| pattern(r"([\s,]*)((?:\{[^}]*\}|[^\s,])+)"));
    static GROUP: LazyLock<Regex> = LazyLock::new(|| pattern(r"\{([^}]*)\}"));
    static OLD: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(py)2(?:\.?\d)?\b|\b(pypy)2?\b"));
    let mut seen = Vec::new();
    let items = ITEM.replace_all(list, |found: &regex::Captures| {
        let item =
            OLD.replace_all(&found[2], |old: &regex::Captures| if old.get(1).is_some() { "py312" } else { "pypy3" });
        let item = GROUP.replace_all(&item, |group: &regex::Captures| {
            let is_versions = item[..group.get_match().start()].ends_with("py");
            let is_old = |factor: &str| is_versions && factor.len() == 2 && factor.starts_with('2');
            let mut factors = Vec::new();
            for factor in group[1].split(',').map(|factor| if is_old(factor.trim()) { "312" } else { factor }) {
                factors.extend((!factors.contains(&factor)).then_some(factor));
            }
            format!("{{{}}}", factors.join(","))
        });
        let is_new = !seen.contains(&item.to_string());
        seen.push(item.to_string());
        if is_new { format!("{}{item}", &found[1]) } else { String::new() }
    });
    items.into_owned()
}
