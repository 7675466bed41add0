//! `apply_rule`: which rule a call means, and what to say of its result.

use anyhow::{Context, Result};
use portwright_engine::Pack;
use portwright_engine::rule::{Choice, yaml};
use portwright_engine::run::Rewrite;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::Kind;
use crate::outcome::Origin;
use crate::text::{listed, one_line};

const SHOWN: usize = 30;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ApplyRule {
    /// The kind of failure that this mends.
    pub kind: Option<Kind>,
    /// One imperative line for the commit.
    pub why: Option<String>,
    /// The id of a pack's rule.
    rule: Option<String>,
    /// Code to match, in which `$A` stands for one node and `$$$A` for several.
    pattern: Option<String>,
    /// What replaces each match. It can use the pattern's variables.
    fix: Option<String>,
    /// The pattern's language, if not the project's.
    language: Option<String>,
    /// Globs of the files that the pattern is for.
    #[serde(default)]
    files: Vec<String>,
    /// A whole rule in ast-grep's YAML, in place of `pattern`.
    yaml: Option<String>,
}

impl ApplyRule {
    /// The pack to run and the choice of its rules. `own` are the migration's packs, which are searched first.
    pub fn pack(&self, own: &[Pack], language: &str) -> Result<(Pack, Choice)> {
        let text = match (&self.rule, &self.pattern, &self.yaml) {
            (Some(id), None, None) => return by_id(id, own),
            (None, None, Some(text)) => text.clone(),
            (None, Some(pattern), None) => {
                let language = self.language.as_deref().unwrap_or(language);
                let mut rule = json!({ "id": "pattern", "language": language, "rule": { "pattern": pattern } });
                self.fix.iter().for_each(|fix| rule["fix"] = json!(fix));
                if !self.files.is_empty() {
                    rule["files"] = json!(self.files);
                }
                rule.to_string()
            }
            _ => anyhow::bail!("give one of `rule`, `pattern` and `yaml`"),
        };
        let rules = yaml::from_text("pattern.yml", &text)?;
        let only = rules.iter().map(|rule| rule.meta().id.to_string()).collect();
        Ok((Pack::new("agent", "", rules), Choice { only, ..Choice::default() }))
    }

    /// Where the rule comes from. `pack` is the one that [`Self::pack`] gave.
    pub fn origin(&self, pack: &Pack) -> Origin {
        if self.rule.is_some() { Origin::of(pack) } else { Origin::Agent }
    }
}

fn by_id(id: &str, own: &[Pack]) -> Result<(Pack, Choice)> {
    let packs: Vec<_> =
        own.iter().cloned().chain(portwright_rules::names().filter_map(portwright_rules::pack)).collect();
    let mut choice = Choice { only: vec![id.to_owned()], ..Choice::default() };
    choice.check(&packs)?;
    let holder = |pack: &Pack| Some((pack.clone(), pack.rules.iter().find(|rule| &*rule.meta().id == id)?.clone()));
    let (pack, rule) = packs.iter().find_map(holder).context("no pack has this rule")?;
    choice.only.extend(rule.meta().needs.iter().cloned());
    Ok((pack, choice))
}

pub(crate) fn describe(rewrite: &Rewrite) -> String {
    let line_of = |path: &str, line: usize| {
        let before = rewrite.files.iter().find(|file| file.path == path).and_then(|file| file.before.as_deref());
        one_line(before.or(rewrite.text_of(path)).and_then(|text| text.lines().nth(line - 1)).unwrap_or(""), 160)
    };
    let mut edited: Vec<_> = rewrite.edits.iter().map(|edit| (&edit.path, edit.line)).collect();
    edited.dedup();
    let changed = edited.into_iter().map(|(path, line)| format!("{path}:{line}: {}", line_of(path, line)));
    let left = rewrite.leftovers.iter().map(|site| {
        let reason =
            if site.reason.is_empty() { String::new() } else { format!("  [{}]", one_line(&site.reason, 160)) };
        format!("{}:{}: {}{reason}", site.path, site.line, line_of(&site.path, site.line))
    });
    let parts =
        [("Rewritten, as the lines were", listed(changed, SHOWN)), ("Matched and not rewritten", listed(left, SHOWN))];
    let parts: Vec<_> =
        parts.iter().filter(|(_, list)| !list.is_empty()).map(|(title, list)| format!("{title}:\n{list}")).collect();
    if parts.is_empty() { "Nothing matches.".to_owned() } else { parts.join("\n\n") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_keeps_its_origin_when_a_model_applies_it() {
        let rule = "id: lax\nlanguage: python\nrule: { pattern: assert $A }\nfix: $A\n";
        let packs = [Pack::new("mine", "", yaml::from_text("lax.yml", rule).unwrap())];
        let origin = |call| {
            let call: ApplyRule = serde_json::from_value(call).unwrap();
            call.origin(&call.pack(&packs, "python").unwrap().0)
        };
        let ours = portwright_rules::pack("python3").unwrap().rules[0].meta().id.to_string();
        let origins = [json!({ "rule": ours }), json!({ "rule": "lax" }), json!({ "yaml": rule })].map(origin);
        assert_eq!(origins, [Origin::BuiltIn, Origin::ThirdParty, Origin::Agent]);
    }
}
