//! A `null` argument that a new overload makes ambiguous.

use std::sync::Arc;

use portwright_engine::language::java::{Resolver, Type};
use portwright_engine::{Answer, Change, Context, Edit, Literals, Meta, Node, Part, Refusal, Rule, Safety};

use crate::java17::common::rule::on_nodes;
use crate::java17::common::syntax;

const TO_ARRAY: &str = "java.util.Collection.toArray";

/// Each method that gained an overload, with its number of arguments, the one that decides, and that one's old type.
const OVERLOADED: [(&str, usize, usize, &str); 7] = [
    (TO_ARRAY, 1, 0, "java.lang.Object"),
    ("java.nio.file.FileSystems.newFileSystem", 2, 1, "java.lang.ClassLoader"),
    ("java.net.URLEncoder.encode", 2, 1, "java.lang.String"),
    ("java.net.URLDecoder.decode", 2, 1, "java.lang.String"),
    ("java.util.Properties.storeToXML", 3, 2, "java.lang.String"),
    ("java.nio.channels.Channels.newReader", 2, 1, "java.lang.String"),
    ("java.nio.channels.Channels.newWriter", 2, 1, "java.lang.String"),
];

pub fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new(
        "ambiguous-null",
        Safety::Safe,
        "Java 17 has a second overload that takes this `null`; a cast picks the old one.",
    )
    .examples(include_str!("null_argument.examples.yml"));
    let names = ["toArray", "newFileSystem", "URLEncoder", "URLDecoder", "storeToXML", "newReader", "newWriter"];
    on_nodes(meta, &["method_invocation"], Literals::any_word(names).and(Literals::any_word(["null"])), check)
}

fn check(call: Node, context: &mut Context) {
    let java = Resolver::new(context.project());
    let arguments = syntax::arguments(call);
    for (method, count, position, old_type) in OVERLOADED {
        let is_candidate = arguments.len() == count
            && arguments[position].kind() == "null_literal"
            && method.rsplit('.').next() == Some(syntax::name(call));
        let takes_uri = || java.type_of(arguments[0]).is_ok_and(|first| first.is("java.net.URI"));
        if !is_candidate || takes_uri() || java.resolves(call, method) != Answer::Yes {
            continue;
        }
        let null = arguments[position];
        let written = if method == TO_ARRAY {
            array_type(context, call)
        } else {
            context.symbol(call, old_type).map(|name| vec![name])
        };
        let cast = written.map(|parts| [vec!["(".into()], parts, vec![") ".into()]].concat());
        context.report(null, cast.map(|cast| Change::from(Edit::new(null.file(), null.start()..null.start(), cast))));
    }
}

/// The array type that the call's result must have.
fn array_type(context: &Context, call: Node) -> Result<Vec<Part>, Refusal> {
    let mut element =
        Resolver::new(context.project()).expected_type(call).ok().and_then(|expected| expected.element().cloned());
    let mut brackets = "[]".to_owned();
    while let Some(inner) = element.as_ref().and_then(Type::element).cloned() {
        brackets += "[]";
        element = Some(inner);
    }
    let name = match element {
        Some(Type::Class(class, _)) => context.symbol(call, class.name())?,
        Some(Type::Primitive(primitive)) => primitive.keyword().into(),
        Some(Type::Variable(variable)) if syntax::call_with(call).is_none() => variable.name().into(),
        _ => context.symbol(call, "java.lang.Object")?,
    };
    Ok(vec![name, brackets.into()])
}
