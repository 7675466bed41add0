//! Spring Boot's `OutputCaptureRule`.

use std::sync::Arc;

use portwright_engine::{Context, Meta, Node, Rule, Safety};

use super::{OUTPUT_CAPTURE, RuleField};
use crate::junit5::model::names::TEST;
use crate::junit5::model::{Source, syntax};
use crate::junit5::source_rule::source_rule;
use crate::junit5::write::{self, Outcome};

const EXTENSION: &str = "@{{org.junit.jupiter.api.extension.ExtendWith}}\
    ({{org.springframework.boot.test.system.OutputCaptureExtension}}.class)";

pub fn rule() -> Arc<dyn Rule> {
    let message = "Spring Boot's `OutputCaptureRule` becomes its extension, and a parameter of the tests that read it.";
    let meta = Meta::new("junit5-output-capture", Safety::Review, message)
        .corner("The output now also holds what was printed while the class was set up.")
        .examples(include_str!("output_capture.examples.yml"));
    source_rule(meta, |source: Source, context: &mut Context| {
        RuleField::rewrite_each(source, OUTPUT_CAPTURE, context, rewrite);
    })
}

fn rewrite<'a>(field: RuleField<'a>) -> Outcome {
    let source = field.class.source;
    let test_of = |used: Node<'a>| {
        let method =
            used.ancestor(&["method_declaration"]).filter(|method| source.annotation(*method, TEST).is_some())?;
        let class = source.of(method).class_holding(method)?;
        let only_reads = syntax::call_on(used).is_none_or(|call| syntax::name(call) != "expect");
        let stands_alone =
            !class.calls(method) && !class.is_overridden(method) && class.inherited(method, TEST).is_none();
        (only_reads && stands_alone && !field.is_for_class()).then_some((method, used))
    };
    let uses = field.uses().into_iter().map(test_of).collect::<Option<Vec<_>>>();
    let uses = uses.ok_or_else(|| field.refusal("is used for more than reading it in a test"))?;
    let mut change =
        write::delete_member(field.declaration).and(write::annotate(source, field.class.node(), EXTENSION, &[])?);
    for (_, used) in uses.iter().filter(|(_, used)| used.kind() == "field_access") {
        change = change.and(write::replace(source, *used, "$0", &[field.name.text()])?);
    }
    for list in uses.chunk_by(|one, next| one.0 == next.0).filter_map(|uses| uses[0].0.field("parameters")) {
        let parameter = "({{org.springframework.boot.test.system.CapturedOutput}} $0)";
        change = change.and(write::replace(source, list, parameter, &[field.name.text()])?);
    }
    Ok(change)
}
