//! JAXB's internal `@NotNull` and `@Nullable`, which IDEs offer in place of the real ones.

use std::sync::Arc;

use portwright_engine::language::java::Resolver;
use portwright_engine::{Answer, Change, Context, Edit, Literals, Meta, Node, Rule, Safety};

use crate::java17::common::may_be_foreign;
use crate::java17::common::rule::on_nodes;
use crate::java17::common::syntax::{self, Import};

const PACKAGE: &str = "com.sun.istack.internal";

pub fn rule() -> Arc<dyn Rule> {
    let message =
        "The @NotNull and @Nullable of com.sun.istack.internal are gone. No code could read them at run time.";
    let meta = Meta::new("internal-nullness-annotation", Safety::Review, message)
        .corner("An IDE loses the hint; put another library's annotation there to keep it.")
        .examples(include_str!("nullness_annotation.examples.yml"));
    let literals = Literals::any_word(["istack"]).counting_only(may_be_foreign);
    on_nodes(meta, &["import_declaration", "marker_annotation"], literals, check)
}

/// Starts from the rare import, since the annotations' own names are everywhere.
fn check(node: Node, context: &mut Context) {
    if node.kind() == "marker_annotation" {
        return delete(node, context);
    }
    let import = Import::of(node);
    let is_meant = |rest: &str| ["", ".NotNull", ".Nullable"].contains(&rest);
    let root = import.name.strip_prefix(PACKAGE).filter(|rest| is_meant(rest));
    let root = root.and_then(|_| syntax::whole_root(context.project(), node));
    for annotation in root.into_iter().flat_map(Node::descendants).filter(|it| it.kind() == "marker_annotation") {
        if syntax::name(annotation) == import.simple_name()
            || (import.is_wildcard && !syntax::name(annotation).contains('.'))
        {
            delete(annotation, context);
        }
    }
}

fn delete(annotation: Node, context: &mut Context) {
    let java = Resolver::new(context.project());
    let names = ["NotNull", "Nullable"].map(|name| format!("{PACKAGE}.{name}"));
    let is_gone =
        |name: &String| java.resolves(annotation, name) == Answer::Yes && !java.is_own(name, annotation.file());
    if let Some(name) = names.into_iter().find(is_gone) {
        context.rewrite(annotation, Change::from(Edit::delete(annotation)).releasing(annotation.file(), name));
    }
}
