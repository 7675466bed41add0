//! The settings that a row can choose for its repository.

use anyhow::{Context, Result};
use portwright_agent::Settings;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::table::{self, Cells};

type Setter = fn(&mut Settings, Cell) -> Result<()>;

/// Each column is named like its flag.
const COLUMNS: &[(&str, Setter)] = &[
    ("pack", |settings, cell| cell.names().map(|value| settings.packs = value)),
    ("from", |settings, cell| cell.text().map(|value| settings.from = Some(value))),
    ("upgrade", |settings, cell| cell.names().map(|value| settings.upgrades = value)),
    ("versions", |settings, cell| cell.text().map(|value| settings.versions = Some(value.into()))),
    ("head", |settings, cell| cell.text().map(|value| settings.head = Some(value))),
    ("role", |settings, cell| cell.parsed().map(|value| settings.role = Some(value))),
    ("as_of", |settings, cell| cell.parsed().map(|value| settings.as_of = Some(value))),
    ("only", |settings, cell| cell.names().map(|value| settings.only = value)),
    ("skip", |settings, cell| cell.names().map(|value| settings.skip = value)),
    ("exclude", |settings, cell| cell.words().map(|value| settings.exclude = value)),
    ("style", |settings, cell| cell.switch().map(|value| settings.style = value)),
    ("safety", |settings, cell| cell.one_of(&["safe"], &["review"]).map(|value| settings.safe_only = value)),
    ("folder", |settings, cell| cell.text().map(|value| settings.folder = Some(value))),
    ("setup", |settings, cell| cell.text().map(|value| settings.setup = Some(value))),
    ("build", |settings, cell| cell.text().map(|value| settings.build = Some(value))),
    ("test", |settings, cell| cell.text().map(|value| settings.test = Some(value))),
    ("reports", |settings, cell| cell.words().map(|value| settings.reports = value)),
    ("no_wrapper", |settings, cell| cell.switch().map(|value| settings.no_wrapper = value)),
    ("env", |settings, cell| cell.words().map(|value| settings.env.extend(value))),
    ("network", |settings, cell| cell.switch().map(|value| settings.network = value)),
    ("timeout", |settings, cell| cell.whole().map(|value| settings.timeout = value)),
    ("max_memory", |settings, cell| cell.whole().map(|value| settings.max_memory = value)),
    ("max_minutes", |settings, cell| cell.number().map(|value| settings.max_minutes = value)),
    ("max_turns", |settings, cell| cell.whole().map(|value| settings.max_turns = value)),
    ("max_cost", |settings, cell| cell.number().map(|value| settings.max_cost = value)),
    ("branch", |settings, cell| cell.text().map(|value| settings.branch = Some(value))),
];

pub fn is_setting(column: &str) -> bool {
    COLUMNS.iter().any(|(name, _)| *name == column)
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Overrides(Cells);

impl Overrides {
    pub(super) fn of(cells: Cells) -> Self {
        Self(cells)
    }

    pub(super) fn columns(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn cells(&self) -> impl Iterator<Item = (String, Value)> {
        self.0.clone().into_iter()
    }

    pub fn folder(&self) -> Option<&str> {
        self.0.get("folder")?.as_str()
    }

    /// The cells that say which libraries are to move.
    pub fn upgrades(&self) -> Vec<String> {
        ["upgrade", "versions", "head"].iter().filter_map(|column| Some(self.0.get(*column)?.to_string())).collect()
    }

    pub fn lay_over(&self, settings: &mut Settings) -> Result<()> {
        let mut given = COLUMNS.iter().filter_map(|&(column, set)| Some((set, column, self.0.get(column)?)));
        given.try_for_each(|(set, column, value)| set(settings, Cell { column, value }))
    }
}

/// Without the values of `env`, which may be secret.
impl std::fmt::Display for Overrides {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.iter().try_for_each(|(column, value)| match column.as_str() {
            "env" => f.write_str(" env=…"),
            _ => write!(f, " {column}={value}"),
        })
    }
}

struct Cell<'c> {
    column: &'c str,
    value: &'c Value,
}

impl Cell<'_> {
    fn text(&self) -> Result<String> {
        table::text(self.column, self.value)
    }

    fn parsed<T: std::str::FromStr<Err: std::fmt::Display>>(&self) -> Result<T> {
        self.text()?.parse().map_err(|error| anyhow::anyhow!("`{}`: {error}", self.column))
    }

    fn list(&self, is_separator: fn(char) -> bool) -> Result<Vec<String>> {
        match self.value {
            Value::Array(items) => items.iter().map(|item| table::text(self.column, item)).collect(),
            _ => Ok(self.text()?.split(is_separator).filter(|item| !item.is_empty()).map(str::to_owned).collect()),
        }
    }

    /// Globs and values can hold commas.
    fn words(&self) -> Result<Vec<String>> {
        self.list(char::is_whitespace)
    }

    fn names(&self) -> Result<Vec<String>> {
        self.list(|character| character.is_whitespace() || [',', ';'].contains(&character))
    }

    fn switch(&self) -> Result<bool> {
        self.one_of(&["true", "yes", "y", "1", "on"], &["false", "no", "n", "0", "off"])
    }

    fn one_of(&self, yes: &[&str], no: &[&str]) -> Result<bool> {
        let word = self.text()?.to_lowercase();
        let is_yes = yes.contains(&&*word);
        anyhow::ensure!(
            is_yes || no.contains(&&*word),
            "`{}` must be {} or {}, not {word:?}",
            self.column,
            yes[0],
            no[0]
        );
        Ok(is_yes)
    }

    /// A comma is the decimal mark, unless it could as well group thousands.
    fn number(&self) -> Result<f64> {
        let text = self.text()?;
        let may_group = text.split_once(',').is_some_and(|(start, end)| start != "0" && end.len() == 3);
        let number = text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0);
        number.filter(|_| !may_group).with_context(|| self.wanting("a number", &text))
    }

    fn whole<N: std::str::FromStr>(&self) -> Result<N> {
        let text = self.text()?;
        let digits = [".0", ".00", ",0", ",00"].iter().find_map(|end| text.strip_suffix(end)).unwrap_or(&text);
        digits.parse().ok().with_context(|| self.wanting("a whole number", &text))
    }

    fn wanting(&self, kind: &str, text: &str) -> String {
        format!("`{}` must be {kind}, with no sign, unit or thousands separator, not {text:?}", self.column)
    }
}
