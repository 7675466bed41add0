//! The user's Gradle properties and init scripts.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::{Found, variables_like};
use crate::files::{self, read_if_present, text_of};
use crate::text::regex;

const PROJECT_PROPERTY: &str = "ORG_GRADLE_PROJECT_";

/// Gives the system properties that the user sets for Gradle.
pub(super) fn read(found: &mut Found) -> anyhow::Result<BTreeMap<String, String>> {
    let home = files::variable("GRADLE_USER_HOME").map_or(files::home().join(".gradle"), PathBuf::from);
    let properties = read_if_present(home.join("gradle.properties"))?.unwrap_or_default();
    let written = properties.lines().filter_map(|line| line.split_once('='));
    let written = written.map(|(name, value)| (name.trim().to_owned(), value.trim().replace("\\:", ":")));
    let set = variables_like(&format!("^{PROJECT_PROPERTY}"));
    let set = set.into_iter().map(|(name, value)| (name[PROJECT_PROPERTY.len()..].to_owned(), value));
    let (for_registry, mut system) = (regex(r"(?i)^\w*(user|username|password|token|url)$"), BTreeMap::new());
    for (name, value) in written.chain(set) {
        if let Some(property) = name.strip_prefix("systemProp.") {
            system.insert(property.to_owned(), value);
        } else if let Some(kind) = for_registry.captures(&name).filter(|_| !name.starts_with("signing")) {
            let value = match &*kind[1].to_lowercase() {
                "url" => found.add_registries_in(&value),
                "password" | "token" => found.withhold(&value),
                _ => value,
            };
            found.tools.variables.insert(format!("{PROJECT_PROPERTY}{name}"), value);
        }
    }

    let password = regex(r#"(?i)((?:password|token|secret|\bvalue)\w*\s*[=(]?\s*["'])([^"'\n]+)"#);
    let scripts = [vec![home.join("init.gradle"), home.join("init.gradle.kts")], files::children(&home.join("init.d"))];
    for script in scripts.concat().into_iter().filter(|script| text_of(script).contains(".gradle")) {
        let Some(text) = read_if_present(&script)? else { continue };
        let text = found.add_registries_in(&text);
        let text = password.replace_all(&text, |literal: &regex::Captures| match literal[2].contains("${") {
            // It names a property, which has a placeholder of its own.
            true => literal[0].to_owned(),
            false => format!("{}{}", &literal[1], found.withhold(&literal[2])),
        });
        let path = format!("gradle-init/{}", script.file_name().unwrap_or_default().display());
        found.tools.files.insert(path, text.into_owned());
    }
    Ok(system)
}
