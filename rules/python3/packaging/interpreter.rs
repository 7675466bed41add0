use std::sync::{Arc, LazyLock};

use portwright_engine::language::PYTHON;
use portwright_engine::{Context, Edit, File, Literals, Meta, Native, Rule, Safety};
use regex::Regex;

use super::{is_metadata, site};
use crate::python3::aim::{for_version, new_version};

pub(super) fn rule(to: u32) -> Arc<dyn Rule> {
    let meta = Meta::new(
        "python-version",
        Safety::Safe,
        "Where the metadata asks for Python 2, or allows it, it asks for <<to>>.",
    )
    .examples(include_str!("interpreter.examples.yml"));
    let files = |file: &File| {
        is_metadata(file) || matches!(file.name(), "tox.ini" | "Pipfile" | "runtime.txt" | ".python-version")
    };
    Native::on_files(for_version(meta, to).language(PYTHON), files, Literals::none(), check).shared()
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is fixed")
}

fn check(file: &File, context: &mut Context) {
    static SETTINGS: LazyLock<[(Regex, &str); 4]> = LazyLock::new(|| {
        let range = r#"(?mR)(?:python_requires|requires-python|^python)["']?[ \t]*[=:][ \t]*["']?((?:[<>=~^!]+ *)?2\b[^"'\r\n]*|< *3(?:\.0)?\b)"#;
        [
            (pattern(range), ">="),
            (pattern(r#"(?mR)^python(?:_full)?_version *= *["']?(2[.\d]*)"#), ""),
            (pattern(r"(?mR)^base_?python *=\s*python(2[.\d]*)"), ""),
            (pattern(r"\A(?:python-)?(2\.[.\d]+)\s*\z"), ""),
        ]
    });
    static ENVIRONMENTS: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?mR)^env_?list[ \t]*=\s*([^\r\n]*(?:(?:\r\n?|\n)[ \t]+\S[^\r\n]*)*)"));
    static SECTION: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^\[testenv:py(27)\]"));
    let Ok(text) = file.text() else { return };
    let to = &new_version(context.project());
    let digits = to.replace('.', "");
    let settings = SETTINGS.iter().flat_map(|(setting, operator)| {
        setting.captures_iter(text).map(move |found| (found, format!("{operator}{to}")))
    });
    let lists = ENVIRONMENTS.captures_iter(text).map(|found| {
        let new = environments(&found[1], &digits);
        (found, new)
    });
    // The environment that takes the place of `py27` needs its settings.
    let sections = SECTION.captures_iter(text).filter(|_| !text.contains(&format!("testenv:py{digits}")));
    let sections = sections.map(|found| (found, digits.clone()));
    for (old, new) in settings.chain(lists).chain(sections).filter_map(|(found, new)| Some((found.get(1)?, new))) {
        if old.as_str() != new {
            context.rewrite(site(file, text, old.range()), Edit::text(file.id(), old.range(), new));
        }
    }
}

/// tox's list of environments with the version of these `digits` in place of 2.x, each named once.
fn environments(list: &str, digits: &str) -> String {
    static ITEM: LazyLock<Regex> = LazyLock::new(|| pattern(r"([\s,]*)((?:\{[^}]*\}|[^\s,])+)"));
    static GROUP: LazyLock<Regex> = LazyLock::new(|| pattern(r"\{([^}]*)\}"));
    static OLD: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(py)2(?:\.?\d)?\b|\b(pypy)2?\b"));
    let mut seen = Vec::new();
    let items =
        ITEM.replace_all(list, |found: &regex::Captures| {
            let item = OLD.replace_all(&found[2], |old: &regex::Captures| {
                if old.get(1).is_some() { format!("py{digits}") } else { "pypy3".to_owned() }
            });
            let item = GROUP.replace_all(&item, |group: &regex::Captures| {
                let is_versions = item[..group.get_match().start()].ends_with("py");
                let is_old = |factor: &str| is_versions && factor.len() == 2 && factor.starts_with('2');
                let mut factors = Vec::new();
                for factor in group[1].split(',').map(|factor| if is_old(factor.trim()) { digits } else { factor }) {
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
