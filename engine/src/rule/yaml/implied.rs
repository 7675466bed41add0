//! The rules that a pack's `upgrade` and `afterwards` stand for.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::rule::Upgrade;

#[derive(Debug, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Outcome {
    /// No source names this package, module, class or member any more. A last `.*` changes nothing.
    NoUseOf(String),
}

/// It runs after the pack's own rules, so that those still find the old release's classes.
pub(super) fn raise(pack: &str, Upgrade { component, from, to, .. }: &Upgrade) -> Value {
    let versions = from.as_ref().map_or(format!("<{to}"), ToString::to_string);
    let (key, wanted) = match component.contains(':') {
        true => ("build", json!([{ "raise-dependency": format!("{component}:{to}") }])),
        false => ("require", json!({ component: to.0 })),
    };
    json!({
        "id": format!("{pack}-version"),
        "language": "build",
        "message": format!("Raise {component} to {to}."),
        "corner": "The new release may behave differently where the code does not change.",
        "phase": i32::MAX,
        "when": { "depends-on": if key == "build" { format!("{component} {versions}") } else { component.clone() } },
        key: wanted,
    })
}

/// It reads text and not trees, so that a name in a string or in a language that we do not parse counts too.
pub(super) fn detector(id: &str, Outcome::NoUseOf(name): &Outcome) -> Value {
    let name = name.trim_end_matches('*').trim_end_matches('.');
    let whole = regex::escape(name);
    let (module, last) = whole.rsplit_once(r"\.").unwrap_or(("", &whole));
    let loaded = format!(r#"(?:import|from|require\(|import\()[ \t]*["']{whole}["'/]"#);
    let regex = match module {
        // One word alone is a name only where it is imported.
        "" => format!(r"^[ \t]*(?:from[ \t]+{whole}\b|import[ \t]+(?:[\w.]+,[ \t]*)*{whole}(?:[.,; \t]|$))|{loaded}"),
        _ => format!(r"^[^#*/\n]*?(?:^|[^\w.\n])(?:{whole}\b|from[ \t]+{module}[ \t]+import[ \t(][^\n#]*\b{last}\b)"),
    };
    json!({
        "id": id,
        "language": "text",
        "message": format!("{name} must not be used any more."),
        "code": "must-not-remain",
        "files": ["**/*.{java,kt,groovy,scala,py,js,cjs,mjs,jsx,ts,cts,mts,tsx}"],
        "rule": { "regex": regex },
    })
}
