//! Internal classes that stand where a public one would do.

use std::sync::Arc;

use portwright_engine::language::java::{Member, Resolver};
use portwright_engine::{Answer, Change, Context, Edit, File, Literals, Meta, Node, Refusal, Rule, Safety};

use crate::java17::common::rule::on_files;
use crate::java17::common::{syntax, variables};

/// Each internal class, with the public class that takes its place, and the methods that both have but that differ.
const STAND_INS: [(&str, &str, &[&str]); 7] = [
    ("sun.reflect.generics.reflectiveObjects.NotImplementedException", "java.lang.UnsupportedOperationException", &[]),
    (
        "sun.reflect.generics.reflectiveObjects.ParameterizedTypeImpl",
        "java.lang.reflect.ParameterizedType",
        &["getRawType"],
    ),
    ("sun.reflect.generics.reflectiveObjects.TypeVariableImpl", "java.lang.reflect.TypeVariable", &[]),
    ("sun.reflect.generics.reflectiveObjects.WildcardTypeImpl", "java.lang.reflect.WildcardType", &[]),
    ("sun.net.www.protocol.http.HttpURLConnection", "java.net.HttpURLConnection", &[]),
    ("sun.net.www.protocol.https.HttpsURLConnectionImpl", "javax.net.ssl.HttpsURLConnection", &[]),
    ("com.sun.xml.internal.messaging.saaj.util.ByteOutputStream", "java.io.ByteArrayOutputStream", &["write", "close"]),
];

pub fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new(
        "internal-class-stand-in",
        Safety::Review,
        "A public class does what this file asks of an internal one.",
    )
    .corner(
        "A `catch` or an `instanceof` of the public class also takes objects that were not of the \
         internal one.",
    )
    .examples(include_str!("moved_class.examples.yml"));
    on_files(meta, Literals::any_text(["reflectiveObjects", "sun.net.www.protocol", "saaj.util"]), check)
}

fn check(file: &File, context: &mut Context) {
    let Ok(tree) = file.tree() else { return };
    let java = Resolver::new(context.project());
    for (internal, public, differing) in STAND_INS {
        let simple = internal.rsplit('.').next().unwrap_or("");
        let names = syntax::code(tree.root()).filter(|node| syntax::is_name(*node) && node.text() == simple);
        let whole = names.map(|name| name.parent().filter(|it| it.kind() == "scoped_type_identifier").unwrap_or(name));
        let mentions: Vec<_> = whole.filter(|node| java.resolves(*node, internal) == Answer::Yes).collect();
        let is_exception = public.ends_with("Exception");
        let is_replaceable =
            |mention: &Node| is_exception || needs_only(java, *mention, public, differing).unwrap_or(false);
        if let Some(&first) = mentions.first().filter(|_| mentions.iter().all(is_replaceable)) {
            let edits = mentions.iter().map(|&mention| Ok(Edit::replace(mention, context.symbol(mention, public)?)));
            let change: Result<Change, Refusal> = edits.collect();
            context.report(first, change.map(|change| change.releasing(file.id(), internal)));
        }
    }
}

/// Whether the value that this mention types stays in the file, and gets only calls that work alike on `public`.
fn needs_only(java: Resolver, mention: Node, public: &str, differing: &[&str]) -> Option<bool> {
    let public = java.class_named(public, mention).ok()?;
    let parent = mention.parent()?;
    let is_harmless = |usage: Node| match (syntax::call_on(usage), syntax::call_with(usage)) {
        (Some(call), _) => {
            let offered = java.methods(&public, syntax::name(call)).unwrap_or_default();
            let fits = |method: &Member| {
                method.modifiers().is_public() && method.parameters.len() == syntax::arguments(call).len()
            };
            !differing.contains(&syntax::name(call)) && offered.iter().any(fits)
        }
        (_, Some(call)) => {
            java.target(call).is_ok_and(|target| !target.parameters.iter().any(|it| it.to_string().contains("sun.")))
        }
        _ => {
            let is_compared = usage.parent().is_some_and(|it| it.kind() == "binary_expression");
            is_compared || variables::write_to(usage).is_some() || java.expected_type(usage).is_ok()
        }
    };
    Some(match parent.kind() {
        "instanceof_expression" => true,
        "field_access" => java.field(&public, parent.field("field")?.text()).ok()?.is_some(),
        "cast_expression" => is_harmless(parent),
        "object_creation_expression" => syntax::arguments(parent).is_empty() && is_harmless(parent),
        "local_variable_declaration" => {
            variables::uses(java, syntax::sole_declarator(parent)?).into_iter().all(is_harmless)
        }
        _ => false,
    })
}
