//! Calls, constructors and constants of JDK internals that have a public equivalent.

use std::sync::Arc;

use portwright_engine::language::java::Resolver;
use portwright_engine::{Answer, Context, Literals, Meta, Node, Rule, Safety};

use crate::java17::common::rule::on_nodes;
use crate::java17::common::{syntax, variables};

/// Each member, as the resolver's patterns name it, and a template in which `$A` and `$B` are its arguments.
const EQUIVALENTS: &[(&str, &str)] = &[
    (
        "com.sun.org.apache.xerces.internal.impl.dv.util.Base64.encode(*)",
        "{{java.util.Base64}}.getEncoder().encodeToString($A)",
    ),
    (
        "com.sun.org.apache.xerces.internal.impl.dv.util.Base64.decode(*)",
        "{{java.util.Base64}}.getMimeDecoder().decode($A)",
    ),
    (
        "com.sun.org.apache.xerces.internal.impl.dv.util.HexBin.encode(*)",
        "{{java.util.HexFormat}}.of().withUpperCase().formatHex($A)",
    ),
    ("com.sun.org.apache.xerces.internal.impl.dv.util.HexBin.decode(*)", "{{java.util.HexFormat}}.of().parseHex($A)"),
    (
        "com.sun.org.apache.xml.internal.security.utils.Base64.encode(byte[])",
        "{{java.util.Base64}}.getMimeEncoder().encodeToString($A)",
    ),
    ("com.sun.xml.internal.messaging.saaj.util.Base64.encode(*)", "{{java.util.Base64}}.getEncoder().encode($A)"),
    (
        "com.sun.org.apache.xerces.internal.jaxp.DocumentBuilderFactoryImpl.new()",
        "{{javax.xml.parsers.DocumentBuilderFactory}}.newDefaultInstance()",
    ),
    (
        "com.sun.org.apache.xerces.internal.jaxp.SAXParserFactoryImpl.new()",
        "{{javax.xml.parsers.SAXParserFactory}}.newDefaultInstance()",
    ),
    (
        "com.sun.org.apache.xerces.internal.jaxp.datatype.DatatypeFactoryImpl.new()",
        "{{javax.xml.datatype.DatatypeFactory}}.newDefaultInstance()",
    ),
    (
        "com.sun.org.apache.xerces.internal.jaxp.datatype.XMLGregorianCalendarImpl.new()",
        "{{javax.xml.datatype.DatatypeFactory}}.newDefaultInstance().newXMLGregorianCalendar()",
    ),
    (
        "com.sun.org.apache.xerces.internal.jaxp.datatype.XMLGregorianCalendarImpl.new(*)",
        "{{javax.xml.datatype.DatatypeFactory}}.newDefaultInstance().newXMLGregorianCalendar($A)",
    ),
    (
        "com.sun.org.apache.xalan.internal.xsltc.trax.TransformerFactoryImpl.new()",
        "{{javax.xml.transform.TransformerFactory}}.newDefaultInstance()",
    ),
    (
        "com.sun.org.apache.xpath.internal.jaxp.XPathFactoryImpl.new()",
        "{{javax.xml.xpath.XPathFactory}}.newDefaultInstance()",
    ),
    ("com.sun.net.ssl.internal.ssl.Provider.new()", "{{java.security.Security}}.getProvider(\"SunJSSE\")"),
    ("com.sun.crypto.provider.SunJCE.new()", "{{java.security.Security}}.getProvider(\"SunJCE\")"),
    ("sun.security.provider.Sun.new()", "{{java.security.Security}}.getProvider(\"SUN\")"),
    ("sun.security.action.GetPropertyAction.privilegedGetProperty(*)", "{{java.lang.System}}.getProperty($A)"),
    ("sun.security.action.GetPropertyAction.privilegedGetProperty(*, *)", "{{java.lang.System}}.getProperty($A, $B)"),
    ("sun.misc.IOUtils.readAllBytes(*)", "$A.readAllBytes()"),
    ("sun.misc.IOUtils.readNBytes(*, *)", "$A.readNBytes($B)"),
    ("sun.misc.Service.providers(*)", "{{java.util.ServiceLoader}}.load($A).iterator()"),
    ("sun.misc.Service.providers(*, *)", "{{java.util.ServiceLoader}}.load($A, $B).iterator()"),
];

