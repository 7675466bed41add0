//! Names that a wildcard import supplied alone, until the JDK added a class of the same name.

use std::sync::Arc;

use portwright_engine::language::java::{Class, JdkChange, Resolver};
use portwright_engine::rule::example::Example;
use portwright_engine::{Context, Edit, Literals, Meta, Node, Refusal, Rule, Safety};

use crate::java17::common::rule::on_nodes;
use crate::java17::common::syntax::{self, Import};
use crate::java17::common::{Step, settings};

pub fn rule() -> Arc<dyn Rule> {
    let message = "Java 17 has a class of this name too, such as java.lang.Record or Module, so the wildcard \
     import is ambiguous.";
    let meta = Meta::new("wildcard-clash", Safety::Safe, message)
        .example(
            Example::rewrites(
                "import ledger.*;\n\nclass Example { Record first; Record last; }",
                "import ledger.*;\nimport ledger.Record;\n\nclass Example { Record first; Record last; }",
            )
            .beside("ledger/Record.java", "package ledger; public class Record {}"),
        )
        .example(
            Example::unchanged("package ledger;\n\nimport java.util.*;\n\nclass Example { Record first; }")
                .at("ledger/Example.java")
                .beside("ledger/Record.java", "package ledger; public class Record {}"),
        )
        .example(Example::unchanged("import java.util.*;\n\nclass Example { Module module = List.class.getModule(); }"))
        .example(Example::leftover(
            "import com.google.inject.*;\nimport org.jooq.*;\n\nclass Example { Module module; }",
        ));
    for_step(meta, Step::TO_17)
}

pub fn for_step(meta: Meta, step: Step) -> Arc<dyn Rule> {
    let names = step.names(JdkChange::NewClass);
    on_nodes(meta, &["type_identifier", "identifier"], Literals::any_word(names.clone()), move |name, context| {
        if names.contains(&name.text()) && syntax::is_simple_use(name) {
            check(step, name, context);
        }
    })
}

fn check(step: Step, name: Node, context: &mut Context) {
    let root = name.tree().root();
    let (wildcards, single): (Vec<_>, Vec<_>) = Import::all(root).partition(|import| import.is_wildcard);
    if wildcards.is_empty() || single.iter().any(|import| import.simple_name() == name.text()) {
        return;
    }
    let java = Resolver::new(context.project());
    let packages = wildcards.iter().map(|import| import.name.as_str()).chain(["java.lang"]);
    let mut offered = packages.filter_map(|package| java.class_named(&format!("{package}.{}", name.text()), name).ok());
    let Some(newcomer) = offered.find(|class| step.adds(|release| class.availability(release))) else { return };
    let uses = syntax::code(root).filter(|node| node.text() == name.text() && syntax::is_simple_use(*node));
    let mut clashes = uses.filter_map(|usage| Some((usage, supplier(java, usage, &newcomer, &wildcards)?)));
    // One import mends the whole file, so only the first use speaks.
    let Some((_, supplier)) = clashes.next().filter(|(first, _)| *first == name) else { return };
    match supplier {
        Ok(import) => {
            let text = root.tree().text();
            let at = if text.ends_line(import.node.end()) || import.node.next_sibling().is_some_and(Node::is_comment) {
                text.line_end(import.node.end())
            } else {
                import.node.end()
            };
            let at = if text[import.node.end()..at].contains("/*") { import.node.end() } else { at };
            let line = format!("{}{}import {}.{};", text.newline(at), text.indentation(at), import.name, name.text());
            context.rewrite(name, Edit::text(name.file(), at..at, line));
        }
        Err(_) if settings::is_already_on(context.project(), name, step.to) => {}
        Err(refusal) => context.report(name, Err(refusal)),
    }
}

/// The wildcard that gave `usage` its meaning before `newcomer` came; `None` if none did.
fn supplier<'a, 't>(
    java: Resolver,
    usage: Node,
    newcomer: &Class,
    wildcards: &'a [Import<'t>],
) -> Option<Result<&'a Import<'t>, Refusal>> {
    let name = usage.text();
    if usage.kind() == "identifier" && java.variable_in_scope(name, usage).is_ok_and(|found| found.is_some()) {
        return None;
    }
    match java.class_in_scope(name, usage) {
        Ok(found) => {
            let class = found
                .filter(|class| class != newcomer && class.definition().is_none_or(|it| it.file != usage.file()))?;
            let is_neighbour = class.name() == format!("{}.{name}", syntax::package(usage.tree().root()));
            wildcards.iter().find(|import| !is_neighbour && class.name() == format!("{}.{name}", import.name)).map(Ok)
        }
        Err(unknown) => {
            let reason = format!(
                "{newcomer} is new, so import the `{name}` that a wildcard supplies here by its name; {unknown}"
            );
            wildcards
                .iter()
                .any(|import| !import.name.starts_with("java."))
                .then(|| Err(Refusal::new("ambiguous-name", reason)))
        }
    }
}
