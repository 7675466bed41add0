//! JSON Schemas of rule files and of `pack.yml`, made from the types that they are read into.

use std::borrow::Cow;
use std::collections::BTreeMap;

use ast_grep_config::SerializableRuleConfig;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema, schema_for};
use serde_json::{Value, json};

use super::Manifest;
use super::finish::Quotes;
use super::group::Group;
use super::operations::Operation;
use super::provide::Offer;
use super::when::Condition;
use crate::base::Safety;
use crate::build::Action;
use crate::rule::example::Example;
use crate::syntax::Syntax;

/// A Portwright rule: ast-grep's keys, and our own.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "the loader takes these keys one by one, to name the line of a fault")]
struct RuleFile {
    #[schemars(flatten)]
    ast_grep: SerializableRuleConfig<Syntax>,
    /// Questions to the resolver, by capture, or by `match` for the whole node.
    r#where: Option<BTreeMap<String, BTreeMap<String, Value>>>,
    /// Actions on the build, in the same change as the fix.
    build: Option<Vec<Action>>,
    /// For the language `build`: the lowest release of each Python or npm package.
    require: Option<BTreeMap<String, String>>,
    /// For the language `build`: the dependency that a module needs if its code names a package.
    provide: Option<Vec<Offer>>,
    /// Moves and renames, in the place of `rule` and `fix`.
    operations: Option<Vec<Operation>>,
    /// What must be true of the project for the rule to apply.
    when: Option<Condition>,
    /// The version of the pack's component that brought the change.
    #[schemars(extend("type" = ["string", "integer", "null"]))]
    since: Option<String>,
    /// Makes the rule a repair: regular expressions for the fields of the diagnostic that triggers it.
    on: Option<BTreeMap<String, String>>,
    safety: Option<Safety>,
    /// Where a `review` fix differs from the original.
    corner: Option<String>,
    /// The code of a detector's leftovers.
    code: Option<String>,
    /// The rules of a group change everything or nothing.
    group: Option<Group>,
    /// Lower phases run first.
    phase: Option<i32>,
    /// Rules without which this one's changes are leftovers.
    needs: Option<Vec<String>>,
    /// Limits the rule to files in this old dialect.
    #[schemars(extend("enum" = ["python2"]))]
    dialect: Option<String>,
    quotes: Option<Quotes>,
    /// A function that the fix calls, written once in each file that needs it.
    helper: Option<String>,
    /// The libraries that the examples use, each as `GROUP:ARTIFACT:VERSION`.
    artifacts: Option<Vec<String>>,
    examples: Option<Vec<Example>>,
}

impl JsonSchema for Syntax {
    fn schema_name() -> Cow<'static, str> {
        "Language".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let names: Vec<_> =
            crate::syntax::language::ALL.iter().map(|language| language.name()).chain(["text", "build"]).collect();
        // Any case and ast-grep's aliases are taken too, so the names are only suggestions.
        json_schema!({ "type": ["string", "array"], "examples": names, "items": { "type": "string", "examples": names } })
    }
}

pub fn rule_schema() -> Value {
    let mut schema = schema_for!(RuleFile);
    // A rule of the language `build` matches nothing.
    schema.remove("required");
    schema.insert("anyOf".to_owned(), json!([{ "required": ["language", "rule"] }, { "required": ["language", "build"] }, { "required": ["language", "require"] }, { "required": ["language", "provide"] }, { "required": ["operations"] }]));
    schema.insert("additionalProperties".to_owned(), false.into());
    schema.into()
}

pub fn manifest_schema() -> Value {
    schema_for!(Manifest).into()
}
