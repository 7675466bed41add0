//! Versions and ranges of them, as packs write them.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use serde::Deserialize;
use serde_json::Value;

use super::{compare, is_plain};

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Value")]
pub struct Version(pub String);

/// Bounds that must all hold, such as `>=1.5 <2`. A version alone, or with `.x`, means all that start so.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "Value")]
pub struct Range(Vec<(&'static str, String)>);

const OPERATORS: [&str; 5] = [">=", "<=", ">", "<", ""];

/// YAML reads `3.10` as the number 3.1, so only a whole number can do without quotes.
fn text_of(value: Value) -> Result<String, String> {
    match value {
        Value::String(text) => Ok(text),
        Value::Number(number) if number.is_u64() => Ok(number.to_string()),
        other => Err(format!("write the version `{other}` in quotes")),
    }
}

impl TryFrom<Value> for Version {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let text = text_of(value)?;
        if is_plain(&text) && !text.ends_with(".x") {
            Ok(Self(text))
        } else {
            Err(format!("`{text}` is not one version"))
        }
    }
}

impl TryFrom<Value> for Range {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        text_of(value)?.parse()
    }
}

impl FromStr for Range {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (mut bounds, mut rest) = (Vec::new(), text.trim());
        while bounds.is_empty() || !rest.is_empty() {
            let operator = OPERATORS.into_iter().find(|operator| rest.starts_with(operator)).unwrap_or_default();
            let after = rest[operator.len()..].trim_start();
            let (version, more) = after.split_once([' ', ',']).unwrap_or((after, ""));
            if !is_plain(version) {
                return Err(format!("`{text}` is no range of versions, such as 5.x or >=1.5 <2"));
            }
            bounds.push((operator, version.trim_end_matches(".x").trim_end_matches(".*").to_owned()));
            rest = more.trim_start();
        }
        Ok(Self(bounds))
    }
}

impl Range {
    /// `None` if `version` is itself a range, or a property that is not known.
    pub fn contains(&self, version: &str) -> Option<bool> {
        let holds = |(operator, bound): &(&str, String)| {
            let starts_so = version.strip_prefix(bound).is_some_and(|rest| rest.starts_with(['.', '-']));
            match (*operator, compare(version, bound)) {
                ("", order) => starts_so || order.is_eq(),
                (_, Ordering::Less) => operator.starts_with('<'),
                (_, Ordering::Equal) => operator.ends_with('='),
                (_, Ordering::Greater) => operator.starts_with('>'),
            }
        };
        is_plain(version).then(|| self.0.iter().all(holds))
    }

    /// The lowest version that it names and holds.
    pub fn lowest(&self) -> Option<&str> {
        self.0.iter().map(|(_, bound)| bound.as_str()).find(|bound| self.contains(bound) == Some(true))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bounds: Vec<_> = self.0.iter().map(|(operator, bound)| format!("{operator}{bound}")).collect();
        f.write_str(&bounds.join(" "))
    }
}

#[cfg(test)]
mod tests {
    use super::Range;

    #[test]
    fn a_range_holds_what_it_says() {
        for (range, inside, outside) in
            [("5.x", "5.3.1", "50.1"), ("<2", "1.99", "2.0.0"), (">= 1.5, <2", "1.10", "1.4"), ("2.7", "2.7.18", "2.8")]
        {
            let range: Range = range.parse().unwrap();
            assert_eq!(
                [inside, outside, "[1,3)"].map(|it| range.contains(it)),
                [Some(true), Some(false), None],
                "{range}"
            );
        }
        assert!(["", "^2", "latest"].iter().all(|text| text.parse::<Range>().is_err()));
    }
}