pub fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new(
        "internal-call",
        Safety::Review,
        "Java 17 does not export this, and the JDK has a public equivalent.",
    )
    .corner(
        "The internal Base64 and hex utilities gave null for null and for malformed text, where the \
         public ones throw. That of XML Security ends lines with CR LF, as the MIME encoder does, only in \
         later updates of Java 8.",
    )
    .examples(include_str!("public_equivalent.examples.yml"));
    // The classes' own names are common, so a file is only read if it names one of their packages.
    let packages = [
        "xerces.internal",
        "xalan.internal",
        "internal.security",
        "xpath.internal",
        "saaj",
        "internal.ssl",
        "com.sun.crypto",
        "sun.security",
        "sun.misc",
    ];
    let names = EQUIVALENTS
        .iter()
        .filter_map(|(pattern, _)| pattern.split('(').next()?.trim_end_matches(".new").rsplit('.').next());
    let literals = Literals::any_call(names).and(Literals::anywhere_in_file(packages));
    on_nodes(meta, &["method_invocation", "object_creation_expression"], literals, check)
}

fn check(call: Node, context: &mut Context) {
    let java = Resolver::new(context.project());
    let (class, member) = match (call.field("type"), call.field("object")) {
        (Some(class), _) if call.child_of_kind("class_body").is_none() => (syntax::last_name(class), "new"),
        (None, object) => (object.map_or("", syntax::last_name), syntax::name(call)),
        _ => return,
    };
    let is_called = |pattern: &str| {
        let owner = pattern.split('(').next().and_then(|name| name.strip_suffix(member)?.strip_suffix('.'));
        // The table lacks some of these classes, so the overloads are told apart by their number of arguments.
        let has_arity = pattern.matches(['*', '[']).count() == syntax::arguments(call).len();
        let named = call.field("type").or(call.field("object")).filter(|_| !pattern.contains('['));
        owner.filter(|owner| has_arity && owner.ends_with(class)).is_some_and(|owner| match named {
            Some(named) => java.resolves(named, owner) == Answer::Yes,
            None => java.resolves(call, pattern) == Answer::Yes,
        })
    };
    let Some((_, template)) = EQUIVALENTS.iter().find(|(pattern, _)| is_called(pattern)) else { return };
    if member == "new" && !fits_public_type(java, call) {
        return;
    }
    let captures: Vec<_> = ["A", "B"].into_iter().zip(syntax::arguments(call).into_iter().map(Into::into)).collect();
    let change = context.fill(call, template, &captures);
    context.report(call, change.map(|change| change.releasing_names_in(call)));
}

/// Whether the code round a `new` needs no more than the public supertype.
fn fits_public_type(java: Resolver, creation: Node) -> bool {
    let is_public = |name: String| name.starts_with("java") && !name.ends_with("SAXTransformerFactory");
    match syntax::call_on(creation) {
        Some(call) => java.target(call).is_ok_and(|target| {
            let overridden = java.overridden(&target).unwrap_or_default();
            overridden.iter().chain([&target]).any(|method| is_public(method.owner.name().to_owned()))
        }),
        None => {
            let is_inferred = variables::initialised_by(creation)
                .and_then(|it| it.parent()?.field("type"))
                .is_some_and(|it| it.text() == "var");
            let is_for_jdk = syntax::call_with(creation)
                .and_then(|call| call.field("object"))
                .is_some_and(|object| java.resolves(object, "java.security.Security") == Answer::Yes);
            is_for_jdk
                || (!is_inferred && java.expected_type(creation).is_ok_and(|expected| is_public(expected.to_string())))
        }
    }
}
