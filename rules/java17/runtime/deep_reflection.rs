//! Reflection into private parts of the JDK, which Java 16 closed.

use std::sync::Arc;

use portwright_engine::language::java::{Availability, Class, Member, Resolver};
use portwright_engine::{Context, Literals, Meta, Node, Rule};

use crate::java17::common::rule::on_nodes;
use crate::java17::common::syntax::{self, arguments, string_content};
use crate::java17::common::{is_under, settings, variables};

const LOOKUPS: [&str; 3] = ["getDeclaredField", "getDeclaredMethod", "getDeclaredConstructor"];

/// Classes whose fields reflection has not shown since Java 12.
const FIELDS_HIDDEN: [&str; 5] = [
    "java.lang.ClassLoader",
    "java.lang.reflect.AccessibleObject",
    "java.lang.reflect.Constructor",
    "java.lang.reflect.Field",
    "java.lang.reflect.Method",
];

/// The packages of each module apart from `java.base`, which has most.
const MODULES: [(&str, &[&str]); 9] = [
    (
        "java.desktop",
        &[
            "java.applet",
            "java.awt",
            "java.beans",
            "javax.imageio",
            "javax.print",
            "javax.sound",
            "javax.swing",
            "sun.awt",
            "sun.font",
            "sun.java2d",
            "sun.swing",
        ],
    ),
    ("java.logging", &["java.util.logging"]),
    ("java.management", &["java.lang.management", "javax.management", "sun.management"]),
    ("java.naming", &["javax.naming", "com.sun.jndi"]),
    ("java.prefs", &["java.util.prefs"]),
    ("java.rmi", &["java.rmi", "sun.rmi"]),
    ("java.security.jgss", &["javax.security.auth.kerberos", "sun.security.jgss", "sun.security.krb5"]),
    ("java.sql", &["java.sql", "javax.sql"]),
    ("java.xml", &["javax.xml", "org.w3c.dom", "org.xml.sax", "com.sun.org.apache"]),
];

pub fn rule() -> Arc<dyn Rule> {
    let meta = Meta::detector("jdk-reflection", "Since Java 16 reflection cannot open the private parts of the JDK.")
        .examples(include_str!("deep_reflection.examples.yml"));
    on_nodes(meta, &["method_invocation"], Literals::any_word(LOOKUPS), |call, context| {
        if let Some(reason) = LOOKUPS.contains(&syntax::name(call)).then(|| failure(call, context)).flatten() {
            context.leftover(call, "jdk-reflection", reason);
        }
    })
}

/// The class of the JDK that an expression of type `Class` stands for.
fn reflected(java: Resolver, expression: Node) -> Option<Class> {
    let value = variables::value(java, expression);
    let class = match syntax::name(value) {
        _ if value.kind() == "class_literal" => java.class_of(value.named_child(0)?).ok()?,
        "forName" => {
            let name = string_content(variables::value(java, *arguments(value).first()?))?;
            // The table has no private classes, but their packages tell enough.
            let outer = name.split('$').next()?;
            let by_package = || {
                name.strip_prefix("java.lang.")
                    .filter(|rest| !rest.contains('.'))
                    .and_then(|_| java.class_named("java.lang.Object", value).ok())
            };
            java.class_named(outer, value).ok().or_else(by_package)?
        }
        "getClass" => {
            let object = variables::value(java, value.field("object")?);
            let declared = java.type_of(object).ok()?.class()?.clone();
            let is_exact = declared.modifiers().is_final()
                || object.kind() == "object_creation_expression"
                || syntax::is_call(object, "getenv");
            Some(declared).filter(|_| is_exact)?
        }
        _ => return None,
    };
    Some(class).filter(|class| class.is_jdk() && class.availability(17) != Availability::Absent)
}

fn failure(call: Node, context: &Context) -> Option<String> {
    let java = Resolver::new(context.project());
    let class = reflected(java, call.field("object")?)?;
    let package = class.package();
    let wanted = match syntax::name(call) {
        "getDeclaredConstructor" => Some(Member::CONSTRUCTOR),
        _ => string_content(variables::value(java, *arguments(call).first()?)),
    };
    if syntax::name(call) == "getDeclaredField" && FIELDS_HIDDEN.contains(&class.name()) {
        let advice = if wanted == Some("modifiers") {
            "; a static final field can no longer be set, and other final fields need only setAccessible"
        } else {
            ""
        };
        return Some(format!(
            "since Java 12 reflection hides the fields of {class}, so this throws NoSuchFieldException{advice}"
        ));
    }
    let members = java.declared_members(&class).unwrap_or_default();
    let is_public = wanted != Some(Member::CONSTRUCTOR)
        && class.availability(17) == Availability::Available
        && members.iter().any(|member| Some(member.name()) == wanted && member.modifiers().is_public());
    let module = MODULES
        .iter()
        .find(|(_, packages)| packages.iter().any(|it| is_under(package, it)))
        .map_or("java.base", |(module, _)| module);
    let is_open = matches!(package, "sun.misc" | "sun.reflect")
        || settings::runs_with(context.project(), call, &format!("{module}/{package}="));
    (!is_public && !is_open && syntax::mentions(syntax::member_around(call), "setAccessible")).then(|| {
        format!(
            "Java 17 does not open {package}, so setAccessible throws InaccessibleObjectException; use a \
         public API, or run with --add-opens {module}/{package}=ALL-UNNAMED"
        )
    })
}
