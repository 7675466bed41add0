//! Imports of JDK internals that an IDE added by mistake, and that nothing uses.

use std::sync::Arc;

use portwright_engine::diagnostic::{Diagnostic, On};
use portwright_engine::language::java::{Meaning, Resolver};
use portwright_engine::rule::example::Example;
use portwright_engine::{Context, Edit, Literals, Meta, Node, Rule, Safety};

use super::gone;
use crate::java17::common::rule::on_nodes;
use crate::java17::common::syntax::{self, Import};
use crate::java17::common::{Step, may_be_foreign};

pub fn rule() -> Arc<dyn Rule> {
    let message = "Nothing uses this import, and Java 17 does not offer what it names.";
    let meta = Meta::new("unused-internal-import", Safety::Safe, message)
        .example(Example::rewrites(
            "import com.sun.org.apache.xpath.internal.operations.Bool;\nimport java.util.List;\n\nclass Example {}",
            "import java.util.List;\n\nclass Example {}",
        ))
        .example(Example::rewrites(
            "import java.util.List;\nimport sun.security.x509.*;\n\nclass Example { List<String> names; }",
            "import java.util.List;\n\nclass Example { List<String> names; }",
        ))
        .example(Example::rewrites(
            "// café\nimport sun.misc.IOUtils;\r\n\r\nclass Example {}",
            "// café\n\r\nclass Example {}",
        ))
        .example(Example::unchanged("import sun.security.x509.*;\n\nclass Example { X500Name name; }"))
        .example(Example::unchanged("import com.sun.jna.Native;\nimport sun.misc.Unsafe;\n\nclass Example {}"));
    let modules =
        ["org.omg.", "javax.activation.", "javax.jws.", "javax.xml.bind.", "javax.xml.soap.", "javax.xml.ws."];
    let literals = gone::literals().or(Literals::any_text(modules)).counting_only(may_be_foreign);
    on_nodes(meta, &["import_declaration"], literals, check)
}

/// javac 8 took `import a.*` if a folder `a` was anywhere on the class path. Later ones want a class in it.
pub fn repair() -> Arc<dyn Rule> {
    let on = On::code("missing-package");
    let details = [("package".to_owned(), "shop".to_owned())].into();
    let cause = Diagnostic { code: "missing-package".into(), details, ..Diagnostic::default() };
    let meta =
        Meta::new("repair-empty-package", Safety::Safe, "Remove the wildcard import of a package that holds no class.")
            .on(on.clone())
            .example(
                Example::rewrites("import shop.*;\n\nclass Example {}", "class Example {}").reported(cause.clone()),
            )
            .example(Example::unchanged("import shop.*;\n\nclass Example { Cart cart; }").reported(cause));
    on_nodes(meta, &["import_declaration"], Literals::any_text(["*"]), move |node, context| {
        let (import, project) = (Import::of(node), context.project());
        let is_missing = on.find(project).any(|cause| cause.field("package") == Some(&import.name));
        if is_missing && import.is_wildcard && is_unused(Resolver::new(project), &import, context) == Some(true) {
            remove(node, context);
        }
    })
}

fn check(node: Node, context: &mut Context) {
    let java = Resolver::new(context.project());
    let import = Import::of(node);
    let is_gone = gone::fate(java, Step::TO_17, import.source(), node).is_some()
        || (import.is_wildcard && !import.is_static && gone::is_internal_package(&import.name));
    let is_idle = |import: &Import| is_unused(java, import, context).unwrap_or(false);
    // Where the build gets the module back anyway, the import does no harm.
    let stays_valid = || {
        let mut added_back = Import::all(node.tree().root()).filter(|other| gone::is_added_back(&other.name));
        gone::is_added_back(&import.name)
            && (context.project().file(node.file()).protection().is_some() || !added_back.all(|other| is_idle(&other)))
    };
    if is_gone && !stays_valid() && is_idle(&import) {
        remove(node, context);
    }
}

fn remove(node: Node, context: &mut Context) {
    let text = node.tree().text();
    let mut lines = text.with_its_lines(node.range());
    // An import that stood alone between blank lines takes one of them along.
    let follows_blank = |line: usize| line == 0 || text.starts_line(line - text.newline(line - 1).len());
    if lines != node.range() && follows_blank(lines.start) && text.ends_line(lines.end) {
        lines.end = text.next_line(lines.end);
    }
    context.rewrite(node, Edit::new(node.file(), lines, []));
}

fn is_unused(java: Resolver, import: &Import, context: &Context) -> Option<bool> {
    let text = import.node.tree().text();
    if !import.is_wildcard && text.matches(import.simple_name()).nth(1).is_none() {
        return Some(true);
    }
    // Most are used, which the words alone show.
    let is_named = || match import.is_wildcard {
        true => {
            let mut classes =
                syntax::unqualified_words(import.node).filter(|word| word.starts_with(char::is_uppercase));
            let mut seen = rustc_hash::FxHashSet::default();
            classes
                .any(|class| seen.insert(class) && java.is_own(&format!("{}.{class}", import.name), import.node.file()))
                || gone::may_supply(java, import).next().is_some()
        }
        false => syntax::unqualified_words(import.node).any(|word| word == import.simple_name()),
    };
    if !import.is_static && is_named() {
        return Some(false);
    }
    let root = syntax::whole_root(context.project(), import.node).filter(|root| !root.has_error())?;
    let annotations = root.child_of_kind("package_declaration").into_iter().flat_map(Node::descendants);
    let mut names = syntax::code(root).chain(annotations).filter(|node| syntax::is_name(*node));
    Some(match (import.is_wildcard, import.is_static) {
        (false, true) => !names.any(|name| name.text() == import.simple_name()),
        (false, false) => !names.any(|name| name.text() == import.simple_name() && syntax::is_simple_use(name)),
        (true, _) => {
            // The table may lack a class of the package, so no name that could be one may stay unexplained.
            let could_be_supplied = |name: Node| import.is_static || name.text().starts_with(char::is_uppercase);
            let is_unqualified = |name: Node| {
                syntax::is_simple_use(name)
                    || name
                        .parent()
                        .is_some_and(|call| call.kind() == "method_invocation" && call.start() == name.start())
            };
            let is_explained = |name: Node| {
                java.meaning(name).is_ok_and(|meaning| {
                    !import.is_static
                        || !matches!(meaning, Meaning::Member(member) if member.owner.is_jdk() && member.is_static())
                })
            };
            gone::supplied_by(java, import, root).is_empty()
                && names.filter(|name| is_unqualified(*name) && could_be_supplied(*name)).all(is_explained)
        }
    })
}
