//! Reports every class that is gone or not exported, and that no rule could replace.

use std::sync::Arc;

use portwright_engine::language::java::{Availability, Resolver};
use portwright_engine::rule::example::Example;
use portwright_engine::{Context, Literals, Meta, Node, Rule};

use super::{advice, gone};
use crate::java17::common::rule::on_nodes;
use crate::java17::common::syntax::{self, Import};
use crate::java17::common::{Step, is_under, may_be_foreign, settings};

pub fn rule() -> Arc<dyn Rule> {
    let meta = Meta::detector("removed-type", "Java 17 has removed this class, or does not export its package.")
        .example(Example::leftover("import sun.misc.Cleaner;\n\nclass Example { Cleaner cleaner; }"))
        .example(Example::leftover("class Example { Object name = new sun.security.x509.X500Name(\"CN=a\"); }"))
        .example(Example::leftover("import java.util.jar.*;\n\nclass Example { Object packer = Pack200.newPacker(); }"))
        .example(Example::leftover("class Example { Object type = Class.forName(\"sun.misc.BASE64Encoder\"); }"))
        .example(Example::leftover("import javafx.util.*;\n\nclass Example { Pair<String, String> pair; }"))
        .example(Example::unchanged("import sun.misc.*;\n\nclass Example { Unsafe unsafe; Signal signal; }"))
        .example(Example::unchanged(
            "import com.sun.net.httpserver.HttpServer;\n\nclass Example { HttpServer server; }",
        ));
    for_step(meta, Step::TO_17, gone::literals())
}

pub fn for_step(meta: Meta, step: Step, literals: Literals) -> Arc<dyn Rule> {
    let kinds = ["import_declaration", "scoped_type_identifier", "scoped_identifier", "field_access", "string_literal"];
    on_nodes(meta, &kinds, literals.counting_only(may_be_foreign), move |node, context| match node.kind() {
        "import_declaration" => check_import(step, node, context),
        "string_literal" => check_reflection(step, node, context),
        _ => check_dotted_name(step, node, context),
    })
}

fn check_import(step: Step, node: Node, context: &mut Context) {
    let java = Resolver::new(context.project());
    let import = Import::of(node);
    // A wildcard of JavaFX stands for classes that the table lacks.
    let is_javafx = import.is_wildcard && is_under(&import.name, "javafx");
    let name = if is_javafx { "javafx.Any" } else { import.source() };
    if report(step, name, node, context) || !import.is_wildcard || import.is_static {
        return;
    }
    let may_lose_class = gone::may_supply(java, &import).any(|name| gone::fate(java, step, &name, node).is_some());
    let Some(root) = may_lose_class.then(|| syntax::whole_root(context.project(), node)).flatten() else { return };
    for (usage, name) in gone::supplied_by(java, &import, root) {
        report(step, &name, usage, context);
    }
}

/// Looks at a package and the class that follows it.
fn check_dotted_name(step: Step, node: Node, context: &mut Context) {
    let name = syntax::squeezed(node);
    let Some((package, class)) = name.rsplit_once('.') else { return };
    let is_package = package.chars().all(|it| it.is_alphanumeric() || it == '.' || it == '_')
        && package.split('.').take(2).all(|part| part.starts_with(char::is_lowercase))
        && package
            .rsplit('.')
            .next()
            .is_some_and(|last| last.starts_with(char::is_lowercase) || last.starts_with("CORBA"));
    if !is_package
        || !class.starts_with(char::is_uppercase)
        || node.ancestor(&["import_declaration", "package_declaration"]).is_some()
    {
        return;
    }
    let first = package.split('.').next().unwrap_or("");
    let is_variable =
        Resolver::new(context.project()).variable_in_scope(first, node).is_ok_and(|found| found.is_some());
    if node.kind() != "field_access" || !is_variable {
        report(step, &name, node, context);
    }
}

fn check_reflection(step: Step, literal: Node, context: &mut Context) {
    let is_loaded =
        syntax::call_with(literal).is_some_and(|call| matches!(syntax::name(call), "forName" | "loadClass"));
    let Some(name) = syntax::string_content(literal).filter(|name| is_loaded && !gone::is_added_back(name)) else {
        return;
    };
    let name = name.replace('$', ".");
    let java = Resolver::new(context.project());
    // A class that the table lacks may be one that the code probes for on later releases or other systems.
    let is_known = java.class_named(&name, literal).is_ok() || name == "sun.jdbc.odbc.JdbcOdbcDriver";
    if is_known && gone::fate(java, step, &name, literal) == Some(Availability::Absent) {
        let reason = format!("{name} is not in Java {}, so loading it throws ClassNotFoundException", step.to);
        context.leftover(literal, "removed-api", advice::appended(reason, &name));
    }
}

/// Whether the class is taken away.
fn report(step: Step, name: &str, site: Node, context: &mut Context) -> bool {
    let project = context.project();
    let Some(fate) = gone::fate(Resolver::new(project), step, name, site) else { return false };
    let package: Vec<_> = name.split('.').take_while(|part| !part.starts_with(char::is_uppercase)).collect();
    let option = format!("/{}=", package.join("."));
    let (code, reason) = match fate {
        _ if gone::is_added_back(name) => return true,
        _ if is_under(name, "javafx") => {
            // One leftover in a file is enough: a single decision settles them all.
            let mut imports = Import::all(site.tree().root()).filter(|import| is_under(&import.name, "javafx"));
            if settings::is_configured(project, "openjfx") || imports.next().is_some_and(|first| first.node != site) {
                return true;
            }
            ("removed-api", "JavaFX is not part of JDK 17; depend on the modules of org.openjfx".to_owned())
        }
        Availability::NotExported if settings::is_configured(project, &option) => return true,
        Availability::NotExported => {
            ("internal-api", format!("{name} is internal to the JDK, and Java {} does not export it", step.to))
        }
        _ => ("removed-api", format!("{name} is not in Java {}", step.to)),
    };
    context.leftover(site, code, advice::appended(reason, name));
    true
}
