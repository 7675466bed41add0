//! Spring Boot 3 no longer reads auto-configurations from `spring.factories`.

use std::sync::{Arc, LazyLock};

use portwright_engine::{Change, Context, Edit, File, Literals, Meta, Native, Rule, Safety, Site};
use regex::Regex;

const KEY: &str = "org.springframework.boot.autoconfigure.EnableAutoConfiguration";
const LIST: &str = "spring/org.springframework.boot.autoconfigure.AutoConfiguration.imports";

static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = format!(r"(?m)^[ \t]*{}[ \t]*[=:]((?:\\\r?\n|[^\r\n])*)(?:\r?\n)?", regex::escape(KEY));
    Regex::new(&pattern).expect("the pattern is fixed")
});

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta =
        Meta::new("spring-boot3-factories", Safety::Safe, "Auto-configurations are now listed in a file of their own.")
            .examples(include_str!("factories.examples.yml"));
    let is_factories = |file: &File| file.path().ends_with("META-INF/spring.factories");
    Native::on_files(meta, is_factories, Literals::any_text([KEY]), check).shared()
}

fn check(file: &File, context: &mut Context) {
    let Ok(text) = file.text() else { return };
    // Of two entries the last counts.
    let Some(entry) = ENTRY.captures_iter(text).last() else { return };
    let range = entry.get_match().range();
    let names =
        entry[1].split([',', '\\', ' ', '\t', '\r', '\n']).filter(|name| !name.is_empty() && !name.starts_with('#'));
    let (path, newline) = (format!("{}/{LIST}", file.folder()), text.newline(0));
    let present = context.project().find(&path).and_then(|list| Some((list.id(), list.text().ok()?)));
    let is_listed = |name: &str| present.is_some_and(|(_, list)| list.lines().any(|line| line.trim() == name));
    let lines: String = names.filter(|name| !is_listed(name)).flat_map(|name| [name, newline]).collect();
    let rest = ENTRY.replace_all(text, "");
    let change: Change = match rest.lines().all(|line| line.trim().is_empty() || line.starts_with('#')) {
        true => Edit::remove_file(file.id(), text).into(),
        false => ENTRY.find_iter(text).map(|entry| Edit::text(file.id(), entry.range(), "")).collect(),
    };
    let change = match present {
        _ if lines.is_empty() => change,
        Some((list, _)) => change.and(Edit::text(list, 0..0, lines)),
        None => change.creating(path, lines),
    };
    context.rewrite(Site { file: file.id(), text, range }, change);
}
