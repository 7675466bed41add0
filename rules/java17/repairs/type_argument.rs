//! Since Java 9, javac infers the captured wildcard for a call that another call is chained to, where 8 took its bound.

use std::sync::Arc;

use portwright_engine::diagnostic::{Diagnostic, On};
use portwright_engine::language::java::Resolver;
use portwright_engine::rule::example::Example;
use portwright_engine::{Context, Edit, File, Literals, Meta, Node, Rule, Safety};

use super::rule::diagnostic;
use crate::java17::common::rule::on_files;
use crate::java17::common::syntax;

const CODE: &str = "captured-type";

pub(super) fn rule() -> Arc<dyn Rule> {
    let class = |value: &str| {
        format!(
            "import java.util.*;\nabstract class Example {{\n  abstract <T> Optional<T> find(List<? extends T> all);\n  \
             <T> T or(List<? extends T> all, T other) {{ return {value}.orElse(other); }}\n}}"
        )
    };
    let at = |line| Diagnostic {
        path: Some("Example.java".into()),
        line: Some(line),
        ..diagnostic(CODE, &[("bound", "T")])
    };
    let example = |before, after| Example::rewrites(&class(before), &class(after)).reported(at(4));
    let meta = Meta::new("repair-type-argument", Safety::Safe, "State the type argument that Java 8 inferred.")
        .on(On::code(CODE))
        .example(example("find(all)", "this.<T>find(all)"))
        .example(example("Optional.of(all.get(0))", "Optional.<T>of(all.get(0))"))
        .example(Example::unchanged(&class("all.stream().findAny()")).reported(at(4)))
        .example(Example::unchanged(&class("find(all)")).reported(at(3)));
    let on = On::code(CODE);
    on_files(meta, Literals::none(), move |file, context| {
        let causes = on.find(context.project()).filter(|cause| cause.path.as_deref() == Some(file.path()));
        for (line, bound) in causes.filter_map(|cause| cause.line.zip(cause.field("bound"))) {
            check(file, line, bound, context);
        }
    })
}

fn check(file: &File, line: usize, bound: &str, context: &mut Context) {
    let Ok(tree) = file.tree() else { return };
    let java = Resolver::new(context.project());
    // javac points at the argument that no longer fits.
    let is_blamed =
        |call: &Node| syntax::arguments(*call).iter().any(|each| tree.text().position(each.start()).line == line);
    let receivers = tree.root().descendants().filter(|node| node.kind() == "method_invocation").filter(is_blamed);
    let inferred = receivers.filter_map(|call| call.field("object")).filter_map(|inner| {
        let is_open = inner.kind() == "method_invocation" && inner.field("type_arguments").is_none();
        Some((inner, java.target(inner).ok().filter(|method| is_open && method.is_generic())?))
    });
    let [(inner, method)] = &inferred.collect::<Vec<_>>()[..] else { return };
    let Some(name) = inner.field("name") else { return };
    let owner = match inner.field("object") {
        Some(_) => String::new(),
        None if method.is_static() => format!("{}.", method.owner.name()),
        None => "this.".to_owned(),
    };
    context.rewrite(*inner, Edit::insert_before(name, format!("{owner}<{bound}>")));
}
