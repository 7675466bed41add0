//! `@Category`.

use std::sync::Arc;

use portwright_engine::{Context, Meta, Node, Refusal, Rule, Safety};

use crate::junit5::model::names::{CATEGORY, TEST};
use crate::junit5::model::{Source, syntax};
use crate::junit5::source_rule::source_rule;
use crate::junit5::write;

pub fn rule() -> Arc<dyn Rule> {
    let message = "A category becomes a tag with its full name, which is how the vintage engine and Surefire's \
        `groups` \
        know it. The categories that it extends become tags too.";
    let meta = Meta::new("junit5-category", Safety::Safe, message).examples(include_str!("category.examples.yml"));
    source_rule(meta, check)
}

fn check(source: Source, context: &mut Context) {
    for (annotation, _) in source.annotated(CATEGORY) {
        let tags = tags(source, annotation, write::separator(annotation));
        context.report(annotation, tags.and_then(|tags| write::replace(source, annotation, &tags, &[])));
    }
    for class in source.classes() {
        for method in class.methods().filter(|method| source.annotation(*method, TEST).is_none()) {
            if let Some((_, overridden)) = class.inherited(method, TEST)
                && let Some(annotation) = source.annotation(overridden, CATEGORY)
            {
                let tags = tags(source, annotation, write::separator(method));
                context.report(method, tags.and_then(|tags| write::annotate(source, method, &tags, &[])));
            }
        }
    }
}

/// The template of the tags for a `@Category`.
fn tags(source: Source, category: Node, separator: &str) -> Result<String, Refusal> {
    let java = source.java();
    let literals = syntax::element(category, "value").into_iter().flat_map(Node::descendants);
    let mut names = Vec::new();
    for written in literals.filter(|node| node.kind() == "class_literal").filter_map(|literal| literal.named_child(0)) {
        let class = java.class_of(written)?;
        let above = java.supertypes(&class).unwrap_or_default();
        for class in std::iter::once(class).chain(above.into_iter().filter(|class| !class.is_jdk())) {
            let name = class.binary_name().to_owned();
            names.extend((!names.contains(&name)).then_some(name));
        }
    }
    Ok(names
        .iter()
        .map(|name| format!("@{{{{org.junit.jupiter.api.Tag}}}}(\"{name}\")"))
        .collect::<Vec<_>>()
        .join(separator))
}
