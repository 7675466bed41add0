use std::sync::Arc;

use portwright_engine::diagnostic::{Diagnostic, On};
use portwright_engine::language::PYTHON;
use portwright_engine::language::python::types::{keyword, last_name};
use portwright_engine::rule::example::Example;
use portwright_engine::{Context, Edit, File, Literals, Meta, Native, Node, Rule, Safety};

use crate::python3::packaging::site;

/// Modules that left the library, each with the package that carries it on.
const PACKAGES: [(&str, &str); 6] = [
    ("asynchat", "pyasynchat"),
    ("asyncore", "pyasyncore"),
    ("distutils", "setuptools"),
    ("pkg_resources", "setuptools<81"),
    ("sgmllib", "sgmllib3k"),
    ("smtpd", "standard-smtpd"),
];
const CODE: &str = "missing-module";

pub(super) fn rule() -> Arc<dyn Rule> {
    let failing = |path, before, after| {
        let details = [("module".to_owned(), "sgmllib".to_owned())].into();
        Example::rewrites(before, after).at(path).reported(Diagnostic {
            code: CODE.into(),
            details,
            ..Default::default()
        })
    };
    let message = "Require the package that carries on a module of the old standard library.";
    let meta = Meta::new("repair-missing-module", Safety::Review, message)
        .corner("The project gains a dependency, where it could move to another module.")
        .on(On::code(CODE))
        .example(failing(
            "setup.py",
            "setup(\n    name='a',\n)\n",
            "setup(\n    name='a',\n    install_requires=['sgmllib3k'],\n)\n",
        ))
        .example(failing("setup.py", "setup(install_requires=['b'])\n", "setup(install_requires=['b', 'sgmllib3k'])\n"))
        .example(failing("requirements.txt", "b\n", "b\nsgmllib3k\n"));
    Native::on_files(
        meta.language(PYTHON),
        |file| matches!(file.path(), "setup.py" | "requirements.txt"),
        Literals::none(),
        check,
    )
    .shared()
}

fn check<'p>(file: &'p File, context: &mut Context<'p>) {
    let (project, on) = (context.project(), On::code(CODE));
    let Ok(text) = file.text() else { return };
    let is_missing = |module| on.find(project).any(|cause| cause.field("module") == Some(module));
    let wanted = PACKAGES.iter().filter(|(module, package)| is_missing(*module) && !text.contains(package));
    let wanted: Vec<_> = wanted.map(|(_, package)| *package).collect();
    let addition = match file.tree() {
        _ if wanted.is_empty() => None,
        Ok(tree) => tree.root().descendants().find_map(|node| in_setup(node, &wanted)),
        Err(_) => {
            let newline = text.newline(0);
            let gap = if text.is_empty() || text.ends_with('\n') { "" } else { newline };
            Some((text.len(), format!("{gap}{}{newline}", wanted.join(newline))))
        }
    };
    if let Some((at, added)) = addition {
        context.rewrite(site(file, text, at..at), Edit::text(file.id(), at..at, added));
    }
}

/// What to insert into a call of `setup`, and where.
fn in_setup(call: Node, packages: &[&str]) -> Option<(usize, String)> {
    let arguments = call.field("arguments").filter(|_| last_name(call) == "setup")?;
    let text = call.tree().text();
    let quote = arguments.text().chars().find(|mark| matches!(mark, '"' | '\'')).unwrap_or('"');
    let listed = packages.iter().map(|package| format!("{quote}{package}{quote}")).collect::<Vec<_>>().join(", ");
    let after = |last: Node, item: String| match text.starts_line(last.start()) {
        true => (last.end(), format!(",{}{}{item}", text.newline(last.start()), text.indentation(last.start()))),
        false => (last.end(), format!(", {item}")),
    };
    match keyword(call, "install_requires") {
        Some(list) if list.kind() == "list" => match list.named_children().last() {
            Some(last) => Some(after(last, listed)),
            None => Some((list.start() + 1, listed)),
        },
        Some(_) => None,
        None => Some(after(arguments.named_children().last()?, format!("install_requires=[{listed}]"))),
    }
}
