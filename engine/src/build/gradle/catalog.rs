//! Version catalogs: `gradle/libs.versions.toml` and its like.

use rustc_hash::FxHashMap;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::declarations::{Notation, Version};
use super::variables::Variables;
use crate::build::Spot;
use crate::project::File;

/// Entries by the name that scripts use, such as `libs.mockito.core` or `libs.plugins.shadow`.
#[derive(Default)]
pub(super) struct Catalogs(FxHashMap<String, Vec<Notation>>);

impl Catalogs {
    pub fn get(&self, accessor: &str) -> Option<&[Notation]> {
        self.0.get(accessor.trim_start_matches("rootProject.").trim_end_matches(".get")).map(Vec::as_slice)
    }

    /// Its versions become variables, such as `libs.versions.java`.
    pub fn read(&mut self, file: &File, variables: &mut Variables) -> Result<(), String> {
        let text = file.text().map_err(ToString::to_string)?;
        let document = DeTable::parse(text).map_err(|error| format!("is not valid TOML: {}", error.message()))?;
        let catalog = file.name().trim_end_matches(".versions.toml");
        let accessor = |section: &str, alias: &str| format!("{catalog}.{section}{}", alias.replace(['-', '_'], "."));
        let entries = |section: &str| {
            let table = document.get_ref().get(section).and_then(|table| table.get_ref().as_table());
            table.into_iter().flatten().map(|(alias, value)| (&**alias.get_ref(), value))
        };
        let content = |value: &Spanned<DeValue>| {
            value.get_ref().is_str().then(|| Spot {
                file: file.id(),
                text: text.clone(),
                range: value.span().start + 1..value.span().end - 1,
            })
        };
        let version = |value: &Spanned<DeValue>| {
            let rich = |key: &str| content(value.get_ref().get(key)?);
            rich("strictly")
                .map(Version::Pinned)
                .or(content(value).or(rich("require")).or(rich("prefer")).map(Version::Literal))
        };
        let versions: FxHashMap<_, _> =
            entries("versions").filter_map(|(alias, value)| Some((alias, version(value)?))).collect();
        for (alias, version) in &versions {
            version.literal().inspect(|&literal| variables.define(accessor("versions.", alias), literal.clone()));
        }
        let notation = |value: &Spanned<DeValue>| {
            let field = |key: &str| value.get_ref().get(key);
            let mut notation = match (content(value).or_else(|| content(field("module")?)), field("id")) {
                (Some(whole), _) => Notation::parse(&whole, &Variables::default())?,
                (None, Some(id)) => Notation::plugin(content(id)?, Version::Absent),
                (None, None) => Notation::new(content(field("group")?)?, content(field("name")?)?, Version::Absent),
            };
            if let Some(written) = field("version") {
                let named =
                    written.get_ref().get("ref").and_then(|name| versions.get(name.get_ref().as_str()?).cloned());
                notation.version = named.or_else(|| version(written)).unwrap_or(Version::Unknown);
            }
            Some(notation)
        };
        self.0.extend(
            entries("libraries").filter_map(|(alias, value)| Some((accessor("", alias), vec![notation(value)?]))),
        );
        for (alias, value) in entries("plugins") {
            // In `"id:version"` the parts are one place further left than in a library.
            let shifted = |short: Notation| Notation::plugin(short.group, Version::Literal(short.artifact));
            let plugin = notation(value).map(|plugin| if value.get_ref().is_str() { shifted(plugin) } else { plugin });
            self.0.insert(accessor("plugins.", alias), Vec::from_iter(plugin));
        }
        for (alias, value) in entries("bundles") {
            let members = value
                .get_ref()
                .as_array()
                .into_iter()
                .flat_map(|array| array.iter())
                .filter_map(|member| member.get_ref().as_str());
            let members = members.filter_map(|member| self.0.get(&accessor("", member))).flatten().cloned().collect();
            self.0.insert(accessor("bundles.", alias), members);
        }
        Ok(())
    }
}
