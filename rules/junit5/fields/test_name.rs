//! The rule `TestName`.

use std::sync::Arc;

use portwright_engine::{Context, Edit, Meta, Rule, Safety};

use super::RuleField;
use crate::junit5::model::names::TEST_NAME;
use crate::junit5::model::{Source, syntax};
use crate::junit5::source_rule::source_rule;
use crate::junit5::write::{self, Outcome, Prologue};

pub fn rule() -> Arc<dyn Rule> {
    let message = "`TestName` becomes a string that is set before any fixture runs.";
    let meta = Meta::new("junit5-test-name", Safety::Review, message)
        .corner("In a parameterized class the name no longer ends in the index of the row.")
        .examples(include_str!("test_name.examples.yml"));
    source_rule(meta, |source: Source, context: &mut Context| {
        RuleField::rewrite_each(source, TEST_NAME, context, rewrite)
    })
}

fn rewrite(field: RuleField) -> Outcome {
    if !field.is_plainly_made() || field.is_for_class() {
        return Err(field.refusal("is not a plain `new TestName()` for each test"));
    }
    let prologue = Prologue { name: "rememberTestName", statement: "this.$0 = $1.getName()", value: field.name.text() };
    let mut change = write::delete(field.annotation).and(field.retype("String")?).and(prologue.add_to(field.class)?);
    for used in field.uses() {
        let call = syntax::call_on(used).filter(|call| syntax::name(*call) == "getMethodName");
        let call = call.ok_or_else(|| field.refusal("is used for more than `getMethodName()`"))?;
        change = change.and(Edit::new(call.file(), used.end()..call.end(), []));
    }
    Ok(change)
}
